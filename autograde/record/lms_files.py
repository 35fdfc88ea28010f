"""What rsq remembers of the files that came from an LMS, and of those that went back."""

from dataclasses import dataclass, field
from typing import Any

from nbgrader.api import Gradebook

from . import tables
from .store import Key, Store


@dataclass(frozen=True)
class StoredRoster:
    lms: str
    file: str
    table: dict[str, Any]  # the fields of lms.table.Table
    serial: int = 0  # the last one given has the highest


@dataclass(frozen=True)
class ChosenColumn:
    """The LMS's column for an assignment's marks."""

    heading: str
    points: float


@dataclass(frozen=True)
class Assignees:
    """The students to whom `--assign` gave a sender's work. With none, the work is left out."""

    students: list[str]


@dataclass(frozen=True)
class Exported:
    """What has gone into one row of Moodle's worksheet."""

    modified: str  # the row's "Last modified (grade)"
    mark: str  # the one that was written under that date
    known: list[str] = field(default_factory=list)  # all that rsq wrote, and any that it replaced


ROSTERS = Store(tables.rosters, StoredRoster)
COLUMNS = Store(tables.columns, ChosenColumn)
ASSIGNEES = Store(tables.assignees, Assignees)
EXPORTED = Store(tables.exported, Exported)


def load_rosters(gradebook: Gradebook) -> dict[str, StoredRoster]:
    """Return the rosters by assignment, in the order in which they were given."""
    stored = sorted(ROSTERS.under(gradebook).items(), key=lambda each: each[1].serial)
    return {assignment: roster for (assignment,), roster in stored}


def save_roster(gradebook: Gradebook, assignment: str, roster: StoredRoster) -> None:
    ROSTERS.put(gradebook, {(assignment,): roster})


def load_columns(gradebook: Gradebook) -> dict[str, ChosenColumn]:
    return {assignment: column for (assignment,), column in COLUMNS.under(gradebook).items()}


def save_column(gradebook: Gradebook, assignment: str, column: ChosenColumn) -> None:
    COLUMNS.put(gradebook, {(assignment,): column})


def load_assigned(gradebook: Gradebook, assignment: str, lms: str) -> dict[str, list[str]]:
    """Return the students by sender, with those that were assigned for the whole course."""
    return {
        sender: assignees.students
        for scope in (tables.COURSE, assignment)
        for (sender,), assignees in ASSIGNEES.under(gradebook, scope, lms).items()
    }


def save_assigned(
    gradebook: Gradebook, assignment: str, lms: str, sender: str, students: list[str], lasts: bool
) -> None:
    scopes = [assignment, tables.COURSE] if lasts else [assignment]
    ASSIGNEES.put(gradebook, {(scope, lms, sender): Assignees(students) for scope in scopes})


def reassign(gradebook: Gradebook, old: str, new: str | None, *assignment: str) -> None:
    """Put another student, or nobody, in the place of one whom `--assign` has named."""
    changed: dict[Key, Assignees | None] = {}
    for key, assignees in ASSIGNEES.under(gradebook, *assignment).items():
        if old in assignees.students:
            left = [each for s in assignees.students if (each := new if s == old else s)]
            changed[*assignment, *key] = Assignees(left) if left else None
    ASSIGNEES.put(gradebook, changed)


def load_exported(gradebook: Gradebook, assignment: str) -> dict[str, Exported]:
    """Return the rows by Moodle's number for the participant."""
    return {number: row for (number,), row in EXPORTED.under(gradebook, assignment).items()}


def save_exported(gradebook: Gradebook, assignment: str, rows: dict[str, Exported]) -> None:
    EXPORTED.replace_under(gradebook, (assignment,), {(number,): r for number, r in rows.items()})
