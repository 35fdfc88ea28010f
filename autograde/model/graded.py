"""The one reader of a graded notebook, whichever grader ran it: its answers, verdicts and id.

The judge leaves what it found in each test cell, under `metadata.rsq`. Stock nbgrader without the
judge leaves nothing there.
"""

import json
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

from rsq_helpers.grader import OBSERVATION, STUDENT_ID
from rsq_helpers.marking import Outcome, Verdict
from rsq_helpers.personal import normalise_id

from .assignment import Assignment
from .handout import Cell, Handout, Role, is_added, name_of
from .questions import Question

LONGEST_ID = 128


@dataclass(frozen=True)
class Finding:
    """A finding is what the judge concluded about one test."""

    verdict: Verdict
    given: float | str | None = None  # the answer, if it was short
    slips: list[Verdict] = field(default_factory=list)  # every slip that the answer shows
    wrong_options: list[str] = field(default_factory=list)  # each student has their own letters
    ratio: float | None = None  # a wrong number divided by the right one
    right: str = ""  # the start of the right answer, if this one was not it

    def store_in(self, cell: Cell) -> None:
        verdicts = [{**vars(v), "outcome": v.outcome.value} for v in (self.verdict, *self.slips)]
        cell["metadata"]["rsq"] = {**vars(self), "verdict": verdicts[0], "slips": verdicts[1:]}


def finding_of(test: Cell) -> Finding | None:
    stored = test["metadata"].get("rsq", {})
    if "verdict" not in stored:
        return None
    verdict, *slips = (
        Verdict(**{**each, "outcome": Outcome(each["outcome"])})
        for each in (stored["verdict"], *stored.get("slips", ()))
    )
    return Finding(**{**stored, "verdict": verdict, "slips": slips})


def verdict_of(test: Cell) -> Verdict | None:
    finding = finding_of(test)
    return finding.verdict if finding else None


def graded_path(assignment: Assignment, student: str, handout: Handout) -> Path:
    return assignment.course.autograded(student, assignment.name) / handout.file_name


def read_cells(path: Path) -> list[Cell]:
    """Read all of a notebook's cells, hidden tests included. An unreadable one has none."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [{**cell, "source": "".join(cell["source"])} for cell in cells]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def first_error(cell: Cell) -> dict[str, str] | None:
    return next((out for out in cell.get("outputs", ()) if out["output_type"] == "error"), None)


def observation(cell: Cell, question: str) -> dict[str, Any] | None:
    """Return the cell's last report on `question`, so that a student has only one guess."""
    for output in reversed(cell.get("outputs", ())):
        seen = output.get("data", {}).get(OBSERVATION)
        if isinstance(seen, dict) and seen.get("question") == question:
            return seen
    return None


def id_used(handout: Handout, cells: list[Cell]) -> str | None:
    """Return the id that the student's own numbers came from, or None if there are none.

    It is the id that the instructor's own cell saw, whatever ids the student tried elsewhere.
    """
    for cell in cells:
        slot = handout.slot_of(cell)
        if slot and slot.is_locked and (seen := observation(cell, STUDENT_ID)):
            return normalise_id(seen.get("value"))[:LONGEST_ID]
    return None


def answer_cells(question: Question, cells: list[Cell]) -> list[Cell]:
    """List a question's answer cells, with any that were added just below a written answer."""
    own = question.answer_cells(cells)
    if question.slot.role != Role.WRITTEN or not own:
        return own
    after = cells[cells.index(own[-1]) + 1 :]
    return own + list(takewhile(is_added, after))


def is_unanswered(question: Question, cells: list[Cell]) -> bool:
    """Say whether the question was left blank. A task never is, as its work may be anywhere."""
    own = answer_cells(question, cells)
    test = next((cell for cell in cells if name_of(cell) == question.slot.name), None)
    if test and (verdict := verdict_of(test)):
        return verdict.outcome == Outcome.UNATTEMPTED
    slots = {slot.name: slot for slot in question.answers}
    return bool(own) and all(
        name_of(cell) in slots and slots[name_of(cell)].is_blank(cell["source"]) for cell in own
    )
