"""The bumps that a Parzen estimate adds up."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from lessons.estimators.arrays import Array, Indices, repeated
from lessons.estimators.edges import slack
from lessons.estimators.fast.ordered import pick
from lessons.estimators.kernels import Kernel
from lessons.estimators.profiles import Window
from lessons.estimators.sample import Sample


@dataclass(frozen=True, eq=False)
class Bumps:
    """A kernel on every sample: bump i is K(u) with x = x_i + stretch_i * h * (L u)."""

    sample: Sample
    kernel: Kernel
    h: Array  # one per axis
    cholesky: Array | None = None  # L, with L L' = cov
    stretches: Array | None = None  # one per sample, if the widths adapt

    def draw(self, rng: np.random.Generator, size: int) -> Array:
        """Pick samples at random, and move each by a draw from its own bump."""
        n, shares = self.sample.n, self.sample.shares
        picked = rng.choice(n, size) if self.sample.weights is None else pick(rng, shares, size)
        u = self.kernel.draw(rng, size, self.sample.d)
        if self.cholesky is not None:
            u = u @ self.cholesky.T
        if self.stretches is not None:
            u *= self.stretches[picked, None]
        return self.sample.points.take(picked, axis=0) + self.h * u

    def shaped_kernel(self, epsilon: float) -> Callable[[Array], Array]:
        """K(u) for u of shape (M, N, d), shaped by cov, and with the edge rule's slack."""
        d = self.sample.d
        cholesky = np.eye(d) if self.cholesky is None else self.cholesky
        margins = self.margins(self.sample.points, epsilon) if self.is_window else 0.0
        margins = margins if self.stretches is None else margins / self.stretches

        def K(u: Array) -> Array:
            u = u if self.cholesky is None else u @ np.linalg.inv(cholesky).T
            r = self.kernel.length(np.moveaxis(u, -1, 0)) - margins
            r[np.isnan(r)] = np.inf  # where u overflowed
            return self.kernel.shape(r) / (self.kernel.volume(d) * np.diag(cholesky).prod())

        return K

    def standardise(self, steps: Array) -> Array:
        """Steps of shape (d, ...) in the units of u."""
        with np.errstate(over="ignore"):
            if self.cholesky is None:
                return (steps.T / self.h).T
            return (self.whitening @ steps.reshape(len(steps), -1)).reshape(steps.shape)

    def seen_from(self, centre: Array, points: Array) -> Array:
        """Points as steps from `centre`, in the units of u; shape (d, number of points)."""
        return self.standardise(np.subtract(points.T, centre[:, None], order="C"))

    def slack(self, x: Array, width: Array | float, epsilon: float) -> Array:
        """How far the edge rule moves the end of a window on a sample at x, along one axis."""
        origin = max(map(abs, self.sample.period or [0.0]))  # a turn rounds as the period's ends do
        return slack(x, width, max(epsilon, self.sample.epsilon), origin)

    def margins(self, points: Array, epsilon: float) -> Array:
        """The slack of a window on each point, in the units of u."""
        widths = self.h if self.cholesky is None else 1 / np.linalg.norm(self.whitening, axis=0)
        along_axes = zip(points.T, widths.tolist(), strict=True)
        return reduce(np.maximum, (self.slack(x, w, epsilon) / w for x, w in along_axes))

    def scales(self, epsilon: float) -> Array | None:
        """Each bump's stretch, if it has one. A window is stretched by the edge rule too."""
        if not self.is_window:
            return self.stretches
        slack = self.margins(self.sample.points, epsilon) / self.kernel.radius
        return slack + (1 if self.stretches is None else self.stretches)

    def only(self, rows: Indices | slice) -> "Bumps":
        """Some of the bumps, each as high as before."""
        stretches = None if self.stretches is None else self.stretches[rows]
        return Bumps(self.sample.part(rows), self.kernel, self.h, self.cholesky, stretches)

    @property
    def are_alike(self) -> bool:
        return self.sample.weights is None and self.stretches is None

    @property
    def is_window(self) -> bool:
        """Whether the kernel ends in a jump, where the edge rule decides."""
        return isinstance(self.kernel.profile, Window)

    @property
    def width(self) -> float:
        """In one dimension, the h that gives the same bumps without cov."""
        return float(self.h[0] if self.cholesky is None else self.h[0] * self.cholesky[0, 0])

    @property
    def narrowest(self) -> float:
        """The least stretch."""
        return 1.0 if self.stretches is None else float(self.stretches.min())

    @property
    def widest(self) -> float:
        return 1.0 if self.stretches is None else float(self.stretches.max())

    @property
    def widths(self) -> Array:
        """h for each axis; a row for each sample, if the widths adapt."""
        return self.h if self.stretches is None else self.h * self.stretches[:, None]

    @cached_property
    def reaches(self) -> Array:
        """How far the widest bump counts along each axis; 1.01 leaves room for the edge rule."""
        sides = self.h if self.cholesky is None else self.h * np.linalg.norm(self.cholesky, axis=1)
        return 1.01 * self.kernel.profile.reach * self.widest * sides

    @cached_property
    def volume(self) -> float:
        """The integral of one profile of width h: for the box, V = h^d."""
        sides = self.h if self.cholesky is None else self.h * np.diag(self.cholesky)
        return math.prod(sides.tolist()) * self.kernel.volume(self.sample.d)

    @cached_property
    def heights(self) -> Array:
        """Each bump's height at its centre: its share of the mass, over its volume."""
        if self.are_alike:
            return repeated(1 / self.sample.total / self.volume, self.sample.n)
        heights = self.sample.shares / self.volume
        return heights if self.stretches is None else heights * self.stretches**-self.sample.d

    @cached_property
    def log_heights(self) -> Array:
        if self.are_alike:
            return repeated(-math.log(self.sample.total * self.volume), self.sample.n)
        with np.errstate(divide="ignore"):
            return np.log(abs(self.heights))

    @cached_property
    def whitening(self) -> Array:
        """The lower triangular matrix from a step x - x_i to u."""
        if self.cholesky is None:
            return np.diag(1 / self.h)
        return np.linalg.inv(self.cholesky) / self.h


def log_sum_exp(logs: Array) -> Array:
    """log(sum(exp(logs))) along rows; several times quicker than SciPy's on small tables."""
    top = logs.max(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):  # in a row of -inf, whose top is the answer
        below_top = np.fmax(logs - top, -700)
    return top[:, 0] + np.log(np.exp(below_top).sum(axis=1))
