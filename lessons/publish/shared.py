"""The scripts, style sheets and licences that all of a site's documents share."""

from pathlib import Path

from lessons.display import runtime_script
from lessons.display.internals.documents import bokeh_script
from lessons.files import LICENSE

_HERE = Path(__file__).parent


def shared_files() -> dict[str, str]:
    ours = (path for path in (_HERE / "assets").iterdir() if path.suffix in (".css", ".js", ".svg"))
    return {f"assets/{path.name}": path.read_text(encoding="utf-8") for path in ours} | {
        "assets/figures.js": runtime_script(),
        "assets/mathjax.js": _mathjax_script(),
        "assets/LICENSE.txt": LICENSE.read_text(encoding="utf-8"),
        "assets/NOTICES.txt": (_HERE / "NOTICES.txt").read_text(encoding="utf-8"),
    }


def _mathjax_script() -> str:
    """Bokeh ships a MathJax that needs no fonts, as a plug-in that uses nothing of BokehJS."""
    host, plugin = _HERE / "mathjax_host.js", bokeh_script("bokeh-mathjax.min.js")
    return host.read_text(encoding="utf-8").replace("// PLUG-IN", plugin.read_text("utf-8"))
