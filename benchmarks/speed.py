"""The estimators beside their fastest peers: whole calls from raw samples, with each side's error.

An error is the largest difference from the definition, as a share of the curve's peak.
Give words on the command line to run only the rows whose work contains one of them.
"""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import NamedTuple

import fast_histogram
import numpy as np
from KDEpy import FFTKDE, TreeKDE
from scipy.ndimage import map_coordinates
from scipy.optimize import minimize_scalar
from scipy.spatial import cKDTree
from scipy.special import ndtr
from scipy.stats import gaussian_kde
from sklearn.neighbors import KernelDensity
from statsmodels.nonparametric.kernel_density import KDEMultivariate

from benchmarks.measure import best_time, print_table
from lessons.estimators import KERNELS, KNN, Histogram, Parzen, select_bandwidth, sweep

HEADER = ["Work", "N", "Peer", "Peer, ms", "Ours, ms", "Times faster", "Peer's error", "Our error"]
KDEPY_NAMES = {"gaussian": "gaussian", "epanechnikov": "epa", "tophat": "box", "triangular": "tri"}
SWEPT = "gaussian", "epanechnikov", "tophat"
CHECKED = 24  # queries at which the slow definition is computed


class Race(NamedTuple):
    """Two calls whose last axis runs over the queries x, and the definition at some of them."""

    peer_name: str
    peer: Callable
    ours: Callable
    x: np.ndarray
    truth: Callable


def draw(n, d=None, outliers=False):
    """Two unequal groups."""
    rng = np.random.default_rng(n)
    samples = rng.normal(size=(n, d or 1)) + 2.5 * (rng.random((n, 1)) < 0.3)
    if outliers:
        samples[:10] = rng.uniform(-60, 60, (10, d))
    return samples if d else samples[:, 0]


def weights_for(n):
    return np.random.default_rng(1).gamma(2, size=n)


def grid_around(samples, size):
    """KDEpy needs equal steps, beyond the samples on every side."""
    axes = [np.linspace(c.min() - 2, c.max() + 2, size) for c in np.atleast_2d(samples.T)]
    return np.stack(np.meshgrid(*axes, indexing="ij"), -1).reshape(-1, len(axes)).squeeze()


def kdepy(samples, x, h, kernel="gaussian", weights=None):
    standard_deviation = h * KERNELS[kernel].variance() ** 0.5
    norm = np.inf if kernel == "box" else 2
    estimate = FFTKDE(KDEPY_NAMES.get(kernel, kernel), bw=standard_deviation, norm=norm)
    return estimate.fit(samples, weights).evaluate(x)


def parzen_race(peer_name, peer, samples, x, **settings):
    def truth(x):
        return Parzen(samples, **settings).direct_pdf(x)

    return Race(peer_name, peer, lambda: Parzen(samples, **settings).pdf(x), x, truth)


def kernel_sweep(n, kernels=SWEPT):
    samples = draw(n)
    x = grid_around(samples, 1000)
    widths = select_bandwidth(samples, "silverman") * np.geomspace(1 / 8, 4, 41)
    calls = count()

    def peer():
        return np.array([[kdepy(samples, x, h, k) for h in widths] for k in kernels])[:, ::20]

    def ours():
        new_widths = widths * (1 + 1e-14 * next(calls))  # so that no cache knows them
        return sweep(Parzen, samples, x, kernel=kernels, h=new_widths)[:, ::20]

    def truth(x):
        some = widths[::20]
        return [[Parzen(samples, h=h, kernel=k).direct_pdf(x) for h in some] for k in kernels]

    return Race("KDEpy", peer, ours, x, truth)


def curve(n, kernel="gaussian", weighted=False, change=lambda samples: samples):
    samples, weights, h = change(draw(n)), weights_for(n) if weighted else None, n**-0.2
    x = grid_around(samples, 500)
    if n <= 100:
        peer = "SciPy", lambda: gaussian_kde(samples, h / samples.std(ddof=1))(x)
    else:
        peer = "KDEpy", partial(kdepy, samples, x, h, kernel, weights)
    return parzen_race(*peer, samples, x, h=h, kernel=kernel, weights=weights)


def table_curve(n):
    values, counts = np.unique(draw(n).round(2), return_counts=True)
    x = grid_around(values, 500)
    peer = partial(kdepy, values, x, 0.1, weights=counts)
    return parzen_race("KDEpy", peer, values, x, h=0.1, counts=counts)


def circle_curve(n):
    hours, x = (3 * draw(n)) % 24, np.arange(480) / 20

    def peer():  # a grid over three days, folded onto one
        return kdepy(hours, np.arange(-480, 960) / 20, 0.5).reshape(3, -1).sum(axis=0)

    return parzen_race("KDEpy", peer, hours, x, h=0.5, period=(0, 24))


def many_queries(n, method="pdf", kernel="gaussian"):
    samples, h = draw(n), n**-0.2
    x, grid = samples[::-1] * 0.99, grid_around(samples, 4096)

    def peer():
        density = kdepy(samples, grid, h, kernel)
        if method == "cdf":
            return np.interp(x, grid, (density.cumsum() - density / 2) * (grid[1] - grid[0]))
        values = np.interp(x, grid, density)
        return np.log(values) if method == "logpdf" else values

    def truth(x):
        if method == "cdf":
            return ndtr((x[:, None] - samples) / h).mean(axis=1)
        density = make().direct_pdf(x)
        return np.log(density) if method == "logpdf" else density

    make = partial(Parzen, samples, h=h, kernel=kernel)
    return Race("KDEpy, np.interp", peer, lambda: getattr(make(), method)(x), x, truth)


def adaptive_curve(n, kernel="gaussian"):
    samples, h = draw(n), n**-0.2
    x = grid_around(samples, 500)

    def peer():
        logs = np.log(np.interp(samples, x, kdepy(samples, x, h, kernel)))
        widths = h * np.exp((logs.mean() - logs) / 2) * KERNELS[kernel].variance() ** 0.5
        return TreeKDE(KDEPY_NAMES[kernel], bw=widths).fit(samples).evaluate(x)

    return parzen_race("KDEpy's TreeKDE", peer, samples, x, h=h, kernel=kernel, adaptive=True)


def on_a_grid(n, d=2, kernel="gaussian", outliers=False, weighted=False, shape=None):
    samples, weights = draw(n, d, outliers), weights_for(n) if weighted else None
    x = grid_around(samples, 256 if d == 2 else 48)
    h = n ** (-1 / (d + 4)) * KERNELS[kernel].canonical_ratio(d)
    settings = {"h": h, "kernel": kernel, "weights": weights}
    peer = partial(kdepy, samples, x, h, kernel, weights)
    if shape == "per axis":  # KDEpy has one h, so its user scales the axes
        scales = np.array([0.7, 1.6])
        settings["h"] = h * scales
        return parzen_race(
            "KDEpy",
            lambda: kdepy(samples / scales, x / scales, h) / scales.prod(),
            samples,
            x,
            **settings,
        )
    if shape == "cov":  # and for cov, whitens the axes and interpolates back
        settings["cov"] = np.cov(samples.T)
        peer = partial(kdepy_at_points, samples, x, h, settings["cov"])
    return parzen_race("KDEpy", peer, samples, x, **settings)


def kdepy_at_points(samples, x, h, cov, kernel="gaussian"):
    whiten = np.linalg.inv(np.linalg.cholesky(cov))
    samples, x, d = samples @ whiten.T, x @ whiten.T, len(cov)
    size = 256 if d == 2 else 48
    grid = grid_around(samples, size)
    table = kdepy(samples, grid, h, kernel).reshape([size] * d) * np.linalg.det(whiten)
    return map_coordinates(table, ((x - grid[0]) / (grid[-1] - grid[0]) * (size - 1)).T, order=1)


def scattered(n, d, m, peer_name, kernel="gaussian", method="pdf"):
    samples, x = np.split(draw(n + m, d), [n])
    h = n ** (-1 / (d + 4)) * KERNELS[kernel].canonical_ratio(d)
    cov = np.cov(samples.T) if peer_name == "SciPy" else np.eye(d)
    peers = {
        "SciPy": lambda: getattr(gaussian_kde(samples.T, h), method)(x.T),
        "KDEpy, interpolated": partial(kdepy_at_points, samples, x, h, cov, kernel),
        "scikit-learn": lambda: np.exp(
            KernelDensity(bandwidth=h, kernel=kernel).fit(samples).score_samples(x)
        ),
    }
    make = partial(Parzen, samples, h=h, kernel=kernel, cov=cov)

    def truth(x):
        return np.log(make().direct_pdf(x)) if method == "logpdf" else make().direct_pdf(x)

    return Race(peer_name, peers[peer_name], lambda: getattr(make(), method)(x), x, truth)


def histogram(n, peer_name, d=None, weighted=False):
    samples, weights = draw(n, d), weights_for(n) if weighted else None
    bins, ends = min(64, n), [(-7, 9.5)] * (d or 1)
    edges = np.linspace(*ends[0], bins + 1)
    peers = {
        ("NumPy", None): lambda: np.histogram(samples, bins, ends[0], weights=weights)[0],
        ("NumPy", 2): lambda: np.histogramdd(samples, bins, ends)[0].ravel(),
        ("fast-histogram", None): lambda: fast_histogram.histogram1d(samples, bins, ends[0]),
    }

    def ours():
        return Histogram(samples, bins=[edges] * d if d else edges, weights=weights).counts.ravel()

    counts = np.histogramdd(samples, bins, ends, weights=weights)[0].ravel()
    return Race(peer_name, peers[peer_name, d], ours, np.arange(len(counts)), counts.take)


def log_histogram(n):
    samples, edges = np.exp(2 * draw(n)), np.geomspace(1e-5, 1e7, 65)
    counts = np.histogram(samples, edges)[0]
    return Race(
        "NumPy",
        lambda: np.histogram(samples, edges)[0],
        lambda: Histogram(samples, bins=edges).counts,
        np.arange(len(counts)),
        counts.take,
    )


def histogram_sweep(n):
    samples, x = draw(n), np.linspace(-7, 9, 1000)
    widths, origins = np.geomspace(0.02, 1, 30), -8 - np.arange(10) / 10.1

    def one(tally, x, h, x0):
        bins = int(20 / h)
        return (tally(samples, bins, (x0, x0 + bins * h)) / (n * h))[((x - x0) / h).astype(int)]

    def curves(tally, x, step=1):
        return np.array([[one(tally, x, h, x0) for x0 in origins] for h in widths[::step]])

    return Race(
        "fast-histogram",
        lambda: curves(fast_histogram.histogram1d, x)[::10],
        lambda: sweep(Histogram, samples, x, h=widths, x0=origins)[::10],
        x,
        lambda x: curves(lambda *arguments: np.histogram(*arguments)[0], x, step=10),
    )


def knn(n, d=1):
    samples, k = draw(n, d), round(n**0.5)
    x = grid_around(samples, 1000 if d == 1 else 64).reshape(-1, d)

    def peer():
        radii = cKDTree(samples).query(x, [k])[0][:, 0]
        return k / (n * (2 if d == 1 else np.pi) * radii**d)

    def truth(x):
        return KNN.formula(x, samples, k)

    return Race("cKDTree", peer, lambda: KNN(samples, k=k).pdf(x).ravel(), x, truth)


def knn_sweep(n):
    samples, ks = draw(n, 2), list(range(1, 100, 5))
    x = grid_around(samples, 64)

    def peer():
        return (ks / (n * np.pi * cKDTree(samples).query(x, ks)[0] ** 2)).T

    def truth(x):
        return [KNN.formula(x, samples, k) for k in ks]

    return Race("cKDTree", peer, lambda: sweep(KNN, samples, x, k=ks), x, truth)


def draws(n, weighted=False):
    """The error is that of the mean of 100,000 draws, and so is mostly chance."""
    samples, h, weights = draw(n), n**-0.2, weights_for(n) if weighted else None
    return Race(
        "SciPy",
        lambda: gaussian_kde(samples, h / samples.std(), weights).resample(100_000, 0).mean(axis=1),
        lambda: Parzen(samples, h=h, weights=weights).rvs(100_000, 0).mean(keepdims=True),
        np.zeros(1),
        lambda _: [np.average(samples, weights=weights)],
    )


def cross_validation(n):
    samples = draw(n)
    squares = np.subtract.outer(samples, samples)[np.triu_indices(n, 1)] ** 2

    def score(h):
        pairs = np.exp(-squares / (4 * h * h))
        return ((n + 2 * pairs.sum()) / 2**0.5 / n - 4 * (pairs**2).sum() / (n - 1)) / h

    return Race(
        "statsmodels",
        lambda: KDEMultivariate(samples, "c", bw="cv_ls").bw,
        lambda: np.array([select_bandwidth(samples, "lscv")]),
        np.zeros(1),
        lambda _: [minimize_scalar(score, bounds=(0.1, 0.8), options={"xatol": 1e-8}).x],
    )


LARGE = 10**4, 10**5, 10**6
RACES = [
    ("Sweep: 41 widths x 3 kernels", kernel_sweep, (6, 100, 1000, *LARGE)),
    *(
        (f"Sweep: 41 widths, {kernel}", partial(kernel_sweep, kernels=[kernel]), [10**5])
        for kernel in ("triweight", "cosine")
    ),
    ("Sweep: histograms, 30 widths x 10 origins", histogram_sweep, (1000, 10**5, 10**6)),
    ("Sweep: k-NN on a 64² grid, 20 values of k", knn_sweep, (1000, 10**5)),
    ("Curve: Gaussian", curve, (6, 100, 1000, *LARGE)),
    ("Curve: Epanechnikov", partial(curve, kernel="epanechnikov"), (1000, 10**6)),
    ("Curve: weights", partial(curve, weighted=True), (1000, 10**6)),
    ("Curve: lognormal", partial(curve, change=np.exp), (1000, 10**6)),
    ("Curve: counts", table_curve, [10**6]),
    ("Curve: period", circle_curve, (1000, 10**6)),
    ("Curve: adaptive", adaptive_curve, (1000, 50_000)),
    ("Curve: adaptive Epanechnikov", partial(adaptive_curve, kernel="epanechnikov"), [50_000]),
    *(
        (f"N queries: {method}", partial(many_queries, method=method), (10**4, 10**6))
        for method in ("pdf", "logpdf", "cdf")
    ),
    ("N queries: Epanechnikov", partial(many_queries, kernel="epanechnikov"), (10**4, 10**6)),
    ("Grid 256²: Gaussian", on_a_grid, (300, *LARGE)),
    ("Grid 256²: outliers", partial(on_a_grid, outliers=True), LARGE),
    ("Grid 256²: weights", partial(on_a_grid, weighted=True), LARGE[::2]),
    ("Grid 256²: h per axis", partial(on_a_grid, shape="per axis"), LARGE[::2]),
    ("Grid 256²: cov", partial(on_a_grid, shape="cov"), LARGE[::2]),
    ("Grid 256²: Epanechnikov", partial(on_a_grid, kernel="epanechnikov"), LARGE),
    ("Grid 256²: box", partial(on_a_grid, kernel="box"), LARGE[1:]),
    ("Grid 256²: triangular", partial(on_a_grid, kernel="triangular"), [10**5]),
    ("Grid 256²: exponential", partial(on_a_grid, kernel="exponential"), (1000, 10**5)),
    ("Grid 256²: tophat", partial(on_a_grid, kernel="tophat"), LARGE[1:]),
    ("Grid 256²: biweight", partial(on_a_grid, kernel="biweight"), LARGE[1:]),
    ("Grid 48³: Gaussian", partial(on_a_grid, d=3), LARGE[:2]),
    ("Points: 2-D, 2000", partial(scattered, d=2, m=2000, peer_name="SciPy"), (300, 20_000)),
    (
        "Points: 2-D, 2000, logpdf",
        partial(scattered, d=2, m=2000, peer_name="SciPy", method="logpdf"),
        [20_000],
    ),
    (
        "Points: 2-D, 100,000",
        partial(scattered, d=2, m=10**5, peer_name="KDEpy, interpolated"),
        [10**5],
    ),
    (
        "Points: 2-D, 2000, Epanechnikov",
        partial(scattered, d=2, m=2000, peer_name="scikit-learn", kernel="epanechnikov"),
        [20_000],
    ),
    (
        "Points: 2-D, 10,000, Epanechnikov",
        partial(scattered, d=2, m=10**4, peer_name="KDEpy, interpolated", kernel="epanechnikov"),
        [10**5],
    ),
    ("Points: 3-D, 2000", partial(scattered, d=3, m=2000, peer_name="SciPy"), [20_000]),
    (
        "Points: 3-D, 20,000",
        partial(scattered, d=3, m=20_000, peer_name="KDEpy, interpolated"),
        [10**5],
    ),
    ("Points: 8-D, 1000", partial(scattered, d=8, m=1000, peer_name="SciPy"), [10_000]),
    ("Histogram", partial(histogram, peer_name="NumPy"), (6, 1000, 10**5, 10**6)),
    ("Histogram", partial(histogram, peer_name="fast-histogram"), (1000, 10**6)),
    ("Histogram: weights", partial(histogram, peer_name="NumPy", weighted=True), [10**6]),
    ("Histogram: unequal bins", log_histogram, [10**6]),
    ("Histogram: 2-D", partial(histogram, peer_name="NumPy", d=2), [10**6]),
    ("k-NN curve", knn, (100, 10**5)),
    ("k-NN on a 64² grid", partial(knn, d=2), (1000, 10**5)),
    ("rvs: 100,000 (error of their mean)", draws, [1000]),
    ("rvs: weights", partial(draws, weighted=True), [1000]),
    ("lscv (error of h)", cross_validation, [500]),
]


def row(work, n, race):
    results = {}

    def milliseconds(call):
        results[call] = call()  # not timed: a first call also loads code and claims memory
        return 1000 * best_time(call, repeats=200, budget=0.25)

    theirs, mine = milliseconds(race.peer), milliseconds(race.ours)
    # Spread over the queries where the density is high, and over the rest.
    ranked = results[race.ours].reshape(-1, len(race.x))[0].argsort()[::-1]
    checked = ranked[np.unique(np.geomspace(1, len(ranked), CHECKED).astype(int)) - 1]
    truth = np.asarray(race.truth(race.x[checked]))
    errors = [
        float(np.max(abs(values[..., checked] - truth).max(axis=-1) / abs(values).max(axis=-1)))
        for values in (results[race.peer], results[race.ours])
    ]
    return [work, f"{n:,}", race.peer_name, theirs, mine, theirs / mine, *errors]


def main(words):
    rows = (
        row(work, n, race(n))
        for work, race, sizes in RACES
        if not words or any(word in work for word in words)
        for n in sizes
    )
    with warnings.catch_warnings(action="ignore"):  # the peers'
        print_table("Estimators beside their peers", HEADER, rows)


if __name__ == "__main__":
    main(sys.argv[1:])
