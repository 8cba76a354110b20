"""Known distributions: the truth that estimates are held against."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import logsumexp, ndtr


class Density(Protocol):
    """What is asked of any true density. A `GaussianMixture` has it all."""

    def pdf(self, x: ArrayLike) -> NDArray: ...
    def cdf(self, x: ArrayLike) -> NDArray: ...
    def rvs(self, size: Any, seed: Any = None) -> NDArray: ...


class GaussianMixture:
    """The density p(x) = sum of weights[j] * Normal(x; locs[j], scales[j]).

    Parameters
    ----------
    locs : the components' means.
    scales : their standard deviations, or one for all.
    weights : their probabilities, which sum to 1. Equal by default.
    name : a label for figures.

    Examples
    --------
    >>> truth = GaussianMixture(locs=[-4, 3], scales=[2, 2], weights=[0.7, 0.3])
    >>> print(f"{truth.pdf(0):.4f} {truth.cdf(0):.4f} {truth.mean:.1f} {truth.variance:.2f}")
    0.0383 0.7041 -1.9 14.29
    >>> truth.rvs(1000, seed=1234).shape
    (1000,)
    """

    def __init__(
        self,
        locs: ArrayLike,
        scales: ArrayLike,
        weights: ArrayLike | None = None,
        *,
        name: str = "Gaussian mixture",
    ) -> None:
        self.name = name
        self.locs = _parameter("locs", locs)
        count = len(self.locs)
        self.scales = _parameter("scales", scales, count)
        self.weights = _parameter("weights", 1 / count if weights is None else weights, count)
        if (self.scales <= 0).any():
            raise ValueError("scales are standard deviations, so they must be above 0.")
        if (self.weights < 0).any():
            raise ValueError("weights are probabilities, so they cannot be negative.")
        total = self.weights.sum()
        if abs(total - 1) > 1e-6:
            raise ValueError(f"weights must sum to 1, not {total:.7g}. Divide them by their sum.")

    def __repr__(self) -> str:
        return (
            f"GaussianMixture(locs={self.locs.tolist()}, scales={self.scales.tolist()}, "
            f"weights={self.weights.tolist()})"
        )

    @property
    def mean(self) -> float:
        """E[X]."""
        return float(self.weights @ self.locs)

    @property
    def variance(self) -> float:
        """The variance within the components plus the variance between them."""
        return float(self.weights @ (self.scales**2 + (self.locs - self.mean) ** 2))

    def pdf(self, x: ArrayLike) -> NDArray:
        """The density at x, in the shape of x."""
        return np.exp(self._log_components(x)) @ self.weights

    def logpdf(self, x: ArrayLike) -> NDArray:
        """The log of the density, exact also where the density underflows to 0."""
        return logsumexp(self._log_components(x), b=self.weights, axis=-1)

    def cdf(self, x: ArrayLike) -> NDArray:
        """The probability of a draw at or below x."""
        return np.minimum(ndtr(self._standardise(x)) @ self.weights, 1)

    def rvs(
        self, size: int | tuple[int, ...], seed: int | np.random.Generator | None = None
    ) -> NDArray:
        """Independent draws: each picks its own component, so the components' counts vary."""
        shape = np.atleast_1d(size)
        if shape.dtype.kind not in "iuf" or (shape < 0).any() or (shape != shape.round()).any():
            raise ValueError(f"size must be a whole number, 0 or more, or a shape; got {size!r}.")
        rng = np.random.default_rng(seed)
        chances = self.weights / self.weights.sum()
        component = rng.choice(len(chances), size=tuple(map(int, shape)), p=chances)
        return self.locs[component] + self.scales[component] * rng.standard_normal(component.shape)

    def _standardise(self, x: ArrayLike) -> NDArray:
        """The z-score of x in each component, along a new last axis."""
        return (np.asarray(x, dtype=float)[..., None] - self.locs) / self.scales

    def _log_components(self, x: ArrayLike) -> NDArray:
        with np.errstate(over="ignore"):
            return -(self._standardise(x) ** 2) / 2 - np.log(self.scales * np.sqrt(2 * np.pi))


def _parameter(name: str, given: ArrayLike, count: int | None = None) -> NDArray:
    """A read-only copy with one finite number per component. A bare number serves them all."""
    values = np.asarray(given)
    if values.dtype.kind not in "iuf":
        raise TypeError(f"{name} must be real numbers, not {given!r}.")
    if values.ndim == 0:
        values = np.full(count or 1, values)
    if values.ndim > 1 or values.size == 0 or not np.isfinite(values).all():
        raise ValueError(f"{name} must be a flat list of finite numbers, one per component.")
    if count is not None and len(values) != count:
        raise ValueError(f"There are {count} locs but {len(values)} {name}. Give one for each.")
    values = values.astype(float)
    values.flags.writeable = False
    return values


# Marron and Wand (1992), Exact mean integrated squared error, Annals of Statistics 20, table 1.
# Each component is (weight, mean, standard deviation).
_MARRON_WAND: dict[str, list[tuple[float, float, float]]] = {
    "Gaussian": [(1, 0, 1)],
    "Skewed unimodal": [(1 / 5, 0, 1), (1 / 5, 1 / 2, 2 / 3), (3 / 5, 13 / 12, 5 / 9)],
    "Strongly skewed": [(1 / 8, 3 * ((2 / 3) ** j - 1), (2 / 3) ** j) for j in range(8)],
    "Kurtotic unimodal": [(2 / 3, 0, 1), (1 / 3, 0, 1 / 10)],
    "Outlier": [(1 / 10, 0, 1), (9 / 10, 0, 1 / 10)],
    "Bimodal": [(1 / 2, -1, 2 / 3), (1 / 2, 1, 2 / 3)],
    "Separated bimodal": [(1 / 2, -3 / 2, 1 / 2), (1 / 2, 3 / 2, 1 / 2)],
    "Skewed bimodal": [(3 / 4, 0, 1), (1 / 4, 3 / 2, 1 / 3)],
    "Trimodal": [(9 / 20, -6 / 5, 3 / 5), (9 / 20, 6 / 5, 3 / 5), (1 / 10, 0, 1 / 4)],
    "Claw": [(1 / 2, 0, 1), *((1 / 10, j / 2 - 1, 1 / 10) for j in range(5))],
    "Double claw": [
        *((49 / 100, j, 2 / 3) for j in (-1, 1)),
        *((1 / 350, (j - 3) / 2, 1 / 100) for j in range(7)),
    ],
    "Asymmetric claw": [
        (1 / 2, 0, 1),
        *((2 ** (1 - j) / 31, j + 1 / 2, 2**-j / 10) for j in range(-2, 3)),
    ],
    "Asymmetric double claw": [
        *((46 / 100, j, 2 / 3) for j in (-1, 1)),
        *((1 / 300, -j / 2, 1 / 100) for j in (3, 2, 1)),
        *((7 / 300, j / 2, 7 / 100) for j in (1, 2, 3)),
    ],
    "Smooth comb": [(2 ** (5 - j) / 63, (65 - 96 / 2**j) / 21, 32 / 63 / 2**j) for j in range(6)],
    "Discrete comb": [
        *((2 / 7, (12 * j - 15) / 7, 2 / 7) for j in range(3)),
        *((1 / 21, 2 * j / 7, 1 / 21) for j in (8, 9, 10)),
    ],
}


def marron_wand(number: int) -> GaussianMixture:
    """Test density number 1 to 15 of Marron and Wand (1992).

    >>> marron_wand(10).name
    'Claw'
    """
    if number not in range(1, len(_MARRON_WAND) + 1):
        raise ValueError(f"The Marron-Wand densities are numbered 1 to 15; got {number!r}.")
    name = list(_MARRON_WAND)[int(number) - 1]
    weights, locs, scales = zip(*_MARRON_WAND[name], strict=True)
    return GaussianMixture(locs, scales, weights, name=name)
