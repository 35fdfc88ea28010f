"""Who gave each mark on a written answer."""

import getpass
from contextlib import suppress
from typing import NamedTuple

from nbgrader.api import Gradebook

from ..model.assignment import Assignment
from ..model.holds import CellKey
from .hand_marks import read_rows

RSQ = "rsq"  # the marker of blank answers


class GivenMark(NamedTuple):
    by: str  # empty for a mark from formgrader, which keeps no name
    score: float


def login_name() -> str:
    """Return the user's login, as the name of a marker who gives none."""
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return "A marker"


def given_marks(
    gradebook: Gradebook, assignment: Assignment
) -> dict[CellKey, dict[str, GivenMark]]:
    """Return people's marks by question and student, without any that await another look."""
    return {
        key: {
            student: GivenMark(row.marker, row.manual)
            for student, row in read_rows(gradebook, assignment, key).items()
            if row.manual is not None and not row.again and row.marker != RSQ
        }
        for key in assignment.points
        if key not in assignment.tests
    }
