"""Everything on the instructor's side that decides an assignment's marks."""

import ast
import json
import os
from codecs import BOM_UTF8
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import nbformat

from ..keys import Key, key_files, load_key
from ..support.errors import UnreadableNotebook
from ..support.files import Files, digest, read_files, walk
from .course import Course
from .handout import Handout, Role


@dataclass(frozen=True)
class Assignment:
    course: Course
    name: str
    handouts: list[Handout]
    strays: list[str] = field(default_factory=list)  # files in source/ that are no part of it
    ever_released: list[str] = field(default_factory=list)  # the digest of each file handed out

    @property
    def source(self) -> Path:
        return self.course.source(self.name)

    @cached_property
    def key(self) -> Key:
        return load_key(self.source)

    @cached_property
    def files(self) -> Files:
        """These are the data and modules that come with the notebooks."""
        found = walk(self.source, [*self.course.layout.ignore, "*.ipynb"])
        paths = {name: Path(entry) for name, entry in found if entry.is_file()}
        return {name: path.read_bytes() for name, path in paths.items() if name not in self.strays}

    @cached_property
    def students_own_files(self) -> list[str]:
        """Name the files that students edit, so that their own version counts."""
        names = self.course.autograde.exclude_overwriting.get(self.name, [])
        return [name.replace(os.sep, "/") for name in names]

    @cached_property
    def fixed_files(self) -> Files:
        """These files replace any version that a student hands in."""
        return {
            name: data for name, data in self.files.items() if name not in self.students_own_files
        }

    @cached_property
    def starting_files(self) -> Files:
        """Read the files that students edit from release/, since source/ may hold the solutions."""
        paths = {name: self.course.release(self.name) / name for name in self.students_own_files}
        return {name: path.read_bytes() for name, path in paths.items() if path.is_file()}

    @cached_property
    def solutions(self) -> Files:
        """Read the instructor's notebooks as if they had been handed in."""
        paths = [self.source / handout.file_name for handout in self.handouts]
        return {path.name: path.read_bytes() for path in paths if path.is_file()}

    @cached_property
    def points(self) -> dict[tuple[str, str], float]:
        """Map each question's notebook and cell to its points, in the order asked."""
        return {
            (handout.name, slot.name): slot.points
            for handout in self.handouts
            for slot in handout.slots
            if slot.points is not None
        }

    @cached_property
    def tests(self) -> list[tuple[str, str]]:
        """List the notebook and cell of each question that is marked automatically."""
        return [(h.name, s.name) for h in self.handouts for s in h.slots if s.role == Role.TEST]

    @property
    def cells_and_settings(self) -> list[object]:
        """List the cells and settings that can decide a mark."""
        cells = [
            (handout.name, slot.name, slot.points, slot.cell["cell_type"], slot.cell["source"])
            for handout in self.handouts
            for slot in handout.slots
            if slot.name or slot.cell["cell_type"] == "code"
        ]
        chosen = {
            name: value for name, value in self.course.config.Rsq.items() if name != "publish"
        }
        limits = [self.course.limits.cell_seconds, chosen]
        return [cells, [*limits, *self.students_own_files]]

    @cached_property
    def fingerprint(self) -> str:
        """This digest changes when marks might. It is stored, so rsq's version must not move it."""
        files = self.files | self._solutions_that_are_keys()
        for path in key_files(self.source):
            name = f"/{path.name}"
            while name in files:  # packages have files of one name, such as __init__.py
                name = f"/{name}"
            files[name] = path.read_bytes()
        files |= {name: _meaning(code) for name, code in files.items() if name.endswith(".py")}
        rules = json.dumps(self.cells_and_settings, sort_keys=True, default=str)
        return digest({**files, "/cells": rules.encode()})

    def _solutions_that_are_keys(self) -> Files:
        """Gather the code of every solution, if `check.answer` takes right answers from them."""
        if not any(handout.solved for handout in self.handouts):
            return {}
        return {
            f"/{handout.name}/{slot.name}.py": cell.source.encode()
            for handout in self.handouts
            if (path := self.source / handout.file_name).is_file()
            for cell in read_notebook(path).cells
            if cell.cell_type == "code" and (slot := handout.slot_of(cell)) and slot.is_answer
        }

    def was_handed_out(self, name: str, content: bytes) -> bool:
        """Say whether this is the instructor's file, from this release or an earlier one."""
        return file_digest(name, content) in self._handed_out

    @cached_property
    def _handed_out(self) -> set[str]:
        folder = self.course.release(self.name)
        versions = [*self.files.items(), *(read_files(folder).items() if folder.is_dir() else ())]
        return {*self.ever_released, *(file_digest(*each) for each in versions)}


def file_digest(name: str, content: bytes) -> str:
    """Digest a file so that the result is the same whichever system's editor saved it."""
    return digest({name: content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").rstrip()})[:16]


def _meaning(code: bytes) -> bytes:
    """Strip code of its comments and layout, in a form that every version of Python gives alike."""

    def spelled(node: object) -> object:
        if isinstance(node, ast.AST):
            parts = {name: spelled(part) for name, part in ast.iter_fields(node) if part != []}
            return [type(node).__name__, {n: p for n, p in parts.items() if p != "None"}]
        return list(map(spelled, node)) if isinstance(node, list) else ascii(node)

    try:
        return json.dumps(spelled(ast.parse(code))).encode()
    except (SyntaxError, ValueError, RecursionError):
        return code


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))


def read_notebook(path: Path) -> nbformat.NotebookNode:
    """Read one of the instructor's notebooks, or say why it cannot be read."""
    try:
        return nbformat.read(path, as_version=4)
    except (AttributeError, ValueError, nbformat.ValidationError) as error:
        raise UnreadableNotebook(f"{path} is not a readable notebook: {error}") from error
