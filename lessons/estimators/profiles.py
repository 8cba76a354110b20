"""The integrals of the kernels' shapes, and the shapes in the form that the fast routes need."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy
from numpy.polynomial import Chebyshev, Polynomial

from lessons.estimators.arrays import Array


class Profile(ABC):
    radius = 1.0  # the profile is 0 beyond this length

    @property
    def parabolas(self) -> int | None:
        """p, if the profile is (1 - r^2)^p up to its radius."""
        return None

    @abstractmethod
    def __call__(self, squares: Array) -> Array:
        """The shape at r^2, which needs no root for most kernels. It overwrites its argument."""

    @property
    def reach(self) -> float:
        """The length beyond which the profile no longer counts beside 1."""
        return self.radius

    @abstractmethod
    def moment(self, order: int, power: int = 1) -> float:
        """The integral of profile(r)^power r^(order - 1) over r >= 0."""

    @abstractmethod
    def draw(self, rng: np.random.Generator, size: int, d: int) -> Array:
        """Random lengths with density in proportion to profile(r) r^(d - 1)."""

    @abstractmethod
    def tail(self, r: Array) -> Array:
        """The profile's integral from r to infinity."""


class Compact(Profile):
    """A profile that ends at its radius."""

    @abstractmethod
    def polynomial(self) -> Polynomial:
        """The profile up to its radius, as a polynomial in r."""

    def tail(self, r: Array) -> Array:
        return np.maximum(self._tail_polynomial(np.minimum(r, self.radius)), 0) * (r < self.radius)

    @cached_property
    def _tail_polynomial(self) -> Polynomial:
        return -self.polynomial().integ(lbnd=self.radius)


@dataclass(frozen=True)
class Window(Compact):
    """1 up to and at the radius."""

    radius: float = 1.0

    @property
    def parabolas(self) -> int:
        return 0

    def __call__(self, squares: Array) -> Array:
        return np.less_equal(squares, self.radius**2, out=squares)

    def polynomial(self) -> Polynomial:
        return Polynomial([1])

    def moment(self, order: int, power: int = 1) -> float:
        return self.radius**order / order

    def draw(self, rng: np.random.Generator, size: int, d: int) -> Array:
        return self.radius * rng.power(d, size)


@dataclass(frozen=True)
class Power(Compact):
    """(1 - r^a)^p."""

    a: int
    p: int

    @property
    def parabolas(self) -> int | None:
        return self.p if self.a == 2 else None

    def __call__(self, squares: Array) -> Array:
        squares.clip(0.0, 1.0, out=squares)  # rounding may have left some below 0
        powers = squares if self.a == 2 else np.sqrt(squares, out=squares)
        base = np.subtract(1.0, powers, out=powers)
        if self.p > 1:  # a product is many times quicker than ** 3
            base *= base if self.p == 2 else base ** (self.p - 1)
        return base

    def polynomial(self) -> Polynomial:
        return (1 - Polynomial.basis(self.a)) ** self.p

    def moment(self, order: int, power: int = 1) -> float:
        steps = range(1, power * self.p + 1)  # a beta function
        return math.prod(j / (order / self.a + j) for j in steps) / order

    def draw(self, rng: np.random.Generator, size: int, d: int) -> Array:
        return rng.beta(d / self.a, self.p + 1, size) ** (1 / self.a)


class Cosine(Compact):
    """cos(pi r / 2)."""

    def __call__(self, squares: Array) -> Array:
        values = np.full(squares.shape, self._over_parabola[-1])
        squares.clip(0, 1, out=squares)
        for coefficient in self._over_parabola[-2::-1]:  # thrice as quick as np.cos
            values *= squares
            values += coefficient
        values *= np.subtract(1, squares, out=squares)
        return values

    @cached_property
    def _over_parabola(self) -> Array:
        """cos(pi r / 2) / (1 - r^2) as a polynomial in r^2, within 2e-9."""
        fit = Chebyshev.interpolate(lambda s: np.cos(np.pi / 2 * np.sqrt(s)) / (1 - s), 4, (0, 1))
        return fit.convert(kind=Polynomial).coef.astype(float)

    def polynomial(self) -> Polynomial:
        square = Polynomial.basis(2)
        return (1 - square) * Polynomial(self._over_parabola)(square)

    def moment(self, order: int, power: int = 1) -> float:
        def of_cosine(w: float) -> float:  # of cos(w r), by its Taylor series
            return sum((-w * w) ** j / math.factorial(2 * j) / (order + 2 * j) for j in range(16))

        return of_cosine(math.pi / 2) if power == 1 else (1 / order + of_cosine(math.pi)) / 2

    def draw(self, rng: np.random.Generator, size: int, d: int) -> Array:
        envelope = Power(a=2, p=1)  # just above the cosine, so rejection keeps most draws
        kept = np.empty(0)
        while len(kept) < size:
            r = envelope.draw(rng, size - len(kept), d)
            kept = np.append(kept, r[rng.random(len(r)) * envelope(r * r) <= self(r * r)])
        return kept

    def tail(self, r: Array) -> Array:
        return (1 - np.sin(np.pi / 2 * r.clip(0, 1))) * 2 / np.pi


@dataclass(frozen=True)
class Decay(Profile):
    """exp(-r^a / a): the exponential for a = 1, the Gaussian for a = 2."""

    a: int

    radius = math.inf

    def __call__(self, squares: Array) -> Array:
        return np.exp(self.log(squares), out=squares)

    def log(self, squares: Array) -> Array:
        powers = squares if self.a == 2 else np.sqrt(squares, out=squares)
        return np.multiply(powers, -1 / self.a, out=powers)

    @property
    def reach(self) -> float:
        return (36 * self.a) ** (1 / self.a)  # exp(-36) is float64's precision

    def moment(self, order: int, power: int = 1) -> float:
        return math.gamma(order / self.a) * (self.a / power) ** (order / self.a) / self.a

    def draw(self, rng: np.random.Generator, size: int, d: int) -> Array:
        return (self.a * rng.gamma(d / self.a, size=size)) ** (1 / self.a)

    def tail(self, r: Array) -> Array:
        return np.exp(-r) if self.a == 1 else math.sqrt(2 * math.pi) * scipy.special.ndtr(-r)
