"""What the display does before a browser is involved."""

import gettext
import json
import re
import zlib

import holoviews as hv
import numpy as np
import pytest
from bokeh.core.serialization import Serializer

import lessons
from lessons import language
from lessons.display import figure_bundle
from lessons.display.controls import controls_of
from lessons.display.frames import panels_of
from lessons.display.internals.documents import document_of
from lessons.display.pack import pack
from lessons.display.tex import plain
from lessons.figures import layers
from lessons.figures.sliders import control, frame, holomap

X = np.linspace(0, 1, 400)
CURVE = hv.Curve((X, X))


def header(figure):
    return json.loads(zlib.decompress(pack(figure).payload).partition(b"\n")[0])


def frames(figure):
    return [each for panel in header(figure)["panels"] for each in panel["frames"].values()]


def scene(figure):
    return header(figure)["panels"][0]["scenes"][0]


def texts(values):
    [slider] = controls_of(panels_of(hv.HoloMap(dict.fromkeys(values, CURVE)))).values()
    return slider.texts


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0.1 * 3, 10.25, 1 / 3], ["0.3", "0.333", "10.25"]),
        ([10, 1000, 1234567], ["10", "1000", "1234567"]),
        ([1.7e9, 1.7e9 + 0.5], ["1700000000", "1700000000.5"]),
        (np.arange(-0.3, 0.15, 0.1)[2:], ["-0.1", "0", "0.1"]),
        ([1e-7, 2e-7], ["1e-07", "2e-07"]),
    ],
)
def test_sliders_show_real_values(values, expected):
    assert texts(values) == expected


@pytest.mark.parametrize(
    "make",
    [
        lambda y: hv.Curve((X, y)),
        lambda y: CURVE * hv.VLine(y[-1]),
        lambda y: hv.BoxWhisker(y),  # a plot of its own
        lambda y: hv.Table(y[-2:].round(6), "y"),
    ],
)
def test_the_summary_covers_every_frame(make):
    def summary(error):
        return pack(hv.HoloMap({a: make(X * (error if a else 1)) for a in range(2)})).summary

    assert summary(1 + 1e-13) == summary(1) != summary(1.01)


def test_an_array_that_frames_share_travels_once():
    noise = np.random.default_rng(0).normal(size=20_000)

    def size(count):
        frames = {a: hv.Curve(noise.copy()) * hv.VLine(a) for a in range(count)}
        return len(figure_bundle(hv.HoloMap(frames))["text/html"])

    assert size(20) < 1.05 * size(1)


def test_too_many_frames_are_refused_before_any_is_drawn():
    with pytest.raises(ValueError, match=r"10,000 frames.*fewer values"):
        holomap(pytest.fail, control("a", range(100), 0), control("b", range(100), 0))
    with pytest.raises(ValueError, match=r"5,001 frames.*fewer values"):
        figure_bundle(hv.HoloMap(dict.fromkeys(range(5001), CURVE)))


def test_too_many_styles_are_refused():
    frames = {a: CURVE.opts(line_width=a, clone=True) for a in range(61)}
    with pytest.raises(ValueError, match="Keep the style fixed"):
        figure_bundle(hv.HoloMap(frames))


@pytest.mark.parametrize(
    ("figure", "cause"),
    [
        (hv.DynamicMap(lambda: CURVE), "Compute its frames first"),
        (hv.DynamicMap(lambda: CURVE) + CURVE, "Compute its frames first"),
        (hv.DynamicMap(lambda h: CURVE, kdims="h").redim.range(h=(0, 1)), "'h', which lists no"),
        (hv.DynamicMap(lambda x: CURVE, streams=[hv.streams.PointerX()]), "stream PointerX"),
        (hv.Tiles("") * CURVE, "Tiles"),
        (hv.Scatter3D([(0, 0, 0)]), "Scatter3D"),
        (hv.Dataset(X), "Dataset holds data"),
        (hv.Table(X) * CURVE, "beside a plot"),
        (hv.Div("a") * CURVE, "beside a plot"),
        ((CURVE + CURVE).opts(legend_position="left"), "legend_position"),
        (CURVE.relabel(r"$\unknown x$"), r"command \\unknown"),
        (hv.HoloMap(), "no frames"),
        (X, "Expected a HoloViews figure"),
    ],
)
def test_what_cannot_be_shown_is_refused_and_replaces_no_file(figure, cause, tmp_path):
    path = tmp_path / "figure.html"
    path.write_text("earlier")
    with pytest.raises((TypeError, ValueError), match=cause):
        lessons.save(figure, path)
    assert path.read_text() == "earlier"


def test_save_does_not_write_over_a_notebook(tmp_path):
    with pytest.raises(ValueError, match="html"):
        lessons.save(CURVE, tmp_path / "02_histogram.ipynb")


def tall(heights, default=None):
    curves = {a: hv.Curve((X, a * X)) for a in heights}
    return frames(hv.HoloMap(curves, kdims=hv.Dimension("a", default=default)))


def test_a_spike_is_cut_off_with_a_note_unless_the_figure_opens_on_it():
    cut = tall([1, 2, 30])
    assert [each["note"] for each in cut] == ["", "", "off the scale: reaches 30"]
    assert cut[0]["limits"]["y"] == pytest.approx([-0.2, 2.2])
    assert tall([1, 2, 30], default=30)[0]["limits"]["y"] == pytest.approx([-3, 33])


def test_a_count_histogram_opens_whole():
    sample = np.random.default_rng(0).normal(size=200)
    counts = {bins: hv.Histogram(np.histogram(sample, bins)) for bins in range(2, 41)}
    for each in frames(hv.HoloMap(counts)):
        assert each["limits"]["y"][1] > np.histogram(sample, 2)[0].max()


def test_ranges_from_a_few_frames_are_those_of_all():
    rng = np.random.default_rng(0)
    data = [rng.normal(size=(rng.integers(0, 9), 2)) for _ in range(60)]
    data[5] = np.array([[np.nan, np.inf], [0, 0]])
    points = hv.HoloMap(dict(enumerate(map(hv.Points, data)))).opts(padding=0)
    every = np.ma.masked_invalid(np.vstack(data))
    expected = dict(zip("xy", np.c_[every.min(0), every.max(0)].tolist(), strict=True))
    assert all(each["limits"] == expected for each in frames(points))


def test_axes_are_linked_by_label_and_keep_their_own_limits():
    other = hv.Curve((X, 2 * X), "t")
    first, second, third = frames(CURVE + other + CURVE.opts(ylim=(0, 0.5), clone=True))
    assert first["links"]["y"] == second["links"]["y"] != third["links"]["y"]
    assert first["links"]["x"] == third["links"]["x"] != second["links"]["x"]
    assert first["limits"]["y"] == second["limits"]["y"] == pytest.approx([-0.2, 2.2])
    assert third["limits"]["y"] == [0, 0.5]


def test_labelled_layers_share_one_colour_scale():
    a, b = (hv.Points([(0, 0, z), (1, 1, z + 1)], vdims="z", label=f"at {z}") for z in (0, 99))
    [both] = frames(a.opts(color="z", colorbar=True) * b.opts(color="z"))
    assert list(both["properties"].values()) == [{"low": 0, "high": 100}] * 2


def test_axes_cover_stacked_bars_in_every_frame():
    bars = {a: hv.Bars([("p", "u", a), ("p", "v", a)], ["x", "part"]) for a in (1, 2)}
    assert [f["limits"]["y"] for f in frames(hv.HoloMap(bars).opts(stacked=True, padding=0))] == [
        [0, 4]
    ] * 2


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"$\hat{p}(x_0)$", "p̂(x₀)"),
        (r"area $$\frac{k}{N V} \approx \sigma^2$$", "area k/(N V) ≈ σ²"),
        (r"$N^{-1/5}$, $\sqrt[3]{x}$", "N^(-1/5), ³√x"),
        ("from $5 to $10", "from $5 to $10"),
        ("cost ($) by price ($)", "cost ($) by price ($)"),
    ],
)
def test_tex_is_spelled_out(text, shown):
    assert plain(text) == shown


def test_titles_and_labels():
    titled = CURVE.opts(title=r"$\hat{p}$ {label} {1, 2}", xlabel=r"$$\mu$$", clone=True)
    hidden = CURVE.relabel("gone").opts(show_title=False)
    figure = titled.relabel("") + hv.Curve(X, label="A", group="Runs") + hidden
    assert [each["title"] for each in frames(figure)] == ["p̂  {1, 2}", "A Runs", ""]
    assert '"axis_label": "μ"' in json.dumps(scene(figure), ensure_ascii=False)


def test_layout_options_reach_the_page():
    a, b, c = (CURVE.relabel(name) for name in "abc")
    packed = header((a + hv.Empty() + b + c).cols(2).opts(transpose=True, tabs=True, title="All"))
    assert [p["empty"] or p["name"] for p in packed["panels"]] == ["a", "b", True, "c"]
    assert (packed["perRow"], packed["tabs"], packed["title"]) == (2, True, "All")


def test_a_holomap_of_layouts_keeps_their_titles_and_columns():
    layouts = {a: (CURVE + CURVE.relabel("b")).cols(1).opts(title=f"run {a}") for a in (1, 2)}
    figure = hv.HoloMap(layouts, kdims="a")
    assert [each["title"] for each in frames(figure)] == ["run 1", "run 2", "b", "b"]
    assert (header(figure)["title"], header(figure)["perRow"]) == ("", 1)


def test_plot_options_reach_the_page():
    both = CURVE.relabel("a") * CURVE.relabel("b")
    packed = scene(both.opts(legend_limit=1, fontscale=2, tools=["box_select"]))
    assert (packed["swatches"], packed["fontScale"], packed["ownTools"]) == ([None, None], 2, True)


def test_hv_output_is_honoured_or_refused_by_name():
    renderer = hv.Store.renderers["bokeh"]
    with renderer.param.update(size=200):
        assert scene(CURVE.opts(height=100, clone=True))["height"] == 200
    with renderer.param.update(fig="png"), pytest.raises(ValueError, match="fig='png'"):
        pack(CURVE)


def test_our_serialiser_writes_what_bokehs_does():
    def by_id(part, found):
        """Each model's attributes, whichever reference holds its definition."""
        if isinstance(part, list):
            return [by_id(each, found) for each in part]
        if not isinstance(part, dict):
            return part
        if part.get("type") == "object" and "id" in part:
            found[part["id"]] = part["name"], by_id(part.get("attributes", {}), found)
            return {"id": part["id"]}
        return {name: by_id(each, found) for name, each in part.items()}

    model = hv.render(hv.Image(np.eye(2)).opts(colorbar=True, tools=["hover"]) * CURVE.relabel("a"))
    ours, bokehs = {}, {}
    by_id(document_of(model)["roots"][0], ours)
    by_id(Serializer(deferred=False).encode(model), bokehs)
    assert ours == bokehs


def test_the_courses_layers_are_ordinary_and_independent():
    one, two = (layers.curve(X, a * X, f"slope {a}", "red") for a in (1, 2))
    one.opts(color="blue")
    assert two.opts.get().kwargs["color"] == "red"
    assert two[:0.5].range("y") == pytest.approx((0, 1), abs=0.01)
    assert [layer.label for layer in frame(one, two, title="t") * CURVE] == [
        "slope 1",
        "slope 2",
        "",
    ]
    with pytest.raises(ValueError, match="do not fit"):
        layers.curve(X, X[1:], "short", "red")


class Shouting(gettext.NullTranslations):
    def gettext(self, message):
        return re.sub(r"(?<![{\w])\w+", lambda word: word[0].upper(), message)


def test_words_are_translated_and_keys_are_not(monkeypatch):
    monkeypatch.setattr(language, "_catalogue", lambda _: Shouting())
    shapes = control("kernel", ["box", "bell"], "box")
    figure = holomap(lambda _: frame(layers.true_curve(X, X), title=""), shapes)
    packed = header(figure)
    assert figure.keys() == ["box", "bell"]
    assert (packed["controls"][0]["name"], packed["controls"][0]["texts"]) == (
        "KERNEL",
        ["BOX", "BELL"],
    )
    assert packed["panels"][0]["frames"]["0"]["names"] == ["TRUE DENSITY"]
    assert figure.last.get(0).vdims[0].label == "DENSITY"
