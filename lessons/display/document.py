"""A scene as JSON: its Bokeh plot, less what the page supplies, and the page's options."""

from typing import Any, cast

from bokeh.models import (
    Axis,
    BasicTicker,
    BasicTickFormatter,
    InspectTool,
    Plot,
    SaveTool,
    TabPanel,
    Tool,
)
from bokeh.models.annotations.labels import TextAnnotation
from bokeh.models.annotations.legends import ColorBar, Legend, LegendItem

from lessons.display.internals.documents import (
    Model,
    apply_theme,
    document_of,
    is_in_main_script,
    models_in,
)
from lessons.display.legend import swatch
from lessons.display.options import first
from lessons.display.scene import LEGEND_LIMIT, Scene
from lessons.display.tex import plain
from lessons.display.titles import title_size


def scene_json(scene: Scene, size: float) -> dict[str, Any]:
    """`size` is that of `hv.output`, with 1 for the default. This empties the scene's plot."""
    option = scene.form.option
    if scene.has_axes:
        _strip(scene)
    models = models_in(scene.model)
    apply_theme(models)
    for model in models:
        _adapt(model)

    def length(*names: str) -> float | None:
        return next((option(name) * size for name in names if option(name)), None)

    fonts = option("fontsize")
    tools = [model for model in models if isinstance(model, Tool)]
    asks_for_tools = any(map(option, ("tools", "default_tools", "active_tools", "hooks")))
    return {
        "document": document_of(scene.model),
        "hasAxes": scene.has_axes,
        "sources": [layer.leaf.source.id for layer in scene.layers],
        "swatches": _swatches(scene),
        "fields": _fields(scene),
        "width": length("width", "frame_width", "max_width"),
        "height": length("height", "frame_height", "min_height", "max_height")
        or (None if size == 1 else 300 * size),
        "aspect": option("aspect"),
        "dataAspect": option("data_aspect") or int(option("aspect") == "equal"),
        "fontScale": option("fontscale") or 1,
        "ownFonts": bool(fonts),
        "titleSize": title_size(fonts),
        "ownTools": asks_for_tools and not all(isinstance(tool, InspectTool) for tool in tools),
    }


def _strip(scene: Scene) -> None:
    """The page supplies the numbers, the title, the size and most legends."""
    plot = scene.model
    for layer in scene.layers:
        layer.leaf.source.data = {name: [] for name in layer.leaf.source.data}
    if not scene.keeps_legend:
        for side in (plot.center, plot.left, plot.right, plot.above, plot.below):
            side[:] = [part for part in side if not isinstance(part, Legend)]
    plot.update(title=None, match_aspect=False, aspect_ratio=None, sizing_mode="stretch_both")
    plot.update(width=None, height=None, frame_width=None, frame_height=None)
    plot.update(min_width=None, min_height=None, max_width=None, max_height=None)


def _adapt(model: Model) -> None:
    if not is_in_main_script(model):
        kind = type(model).__name__
        raise TypeError(f"This figure needs Bokeh's {kind}, which cannot be shown here.")
    if isinstance(model, Plot):
        model.output_backend = "canvas"
        model.toolbar.logo = None
        model.toolbar.tools = [t for t in model.toolbar.tools if not isinstance(t, SaveTool)]
    elif isinstance(model, BasicTickFormatter):  # 0.0008, not 8.000e-4
        model.update(power_limit_low=-6, power_limit_high=7)
    elif isinstance(model, Axis):
        _spell_out(model, "axis_label")
        overrides = model.major_label_overrides.items()
        model.major_label_overrides = {
            k: plain(v) if isinstance(v, str) else v for k, v in overrides
        }
    elif isinstance(model, Legend):
        _spell_out(model, "title")
        items = cast(list[LegendItem], model.items)
        model.items = [part for item in items for part in _by_source(item)]
    elif isinstance(model, TabPanel):
        _spell_out(model, "title")
    elif isinstance(model, ColorBar):
        _spell_out(model, "title")
        if model.formatter == "auto" and type(model.ticker) is BasicTicker:
            model.formatter = BasicTickFormatter(power_limit_low=-6, power_limit_high=7)
    elif isinstance(model, TextAnnotation):
        _spell_out(model, "text")
    elif isinstance(model, LegendItem):
        text = getattr(model.label, "value", None)
        if isinstance(text, str):
            model.label = {"value": plain(text)}


def _by_source(item: LegendItem) -> list[LegendItem]:
    """HoloViews merges the entries of layers coloured by one column; Bokeh reads only the first."""
    if not getattr(item.label, "field", None) or len(item.renderers) < 2:
        return [item]
    return [LegendItem(label=item.label, renderers=[renderer]) for renderer in item.renderers]


def _spell_out(model: Model, name: str) -> None:
    if isinstance(text := getattr(model, name), str):
        setattr(model, name, plain(text))


def _swatches(scene: Scene) -> list[dict[str, Any] | None]:
    form = scene.form
    limit = LEGEND_LIMIT if form.option("legend_limit") is None else form.option("legend_limit")
    is_shown = form.containers and not scene.keeps_legend and len(scene.layers) <= limit
    return [
        swatch(layer.leaf.glyph)
        if is_shown
        and first("show_legend", (*form.containers, traits)) is not False
        and traits.options.get("show_legend") is not False
        else None
        for layer, traits in zip(scene.layers, form.elements, strict=False)
    ]


def _fields(scene: Scene) -> list[dict[str, str]]:
    """For each layer, what a reader calls each of its columns."""
    labels = {axis: plain(scene.axis_label(axis)).strip() or axis for axis in "xy"}
    fields = []
    for layer, element in zip(scene.layers, scene.first.elements, strict=False):
        named = {d.name: plain(d.pprint_label).strip() for d in element.dimensions()}
        if element.vdims:
            named |= dict.fromkeys(("image", "zvalues"), named[element.vdims[0].name])
        named |= {name: labels[axis] for axis, names in layer.coordinates.items() for name in names}
        fields.append({name: named[name] for name in layer.leaf.source.data if name in named})
    return fields
