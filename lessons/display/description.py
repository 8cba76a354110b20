"""A figure in words, for a reader who cannot see it."""

from lessons.display.controls import Control
from lessons.display.internals.objects import Figure
from lessons.display.view import View
from lessons.language import tr, tr_plural, translatable

_ATTRIBUTE = "_lessons_description"
# A layer with no label is called by its class. These are the ones that the lessons leave so.
_KINDS = {
    "Area": translatable("Area"),
    "Curve": translatable("Curve"),
    "Histogram": translatable("Histogram"),
    "Scatter": translatable("Scatter"),
}


def describe(figure: Figure, text: str) -> Figure:
    """Attach a text description to the figure, and return the figure."""
    vars(figure)[_ATTRIBUTE] = text
    return figure


def description_of(figure: Figure, controls: list[Control], panels: list[list[View]]) -> str:
    """What `describe` attached, if anything, then the axes, layers and controls."""
    sentences = [vars(figure).get(_ATTRIBUTE, ""), *(_panel(v[0]) for v in panels if v[0].elements)]
    return " ".join(filter(None, sentences + [_control(control) for control in controls]))


def _control(control: Control) -> str:
    name, texts = control.dimension.pprint_label, control.texts
    if control.draws:
        sentence = tr_plural(
            "A button shows {count} data set.",
            "A button shows {count} data sets in turn.",
            len(texts),
        )
        return sentence.format(count=len(texts))
    if control.is_slider:
        sentence = tr("A slider sets {name} from {first} to {last}.")
        return sentence.format(name=name, first=texts[0], last=texts[-1])
    return tr("A menu sets {name}: {choices}.").format(name=name, choices=", ".join(texts))


def _kind(element: Figure) -> str:
    name = type(element).__name__
    return tr(_KINDS[name]) if name in _KINDS else name


def _panel(view: View) -> str:
    x, y = view.axis_labels
    layers = zip(view.elements, view.names, strict=True)
    names = dict.fromkeys(name or _kind(element) for element, name in layers)
    if x and y:
        sentence = tr("A plot of {y} against {x} shows: {layers}.")
    else:
        sentence = tr("A plot shows: {layers}.")
    return sentence.format(x=x, y=y, layers=", ".join(names))
