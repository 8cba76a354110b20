"""From a Parzen estimate's settings to its bumps: their width, their shape and their domain."""

from dataclasses import replace
from typing import Any

import numpy as np

from lessons.estimators.arrays import Array, frozen
from lessons.estimators.bumps import Bumps
from lessons.estimators.domains import Domain, domain_of
from lessons.estimators.fast import sums
from lessons.estimators.kernels import get_kernel
from lessons.estimators.labels import by_column_names
from lessons.estimators.queries import Queries
from lessons.estimators.rules import select_bandwidth
from lessons.estimators.sample import Sample
from lessons.estimators.settings import (
    as_cholesky,
    as_sensitivity,
    as_widths,
    require_float_volume,
)

MAX_PAIRWISE_PILOT = 50_000  # samples, where the pilot goes pair by pair: about ten seconds

Bounds = tuple[float, float] | None


def choose_bumps(
    sample: Sample, h: Any, kernel: str, cov: Any, bounds: Bounds, adaptive: Any
) -> tuple[Bumps, Domain]:
    shape = get_kernel(kernel)
    if cov is not None and kernel == "box":
        raise ValueError("The box follows the axes and takes no cov. Use kernel='tophat'.")
    cholesky = None if cov is None else as_cholesky(cov, sample)
    sensitivity = as_sensitivity(adaptive)
    if sensitivity and sample.n > MAX_PAIRWISE_PILOT and not sums.grows_linearly(kernel, sample.d):
        raise ValueError(
            f"With the {kernel} kernel in {sample.d} dimensions, adaptive goes pair by pair, and "
            f"takes at most {MAX_PAIRWISE_PILOT:,} samples, not {sample.n:,}. Use a random subset."
        )
    if isinstance(h, str):
        h = _width_by_rule(sample, h, kernel, cholesky, bounds)
    widths = as_widths(by_column_names(h, sample.names, "h"), sample.d)
    bumps = Bumps(sample, shape, widths, cholesky)
    require_float_volume(bumps.volume)
    if sensitivity:
        bumps = replace(bumps, stretches=_abramson(bumps, bounds, sensitivity))
    return bumps, domain_of(bumps, bounds)


def _abramson(pilot: Bumps, bounds: Bounds, sensitivity: float) -> Array:
    """(pilot(x_i) / g)^-sensitivity: the pilot has the fixed h, and g is its geometric mean."""
    sample = pilot.sample
    logs = sums.log_density(
        pilot, domain_of(pilot, bounds), Queries.at(sample.points, sample.epsilon)
    )
    return frozen(np.exp(-sensitivity * (logs - sample.shares @ logs)))


def _width_by_rule(
    sample: Sample, rule: str, kernel: str, cholesky: Array | None, bounds: Bounds
) -> Array | float:
    """The rule's h. With cov it is one number, chosen along axes in which the kernel is round."""
    if cholesky is None or sample.d == 1:
        h = select_bandwidth(sample, rule, kernel=kernel, bounds=bounds)
        return h if cholesky is None else h / cholesky[0, 0]
    whitened = np.linalg.solve(cholesky, (sample.points - sample.points[0]).T).T
    widths = select_bandwidth(replace(sample, points=whitened), rule, kernel=kernel)
    return np.exp(np.mean(np.log(widths)))
