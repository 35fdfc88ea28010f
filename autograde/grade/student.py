"""Grading one student's folder. Whatever is in it, the rest of the class goes on."""

import errno
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..assignment import Assignment
from ..errors import CannotRun, NeedsAPerson
from ..files import Files, digest
from ..handout import Cell, Handout, Role, is_added
from ..judge.notebook import Judged, verdict_of
from ..judge.obstacles import missing_packages
from ..record.writer import CellKey, Graded
from ..repair.folder import read_folder
from ..run.job import Run
from .marking import mark


def grade_student(assignment: Assignment, student: str, run: Run) -> Graded:
    folder, work = assignment.course.submitted(student, assignment.name), ""
    try:
        handed_in = read_folder(assignment.course, folder)
        work = digest(handed_in.files)
        timestamp = _timestamp(assignment, folder) if "timestamp.txt" in handed_in.files else None
        marked = mark(assignment, handed_in.files, run, student)
        notebooks = {n.handout.file_name: n.handout.to_file(n.cells) for n in marked.notebooks}
    except NeedsAPerson as problem:
        return Graded(student, work, str(problem))
    except CannotRun:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        cause = f"{type(error).__name__}: {error}"[:300]
        return Graded(student, work, f"Grading failed ({cause}). Check the files and the key.")

    scores: dict[CellKey, float | None] = dict.fromkeys(assignment.points, 0)
    unanswered, unchanged = set(), set()
    for notebook in marked.notebooks:
        name = notebook.handout.name
        scores |= {(name, cell): score for cell, score in notebook.scores.items()}
        unanswered |= {(name, cell) for cell in notebook.unanswered}
        unchanged |= {(name, cell) for cell in _unchanged(assignment, student, notebook)}
    graded_before = assignment.course.autograded(student, assignment.name)
    for handout in assignment.handouts:
        if handout.file_name not in notebooks and not (graded_before / handout.file_name).exists():
            unchanged |= {(handout.name, cell) for cell in handout.named}  # still not handed in
    ids = [notebook.student_id for notebook in marked.notebooks if notebook.student_id is not None]
    return Graded(
        student,
        work,
        notes=handed_in.notes + marked.notes,
        doubts=list(_doubts(marked.notebooks)),
        id_used=ids[0] if ids else None,
        timestamp=timestamp,
        scores=scores,
        unanswered=unanswered,
        unchanged=unchanged,
        files=_without_notebooks(marked.files) | notebooks,
    )


def _timestamp(assignment: Assignment, folder: Path) -> datetime | None:
    try:
        found: datetime | None = assignment.course.layout.get_existing_timestamp(str(folder))
    except Exception:
        raise NeedsAPerson(
            "timestamp.txt holds no time. Write one such as 2027-01-31 17:00:00 UTC, or remove it."
        ) from None
    return found


def _without_notebooks(files: Files) -> Files:
    """nbgrader takes every notebook in a graded folder for one of the assignment's."""
    return {
        name: data for name, data in files.items() if "/" in name or not name.endswith(".ipynb")
    }


def _doubts(notebooks: list[Judged]) -> Iterator[str]:
    undecided: dict[str, list[str]] = defaultdict(list)
    for notebook in notebooks:
        for cell in notebook.cells:
            slot = notebook.handout.slot_of(cell)
            if slot and (verdict := verdict_of(cell)) and notebook.scores[slot.name] is None:
                undecided[verdict.message].append(slot.name)
    for reason, names in undecided.items():
        yield f"Mark {', '.join(names)} by hand. {reason}"
    if missing := sorted({name for notebook in notebooks for name in missing_packages(notebook)}):
        yield (
            f"Tests failed after importing {', '.join(missing[:5])}, which rsq cannot find. "
            "To allow that, install it and grade with --force."
        )


def _unchanged(assignment: Assignment, student: str, notebook: Judged) -> set[str]:
    """The cells whose hand marks were given to the same work as is here now."""
    handout = notebook.handout
    path = assignment.course.autograded(student, assignment.name) / handout.file_name
    with suppress(OSError, ValueError, KeyError):
        before = _work_by_mark(handout, json.loads(path.read_bytes())["cells"])
        now = _work_by_mark(handout, notebook.cells)
        return {name for name, work in now.items() if before.get(name) == work}
    return set()


def _work_by_mark(handout: Handout, cells: list[Cell]) -> dict[str, list[str]]:
    """A written answer is marked on its own text and the cells added below it, a test on the
    code above it, and a task on anything that the student wrote."""
    work: dict[str, list[str]] = {}
    code: list[str] = []
    everything: list[str] = []
    answer: list[str] = []
    for cell in cells:
        slot, text = handout.slot_of(cell), "".join(cell["source"])
        shown = [text, json.dumps(cell.get("attachments") or {}, sort_keys=True)]
        if not is_added(cell):
            answer = []
        answer += shown
        if slot and slot.role == Role.WRITTEN:
            work[slot.name] = answer
        elif slot and slot.role == Role.TEST:
            work[slot.name] = list(code)
        if not (slot and slot.is_locked):
            everything += shown
            if cell["cell_type"] == "code" and not (slot and slot.role == Role.WRITTEN):
                code.append(text)
    return work | {slot.name: everything for slot in handout.slots if slot.role == Role.TASK}
