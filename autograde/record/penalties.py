"""Lateness and its penalty, which applies to the final mark, hand marks included."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from nbgrader import api
from nbgrader.api import Gradebook, SubmittedAssignment, SubmittedNotebook
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties

from ..model.assignment import Assignment
from ..model.course import Course
from ..model.holds import Cause, Hold
from .due_dates import extensions_in_force, load_extensions
from .late_policy import DAY, load_policy
from .migrations import bring_up_to_date
from .receipts import Receipt, load_receipts
from .result import Result
from .rows import update_rows

PLUGIN = "autograde.record.penalties.LatePenalty"


class LatePenalty(LateSubmissionPlugin):
    """Makes `nbgrader autograde` follow `rsq deadline`."""

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float:
        step: Any = self.parent
        gradebook, name = step.gradebook, step.assignment_id
        bring_up_to_date(gradebook, Course(Path.cwd(), step.config))
        # nbgrader has allowed for the extension in its own field, and knows of no standing one.
        allowed, in_force = (
            each(gradebook, name).get(student_id, timedelta())
            for each in (load_extensions, extensions_in_force)
        )
        seconds = total_seconds_late - (in_force - allowed).total_seconds()
        built_in = super().late_submission_penalty
        return load_policy(gradebook, name).penalty(student_id, score, seconds, built_in)


class Penalties:
    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self._gradebook, self._row = gradebook, gradebook.find_assignment(assignment.name)
        self._due = self._row.duedate
        self._extensions = extensions_in_force(gradebook, assignment.name)
        step = AssignLatePenalties(config=assignment.course.config)
        if step.plugin_class is LatePenalty:  # the policy is applied here
            step.plugin_class = LateSubmissionPlugin
        step.init_plugin()
        self._otherwise = step.plugin_inst.late_submission_penalty
        self._policy = load_policy(gradebook, assignment.name)

    @cached_property
    def _receipts(self) -> dict[str, Receipt]:
        return load_receipts(self._gradebook, self._row.name)

    @cached_property
    def _own_dates(self) -> dict[str, timedelta]:
        return load_extensions(self._gradebook, self._row.name)

    def doubt_lateness(self, result: Result) -> None:
        """Hold work of unknown lateness if a penalty is at stake, and otherwise add a note."""
        student, receipt = result.student, self._receipts.get(result.student)
        if receipt and receipt.is_draft:
            result.notes.append("The LMS has it as a draft, which was never submitted.")
        if receipt is None or student in self._policy.waived:
            return
        if result.timestamp is None and receipt.doubt and (receipt.late or self._due):
            doubt, what, option = receipt.doubt, "the time", "--handed-in"
            seconds: float = 365 * DAY
        elif self._has_unclear_due(student):
            doubt = f"Their own due date cannot be read in '{receipt.due}'."
            what, option, seconds = "it", "--due", self.seconds_late(student, result.timestamp)
        else:
            return
        if self._policy.penalty(student, 100, seconds, self._otherwise):
            command = f"rsq deadline {self._row.name} --student {student} {option} TIME"
            next_step = f"Give {what} with {command} or in a --table, or settle it in rsq review."
            result.holds.append(Hold(Cause.LATENESS, doubt, next_step))
        elif seconds:
            result.notes.append(doubt)

    def _has_unclear_due(self, student: str) -> bool:
        receipt = self._receipts.get(student)
        return bool(receipt and receipt.is_due_unclear) and student not in self._own_dates

    def seconds_late(self, student: str, timestamp: datetime | None) -> float:
        if self._due is None or timestamp is None:
            return 0
        late: timedelta = timestamp - self._due - (self._extensions.get(student) or timedelta())
        return max(0, late.total_seconds())

    def by_notebook(self, result: Result) -> dict[str, float]:
        is_excused = any(decision.hold.cause == Cause.LATENESS for decision in result.decisions)
        if not result.seconds_late or (is_excused and self._has_unclear_due(result.student)):
            return {}
        scores: dict[str, float] = defaultdict(float)
        for (notebook, _), mark in result.marks.items():
            scores[notebook] += mark.score or 0
        return {
            notebook: self._policy.penalty(
                result.student, score, result.seconds_late, self._otherwise
            )
            for notebook, score in scores.items()
        }

    def store(self, results: list[Result]) -> None:
        """Put the penalties where nbgrader reads them."""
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
        update_rows(self._gradebook, SubmittedNotebook, changed)
