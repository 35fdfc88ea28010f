"""The one method behind every fit: shift, centre, then QR.

Solving the normal equations as they are written squares the data, and with it the effect of
rounding. QR gives the same answer by replacing the predictors with perpendicular directions.
"""

from typing import NamedTuple

import numpy as np

from rsq_helpers.regression.inputs import Floats
from rsq_helpers.regression.sums import centre, sum_of_squares, unit_of

ROUNDING = 8 * np.finfo(float).eps  # how far a few steps of arithmetic can move a number near 1


class Terms(NamedTuple):
    """The terms that are fitted are x, moved to lie around 0 at a size near 1, and its powers."""

    origin: Floats
    unit: Floats
    degree: int

    def of(self, x: Floats) -> Floats:
        moved = (x - self.origin) / self.unit
        return moved if self.degree == 1 else moved ** np.arange(1, self.degree + 1)

    def expand(self, constant: float, weights: Floats) -> Floats:
        """Rewrite constant + terms @ weights as an intercept and coefficients of x itself."""
        if self.degree == 1:
            slopes = weights / self.unit
            return np.array([constant - slopes.dot(self.origin), *slopes.tolist()])
        moved = np.polynomial.Polynomial(np.concatenate([-self.origin, [1]]) / self.unit)
        expanded = np.polynomial.Polynomial([constant, *weights])(moved).coef
        return np.pad(expanded, (0, self.degree + 1 - len(expanded)))


class Solution(NamedTuple):
    """The fitted values are constant + terms.of(x) @ weights."""

    terms: Terms
    constant: float
    weights: Floats
    residuals: Floats
    share: float  # of Σ(y − ȳ)², or of Σy² without an intercept, that the fit accounts for


def solve(x: Floats, y: Floats, degree: int, intercept: bool) -> Solution:
    """Minimise the sum of squared residuals."""
    if intercept and degree == x.shape[1] == 1:
        return _solve_line(x[:, 0], y)
    origin = x.mean(axis=0) if intercept else np.zeros(x.shape[1])
    terms = Terms(origin, np.apply_along_axis(unit_of, 0, x - origin), degree)
    columns, y_unit = terms.of(x), unit_of(y)
    # Centring both sides takes care of the intercept.
    design, target = (centre(columns), centre(y / y_unit)) if intercept else (columns, y / y_unit)

    q, r = np.linalg.qr(design)
    _require_independent(r, terms, len(y))
    projection = target @ q
    weights = np.linalg.solve(r, projection) * y_unit
    residuals = target - q.dot(projection)

    constant = float(y.mean() - columns.mean(axis=0) @ weights) if intercept else 0.0
    accounted_for = sum_of_squares(projection)
    share = accounted_for / (accounted_for + sum_of_squares(residuals))
    return Solution(terms, constant, weights, residuals * y_unit, share)


def _solve_line(x: Floats, y: Floats) -> Solution:
    """One column needs no QR, which leaves the textbook formula. Bootstraps run this often."""
    x_unit, y_unit = unit_of(x), unit_of(y)
    dx, dy = centre(x / x_unit), centre(y / y_unit)
    products = float(dx.dot(dy))
    slope = products / sum_of_squares(dx)
    residuals = dy - slope * dx
    share = slope * products / (slope * products + sum_of_squares(residuals))
    residuals *= y_unit
    # The line is pinned at the first point's fitted value, since the mean of x was rounded.
    terms = Terms(x[:1], np.array([x_unit]), 1)
    return Solution(terms, y[0] - residuals[0], np.array([slope * y_unit]), residuals, share)


def _require_independent(r: Floats, terms: Terms, n: int) -> None:
    """Refuse columns that differ from a combination of each other by no more than rounding."""
    if len(r) == 1:
        return
    # A predictor far from 0, such as a timestamp, was rounded at that size before it was moved.
    size = 1 + abs(terms.origin) / terms.unit if terms.degree == 1 else 1
    if np.linalg.matrix_rank(r / size, tol=ROUNDING * np.sqrt(n * len(r))) == len(r):
        return
    if terms.degree > 1:
        raise ValueError(
            f"The powers of x up to degree {terms.degree} are collinear on these data: there are "
            "too few clearly different values of x. Choose a lower degree."
        )
    raise ValueError(
        "The predictors are collinear: one of them can be worked out from the others, so no "
        "single set of coefficients is best. Leave that predictor out."
    )
