"""Links between notebooks, and to the files beside them, as links within the site."""

import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from lessons.files import has_marking
from lessons.publish.markup import parse

INDEX = "index.html"
_ADDRESSES = ("href", "src", "poster", "data")
_LINKING = ["a", "img", "video", "audio", "source", "track", "iframe", "embed", "object"]


def page_name(source: Path) -> str:
    return f"pages/{source.stem}.html"


def deck_name(source: Path) -> str:
    return f"slides/{source.stem}.html"


def handout_name(source: Path) -> str:
    return f"handouts/{source.stem}.html"


def sheet_name(source: Path) -> str:
    return f"exercises/{source.stem}.html"


def download_name(source: Path) -> str:
    return f"downloads/{source.name}"


def from_edition(prefix: str, name: str) -> str:
    """A file's name in the site, as an address from the folder of the edition with this prefix."""
    return name.removeprefix(prefix) if name.startswith(prefix) else f"../{name}"


def without_links(markup: str) -> str:
    if "<a " not in markup:
        return markup
    soup = parse(markup)
    for link in soup.find_all("a"):
        link.unwrap()
    return str(soup)


@dataclass
class Links:
    """An edition's documents, but for its index, lie one folder down: one address serves all."""

    folder: Path
    pages: dict[Path, str]  # for each notebook of any edition, its page's name in the site
    prefix: str = ""  # of this edition's names
    files: dict[str, Path] = field(default_factory=dict)  # to publish, by their names in the site
    # For each source, its links, and their targets' names in the site.
    followed: dict[Path, dict[str, str | None]] = field(default_factory=lambda: defaultdict(dict))

    def __post_init__(self) -> None:
        self._pages = {source.resolve(): name for source, name in self.pages.items()}

    @property
    def dropped(self) -> list[str]:
        every = ((source, *end) for source, ends in self.followed.items() for end in ends.items())
        return [f"{self.prefix}{path.name}: {link}" for path, link, name in every if name is None]

    def follow(self, source: Path, link: str) -> str | None:
        """What an edition's folder lacks, it takes from the folder of the English lessons."""
        target = link or source.name
        name = self._publish(source.parent / target) or self._publish(self.folder / target)
        self.followed[source][link] = name
        return name

    def rewrite(self, soup: BeautifulSoup, source: Path) -> None:
        for tag in soup.find_all(_LINKING):
            for attribute in _ADDRESSES:
                if tag.has_attr(attribute) and tag.parent:
                    self._rewrite(tag, attribute, source)
            if tag.name == "iframe" and not tag.has_attr("title"):
                tag["title"] = unquote(str(tag.get("src", "")).rpartition("/")[2])

    def _rewrite(self, tag: Tag, attribute: str, source: Path) -> None:
        address = urlsplit(str(tag[attribute]))
        if address.scheme or address.netloc:
            return
        if name := self.follow(source, unquote(address.path)):
            path = f"../{quote(from_edition(self.prefix, name))}"
            tag[attribute] = address._replace(path=path).geturl()
            return
        if attribute == "poster":
            del tag[attribute]
        else:
            tag.append(str(tag.get("alt", "")))
            tag.unwrap()

    def _publish(self, link: Path) -> str | None:
        """The target's name in the site. No hidden file has one, nor any outside the folder."""
        target = link.resolve()
        if target in self._pages:
            return self._pages[target]
        if not (target.is_file() and target.is_relative_to(self.folder)):
            return None
        relative = target.relative_to(self.folder)
        as_linked = Path(os.path.relpath(link, self.folder))
        if any(part.startswith(".") and part != ".." for part in relative.parts + as_linked.parts):
            return None
        if has_marking(target.read_bytes()):
            return None
        name = f"files/{relative.as_posix()}"
        self.files[name] = target
        return name
