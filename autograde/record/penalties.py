"""Lateness and its penalty, which applies to the final mark, hand marks included."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from nbgrader import api
from nbgrader.api import Gradebook, SubmittedAssignment, SubmittedNotebook
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import bindparam, inspect, update

from ..model.assignment import Assignment
from ..model.holds import Cause, Hold
from .due_dates import load_extensions
from .receipts import Receipt, load_receipts
from .result import Result
from .tables import get_setting, set_setting, settings

PLUGIN = "autograde.record.penalties.LatePenalty"
DAY = 86_400


@dataclass(frozen=True)
class Policy:
    """What `rsq deadline` sets, besides nbgrader's due date and extensions. Stored by name."""

    timezone: str = ""
    grace_seconds: float = 0
    per_day: float = 0  # percent of the mark earned
    cap: float = 100
    waived: list[str] = field(default_factory=list)

    def penalty(
        self, student: str, score: float, seconds_late: float, otherwise: Callable[..., Any]
    ) -> float:
        """`otherwise` is the course's own rule, for when no penalty per day is set."""
        if student in self.waived or seconds_late <= self.grace_seconds:
            return 0
        if not self.per_day:
            return min(max(otherwise(student, score, seconds_late) or 0, 0), score)
        return round(score * min(math.ceil(seconds_late / DAY) * self.per_day, self.cap) / 100, 6)


def load_policy(gradebook: Gradebook, assignment: str) -> Policy:
    stored = get_setting(gradebook, assignment, "deadline") or {}
    zone = stored.get("timezone") or get_setting(gradebook, "", "timezone") or ""
    return Policy(**stored | {"timezone": zone})


def save_policy(gradebook: Gradebook, assignment: str, policy: Policy) -> None:
    """The caller commits."""
    if policy.timezone != load_policy(gradebook, assignment).timezone:
        set_setting(gradebook, "", "timezone", policy.timezone)
    set_setting(gradebook, assignment, "deadline", vars(policy))


class LatePenalty(LateSubmissionPlugin):
    """Makes `nbgrader autograde` follow `rsq deadline`."""

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float:
        step: Any = self.parent
        policy = Policy()
        if inspect(step.gradebook.engine).has_table(settings.name):
            policy = load_policy(step.gradebook, step.assignment_id)
        built_in = super().late_submission_penalty
        return policy.penalty(student_id, score, total_seconds_late, built_in)


class Penalties:
    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self._gradebook, self._row = gradebook, gradebook.find_assignment(assignment.name)
        self._due = self._row.duedate
        self._extensions = load_extensions(gradebook, assignment.name)
        step = AssignLatePenalties(config=assignment.course.config)
        if step.plugin_class is LatePenalty:  # the policy is applied here
            step.plugin_class = LateSubmissionPlugin
        step.init_plugin()
        self._otherwise = step.plugin_inst.late_submission_penalty
        self._policy = load_policy(gradebook, assignment.name)

    @cached_property
    def _receipts(self) -> dict[str, Receipt]:
        return load_receipts(self._gradebook, self._row.name)

    def doubt_lateness(self, result: Result) -> None:
        """Where nobody can tell how late the work was: a hold if a penalty is at stake."""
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
            next_step = f"Give {what} with {command}, or settle it in rsq review."
            result.holds.append(Hold(Cause.LATENESS, doubt, next_step))
        elif seconds:
            result.notes.append(doubt)

    def _has_unclear_due(self, student: str) -> bool:
        receipt = self._receipts.get(student)
        return bool(receipt and receipt.is_due_unclear) and student not in self._extensions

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
