"""What explains a student's marks besides their answers, read for a whole class at once."""

from collections import defaultdict
from datetime import datetime, timedelta

from nbgrader.api import Grade, Gradebook
from sqlalchemy import select

from ..model.holds import CellKey
from .due_dates import extensions_in_force, load_due_date
from .hand_marks import TICKS
from .late_policy import load_policy
from .rows import rows_of
from .tables import gradings


class MarkDetails:
    def __init__(self, gradebook: Gradebook, assignment: str) -> None:
        db = gradebook.db
        self.policy = load_policy(gradebook, assignment)
        self.extensions = extensions_in_force(gradebook, assignment)
        self._due = load_due_date(gradebook, assignment)
        self.extra_credit: dict[str, dict[CellKey, float]] = defaultdict(dict)
        extra = rows_of(Grade, assignment, Grade.extra_credit).where(Grade.extra_credit != 0)
        for student, notebook, cell, points in db.execute(extra):
            self.extra_credit[student][notebook, cell] = points
        # A result's notes are these and others, which may name a classmate.
        notes = select(gradings.c.student, gradings.c.notes).filter_by(assignment=assignment)
        self.repairs: dict[str, list[str]] = {row.student: row.notes for row in db.execute(notes)}
        self._ticks = TICKS.under(gradebook, assignment)

    def due(self, student: str) -> datetime | None:
        """Return the student's own due date, in UTC, with any extension."""
        return self._due and self._due + self.extensions.get(student, timedelta())

    def reason(self, student: str, test: CellKey) -> str:
        """Return the reason that a marker gave for overriding the test's mark."""
        ticks = self._ticks.get((student, *test))
        return (ticks and ticks.comment) or ""
