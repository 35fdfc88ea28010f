"""Everything on the instructor's side that decides an assignment's marks."""

import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from nbgrader import api
from nbgrader.utils import find_all_files

from .course import Course
from .errors import CannotRun
from .files import Files, digest
from .handout import Handout, Role
from .keys import Key, key_path, load_key


@dataclass(frozen=True)
class Assignment:
    course: Course
    name: str
    handouts: list[Handout]

    @classmethod
    def load(cls, course: Course, name: str) -> "Assignment":
        """As last released, by rsq or nbgrader. The gradebook has the hidden tests."""
        course.require_source(name)
        with course.gradebook() as gradebook:
            found = gradebook.db.query(api.Assignment).filter_by(name=name).one_or_none()
            if found is None or not found.notebooks:
                raise CannotRun(f"{name} is not in the gradebook yet. Run: rsq release {name}")
            return cls(course, name, [_load_handout(course, name, n) for n in found.notebooks])

    @property
    def source(self) -> Path:
        return self.course.source(self.name)

    @cached_property
    def key(self) -> Key:
        return load_key(self.source)

    @cached_property
    def files(self) -> Files:
        """The data and modules that come with the notebooks."""
        paths = find_all_files(str(self.source), [*self.course.layout.ignore, "*.ipynb"])
        return {Path(p).relative_to(self.source).as_posix(): Path(p).read_bytes() for p in paths}

    @cached_property
    def students_own_files(self) -> list[str]:
        """Those of `files` that students edit, so that their version counts."""
        names = self.course.autograde.exclude_overwriting.get(self.name, [])
        return [name.replace(os.sep, "/") for name in names]

    @cached_property
    def fixed_files(self) -> Files:
        """Those of `files` that replace a student's version."""
        return {
            name: data for name, data in self.files.items() if name not in self.students_own_files
        }

    @cached_property
    def starting_files(self) -> Files:
        """The others, as students got them: the copies in source/ may hold the solutions."""
        paths = {name: self.course.release(self.name) / name for name in self.students_own_files}
        return {name: path.read_bytes() for name, path in paths.items() if path.is_file()}

    @cached_property
    def solutions(self) -> Files:
        """The instructor's own work, as if it had been handed in."""
        paths = [self.source / handout.file_name for handout in self.handouts]
        return {path.name: path.read_bytes() for path in paths if path.is_file()}

    @cached_property
    def points(self) -> dict[tuple[str, str], float]:
        """By notebook and cell, in the order asked."""
        return {
            (handout.name, slot.name): slot.points
            for handout in self.handouts
            for slot in handout.slots
            if slot.points is not None
        }

    @cached_property
    def tests(self) -> list[tuple[str, str]]:
        """Those of `points` that are marked automatically."""
        return [(h.name, s.name) for h in self.handouts for s in h.slots if s.role == Role.TEST]

    @cached_property
    def fingerprint(self) -> str:
        """Changes when marks might. It is stored, so it must not depend on rsq's version."""
        cells = [
            (handout.name, slot.name, slot.points, slot.cell["cell_type"], slot.cell["source"])
            for handout in self.handouts
            for slot in handout.slots
            if slot.name or slot.cell["cell_type"] == "code"
        ]
        settings: list[object] = [self.course.limits.cell_seconds, self.course.config.Rsq]
        settings += self.students_own_files
        key = key_path(self.source)
        return digest(
            {
                **self.files,
                "/cells": json.dumps([cells, settings], sort_keys=True, default=str).encode(),
                "/key": key.read_bytes() if key.is_file() else b"",
            }
        )


def read_notebook(path: Path) -> nbformat.NotebookNode:
    """One of the instructor's notebooks."""
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise CannotRun(f"{path} is not a readable notebook: {error}") from error


def _load_handout(course: Course, assignment: str, row: api.Notebook) -> Handout:
    path = course.release(assignment) / f"{row.name}.ipynb"
    release_again = f"Run: rsq release {assignment}"
    if not path.is_file():
        raise CannotRun(f"{path} is missing. {release_again}")
    released = read_notebook(path)
    complete = nbformat.from_dict(released)
    stored = {cell.name: cell for cell in row.source_cells}
    points = {cell.name: cell.max_score for cell in [*row.grade_cells, *row.task_cells]}
    handout = Handout.of(row.name, complete, released)
    if handout.named.keys() != stored.keys():
        raise CannotRun(f"{path} and the gradebook have different cells. {release_again}")
    for cell, slot in zip(complete.cells, handout.slots, strict=True):
        if slot.name:
            cell.source = stored[slot.name].source
            cell.metadata.nbgrader.checksum = stored[slot.name].checksum
            cell.metadata.nbgrader.cell_type = cell.cell_type
        if slot.name in points:
            cell.metadata.nbgrader.points = points[slot.name]
    complete.metadata.kernelspec = json.loads(row.kernelspec or "{}") or {
        "name": "python3",
        "display_name": "Python 3",
    }
    return Handout.of(row.name, complete, released)
