"""What each student wrote, without the handout, sorted by question."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from ..likeness.measure import LONGEST_COMPARED
from ..model.assignment import Assignment
from ..model.handout import Cell, Handout, Role, Slot, is_added
from ..model.questions import holds_prose, is_prompt, written_text
from ..model.solutions import solution_cells
from ..record.handed_out import HandedOut, texts_in
from ..repair.folder import read_folder
from ..repair.parse import looks_like_notebook, parse_file
from ..repair.submission import recognise
from ..support.errors import NeedsAPerson
from ..support.files import Files, digest, read_files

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
    notebooks: dict[str, str] = field(default_factory=dict)  # each one's name, by its digest

    def add(self, place: Location, language: str | None, text: str) -> None:
        text = re.sub(r"\r\n?", "\n", EMBEDDED_PICTURE.sub("…", text)).strip()
        earlier = self.texts.get((place, language))
        if text and text != earlier:
            whole = f"{earlier}\n\n{text}" if earlier else text
            self.texts[place, language] = whole[:LONGEST_COMPARED]


class WorkReader:
    def __init__(self, assignment: Assignment, earlier: Iterable[HandedOut]) -> None:
        self._assignment = assignment
        released = read_files(assignment.course.release(assignment.name))
        self._given = {*earlier, *texts_in(assignment.fixed_files | released)}
        self._given_ids = {each.cell_id for each in self._given}
        self._given_texts = {each.text.strip() for each in self._given}
        self._owners = {handout.name: _owners(handout) for handout in assignment.handouts}

    def given(self) -> dict[str | None, list[str]]:
        """Return every text that students were ever handed, by language."""
        texts: dict[str | None, list[str]] = defaultdict(list)
        languages = {handout.language for handout in self._assignment.handouts}
        for each in self._given:
            if script := SCRIPTS.get(PurePosixPath(each.file).suffix.lower()):
                texts[script].append(each.text)
            elif each.file.endswith(".ipynb"):  # an answer in words may quote any of it
                for language in [None, *languages] if each.is_code else [None]:
                    texts[language].append(each.text)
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
        """Read a student's work, from every version of the notebooks that is in their folder."""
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
            work.notebooks[digest({"": content})] = rebuilt.handout.file_name
            ids = {cell.cell_id for cell in found} - self._given_ids
            work.cell_ids |= {each for each in ids if not COUNTED_ID.fullmatch(each)}
        return problems

    def _read_cells(self, work: Work, handout: Handout, cells: list[Cell]) -> None:
        """Add the work in a rebuilt notebook, which has the instructor's cells once, in order."""
        slots, owners = iter(handout.slots), self._owners[handout.name]
        owner = owners[handout.slots[0]]
        for cell in cells:
            slot = None if is_added(cell) else next(slots)
            if slot:
                owner = owners[slot]
            source = cell["source"]
            if source.strip() in self._given_texts or (slot and slot.is_blank(source)):
                continue
            place = Location(handout.name, owner)
            if slot and holds_prose(slot):
                work.add(place, None, written_text(cell))
            else:
                language = handout.language if cell["cell_type"] == "code" else None
                work.add(place, language, cell["source"])


def _owners(handout: Handout) -> dict[Slot, str]:
    """Return the answer or task that each cell, and whatever a student adds below it, is about."""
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
