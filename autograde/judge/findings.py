"""All that feedback and the report say of a keyed answer, worked out while the key is at hand."""

from typing import Any

import numpy as np

from rsq_helpers.marking import Answer, Choice, Choices, Expected, Number, Verdict
from rsq_helpers.marking.data import plain
from rsq_helpers.marking.reading import Unmarkable, as_letters

from ..model.answer_text import right_answer_as_text
from ..model.graded import Finding

LONGEST_KEPT = 100  # characters of an answer


def finding_on(verdict: Verdict, expected: Expected, value: Any) -> Finding:
    if isinstance(value, list) and value and all(isinstance(each, str) for each in value):
        value = " ".join(value)
    if isinstance(value, float) and not np.isfinite(value):  # JSON has no such number
        value = repr(value)
    given = value if isinstance(value, float | str) and len(str(value)) <= LONGEST_KEPT else None
    if verdict.credit >= 1:
        return Finding(verdict, given)
    wrong = [
        (choice.options[choice.options.letters.index(letter)], marked)
        for choice, letter in picks(expected, given)
        if letter in choice.options.letters and (marked := choice.mark(letter)).credit < 1
    ]
    # The verdict on an answer of several parts names only the first slip.
    others = {each.slip: each for _, each in wrong if each.slip not in ("", verdict.slip)}
    slips = [verdict, *others.values()] if verdict.slip else []
    options, ratio = [text for text, _ in wrong], _ratio(expected, given)
    return Finding(verdict, given, slips, options, ratio, right_answer_as_text(expected))


def choices_in(expected: Expected) -> list[Choice]:
    parts = expected.parts if isinstance(expected, Choices) else [expected]
    return [part for part in parts if isinstance(part, Choice)]


def picks(expected: Expected, given: object) -> list[tuple[Choice, str]]:
    """Pair each part of a question that has options with the letter given for it."""
    choices = choices_in(expected)
    offered = max((choice.options.letters for choice in choices), key=len, default="")
    try:
        letters = as_letters(given, offered, len(choices)) if choices else ""
    except Unmarkable:
        return []
    return list(zip(choices, letters, strict=True))


def _ratio(expected: Expected, given: object) -> float | None:
    if not (isinstance(given, float) and isinstance(expected, Number | Answer)):
        return None
    right = plain(expected.right)
    return (
        given / right if isinstance(right, float) and right and np.isfinite(given / right) else None
    )
