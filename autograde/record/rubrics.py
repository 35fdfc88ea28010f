"""The stored items of each question's rubric."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from nbgrader.api import Gradebook

from .store import Store
from .tables import rubrics

# The rubric of a question whose key gives none: each item's share of the points, and its wording.
PLAIN = ((1, "Correct."), (0.5, "Partly correct."), (0, "Not correct."))


@dataclass(frozen=True)
class RubricItem:
    """One line of a rubric. Its fields are stored by name."""

    id: str  # answers hold on to this while its points, wording and place change
    points: float
    text: str
    alternative: bool = False  # an answer has at most one of a rubric's alternatives
    private: bool = False  # the student never reads it


def is_plain(text: str) -> bool:
    """Say whether an item is worded as one of PLAIN, which are always alternatives."""
    return f"{text.rstrip('.').capitalize()}." in (wording for _, wording in PLAIN)


@dataclass(frozen=True)
class StoredRubric:
    items: list[dict[str, Any]]  # the fields of each RubricItem


RUBRICS = Store(rubrics, StoredRubric)


def load_items(
    gradebook: Gradebook, assignment: str, question: str
) -> tuple[RubricItem, ...] | None:
    stored = RUBRICS.get(gradebook, assignment, question)
    return None if stored is None else tuple(RubricItem(**item) for item in stored.items)


def store_items(
    gradebook: Gradebook, assignment: str, question: str, items: Sequence[RubricItem]
) -> None:
    RUBRICS.put(gradebook, {(assignment, question): StoredRubric(list(map(asdict, items)))})
