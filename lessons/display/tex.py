"""TeX in titles and labels, as Unicode: it then shows on a canvas, in a menu and in a saved PNG."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pylatexenc.latex2text import LatexNodes2Text
    from pylatexenc.latexwalker import LatexMacroNode
    from pylatexenc.macrospec import LatexContextDb

# Single dollars must hug a formula, so that "$5 to $10" and "cost ($) by price ($)" stay.
_MATH = re.compile(
    r"\$\$(.+?)\$\$|\\\((.+?)\\\)|(?<![A-Za-z\d])\$(?![\s)\],.;:/])([^$]+?)(?<![\s(\[/-])\$(?!\d)"
)
_RAISED = str.maketrans(
    "0123456789+-=()abcdefghijklmnoprstuvwxyzT*∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ*°"
)
_LOWERED = str.maketrans("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")


def plain(text: str) -> str:
    r"""The text with each formula spelled in Unicode: `$\hat{p}(x_0)$` becomes p̂(x₀)."""
    if "$" not in text and "\\(" not in text:
        return text
    return _MATH.sub(lambda match: _formula(match[match.lastindex or 0]), text)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdigit() else f"({text})"


def _script(mark: str, small: dict[int, int], text: str) -> str:
    text = text.replace(" ", "")
    return text.translate(small) if set(map(ord, text)) <= set(small) else mark + _grouped(text)


# What pylatexenc lacks, or would drop: each command's number of arguments, and its spelling.
_COMMANDS: dict[str, tuple[int, Callable[..., str]]] = {
    "raised": (1, partial(_script, "^", _RAISED)),
    "lowered": (1, partial(_script, "_", _LOWERED)),
    **dict.fromkeys(("frac", "tfrac", "dfrac"), (2, lambda a, b: f"{_grouped(a)}/{_grouped(b)}")),
    "sqrt": (1, lambda text: f"√{_grouped(text)}"),
    "binom": (2, "C({}, {})".format),
    "widehat": (1, lambda text: f"{text}\N{COMBINING CIRCUMFLEX ACCENT}"),
    "overline": (1, lambda text: "".join(f"{letter}\N{COMBINING OVERLINE}" for letter in text)),
    **dict.fromkeys(("operatorname", "mathrm", "boldsymbol"), (1, str)),
    **dict.fromkeys(("left", "right", "big", "Big", "displaystyle"), (0, str)),
    **{
        name: (0, text.format)
        for name, text in {"Pr": "Pr", "|": "‖", "mid": "|", "ne": "≠"}.items()
    },
}


@cache
def _translator() -> "tuple[LatexNodes2Text, LatexContextDb]":
    """The converter and the parser's rules. Few figures need them, so they load late."""
    from pylatexenc import latex2text, latexwalker, macrospec

    def spell(node: "LatexMacroNode") -> str:
        count, spelling = _COMMANDS[node.macroname]
        parts = node.nodeargd.argnlist if count else []
        return spelling(*(converter.nodelist_to_text([part]).strip() for part in parts))

    reading = latexwalker.get_default_latex_context_db()
    forms = [macrospec.MacroSpec(name, "{" * count) for name, (count, _) in _COMMANDS.items()]
    reading.add_context_category("ours", forms, prepend=True)
    writing = latex2text.get_default_latex_context_db()
    texts = [latex2text.MacroTextSpec(name, spell) for name in _COMMANDS]
    writing.add_context_category("ours", texts, prepend=True)
    converter = latex2text.LatexNodes2Text(writing, strict_latex_spaces=True)
    return converter, reading


@cache
def _formula(source: str) -> str:
    from pylatexenc.latexwalker import LatexWalkerError

    converter, reading = _translator()

    def takes_argument(name: str) -> bool:
        form = reading.get_macro_spec(name)
        return bool(form and form.args_parser.argspec)

    for name in re.findall(r"\\([A-Za-z]+)", source):
        if converter.latex_context.get_macro_spec(name) is None:
            raise ValueError(f"A figure cannot show the TeX command \\{name}, in ${source}$.")
    marked = re.sub(r"\\sqrt\[(.*?)\]", r"^{\1}\\sqrt", source)
    marked = re.sub(r"([_^])(\\[A-Za-z]+\{[^{}]*\})", r"\1{\2}", marked)
    marked = re.sub(r"(?<!\\)_", r"\\lowered ", re.sub(r"(?<!\\)\^", r"\\raised ", marked))
    # TeX eats the space after a command, and sets its own around signs. Here it must stay.
    marked = re.sub(
        r"\\([A-Za-z]+) ", lambda m: m[0] if takes_argument(m[1]) else f"{m[0]}{{}} ", marked
    )
    try:
        text = converter.latex_to_text(marked, latex_context=reading, tolerant_parsing=False)
    except LatexWalkerError as error:
        raise ValueError(f"A figure cannot read the TeX ${source}$: it is not complete.") from error
    return unicodedata.normalize("NFC", text)
