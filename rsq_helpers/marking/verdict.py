"""What marking an answer concludes, and how that is shown in a notebook."""

from dataclasses import dataclass
from enum import StrEnum
from html import escape
from typing import Any


class Outcome(StrEnum):
    CORRECT = "correct"
    PARTLY_CORRECT = "partly correct"
    WRONG = "wrong"
    UNATTEMPTED = "not attempted"
    NOT_RUN = "not run"
    READY = "ready to hand in"  # a self-check found the form right; it does not know the answer
    PARTLY_SEEN = "ready as far as the checks can see"
    UNFINISHED = "not finished"


_SIGN_AND_COLOUR = {
    Outcome.CORRECT: ("✓", "#009e73"),
    Outcome.PARTLY_CORRECT: ("◐", "#e69f00"),
    Outcome.WRONG: ("✗", "#d55e00"),
    Outcome.UNATTEMPTED: ("○", "#888888"),
    Outcome.NOT_RUN: ("○", "#888888"),
    Outcome.READY: ("●", "#0072b2"),
    Outcome.PARTLY_SEEN: ("◐", "#0072b2"),
    Outcome.UNFINISHED: ("◐", "#e69f00"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    outcome: Outcome
    message: str = ""
    credit: float = 0.0  # the share of the question's points, from 0 to 1
    slip: str = ""  # the name of the recognised mistake
    lesson: str = ""  # where that mistake is treated
    follow_through: bool = False
    doubt: str = ""  # why a person should decide; `credit` is then the least that is due

    @classmethod
    def earning(
        cls, credit: float, message: str = "", slip: str = "", lesson: str = ""
    ) -> "Verdict":
        """Make the verdict on an attempt that earns this share of the points."""
        partly = Outcome.PARTLY_CORRECT if credit > 0 else Outcome.WRONG
        return cls(Outcome.CORRECT if credit >= 1 else partly, message, credit, slip, lesson)

    def _heading(self) -> str:
        return f"{_SIGN_AND_COLOUR[self.outcome][0]} {self.outcome.capitalize()}."

    def __repr__(self) -> str:
        return f"{self._heading()} {self.message}".strip()

    def _repr_html_(self) -> str:
        colour = _SIGN_AND_COLOUR[self.outcome][1]
        return (
            f'<div style="border-left: 4px solid {colour}; padding: 0.3em 0.8em">'
            f"<b>{self._heading()}</b> {escape(self.message)}</div>"
        )


class Unmarkable(Exception):
    """The answer is blank, or has a form that cannot be compared with the right one."""

    def __init__(
        self, message: str, outcome: Outcome = Outcome.WRONG, error: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.error = error  # what the student's function raised, if anything
        self.verdict = Verdict(outcome, message)
