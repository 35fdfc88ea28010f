"""The pages to read. They are made here, and Sphinx adds the theme, the contents and search."""

import json
import re
import shlex
import sys
from copy import copy
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..authoring.packing import students_zip
from ..support.errors import CannotRun
from ..support.files import Files, write_files
from .contents import LESSONS, WELCOME, Contents, is_python
from .figures import extract_figures, thumbnail
from .lesson import lesson_page
from .links import plain, relink
from .lite import FOLDER, address_of
from .live.markup import code_cells, leave_explorers_still
from .live.python import lesson_data, needs_ipywidgets
from .manual import guide_page, manual_pages, markdown_page, pictures_of
from .page import Page, without_links
from .prose import parsed
from .pyodide import Pyodide
from .schedule import Dates
from .templating import fill
from .tools import run_tool

RESERVED = ("index", "search", "genindex")
CALCULATOR = "tools/calculator"


@dataclass(frozen=True)
class Card:
    """Holds what the front page shows of a lesson or an assignment."""

    page: str
    title: Markup
    tagline: Markup
    thumbnail: str = ""
    dates: Dates | None = None
    about: str = ""
    exercises: tuple[tuple[str, str], ...] = ()  # the id and the name of each

    @classmethod
    def of(cls, page: Page, **more: Any) -> "Card":
        forms = page.body.select("form.exercise")
        exercises = tuple((str(form["id"]), str(form["data-name"])) for form in forms)
        title = Markup(without_links(page.heading))
        return cls(page.name, title, Markup(page.tagline), exercises=exercises, **more)


def build_pages(
    contents: Contents, pyodide: Pyodide, manual: Path | None, work: Path, site: Path
) -> list[str]:
    """Writes the pages, and returns their faults, each with the name of its file."""
    folder = contents.lessons.folder
    front = markdown_page("index", folder / WELCOME, contents.welcome, contents.name)
    lessons = [_lesson(contents, name) for name in contents.lessons.notebooks]
    has_exercises = any(page.body.select("form.exercise") for page in lessons)
    guides = [guide_page(contents, has_exercises), *(manual_pages(manual) if manual else [])]
    pictures = {path: name for page in guides for path, name in pictures_of(page).items()}
    relink([front, *lessons, *guides], _addresses(contents) | pictures)

    files = {name: path.read_bytes() for path, name in pictures.items()}
    lesson_cards = []
    tools: list[Page] = []
    for page in lessons:
        notebook = contents.lessons.notebooks[page.source.name]
        if page.body.select("[data-cell]"):
            page.add(lesson_data(code_cells(notebook), contents, pyodide))
        tools = tools or _calculator(page)
        small = thumbnail(page)
        files |= small | extract_figures(page)
        about = str(notebook.metadata.get("description") or "")
        lesson_cards.append(Card.of(page, thumbnail=next(iter(small), ""), about=about))
        if is_python(notebook):
            button = fill("run.html", address=address_of(page.source.name))
            page.heading.insert_after(parsed(button))
    if lessons:
        files["lessons.zip"] = students_zip("lessons", contents.lessons.files)
    assignments = {name: _assignment(contents, name) for name in contents.assignments}
    for name, page in assignments.items():
        files[f"{page.name}.zip"] = students_zip(name, contents.assignments[name].files)
    cards = [Card.of(page, dates=contents.dates[name]) for name, page in assignments.items()]
    front.add(fill("index.html", lessons=lesson_cards, assignments=cards, tools=tools))

    write_files(site, files)
    groups = {
        "Lessons": lessons,
        "Assignments": list(assignments.values()),
        "Tools": tools,
        "Help": guides[:1],
        "Manual": guides[1:],
    }
    faults = [f"{p.source.name}: {fault}" for p in (front, *lessons, *guides) for fault in p.faults]
    return [*dict.fromkeys(faults), *_run_sphinx(front, groups, work, site)]


def _lesson(contents: Contents, name: str) -> Page:
    source = contents.lessons.folder / name
    if source.stem in RESERVED:
        raise CannotRun(
            f"The site needs the name {source.stem} for itself. Rename {LESSONS}/{name}."
        )
    page = lesson_page(source.stem, source, contents.lessons.notebooks[name])
    if needs_ipywidgets(contents.lessons) and leave_explorers_still(page.body):
        page.faults.append(
            f"an explorer is only a picture, because {LESSONS}/rsq_helpers is from an older rsq. "
            "Replace that folder with the one in a course that `rsq init` has just made"
        )
    return page


def _calculator(lesson: Page) -> list[Page]:
    """Makes a page for the calculator alone, if this lesson has it."""
    cell = lesson.body.select_one(".code-cell:has(> .explorer[data-name='calculator'])")
    if not cell:
        return []
    cell, page = copy(cell), Page(CALCULATOR, lesson.source)
    for code in cell.select(".cell_input, details.hide, .note"):
        code.extract()
    data = lesson.body.select_one("[data-lesson]")
    page.add(fill("calculator.html", explorer=Markup(f"{cell}{data}")))
    return [page]


def _assignment(contents: Contents, name: str) -> Page:
    """Makes an assignment's page, with the title of its notebook if it has only one."""
    assignment = contents.assignments[name]
    first, *others = assignment.notebooks.values()
    card = None if others else Card.of(lesson_page(name, Path(f"{name}.ipynb"), first))
    page = Page(f"assignments/{name}", assignment.folder)
    runnable = [file for file, notebook in assignment.notebooks.items() if is_python(notebook)]
    html = fill(
        "assignment.html",
        name=name,
        quoted=shlex.quote(name),
        title=card.title if card else name,
        tagline=card.tagline if card else "",
        dates=contents.dates[name],
        addresses={file: address_of(f"assignments/{name}/{file}") for file in runnable},
    )
    page.add(html)
    return page


def _addresses(contents: Contents) -> dict[Path, str]:
    """JupyterLite serves every published file. A link to an assignment leads to its page."""
    addresses = {
        plain(published.folder / name): f"{FOLDER}/files/{prefix}{name}"
        for prefix, published in contents.folders.items()
        for name in published.files
    }
    for name, assignment in contents.assignments.items():
        for part in (".", *assignment.notebooks):
            addresses[plain(assignment.folder / part)] = f"assignments/{name}.html"
    return addresses


def _run_sphinx(front: Page, groups: dict[str, list[Page]], work: Path, site: Path) -> list[str]:
    sources: Files = {}
    menu = {caption: [page.name for page in pages] for caption, pages in groups.items() if pages}
    for page in (front, *(page for pages in groups.values() for page in pages)):
        document = {"outline": page.outline(), "menu": menu if page is front else {}}
        sources[f"source/{page.name}.page"] = json.dumps(document).encode()
    settings = f"from {__package__}.sphinx_settings import *\nproject = {front.title!r}\n"
    write_files(
        work, sources | {"conf.py": f"{settings}html_title = {escape(front.title)!r}".encode()}
    )
    options = ["--quiet", "--no-color", "--conf-dir", ".", "--doctree-dir", "doctrees"]
    said = run_tool("Sphinx", [sys.executable, "-m", "sphinx", *options, "source", str(site)], work)
    return [re.sub(r"^.*?source[/\\]", "", line) for line in said.splitlines() if line.strip()]
