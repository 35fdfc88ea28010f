"""What each student wrote for the hand-marked questions, read from the graded notebooks."""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..model.assignment import Assignment
from ..model.graded import answer_cells, graded_path, id_used, is_unanswered, read_cells
from ..model.handout import Cell, Role, Slot, name_of
from ..model.questions import Question, holds_prose, written_text
from ..model.solutions import Delimiters, solution_cells
from ..pages.setting import PICTURE_NAMED
from ..pages.wording import shortened
from ..support.files import digest
from .questions import ReviewQuestion

WORD = re.compile(r"\w+")
LONGEST_NUMBERS = 300


class Answer(NamedTuple):
    words: str
    is_prose: bool  # otherwise it is code
    given: str  # a digest of what the question showed this student, such as their own numbers
    numbers: str  # the plain text of what the question showed this student
    extras: str  # a digest of its pictures, outputs and further cells; empty if it has none
    is_blank: bool
    id_used: str  # the id that the student's own numbers came from

    @property
    def is_only_prose(self) -> bool:
        return self.is_prose and not self.extras and not self.is_blank


class Answers:
    """This reads each graded notebook once for all its questions, and again only if it changes."""

    def __init__(self, assignment: Assignment, questions: Sequence[ReviewQuestion]) -> None:
        self._assignment, self._questions = assignment, questions
        self._handouts = {handout.name: handout for handout in assignment.handouts}
        self._path = cache(self._find)  # formatting a path costs more than checking the file
        self._read: dict[Path, tuple[object, dict[str, Answer]]] = {}

    def of(self, student: str, question: ReviewQuestion) -> Answer | None:
        """Return the answer, or None for a test or a notebook that is missing or unreadable."""
        if question.is_test:
            return None
        notebook = question.handout.name
        path = self._path(student, notebook)
        try:
            status = path.stat()
        except OSError:
            return None
        stamp = (status.st_mtime_ns, status.st_size, status.st_ino)
        if path not in self._read or self._read[path][0] != stamp:
            cells = self.cells(student, notebook)
            asked = (q for q in self._questions if cells and q.handout.name == notebook)
            own_id = id_used(self._handouts[notebook], cells) or ""
            answers = {q.id: _answer(q.parts, cells, student, own_id) for q in asked}
            self._read[path] = stamp, answers
        return self._read[path][1].get(question.id)

    def cells(self, student: str, notebook: str) -> list[Cell]:
        return read_cells(self._path(student, notebook))

    def _find(self, student: str, notebook: str) -> Path:
        return graded_path(self._assignment, student, self._handouts[notebook])


def prose_of(slot: Slot, cell: Cell) -> str | None:
    """Return a written answer's prose, or None if the student typed anything else in the cell."""
    if slot.role != Role.WRITTEN or name_of(cell) != slot.name:
        return None
    text = written_text(cell)
    if cell["cell_type"] != "code":
        return text
    outside = set(WORD.findall(_source(cell))) - set(WORD.findall(f"{text} {slot.released} r"))
    return text if holds_prose(slot) and not outside else None


def model_cells(assignment: Assignment, question: ReviewQuestion) -> list[Cell]:
    """Return the instructor's answer or, for a task, its mark scheme."""
    slot = question.parts.slot
    if slot.role != Role.TASK:
        solutions = solution_cells(assignment, question.handout)
        return question.parts.answer_cells(list(solutions.values()))
    given = set(slot.released.splitlines()) - {""}
    scheme = "\n".join(line for line in slot.cell["source"].splitlines() if line not in given)
    text = Delimiters(assignment.course.config).removed_from(scheme).strip()
    return [{**slot.cell, "source": text}] if text else []


def _answer(question: Question, cells: list[Cell], student: str, own_id: str) -> Answer:
    slot, own = question.slot, answer_cells(question, cells)
    prose = prose_of(slot, own[0]) if own else None
    words = "\n\n".join(map(_source, own) if prose is None else [prose, *map(_source, own[1:])])
    # A task's work may be anywhere in the notebook.
    besides = cells if slot.role == Role.TASK else own[1:]
    extras: list[object] = [(_source(cell), _shown(cell)) for cell in besides]
    extras += _shown(own[0]) if own and prose is None else []
    extras += [cell["attachments"] for cell in own if cell.get("attachments")]
    if PICTURE_NAMED.search(words):  # two students' files may have the same name
        extras.append(student)
    givens = question.given_cells(cells)
    given = _digest([(_source(cell), _shown(cell)) for cell in givens])
    numbers = shortened(" ".join(map(_printed, givens)).strip(), LONGEST_NUMBERS)
    is_blank = is_unanswered(question, cells)
    return Answer(words, prose is not None, given, numbers, _digest(extras), is_blank, own_id)


def _digest(things: Sequence[object]) -> str:
    return digest({"": json.dumps(things).encode()}) if things else ""


def _source(cell: Cell) -> str:
    return "".join(cell["source"]).strip()


def _printed(cell: Cell) -> str:
    outputs = cell.get("outputs", ())
    texts = (o.get("text") or o.get("data", {}).get("text/markdown", "") for o in outputs)
    return " ".join(" ".join(map("".join, texts)).split())


def _shown(cell: Cell) -> list[object]:
    return [o.get("data") or o.get("text") or o.get("evalue") for o in cell.get("outputs", ())]
