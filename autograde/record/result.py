"""Where one student stands on an assignment."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from ..model.holds import Cause, CellKey, Hold
from .decisions import Decision


class Status(StrEnum):
    GRADED = "graded"
    AWAITING_HAND_MARKS = "awaiting hand marks"
    NEEDS_A_PERSON = "needs a person"  # it has a hold
    NOT_GRADED = "not graded yet"  # handed in, or changed, since the last `rsq grade`
    NOT_HANDED_IN = "not handed in"


class Mark(NamedTuple):
    score: float | None  # as nbgrader counts it; None while it is unmarked or held
    by_hand: bool


@dataclass
class Result:
    student: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""
    status: Status = Status.NOT_HANDED_IN
    marks: dict[CellKey, Mark] = field(default_factory=dict)
    holds: list[Hold] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)  # how holds were settled
    notes: list[str] = field(default_factory=list)  # what was repaired, and the like
    was_run: bool = True  # if not, any graded notebook is of an earlier submission
    timestamp: datetime | None = None  # in UTC
    seconds_late: float = 0
    penalty: float = 0  # on the marks so far
    id_used: str | None = None

    @property
    def other_names(self) -> list[str]:
        """The names besides the username that the student might type as their id."""
        return [self.email, self.lms_id, f"{self.first_name} {self.last_name}"]

    @property
    def subtotal(self) -> float:
        """The marks so far, before any penalty."""
        return round(sum(mark.score or 0 for mark in self.marks.values()), 6)

    @property
    def score(self) -> float | None:
        """The final mark. There is none until everything is marked and nothing is held."""
        return round(self.subtotal - self.penalty, 6) if self.status == Status.GRADED else None

    @property
    def remarks(self) -> list[str]:
        """All that the teaching team is told. Holds and decisions may name a classmate."""
        return [*map(str, self.holds), *map(str, self.decisions), *self.notes]

    def is_held_for(self, *causes: Cause) -> bool:
        return any(hold.cause in causes for hold in self.holds)
