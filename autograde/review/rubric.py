"""A question's mark scheme: items that each carry points and words for the student."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from ..keys import Written
from ..pages.wording import counted
from ..record.rubrics import PLAIN, RubricItem, is_plain
from ..support.files import digest
from .refusals import BadRequest

MOST_ITEMS = 30
LONGEST_WORDING = 1_000


@dataclass(frozen=True)
class Rubric:
    out_of: float
    items: tuple[RubricItem, ...] = ()

    @classmethod
    def starting(cls, out_of: float, written: Written | None) -> "Rubric":
        plain = [(share * out_of, text) for share, text in PLAIN]
        scheme: Iterable[Any] = written.rubric if written and written.rubric else plain
        items = []
        for number, (points, text, *kinds) in enumerate(scheme, 1):
            alternative, private = "alternative" in kinds or is_plain(text), "private" in kinds
            items.append(
                RubricItem(str(number), float(points), one_line(text), alternative, private)
            )
        return cls(out_of, tuple(items))

    def with_items(self, sent: list[dict[str, Any]]) -> "Rubric":
        """Return the rubric as the marker edited it, or refuse an edit that makes no sense."""
        items = tuple(map(_item, sent))
        if len(items) > MOST_ITEMS or len({item.id for item in items}) < len(items):
            raise BadRequest(f"A rubric takes up to {MOST_ITEMS} items, each once.")
        for item in items:
            if not 0 < len(item.text) <= LONGEST_WORDING:
                raise BadRequest(f"Give each item a wording of 1 to {LONGEST_WORDING:,} letters.")
            if not abs(item.points) <= self.out_of:
                raise BadRequest(f"Give each item from -{self.out_of:g} to {self.out_of:g} points.")
        return Rubric(self.out_of, items)

    @property
    def version(self) -> str:
        return digest({"": ascii(self).encode()})[:16]

    def ticked(self, ids: Collection[str]) -> list[RubricItem]:
        return [item for item in self.items if item.id in ids]

    def score(self, ids: Collection[str]) -> float | None:
        """Add up the ticked items. With none, the answer is unmarked, which is not a zero."""
        points = [item.points for item in self.ticked(ids)]
        return min(max(round(sum(points), 6), 0), self.out_of) if points else None

    def explain(self, ids: Collection[str], score: float | None) -> str:
        """Write what the student reads of the items, as Markdown."""
        # Typed points that differ from the items' sum say nothing of what was missed.
        adds_up = score == (self.score(ids) or 0)
        ticked = [item for item in self.ticked(ids) if not item.private]
        lists: dict[str, list[str]] = {"": [], "You earned": [], "You lost": []}
        for item in ticked:
            heading = "You earned" if item.points > 0 else "You lost"
            points = f" ({item.points:+g})" if adds_up and item.points else ""
            lists["" if item.alternative or not item.points else heading].append(item.text + points)
        if adds_up and score != self.out_of:
            missed = (item for item in self._missed(ids) if not item.private)
            lists["You missed"] = [f"{i.text} ({counted(i.points, 'point')})" for i in missed]
        return "\n\n".join(
            (f"**{heading}:**\n" if heading else "") + "\n".join(f"- {line}" for line in lines)
            for heading, lines in lists.items()
            if lines
        )

    def _missed(self, ids: Collection[str]) -> list[RubricItem]:
        """List the items that were missed. One worth full marks is not listed beside its parts."""
        if any(item.points >= self.out_of for item in self.ticked(ids)):
            return []
        earning = [item for item in self.items if item.points > 0 and not item.alternative]
        parts = [item for item in earning if item.points < self.out_of]
        return [item for item in parts or earning if item.id not in ids]


def _item(sent: dict[str, Any]) -> RubricItem:
    kinds = (bool(sent.get("alternative")), bool(sent.get("private")))
    return RubricItem(str(sent["id"]), float(sent["points"]), one_line(sent["text"]), *kinds)


def whole_characters(text: str) -> str:
    """Replace any half of a character, which a browser can send and no database stores."""
    return text.encode(errors="replace").decode()


def one_line(text: str) -> str:
    return " ".join(whole_characters(text).split())
