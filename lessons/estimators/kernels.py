"""The kernels K(u). The formulas come first; all that follows serves them.

Each kernel is a shape: a function of the length r of u. It is divided by its integral, so that its
area is 1 in any number of dimensions d.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators import profiles
from lessons.estimators.arrays import Array
from lessons.estimators.queries import as_queries
from lessons.estimators.settings import as_name

SHAPES: dict[str, Callable[[Array], Array]] = {
    "box": lambda r: np.where(r <= 1 / 2, 1.0, 0.0),  # here r is u's longest coordinate
    "tophat": lambda r: np.where(r <= 1, 1.0, 0.0),
    "gaussian": lambda r: np.exp(-(r**2) / 2),
    "epanechnikov": lambda r: np.maximum(1 - r**2, 0),
    "biweight": lambda r: np.maximum(1 - r**2, 0) ** 2,
    "triweight": lambda r: np.maximum(1 - r**2, 0) ** 3,
    "triangular": lambda r: np.maximum(1 - r, 0),
    "cosine": lambda r: np.cos(np.pi / 2 * np.minimum(r, 1)) * (r < 1),
    "exponential": lambda r: np.exp(-r),
}


def ball_volume(d: int) -> float:
    """The volume of the ball of radius 1 in d dimensions: 2, pi, 4 pi / 3, ..."""
    return 1.0 + d if d < 2 else 2 * math.pi / d * ball_volume(d - 2)


@dataclass(frozen=True)
class Kernel:
    """A kernel that is the same in every direction. Call it for K(u).

    >>> K = get_kernel("epanechnikov")
    >>> K([0, 0.5, 2]).round(4)
    array([0.75  , 0.5625, 0.    ])
    >>> round(K.variance(), 4), round(K.roughness(), 4), round(get_kernel("box").efficiency(), 4)
    (0.2, 0.6, 0.9295)
    """

    name: str
    profile: profiles.Profile  # the shape's integrals, and a quicker form of it

    join: ClassVar[np.ufunc] = np.add  # from the squares of u's coordinates to that of its length

    def __call__(self, u: ArrayLike, d: int = 1) -> Array:
        """K(u); in d > 1 dimensions, u has shape (..., d)."""
        queries = as_queries(u, d)
        with np.errstate(over="ignore"):  # u may be anywhere
            return queries.answer(self.shape(self.length(queries.points.T)) / self.volume(d))

    def shape(self, r: Array) -> Array:
        return SHAPES[self.name](r)

    def length(self, u: Array) -> Array:
        """The length r of u, whose coordinates run along the first axis."""
        return abs(u[0]) if len(u) == 1 else np.sqrt(np.einsum("i...,i...->...", u, u))

    @property
    def radius(self) -> float:
        """The length of u beyond which K is 0."""
        return self.profile.radius

    def volume(self, d: int = 1) -> float:
        """The profile's integral over d-dimensional space, taken shell by shell."""
        return _over_space(self.profile, d)

    def variance(self, d: int = 1) -> float:
        """The variance along one axis: the integral of u_1^2 K(u)."""
        return self.profile.moment(d + 2) / self.profile.moment(d) / d

    def roughness(self, d: int = 1) -> float:
        """R(K), the integral of K(u)^2."""
        return self.profile.moment(d, power=2) / self.profile.moment(d) / self.volume(d)

    def canonical_bandwidth(self, d: int = 1) -> float:
        """Kernels smooth alike when their h are in the ratio of these (Marron and Nolan, 1988)."""
        return (self.roughness(d) / self.variance(d) ** 2) ** (1 / (d + 4))

    def canonical_ratio(self, d: int = 1) -> float:
        """What to multiply a Gaussian kernel's h by, to smooth as much with this kernel."""
        return self.canonical_bandwidth(d) / KERNELS["gaussian"].canonical_bandwidth(d)

    def efficiency(self, d: int = 1) -> float:
        """The share of this kernel's sample with which Epanechnikov's reaches the same AMISE."""
        kernels = KERNELS["epanechnikov"], self
        best, own = (kernel.roughness(d) * kernel.variance(d) ** (d / 2) for kernel in kernels)
        return best / own

    def mass_below(self, u: Array) -> Array:
        """In one dimension, the integral of K up to u."""
        tail = self.profile.tail(abs(u)) / self.volume()
        return np.where(u < 0, tail, 1 - tail)

    def draw(self, rng: np.random.Generator, size: int, d: int) -> Array:
        """Random points with density K, shape (size, d): a direction times a length."""
        directions = rng.normal(size=(size, d))
        lengths = self.profile.draw(rng, size, d) / np.linalg.norm(directions, axis=1)
        return directions * lengths[:, None]


class Box(Kernel):
    """The cube of edge 1: the length of u is that of its longest coordinate."""

    join = np.maximum

    def length(self, u: Array) -> Array:
        return abs(u).max(axis=0)

    def volume(self, d: int = 1) -> float:
        return 1.0

    def variance(self, d: int = 1) -> float:
        return 1 / 12

    def draw(self, rng: np.random.Generator, size: int, d: int) -> Array:
        return rng.uniform(-0.5, 0.5, size=(size, d))


@cache
def _over_space(profile: profiles.Profile, d: int) -> float:
    return d * ball_volume(d) * profile.moment(d)


KERNELS: dict[str, Kernel] = {
    kernel.name: kernel
    for kernel in (
        Box("box", profiles.Window(radius=0.5)),
        Kernel("tophat", profiles.Window(radius=1.0)),
        Kernel("gaussian", profiles.Decay(a=2)),
        Kernel("epanechnikov", profiles.Power(a=2, p=1)),
        Kernel("biweight", profiles.Power(a=2, p=2)),
        Kernel("triweight", profiles.Power(a=2, p=3)),
        Kernel("triangular", profiles.Power(a=1, p=1)),
        Kernel("cosine", profiles.Cosine()),
        Kernel("exponential", profiles.Decay(a=1)),
    )
}


def get_kernel(name: str) -> Kernel:
    """The kernel of that name; an unknown name is refused with the list of names."""
    return KERNELS[as_name(name, KERNELS, "kernel")]
