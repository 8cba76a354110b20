"""The quickest route to a Parzen estimate's density, to its logarithm and to its integral."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.bumps import Bumps
from lessons.estimators.domains import Domain
from lessons.estimators.fast import (
    all_pairs,
    chords,
    exponential_line,
    gaussian_cells,
    gaussian_factors,
    gaussian_line,
    nearby_bumps,
    patches,
    polynomial_line,
    polynomial_pieces,
    varying_widths,
)
from lessons.estimators.fast.grids import grid_of
from lessons.estimators.queries import Queries

Sum = Callable[[Bumps, Queries], Array]

# Where one route overtakes another, as measured. These change the time, and not the accuracy.
_FEW_PAIRS = 10_000  # of a query and a sample
_FEW_ADAPTIVE_PAIRS = 100_000
_FEW_FOR_FACTORS = 1000  # samples; as many for each fixed width that adaptive bumps would need
_PASS_ALONG_A_LINE = 300_000, 60  # nanoseconds per call, and per point

_WITHIN_AN_OCTAVE = "fixed widths", "polynomial pieces", "chords", "patches"  # of bumps' widths
_LONGEST_GRID_AXIS = 4096  # points; bounds the memory of the factors along it
_FARTHEST_GRID = 1e12  # bumps' reaches from 0; up to here, a patch's corner is exact enough


class Route(NamedTuple):
    density: Sum
    mass_below: Sum = nearby_bumps.mass_below
    log_density: Sum | None = None  # only routes that go pair by pair are right in the far tails
    # Above this share of the height that all bumps would reach at one point, the route's relative
    # error is below 1e-5, so its logarithm will do.
    trusted: float = 1e-4


def density(bumps: Bumps, domain: Domain, x: Queries) -> Array:
    return np.maximum(domain.density(partial(_density, bumps), x), 0)


def mass_below(bumps: Bumps, domain: Domain, x: Queries) -> Array:
    return domain.mass_below(partial(_mass_below, bumps), x)


def log_density(bumps: Bumps, domain: Domain, x: Queries) -> Array:
    route = ROUTES[choose(bumps, x)]
    if route.log_density is not None:
        return domain.log_density(partial(route.log_density, bumps), x)
    values, trusted = density(bumps, domain, x), route.trusted * bumps.heights.sum()
    logs = np.log(np.maximum(values, trusted))
    tails = np.flatnonzero(values < trusted)
    far = Queries.at(x.points[tails], x.epsilon)
    logs[tails] = domain.log_density(partial(nearby_bumps.log_density, bumps), far)
    return logs


def choose(bumps: Bumps, x: Queries) -> str:
    """The name of the quickest route."""
    pairs = len(x.points) * bumps.sample.n
    if pairs <= (_FEW_PAIRS if bumps.stretches is None else _FEW_ADAPTIVE_PAIRS):
        return "all pairs"
    route = _along_a_line(bumps, x) if bumps.sample.d == 1 else _in_space(bumps, x)
    if bumps.stretches is None or route not in _WITHIN_AN_OCTAVE:
        return route
    return "octaves" if varying_widths.spans_octaves(bumps.stretches) else route


def _along_a_line(bumps: Bumps, x: Queries) -> str:
    ends = bumps.kernel.radius < np.inf
    if bumps.stretches is None:
        return "polynomial line" if ends else f"{bumps.kernel.name} line"
    if ends:
        return "polynomial pieces"
    n, m, (per_call, per_point) = bumps.sample.n, len(x.points), _PASS_ALONG_A_LINE
    passes = varying_widths.WIDTHS_PER_OCTAVE * (per_call + per_point * (n + m))
    return "fixed widths" if passes < nearby_bumps.nanoseconds(n, m, 1.0) else "nearby bumps"


def _in_space(bumps: Bumps, x: Queries) -> str:
    n, d = bumps.sample.points.shape
    grid = grid_of(x) if d <= 3 else None
    if bumps.kernel.radius < np.inf:
        if not grid or (abs(grid.ends) > _FARTHEST_GRID * bumps.reaches).any():
            return "nearby bumps"
        return "chords" if chords.applies(bumps, grid, x.epsilon) else "patches"
    if not grows_linearly(bumps.kernel.name, d):
        return "nearby bumps"
    aligned = grid and bumps.cholesky is None and max(grid.shape) <= _LONGEST_GRID_AXIS
    passes = 1 if bumps.stretches is None else varying_widths.WIDTHS_PER_OCTAVE
    if aligned and d == 2 and n <= _FEW_FOR_FACTORS * passes:
        return "gaussian factors"
    if bumps.stretches is not None:
        typical = replace(bumps, h=bumps.h * np.median(bumps.stretches), stretches=None)
        return "fixed widths" if gaussian_cells.pays(typical, x, passes) else "nearby bumps"
    if gaussian_cells.pays(bumps, x, on_grid=bool(aligned)):
        return "gaussian cells on a grid" if aligned else "gaussian cells"
    return "nearby bumps"


def grows_linearly(kernel: str, d: int) -> bool:
    """Whether some route takes time like N + M for scattered queries."""
    return d == 1 or (kernel == "gaussian" and d <= 3)


def _density(bumps: Bumps, x: Queries) -> Array:
    return ROUTES[choose(bumps, x)].density(bumps, x)


def _mass_below(bumps: Bumps, x: Queries) -> Array:
    return ROUTES[choose(bumps, x)].mass_below(bumps, x)


def _line_route(add_up: Callable[[Bumps, Queries, bool], Array]) -> Route:
    def held_near(bumps: Bumps, x: Queries, cumulative: bool) -> Array:
        # Nothing changes beyond this distance, and queries held to it cannot overflow.
        low, high = bumps.sample.extent[0]
        widest = bumps.width * (1 if bumps.stretches is None else bumps.stretches.max())
        far = 1000 * widest + 2 * max(abs(low), abs(high))
        if x.magnitude > far:
            x = Queries.at(x.points.clip(-far, far), x.epsilon)
        return add_up(bumps, x, cumulative)

    return Route(partial(held_near, cumulative=False), partial(held_near, cumulative=True))


def _route_in_parts(split: Callable[[Bumps], Iterator[Bumps]]) -> Route:
    def over_parts(add_up: Sum, bumps: Bumps, x: Queries) -> Array:
        return sum((add_up(part, x) for part in split(bumps)), np.zeros(len(x.points)))

    return Route(partial(over_parts, _density), partial(over_parts, _mass_below))


ROUTES = {
    "all pairs": Route(all_pairs.density, all_pairs.mass_below, all_pairs.log_density),
    "nearby bumps": Route(nearby_bumps.density, nearby_bumps.mass_below, nearby_bumps.log_density),
    "gaussian line": _line_route(gaussian_line.add_up)._replace(trusted=3e-6),
    "exponential line": _line_route(exponential_line.add_up)._replace(trusted=1e-12),
    "polynomial line": _line_route(polynomial_line.add_up),
    "polynomial pieces": _line_route(polynomial_pieces.add_up),
    "gaussian factors": Route(gaussian_factors.density),
    "gaussian cells": Route(gaussian_cells.at_points),
    "gaussian cells on a grid": Route(gaussian_cells.on_grid),
    "chords": Route(chords.density),
    "patches": Route(patches.density),
    "octaves": _route_in_parts(varying_widths.by_octave),
    "fixed widths": _route_in_parts(varying_widths.at_fixed_widths),
}
