"""What a student is told about one question."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from markupsafe import Markup

from rsq_helpers.marking import Outcome, Verdict

from ..record.class_results import Mark
from ..record.rubrics import is_plain
from .failures import Failure

ITEM = re.compile(r"^[-\s]+|\s*(\([-+][\d.]+\))?\s*$")  # all of a rubric's line but its wording


class Heading(NamedTuple):
    tone: str
    sign: str  # says the same without colour
    words: str


@dataclass
class Remark:
    name: str
    label: Markup  # what the student calls the question
    points: float
    mark: Mark  # with any extra credit
    extra_credit: float
    is_test: bool
    is_held: bool
    comment: str  # the marker's, or the reason for overriding a test
    place: str  # where the question is taught
    reference: str  # for asking about the mark
    marker: str = ""
    is_handed_in: bool = True
    is_blank: bool = False
    is_personal: bool = False  # whether a group's page leaves the mark out
    verdict: Verdict | None = None  # its message gives away nothing hidden
    slips: list[Verdict] = field(default_factory=list)
    given: float | str | None = None
    failure: Failure | None = None
    printed: Markup = field(default_factory=Markup)  # only if the test has no hidden part

    def for_group(self) -> "Remark":
        is_personal = self.mark.by_hand or not self.is_test
        mark = Mark(None if is_personal else self.earned, by_hand=False)
        return replace(
            self, mark=mark, extra_credit=0, comment="", reference="", is_personal=is_personal
        )

    @property
    def earned(self) -> float | None:
        """Return the mark without any extra credit."""
        return None if self.mark.score is None else round(self.mark.score - self.extra_credit, 6)

    @property
    def bonus(self) -> float:
        """Return any extra credit, plus any part of a hand mark beyond the question's points."""
        return 0 if self.earned is None else self.extra_credit + max(self.earned - self.points, 0)

    @property
    def is_full(self) -> bool:
        return self.earned is not None and self.earned >= self.points

    @property
    def is_right(self) -> bool:
        """Say whether the answer was right. Follow-through and leniency earn full marks too."""
        verdict = self.verdict
        return bool(verdict and verdict.outcome == Outcome.CORRECT and not verdict.follow_through)

    @property
    def is_overridden(self) -> bool:
        return self.is_test and self.mark.by_hand and self.mark.score is not None

    @property
    def heading(self) -> Heading:
        outcome = self.verdict.outcome if self.verdict else None
        if self.is_personal:
            return Heading("plain", "…", "Marked for each of you")
        if self.earned is None:
            return Heading("pending", "…", "To be checked" if self.is_held else "Not marked yet")
        if not self.points and outcome in (None, Outcome.UNATTEMPTED):
            return Heading("plain", "○", "Extra credit" if self.bonus else "Carries no marks")
        if self.is_full and (self.points or outcome == Outcome.CORRECT):
            if self.verdict and self.verdict.follow_through:
                return Heading("good", "✓", "Follow-through")
            is_automatic = self.is_test and not self.is_overridden
            return Heading("good", "✓", "Correct" if is_automatic else "Full marks")
        if self.earned > 0:
            return Heading("part", "◐", "Partly right")
        if not self.is_handed_in:
            return Heading("plain", "○", "Not handed in")
        if self.is_blank:
            return Heading("plain", "○", "Not attempted")
        return Heading("bad", "✗", "Not right" if self.is_test else "No marks")

    @property
    def stands(self) -> Verdict | None:
        """Return the test's verdict, unless a person has set it aside or has yet to decide."""
        set_aside = self.earned is None or (self.is_overridden and self.is_full)
        return None if set_aside else self.verdict

    @property
    def message(self) -> str:
        """Return the verdict's message, unless the failure says the same and more."""
        message = self.stands.message if self.stands else ""
        if message.startswith("The test failed") and (self.failure or self.is_blank):
            return ""
        is_partial = self.stands and not self.is_overridden and self.earned and not self.is_full
        return message or ("The test gave part of its marks." if is_partial else "")

    @property
    def is_unexplained(self) -> bool:
        """Say whether a person took marks off and said only that the answer is not right."""
        lost = self.mark.by_hand and self.earned is not None and not self.is_full
        lines = filter(None, (ITEM.sub("", line) for line in self.comment.splitlines()))
        has_reason = not all(map(is_plain, lines))
        return lost and self.is_handed_in and not (has_reason or self.is_blank or self.is_test)

    @property
    def slip_names(self) -> list[str]:
        """List the slips' names, except any that its message already has."""
        return [s.slip for s in self.slips if s.slip not in s.message] if self.stands else []

    @property
    def lessons(self) -> list[str]:
        if self.earned is None or self.is_full:
            return []
        places = [slip.lesson or self.place for slip in self.slips] or [self.place]
        return list(dict.fromkeys(filter(None, places)))
