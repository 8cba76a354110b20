"""Mean shift and measures of how unusual a sample is. Each row is a point."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import logsumexp, softmax

from lessons.figures.weights import exponents, local_means

MOST_STEPS = 2000
SHORTEST_STEP = 5e-4  # in units of h


def weights(samples: np.ndarray, h: float, points: np.ndarray) -> np.ndarray:
    """Each Gaussian bump's share of the estimate at each point."""
    return softmax(exponents(samples, h, points), axis=1)


def climb(samples: np.ndarray, h: float, points: np.ndarray) -> np.ndarray:
    """Where each point is when its step has become very short."""
    ends, moving = np.array(points, dtype=float), np.arange(len(points))
    for _ in range(MOST_STEPS):
        before = ends[moving]
        ends[moving] = local_means(samples, h, before)
        moving = moving[np.linalg.norm(ends[moving] - before, axis=1) >= SHORTEST_STEP * h]
        if not len(moving):
            break
    return ends


def clusters(samples: np.ndarray, h: float) -> tuple[np.ndarray, np.ndarray]:
    """The modes that the samples reach, the largest cluster's first, and each sample's number."""
    ends = climb(samples, h, samples)
    first_at_same_mode = np.argmax(cdist(ends, ends) < h / 4, axis=1)
    firsts, sizes = np.unique(first_at_same_mode, return_counts=True)
    modes = ends[firsts[np.argsort(-sizes, kind="stable")]]
    return modes, cdist(ends, modes).argmin(axis=1)


def distances_to_others(samples: np.ndarray) -> np.ndarray:
    """All distances, with an infinite one from each sample to itself."""
    distances = cdist(samples, samples)
    np.fill_diagonal(distances, np.inf)
    return distances


def left_out_logs(samples: np.ndarray, h: float) -> np.ndarray:
    """The logarithm of the Gaussian estimate at each sample, from all the others."""
    N, d = samples.shape
    sums = logsumexp(-((distances_to_others(samples) / h) ** 2) / 2, axis=1)
    return sums - np.log((N - 1) * (h * np.sqrt(2 * np.pi)) ** d)


def neighbours(samples: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of each sample's k nearest others, and their distances, nearest first."""
    distances = distances_to_others(samples)
    nearest = np.argsort(distances, axis=1)[:, :k]
    return nearest, np.take_along_axis(distances, nearest, axis=1)


def outlier_factors(nearest: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """Each sample's local outlier factor, from the result of `neighbours`."""
    mean_reach = np.maximum(distances, distances[nearest, -1]).mean(axis=1)
    return np.mean(mean_reach[:, None] / mean_reach[nearest], axis=1)
