"""What belongs on the site. Nothing that is not listed here is ever read for it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..authoring.packing import uses_helpers
from ..model.course import Course
from ..support.errors import CannotRun
from ..support.files import Files, walk
from ..support.imports import imported_by
from ..support.mentions import is_named_in
from .private import first_private_cell, private_place, strays_among

LESSONS = "course"
WELCOME = "README.md"
LITTER = (".*", "__pycache__", "*~")


@dataclass(frozen=True)
class Published:
    """The files of one folder that students get."""

    files: Files
    notebooks: dict[str, NotebookNode]  # those at the top of the folder, in order of name
    left_out: list[Path]


@dataclass(frozen=True)
class Contents:
    welcome: str  # Markdown, starting with the course's title
    lessons: Published
    assignments: dict[str, Published]

    @property
    def folders(self) -> dict[str, Published]:
        """By their prefix in JupyterLite."""
        return {"": self.lessons} | {f"assignments/{n}/": a for n, a in self.assignments.items()}

    @property
    def not_python(self) -> list[str]:
        """The notebooks that the browser cannot run, by their path in JupyterLite."""
        return [
            prefix + name
            for prefix, folder in self.folders.items()
            for name, notebook in folder.notebooks.items()
            if not is_python(notebook)
        ]

    @property
    def uses_helpers(self) -> bool:
        return any(uses_helpers(folder.files) for folder in self.folders.values())


def read_contents(course: Course) -> Contents:
    lessons = _published(course, LESSONS, course.root / LESSONS)
    assignments = {}
    for name in course.released:
        source = course.source(name)
        given = [path for path, _ in walk(source, LITTER)] if source.is_dir() else []
        if (found := _published(course, name, course.release(name), given)).notebooks:
            assignments[name] = found
    if not lessons.notebooks and not assignments:
        raise CannotRun(
            f"{course.root} has no lessons in {LESSONS}/ and no released assignment. Run rsq in a "
            "course folder, or release an assignment with: rsq release ASSIGNMENT"
        )
    return Contents(_welcome(course), lessons, assignments)


def read_text(path: Path) -> str:
    content = path.read_bytes()
    try:
        text = content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
    except UnicodeError:
        raise CannotRun(f"{path} is not in UTF-8. Save it in that encoding.") from None
    return text.replace("\r\n", "\n")


def as_markdown(name: str) -> str:
    return re.sub(r"[\\`*_$<>[\]]", r"\\\g<0>", name)


def _welcome(course: Course) -> str:
    path = course.root / LESSONS / WELCOME
    text = read_text(path).lstrip() if path.is_file() else ""
    title = as_markdown(course.layout.course_id or course.root.name)
    return text if text.startswith("# ") else f"# {title}\n\n{text}"


def _published(course: Course, title: str, folder: Path, given: Iterable[str] = ()) -> Published:
    """The notebooks, the files in `given`, and whatever those name or import."""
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
        text = "\n".join(texts).replace("%20", " ")
        wanted = {name for name in waiting if _is_used(name, text, modules)}
    at_top = {name: parsed[name] for name in notebooks if name in parsed}
    for name in strays_among(course, title, folder, files, at_top):
        del files[name]
        waiting.add(name)
    return Published(files, at_top, [folder / name for name in sorted(waiting)])


def code_of(notebook: NotebookNode) -> list[str]:
    """The notebook's cells of Python."""
    cells = notebook.cells if is_python(notebook) else []
    return [cell.source for cell in cells if cell.cell_type == "code"]


def is_python(notebook: NotebookNode) -> bool:
    return (
        str(notebook.metadata.get("kernelspec", {}).get("language", "python")).lower() == "python"
    )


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
        raise CannotRun(f"{path} is not a notebook that opens. Mend it, or move it away.") from None
    if private:
        raise CannotRun(
            f"Cell {private} of {path} holds a solution, a hidden test or someone's answer, so the "
            "site was not written. Move the notebook away, or release its assignment again."
        )
    return notebook
