"""Where figures go: a notebook's output, or a file of their own."""

import base64
import html
import sys
from functools import partial
from os import PathLike
from pathlib import Path

from lessons.display.internals.notebook import show_with
from lessons.display.internals.objects import Figure
from lessons.display.pack import pack
from lessons.display.runtime import FIGURE_TAG, request_html, runtime_html, runtime_script
from lessons.files import write_whole
from lessons.language import ENGLISH, language_tag, set_language, tr


def figure_bundle(figure: Figure, *, standalone: bool = False) -> dict[str, str]:
    """The figure as HTML that `runtime_script` draws, and as a numeric summary."""
    packed = pack(figure)
    advice = tr(
        "This figure is not drawn yet. Run the cell with lessons.setup() at the top of the "
        "notebook, then this cell; or choose Run > Run All Cells."
    )
    if standalone:
        markup = _element(packed.payload, advice) + runtime_html()
    else:
        markup = _element(packed.payload, advice, request_html())
    return {"text/html": markup, "text/plain": packed.summary}


def setup(language: str = ENGLISH, *, standalone: bool | None = None) -> None:
    """Make this notebook draw HoloViews objects, with sliders that work offline.

    Their words are in `language`. The script that draws them is stored once, in this cell's output.
    With `standalone=True`, the default on Colab, each figure carries its own copy instead.
    """
    from IPython.display import display

    set_language(language)
    if standalone is None:
        standalone = "google.colab" in sys.modules
    show_with(partial(figure_bundle, standalone=standalone))
    script = {} if standalone else {"text/html": runtime_html()}
    display(script | {"text/plain": tr("Figures are ready.")}, raw=True)


def save(figure: Figure, path: str | PathLike[str]) -> None:
    """Write the figure, sliders included, as one HTML file that works offline.

    A file of that name is replaced once the new one is whole. The name must end in `.html`.
    """
    path = Path(path)
    if path.suffix.lower() not in (".html", ".htm"):
        message = tr(
            "lessons.save writes a web page, so end {name} in .html. For a picture, show the "
            "figure, set its controls, and press the PNG or SVG button under it."
        )
        raise ValueError(message.format(name=repr(path.name)))
    advice = tr(
        "This figure needs JavaScript. In JupyterLab, press Trust HTML above this page; "
        "or open the file in a web browser."
    )
    page = (
        f'<!doctype html>\n<html lang="{language_tag()}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{html.escape(path.stem)}</title></head>\n'
        f"<body><main>{_element(pack(figure).payload, advice)}</main>\n"
        f"<script>{runtime_script()}</script></body></html>\n"
    )
    write_whole(path, page.encode())


def _element(payload: bytes, advice: str, script: str = "") -> str:
    """The figure's element. `advice` is shown until the script draws it."""
    packed = base64.b64encode(payload).decode()
    fallback = f"<p><em>{html.escape(advice)}</em></p>"
    attributes = f'data-packed="{packed}" lang="{language_tag()}"'
    return f"<{FIGURE_TAG} {attributes}>{fallback}{script}</{FIGURE_TAG}>"
