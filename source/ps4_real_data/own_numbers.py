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
        "A mistake was made in fitting, since least-squares residuals cannot form a pattern.",
        "Nothing is amiss, since the residuals above and below zero balance each other.",
        "The line is as good as any model can be, since R² is so close to 1.",
        "The trend is curved, since the line misses in a way that can be foreseen.",
    )


def never_lower(draw: Draw) -> Options:
    return draw.options(
        "Each new column adds to SST, so there is more variation to account for.",
        "The dice hold a little real information about how heavy a penguin is.",
        "The fit could give every die a coefficient of 0, so its SSE need never be larger.",
        "With more columns, the fit will do better on any penguins that it meets.",
    )


def below_zero(draw: Draw) -> Options:
    return draw.options(
        "Guessing the held-out birds' own mean for all of them would have given a smaller SSE.",
        "Heavier birds were given lighter predictions, so the correlation is negative.",
        "Most of the predictions were too low, so most of the residuals are positive.",
        "There is a slip in the arithmetic, because a square cannot be negative.",
    )


def rival_models(draw: Draw) -> Options:
    def row(name: str, p: int, fitted: tuple[int, int], held_out: tuple[int, int]) -> str:
        r2, score = draw.integer(*fitted) / 100, draw.integer(*held_out) / 100
        adjusted = 1 - (1 - r2) * 29 / (29 - p)
        return f"{name}: R² = {r2:.2f}, adjusted R² = {adjusted:.2f}, held-out R² = {score:.2f}."

    return draw.options(
        row("Eight predictors", 8, (84, 86), (48, 56)),
        row("Fifteen predictors", 15, (87, 88), (15, 30)),
        row("One predictor", 1, (50, 56), (42, 47)),
        row("Three predictors", 3, (70, 74), (63, 68)),
    )
