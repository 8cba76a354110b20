"""How time and memory grow: each job at N and at 10 N, from raw samples to the answer.

The exponent is the a in time ~ N^a. It is near 1 for N log N, and 2 if every pair is visited.
"""

import math
import tracemalloc
from functools import partial

import numpy as np

from benchmarks.measure import best_time, print_table
from lessons.estimators import KERNELS, KNN, Histogram, Parzen

HEADER = ["Job", "N", "Seconds at N", "at 10 N", "Exponent", "Peak memory / the sample's, at 10 N"]
CURVE = np.linspace(0, 10, 1000)


def at_own_samples(samples, kernel="gaussian", **settings):
    n, d = samples.shape
    h = n ** (-1 / (d + 4)) * KERNELS[kernel].canonical_ratio(d)
    return Parzen(samples, h=h, kernel=kernel, **settings).pdf(samples)


adaptive = partial(at_own_samples, adaptive=True)
JOBS = [  # the name, N, d and the call
    ("Histogram, auto: one curve", 10**6, 1, lambda s: Histogram(s).pdf(CURVE)),
    ("KNN: one curve", 10**6, 1, lambda s: KNN(s).pdf(CURVE)),
    ("Parzen, auto: one curve", 10**6, 1, lambda s: Parzen(s).pdf(CURVE)),
    (
        "Epanechnikov: one curve",
        10**6,
        1,
        lambda s: Parzen(s, h=0.1, kernel="epanechnikov").pdf(CURVE),
    ),
    ("Gaussian at its own samples", 10**5, 1, at_own_samples),
    ("The same, adaptive", 50_000, 1, adaptive),
    ("The same, adaptive Epanechnikov", 50_000, 1, partial(adaptive, kernel="epanechnikov")),
    ("2-D Gaussian at its own samples", 10**5, 2, at_own_samples),
    ("The same, adaptive", 20_000, 2, adaptive),
    ("3-D Gaussian at its own samples", 20_000, 3, at_own_samples),
    (
        "2-D Epanechnikov at its own samples",
        5000,
        2,
        partial(at_own_samples, kernel="epanechnikov"),
    ),
    ("The same, adaptive", 3000, 2, partial(adaptive, kernel="epanechnikov")),
    ("5-D Gaussian at its own samples", 2000, 5, at_own_samples),
]


def row(name, n, d, call):
    samples = np.random.default_rng(0).gamma(4, 0.5, (10 * n, d))
    call(samples[:1000])  # SciPy loads its parts on first use
    small, large = (
        best_time(partial(call, s), repeats=3, budget=1) for s in (samples[:n], samples)
    )
    tracemalloc.start()
    call(samples)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return [name, f"{n:,}", small, large, math.log10(large / small), peak / samples.nbytes]


if __name__ == "__main__":
    print_table("Growth", HEADER, (row(*job) for job in JOBS))
