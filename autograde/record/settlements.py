"""Holds that were settled with hand marks.

The marks alone settle a hold. What is stored here is who gave them and what they replaced, so
that the hold can be listed and reopened.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from nbgrader.api import Gradebook

from ..model.holds import Action, Cause, CellKey, Hold
from . import tables
from .basis import EarlierMark
from .decisions import Decision
from .hand_marks import Ticks
from .result import Mark, Result
from .store import Store


@dataclass(frozen=True)
class ReplacedMark:
    """A hand mark that awaited review when a settlement replaced it."""

    manual: float
    comment: str | None
    ticks: Ticks
    earlier: EarlierMark | None


@dataclass(frozen=True)
class Settlement(Decision):
    given: dict[CellKey, float | None] = field(default_factory=dict)  # None cleared a hand mark
    replaced: dict[CellKey, ReplacedMark] = field(default_factory=dict)


@dataclass(frozen=True)
class StoredSettlement:
    hold: dict[str, Any]
    action: str
    content: str
    made_by: str
    made_at: str  # in ISO 8601
    marks: list[list[Any]]  # each a notebook, a cell, the score given and any ReplacedMark


SETTLEMENTS = Store(tables.settlements, StoredSettlement)


def save_settlement(gradebook: Gradebook, assignment: str, student: str, made: Settlement) -> None:
    if made.made_at:
        replaced = {key: asdict(mark) for key, mark in made.replaced.items()}
        marks = [[*key, score, replaced.get(key)] for key, score in made.given.items()]
        about = (made.hold.to_json(), made.action, made.content)
        stored = StoredSettlement(*about, made.made_by, made.made_at.isoformat(), marks)
        SETTLEMENTS.put(gradebook, {(assignment, student, made.hold.key): stored})


def remove_settlement(gradebook: Gradebook, assignment: str, student: str, hold: Hold) -> None:
    SETTLEMENTS.put(gradebook, {(assignment, student, hold.key): None})


def load_settlements(gradebook: Gradebook, assignment: str) -> dict[str, list[Settlement]]:
    found = defaultdict(list)
    for (student, _), each in SETTLEMENTS.under(gradebook, assignment).items():
        about = (Hold.from_json(each.hold), Action(each.action), each.content)
        made = Settlement(*about, each.made_by, datetime.fromisoformat(each.made_at))
        for notebook, cell, score, replaced in each.marks:
            made.given[notebook, cell] = score
            if replaced:
                made.replaced[notebook, cell] = _replaced(**replaced)
        found[student].append(made)
    return found


def settled_by_marks(
    result: Result, found: Iterable[Hold], stored: Iterable[Settlement], content: str
) -> Iterator[Settlement]:
    """Yield the settlements whose hand marks still stand.

    A hold among those `found` that has hand marks but no stored settlement gets one with no
    marker's name.
    """
    seen = {hold.key for hold in [*result.holds, *(each.hold for each in result.decisions)]}
    for made in stored:
        stands = all(_by_hand(result.marks.get(key)) == s for key, s in made.given.items())
        if made.content == content and made.hold.key not in seen and result.marks and stands:
            seen.add(made.hold.key)
            yield made
    for hold in found:
        marks = result.marks if hold.cause == Cause.UNGRADABLE else hold.tests
        scores = {key: _by_hand(result.marks.get(key)) for key in marks}
        given: dict[CellKey, float | None] = {k: s for k, s in scores.items() if s is not None}
        if given and hold.key not in seen:
            yield Settlement(hold, Action.MARK_BY_HAND, content, "", None, given)


def _by_hand(mark: Mark | None) -> float | None:
    return mark.score if mark and mark.by_hand else None


def _replaced(manual: float, comment: str | None, ticks: Any, earlier: Any) -> ReplacedMark:
    return ReplacedMark(
        manual, comment, Ticks.from_stored(**ticks), earlier and EarlierMark(**earlier)
    )
