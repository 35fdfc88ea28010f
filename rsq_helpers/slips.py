"""The usual ways to get R² wrong, each written as the calculation that a student made.

Running one on a question's own data gives the number that betrays it.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from rsq_helpers import regression
from rsq_helpers.marking import Slip
from rsq_helpers.regression.inputs import as_columns, as_vector


class Working:
    """This holds the right intermediate results, from which each slip takes its wrong turn."""

    def __init__(self, y: ArrayLike, y_hat: ArrayLike, x: ArrayLike | None) -> None:
        self.r2 = regression.r_squared(y, y_hat)
        self.sst = regression.sst(y)
        self.ssr, self.sse = regression.ssr(y, y_hat), regression.sse(y, y_hat)
        self.y, self.y_hat = as_vector(y, "y"), as_vector(y_hat, "y_hat")
        self.e = self.y - self.y_hat
        self.n = len(self.y)
        # Without x, the fitted values stand in for a single predictor.
        self.x = as_columns(self.y_hat if x is None else x, "x")
        self.has_x = x is not None
        self.p = self.x.shape[1]


@dataclass(frozen=True)
class WrongCalculation:
    name: str
    hint: str
    lesson: str
    formula: Callable[[Working], float | np.floating]
    needs_x: bool = False

    def calculate(self, y: ArrayLike, y_hat: ArrayLike, x: ArrayLike | None = None) -> float:
        """Return what this slip gives in place of R², or NaN if it gives no number here."""
        return self.applied_to(Working(y, y_hat, x))

    def applied_to(self, working: Working) -> float:
        if self.needs_x and not working.has_x:
            raise ValueError(f'The slip "{self.name}" needs x as well as y and y_hat.')
        try:
            return float(self.formula(working))
        except (ZeroDivisionError, ValueError):
            return math.nan


_WHY = "03_definition: Why a proportion"
_SUMS = "03_definition: The three sums of squares"
_DEFINITION = "03_definition: The definition of R²"
_WATCH_FOR = "05_worked_examples: Slips to watch for"
_R_AND_R2 = "02_correlation: From r to r²"

SLIPS: dict[str, WrongCalculation] = {
    "residual_share": WrongCalculation(
        "gave the residual share",
        "That ratio is a share of SST, but is it the part that the fit accounts for?",
        "06_interpreting: Mistake 1: reporting the residual share",
        lambda w: w.sse / w.sst,
    ),
    "r_not_squared": WrongCalculation(
        "gave r, not its square",
        "That looks like a correlation, which can be negative. How are r and R² related?",
        _R_AND_R2,
        lambda w: regression.correlation(w.x if w.p == 1 else w.y_hat, w.y),
    ),
    "percent": WrongCalculation(
        "gave a percentage",
        "R² is asked for as a proportion. How large can a proportion be?",
        _WHY,
        lambda w: 100 * w.r2,
    ),
    "uncentred": WrongCalculation(
        "measured variation from zero",
        "Your total seems to measure each y from zero. What does SST measure it from?",
        _SUMS,
        lambda w: 1 - w.sse / np.sum(w.y**2),
    ),
    "variance_for_sst": WrongCalculation(
        "used the variance as SST",
        "A variance is an average. Does SST divide by the number of points?",
        _SUMS,
        lambda w: 1 - w.sse / np.var(w.y),
    ),
    "sample_variance_for_sst": WrongCalculation(
        "used the sample variance as SST",
        "A sample variance has been divided by n − 1. Has SST?",
        _SUMS,
        lambda w: 1 - w.sse / np.var(w.y, ddof=1),
    ),
    "mixed_divisors": WrongCalculation(
        "divided one sum by n and the other by n − 1",
        "You seem to have averaged both sums. Did you divide each by the same number?",
        _SUMS,
        lambda w: 1 - np.mean(w.e**2) / np.var(w.y, ddof=1),
    ),
    "absolute_values": WrongCalculation(
        "added distances, not their squares",
        "Your sums seem to be in the units of y. Which units do SST and SSE have?",
        _SUMS,
        lambda w: 1 - np.sum(abs(w.e)) / np.sum(abs(w.y - w.y.mean())),
    ),
    "squared_the_sum": WrongCalculation(
        "added the residuals before squaring",
        "Positive and negative residuals seem to have cancelled. Which comes first, "
        "squaring or adding?",
        _SUMS,
        lambda w: 1 - np.sum(w.e) ** 2 / w.sst,
    ),
    "swapped": WrongCalculation(
        "swapped observed and fitted values",
        "Check which list is which. Does SST come from the observed or the fitted values?",
        _SUMS,
        lambda w: regression.r_squared(w.y_hat, w.y),
    ),
    "broadcast": WrongCalculation(
        "subtracted a row from a column",
        "There should be one residual for each point. Look at the .shape of yours.",
        _WATCH_FOR,
        # Every y meets every ŷ; this is the sum over that n by n table, without building it.
        lambda w: 1 - w.n * (w.sst + w.ssr) / w.sst,
    ),
    "adjusted": WrongCalculation(
        "gave adjusted R²",
        "That value has been adjusted for the size of the sample. Does plain R² mention n?",
        "10_more_predictors: Adjusted R²",
        lambda w: regression.adjusted_r_squared(w.r2, w.n, w.p),
    ),
    "ssr_over_sse": WrongCalculation(
        "divided SSR by SSE",
        "You seem to compare one part with the other part. Which sum is the whole?",
        _DEFINITION,
        lambda w: w.ssr / w.sse,
    ),
    "square_root": WrongCalculation(
        "took the root of SSE/SST",
        "A square root seems to have crept in. Is it the lengths that add up, or their squares?",
        _DEFINITION,
        lambda w: 1 - math.sqrt(w.sse / w.sst),
    ),
    "mean_for_sse": WrongCalculation(
        "used the mean squared residual as SSE",
        "You seem to compare an average with a total. Is SSE a mean or a sum?",
        _SUMS,
        lambda w: 1 - np.mean(w.e**2) / w.sst,
    ),
    "brackets": WrongCalculation(
        "subtracted before dividing",
        "Look at your brackets. Which should happen first, the division or the subtraction?",
        _DEFINITION,
        lambda w: (1 - w.sse) / w.sst,
    ),
    "rounded_fitted": WrongCalculation(
        "rounded too early",
        "Something was rounded on the way. Keep every digit of the fitted values and the sums "
        "until the last step.",
        _WATCH_FOR,
        lambda w: regression.r_squared(w.y, np.round(w.y_hat)),
    ),
    "rounded_sse": WrongCalculation(
        "rounded SSE too early",
        "Something was rounded on the way. Keep every digit of SSE until the last step.",
        _WATCH_FOR,
        lambda w: 1 - round(w.sse) / w.sst,
    ),
    "squared_twice": WrongCalculation(
        "squared R² again",
        "You seem to have squared at the end. Was your ratio r, or R² already?",
        _R_AND_R2,
        lambda w: w.r2**2,
    ),
    "no_intercept": WrongCalculation(
        "fitted a line through the origin",
        "Add up your residuals. With an intercept in the fit, what should they come to?",
        "08_when_conditions_fail: No intercept",
        lambda w: regression.r_squared(w.y, regression.fit(w.x, w.y, intercept=False).fitted),
        needs_x=True,
    ),
}


def slips_for(
    y: ArrayLike,
    y_hat: ArrayLike,
    x: ArrayLike | None = None,
    names: Iterable[str] | None = None,
    credit: float = 0.0,
) -> list[Slip]:
    """Work out the named slips, or all that apply, for a question about this R².

    A slip that gives no number on these data, or gives the right one, is left out.
    """
    if names is None:
        names = [name for name, slip in SLIPS.items() if x is not None or not slip.needs_x]
    working = Working(y, y_hat, x)
    slips = []
    for name in names:
        if name not in SLIPS:
            raise ValueError(f"There is no slip called {name!r}. Choose from {', '.join(SLIPS)}.")
        wrong = SLIPS[name]
        value = wrong.applied_to(working)
        if math.isfinite(value) and not math.isclose(value, working.r2, abs_tol=1e-12):
            slips.append(
                Slip(value, say=wrong.hint, credit=credit, name=wrong.name, lesson=wrong.lesson)
            )
    return slips
