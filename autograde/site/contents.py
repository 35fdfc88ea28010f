"""What belongs on the site. Nothing that is not listed here is ever read for it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from ..authoring.packing import uses_helpers
from ..keys import OWN_NUMBERS
from ..model.course import Course
from ..support.errors import CannotRun
from ..support.files import Files, walk
from ..support.imports import imported_by
from ..support.mentions import is_named_in
from .private import first_private_cell, private_place, strays_among
from .schedule import Dates, read_schedule

LESSONS = "course"
WELCOME = "README.md"
LITTER = (".*", "__pycache__", "*~")


@dataclass(frozen=True)
class Published:
    """Holds the files of one folder that students get."""

    folder: Path
    files: Files
    notebooks: dict[str, NotebookNode]  # those at the top of the folder, in order of name
    left_out: list[Path]


@dataclass(frozen=True)
class Contents:
    name: str  # the title, if the welcome has none
    welcome: str  # Markdown
    lessons: Published
    assignments: dict[str, Published]  # those that are open
    dates: dict[str, Dates]  # of every released assignment

    @property
    def folders(self) -> dict[str, Published]:
        """Maps each prefix in JupyterLite to the folder that is published there."""
        return {"": self.lessons} | {f"assignments/{n}/": a for n, a in self.assignments.items()}

    @property
    def not_python(self) -> list[str]:
        """Lists the JupyterLite paths of the notebooks that the browser cannot run."""
        return [
            prefix + name
            for prefix, folder in self.folders.items()
            for name, notebook in folder.notebooks.items()
            if not is_python(notebook)
        ]

    @property
    def uses_helpers(self) -> bool:
        return any(uses_helpers(folder.files) for folder in self.folders.values())

    @property
    def has_own_numbers(self) -> bool:
        return any(OWN_NUMBERS in folder.files for folder in self.assignments.values())


def read_contents(course: Course) -> Contents:
    lessons = _published(course, LESSONS, course.root / LESSONS)
    schedule = read_schedule(course)
    dates = {name: schedule.get(name, Dates()) for name in course.released}
    opened = [name for name in dates if dates[name].is_open]
    assignments = {}
    for name in opened:
        source = course.source(name)
        given = [path for path, _ in walk(source, LITTER)] if source.is_dir() else []
        if (found := _published(course, name, course.release(name), given)).notebooks:
            assignments[name] = found
    if not lessons.notebooks and not assignments and len(opened) == len(dates):
        raise CannotRun(
            f"{course.root} has no lessons in {LESSONS}/ and no released assignment. Run rsq in a "
            "course folder, or release an assignment with: rsq release ASSIGNMENT"
        )
    path = lessons.folder / WELCOME
    welcome = read_text(path) if path.is_file() else ""
    return Contents(
        course.layout.course_id or course.root.name, welcome, lessons, assignments, dates
    )


def read_text(path: Path) -> str:
    content = path.read_bytes()
    try:
        text = content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
    except UnicodeError:
        raise CannotRun(f"{path} is not in UTF-8. Save it in that encoding.") from None
    return text.replace("\r\n", "\n")


def _published(course: Course, title: str, folder: Path, given: Iterable[str] = ()) -> Published:
    """Gathers the notebooks, the files in `given`, and whatever those name or import."""
    waiting = {name for name, _ in walk(folder, LITTER)} if folder.is_dir() else set()
    notebooks = sorted(
        (name for name in waiting if re.fullmatch(r"[^/]+\.ipynb", name)), key=_order
    )
    wanted = waiting & {*notebooks, *given, WELCOME}
    files: Files = {}
    parsed = {}
    while wanted := {name for name in wanted if (folder / name).is_file()}:
        waiting -= wanted
        texts, modules = [], set()
        for name in sorted(wanted):
            if private := private_place(course, folder / name):
                raise CannotRun(
                    f"{folder / name} leads into {private}, which is private. Remove the link, or "
                    "put a copy in its place if students may have the file."
                )
            files[name] = (folder / name).read_bytes()
            if name.endswith(".ipynb"):
                parsed[name] = _read_notebook(course, folder / name)
                files[name] = read_text(folder / name).encode()
                texts += [cell.source for cell in parsed[name].cells]
                modules |= imported_by(code_of(parsed[name]))
            elif name.endswith((".py", ".md")) and not name.startswith("rsq_helpers/"):
                texts.append(files[name].decode(errors="replace"))
                modules |= imported_by(texts[-1:]) if name.endswith(".py") else set()
        text = "\n".join(texts)
        text += f"\n{unquote(unescape(text))}"  # as a link spells a file's name
        wanted = {name for name in waiting if _is_used(name, text, modules)}
    at_top = {name: parsed[name] for name in notebooks if name in parsed}
    for name in strays_among(course, title, folder, files, at_top):
        del files[name]
        waiting.add(name)
    return Published(folder, files, at_top, [folder / name for name in sorted(waiting)])


def code_of(notebook: NotebookNode) -> list[str]:
    """Returns the notebook's cells of Python."""
    cells = notebook.cells if is_python(notebook) else []
    return [cell.source for cell in cells if cell.cell_type == "code"]


def is_python(notebook: NotebookNode) -> bool:
    return language_of(notebook) == "python"


def language_of(notebook: NotebookNode) -> str:
    return str(notebook.metadata.get("kernelspec", {}).get("language", "python")).lower()


def _order(name: str) -> str:
    """Puts week2 before week10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.lower())


def _is_used(name: str, text: str, modules: set[str]) -> bool:
    return is_named_in(text, name) or name.split("/")[0] in modules


def _read_notebook(course: Course, path: Path) -> NotebookNode:
    text = read_text(path)
    try:
        notebook: NotebookNode = nbformat.reads(text, as_version=4)
        private = first_private_cell(course, notebook)
    except (ValueError, AttributeError, KeyError, TypeError, nbformat.ValidationError):
        raise CannotRun(f"{path} is not a notebook that opens. Fix it, or move it away.") from None
    if private:
        raise CannotRun(
            f"Cell {private} of {path} holds a solution, a hidden test or someone's answer, so the "
            "site was not written. Move the notebook away, or release its assignment again."
        )
    return notebook
