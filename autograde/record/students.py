"""The gradebook's students, and taking a submission away from one of them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from nbgrader import api
from nbgrader.api import Comment, Grade, Gradebook, SubmittedAssignment
from sqlalchemy import delete

from ..model.assignment import Assignment
from .due_dates import ALLOWANCES, load_extensions, save_extensions, save_waived
from .rows import rows_of
from .tables import COURSE, allowances, earlier_marks, gradings, ticks


class Enrolment(NamedTuple):
    id: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_user_id: str = ""


def enrolments(gradebook: Gradebook) -> list[Enrolment]:
    rows = gradebook.db.query(*(getattr(api.Student, field) for field in Enrolment._fields))
    return [Enrolment(*(value or "" for value in row)) for row in rows]


def enrol(gradebook: Gradebook, students: Iterable[Enrolment]) -> None:
    """Add the students, or bring their names and emails up to date."""
    known = {row.id: row for row in gradebook.db.query(api.Student)}
    for student in students:
        if student.id not in known:
            known[student.id] = api.Student(id=student.id)
            gradebook.db.add(known[student.id])
        row = known[student.id]
        row.first_name = student.first_name or row.first_name
        row.last_name = student.last_name or row.last_name
        row.email = student.email or row.email
        row.lms_user_id = row.lms_user_id or student.lms_user_id or None


def marked_by_hand(gradebook: Gradebook, assignment: str) -> set[str]:
    """Return the students who have a mark or a comment that a person gave."""
    is_by_hand = Grade.manual_score.is_not(None) | (Grade.extra_credit != 0)
    marks = rows_of(Grade, assignment).where(is_by_hand)
    comments = rows_of(Comment, assignment).where(Comment.manual_comment != "")
    return {*gradebook.db.scalars(marks), *gradebook.db.scalars(comments)}


def remove_submission(gradebook: Gradebook, assignment: str, student: str) -> timedelta | None:
    """Remove nbgrader's rows for a submission, if any, and return the extension that it had."""
    db, extension = gradebook.db, None
    theirs = db.query(SubmittedAssignment).filter_by(student_id=student)
    for submission in theirs.filter_by(assignment_id=gradebook.find_assignment(assignment).id):
        extension = submission.extension
        for notebook in submission.notebooks:
            for row in [*notebook.grades, *notebook.comments, notebook]:
                db.delete(row)
        db.delete(submission)
    db.flush()
    return extension


def forget_submission(gradebook: Gradebook, assignment: str, student: str) -> None:
    """Remove the submission's marks and grading. The student keeps their extension."""
    for table in (gradings, ticks, earlier_marks):
        gradebook.db.execute(delete(table).filter_by(assignment=assignment, student=student))
    if extension := remove_submission(gradebook, assignment, student):
        save_extensions(gradebook, assignment, {student: extension})


def retire_name(gradebook: Gradebook, assignment: Assignment, old: str, new: list[str]) -> None:
    """Pass the extensions and waiver of a name that work was filed under to its right names.

    The old name leaves the gradebook once no assignment has work under it.
    """
    db, course, name = gradebook.db, assignment.course, assignment.name
    extension, given = remove_submission(gradebook, name, old), load_extensions(gradebook, name)
    save_extensions(gradebook, name, {s: extension for s in new if extension and s not in given})
    for scope in (name, COURSE):
        if allowance := ALLOWANCES.get(gradebook, scope, old):
            lacking = [s for s in new if not ALLOWANCES.get(gradebook, scope, s)]
            ALLOWANCES.put(gradebook, {(scope, student): allowance for student in lacking})
    save_waived(gradebook, name, old, False)
    # A disk may ignore letter case, and the new name may differ in nothing else.
    maybe = (each for each in course.assignments if course.submitted(old, each).is_dir())
    has_folder = any(old in course.students_who_submitted(each) for each in maybe)
    if not (has_folder or db.query(SubmittedAssignment).filter_by(student_id=old).count()):
        db.execute(delete(allowances).filter_by(student=old))
        db.execute(delete(api.Student).filter_by(id=old))
