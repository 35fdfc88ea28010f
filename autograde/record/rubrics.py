"""The stored items of each question's rubric."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from nbgrader.api import Gradebook

from ..support.errors import CannotRun
from .tables import get_setting, set_setting

FORMAT = 2
# The rubric of a question whose key gives none: each item's share of the points, and its wording.
PLAIN = ((1, "Correct."), (0.5, "Partly correct."), (0, "Not correct."))


@dataclass(frozen=True)
class RubricItem:
    """Its fields are stored by name."""

    id: str  # answers hold on to this while its points, wording and place change
    points: float
    text: str
    alternative: bool = False  # an answer has at most one of a rubric's alternatives
    private: bool = False  # the student never reads it


def is_plain(text: str) -> bool:
    """Whether an item is worded as one of PLAIN, which are always alternatives."""
    return f"{text.rstrip('.').capitalize()}." in (wording for _, wording in PLAIN)


def load_items(
    gradebook: Gradebook, assignment: str, question: str
) -> tuple[RubricItem, ...] | None:
    stored = get_setting(gradebook, assignment, f"rubric/{question}")
    if stored is None:
        return None
    if stored["format"] > FORMAT:
        raise CannotRun(f"A newer rsq wrote the rubric of {question}. Upgrade rsq to open it.")
    # Format 1 had no alternatives.
    return tuple(RubricItem(**{"alternative": is_plain(i["text"]), **i}) for i in stored["items"])


def store_items(
    gradebook: Gradebook, assignment: str, question: str, items: Sequence[RubricItem]
) -> None:
    """The caller commits."""
    stored = {"format": FORMAT, "items": list(map(asdict, items))}
    set_setting(gradebook, assignment, f"rubric/{question}", stored)
