"""An assignment's due date and its students' extensions, in nbgrader's fields. Callers commit."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from nbgrader.api import Gradebook, SubmittedAssignment

from .rows import add_submissions
from .tables import get_setting, set_setting


def load_due_date(gradebook: Gradebook, assignment: str) -> datetime | None:
    """In UTC."""
    return gradebook.find_assignment(assignment).duedate


def save_due_date(gradebook: Gradebook, assignment: str, due: datetime) -> None:
    gradebook.find_assignment(assignment).duedate = due


def load_opening_time(gradebook: Gradebook, assignment: str) -> datetime | None:
    """The time, in UTC, before which students are not to see the assignment."""
    stored = get_setting(gradebook, assignment, "opens")
    return datetime.fromisoformat(stored) if stored else None


def save_opening_time(gradebook: Gradebook, assignment: str, opens: datetime | None) -> None:
    set_setting(gradebook, assignment, "opens", opens and opens.isoformat())


def load_extensions(gradebook: Gradebook, assignment: str) -> dict[str, timedelta]:
    rows = gradebook.db.query(SubmittedAssignment.student_id, SubmittedAssignment.extension)
    rows = rows.filter_by(assignment_id=gradebook.find_assignment(assignment).id)
    return {student: extension for student, extension in rows if extension}


def save_extensions(
    gradebook: Gradebook, assignment: str, lengths: Mapping[str, timedelta]
) -> None:
    """A length of 0 removes the student's extension."""
    if lengths:
        add_submissions(gradebook, assignment, list(lengths))
    for student, length in lengths.items():
        gradebook.find_submission(assignment, student).extension = length or None
