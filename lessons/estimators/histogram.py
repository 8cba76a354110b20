"""The histogram. The formula comes first; all that follows serves it."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array, frozen, wrap
from lessons.estimators.bins import Axis, choose_axes, volumes
from lessons.estimators.estimate import Estimate
from lessons.estimators.fast.cell_counts import count_cells, look_up
from lessons.estimators.fast.ordered import pick
from lessons.estimators.inputs import as_sample
from lessons.estimators.queries import Queries
from lessons.estimators.sample import Sample
from lessons.estimators.settings import as_count
from lessons.estimators.shifts import average_shifts


class Histogram(Estimate):
    """Count the samples in each bin: p(x) = n_j / (N h), for the bin j that holds x.

    In d dimensions the bins are cells, and a cell's volume V_j takes the place of h.

    >>> estimate = Histogram([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2], h=2, x0=-4)
    >>> print(estimate.edges, estimate.counts, estimate.pdf(-1).round(4))
    [-4. -2.  0.  2.  4.  6.  8.] [1 2 1 0 1 1] 0.1667
    """

    @staticmethod
    def formula(x: Array, samples: Array, edges: Array, weights: Array | None = None) -> Array:
        """The definition, in one dimension. `pdf` reaches the same values sooner."""
        j = np.digitize(x, edges)  # the bin that holds each x
        in_bin = np.digitize(samples, edges) == j[:, None]  # one row for each x
        h = np.diff([-np.inf, *edges, np.inf])[j]  # beyond the edges, a bin has no end
        return np.average(in_bin, axis=1, weights=weights) / h  # n_j / N, over h

    edges: Any  # an array in one dimension, else a tuple of one array per axis
    counts: Array  # n_j, one per cell
    density: Array  # n_j / (N V_j), one per cell
    h: Any  # the bins' width, or one per axis; None if the bins are unequal
    _axes: list[Axis]
    _cuts: list[Array]

    def __init__(
        self,
        samples: ArrayLike | Sample,
        *,
        h: ArrayLike | str | None = None,
        x0: ArrayLike | None = None,
        bins: Any = None,
        weights: ArrayLike | None = None,
        counts: ArrayLike | None = None,
        period: tuple[float, float] | None = None,
        shifts: int = 1,
    ) -> None:
        """
        Parameters
        ----------
        samples : shape (N,) or (N, d)
        h : a width, one width per axis, or a rule: "sturges", "scott", "fd", "cv", "blocks" or
            "auto" (the default). Bin j is [x0 + j*h, x0 + (j+1)*h).
        x0 : an edge, or one per axis; the smallest sample unless given
        bins : in place of h and x0, a number of bins or their edges; in d dimensions, one of
            these per axis. The last bin is closed. Samples outside the edges still count in N.
        weights : shape (N,). The counts n_j and N become sums of weights.
        counts : for a frequency table, how often each value in `samples` was seen
        period : (low, high), such as (0, 360). The bins go once around that circle; 1-D only.
        shifts : average so many histograms per axis, their origins h / shifts apart. The result
            is a histogram with bins of width h / shifts.

        References
        ----------
        Scott (1985), Averaged shifted histograms.
        """
        sample = as_sample(samples, weights, counts=counts, period=period)
        axes = choose_axes(sample, h, x0, bins)
        widths = [axis.h for axis in axes]
        if as_count(shifts, "shifts") == 1:
            cuts = [axis.cuts() for axis in axes]
            n_j = count_cells(sample, cuts)
            n_j = n_j.astype(int) if sample.counted else n_j
        else:
            axes, n_j = average_shifts(sample, axes, shifts)
            cuts = [axis.cuts() for axis in axes]
        density = n_j / sample.total / volumes(axes)
        self._set(
            counts=frozen(n_j), density=frozen(density), _sample=sample, _axes=axes, _cuts=cuts
        )
        if sample.d == 1:
            self._set(edges=axes[0].edges, h=widths[0])
        else:
            edges = tuple(axis.edges for axis in axes)
            self._set(edges=edges, h=None if None in widths else frozen(np.array(widths)))

    def pdf(self, x: ArrayLike | Queries) -> Array:
        """The density of the cell that holds x; 0 outside the edges."""
        queries, cuts = self._queries(x), self._cuts
        if queries.epsilon > self._sample.epsilon:
            cuts = [axis.cuts(queries.epsilon) for axis in self._axes]
        return queries.answer(look_up(self.density, cuts, queries.points, self.period))

    def logpdf(self, x: ArrayLike) -> Array:
        """The logarithm of the density; -inf in an empty cell."""
        with np.errstate(divide="ignore"):
            return np.log(self.pdf(x))

    def cdf(self, x: ArrayLike) -> Array:
        """The area to the left of x, in one dimension. On a circle, it starts at `low`."""
        self._require_one_dimension()
        queries = self._queries(x)
        areas = np.append(0, np.cumsum(self.counts) / self._sample.total).clip(0, 1)
        if self.period is None:
            values = np.interp(queries.points[:, 0], self.edges, areas)
        else:  # the edges may start anywhere on the circle
            low, high = self.period
            ends = np.append(low, queries.points.clip(low, high))
            turns, rest = np.divmod(ends - self.edges[0], high - low)
            unrolled = turns * areas[-1] + np.interp(self.edges[0] + rest, self.edges, areas)
            values = (unrolled[1:] - unrolled[0]).clip(0, 1)
        return queries.answer(values, areas[-1] * (queries.everything[:, 0] > 0))

    def rvs(self, size: int = 1, seed: Any = None) -> Array:
        """Independent draws, shape (size,) or (size, d): a cell by its count, then a point."""
        size = as_count(size, "size", least=0)
        shares = self.counts.ravel() / self._sample.total
        if not math.isclose(shares.sum(), 1):
            raise ValueError(
                f"The bins hold only {shares.sum():.2%} of the sample, so the area is not 1. "
                "To draw from the histogram, give edges that cover every sample."
            )
        rng = np.random.default_rng(seed)
        cells = np.unravel_index(pick(rng, shares, size), self.counts.shape)
        columns = [
            rng.uniform(axis.edges[j], axis.edges[j + 1])
            for axis, j in zip(self._axes, cells, strict=True)
        ]
        draws = self._without_lone_axis(np.column_stack(columns))
        return draws if self.period is None else wrap(draws, *self.period)

    def __repr__(self) -> str:
        return self._describe(h=self.h, bins=self.counts.shape if self.d > 1 else self.counts.size)
