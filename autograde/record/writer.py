"""The one writer of graded work: batches of marks to the gradebook, and files to autograded/."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from nbgrader import api
from nbgrader.api import Comment, Grade, Gradebook, SubmittedAssignment
from sqlalchemy import bindparam, delete, insert, update

from ..judge.ids import IdEvidence
from ..model.assignment import Assignment
from ..model.holds import Cause, CellKey, Hold
from ..support.files import Files, replace_folder
from ..support.limits import MB
from .rows import add_submissions, rows_of
from .tables import gradings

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
    blank: list[CellKey] = field(default_factory=list)  # tests
    unanswered: set[CellKey] = field(default_factory=set)  # answer cells
    unchanged: set[CellKey] = field(default_factory=set)  # a hand mark on these still stands
    files: Files = field(default_factory=dict)
    fixed: list[str] = field(default_factory=list)  # more files, which the assignment has

    def packed(self, assignment: Assignment) -> "Graded":
        """Without the instructor's data, which may be large, for the way between processes."""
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
    """Returns the automatic marks that changed. Hand marks and comments are never touched.

    Marks go first, then files, and only then is the work noted as done, so that a run stopped at
    any point leaves the next one something to finish rather than something to discover.
    """
    db = gradebook.db
    marked = {graded.student: graded for graded in batch if graded.files}
    of_batch = (gradings.c.assignment == assignment.name) & gradings.c.student.in_(
        [graded.student for graded in batch]
    )
    # Writing first takes the database's lock, so that no hand mark arrives between read and write.
    db.execute(update(gradings).where(of_batch).values(rules=""))
    before = {row.student: row for row in db.execute(gradings.select().where(of_batch))}
    db.execute(delete(gradings).where(of_batch))
    db.execute(insert(gradings), [_grading_row(assignment, graded) for graded in batch])
    add_submissions(gradebook, assignment.name, marked)
    same_work = {g.student for g in batch if _is_same_work(before.get(g.student), g)}
    resubmitted = [g.student for g in batch if not g.files and g.student not in same_work]
    now_runs = [student for student in marked if _was_not_run(before.get(student))]
    _send_back_for_review(gradebook, assignment, resubmitted + now_runs)
    changes = _write_marks(gradebook, assignment, marked, same_work)
    _write_times(gradebook, assignment, [g for g in batch if g.files or g.timestamp])
    db.commit()

    _write_files(assignment, marked)
    db.execute(update(gradings).where(of_batch).values(rules=assignment.fingerprint))
    db.commit()
    return changes


def _write_files(assignment: Assignment, marked: dict[str, Graded]) -> None:
    """A batch shares one copy of each large file of the assignment's, if nobody may edit it."""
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


def _is_same_work(row: Any, graded: Graded) -> bool:
    """Whatever its time. A row from format 1 has the digest with the time in it."""
    return row is not None and row.content in (graded.content, graded.work)


def _was_not_run(row: Any) -> bool:
    return row is not None and any(hold["cause"] == Cause.UNGRADABLE for hold in row.holds)


def _grading_row(assignment: Assignment, graded: Graded) -> dict[str, Any]:
    kept = ("student", "work", "content", "notes", "blank", "id_used", "id_chosen")
    return {name: getattr(graded, name) for name in kept} | {
        "assignment": assignment.name,
        "rules": "",
        "holds": [hold.to_json() for hold in graded.holds],
        "id_evidence": graded.id_evidence and vars(graded.id_evidence),
    }


def _write_marks(
    gradebook: Gradebook, assignment: Assignment, marked: dict[str, Graded], same_work: set[str]
) -> list[Change]:
    db, theirs = gradebook.db, SubmittedAssignment.student_id.in_(marked)
    changes, grades, comments = [], [], []
    columns = (Grade.id, Grade.auto_score, Grade.manual_score, Grade.needs_manual_grade)
    for row in db.execute(rows_of(Grade, assignment.name, *columns).where(theirs)):
        graded, key = marked[row.student], (row.notebook, row.cell)
        score = graded.scores[key]
        if row.manual_score is None:
            to_review = score is None
        else:
            to_review = row.needs_manual_grade or key not in graded.unchanged
        comparable = row.auto_score is not None or row.student in same_work
        if comparable and score is not None and score != row.auto_score:
            changes.append(Change(row.student, *key, row.auto_score, score))
        grades.append({"row": row.id, "auto_score": score, "needs_manual_grade": to_review})
    for row in db.execute(rows_of(Comment, assignment.name, Comment.id).where(theirs)):
        blank = (row.notebook, row.cell) in marked[row.student].unanswered
        comments.append({"row": row.id, "auto_comment": "No response." if blank else None})
    _update(gradebook, Grade, grades)
    _update(gradebook, Comment, comments)
    return changes


def _write_times(gradebook: Gradebook, assignment: Assignment, batch: list[Graded]) -> None:
    times = {graded.student: graded.timestamp for graded in batch}
    submissions = (
        gradebook.db.query(SubmittedAssignment.student_id, SubmittedAssignment.id)
        .join(api.Assignment)
        .filter(SubmittedAssignment.student_id.in_(times), api.Assignment.name == assignment.name)
    )
    values = [{"row": row, "timestamp": times[student]} for student, row in submissions]
    _update(gradebook, SubmittedAssignment, values)


def _update(gradebook: Gradebook, kind: Any, values: list[dict[str, Any]]) -> None:
    if values:
        gradebook.db.execute(update(kind.__table__).filter_by(id=bindparam("row")), values)


def _send_back_for_review(
    gradebook: Gradebook, assignment: Assignment, students: list[str]
) -> None:
    """Where the earlier work or the new could not be run, no cell is known to be unchanged."""
    if students:
        query = rows_of(Grade, assignment.name, Grade.id).where(
            SubmittedAssignment.student_id.in_(students), Grade.manual_score.is_not(None)
        )
        hand_marked = [row.id for row in gradebook.db.execute(query)]
        flag = update(Grade.__table__).where(Grade.id.in_(hand_marked))
        gradebook.db.execute(flag.values(needs_manual_grade=True))
