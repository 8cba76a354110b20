"""What a reader would see in the browser, on a page or a slide."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

import pypdfium2

from lessons.publish.markup import parse

PROJECTORS = [(1920, 1080), (1024, 768)]

_BAD_MATHS = r"""root => {
    const prose = root.cloneNode(true);
    prose.querySelectorAll("pre, code, svg, style, template").forEach(part => part.remove());
    const failed = root.querySelectorAll("[data-mjx-error], [data-mml-node=mtext][fill=red]");
    return [
        ...prose.textContent.match(/\$[^\d]|\\[a-zA-Z]{2,}.{0,20}|[_^]\{.{0,20}/g) ?? [],
        ...[...failed].map(part => part.closest("[aria-label]").getAttribute("aria-label")),
    ];
}"""

# Presses PageDown to the end of the deck, and measures every screen on the way.
_WALK = """async () => {
    const screens = [];
    const room = document.querySelector("#stage .room"), place = document.getElementById("place");
    const press = key =>
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    const overflow = holder => {
        const walls = holder.getBoundingClientRect();
        const shown = holder.querySelectorAll(":not(svg *, .df-stage *, details:not([open]) *)");
        const boxes = [...shown].map(part => part.getBoundingClientRect()).filter(box => box.width);
        return Math.max(0, walls.bottom - innerHeight, ...boxes.flatMap(box => [
            box.bottom - walls.bottom, box.right - walls.right, walls.left - box.left]));
    };
    press("Home");
    while (place.textContent !== screens.at(-1)?.place) {
        const figure = document.querySelector("#stage [data-figure]");
        if (figure) await whenDrawn(figure);
        const flow = room.firstElementChild;
        const widths = [...flow.querySelectorAll(".math > svg[width$=ex]")].map(
            svg => svg.getBoundingClientRect().width / svg.width.baseVal.value);
        screens.push({
            place: place.textContent,
            role: room.parentElement.classList[1],
            heading: document.querySelector("h1").textContent,
            text: flow.textContent,
            formulas: flow.querySelectorAll(".math > svg").length,
            bad_maths: ["stage", "notes"].flatMap(id => (BAD_MATHS)(document.getElementById(id))),
            overflow: Math.max(overflow(room), overflow(room.previousElementSibling)),
            type_size: parseFloat(getComputedStyle(flow).fontSize) * (flow.style.zoom || 1),
            wrapped_lines: [...flow.querySelectorAll(".code .line")].filter(line =>
                line.offsetHeight > 1.5 * parseFloat(getComputedStyle(line).lineHeight)).length,
            notes: document.getElementById("notes").textContent.trim(),
            formula_scale: Math.min(1, ...widths),
            plot_height: figure?.querySelector(".df-stage")?.offsetHeight ?? null,
        });
        press("PageDown");
    }
    return screens;
}""".replace("BAD_MATHS", _BAD_MATHS)


def bad_maths(page):
    """Raw TeX, and formulas that MathJax could not read."""
    return page.locator("body").evaluate(_BAD_MATHS)


def walk_deck(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    return page.evaluate(_WALK)


def faults(screen, height):
    has_figure = screen["plot_height"] is not None
    checks = {
        "overflows": screen["overflow"] > 1,
        "has bad mathematics": screen["bad_maths"],
        "has small type": screen["type_size"] < height / 39,
        "has a shrunken formula": screen["formula_scale"] < 0.7,
        "has a wrapped line of code": screen["wrapped_lines"],
        "has a low plot": has_figure and screen["plot_height"] < height / 4,
    }
    return [fault for fault, is_there in checks.items() if is_there]


def printed_pages(page):
    """The text of each sheet of paper."""
    with pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)) as document:
        return [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in document]


def read(path):
    return parse(path.read_text(encoding="utf-8"))


def read_with_slides(path):
    """Selectors do not look inside a <template>, which is where a deck keeps each slide."""
    document = read(path)
    for template in document.find_all("template"):
        template.name = "div"
    return document


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def sideways_scroll(page):
    return page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )


class _Links(HTMLParser):
    """A document's addresses and anchors. A whole tree would take four times as long."""

    def __init__(self, path):
        super().__init__()
        self.addresses, self.anchors = set(), {""}
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.addresses |= {value for name, value in attributes if name in ("href", "src")}
        self.anchors |= {value for name, value in attributes if name == "id"}


def broken_links(site):
    documents = {path: _Links(path) for path in site.rglob("*.html")}

    def is_broken(address):
        target, anchor = Path(url2pathname(address.path)), unquote(address.fragment)
        anchors = documents[target].anchors if target in documents else {""}
        return not target.is_file() or anchor not in anchors

    addresses = (
        (path.name, urlsplit(urljoin(path.as_uri(), address)))
        for path, links in documents.items()
        for address in sorted(links.addresses)
    )
    return [(name, to.geturl()) for name, to in addresses if to.scheme == "file" and is_broken(to)]
