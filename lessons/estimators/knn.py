"""The k_N-nearest-neighbour estimate. The formula comes first; all that follows serves it."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array
from lessons.estimators.chunks import chunks
from lessons.estimators.estimate import Estimate
from lessons.estimators.fast import kth_distance
from lessons.estimators.inputs import as_sample
from lessons.estimators.kernels import ball_volume
from lessons.estimators.sample import Sample
from lessons.estimators.settings import as_count


class KNN(Estimate):
    """Grow a ball around x until it holds k samples: p(x) = k / (N V), where V is its volume.

    The area is infinite, so this is no true density, and it has no `cdf` and no `rvs`.

    >>> estimate = KNN([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2], k=3)
    >>> print(estimate, estimate.radius(0), estimate.pdf(0).round(5))
    KNN(N=6, k=3) 1.9 0.13158
    """

    @staticmethod
    def formula(x: Array, samples: Array, k: int) -> Array:
        """The definition. `direct_pdf` runs it, and `pdf` reaches the same values sooner."""
        steps = np.atleast_3d(x[:, None] - samples)  # from each sample to each x
        _, N, d = steps.shape
        distances = np.linalg.norm(steps, axis=2)  # one row for each x
        radius = np.sort(distances)[:, k - 1]  # the k-th smallest in each row
        V = ball_volume(d) * radius**d
        return k / (N * V)

    k: int

    def __init__(
        self,
        samples: ArrayLike | Sample,
        *,
        k: int | None = None,
        counts: ArrayLike | None = None,
        period: tuple[float, float] | None = None,
    ) -> None:
        """
        Parameters
        ----------
        samples : shape (N,) or (N, d)
        k : from 1 to N; round(sqrt(N)) unless given
        counts : for a frequency table, how often each value in `samples` was seen
        period : (low, high), such as (0, 360). Distances go around that circle; 1-D only.

        References
        ----------
        Loftsgaarden and Quesenberry (1965), A nonparametric estimate of a multivariate density
        function.
        """
        sample = as_sample(samples, counts=counts, period=period)
        if sample.weights is not None and not sample.counted:
            raise TypeError("KNN takes no weights. For a frequency table, give counts.")
        k = round(sample.size**0.5) if k is None else as_count(k, "k", most=sample.size)
        self._set(_sample=sample, k=k)

    def direct_pdf(self, x: ArrayLike) -> Array:
        """The density from the distances to all samples: by `formula`, if that applies."""
        queries, sample = self._queries(x), self._sample
        if sample.counted or sample.period:
            radii = kth_distance.by_all_distances(sample, np.array([self.k]), queries.points)[0]
            return self._density(queries.answer(radii, np.inf))
        values = np.empty(len(queries.points))
        with np.errstate(divide="ignore", over="ignore"):
            for rows in chunks(len(values), sample.points.size):
                values[rows] = self.formula(queries.points[rows], sample.points, self.k)
        return queries.answer(values)

    def radius(self, x: ArrayLike) -> Array:
        """The distance from x to its k-th nearest sample."""
        queries = self._queries(x)
        radii = kth_distance.radii(self._sample, np.array([self.k]), queries)
        return queries.answer(radii[0], np.inf)

    def pdf(self, x: ArrayLike) -> Array:
        """k / (N V) at x."""
        return self._density(self.radius(x))

    def logpdf(self, x: ArrayLike) -> Array:
        """log(k / (N V)), also where V is too large or too small for a float."""
        radius = self.radius(x)
        self._warn_of_poles(radius, stacklevel=3)
        with np.errstate(divide="ignore"):
            return np.log(self.k / (self.n * ball_volume(self.d))) - self.d * np.log(radius)

    def __repr__(self) -> str:
        return self._describe(k=self.k)

    def _density(self, radius: Array) -> Array:
        self._warn_of_poles(radius, stacklevel=4)
        with np.errstate(divide="ignore", over="ignore"):
            return self.k / (self.n * ball_volume(self.d)) / radius**self.d

    def _warn_of_poles(self, radius: Array, stacklevel: int) -> None:
        if not radius.all():
            warnings.warn(
                f"The estimate is infinite where x is tied with k = {self.k} or more samples, "
                "because V is 0 there. Use a k above the largest number of ties.",
                RuntimeWarning,
                stacklevel=stacklevel,
            )
