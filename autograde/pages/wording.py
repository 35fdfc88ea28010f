"""Marks, times, references and faults as a reader would say them."""

import re

from markupsafe import Markup, escape

COACHS_FAULTS = {
    "causal": "read R² as cause and effect",
    "percent-correct": "read R² as a share of right predictions",
    "reversed": "swapped the explained and the residual share",
    "smaller-misses": "read R² as how much smaller the misses are",
    "swapped-roles": "swapped the outcome and the predictor",
    "guarantees-prediction": "promised good predictions",
    "wrong-number": "gave a share that does not follow from R²",
    "no-sample": "did not say which observations",
    "no-outcome": "did not name the outcome",
}


def number(value: float) -> str:
    """Write a number without trailing zeros or rounding noise, as in 7, 0.5 or 12.25."""
    return f"{round(value, 6):z.10g}"


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun if count == 1 else f'{noun}s'}"


def shortened(text: str, longest: int) -> str:
    """Put the text on one line, ending in an ellipsis if it is cut."""
    return " ".join(text[:longest].split()) + ("…" if len(text) > longest else "")


def duration(seconds: float) -> str:
    """Write a duration in its two largest units, so that just over a day never reads as a day."""
    rest = max(1, round(seconds))
    parts: list[str] = []
    for unit, size in (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)):
        count, rest = divmod(rest, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2])


def lesson(place: str) -> str:
    """Reword a key's place to reread, which looks like "03_definition: Section heading"."""
    notebook, colon, section = place.partition(": ")
    return f"“{section}” in {notebook}" if colon else place


def message(text: str) -> Markup:
    """Render a verdict's message, which is plain text with code between backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))
