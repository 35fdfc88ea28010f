"""Links and pictures, which are written for the course's folders, made to work on the site."""

import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote, unquote

from bs4 import Tag

from .page import Page

ELSEWHERE = re.compile(r"(?!attachment:|file:)[a-z][a-z\d+.-]+:|//", re.IGNORECASE)


def plain(path: Path) -> Path:
    """Makes a path absolute and without `..`, as a browser would. No link is followed."""
    return Path(os.path.normpath(path.absolute()))


def relink(pages: Sequence[Page], addresses: Mapping[Path, str]) -> None:
    """Points each link at its page, or at the place that `addresses` gives for a file.

    What leads nowhere is left as words, and is added to the page's faults.
    """
    by_source = {plain(page.source): page for page in pages}
    for page in pages:
        page.name_headings()
    for page in pages:
        for attribute in ("href", "src", "poster"):
            for tag in page.body.select(f"[{attribute}]:not(use)"):
                written = str(tag[attribute]).strip()
                if not ELSEWHERE.match(written):
                    tag[attribute] = _address(page, tag, written, by_source, addresses)
                if not tag[attribute]:
                    _leave_as_words(tag, attribute, written)
        for picture in page.body.select("img:not([alt])"):
            picture["alt"] = "A picture"
        for frame in page.body.select("iframe:not([title])"):
            frame["title"] = "An embedded page"


def _address(
    page: Page, tag: Tag, written: str, pages: Mapping[Path, Page], addresses: Mapping[Path, str]
) -> str:
    path, _, place = written.partition("#")
    path = unquote(path.partition("?")[0]).replace("\\", "/")
    target = plain(page.source.parent / path if path else page.source)
    if other := pages.get(target):
        found = _place_in(other, unquote(place))
        if place and not found:
            page.faults.append(f"the link {unquote(written)} names no heading")
        if other is page:
            return f"#{quote(found)}"
        return _from(page, f"{other.name}.html") + (found and f"#{quote(found)}")
    if target in addresses:
        return _from(page, addresses[target]) + (place and f"#{place}")
    # The manual is also read in its repository, where a link to any of its files is right.
    if not (page.name.startswith("manual/") and tag.name == "a" and os.path.lexists(target)):
        what = "picture" if tag.name == "img" else "link"
        page.faults.append(f"the {what} {unquote(written)} is not on the site")
    return ""


def _from(page: Page, address: str) -> str:
    return quote(posixpath.relpath(f"/{address}", posixpath.dirname(f"/{page.name}")))


def _place_in(page: Page, place: str) -> str:
    """Jupyter and GitHub each spell a heading in their own way, but with the same letters."""
    names = [str(tag[key]) for key in ("id", "name") for tag in page.body.select(f"[{key}]")]
    if not place or place in names:
        return place
    return next((name for name in names if _letters(name) == _letters(place)), "")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _leave_as_words(tag: Tag, attribute: str, written: str) -> None:
    del tag[attribute]
    if tag.name == "img":
        tag.replace_with(f"[Picture not shown: {tag.get('alt') or unquote(written)}]")
    elif tag.name == "a" and not tag.attrs:
        tag.unwrap()
