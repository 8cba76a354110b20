import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import gaussian_kde

from lessons.estimators import KNN, Histogram, Parzen, sweep

SAMPLES = np.random.default_rng(0).exponential(size=400)
X = np.linspace(-1, 8, 200)


@pytest.mark.parametrize(
    ("estimator", "rows", "columns", "fixed"),
    [
        (Parzen, {"kernel": ["box", "gaussian", "cosine"]}, {"h": [0.1, "sj", 0.15, 3]}, {}),
        (Parzen, {"h": np.array([1, 0.1])}, {"adaptive": (True, False)}, {"bounds": (0, None)}),
        (Parzen, {"bounds": [None, (0, 9)]}, {"cov": [None, 4, [[2]]]}, {"weights": SAMPLES}),
        (Parzen, {"h": [0.2]}, {"kernel": ["tophat"]}, {"cov": [[2]]}),
        (Histogram, {"x0": [0, 0.1]}, {"h": [0.3, "fd"]}, {"weights": SAMPLES}),
        (Histogram, {"bins": [5, range(10)]}, {"shifts": range(1, 4)}, {}),
    ],
)
def test_axes_follow_the_keywords(estimator, rows, columns, fixed):
    ((first, firsts),), ((second, seconds),) = rows.items(), columns.items()
    expected = [
        [estimator(SAMPLES, **{first: a, second: b}, **fixed).pdf(X) for b in seconds]
        for a in firsts
    ]
    assert_allclose(sweep(estimator, SAMPLES, X, **rows, **fixed, **columns), expected, atol=1e-8)


def test_the_last_axes_are_those_of_x():
    plane = SAMPLES.reshape(-1, 2)
    assert sweep(KNN, SAMPLES, 1.0, k=range(2, 5)).shape == (3,)
    assert sweep(KNN, SAMPLES, X, k=3).shape == X.shape
    assert sweep(Parzen, plane, np.ones((4, 5, 2)), h=[1, (1, 2)], cov=np.eye(2)).shape == (2, 4, 5)


def test_any_estimator_will_do():
    curves = sweep(gaussian_kde, SAMPLES, X, bw_method=[0.1, 0.2])
    assert_allclose(curves[1], gaussian_kde(SAMPLES, 0.2)(X))


@pytest.mark.parametrize("x", [X, X[::-1].astype("float32"), [[0.3, np.nan], [-np.inf, 1e308]], []])
@pytest.mark.parametrize(
    ("estimator", "settings"),
    [
        (Histogram, {}),
        (Histogram, {"x0": -1e9}),
        (Histogram, {"x0": 0, "counts": np.arange(400) % 3}),
        (Parzen, {"kernel": "tophat"}),
        (Parzen, {"kernel": "triangular", "bounds": (0, 9)}),
        (Parzen, {"kernel": "exponential", "period": (0, 2)}),
        (Parzen, {"bounds": (0, None)}),
    ],
)
def test_widths_that_go_together_give_what_each_gives_alone(estimator, settings, x):
    samples, widths = SAMPLES.round(1), [0.3, 0.1, 2, 0.11, 0.1, 0.004]
    expected = [estimator(samples, h=h, **settings).pdf(x) for h in widths]
    assert_allclose(sweep(estimator, samples, x, h=widths, **settings), expected, atol=1e-8)


def test_refusals():
    with pytest.raises(TypeError, match="weights"):
        sweep(KNN, SAMPLES, X, k=[3], weights=SAMPLES)
    with pytest.raises(ValueError, match="nothing to sweep in h"):
        sweep(Parzen, SAMPLES, X, h=[])
    with pytest.raises(ValueError, match="over the limit"):
        sweep(Histogram, SAMPLES, X, h=range(1, 1001), x0=range(1000))
