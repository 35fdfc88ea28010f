"""What every kind of expected answer shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from .verdict import Unmarkable, Verdict
from .wording import OTHER_LABELS, OTHER_TIES

SEVERAL_SLIPS = "More than one common slip leads to this result. Go over each step again."
DOUBTS = {
    OTHER_TIES: (
        "The answer has the right rows, and those that tie are in another order than the "
        "solution's. It is right unless the question says how to break ties."
    ),
    OTHER_LABELS: (
        "The answer has the solution's numbers under other labels, which run from 0 up. It is "
        "right if they only number the rows, and wrong if they name groups."
    ),
}


class Expected(ABC):
    def mark(self, value: object) -> Verdict:
        try:
            return self.compare(value)
        except Unmarkable as problem:
            return problem.verdict

    @abstractmethod
    def compare(self, value: Any) -> Verdict:
        """Mark `value`, or raise `Unmarkable` if it is blank or has the wrong form."""


@dataclass(frozen=True)
class Slip:
    """A slip is a wrong answer that is expected, with a hint that does not give the right one."""

    value: Any  # in the same form as the right answer
    say: str
    credit: float = 0.0
    name: str = ""
    lesson: str = ""


def held_if_in_doubt(verdict: Verdict, difference: str) -> Verdict:
    """Leave a difference to a person if only the prompt says whether it counts."""
    return replace(verdict, doubt=DOUBTS[difference]) if difference in DOUBTS else verdict


def verdict_on_slips(matches: Iterable[Slip], otherwise: str) -> Verdict:
    """Give the verdict on a wrong answer, from the slips that would produce it."""
    slips = list(matches)
    if not slips:
        return Verdict.earning(0, otherwise)
    credit = max(slip.credit for slip in slips)  # the benefit of the doubt
    if len({slip.say for slip in slips}) > 1:
        return Verdict.earning(credit, SEVERAL_SLIPS)
    slip = slips[0]
    return Verdict.earning(credit, slip.say, slip.name or slip.say, slip.lesson)
