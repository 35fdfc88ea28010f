"""The one writer of graded work: batches of marks to the gradebook, and files to autograded/."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from nbgrader import api
from nbgrader.api import Comment, Gradebook, SubmittedAssignment
from sqlalchemy import delete, insert, update

from ..judge.ids import IdEvidence
from ..model.assignment import Assignment
from ..model.holds import Cause, CellKey, Hold
from ..model.marked_work import has_outputs, work_in_autograded
from ..support.files import Files, replace_folder
from ..support.limits import MB
from .basis import Bases, Basis, Grades, bases_from_json, bases_to_json, load_grades, save_grades
from .rows import add_submissions, rows_of, update_rows
from .tables import gradings
from .transactions import transaction

ANY_WRITING = 0o222


@dataclass
class Graded:
    """One submission, ready to be recorded. If it could not be run, it has no scores or files."""

    student: str
    work: str = ""
    content: str = ""
    holds: list[Hold] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    id_used: str | None = None
    id_chosen: str | None = None
    id_evidence: IdEvidence | None = None
    timestamp: datetime | None = None
    scores: dict[CellKey, float | None] = field(default_factory=dict)
    blank: list[CellKey] = field(default_factory=list)  # tests that were not attempted
    unanswered: set[CellKey] = field(default_factory=set)  # answer cells left as given
    marked_work: dict[CellKey, str] = field(default_factory=dict)  # the digest of each answer
    files: Files = field(default_factory=dict)
    fixed: list[str] = field(default_factory=list)  # files to copy from the assignment's own

    def packed(self, assignment: Assignment) -> "Graded":
        """Return a copy without the instructor's data, which is slow to send between processes."""
        given = assignment.fixed_files
        fixed = [name for name in given if self.files.get(name) is given[name]]
        files = {name: self.files[name] for name in self.files.keys() - fixed}
        return replace(self, files=files, fixed=fixed)


class Change(NamedTuple):
    student: str
    notebook: str
    cell: str
    before: float | None  # None for a test that is new
    after: float


def record(gradebook: Gradebook, assignment: Assignment, batch: list[Graded]) -> list[Change]:
    """Store a batch of graded work, and return the automatic marks that changed.

    Hand marks and comments are never touched. Marks go first, then files, and only then is the work
    noted as done, so that the next run finishes one that was stopped at any point.
    """
    db, name = gradebook.db, assignment.name
    students = [graded.student for graded in batch]
    marked = {graded.student: graded for graded in batch if graded.files}
    of_batch = (gradings.c.assignment == name) & gradings.c.student.in_(students)
    changes, rows = [], []
    with transaction(gradebook, exclusive=True):  # no hand mark arrives between read and write
        before = {row.student: row for row in db.execute(gradings.select().where(of_batch))}
        add_submissions(gradebook, name, marked)
        grades = load_grades(gradebook, name, students)
        for graded in batch:
            row, theirs = before.get(graded.student), grades[graded.student]
            changes += _take_scores(graded, theirs, _is_same_content(row, graded))
            bases = _review_hand_marks(assignment, graded, theirs, row)
            rows.append(_grading_row(assignment, graded, bases))
        save_grades(gradebook, name, grades)
        db.execute(delete(gradings).where(of_batch))
        db.execute(insert(gradings), rows)
        _write_comments(gradebook, assignment, marked)
        _write_times(gradebook, assignment, [g for g in batch if g.files or g.timestamp])
    _write_files(assignment, marked)
    with transaction(gradebook):
        db.execute(update(gradings).where(of_batch).values(rules=assignment.fingerprint))
    return changes


def _write_files(assignment: Assignment, marked: dict[str, Graded]) -> None:
    """Write the graded folders. They share one copy of each large, read-only file."""
    course = assignment.course
    mode = int(str(course.autograde.permissions), 8)
    fixed: dict[str, bytes | Path] = dict(assignment.fixed_files)
    for student, graded in marked.items():
        folder = course.autograded(student, assignment.name)
        replace_folder(folder, {name: fixed[name] for name in graded.fixed} | graded.files, mode)
        course.share_with_group(folder)
        if not mode & ANY_WRITING:
            large = (name for name in graded.fixed if len(assignment.fixed_files[name]) >= MB)
            fixed |= {name: folder / name for name in large}


def _is_same_content(row: Any, graded: Graded) -> bool:
    """Say whether the files are those last graded. Format 1 kept only a digest with the time."""
    return row is not None and row.content in (graded.content, graded.work)


def _take_scores(graded: Graded, grades: Grades, is_same_content: bool) -> list[Change]:
    changes = []
    for key, score in graded.scores.items():
        grade = grades[key]
        if (grade.auto is not None or is_same_content) and score not in (None, grade.auto):
            changes.append(Change(graded.student, *key, grade.auto, score or 0))
        grade.auto = score
    return changes


def _review_hand_marks(assignment: Assignment, graded: Graded, grades: Grades, row: Any) -> Bases:
    """Flag the hand marks that were given for other work, and return the new bases.

    Work that could not be run has no cells, so a mark on it is for all of its files.
    """
    now = {
        key: Basis.of(
            grades[key].auto if key in grades else None,
            points,
            graded.marked_work.get(key, f"files {graded.content}"),
        )
        for key, points in assignment.points.items()
    }
    stored = bases_from_json(row.bases) if row else {}
    by_hand = {key: grade for key, grade in grades.items() if grade.manual is not None}
    before = now | {key: stored.get(key) or now[key]._replace(work="") for key in by_hand}
    # Stock nbgrader, or an earlier rsq, graded these, and stored no digest of the outputs.
    if rough := [key for key in by_hand if not has_outputs(before[key].work)]:
        was_run = row is None or all(hold["cause"] != Cause.UNGRADABLE for hold in row.holds)
        is_same = _is_same_content(row, graded) and row.id_used == graded.id_used
        if is_same and was_run == bool(graded.files):
            work = {key: now[key].work for key in rough}
        else:
            found = work_in_autograded(assignment, graded.student) if was_run else {}
            found = {key: found[key] for key in rough if key in found and not grades[key].flagged}
            work = {key: before[key].work or found.get(key, "") for key in rough}
        before |= {key: before[key]._replace(work=work[key]) for key in rough}
    for key, grade in grades.items():
        grade.review(before[key], now[key])
    return now


def _grading_row(assignment: Assignment, graded: Graded, bases: Bases) -> dict[str, Any]:
    kept = ("student", "work", "content", "notes", "blank", "id_used", "id_chosen")
    return {name: getattr(graded, name) for name in kept} | {
        "assignment": assignment.name,
        "rules": "",
        "holds": [hold.to_json() for hold in graded.holds],
        "id_evidence": graded.id_evidence and vars(graded.id_evidence),
        "bases": bases_to_json(bases),
    }


def _write_comments(
    gradebook: Gradebook, assignment: Assignment, marked: dict[str, Graded]
) -> None:
    query = rows_of(Comment, assignment.name, Comment.id)
    comments = []
    for row in gradebook.db.execute(query.where(SubmittedAssignment.student_id.in_(marked))):
        blank = (row.notebook, row.cell) in marked[row.student].unanswered
        comments.append({"row": row.id, "auto_comment": "No response." if blank else None})
    update_rows(gradebook, Comment, comments)


def _write_times(gradebook: Gradebook, assignment: Assignment, batch: list[Graded]) -> None:
    times = {graded.student: graded.timestamp for graded in batch}
    submissions = (
        gradebook.db.query(SubmittedAssignment.student_id, SubmittedAssignment.id)
        .join(api.Assignment)
        .filter(SubmittedAssignment.student_id.in_(times), api.Assignment.name == assignment.name)
    )
    values = [{"row": row, "timestamp": times[student]} for student, row in submissions]
    update_rows(gradebook, SubmittedAssignment, values)
