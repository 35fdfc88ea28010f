"""What a student is told about one question."""

from dataclasses import dataclass

from rsq_helpers.marking import Outcome, Verdict

from ..record.results import Mark


@dataclass(frozen=True)
class Remark:
    name: str
    points: float
    mark: Mark
    verdict: Verdict | None  # a test's, with nothing hidden in its message
    slips: list[Verdict]
    given: float | str | None
    is_test: bool
    is_blank: bool
    comment: str  # the marker's, or the reason for overriding a test
    place: str  # where the question is taught

    @property
    def is_full(self) -> bool:
        return self.mark.score is not None and self.mark.score >= self.points

    @property
    def is_right(self) -> bool:
        """Follow-through and a marker's leniency earn full marks too."""
        verdict = self.verdict
        return bool(verdict and verdict.outcome == Outcome.CORRECT and not verdict.follow_through)

    @property
    def is_overridden(self) -> bool:
        return self.is_test and self.mark.by_hand and self.mark.score is not None

    @property
    def heading(self) -> tuple[str, str, str]:
        """Its tone, a sign that says the same without colour, and its words."""
        outcome = self.verdict.outcome if self.verdict else None
        if self.mark.score is None:
            return "pending", "…", "Not marked yet"
        if not self.points and outcome in (None, Outcome.UNATTEMPTED):
            return "plain", "○", "Carries no marks"
        if self.is_full and (self.points or outcome == Outcome.CORRECT):
            if self.verdict and self.verdict.follow_through:
                return "good", "✓", "Follow-through"
            return (
                "good",
                "✓",
                "Correct" if self.is_test and not self.is_overridden else "Full marks",
            )
        if self.mark.score > 0:
            return "part", "◐", "Partly right"
        if self.is_blank or outcome == Outcome.UNATTEMPTED:
            return "plain", "○", "Not attempted"
        return "bad", "✗", "Not right" if self.is_test else "No marks"

    @property
    def stands(self) -> Verdict | None:
        """The test's verdict, unless a person has set it aside or has yet to decide."""
        set_aside = self.mark.score is None or (self.is_overridden and self.is_full)
        return None if set_aside else self.verdict

    @property
    def slip_names(self) -> list[str]:
        """A slip that the key gives no name goes by its message."""
        return [s.slip for s in self.slips if s.slip not in s.message] if self.stands else []

    @property
    def lessons(self) -> list[str]:
        if self.mark.score is None or self.is_full:
            return []
        places = [slip.lesson or self.place for slip in self.slips] or [self.place]
        return list(dict.fromkeys(filter(None, places)))
