"""Hand marks as the gradebook has them, whoever wrote them. Writers hold an exclusive lock."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from nbgrader import api
from nbgrader.api import Comment, Grade, Gradebook, SubmittedAssignment
from sqlalchemy import Select, Table, and_, bindparam, select
from sqlalchemy.exc import OperationalError

from ..model.assignment import Assignment
from ..model.holds import Cause, CellKey
from . import tables
from .basis import EARLIER_MARKS, EarlierMark
from .penalties import Penalties
from .result import Mark, Result
from .rows import add_submissions, rows_of, update_rows
from .store import Store
from .tables import gradings

GRADE_COLUMNS = {  # by their fields in GradeRow
    "grade_id": Grade.id,
    "auto": Grade.auto_score,
    "manual": Grade.manual_score,
    "extra": Grade.extra_credit,
    "flagged": Grade.needs_manual_grade,
}
DatabaseUnavailable = OperationalError  # it is locked, full or out of reach


@dataclass(frozen=True)
class MarkerChoice:
    """What a marker chooses. The score and the comment follow from it and the rubric."""

    items: tuple[str, ...] = ()
    points: float | None = None  # in place of the items' sum
    note: str = ""  # the free comment, or the reason for an override
    again: bool = False  # it was given to earlier work, and does not count until it is confirmed


@dataclass(frozen=True)
class Ticks:
    """What the review page last saved for one answer. Its fields are stored by name.

    Where nbgrader's score or comment now differs, someone has changed it with another tool.
    """

    items: tuple[str, ...] = ()
    points: float | None = None
    note: str = ""
    score: float | None = None
    comment: str | None = None  # on a test, nbgrader has no place for one, so it is only here
    by: str = ""
    comment_by: str = ""  # whoever has since changed the comment alone
    at: str = ""  # in ISO 8601

    @classmethod
    def from_stored(cls, items: Sequence[str] = (), **fields: Any) -> "Ticks":
        return cls(tuple(items), **fields)


TICKS = Store(tables.ticks, Ticks.from_stored)


@dataclass(frozen=True)
class GradeRow:
    """All that is stored of one student's mark on one question."""

    student: str
    grade_id: str = ""  # empty until the submission has rows
    comment_id: str = ""
    auto: float | None = None
    manual: float | None = None
    extra: float | None = None
    flagged: bool = True  # nbgrader's needs_manual_grade
    comment: str | None = None
    ticks: Ticks = Ticks()
    earlier: EarlierMark | None = None
    work: str = ""
    is_ungradable: bool = False
    is_being_graded: bool = False

    @property
    def is_empty(self) -> bool:
        """Whether neither `rsq grade` nor a person has reached this answer."""
        return not (self.work or self.is_ungradable) and self.auto is None and self.manual is None

    @property
    def again(self) -> bool:
        return self.flagged and self.manual is not None

    @property
    def score_is_ours(self) -> bool:
        return self.manual == self.ticks.score

    @property
    def comment_is_ours(self) -> bool:
        return self.comment == self.ticks.comment

    @property
    def is_ours(self) -> bool:
        return self.score_is_ours and self.comment_is_ours

    @property
    def marker(self) -> str:
        """Who gave the score. It is empty for one from formgrader, which keeps no name."""
        return self.ticks.by if self.score_is_ours else ""

    @cached_property
    def mark(self) -> MarkerChoice:
        """The marker's choice. A score and comment from formgrader read as typed in by hand."""
        ticks, note = self.ticks, self.ticks.note
        items = ticks.items if self.score_is_ours or self.manual is not None else ()
        if not self.comment_is_ours:
            from_items = set((ticks.comment or "").splitlines()) - {"", *note.splitlines()}
            lines = (self.comment or "").splitlines()
            note = "\n".join(line for line in lines if line not in from_items).strip()
        points = ticks.points if self.score_is_ours else self.manual
        return MarkerChoice(items, points, note, self.again)


def forget_reads(gradebook: Gradebook) -> None:
    """End the transaction, so that the next read sees what others have written."""
    gradebook.db.rollback()


def released_checksums(gradebook: Gradebook, assignment: str) -> set[str]:
    query = select(api.SourceCell.checksum).join(api.Notebook).join(api.Assignment)
    return set(gradebook.db.scalars(query.where(api.Assignment.name == assignment)))


def work_as_graded(gradebook: Gradebook, assignment: str) -> dict[str, str]:
    """Return the digest of each student's files, as `rsq grade` last saw them."""
    query = select(gradings.c.student, gradings.c.work).filter_by(assignment=assignment)
    return {row.student: row.work for row in gradebook.db.execute(query)}


def read_rows(
    gradebook: Gradebook, assignment: Assignment, key: CellKey, only: Collection[str] | None = None
) -> dict[str, GradeRow]:
    """Read one question's rows, for everyone whose work has been graded or for `only` some."""
    is_test, wanted = key in assignment.tests, {"students": list(only or ())}
    grades, comments, graded = (
        gradebook.db.connection().execute(query, wanted).all()
        for query in _queries(assignment.name, key, only is None)
    )
    found: dict[str, dict[str, Any]] = defaultdict(dict)
    for student, _, _, ticks, earlier, *values in grades:
        found[student] = dict(zip(GRADE_COLUMNS, values, strict=True))
        if earlier:
            found[student]["earlier"] = EarlierMark(**earlier)
        if ticks:
            found[student]["ticks"] = Ticks.from_stored(**ticks)
            found[student]["comment"] = ticks["comment"] if is_test else None
    for row in comments:
        found[row.student].update(comment_id=row.id, comment=row.manual_comment or None)
    for student, work, rules, holds in graded:
        found[student].update(
            work=work,
            is_being_graded=not rules,
            is_ungradable=any(hold["cause"] == Cause.UNGRADABLE for hold in holds),
        )
    return {student: GradeRow(student, **values) for student, values in found.items()}


@cache  # building them takes longer than running them
def _queries(name: str, key: CellKey, for_everyone: bool) -> list[Select[Any]]:
    """Build the queries for a question's grades, its comments, and the gradings."""
    this = (api.Notebook.name == key[0]) & (api.BaseCell.name == key[1])
    student = SubmittedAssignment.student_id

    def is_theirs(table: Table) -> Any:
        wanted = zip(table.primary_key, (name, student, *key), strict=True)
        return and_(*(column == value for column, value in wanted))

    ours = (tables.ticks, tables.earlier_marks)
    grades = rows_of(Grade, name, *(table.c.fields for table in ours), *GRADE_COLUMNS.values())
    for table in ours:
        grades = grades.outerjoin(table, is_theirs(table))
    grades = grades.where(this)
    comments = rows_of(Comment, name, Comment.id, Comment.manual_comment).where(this)
    graded = select(*gradings.c["student", "work", "rules", "holds"]).filter_by(assignment=name)
    if for_everyone:
        return [grades, comments, graded]
    wanted: Any = bindparam("students", expanding=True)
    theirs = student.in_(wanted)
    return [
        grades.where(theirs),
        comments.where(theirs),
        graded.where(gradings.c.student.in_(wanted)),
    ]


def write_rows(
    gradebook: Gradebook, assignment: Assignment, key: CellKey, rows: Sequence[GradeRow]
) -> None:
    if not rows:
        return
    grades = [
        {"row": r.grade_id, "manual_score": r.manual, "needs_manual_grade": r.flagged} for r in rows
    ]
    update_rows(gradebook, Grade, grades)
    comments = [{"row": r.comment_id, "manual_comment": r.comment} for r in rows if r.comment_id]
    update_rows(gradebook, Comment, comments)
    theirs = {(assignment.name, row.student, *key): row for row in rows}
    TICKS.put(gradebook, {place: row.ticks for place, row in theirs.items()})
    EARLIER_MARKS.put(gradebook, {place: row.earlier for place, row in theirs.items()})
    store_penalties(gradebook, assignment, [row.student for row in rows])


def add_rows_for_ungradable(gradebook: Gradebook, assignment: Assignment, student: str) -> None:
    """Add the rows for hand marks on work that could not be run, and note when it came in."""
    add_submissions(gradebook, assignment.name, [student])
    time = assignment.course.time_handed_in(student, assignment.name)
    gradebook.find_submission(assignment.name, student).timestamp = time
    gradebook.db.flush()


def store_penalties(
    gradebook: Gradebook, assignment: Assignment, students: Collection[str]
) -> None:
    """Store these students' late penalties again, since a penalty moves with each hand mark."""
    row = gradebook.find_assignment(assignment.name)
    if row.duedate is None:
        return
    penalties = Penalties(gradebook, assignment)
    theirs = SubmittedAssignment.student_id.in_(students)
    times = gradebook.db.query(SubmittedAssignment.student_id, SubmittedAssignment.timestamp)
    late = {
        student: Result(student, seconds_late=seconds)
        for student, time in times.filter_by(assignment_id=row.id).filter(theirs)
        if (seconds := penalties.seconds_late(student, time))
    }
    if late:
        scores = rows_of(Grade, assignment.name, Grade.score, Grade.needs_manual_grade)
        # Naming the cells lets SQLite use its index of grades.
        cells = api.BaseCell.name.in_({cell for _, cell in assignment.points})
        scores = scores.where(SubmittedAssignment.student_id.in_(late), cells)
        for student, notebook, cell, score, flagged in gradebook.db.execute(scores):
            late[student].marks[notebook, cell] = Mark(None if flagged else score, False)
        penalties.store(list(late.values()))
