"""A right answer, the section that teaches it, and the feedback that a learner gets."""

from dataclasses import dataclass, replace

from rsq_helpers.marking import Expected, Number, Outcome, Verdict
from rsq_helpers.practice.near_misses import mark_numbers


@dataclass(frozen=True)
class Problem:
    expected: Expected
    lesson: str

    def check(self, answer: object) -> Verdict:
        """Mark an answer. A wrong one is told its slip, if recognised, and what to reread."""
        if isinstance(self.expected, Number):
            verdict = mark_numbers(self.expected, answer)
        else:
            verdict = self.expected.mark(answer)
        if verdict.outcome == Outcome.CORRECT:
            return verdict
        if verdict.outcome == Outcome.UNATTEMPTED:
            return replace(verdict, message="Put your answer in place of ... and run the cell.")
        # A slip without a name of its own is named by its hint.
        named = "" if verdict.slip in verdict.message else f"Likely slip: {verdict.slip}. "
        place = verdict.lesson or self.lesson
        notebook, heading = place.split(": ", 1)
        advice = f'See "{heading}" in {notebook}.'
        return replace(verdict, message=f"{named}{verdict.message} {advice}", lesson=place)
