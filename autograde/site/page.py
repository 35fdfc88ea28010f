"""One page to read, and the outline of it that Sphinx needs for its contents and search."""

from dataclasses import dataclass, field
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

from .live.rsq_page.names import anchor
from .prose import parsed

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]


@dataclass
class Page:
    name: str  # its address within the site, without .html
    source: Path  # the file that it shows, from which its links start
    body: BeautifulSoup = field(default_factory=lambda: parsed(""))
    faults: list[str] = field(default_factory=list)

    @property
    def heading(self) -> Tag:
        return self.body(HEADINGS, recursive=False)[0]

    @property
    def title(self) -> str:
        return " ".join(self.heading.text.split())

    @property
    def tagline(self) -> str:
        """Gives the line in italics under the title, as HTML."""
        line = self.heading.find_next_sibling()
        if line and line.name == "p" and line.em and line.text.strip() == line.em.text.strip():
            return without_links(line.em)
        return ""

    def add(self, part: BeautifulSoup | str) -> None:
        self.body.append(parsed(part) if isinstance(part, str) else part)

    def entitle(self, heading: Tag | None, otherwise: str) -> None:
        """Makes `heading` the page's title, outside any box that holds it."""
        if heading is None:
            self.body.insert(0, self.body.new_tag("h1", string=otherwise))
        elif boxes := list(heading.parents)[:-1]:
            boxes[-1].insert_before(heading.extract())

    def name_headings(self) -> None:
        taken = {tag["id"] for tag in self.body(id=True)}
        for heading in self.body(HEADINGS, id=False):
            name = anchor(heading.text)
            names = (f"{name}-{number}" if number else name for number in count())
            heading["id"] = next(each for each in names if each not in taken)
            taken.add(heading["id"])

    def outline(self) -> list[dict[str, Any]]:
        """Lists the page's headings, and the HTML between them."""
        self.name_headings()
        return [
            {"level": int(part.name[1]), "id": part["id"], "parts": _parts(part)}
            if isinstance(part, Tag) and part.name in HEADINGS
            else {"html": part.decode() if isinstance(part, Tag) else escape(part.text)}
            for part in self.body.children
        ]


def without_links(tag: Tag) -> str:
    """Returns a tag's inner HTML, fit to stand in a link on another page."""
    copy = parsed(tag.decode_contents())
    for each in copy(["a", "img"]):
        each.unwrap()
    return copy.decode().strip()


def _parts(heading: Tag) -> list[dict[str, str]]:
    """Search needs a heading's words apart from its markup, and the contents its links too."""
    parts: list[dict[str, str]] = []
    for child in heading.children:
        if not isinstance(child, Tag):
            parts.append({"text": child.text})
        elif child.name == "a" and child.has_attr("href"):
            parts.append({"text": child.text, "href": str(child["href"])})
        elif child.text:
            opening = child.decode().partition(">")[0]
            parts += [{"html": f"{opening}>"}, *_parts(child), {"html": f"</{child.name}>"}]
        else:
            parts.append({"html": child.decode()})
    return parts
