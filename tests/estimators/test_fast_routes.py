"""Each route is forced in turn, and must give what the formula gives."""

import tracemalloc
from contextlib import contextmanager
from functools import partial
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.signal import argrelmax
from scipy.special import logsumexp

from lessons.estimators import KERNELS, KNN, Histogram, Parzen, sweep
from lessons.estimators.fast import (
    cell_counts,
    gaussian_cells,
    kth_distance,
    moments,
    nearby_bumps,
    ordered,
    polynomial_line,
    sums,
)
from lessons.estimators.inputs import as_sample
from lessons.estimators.queries import as_queries

pytestmark = pytest.mark.filterwarnings("error")
KINDS = {
    "normal": lambda z: z,
    "tied": lambda z: z.round(1),
    "float32": lambda z: z.round(1).astype("float32"),
    "offset": lambda z: z + 1.7e9,
    "tied and offset": lambda z: z.round(1) + 1.7e9,
    "heavy tails": lambda z: z / z[::-1],
    "far clusters": lambda z: z + 1e12 * (z[::-1] > 0),
    "wild outlier": lambda z: np.vstack([z[1:], 1e100 * z[:1]]),
    "narrower than h": lambda z: z / 1e6,
    "sparser than h": lambda z: z * 1e6,
}
ENDING = [name for name, kernel in KERNELS.items() if kernel.radius < np.inf]
ONE_OF_EACH = ["box", "tophat", "gaussian", "cosine", "exponential"]
# For each route: its kernels, its dimensions, and whether its bumps may be adaptive.
SCOPES = {
    "all pairs": (KERNELS, [1, 2], [False, True]),
    "nearby bumps": (ONE_OF_EACH, [1, 3], [False, True]),
    "gaussian line": (["gaussian"], [1], [False]),
    "exponential line": (["exponential"], [1], [False]),
    "polynomial line": (ENDING, [1], [False]),
    "polynomial pieces": (ENDING, [1], [True]),
    "gaussian factors": (["gaussian"], [2], [False, True]),
    "gaussian cells": (["gaussian"], [2, 3], [False]),
    "gaussian cells on a grid": (["gaussian"], [2, 3], [False]),
    "boxes": (["box"], [2, 3], [False, True]),
    "stencil": (["tophat", "epanechnikov", "triweight", "triangular"], [2, 3], [False, True]),
    "patches": (["tophat", "triangular", "gaussian"], [2, 3], [False, True]),
    "cropped": (["gaussian"], [2, 3], [False, True]),
    "octaves": (["gaussian"], [1], [True]),
    "gaussians": (["exponential"], [2, 3], [False]),
    "fixed widths": (["gaussian", "exponential"], [1, 2], [True]),
}
ON_GRIDS = (
    "gaussian factors",
    "gaussian cells on a grid",
    "boxes",
    "stencil",
    "patches",
    "cropped",
    "gaussians",
)
WITHOUT_COV = "gaussian factors", "gaussian cells on a grid"


@contextmanager
def forced(name):
    """The first choice is this route, and it must run. The parts that it makes choose freely."""
    route, choose, runs, running = sums.ROUTES[name], sums.choose, [], []

    def spied(add_up, *arguments):
        runs.append(name)
        running.append(name)
        values = add_up(*arguments)
        running.pop()
        return values

    spy = sums.Route(*(partial(spied, part) if callable(part) else part for part in route))
    with (
        patch.dict(sums.ROUTES, {name: spy}),
        patch.object(sums, "choose", lambda bumps, x: choose(bumps, x) if running else name),
    ):
        yield
    assert runs, f"{name} did not run"


@contextmanager
def watched(module, name):
    with patch.object(module, name, wraps=getattr(module, name)) as spy:
        yield spy
    assert spy.called, f"{name} did not run"


def assert_near_the_formula(values, estimate, x):
    direct = estimate.direct_pdf(x)
    assert values.min() >= 0 and direct.max() > 0
    assert_allclose(values, direct, rtol=0, atol=1e-6 * direct.max())


def grid(*axes, indexing="xy"):
    return np.stack(np.meshgrid(*axes, indexing=indexing), axis=-1)


def test_every_route_has_its_scope():
    assert SCOPES.keys() == sums.ROUTES.keys()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("route", "kernel", "d"),
    [(route, k, d) for route, (kernels, ds, _) in SCOPES.items() for k in kernels for d in ds],
)
def test_every_route_on_every_kind_of_data(route, kernel, d, kind):
    rng = np.random.default_rng(d)
    samples = KINDS[kind](rng.normal(size=(60, d)))
    x = np.vstack([samples[:15], samples[:15] + 0.2, samples[-20:] + rng.normal(size=(20, d))])
    if route in ON_GRIDS:
        x = grid(*(samples[0, :, None] + np.arange(-2, 3) / 5)).reshape(-1, d)
    cov = None if kernel == "box" or route in WITHOUT_COV else np.eye(d) + 0.5
    adaptive = SCOPES[route][2]
    # A power of 0.1 keeps the widths within an octave, as some routes need.
    power = adaptive[-1] * (1 if route in ("octaves", "nearby bumps") else 0.1)
    options = {"weights": rng.random(60) ** 4 + 0.01, "cov": cov, "adaptive": power}
    for settings in {"adaptive": adaptive[0] * 0.1}, options:
        estimate = Parzen(samples, h=0.2, kernel=kernel, **settings)
        if route == "stencil" and ("offset" in kind or kind in ("far clusters", "sparser than h")):
            route = "patches"  # so far from 0, a grid's steps are not equal
        with forced(route):
            density, logs = estimate.pdf(x), estimate.logpdf(x)
            areas = estimate.cdf(x) if d == 1 else None
        assert_near_the_formula(density, estimate, x)
        direct = estimate.direct_pdf(x)
        clear = direct > (1e-250 if KERNELS[kernel].radius == np.inf else 1e-9 * direct.max())
        assert_allclose(logs[clear], np.log(direct[clear]), rtol=1e-9, atol=1e-5)
        if d == 1:  # test_parzen.py checks this route's cdf by quadrature
            with forced("all pairs"):
                assert_allclose(areas, estimate.cdf(x), atol=1e-8)


LINE, PLANE, SPACE = (np.random.default_rng(0).normal(size=(20_000, d)) for d in (1, 2, 3))
AXIS = np.linspace(-4, 4, 64)
TYPICAL = [
    ("all pairs", LINE[:6], AXIS, {}),
    ("gaussian line", LINE, AXIS, {}),
    ("exponential line", LINE, AXIS, {"kernel": "exponential"}),
    ("polynomial line", LINE, AXIS, {"kernel": "box"}),
    ("polynomial pieces", LINE[:3000], AXIS, {"kernel": "biweight", "adaptive": 0.05}),
    ("octaves", LINE, LINE, {"adaptive": True}),
    ("octaves", PLANE, PLANE, {"adaptive": True}),
    ("fixed widths", LINE, LINE, {"adaptive": 0.05}),
    ("gaussian factors", PLANE[:300], grid(AXIS, AXIS[::-1]), {}),
    ("gaussian cells on a grid", PLANE, grid(AXIS, AXIS[3:], indexing="ij"), {"h": [0.2, 0.3]}),
    ("gaussian cells on a grid", SPACE, grid(AXIS[::2], AXIS[::-3], AXIS[::4]), {"h": 0.5}),
    ("gaussian cells", PLANE, grid(AXIS, AXIS), {"cov": [[1, 0.5], [0.5, 1]]}),
    ("gaussian cells", PLANE, PLANE, {}),
    ("stencil", PLANE, grid(AXIS, AXIS[::-2]), {"kernel": "biweight", "h": 2}),
    ("stencil", PLANE, grid(AXIS, AXIS), {"kernel": "epanechnikov"}),
    ("stencil", PLANE, grid(AXIS, AXIS), {"kernel": "epanechnikov", "h": 30}),
    (
        "stencil",
        PLANE.round(1),
        grid(*[np.linspace(3, -3, 61)] * 2),
        {"kernel": "tophat", "h": 0.5},
    ),
    ("boxes", PLANE.round(1), grid(*[np.linspace(-3, 3, 61)] * 2), {"kernel": "box", "h": 0.4}),
    ("patches", PLANE, grid(AXIS, np.geomspace(0.1, 3, 30)), {"kernel": "cosine"}),
    ("stencil", PLANE.astype("float32"), grid(AXIS[::-1], AXIS), {"kernel": "tophat"}),
    ("patches", SPACE, grid(*[1.3 * AXIS[::3]] * 3), {"h": 0.05}),
    ("cropped", PLANE / PLANE[::-1], grid(AXIS, AXIS), {}),
    (
        "gaussians",
        PLANE[:3000].round(1),
        grid(*[np.arange(-50, 50) / 10] * 2),
        {"kernel": "exponential"},
    ),
    ("nearby bumps", SPACE, SPACE[:50], {}),
    ("nearby bumps", PLANE.round(), PLANE.round(), {"kernel": "tophat", "h": 1}),
]


@pytest.mark.parametrize(
    ("route", "samples", "x", "settings"), TYPICAL, ids=[t[0] for t in TYPICAL]
)
def test_typical_work_takes_its_route(route, samples, x, settings):
    estimate = Parzen(samples, **{"h": 0.3, **settings})
    points = x.reshape(-1, estimate.d)
    assert sums.choose(estimate._bumps, as_queries(points, estimate.d)) == route
    some = np.random.default_rng(0).choice(len(points), 30)
    assert_near_the_formula(estimate.pdf(points)[some], estimate, points[some])


def test_every_route_has_typical_work():
    assert {route for route, *_ in TYPICAL} == sums.ROUTES.keys()


@pytest.mark.parametrize("d", [2, 3])
@pytest.mark.parametrize("route", ["gaussian cells", "gaussian cells on a grid"])
def test_all_mass_at_any_point_of_a_cell(route, d):
    x = grid(*[np.linspace(-3, 5, 15)] * d)
    for tie in np.linspace(0, 2.25, 8):  # the median, and so a cell's corner, is at 0
        estimate = Parzen(np.outer([0, 0, tie], np.ones(d)), h=1, weights=[1e-9, 1e-9, 1])
        with forced(route):
            assert_near_the_formula(estimate.pdf(x), estimate, x)


@pytest.mark.parametrize("settings", [{}, {"cov": [[1, -0.7], [-0.7, 2]]}, {"adaptive": 0.05}])
@pytest.mark.parametrize("kernel", ["tophat", "biweight", "triangular"])
@pytest.mark.parametrize(
    ("route", "bend", "h"),
    [*(("stencil", 0, h) for h in (0.1, 0.5, 5, 30)), ("patches", 1e-4, 0.5), ("patches", 0, 9)],
)
def test_each_way_through_the_patches(route, bend, h, kernel, settings):
    samples = PLANE[:300].round(1)  # on the grid's points, where |u| cancels most, and beyond them
    axis = np.arange(-15, 12) / 10
    x = grid(axis + bend * axis**2, axis[::-1][:20])
    estimate = Parzen(samples, h=h, kernel=kernel, weights=abs(PLANE[-300:, 0]), **settings)
    with forced(route):
        assert_near_the_formula(estimate.pdf(x), estimate, x)
        assert not estimate.pdf(x + 200).any()


def test_gaussians_add_up_to_an_exponential_bump_from_its_cusp_to_its_tail():
    steps = np.geomspace(1e-8, 20, 150)
    estimate, x = Parzen([[0, 0]], h=1, kernel="exponential"), grid(np.append(0, steps), [0, 9])
    with forced("gaussians"):
        assert_near_the_formula(estimate.pdf(x), estimate, x)
        assert_allclose(estimate.logpdf(x), np.log(estimate.direct_pdf(x)), rtol=0, atol=1e-5)


def test_cells_of_queries_in_several_rounds(monkeypatch):
    monkeypatch.setattr(gaussian_cells, "_MAX_MOMENTS", 144 * 8 * 7)
    estimate = Parzen(PLANE[:200], h=0.3)
    with forced("gaussian cells"):
        assert_near_the_formula(estimate.pdf(3 * PLANE[:300]), estimate, 3 * PLANE[:300])


def test_queries_that_are_almost_a_grid():
    estimate, x = Parzen(PLANE[:300], h=0.3), grid(AXIS[::4], AXIS[::4]).reshape(-1, 2)
    moved, unsorted = x.copy(), grid(np.roll(AXIS[::4], 1), AXIS[::4])
    moved[130, 0] += 0.1
    for points in moved, unsorted, x[:-1], np.tile(x, (2, 1)), x.repeat(2, axis=0), x * [1, 0]:
        assert_near_the_formula(estimate.pdf(points), estimate, points)


@pytest.mark.parametrize("kernel", ["gaussian", "tophat", "triangular", "triweight", "exponential"])
@pytest.mark.parametrize("kind", ["normal", "tied and offset", "heavy tails"])
def test_sweeps_of_large_samples(kind, kernel):
    rng = np.random.default_rng(0)
    samples = KINDS[kind](rng.normal(size=70_000))
    x = np.quantile(samples, np.linspace(0, 1, 7))
    weights = rng.random(len(samples)) if kind == "normal" else None
    widths = [0.2, 0.4, 0.45, 0.01]
    with forced(f"{'polynomial' if kernel in ENDING else kernel} line"):
        curves = sweep(Parzen, samples, x, h=widths, kernel=kernel, weights=weights)
    for h, curve in zip(widths, curves, strict=True):
        assert_near_the_formula(curve, Parzen(samples, h=h, kernel=kernel, weights=weights), x)


@pytest.mark.parametrize("kernel", ENDING)
def test_narrow_bumps_in_the_widest_cell_that_a_sweep_gives_them(kernel):
    """The worst case: each bump stands alone, and has a millionth of the mass."""
    samples, widths = 3.01 * np.arange(2**20), 0.496 / 2.0 ** np.arange(7)
    x = (samples[:100, None] + np.outer(widths, [-0.9, 0, 0.4]).ravel()).ravel()
    curves = sweep(Parzen, samples, x, h=widths, kernel=kernel)
    for h, curve in zip(widths, curves, strict=True):
        assert_near_the_formula(2**20 / 100 * curve, Parzen(samples[:100], h=h, kernel=kernel), x)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("kernel", ["box", "triangular", "triweight"])
def test_prefix_sums_without_sorting(kernel, kind):
    samples = KINDS[kind](LINE[:4000])
    x = np.append(samples[:12] + [-0.3, 0.15], [-9, 9])  # with samples at the windows' ends
    for weights in None, abs(LINE[-4000:]):
        estimate = Parzen(samples, h=0.3, kernel=kernel, weights=weights)
        with watched(polynomial_line, "_by_interval"):
            values = estimate.pdf(x)
            areas = Parzen(samples, h=0.3, kernel=kernel, weights=weights).cdf(x)
        assert_near_the_formula(values, estimate, x)
        with forced("all pairs"):
            assert_allclose(areas, estimate.cdf(x), atol=1e-8)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("way", ["_by_slices", "_by_sorting"])
def test_each_way_to_the_moments(way, kind, monkeypatch):
    monkeypatch.setattr(moments, "_FEWEST_FOR_SLICES", 0 if way == "_by_slices" else np.inf)
    samples, weights = KINDS[kind](LINE), abs(LINE[::-1]) if kind == "heavy tails" else None
    way = "_by_sorting" if kind in ("far clusters", "sparser than h") else way
    x = np.append(samples[:20], samples[samples[:, 0].argsort()[:10]])
    with watched(moments, way), watched(moments, "_by_merging"):
        curves = sweep(Parzen, samples, x, h=[0.3, 1.6], weights=weights)
    for h, curve in zip([0.3, 1.6], curves, strict=True):
        assert_near_the_formula(curve, Parzen(samples, h=h, weights=weights), x)


@pytest.mark.parametrize("h", [0.215, 0.3, 0.428])  # slices from h / 878 to h / 439
def test_the_logarithm_beside_a_pile_of_ties(h):
    values, counts, x = [0, 0.3001, 0.77, 4], [20_000, 10_000, 10_000, 1], np.linspace(-4, 9, 3000)
    table, rows = Parzen(values, counts=counts, h=h), Parzen(np.repeat(values, counts), h=h)
    with watched(moments, "_by_slices"):
        assert_near_the_formula(rows.pdf(x), table, x)
    assert_allclose(rows.logpdf(x[::20]), np.log(table.direct_pdf(x[::20])), rtol=0, atol=1e-5)


@pytest.mark.parametrize(
    ("kernel", "h"), [("gaussian", 0.26), ("triweight", 0.26), ("cosine", 0.5001)]
)
def test_a_million_ties_do_not_wear_down_the_sums(kernel, h):
    values, counts, x = [0.9999, 1.3], [1_100_000, 100_000], np.linspace(-1, 3, 400)
    curve = Parzen(np.repeat(values, counts), h=h, kernel=kernel).pdf(x)
    assert_near_the_formula(curve, Parzen(values, h=h, kernel=kernel, counts=counts), x)


def test_in_many_dimensions_tiny_densities_keep_their_size():
    samples, x = np.random.default_rng(0).normal(size=(2, 300, 30))
    estimate = Parzen(samples, h=0.45)
    with forced("nearby bumps"):
        assert_allclose(estimate.pdf(x), estimate.direct_pdf(x), rtol=1e-5)
        logs = estimate.logpdf(9 * x[:9])
    exponents = -(((9 * x[:9, None] - samples) / 0.45) ** 2).sum(axis=2) / 2
    assert_allclose(
        logs, logsumexp(exponents, axis=1, b=1 / 300) - 15 * np.log(2 * np.pi * 0.45**2)
    )


@pytest.mark.parametrize("settings", [{}, {"weights": LINE[:400, 0] ** 30}, {"adaptive": 0.3}])
@pytest.mark.parametrize(("kernel", "a"), [("gaussian", 2), ("exponential", 1)])
@pytest.mark.parametrize("d", [1, 2])
def test_far_tails_keep_every_bump_that_matters(d, kernel, a, settings, monkeypatch):
    monkeypatch.setattr(nearby_bumps, "_FEW_NARROW_PAIRS", 0)  # so that groups are small
    samples = PLANE[:400, :d] + 300 * (LINE[:400] > 0)
    estimate = Parzen(samples, h=0.1, kernel=kernel, **settings)
    for middle, spread in (150, 200), (150, 0.3), (0, 3), (1e13, 0.3):
        x = middle + spread * PLANE[-500:, :d]
        with forced("nearby bumps"):
            logs = estimate.logpdf(x).ravel()
        r = np.linalg.norm(x[:, None] - samples, axis=2) / (0.1 * estimate.stretches)
        expected = logsumexp(np.log(estimate._bumps.heights) - r**a / a, axis=1)
        assert_allclose(logs, expected, rtol=1e-12, atol=1e-6)


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_table_of_slots_places_values_as_a_binary_search_does(kind, side):
    keys = np.sort(KINDS[kind](LINE[:1000])[:, 0].astype(float))
    values = np.array([keys, np.nextafter(keys, np.inf), np.nextafter(keys, -np.inf), keys * 9]).T
    for some in keys, keys[:1]:
        search = ordered.searcher(some, 10**6)
        assert search != some.searchsorted
        assert_array_equal(search(values, side), some.searchsorted(values, side))


@pytest.mark.parametrize("h", np.geomspace(0.5, 1, 9))
def test_the_gaussian_line_adds_no_modes(h):
    x = np.linspace(-30, 30, 6001)
    for tie in 0, 0.37, 0.99:
        with forced("gaussian line"):
            assert len(argrelmax(Parzen(np.full(50, tie), h=h).pdf(x))[0]) == 1


@pytest.mark.parametrize("settings", [{}, {"kernel": "biweight"}, {"adaptive": True}])
def test_memory_is_not_samples_times_queries(settings):
    estimate = Parzen(LINE[:5000], h=0.2, **settings)
    tracemalloc.start()
    for method in estimate.pdf, estimate.logpdf, estimate.cdf:
        method(LINE[:2000])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000 * 2000 * 8 / 5


@contextmanager
def forced_in(module, name):
    with watched(module, name) as spy, patch.object(module, "choose", return_value=spy):
        yield


@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize("change", [np.round, lambda z: z + 1.7e9, lambda z: z**9])
@pytest.mark.parametrize(
    ("route", "d"), [("along_a_line", 1), ("by_tree", 2), ("by_tree", 5), ("by_all_distances", 2)]
)
def test_each_route_to_the_kth_distance(route, d, change, counted):
    samples, x = np.split(change(np.random.default_rng(0).normal(size=(250, d))), [200])
    counts = np.arange(200) % 4 + 2 if counted else None
    rows = samples.repeat(counts if counted else 1, axis=0)
    for ks in [1], [len(rows)], [7, len(rows) - 1, 1, 7], [30, 2]:
        with forced_in(kth_distance, route):
            curves = sweep(KNN, samples, x + 1e-3, k=ks, counts=counts).reshape(len(ks), -1)
        assert_allclose(curves, [KNN.formula(x + 1e-3, rows, k) for k in ks], rtol=1e-9)


@pytest.mark.parametrize("counts", [None, np.ones(500)])
def test_a_tree_answers_many_queries_in_parts(counts):
    with forced_in(kth_distance, "by_tree"), watched(kth_distance, "ThreadPoolExecutor"):
        values = KNN(PLANE[:500], k=100, counts=counts).pdf(PLANE[-700:])
    assert_allclose(values, KNN.formula(PLANE[-700:], PLANE[:500], 100))


@pytest.mark.parametrize("n", [50, 80_000])  # a binary search; arithmetic, and several parts
@pytest.mark.parametrize(
    "edges", [np.arange(-40, 41) / 8, np.arange(9) / 4, np.array([-1, 0, 0.25, 9])]
)
@pytest.mark.parametrize(
    ("route", "weighted"),
    [*product(["by_sorting", "one_by_one"], [False, True]), ("by_sorting_parts", False)],
)
def test_each_route_to_the_counts(route, edges, n, weighted):
    samples = (np.resize(LINE, n) * 16).round() / 16  # many on an edge
    samples = samples[samples != edges[-1]]  # the formula's last bin is open
    weights = abs(samples) + 1 if weighted else None
    with forced_in(cell_counts, route):
        estimate = Histogram(samples, bins=edges, weights=weights)
    expected = Histogram.formula(samples[:50], samples, edges, weights)
    assert_allclose(estimate.pdf(samples)[:50], expected)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("cuts", [3, 40])  # recounted one by one; sorted again
def test_cuts_that_single_precision_cannot_tell_from_samples(kind, cuts):
    values = np.resize(KINDS[kind](LINE).astype(float), 70_000)
    among = np.nextafter(values[-cuts:], np.resize([-np.inf, np.inf], cuts))
    edges = np.unique([-1e150, *among, values[0], 1e150])
    counts = cell_counts.by_sorting_parts(as_sample(values), [edges])
    assert_array_equal(counts, np.histogram(values, edges)[0])


@pytest.mark.parametrize("size", [0, 10, 5000])
@pytest.mark.parametrize("shares", [[1.0], [0, 0.5, 0, 0, 0.5, 0], LINE[:900, 0] ** 8])
def test_picks_are_those_of_numpy(shares, size):
    shares = np.divide(shares, np.sum(shares))
    expected = np.random.default_rng(0).choice(len(shares), size, p=shares)
    assert_array_equal(ordered.pick(np.random.default_rng(0), shares, size), expected)


def test_the_formulas_take_plain_arrays():
    samples, x = np.array([0.0, 1, 3]), np.array([1.5, 9])
    assert_allclose(Parzen.formula(x, samples, 2, KERNELS["triangular"]), [1.25 / 6, 0])
    assert_allclose(KNN.formula(x, samples, 2), [2 / 9, 1 / 24])
    assert_array_equal(Histogram.formula(x, samples, np.array([0, 2, 4])), [1 / 3, 0])
