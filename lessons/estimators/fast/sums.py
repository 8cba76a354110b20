"""The quickest route to a Parzen estimate's density, to its logarithm and to its integral."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.domains import Domain
from lessons.estimators.fast import (
    all_pairs,
    boxes,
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
from lessons.estimators.fast.grids import Grid, grid_of
from lessons.estimators.queries import Queries

Sum = Callable[[Bumps, Queries], Array]
AtWidths = Callable[[Bumps, Array, Queries], Array]  # a row of densities for each width

# Where one route overtakes another, as measured. These change the time, and not the accuracy.
_FEW_PAIRS = 10_000  # of a query and a sample
_FEW_ADAPTIVE_PAIRS = 100_000
_FEW_FOR_TAILS = 10_000  # samples; a pass over more, for a few queries, is worth avoiding
_PASS_ALONG_A_LINE = 300_000, 60  # nanoseconds per call, and per point
_PASS_OVER_A_GRID = 500_000, 300, 15  # nanoseconds per call, per sample and per query
_PER_EXPONENTIAL_PAIR = 4  # nanoseconds

_WITHIN_AN_OCTAVE = "fixed widths", "polynomial pieces", "stencil", "patches"
_LONGEST_GRID_AXIS = 4096  # points; bounds the memory of the factors along it
_FARTHEST_GRID = 1e12  # bumps' reaches from 0; up to here, a patch's corner is exact enough


class Route(NamedTuple):
    density: Sum
    mass_below: Sum = all_pairs.mass_below
    log_density: Sum | None = None  # only routes that go pair by pair are right in the far tails
    # Above this share of the height that all bumps would reach at one point, the route's relative
    # error is below 1e-5, so its logarithm will do.
    trusted: float = 1e-4
    at_widths: AtWidths | None = None


def density(bumps: Bumps, domain: Domain, x: Queries) -> Array:
    return np.maximum(domain.density(partial(_density, bumps), x), 0)


def densities(estimates: Iterable[tuple[Bumps, Domain]], x: Queries, out: Array) -> None:
    """A row of `out` for each estimate of one sample. Those that differ only in h go together."""
    families: dict[tuple[AtWidths, str, Domain], dict[int, Bumps]] = defaultdict(dict)
    for row, (bumps, domain) in enumerate(estimates):
        if at_widths := ROUTES[choose(bumps, x)].at_widths:
            families[at_widths, bumps.kernel.name, domain][row] = bumps
        else:
            out[row] = density(bumps, domain, x)
    for (at_widths, _, domain), family in families.items():
        for rows in map(list(family).__getitem__, chunks(len(family), len(x.points) / 4)):
            widths = np.array([family[row].width for row in rows])
            values = domain.density(partial(at_widths, family[rows[0]], widths), x)
            out[rows] = np.maximum(values, 0, out=values)
            del values  # fresh memory costs a sweep more than its arithmetic, so reuse it


def mass_below(bumps: Bumps, domain: Domain, x: Queries) -> Array:
    return domain.mass_below(partial(_mass_below, bumps), x)


def log_density(bumps: Bumps, domain: Domain, x: Queries) -> Array:
    name = choose(bumps, x)
    route = ROUTES[name]
    if route.log_density is not None:
        return domain.log_density(partial(route.log_density, bumps), x)
    values = density(bumps, domain, x)
    tails = np.flatnonzero(values <= route.trusted * bumps.heights.sum())
    if name == "gaussian line" and len(tails) and bumps.sample.n > _FEW_FOR_TAILS:
        # Only the bumps in reach add error. Four times as wide, they count there by 1/5 or more.
        wide = replace(bumps, h=4 * bumps.h)
        in_reach = 5 * 4 * density(wide, domain, Queries.at(x.points[tails], x.epsilon))
        tails = tails[values[tails] <= route.trusted * in_reach]
    values[tails] = 1
    logs = np.log(values, out=values)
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
    grid = grid_of(x) if bumps.sample.d <= 3 else None
    if grid and _is_too_far(grid, bumps.reaches):
        grid = None
    if grid and bumps.kernel.name == "box":
        return "boxes"
    if grid and bumps.kernel.radius < np.inf:
        return "stencil" if patches.fits_a_stencil(bumps, grid, x.epsilon) else "patches"
    if grid and bumps.kernel.name == "exponential" and _is_quicker_as_gaussians(bumps, grid):
        return "gaussians"
    if not grows_linearly(bumps.kernel.name, bumps.sample.d):
        return "nearby bumps"
    if grid and not grid.covers(np.array(bumps.sample.extent).T, bumps.reaches).all():
        return "cropped"
    times = _times_for_gaussians(bumps, x, grid)
    return min(times, key=times.__getitem__)


def _is_too_far(grid: Grid, reaches: Array) -> bool:
    return bool((abs(grid.ends) > _FARTHEST_GRID * reaches).any())


def _is_quicker_as_gaussians(bumps: Bumps, grid: Grid) -> bool:
    n, m, widths = bumps.sample.n, math.prod(grid.shape), varying_widths.GAUSSIAN_WIDTHS
    if bumps.stretches is not None or _is_too_far(grid, widths[0] * bumps.h):
        return False
    return len(widths) * np.dot(_PASS_OVER_A_GRID, (1, n, m)) < n * m * _PER_EXPONENTIAL_PAIR


def _times_for_gaussians(bumps: Bumps, x: Queries, grid: Grid | None) -> dict[str, float]:
    """The nanoseconds that each route would take, in two or three dimensions."""
    (n, d), m = bumps.sample.points.shape, len(x.points)
    times = {"nearby bumps": nearby_bumps.nanoseconds(n, m, 1.0)}
    aligned = bool(grid and bumps.cholesky is None and max(grid.shape) <= _LONGEST_GRID_AXIS)
    if grid and aligned and d == 2:
        times["gaussian factors"] = gaussian_factors.nanoseconds(n, grid)
    if grid and bumps.stretches is None:
        times["patches"] = patches.nanoseconds(bumps, grid)
    name, passes = "gaussian cells on a grid" if aligned else "gaussian cells", 1
    if bumps.stretches is not None:
        name, passes = "fixed widths", varying_widths.WIDTHS_PER_OCTAVE
        bumps = replace(bumps, h=bumps.h * np.median(bumps.stretches), stretches=None)
    by_points = passes * gaussian_cells.nanoseconds_for_points(n if aligned else n + m, d)
    if by_points < min(times.values()):  # only then is it worth finding the cells
        by_cells, in_reach = gaussian_cells.nanoseconds_for_cells(bumps, aligned)
        times[name] = by_points + passes * by_cells
        times["nearby bumps"] = nearby_bumps.nanoseconds(n, m, in_reach)
    return times


def grows_linearly(kernel: str, d: int) -> bool:
    """Whether some route takes time like N + M for scattered queries."""
    return d == 1 or (kernel == "gaussian" and d <= 3)


def _density(bumps: Bumps, x: Queries) -> Array:
    return ROUTES[choose(bumps, x)].density(bumps, x)


def _mass_below(bumps: Bumps, x: Queries) -> Array:
    return ROUTES[choose(bumps, x)].mass_below(bumps, x)


def _line_route(add_up: Callable[[Bumps, Array, Queries, bool], Array], trusted: float) -> Route:
    """`add_up` gives a row for each width: the sum of share * shape, or else the mass below."""

    def at_widths(bumps: Bumps, widths: Array, x: Queries, cumulative: bool = False) -> Array:
        # Nothing changes beyond this distance, and queries held to it cannot overflow.
        far = 1000 * max(widths.tolist()) * bumps.widest + 2 * max(map(abs, bumps.sample.extent[0]))
        x = x if x.magnitude <= far else Queries.at(x.points.clip(-far, far), x.epsilon)
        sums = add_up(bumps, widths, x, cumulative)
        if not cumulative:
            sums /= bumps.kernel.volume() * widths[:, None]
        return sums

    def at_own_width(cumulative: bool, bumps: Bumps, x: Queries) -> Array:
        return at_widths(bumps, np.array([bumps.width]), x, cumulative)[0]

    sums = partial(at_own_width, False), partial(at_own_width, True)
    return Route(*sums, trusted=trusted, at_widths=at_widths)


def _grid_route(tabulate: Callable[[Bumps, Grid, float], Array]) -> Route:
    def on_grid(bumps: Bumps, x: Queries) -> Array:
        grid = grid_of(x)
        assert grid is not None
        return grid.like_queries(tabulate(bumps, grid, x.epsilon))

    return Route(on_grid)


def _route_in_parts(split: Callable[[Bumps], Iterator[Bumps]]) -> Route:
    def over_parts(add_up: Sum, bumps: Bumps, x: Queries) -> Array:
        return sum((add_up(part, x) for part in split(bumps)), np.zeros(len(x.points)))

    return Route(partial(over_parts, _density), partial(over_parts, _mass_below))


def _cropped(bumps: Bumps, x: Queries) -> Array:
    """Without the bumps that do not reach the grid."""
    grid = grid_of(x)
    assert grid is not None
    rows = np.flatnonzero(grid.covers(bumps.sample.points, bumps.reaches))
    return _density(bumps.only(rows), x)


ROUTES = {
    "all pairs": Route(all_pairs.density, log_density=all_pairs.log_density),
    "nearby bumps": Route(nearby_bumps.density, log_density=nearby_bumps.log_density),
    "gaussian line": _line_route(gaussian_line.add_up, trusted=3e-6),
    "exponential line": _line_route(exponential_line.add_up, trusted=1e-12),
    "polynomial line": _line_route(polynomial_line.add_up, trusted=1e-5),
    "polynomial pieces": _line_route(polynomial_pieces.add_up, 1e-4)._replace(at_widths=None),
    "gaussian factors": _grid_route(gaussian_factors.density),
    "gaussian cells": Route(gaussian_cells.at_points),
    "gaussian cells on a grid": _grid_route(gaussian_cells.on_grid),
    "boxes": _grid_route(boxes.density),
    "stencil": _grid_route(patches.by_stencil),
    "patches": _grid_route(patches.axis_by_axis),
    "cropped": Route(_cropped),
    "octaves": _route_in_parts(varying_widths.by_octave),
    "gaussians": _route_in_parts(varying_widths.as_gaussians),
    "fixed widths": _route_in_parts(varying_widths.at_fixed_widths),
}
