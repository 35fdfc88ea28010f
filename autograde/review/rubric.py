"""A question's mark scheme: items that each carry points and words for the student."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

from nbgrader.api import Gradebook

from ..errors import CannotRun
from ..files import digest
from ..keys import Written
from ..record.tables import get_setting, set_setting
from .errors import Refused

FORMAT = 1
MOST_ITEMS = 30
LONGEST_WORDING = 1_000


@dataclass(frozen=True)
class Item:
    id: str  # answers hold on to this while its points, wording and place change
    points: float
    text: str


@dataclass(frozen=True)
class Rubric:
    out_of: float
    items: tuple[Item, ...] = ()

    @classmethod
    def starting(cls, out_of: float, written: Written | None) -> "Rubric":
        plain = [(out_of, "Correct."), (out_of / 2, "Partly correct."), (0, "Not correct.")]
        scheme = written.rubric if written and written.rubric else plain
        items = (Item(str(n), float(p), _one_line(text)) for n, (p, text) in enumerate(scheme, 1))
        return cls(out_of, tuple(items))

    def with_items(self, sent: list[dict[str, Any]]) -> "Rubric":
        """As the marker edited it."""
        items = tuple(Item(str(i["id"]), float(i["points"]), _one_line(i["text"])) for i in sent)
        if len(items) > MOST_ITEMS or len({item.id for item in items}) < len(items):
            raise Refused(f"A rubric takes up to {MOST_ITEMS} items, each once.")
        for item in items:
            if not 0 < len(item.text) <= LONGEST_WORDING:
                raise Refused(f"Give each item a wording of up to {LONGEST_WORDING:,} characters.")
            if not abs(item.points) <= self.out_of:
                raise Refused(f"Give each item from -{self.out_of:g} to {self.out_of:g} points.")
        return Rubric(self.out_of, items)

    @property
    def version(self) -> str:
        return digest({"": repr(self).encode()})[:16]

    def score(self, ticked: Collection[str]) -> float | None:
        """With nothing ticked an answer is unmarked, which is not a zero."""
        points = [item.points for item in self.items if item.id in ticked]
        return min(max(round(sum(points), 6), 0), self.out_of) if points else None

    def comment(self, ticked: Collection[str], note: str, show_points: bool) -> str | None:
        """What the student reads. Items that are not ticked stay private."""
        lines = [
            f"- {item.text}" + (f" ({item.points:+g})" if show_points and item.points else "")
            for item in self.items
            if item.id in ticked
        ]
        return "\n\n".join(filter(None, ["\n".join(lines), note.strip()])) or None


def load_rubric(gradebook: Gradebook, assignment: str, question: str, start: Rubric) -> Rubric:
    stored = get_setting(gradebook, assignment, f"rubric/{question}")
    if stored is None:
        return start
    if stored["format"] > FORMAT:
        raise CannotRun(f"A newer rsq wrote the rubric of {question}. Upgrade rsq to open it.")
    return Rubric(start.out_of, tuple(Item(**item) for item in stored["items"]))


def store_rubric(gradebook: Gradebook, assignment: str, question: str, rubric: Rubric) -> None:
    stored = {"format": FORMAT, "items": [asdict(item) for item in rubric.items]}
    set_setting(gradebook, assignment, f"rubric/{question}", stored)


def _one_line(text: str) -> str:
    return " ".join(text.split())
