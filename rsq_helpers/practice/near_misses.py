"""Marks a learner's numbers without blaming a right calculation for its order or its rounding."""

from itertools import permutations

import numpy as np

from rsq_helpers.marking import Number, Outcome, Verdict
from rsq_helpers.marking.reading import as_numbers
from rsq_helpers.marking.verdict import Unmarkable
from rsq_helpers.marking.wording import counted


def mark_numbers(expected: Number, answer: object) -> Verdict:
    decimals, slips = expected.decimals, expected.slips
    verdict = Number(expected.right, decimals, slips, each_counts=True).mark(answer)
    if verdict.outcome == Outcome.CORRECT or not (to_mend := _left_to_mend(expected, answer)):
        return verdict
    if any(Number(slip.value, decimals).mark(answer).credit == 1 for slip in slips):
        return Verdict.earning(0, f"If your method was right, {to_mend}. If not: {verdict.message}")
    return Verdict.earning(0.5, f"Your calculation looks right. Now {to_mend}.")


def _left_to_mend(expected: Number, answer: object) -> str:
    """Say what is left to do, if the numbers are right but for their order or their rounding."""
    right, decimals = np.ravel(expected.right), expected.decimals
    try:
        given = as_numbers(answer, np.shape(expected.right)).ravel()
    except Unmarkable:
        return ""
    for is_reordered, order in enumerate(permutations(given)):
        pairs = list(zip(order, right, strict=True))
        if given.any() and all(_is_shortened(*pair, decimals) for pair in pairs):
            advice = ["give the numbers in another order"] if is_reordered else []
            if not all(_agrees(*pair, decimals) for pair in pairs):
                advice.append(f"round only at the end, to {counted(decimals, 'decimal place')}")
            return ", and ".join(advice)
    return ""


def _agrees(given: float, true: float, decimals: int) -> bool:
    return Number(true, decimals).mark(given).credit == 1


def _is_shortened(given: float, true: float, decimals: int) -> bool:
    """Say whether rounding `true`, or cutting it short, gives `given`."""
    fewest = 0 if abs(true) >= 1 else 1  # a bare 1 says nothing about a proportion
    return _agrees(given, true, decimals) or any(
        (given == round(given, places) and _agrees(given, true, places))
        or abs(given - np.trunc(round(true * 10**places, 6)) / 10**places) < 1e-9
        for places in range(fewest, decimals + 1)
    )
