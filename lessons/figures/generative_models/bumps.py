"""Gaussian Parzen estimates at many widths: their log-likelihoods, and diffusion through them."""

from itertools import pairwise

import numpy as np
import scipy
from numpy.typing import ArrayLike

from lessons.figures.generative_models.em import log_sum
from lessons.figures.weights import exponents, local_means


def parzen_log_likelihoods(samples: np.ndarray, x: np.ndarray, widths: ArrayLike) -> np.ndarray:
    """For each width, the mean of ln p-hat over the rows of x. The distances are found once."""
    (N, d), h = samples.shape, np.asarray(widths)
    squares = scipy.spatial.distance.cdist(samples, x, "sqeuclidean").astype(np.float32)
    sums = [log_sum(squares * float(-0.5 / width**2), axis=0).mean(dtype=float) for width in h]
    return np.array(sums) - np.log(N) - d * np.log(h * np.sqrt(2 * np.pi))


def bump_weights(samples: np.ndarray, h: float, x: np.ndarray) -> np.ndarray:
    """w_i(x), with a row for each row of x and a column for each sample."""
    return scipy.special.softmax(exponents(samples, h, x), axis=1)


def diffuse(samples: np.ndarray, widths: np.ndarray, size: int, seed: int) -> np.ndarray:
    """Where `size` points stand at each of the falling widths: shape (len(widths), size, d)."""
    noise = np.random.default_rng(seed).normal(size=(size, samples.shape[1]))
    places = [samples.mean(axis=0) + widths[0] * noise]
    for h, h_new in pairwise(widths):
        x = places[-1]
        places.append(x + (1 - h_new / h) * (local_means(samples, h, x) - x))
    return np.array(places)
