"""The gradebook's record of an assignment: bringing it into line with a release, and reading it.

Stock nbgrader refuses new cells once there are submissions. Here they get rows for each one.
"""

import json
from dataclasses import dataclass, field
from typing import Any

import nbformat
from nbgrader import api
from nbgrader.api import Comment, Grade, Gradebook, SubmittedNotebook
from sqlalchemy import insert, select

from ..model.assignment import Assignment, read_notebook
from ..model.course import Course
from ..model.handout import Handout, Role
from ..model.holds import CellKey
from ..support.errors import CannotRun
from .basis import adopt, bases_to_json, follow_points, has_marks, load_grades, save_grades
from .store import Store
from .tables import gradings, releases

KINDS = {
    Role.ANSWER: [api.SolutionCell],
    Role.TEST: [api.GradeCell],
    Role.WRITTEN: [api.GradeCell, api.SolutionCell],
    Role.TASK: [api.TaskCell],
}


@dataclass(frozen=True)
class Release:
    """The fields of an `Assignment` that nbgrader's tables have no place for."""

    strays: list[str] = field(default_factory=list)
    ever_released: list[str] = field(default_factory=list)


RELEASES = Store(releases, Release)


def not_released(name: str) -> CannotRun:
    return CannotRun(f"{name} is not in the gradebook yet. Run: rsq release {name}")


def registered(gradebook: Gradebook, course: Course, name: str) -> Assignment:
    row = gradebook.db.query(api.Assignment).filter_by(name=name).one_or_none()
    if row is None or not row.notebooks:
        raise not_released(name)
    handouts = [_load_handout(course, name, notebook) for notebook in row.notebooks]
    return Assignment(course, name, handouts, **vars(RELEASES.get(gradebook, name) or Release()))


def ever_released(gradebook: Gradebook, name: str) -> list[str]:
    return (RELEASES.get(gradebook, name) or Release()).ever_released


def registered_points(gradebook: Gradebook, name: str) -> dict[CellKey, float]:
    notebooks = gradebook.db.query(api.Notebook).join(api.Assignment).filter_by(name=name)
    return {(n.name, c.name): c.max_score for n in notebooks for c in n.grade_cells + n.task_cells}


def register(gradebook: Gradebook, assignment: Assignment) -> None:
    db = gradebook.db
    row = db.query(api.Assignment).filter_by(name=assignment.name).one_or_none()
    if row is None:
        row = api.Assignment(name=assignment.name, course_id=gradebook.course_id)
        db.add(row)
    old, marked_by = {notebook.name: notebook for notebook in row.notebooks}, _tests_of(row)
    points = registered_points(gradebook, assignment.name)
    for handout in assignment.handouts:
        notebook = old.pop(handout.name, None)
        if notebook is None:
            notebook = api.Notebook(name=handout.name)
            row.notebooks.append(notebook)
            notebook.submissions = [SubmittedNotebook(assignment=s) for s in list(row.submissions)]
        notebook.kernelspec = json.dumps(handout.metadata.get("kernelspec", {}))
        _register_sources(db, notebook, handout)
        _register_marked_cells(gradebook, notebook, handout)
    for notebook in old.values():
        for cell in notebook._base_cells:
            _remove(db, cell)
        for each in [*notebook.source_cells, *notebook.submissions, notebook]:
            db.delete(each)
    db.flush()
    db.expire_all()
    if _tests_of(row) != marked_by:
        _outdate_stock_marks(gradebook, assignment, points)
    follow_points(gradebook, assignment)
    release = Release(assignment.strays, assignment.ever_released)
    RELEASES.put(gradebook, {(assignment.name,): release})


def _tests_of(row: api.Assignment) -> set[tuple[Any, ...]]:
    """Describe each cell that carries points, with its points and text."""
    texts = {(n.name, cell.name): cell.source for n in row.notebooks for cell in n.source_cells}
    return {
        (n.name, cell.name, cell.max_score, texts.get((n.name, cell.name)))
        for n in row.notebooks
        for cell in [*n.grade_cells, *n.task_cells]
    }


def _outdate_stock_marks(
    gradebook: Gradebook, assignment: Assignment, points: dict[CellKey, float]
) -> None:
    """Note that work graded by stock nbgrader is out of date, which nbgrader cannot tell."""
    course, name = assignment.course, assignment.name
    ours = set(gradebook.db.scalars(select(gradings.c.student).filter_by(assignment=name)))
    unknown = {"work": "", "content": "", "rules": "", "holds": [], "notes": [], "blank": []}
    grades = {
        student: theirs
        for student, theirs in load_grades(gradebook, name).items()
        if student not in ours and (has_marks(theirs) or course.autograded(student, name).is_dir())
    }
    for student, theirs in grades.items():
        bases = bases_to_json(adopt(theirs, points, {}))
        gradebook.db.execute(
            insert(gradings).values(assignment=name, student=student, bases=bases, **unknown)
        )
    save_grades(gradebook, name, grades)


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


def _register_sources(db: Any, notebook: api.Notebook, handout: Handout) -> None:
    old = {cell.name: cell for cell in notebook.source_cells}
    for name, slot in handout.named.items():
        cell = old.pop(name, None) or api.SourceCell(name=name)
        cell.cell_type, cell.source = slot.cell["cell_type"], slot.cell["source"]
        cell.locked, cell.checksum = slot.is_locked, slot.cell["metadata"]["nbgrader"]["checksum"]
        if cell not in notebook.source_cells:
            notebook.source_cells.append(cell)
    for cell in old.values():
        db.delete(cell)


def _register_marked_cells(gradebook: Gradebook, notebook: api.Notebook, handout: Handout) -> None:
    db = gradebook.db
    old = {(type(cell), cell.name): cell for cell in notebook._base_cells}
    submissions = list(notebook.submissions)
    for name, slot in handout.named.items():
        for kind in KINDS.get(slot.role, []):
            cell = old.pop((kind, name), None)
            if cell is None:
                cell = kind(name=name, notebook=notebook)
                if kind is not api.SolutionCell:
                    cell.grades = [Grade(notebook=each) for each in submissions]
                if kind is not api.GradeCell:
                    cell.comments = [Comment(notebook=each) for each in submissions]
            if kind is not api.SolutionCell:
                cell.max_score, cell.cell_type = slot.points, slot.cell["cell_type"]
            db.add(cell)
    for cell in old.values():
        _remove(db, cell)


def _remove(db: Any, cell: api.BaseCell) -> None:
    by_hand = [g for g in cell.grades if g.manual_score is not None or g.extra_credit]
    by_hand += [comment for comment in cell.comments if comment.manual_comment]
    if by_hand:
        raise CannotRun(
            f"Nothing was released: {cell.name} has gone or changed its kind, and "
            f"{by_hand[0].student.id}'s hand mark or comment on it would be lost. "
            "Put the cell back; to drop the question, give it 0 points."
        )
    for row in [*cell.grades, *cell.comments, cell]:
        db.delete(row)
