"""The Parzen window estimate. The formula comes first; all that follows serves it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.domains import Domain
from lessons.estimators.estimate import Estimate
from lessons.estimators.fast import sums
from lessons.estimators.inputs import as_sample
from lessons.estimators.queries import Queries
from lessons.estimators.sample import Sample
from lessons.estimators.settings import as_bounds, as_count
from lessons.estimators.widths import choose_bumps


class Parzen(Estimate):
    """Put a bump on every sample, and add them up: p(x) = 1 / (N h^d) * sum of K((x - x_i) / h).

    >>> estimate = Parzen([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2], h=1.5)
    >>> print(estimate, estimate.pdf(0).round(5))
    Parzen(N=6, h=1.5, kernel='gaussian') 0.10988
    """

    @staticmethod
    def formula(
        x: Array, samples: Array, h: Any, K: Callable[[Array], Array], weights: Array | None = None
    ) -> Array:
        """The definition. `direct_pdf` runs it, and `pdf` reaches the same values sooner."""
        u = (x[:, None] - samples) / h  # one row for each x, one column for each sample
        bumps = K(u) / np.prod(h, axis=-1)  # divided by h^d, so that each has area 1
        return np.average(bumps, axis=1, weights=weights)  # the sum over the samples, over N

    h: Any  # a float in one dimension, else one per axis
    kernel: str
    bounds: tuple[float, float] | None
    _bumps: Bumps
    _domain: Domain

    def __init__(
        self,
        samples: ArrayLike | Sample,
        *,
        h: ArrayLike | str = "auto",
        kernel: str = "gaussian",
        weights: ArrayLike | None = None,
        counts: ArrayLike | None = None,
        cov: ArrayLike | None = None,
        bounds: tuple[float | None, float | None] | None = None,
        period: tuple[float, float] | None = None,
        adaptive: bool | float = False,
    ) -> None:
        """
        Parameters
        ----------
        samples : shape (N,) or (N, d)
        h : a width, one width per axis, or the name of a rule (see `select_bandwidth`)
        kernel : "gaussian", "box", "tophat", "epanechnikov", "biweight", "triweight",
            "triangular", "cosine" or "exponential"
        weights : shape (N,). Sample i counts w_i / sum(w) in place of 1 / N.
        counts : for a frequency table, how often each value in `samples` was seen
        cov : shape (d, d). Shapes the kernel: a Gaussian's covariance becomes h^2 cov.
        bounds : (low, high), with None for an open end. Reflects the bumps there; 1-D only.
        period : (low, high), such as (0, 360). Wraps the bumps around that circle; 1-D only.
        adaptive : True, or a power from 0 to 1 (True is 1/2). Widens the bumps where data are
            sparse.

        References
        ----------
        Parzen (1962), On estimation of a probability density function and mode.
        Abramson (1982), On bandwidth variation in kernel estimates: a square root law.
        """
        sample = as_sample(samples, weights, counts=counts, period=period)
        ends = None if bounds is None else as_bounds(bounds, sample)
        bumps, domain = choose_bumps(sample, h, kernel, cov, ends, adaptive)
        h = float(bumps.h[0]) if sample.d == 1 else bumps.h
        self._set(h=h, kernel=kernel, bounds=ends, _sample=sample, _bumps=bumps, _domain=domain)

    def direct_pdf(self, x: ArrayLike) -> Array:
        """The density by `formula`: every sample at every x."""
        bumps, sample = self._bumps, self._sample

        def add_up(queries: Queries) -> Array:
            values, K = np.empty(len(queries.points)), bumps.shaped_kernel(queries.epsilon)
            for rows in chunks(len(values), sample.points.size):
                some = queries.points[rows]
                values[rows] = self.formula(some, sample.points, bumps.widths, K, sample.shares)
            return values

        queries = self._queries(x)
        with np.errstate(over="ignore", invalid="ignore"):  # x may be anywhere
            return queries.answer(self._domain.density(add_up, queries))

    def pdf(self, x: ArrayLike | Queries) -> Array:
        """The density at x, within 1e-6 of the curve's peak of `direct_pdf`, and much faster."""
        queries = self._queries(x)
        return queries.answer(sums.density(self._bumps, self._domain, queries))

    def logpdf(self, x: ArrayLike) -> Array:
        """The logarithm of the density, right also where the density is too small for a float."""
        queries = self._queries(x)
        return queries.answer(sums.log_density(self._bumps, self._domain, queries), -np.inf)

    def cdf(self, x: ArrayLike) -> Array:
        """The area to the left of x, in one dimension. On a circle, it starts at `low`."""
        self._require_one_dimension()
        queries = self._queries(x)
        areas = sums.mass_below(self._bumps, self._domain, queries)
        return queries.answer(areas.clip(0, 1), queries.everything[:, 0] > 0)

    def rvs(self, size: int = 1, seed: Any = None) -> Array:
        """Independent draws from the estimate, shape (size,) or (size, d)."""
        draws = self._bumps.draw(np.random.default_rng(seed), as_count(size, "size", least=0))
        return self._without_lone_axis(self._domain.fold(draws))

    @property
    def stretches(self) -> Array:
        """The width of each sample's bump, as a multiple of h; all 1 unless `adaptive`."""
        stretches = self._bumps.stretches
        return np.ones(self._sample.n) if stretches is None else stretches

    def __repr__(self) -> str:
        adaptive = None if self._bumps.stretches is None else True
        return self._describe(h=self.h, kernel=self.kernel, bounds=self.bounds, adaptive=adaptive)
