"""The rule for late work that `rsq deadline` sets."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from nbgrader.api import Gradebook

from .due_dates import load_waived
from .store import Store
from .tables import COURSE, policies

DAY = 86_400


@dataclass(frozen=True)
class Policy:
    """The settings of `rsq deadline` that nbgrader has no place for. They are stored by name."""

    timezone: str = ""
    grace_seconds: float = 0
    per_day: float = 0  # percent of the mark earned
    cap: float = 100
    waived: list[str] = field(default_factory=list)  # students; stored as allowances

    def percent_lost(self, seconds_late: float) -> float:
        return min(days_begun(seconds_late) * self.per_day, self.cap)

    def penalty(
        self, student: str, score: float, seconds_late: float, otherwise: Callable[..., Any]
    ) -> float:
        """Return the points lost. `otherwise` is the course's own rule, used if no rate is set."""
        if student in self.waived or seconds_late <= self.grace_seconds:
            return 0
        if not self.per_day:
            return min(max(otherwise(student, score, seconds_late) or 0, 0), score)
        return round(score * self.percent_lost(seconds_late) / 100, 6)


POLICIES = Store(policies, Policy)  # the course's own has the time zone that was last given


def days_begun(seconds_late: float) -> int:
    return math.ceil(seconds_late / DAY)


def load_policy(gradebook: Gradebook, assignment: str) -> Policy:
    own, usual = (POLICIES.get(gradebook, scope) or Policy() for scope in (assignment, COURSE))
    waived = load_waived(gradebook, assignment)
    return replace(own, timezone=own.timezone or usual.timezone, waived=waived)


def save_policy(gradebook: Gradebook, assignment: str, policy: Policy) -> None:
    if policy.timezone != load_policy(gradebook, assignment).timezone:
        POLICIES.put(gradebook, {(COURSE,): Policy(policy.timezone)})
    POLICIES.put(gradebook, {(assignment,): replace(policy, waived=[])})
