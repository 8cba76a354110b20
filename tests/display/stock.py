"""Reads what BokehJS holds for a figure, drawn by us or by stock HoloViews, in one form."""

import json
import math

import holoviews as hv
import numpy as np
from bokeh import __version__
from bokeh.core.serialization import Serializer

from lessons.display.controls import controls_of
from lessons.display.frames import panels_of
from lessons.display.internals.documents import bokeh_script
from lessons.display.internals.shortcuts import shortcuts

# For each plot under a root: its axes, and every number, text and colour of every mark.
_READ = """root => {
    const plain = value => {
        if (value == null || typeof value !== "object") return value;
        if (value instanceof Map) return Object.fromEntries(plain([...value]));
        return value.length === undefined ? value.type : Array.from(value, plain);
    };
    const isColour = name => /color|alpha/.test(name);
    function mark(model, source) {
        const read = {type: model.type, data: {}, colours: {}};
        for (const [name, property] of Object.entries(model.properties)) {
            if (property.is_unset || /^(name|tags|level|renderers)$/.test(name)) continue;
            let value = property.get_value();
            if (name === "color_mapper") value = [value.type, value.low, value.high, value.palette];
            else if (value?.field) {
                const {transform, field} = value;
                value = source.data[field];
                if (transform && isColour(name)) value = transform.v_compute(value);
            } else if (value?.value !== undefined) value = value.value;
            read[isColour(name) ? "colours" : "data"][name] = plain(value);
        }
        return read;
    }
    function marks(part) {
        if (part.type === "GlyphRenderer") return [mark(part.glyph, part.data_source)];
        if (part.type !== "GraphRenderer") return [mark(part, part.source)];
        // A view puts the layout's places into the glyphs of the nodes and the edges.
        const styles = [part.node_renderer, part.edge_renderer].flatMap(marks);
        for (const {data} of styles) for (const name of ["x", "y", "xs", "ys"]) delete data[name];
        const places = plain(part.layout_provider.graph_layout);
        return [{type: "layout", data: places, colours: {}}, ...styles];
    }
    const ends = range => range.type === "FactorRange" ? plain(range.factors)
        : range.type === "Range1d" ? [range.start, range.end] : range.type;
    const plots = [...root.references()].filter(model => model.x_scale && model.renderers);
    return plots.filter(plot => plot.renderers.length || plot.center.length > 2).map(plot => {
        const drawn = [...plot.renderers, ...plot.center].filter(p => !/Grid|Legend/.test(p.type));
        // HoloViews hides the layers that a frame lacks.
        const all = drawn.filter(part => part.visible).flatMap(marks);
        const sides = [...plot.below, ...plot.above, ...plot.left, ...plot.right];
        const axes = sides.filter(side => /Axis/.test(side.type));
        return {
            axes: [plot.x_scale.type, plot.y_scale.type, ...axes.map(a => [a.type, a.axis_label])],
            ranges: [plot.x_range, plot.y_range, ...Object.values(plot.extra_y_ranges)].map(ends),
            data: all.map(({type, data}) => ({type, ...data})),
            colours: all.map(({colours}) => colours),
        };
    });
}"""

_OURS = f"""async (figure, settings) => {{
    const seen = [];
    for (const setting of settings) {{
        for (const control of figure.controls) control.set(setting[control.spec.key]);
        figure.update();
        await Promise.all(figure.panels.flatMap(panel => panel.drawing));
        await new Promise(resolve => setTimeout(resolve));
        seen.push(figure.panels.flatMap(({{current}}) => current ? ({_READ})(current.plot) : []));
    }}
    return JSON.stringify(seen);
}}"""

_STOCK = f"""documents => JSON.stringify(JSON.parse(documents).map(json => {{
    const document = Bokeh.require("document").Document.from_json(json);
    return ({_READ})(document.roots()[0]);
}}))"""


def ours(figure, settings):
    """For each setting, a dict from a dimension's name to its index, the plots on the screen."""
    return json.loads(figure.evaluate(_OURS, settings))


@shortcuts()
def stock(page, figure, keys):
    """The same from HoloViews' own plot, updated to each key (a dict by name) as its widgets do."""
    if not page.evaluate("window.Bokeh !== undefined"):
        for name in ("bokeh.min.js", "bokeh-widgets.min.js"):
            page.add_script_tag(path=bokeh_script(name))
    plot = hv.Store.renderers["bokeh"].get_plot(figure)
    documents = []
    for key in keys:
        if key:
            plot.update(tuple(key[dimension.name] for dimension in plot.dimensions))
        root = Serializer(deferred=False).encode(plot.state)
        documents.append({"version": __version__, "roots": [root]})
    return json.loads(page.evaluate(_STOCK, json.dumps(documents, default=_buffer)))


def _buffer(buffer):
    return buffer.to_base64()


def differences(mine, theirs):
    """For each aspect in which two lists of plots differ, where it first does."""
    if len(mine) != len(theirs):
        return {"plots": f"{len(mine)} against {len(theirs)}"}
    found, others = {}, list(theirs)
    for plot in mine:  # A grid lists its plots in no fixed order.
        options = [{a: d for a in plot if (d := _difference(plot[a], o[a], a))} for o in others]
        best = min(options, key=lambda option: ("data" in option, len(option)))
        others.pop(options.index(best))
        found |= best
    return found


def _difference(mine, theirs, place):
    if isinstance(mine, dict) and isinstance(theirs, dict) and mine.keys() == theirs.keys():
        parts = ((mine[name], theirs[name], f"{place}.{name}") for name in mine)
    elif isinstance(mine, list) and isinstance(theirs, list) and len(mine) == len(theirs):
        parts = ((a, b, f"{place}[{i}]") for i, (a, b) in enumerate(zip(mine, theirs, strict=True)))
    elif isinstance(mine, int | float) and isinstance(theirs, int | float):
        # float32 has seven digits, but a date, or a colour as one number, must be exact.
        tolerance = 1e-6 if abs(theirs) < 2**24 else 1e-13
        is_same = math.isclose(mine, theirs, rel_tol=tolerance, abs_tol=1e-12)
        return None if is_same else f"{place}: {mine} against {theirs}"
    else:
        return None if mine == theirs else f"{place}: {mine!s:.200} against {theirs!s:.200}"
    return next(filter(None, (_difference(*part) for part in parts)), None)


def compare(draw, stock_page, make, visits=3):
    """The differences between the two drawings of `make()`, at some frames in shuffled order."""
    figure = make()
    controls, rng = controls_of(panels_of(figure)), np.random.default_rng(0)
    orders = {name: rng.permutation(len(control.values)) for name, control in controls.items()}
    settings = [
        {name: int(order[visit % len(order)]) for name, order in orders.items()}
        for visit in range(visits if controls else 1)
    ]
    keys = [{name: controls[name].values[i] for name, i in s.items()} for s in settings]
    drawn = draw(figure)
    mine, theirs = ours(drawn, settings), stock(stock_page, make(), keys)
    assert all(theirs)
    return {a: d for pair in zip(mine, theirs, strict=True) for a, d in differences(*pair).items()}
