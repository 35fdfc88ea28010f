"""What each student wrote, without the handout, sorted by question."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from ..likeness.measure import LONGEST_COMPARED
from ..model.assignment import Assignment
from ..model.handout import Cell, Handout, Role, Slot, is_added
from ..model.questions import holds_prose, is_prompt, written_text
from ..model.solutions import solution_cells
from ..repair.folder import read_folder
from ..repair.parse import looks_like_notebook, parse_file
from ..repair.submission import recognise
from ..support.errors import NeedsAPerson
from ..support.files import Files

SOLUTIONS = "(solutions)"  # takes part as one more student
SCRIPTS = {".py": "python", ".r": "r", ".jl": "julia", ".m": "octave", ".sql": "sql"}
EMBEDDED_PICTURE = re.compile(r"(?<=;base64,)[\w+/=]{100,}")
COUNTED_ID = re.compile(r".{0,7}|[a-z_-]*\d{0,4}")  # such as cell-12, which tools hand out in order


class Location(NamedTuple):
    notebook: str  # empty for the scripts beside the notebooks
    cell: str  # the answer or task that the text belongs to; empty where there is none


@dataclass
class Work:
    """`texts` are by place and language; prose has no language."""

    student: str
    partners: list[str] = field(default_factory=list)  # in their group, with the same work
    texts: dict[tuple[Location, str | None], str] = field(default_factory=dict)
    cell_ids: set[str] = field(default_factory=set)  # random ones that the handout lacks

    def add(self, place: Location, language: str | None, text: str) -> None:
        text = re.sub(r"\r\n?", "\n", EMBEDDED_PICTURE.sub("…", text)).strip()
        earlier = self.texts.get((place, language))
        if text and text != earlier:
            whole = f"{earlier}\n\n{text}" if earlier else text
            self.texts[place, language] = whole[:LONGEST_COMPARED]


class WorkReader:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        slots = [slot for handout in assignment.handouts for slot in handout.slots]
        self._given_ids = {slot.cell.get("id") for slot in slots}
        self._owners = {handout.name: _owners(handout) for handout in assignment.handouts}

    def given(self) -> dict[str | None, list[str]]:
        """By language, all that students were handed."""
        texts: dict[str | None, list[str]] = defaultdict(list)
        for handout in self._assignment.handouts:
            for slot in handout.slots:
                texts[None].append(slot.released)  # an answer may quote any of it
                if slot.cell["cell_type"] == "code":
                    texts[handout.language].append(slot.released)
        handed_out = self._assignment.fixed_files | self._assignment.starting_files
        for _, language, text in _scripts(handed_out):
            texts[language].append(text)
        return texts

    def solutions(self) -> Work:
        assignment, work = self._assignment, Work(SOLUTIONS)
        for handout in assignment.handouts:
            solved = solution_cells(assignment, handout)
            self._read_cells(work, handout, [solved.get(s.name, s.cell) for s in handout.slots])
        own = {
            n: data for n, data in assignment.files.items() if n in assignment.students_own_files
        }
        for _, language, text in _scripts(own):
            work.add(Location("", ""), language, text)
        return work

    def student(self, student: str) -> Work:
        """Every version of the notebooks that is in their folder counts."""
        assignment, work = self._assignment, Work(student)
        folder = assignment.course.submitted(student, assignment.name)
        files = dict(sorted(read_folder(assignment.course, folder).files.items()))
        problems = self._read_notebooks(work, files)
        for name, language, text in _scripts(files):
            if name not in assignment.fixed_files and not assignment.was_handed_out(
                name, files[name]
            ):
                work.add(Location("", ""), language, text)
        if problems and not work.texts:
            raise problems[0]
        return work

    def _read_notebooks(self, work: Work, files: Files) -> list[NeedsAPerson]:
        assignment, problems = self._assignment, []
        notebooks = {name: data for name, data in files.items() if looks_like_notebook(name, data)}
        if not notebooks:
            problems.append(NeedsAPerson("There is no notebook."))
        for name, content in notebooks.items():
            try:
                found = parse_file(name, content, assignment.course.limits)
                rebuilt = recognise(assignment.handouts, name, found)
            except NeedsAPerson as problem:
                problems.append(problem)
                continue
            self._read_cells(work, rebuilt.handout, rebuilt.cells)
            ids = {cell.cell_id for cell in found} - self._given_ids
            work.cell_ids |= {each for each in ids if not COUNTED_ID.fullmatch(each)}
        return problems

    def _read_cells(self, work: Work, handout: Handout, cells: list[Cell]) -> None:
        """A rebuilt notebook has each of the instructor's cells once, in order."""
        slots, owners = iter(handout.slots), self._owners[handout.name]
        owner = owners[handout.slots[0]]
        for cell in cells:
            slot = None if is_added(cell) else next(slots)
            if slot:
                owner = owners[slot]
                if slot.is_blank(cell["source"]):
                    continue
            place = Location(handout.name, owner)
            if slot and holds_prose(slot):
                work.add(place, None, written_text(cell))
            else:
                language = handout.language if cell["cell_type"] == "code" else None
                work.add(place, language, cell["source"])


def _owners(handout: Handout) -> dict[Slot, str]:
    """The answer or task that each cell, and whatever a student adds below it, is about."""
    asked = [slot for slot in handout.slots if slot.is_answer or slot.role == Role.TASK]
    owners, passed, is_introducing = {}, 0, True
    for slot in handout.slots:
        if slot in asked:
            passed, is_introducing = passed + 1, False
        elif is_prompt(slot):
            is_introducing = True
        at = passed if is_introducing else passed - 1
        owners[slot] = asked[at].name if at < len(asked) else ""
    return owners


def _scripts(files: Files) -> Iterator[tuple[str, str, str]]:
    for name, content in files.items():
        if language := SCRIPTS.get(PurePosixPath(name).suffix.lower()):
            yield name, language, content.decode("utf-8-sig", "replace")
