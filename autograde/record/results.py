"""Where every student stands on an assignment. Each summary, export and page starts from this."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from nbgrader import api
from nbgrader.api import Grade, Gradebook, SubmittedAssignment
from sqlalchemy import select

from rsq_helpers.personal import normalise_id

from ..assignment import Assignment
from ..repair.folder import work_digest
from .penalties import Penalties
from .rows import rows_of
from .tables import gradings


class Status(StrEnum):
    GRADED = "graded"
    AWAITING_HAND_MARKS = "awaiting hand marks"
    NEEDS_A_PERSON = "needs a person"
    NOT_GRADED = "not graded yet"  # handed in, or changed, since the last `rsq grade`
    NOT_HANDED_IN = "not handed in"


class Mark(NamedTuple):
    score: float | None  # as nbgrader counts it; None until it is marked, or marked again
    by_hand: bool


@dataclass
class Result:
    student: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    status: Status = Status.NOT_HANDED_IN
    problem: str = ""  # the cause and the next step, if it needs a person
    marks: dict[tuple[str, str], Mark] = field(default_factory=dict)  # by notebook and cell
    timestamp: datetime | None = None  # in UTC
    seconds_late: float = 0
    late_doubt: str = ""  # why there is no timestamp, if the work may have been late
    penalty: float = 0  # on the marks so far
    repairs: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # why a mark may be unfair
    id_used: str | None = None
    flags: list[str] = field(default_factory=list)  # doubts about the id, for the instructor

    @property
    def subtotal(self) -> float:
        """The marks so far, before any penalty."""
        return round(sum(mark.score or 0 for mark in self.marks.values()), 6)

    @property
    def score(self) -> float | None:
        """The final mark. There is none until everything is marked."""
        return round(self.subtotal - self.penalty, 6) if self.status == Status.GRADED else None


def class_results(gradebook: Gradebook, assignment: Assignment) -> list[Result]:
    """For everyone in the gradebook or in submitted/, in order of id."""
    db, name = gradebook.db, assignment.name
    people = {row.id: row for row in db.execute(select(api.Student.__table__))}
    handed_in = set(assignment.course.students_who_submitted(name))
    grading = {row.student: row for row in db.execute(gradings.select().filter_by(assignment=name))}
    times = dict(
        db.query(SubmittedAssignment.student_id, SubmittedAssignment.timestamp)
        .filter_by(assignment_id=gradebook.find_assignment(name).id)
        .all()
    )
    marks = _marks(gradebook, assignment)
    penalties = Penalties(gradebook, assignment)

    results = []
    for student in sorted(people.keys() | handed_in):
        result = Result(student, timestamp=times.get(student))
        if person := people.get(student):
            result.first_name, result.last_name = person.first_name or "", person.last_name or ""
            result.email = person.email or ""
        if row := grading.get(student):
            result.repairs, result.doubts, result.id_used = row.notes, row.doubts, row.id_used
        if student in handed_in and not _is_current(assignment, result, row, marks[student]):
            result.status = Status.NOT_GRADED
        elif student in handed_in or row or _has_marks(marks[student]):  # not just an extension
            _settle(result, marks[student], row.problem if row else None)
        result.seconds_late = penalties.seconds_late(student, result.timestamp)
        result.penalty = sum(penalties.by_notebook(result).values())
        result.late_doubt = penalties.doubt(result) if student in handed_in else ""
        if result.status == Status.GRADED and (problem := penalties.problem(result)):
            result.status, result.problem = Status.NEEDS_A_PERSON, problem
        results.append(result)
    _flag_ids(results, people)
    return results


def _marks(gradebook: Gradebook, assignment: Assignment) -> dict[str, dict[tuple[str, str], Mark]]:
    marks: dict[str, dict[tuple[str, str], Mark]] = defaultdict(dict)
    keys = {key: key for key in assignment.points}  # one copy of each, for a large class
    columns = (Grade.auto_score, Grade.manual_score, Grade.extra_credit, Grade.needs_manual_grade)
    rows = gradebook.db.execute(rows_of(Grade, assignment.name, *columns))
    for student, notebook, cell, auto, manual, extra, to_review in rows:
        score = auto if manual is None else manual
        score = None if score is None or to_review else score + (extra or 0)
        marks[student][keys[notebook, cell]] = Mark(score, manual is not None)
    return marks


def _has_marks(marks: dict[tuple[str, str], Mark]) -> bool:
    return any(mark.score is not None or mark.by_hand for mark in marks.values())


def _is_current(
    assignment: Assignment, result: Result, grading: Any, marks: dict[tuple[str, str], Mark]
) -> bool:
    course = assignment.course
    folder = course.submitted(result.student, assignment.name)
    if grading is not None:
        return grading.rules == assignment.fingerprint and grading.work == work_digest(
            course, folder
        )
    # Graded by stock nbgrader, if at all, which goes by the timestamp.
    return (
        bool(marks)
        and course.autograded(result.student, assignment.name).is_dir()
        and course.layout.get_existing_timestamp(str(folder)) == result.timestamp
    )


def _settle(result: Result, marks: dict[tuple[str, str], Mark], problem: str | None) -> None:
    complete = bool(marks) and all(mark.score is not None for mark in marks.values())
    if problem and not (complete and all(mark.by_hand for mark in marks.values())):
        result.status, result.problem = Status.NEEDS_A_PERSON, problem
    elif marks:
        result.marks = marks
        result.status = Status.GRADED if complete else Status.AWAITING_HAND_MARKS


def _flag_ids(results: list[Result], people: dict[str, Any]) -> None:
    users: dict[str | None, list[str]] = defaultdict(list)
    for result in results:
        users[result.id_used].append(result.student)
    for result in results:
        if result.id_used == "":
            result.flags.append("The student id is blank.")
        if not result.id_used:
            continue
        lms_id = getattr(people.get(result.student), "lms_user_id", None)
        own = (result.student, result.email, result.email.partition("@")[0], lms_id)
        if result.id_used not in map(normalise_id, own):
            result.flags.append(f"The work was done with the id '{result.id_used}'.")
        if others := [s for s in users[result.id_used][:6] if s != result.student]:
            result.flags.append(f"The same id was used by {', '.join(others)}.")
