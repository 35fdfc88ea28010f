"""When an assignment opens and is due, and what single students are allowed.

The due date and an assignment's own extensions are in nbgrader's fields.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from nbgrader.api import Gradebook, SubmittedAssignment

from .rows import add_submissions
from .store import Store
from .tables import COURSE, allowances, openings


@dataclass(frozen=True)
class Opening:
    time: str  # in UTC, as ISO 8601


@dataclass(frozen=True)
class Allowance:
    is_waived: bool = False  # the penalty, on one assignment
    standing_seconds: float = 0  # an extension on every assignment


OPENINGS = Store(openings, Opening)
ALLOWANCES = Store(allowances, Allowance)


def load_due_date(gradebook: Gradebook, assignment: str) -> datetime | None:
    """Return the class's due date, in UTC."""
    return gradebook.find_assignment(assignment).duedate


def save_due_date(gradebook: Gradebook, assignment: str, due: datetime) -> None:
    gradebook.find_assignment(assignment).duedate = due


def load_opening_time(gradebook: Gradebook, assignment: str) -> datetime | None:
    """Return the time, in UTC, before which students are not to see the assignment."""
    opening = OPENINGS.get(gradebook, assignment)
    return datetime.fromisoformat(opening.time) if opening else None


def save_opening_time(gradebook: Gradebook, assignment: str, opens: datetime | None) -> None:
    OPENINGS.put(gradebook, {(assignment,): Opening(opens.isoformat()) if opens else None})


def load_extensions(gradebook: Gradebook, assignment: str) -> dict[str, timedelta]:
    rows = gradebook.db.query(SubmittedAssignment.student_id, SubmittedAssignment.extension)
    rows = rows.filter_by(assignment_id=gradebook.find_assignment(assignment).id)
    return {student: extension for student, extension in rows if extension}


def save_extensions(
    gradebook: Gradebook, assignment: str, lengths: Mapping[str, timedelta]
) -> None:
    """Store each student's extension. A length of 0 removes it."""
    if lengths:
        add_submissions(gradebook, assignment, list(lengths))
    for student, length in lengths.items():
        gradebook.find_submission(assignment, student).extension = length or None


def load_standing_extensions(gradebook: Gradebook) -> dict[str, timedelta]:
    stored = ALLOWANCES.under(gradebook, COURSE).items()
    return {student: timedelta(seconds=each.standing_seconds) for (student,), each in stored}


def save_standing_extension(gradebook: Gradebook, student: str, length: timedelta) -> None:
    allowance = Allowance(standing_seconds=length.total_seconds()) if length else None
    ALLOWANCES.put(gradebook, {(COURSE, student): allowance})


def extensions_in_force(gradebook: Gradebook, assignment: str) -> dict[str, timedelta]:
    """Return each student's extension: the longer of their standing one and this assignment's."""
    own, standing = load_extensions(gradebook, assignment), load_standing_extensions(gradebook)
    return own | {s: max(length, own.get(s, length)) for s, length in standing.items()}


def load_waived(gradebook: Gradebook, assignment: str) -> list[str]:
    return sorted(student for (student,) in ALLOWANCES.under(gradebook, assignment))


def save_waived(gradebook: Gradebook, assignment: str, student: str, is_waived: bool) -> None:
    ALLOWANCES.put(gradebook, {(assignment, student): Allowance(True) if is_waived else None})
