"""One notebook of an assignment, as the instructor defined it."""

import json
import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from nbformat import NotebookNode
from nbgrader import utils

Cell = dict[str, Any]  # in the notebook format, with its source as one string
# A call of one of rsq_helpers' checks, up to the end of the name that it is given.
_CALL = r"""(?m)^[^#\n]*?\bcheck\.(?:{})\(\s*(?:name *= *)?["'](\w+)["']"""
CHECK = re.compile(_CALL.format("answer|number|numbers|choice|order|function|plot|writing"))
ANSWER_CHECK = re.compile(_CALL.format("answer"))


class Role(Enum):
    PLAIN = auto()  # no nbgrader metadata; students may edit it
    READ_ONLY = auto()
    ANSWER = auto()  # marked by the tests after it
    TEST = auto()
    WRITTEN = auto()  # an answer that a person marks
    TASK = auto()  # a prompt for work, done in other cells, that a person marks


@dataclass(frozen=True, eq=False)
class Slot:
    """A slot is one of the instructor's cells."""

    role: Role
    name: str  # nbgrader's grade_id; empty for a plain cell
    points: float | None
    cell: Cell  # with hidden tests and mark schemes; an answer holds its stub
    released: str  # the source that students were given

    @property
    def is_answer(self) -> bool:
        return self.role in (Role.ANSWER, Role.WRITTEN)

    @property
    def is_locked(self) -> bool:
        return self.role in (Role.READ_ONLY, Role.TEST, Role.TASK)

    def is_blank(self, source: str) -> bool:
        """Say whether an answer's text is empty, or is only its stub however spaced or quoted."""
        return source == self.released or _bare(source) in self._blanks

    @cached_property
    def _blanks(self) -> set[str]:
        stubs = [self.released, self.cell["source"]]
        if self.cell["cell_type"] == "code":  # deleting a comment answers nothing
            stubs += [re.sub(r"#.*", "", stub) for stub in stubs]
        return {"", *map(_bare, stubs)}

    @classmethod
    def of(cls, cell: NotebookNode, released: str) -> "Slot":
        graded = utils.is_grade(cell)
        if utils.is_task(cell):
            role = Role.TASK
        elif utils.is_solution(cell):
            role = Role.WRITTEN if graded else Role.ANSWER
        elif graded:
            role = Role.TEST
        else:
            role = Role.READ_ONLY if utils.is_locked(cell) else Role.PLAIN
        name = "" if role == Role.PLAIN else cell.metadata.nbgrader.grade_id
        points = float(cell.metadata.nbgrader.points) if graded or role == Role.TASK else None
        return cls(role, name, points, json.loads(json.dumps(cell)), released)


@dataclass(frozen=True)
class Handout:
    name: str  # without .ipynb
    slots: list[Slot]
    metadata: dict[str, Any]

    @classmethod
    def of(cls, name: str, complete: NotebookNode, released: NotebookNode) -> "Handout":
        pairs = zip(complete.cells, released.cells, strict=True)
        return cls(name, [Slot.of(cell, given.source) for cell, given in pairs], complete.metadata)

    @property
    def file_name(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def language(self) -> str:
        return language_of(self.metadata)

    @cached_property
    def named(self) -> dict[str, Slot]:
        return {slot.name: slot for slot in self.slots if slot.name}

    @cached_property
    def uses_helpers(self) -> bool:
        cells = (slot.cell for slot in self.slots if slot.cell["cell_type"] == "code")
        return any("rsq_helpers" in cell["source"] for cell in cells)

    @cached_property
    def solved(self) -> dict[str, str]:
        """Map each test to the variable that its `check.answer` compares with the solution's."""
        tests = (slot for slot in self.slots if slot.role == Role.TEST and self.uses_helpers)
        return {s.name: call[1] for s in tests if (call := ANSWER_CHECK.search(s.cell["source"]))}

    def locate(self, name: str) -> str:
        """Say where a cell is by its number, since Jupyter does not show an instructor its id."""
        return f"{self.file_name}, cell {self.slots.index(self.named[name]) + 1}"

    def slot_of(self, cell: Cell) -> Slot | None:
        """Find the named slot that a cell of a repaired or graded notebook fills."""
        return self.named.get(name_of(cell))

    def is_test(self, cell: Cell) -> bool:
        slot = self.slot_of(cell)
        return slot is not None and slot.role == Role.TEST

    def to_file(self, cells: list[Cell]) -> bytes:
        notebook = {"cells": cells, "metadata": self.metadata, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps(notebook).encode()


def language_of(metadata: dict[str, Any]) -> str:
    return str(metadata.get("kernelspec", {}).get("language", "python")).lower()


def is_added(cell: Cell) -> bool:
    """Say whether the student added this cell of a repaired or graded notebook."""
    return bool(cell["metadata"].get("rsq", {}).get("added"))


def name_of(cell: Cell) -> str:
    """Return nbgrader's id for the cell, or an empty string if it has none."""
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def _bare(source: str) -> str:
    """Drop blank lines and trailing spaces, and write every empty string in the same way."""
    lines = [line.rstrip() for line in source.strip().splitlines() if line.strip()]
    return re.sub(r"""(?:\br)?(["'])\1*\s*\1+""", '""', "\n".join(lines))
