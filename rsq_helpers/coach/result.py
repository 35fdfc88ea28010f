"""What the coach returns, and how it looks in a notebook or a terminal."""

from dataclasses import dataclass
from html import escape

# Serious faults come first. The advice is fixed text, so it cannot give the answer away.
ADVICE = {
    "causal": "This reads as cause and effect. Could the same R² arise if something else moved "
    "both variables? Describe what the fit does, not what the predictor does.",
    "percent-correct": "This reads R² as a count of hits. A line can miss every point and still "
    "have a high R². What do SSR and SST measure?",
    "reversed": "Check which part of the variation this share belongs to. Which sum of squares "
    "is on top in R², and which is left in the residuals?",
    "smaller-misses": "This reads R² as a change in the size of the misses. What is done to each "
    "miss before it goes into SSE, and what would undo that?",
    "swapped-roles": "The outcome and the predictor seem to have changed places. Which of them "
    "does the fit guess, and whose variation is SST?",
    "guarantees-prediction": "This promises more than R² can. Which data was it computed from, "
    "and what would you need to check before trusting a prediction?",
    "wrong-number": "This share does not follow from the R². Check how you got from one to the "
    "other.",
    "no-sample": "Say which observations the claim is about. Does it hold beyond them?",
    "no-outcome": "Name the outcome in the words of the problem: variation in what?",
}
_NOTHING_FOUND = (
    "The coach spotted none of the faults it knows. That does not make the answer right: "
    "it only matches common wordings, so reread what you wrote."
)
_SOMETHING_FOUND = "Worth a second look (the coach can misread, and it sets no mark):"


@dataclass(frozen=True)
class Finding:
    """A finding is a fault and the words that raised it. An omission has no words."""

    fault: str
    words: str = ""

    @property
    def advice(self) -> str:
        return ADVICE[self.fault]


@dataclass(frozen=True, repr=False)
class Review:
    """A review has at most one finding for each fault, or else says why the text was `unread`."""

    findings: tuple[Finding, ...] = ()
    unread: str = ""

    @property
    def faults(self) -> list[str]:
        return [finding.fault for finding in self.findings]

    @property
    def _heading(self) -> str:
        return self.unread or (_SOMETHING_FOUND if self.findings else _NOTHING_FOUND)

    def __repr__(self) -> str:
        lines = [self._heading]
        for finding in self.findings:
            words = f'"{finding.words}" ' if finding.words else ""
            lines.append(f"- {finding.fault}: {words}{finding.advice}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        items = ""
        for finding in self.findings:
            # Notebooks typeset $...$ everywhere but in <code>, and students write about prices.
            words = f"<code>{escape(finding.words)}</code><br>" if finding.words else ""
            items += f"<li><b>{finding.fault}</b>: {words}{escape(finding.advice)}</li>"
        return (
            '<div style="border-left: 4px solid #888; padding: 0.2em 0.8em">'
            f"{escape(self._heading)}{f'<ul>{items}</ul>' if items else ''}</div>"
        )
