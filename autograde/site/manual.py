"""Markdown pages on the site: the students' guide, and a folder written to be read on GitHub."""

from pathlib import Path
from urllib.parse import unquote

from jinja2 import Environment, StrictUndefined

from ..pages.setting import KINDS, macros_in
from ..support.errors import CannotRun
from ..support.template import TEMPLATE
from .contents import Contents, read_text
from .links import plain
from .page import HEADINGS, Page
from .prose import prose

GUIDE = TEMPLATE / "docs/students.md"


def markdown_page(name: str, source: Path, text: str, title: str) -> Page:
    """Makes a page, which is headed `title` if the text has no first or main heading."""
    page = Page(name, source)
    page.add(prose(text, macros_in(text), page.faults))
    first = page.body.find()
    page.entitle(first if first and first.name in HEADINGS else page.body.h1, title)
    return page


def guide_page(contents: Contents, has_exercises: bool) -> Page:
    """The guide's comments say which parts are left out here, or apply only to rsq's checks."""
    comments = Environment("<!--", "-->", undefined=StrictUndefined, trim_blocks=True)
    text = comments.from_string(read_text(GUIDE)).render(
        on_the_site=True,
        exercises=has_exercises,
        checks=contents.uses_helpers,
        own_numbers=contents.has_own_numbers,
    )
    return markdown_page("help/students", GUIDE, text, "Help")


def manual_pages(folder: Path) -> list[Page]:
    """Makes the pages in the order in which the README above the folder names them."""
    readme = folder.resolve().parent / "README.md"
    # Its table of pages comes last, after any links on the way.
    named = read_text(readme) if readme.is_file() else ""
    paths = sorted(folder.glob("*.md"), key=lambda p: (named.rfind(f"/{p.name})") % 10**9, p.name))
    if not paths:
        raise CannotRun(f"{folder} has no Markdown pages. Name another folder, or omit --manual.")
    return [
        markdown_page(f"manual/{path.stem}", path, read_text(path), path.stem)
        for path in paths
        if path.resolve() != GUIDE
    ]


def pictures_of(page: Page) -> dict[Path, str]:
    """Gives an address to each picture within its own folder that a page of the manual uses."""
    folder = page.source.parent
    names = (str(tag.get("src") or tag.get("href")) for tag in page.body.select("img, a"))
    return {
        path: f"manual/{path.relative_to(plain(folder)).as_posix()}"
        for path in (plain(folder / unquote(name)) for name in names)
        if path.suffix.lower() in KINDS and path.is_relative_to(plain(folder))
        if path.is_file() and path.resolve().is_relative_to(folder.resolve())
    }
