"""Lateness and its penalty, which applies to the final mark, hand marks included."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from nbgrader import api
from nbgrader.api import Gradebook, SubmittedAssignment, SubmittedNotebook
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import bindparam, update

from ..assignment import Assignment

if TYPE_CHECKING:
    from .results import Result


class Penalties:
    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self._gradebook, self._row = gradebook, gradebook.find_assignment(assignment.name)
        self._due = self._row.duedate
        self._extensions = dict(
            gradebook.db.query(SubmittedAssignment.student_id, SubmittedAssignment.extension)
            .filter_by(assignment_id=self._row.id)
            .all()
        )
        step = AssignLatePenalties(config=assignment.course.config)
        step.init_plugin()
        self._plugin = step.plugin_inst

    def seconds_late(self, student: str, timestamp: datetime | None) -> float:
        if self._due is None or timestamp is None:
            return 0
        late: timedelta = timestamp - self._due - (self._extensions.get(student) or timedelta())
        return max(0, late.total_seconds())

    def by_notebook(self, result: "Result") -> dict[str, float]:
        if not result.seconds_late:
            return {}
        scores: dict[str, float] = defaultdict(float)
        for (notebook, _), mark in result.marks.items():
            scores[notebook] += mark.score or 0
        penalty = self._plugin.late_submission_penalty
        return {
            notebook: min(max(penalty(result.student, score, result.seconds_late) or 0, 0), score)
            for notebook, score in scores.items()
        }

    def store(self, results: list["Result"]) -> None:
        """Put the penalties where nbgrader reads them. The caller commits."""
        wanted = {result.student: self.by_notebook(result) for result in results if result.marks}
        stored = (
            self._gradebook.db.query(
                SubmittedAssignment.student_id,
                api.Notebook.name,
                SubmittedNotebook.id,
                SubmittedNotebook.late_submission_penalty,
            )
            .select_from(SubmittedNotebook)
            .join(SubmittedNotebook.assignment)
            .join(SubmittedNotebook.notebook)
            .filter(SubmittedAssignment.assignment_id == self._row.id)
        )
        changed = [
            {"row": row, "late_submission_penalty": wanted[student].get(notebook) or None}
            for student, notebook, row, penalty in stored
            if student in wanted and (penalty or 0) != wanted[student].get(notebook, 0)
        ]
        if changed:
            table = SubmittedNotebook.__table__
            self._gradebook.db.execute(update(table).filter_by(id=bindparam("row")), changed)
