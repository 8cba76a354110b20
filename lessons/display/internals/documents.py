"""Bokeh's models as the JSON that BokehJS reads, and BokehJS itself."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import bokeh
import holoviews as hv
from bokeh.core.has_props import HasProps
from bokeh.core.property.visual import DashPattern
from bokeh.core.property.wrappers import PropertyValueContainer
from bokeh.core.serialization import AnyRep, Serializer
from bokeh.model import Model as Model
from bokeh.models import DataSource
from bokeh.themes import built_in_themes
from bokeh.util.paths import static_path
from bokeh.util.serialization import convert_datetime_type, is_datetime_type

Value = TypeVar("Value")


def bokeh_script(name: str) -> Path:
    """One of the files of BokehJS, such as `bokeh.min.js`."""
    return static_path() / "js" / name


def is_in_main_script(model: Model) -> bool:
    """Whether `bokeh.min.js` can draw the model. Widgets and tables are in other files."""
    module = type(model).__module__
    return module.startswith("bokeh.") and not module.startswith("bokeh.models.widgets")


def as_number(value: Value) -> Value | float:
    """A date or a duration as Bokeh's milliseconds. Anything else stays as it is."""
    if is_datetime_type(value) or hasattr(value, "total_seconds") or hasattr(value, "toordinal"):
        return float(convert_datetime_type(value))
    return value


def dash_lengths(dash: Any) -> list[int]:
    """A `line_dash` as lengths in pixels."""
    pattern: Any = DashPattern()
    return list(pattern.transform(dash)) if pattern.is_valid(dash) else []


@cache
def _sent_names(kind: type[HasProps]) -> frozenset[str]:
    return frozenset(name for name in kind.properties() if kind.lookup(name).serialized)


def _set_names(model: Model) -> list[str]:
    """The properties that differ from BokehJS's defaults. Bokeh finds them by reading them all."""
    made = model._unstable_default_values.items()
    names = [name for name, value in made if not isinstance(value, PropertyValueContainer)]
    names += [*model._property_values, *(model.themed_values() or ())]
    return sorted(_sent_names(type(model)).intersection(names))


def models_in(root: Model) -> list[Model]:
    """The root and every model that it refers to."""
    found: dict[Model, None] = {}

    def parts(value: object) -> Iterator[object]:
        if isinstance(value, Model) and value not in found:
            found[value] = None
            if not isinstance(value, DataSource):
                yield from (getattr(value, name) for name in _set_names(value))
        elif isinstance(value, list | tuple | dict):
            yield from value.values() if isinstance(value, dict) else value
        elif is_dataclass(value):
            yield from vars(value).values()

    waiting: list[object] = [root]
    while waiting:
        waiting += parts(waiting.pop())
    return list(found)


class _QuickSerializer(Serializer):
    def _encode(self, obj: object) -> AnyRep:
        if not isinstance(obj, Model):
            return super()._encode(obj)
        self.add_ref(obj, obj.ref)
        attributes = {n: self.encode(obj.lookup(n).get_value(obj)) for n in _set_names(obj)}
        name = obj.__qualified_model__
        return {"type": "object", "name": name, "id": obj.id, "attributes": attributes}


def apply_theme(models: list[Model]) -> None:
    """Honour `hv.renderer("bokeh").theme`."""
    theme = hv.Store.renderers["bokeh"].theme
    for model in models if theme else []:
        built_in_themes.get(theme, theme).apply_to_model(model)


def document_of(root: Model) -> dict[str, Any]:
    return {"version": bokeh.__version__, "roots": [_QuickSerializer(deferred=False).encode(root)]}
