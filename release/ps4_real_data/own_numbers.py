"""Makes your own numbers from your student id. Keep this file beside the notebook, unchanged."""

import numpy as np

from rsq_helpers import datasets
from rsq_helpers.datasets import Dataset
from rsq_helpers.personal import Draw, Options

_SAMPLE, _HELD_OUT, _DICE = 24, 40, 10
_MEASURED = datasets.penguins()
_PENGUINS = _MEASURED.where(_MEASURED.sex != "unknown")


def birds(draw: Draw) -> tuple[Dataset, Dataset]:
    """A sample, and other birds to hold out."""
    while True:
        left = list(range(len(_PENGUINS)))
        rows = [left.pop(draw.integer(0, len(left) - 1)) for _ in range(_SAMPLE + _HELD_OUT)]
        sample, held_out = _PENGUINS.where(rows[:_SAMPLE]), _PENGUINS.where(rows[_SAMPLE:])
        if _suitable(sample, held_out):
            return sample, held_out


def _suitable(sample: Dataset, held_out: Dataset) -> bool:
    """Both sexes, a clear trend and two groups that differ, so that methods can be told apart.

    Only whole numbers are used, so that every platform makes the same decision.
    """
    ours, theirs = (
        np.array([group.flipper_length, group.body_mass], dtype=np.int64)
        for group in (sample, held_out)
    )
    sums, scale = ours.sum(axis=1), _SAMPLE * _HELD_OUT
    (a, b), (_, c) = (_SAMPLE * ours @ ours.T - np.outer(sums, sums)).tolist()
    longer, heavier = (_HELD_OUT * sums - _SAMPLE * theirs.sum(axis=1)).tolist()
    return (
        6 <= (sample.sex == "male").sum() <= _SAMPLE - 6
        and 5 * b * b > 3 * a * c
        and abs(heavier) >= 100 * scale
        and abs(a * heavier - b * longer) >= 40 * scale * a
    )


def dice(draw: Draw) -> tuple[np.ndarray, np.ndarray]:
    """A row of simulated dice for each bird in the sample, and for each that is held out."""
    throws = np.array([[draw.integer(0, 6**_DICE - 1)] for _ in range(_SAMPLE + _HELD_OUT)])
    faces = throws // 6 ** np.arange(_DICE) % 6 + 1
    return faces[:_SAMPLE], faces[_SAMPLE:]


def pattern(draw: Draw) -> Options:
    return draw.options(
        (
            "A mistake was made in fitting the line.",
            "A mistake was made in fitting, since least-squares residuals cannot form a pattern.",
        ),
        (
            "Nothing is amiss, as the residuals balance.",
            "Nothing is amiss, since the residuals above and below zero balance each other.",
        ),
        (
            "No model could do better: R² is close to 1.",
            "The line is as good as any model can be, since R² is so close to 1.",
        ),
        (
            "The trend is curved, so a line does not suit.",
            "The trend is curved, since the line misses in a way that can be foreseen.",
        ),
    )


def never_lower(draw: Draw) -> Options:
    return draw.options(
        (
            "Each new column adds to SST.",
            "Each new column adds to SST, so there is more variation to account for.",
        ),
        (
            "The dice are truly related to body mass.",
            "The dice are truly related to body mass, though only weakly, in penguins at large.",
        ),
        (
            "Each die could get a coefficient of 0.",
            "The fit could give every die a coefficient of 0, so its SSE need never be larger.",
        ),
        (
            "More columns predict new penguins better.",
            "With more columns, the fit is sure to do better on new penguins that it has not met.",
        ),
    )


def below_zero(draw: Draw) -> Options:
    return draw.options(
        (
            "The held-out birds' own mean beats the model.",
            "Guessing the held-out birds' own mean for each would have given a smaller SSE.",
        ),
        (
            "Mass and prediction have a negative correlation.",
            "Heavier birds were given lighter predictions, so the correlation is negative.",
        ),
        (
            "Most of the predictions were too low.",
            "Most of the predictions were too low, so most of their residuals are positive.",
        ),
        (
            "There is a slip in the arithmetic.",
            "There is a slip in the arithmetic, because a squared quantity cannot be negative.",
        ),
    )


def seal_models(draw: Draw) -> Options:
    """Four models of growing size, with R² and adjusted R² for 30 animals, and a held-out R²."""
    sizes = sorted(draw.shuffled(range(1, 10))[:4])
    shares = sorted(draw.shuffled(range(58, 92, 3))[:4])
    scores = draw.shuffled([draw.integer(low, low + 4) for low in (18, 29, 40, 52)])
    adjusted = [1 - (100 - r2) * 29 / (2900 - 100 * p) for p, r2 in zip(sizes, shares, strict=True)]
    rows = draw.shuffled(range(4))
    # Each score keeps the letter that it was drawn with, and two models may trade places.
    top, other = scores.index(max(scores)), min((1, 2), key=lambda row: adjusted[row])
    traded = {top: other, other: top} if _stands_out(top, adjusted) else {}
    return Options(
        f"{sizes[model]} predictor{'s' if sizes[model] > 1 else ''}: "
        f"R² = {shares[model] / 100:.2f}, adjusted R² = {adjusted[model]:.2f}, "
        f"held-out R² = {scores[row] / 100:.2f}."
        for row in rows
        for model in [traded.get(row, row)]
    )


def _stands_out(model: int, adjusted: list[float]) -> bool:
    return model in (0, 3) or round(adjusted[model], 2) == round(max(adjusted), 2)
