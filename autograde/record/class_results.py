"""Working out every student's holds and status. Each command and page starts from this."""

from typing import Any

from nbgrader import api
from nbgrader.api import Gradebook, SubmittedAssignment
from sqlalchemy import select

from ..model.assignment import Assignment
from ..model.holds import Cause, CellKey, Hold
from ..repair.folder import work_digest
from .basis import Grades, StoredGrade, bases_from_json, has_marks, load_grades
from .class_holds import class_holds
from .decisions import chosen_id, load_decisions, standing
from .penalties import Penalties
from .receipts import load_receipts
from .result import Mark, Result, Status
from .settlements import load_settlements, settled_by_marks
from .tables import gradings
from .trials import load_trial

__all__ = ["Mark", "Result", "Status", "class_results", "graded_by_rsq"]

Marks = dict[CellKey, Mark]


def class_results(
    gradebook: Gradebook, assignment: Assignment, reread_work: bool = True
) -> list[Result]:
    """Return the result of everyone in the gradebook or in submitted/, in order of id.

    Without `reread_work` this is far quicker, but does not notice files that have changed since
    they were graded.
    """
    db, name = gradebook.db, assignment.name
    people = {row.id: row for row in db.execute(select(api.Student.__table__))}
    handed_in = set(assignment.course.students_who_submitted(name))
    rows = {row.student: row for row in db.execute(gradings.select().filter_by(assignment=name))}
    times = dict(
        db.query(SubmittedAssignment.student_id, SubmittedAssignment.timestamp)
        .filter_by(assignment_id=gradebook.find_assignment(name).id)
        .all()
    )
    grades, decisions = load_grades(gradebook, name), load_decisions(gradebook, name)

    folders = {student.casefold() for student in handed_in}
    # Work that was graded under one letter case, and is now kept under another.
    refiled = {student for student in rows.keys() - handed_in if student.casefold() in folders}

    results: list[Result] = []
    current: dict[str, Result] = {}  # those whose work is graded as it stands
    for student in sorted((people.keys() | handed_in) - refiled):
        result, row = _named(student, people.get(student)), rows.get(student)
        result.timestamp, result.id_used = times.get(student), row.id_used if row else None
        result.decisions = standing(decisions[student], row.content if row else "")
        results.append(result)
        theirs = grades[student]
        if (row and not _agrees(assignment, theirs, row)) or (
            student in handed_in and not _is_current(assignment, result, row, theirs, reread_work)
        ):
            result.status, result.decisions = Status.NOT_GRADED, []
        elif row or student in handed_in or has_marks(theirs):  # not just an extension
            result.marks = {key: _mark(g, assignment.points[key]) for key, g in theirs.items()}
            current[student] = result
            result.holds = list(map(Hold.from_json, row.holds)) if row else []
            result.notes = list(row.notes) if row else []
            result.was_run = not result.is_held_for(Cause.UNGRADABLE)

    trial, receipts = load_trial(gradebook, name), load_receipts(gradebook, name)
    for student, hold in class_holds(assignment, results, rows, trial, receipts):
        if student in current:
            current[student].holds.append(hold)
    penalties, settlements = Penalties(gradebook, assignment), load_settlements(gradebook, name)
    for result in results:
        if result.student in current:
            if result.student in handed_in:
                penalties.doubt_lateness(result)
            found, row = list(result.holds), rows.get(result.student)
            _settle(assignment, result)
            stored, content = settlements[result.student], row.content if row else ""
            result.decisions += list(settled_by_marks(result, found, stored, content))
            if result.holds and result.student not in handed_in:  # the work was taken away
                result.status, result.holds, result.marks = Status.NOT_HANDED_IN, [], {}
        result.seconds_late = penalties.seconds_late(result.student, result.timestamp)
        result.penalty = sum(penalties.by_notebook(result).values())
    return results


def graded_by_rsq(gradebook: Gradebook, assignment: str) -> set[str]:
    return set(gradebook.db.scalars(select(gradings.c.student).filter_by(assignment=assignment)))


def _named(student: str, person: Any) -> Result:
    if person is None:
        return Result(student)
    details = (person.first_name, person.last_name, person.email, person.lms_user_id)
    first_name, last_name, email, lms_id = (each or "" for each in details)
    return Result(student, first_name, last_name, email, lms_id)


def _mark(grade: StoredGrade, points: float) -> Mark:
    """Work out the mark. A question worth 0 waits for nobody, though it may carry a bonus."""
    if not (points or grade.manual):
        return Mark(grade.extra or 0, grade.manual is not None)
    score = grade.auto if grade.manual is None else grade.manual
    score = None if score is None or grade.flagged else score + (grade.extra or 0)
    return Mark(score, grade.manual is not None)


def _agrees(assignment: Assignment, grades: Grades, row: Any) -> bool:
    """Say whether the marks are as rsq left them, and out of the questions' present points."""
    bases = bases_from_json(row.bases)
    return all(
        grade.agrees_with(bases[key], assignment.points[key])
        for key, grade in grades.items()
        if key in bases
    )


def _is_current(
    assignment: Assignment, result: Result, row: Any, grades: Grades, reread_work: bool
) -> bool:
    course, student = assignment.course, result.student
    if row is None:  # graded by stock nbgrader, if at all, which goes by the timestamp
        return (
            bool(grades)
            and course.autograded(student, assignment.name).is_dir()
            and course.time_handed_in(student, assignment.name) == result.timestamp
        )
    if row.rules != assignment.fingerprint or row.id_chosen != chosen_id(result.decisions):
        return False
    return not reread_work or row.work == work_digest(
        course, course.submitted(student, assignment.name)
    )


def _settle(assignment: Assignment, result: Result) -> None:
    """Drop the holds that a decision or hand marks have settled, and set the status."""
    marks, decided = result.marks, {decision.hold.key for decision in result.decisions}
    by_hand = {key for key, mark in marks.items() if mark.by_hand and mark.score is not None}
    settled = by_hand | {key for key in marks if not assignment.points[key]}
    if not result.was_run and not (by_hand and settled == marks.keys()):
        result.holds = [hold for hold in result.holds if hold.cause == Cause.UNGRADABLE]
        result.status, result.marks = Status.NEEDS_A_PERSON, {}
        return
    unsettled = [h for h in result.holds if h.key not in decided and h.cause != Cause.UNGRADABLE]
    result.holds = [hold for hold in unsettled if not (hold.tests and hold.tests.keys() <= settled)]
    held = {key for hold in result.holds for key in hold.tests} - settled
    unmarked = [k for k in assignment.tests if k in marks and marks[k].score is None]
    for hold in (_changed(unmarked, marks), _not_marked(set(unmarked) - held, marks)):
        if hold.tests:
            result.holds.append(hold)
    for key in held:
        marks[key] = marks[key]._replace(score=None)
    if result.holds:
        result.status = Status.NEEDS_A_PERSON
    elif any(mark.score is None for mark in marks.values()):
        result.status = Status.AWAITING_HAND_MARKS
    elif marks:
        result.status = Status.GRADED


def _changed(unmarked: list[CellKey], marks: Marks) -> Hold:
    return Hold(
        Cause.CHANGED,
        "The test was marked by hand, and the work or its points have changed since.",
        "Choose between the two marks in rsq review.",
        dict.fromkeys(key for key in unmarked if marks[key].by_hand),
    )


def _not_marked(unmarked: set[CellKey], marks: Marks) -> Hold:
    tests = dict.fromkeys(key for key in sorted(unmarked) if not marks[key].by_hand)
    return Hold(Cause.TEST, "The test gave no mark.", "Give one in rsq review.", tests)
