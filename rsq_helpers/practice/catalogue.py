"""Practice twins: the assignments' kinds of question, with fresh numbers and full feedback."""

from collections.abc import Callable

import numpy as np

from rsq_helpers.marking import Number, Outcome
from rsq_helpers.personal import Draw
from rsq_helpers.practice import numeric_twins, other_twins
from rsq_helpers.practice.twin import Twin
from rsq_helpers.small_tables import Table

KINDS: dict[str, Callable[[Draw], Twin]] = {
    make.__name__: make
    for make in [
        numeric_twins.line,
        numeric_twins.residual,
        numeric_twins.correlation,
        numeric_twins.slope_from_r,
        numeric_twins.r_from_r_squared,
        numeric_twins.ssr_from_sums,
        numeric_twins.r_squared_from_sums,
        numeric_twins.residual_share,
        numeric_twins.r_squared_from_fitted,
        other_twins.function,
        other_twins.proof,
        numeric_twins.new_units,
        numeric_twins.residual_size,
        other_twins.interpretation,
        other_twins.counterexample,
        numeric_twins.held_out,
        other_twins.residual_plot,
        numeric_twins.adjusted,
        numeric_twins.confounding,
    ]
}


def kinds() -> Table:
    """List the names that `question` takes, in the order of the lessons."""
    return Table("Practice questions", {name: make.__doc__ or "" for name, make in KINDS.items()})


def question(kind: str, version: int = 1) -> Twin:
    """Make a practice question. Each version has its own numbers, the same on every computer."""
    if kind not in KINDS:
        raise ValueError(f"There is no kind of question {kind!r}. Choose from {', '.join(KINDS)}.")
    draw = Draw(f"practice\n{kind}\n{version}")
    while _rewards_a_slip(made := KINDS[kind](draw)):
        pass
    return made


def _rewards_a_slip(made: Twin) -> bool:
    """Say whether some wrong method, once rounded, might pass for the right one here."""
    expected = made.problem.expected
    if not isinstance(expected, Number):
        return False
    last_place = 10.0**-expected.decimals
    return any(
        np.allclose(slip.value, expected.right, rtol=0, atol=1.01 * last_place)
        or expected.mark(np.round(slip.value, expected.decimals)).outcome != Outcome.WRONG
        for slip in expected.slips
    )
