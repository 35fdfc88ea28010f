"""`fit`, and the `Fit` that it returns."""

import numpy as np
from numpy.typing import ArrayLike

from rsq_helpers.regression import inputs, sums
from rsq_helpers.regression.inputs import Floats
from rsq_helpers.regression.least_squares import solve
from rsq_helpers.small_tables import Table, four_places, readable


def fit(x: ArrayLike, y: ArrayLike, degree: int = 1, intercept: bool = True) -> "Fit":
    """Fit y to x by least squares.

    x is a vector, or has a column for each predictor. With one predictor, `degree=2` fits a
    parabola, and so on. `intercept=False` forces the fit through the origin.
    """
    columns, outcome = inputs.as_columns(x, "x"), inputs.as_vector(y, "y")
    inputs.require_same_length(x=columns, y=outcome)
    if not isinstance(degree, (int, np.integer)) or degree < 1:
        raise ValueError(f"degree must be a whole number from 1 up, but it is {degree!r}.")
    if degree > 1 and columns.shape[1] > 1:
        raise ValueError("degree needs a single predictor. With several, add powers as columns.")
    inputs.require_points(outcome, columns.shape[1] * degree + intercept)
    if intercept:
        inputs.require_variation(outcome, inputs.CONSTANT_OUTCOME)
        _require_varying_predictors(columns)
    elif not outcome.any():
        raise ValueError(inputs.CONSTANT_OUTCOME)
    elif not columns.any():
        raise ValueError("Every x is 0, so a line through the origin has no slope to find.")
    return Fit(columns, outcome, degree, intercept)


def _require_varying_predictors(columns: Floats) -> None:
    if columns.shape[1] == 1:
        inputs.require_variation(columns[:, 0], inputs.CONSTANT_PREDICTOR)
        return
    for index, column in enumerate(columns.T):
        inputs.require_variation(
            column,
            f"Column {index} of x is constant, so it is collinear with the intercept. "
            "Leave it out: fit adds the intercept itself.",
        )


class Fit:
    """A least-squares fit, made by `fit`. In a notebook it shows itself as a table."""

    def __init__(self, columns: Floats, y: Floats, degree: int, intercept: bool) -> None:
        self._solution = solve(columns, y, degree, intercept)
        self.x = columns[:, 0] if columns.shape[1] == 1 else columns
        self.y = y
        self.n = len(y)
        self.p = len(self._solution.weights)  # predictors; each power of x counts as one
        self.degree = degree
        self.has_intercept = intercept
        # The sums are worked out on demand, so the data must stay as they were fitted.
        self.x.flags.writeable = self.y.flags.writeable = False

    @property
    def coefficients(self) -> Floats:
        """The intercept, if there is one, then a coefficient for each predictor or power."""
        solution = self._solution
        coefficients = solution.terms.expand(solution.constant, solution.weights)
        return coefficients if self.has_intercept else coefficients[1:]

    @property
    def intercept(self) -> float:
        """The fitted value at x = 0."""
        return float(self.coefficients[0]) if self.has_intercept else 0.0

    @property
    def slope(self) -> float:
        """The slope of a straight line on one predictor."""
        if self.p > 1:
            raise ValueError("Only a straight line has a single slope. Use .coefficients instead.")
        return float(self.coefficients[-1])

    @property
    def residuals(self) -> Floats:
        """y − ŷ for each observation."""
        return self._solution.residuals.copy()

    @property
    def fitted(self) -> Floats:
        """ŷ for each observation."""
        return self.y - self.residuals

    @property
    def sst(self) -> float:
        """Σ(y − ȳ)²"""
        return sums.sum_of_squares(sums.centre(self.y))

    @property
    def ssr(self) -> float:
        """Σ(ŷ − ȳ)²"""
        return sums.sum_of_squares(sums.centre(self.y) - self.residuals)

    @property
    def sse(self) -> float:
        """Σ(y − ŷ)²"""
        return sums.sum_of_squares(self.residuals)

    @property
    def r_squared(self) -> float:
        """SSR/SST, which equals 1 − SSE/SST."""
        if not self.has_intercept:
            raise ValueError(
                "R² needs an intercept: without one, SSR/SST and 1 − SSE/SST disagree. "
                "Use .r_squared_uncentred for 1 − SSE/Σy², or r_squared(y, model.fitted) "
                "for 1 − SSE/SST."
            )
        return self._solution.share

    @property
    def r_squared_uncentred(self) -> float:
        """1 − SSE/Σy², the convention for a fit without an intercept."""
        unit = sums.unit_of(self.y)
        return 1 - sums.sum_of_squares(self.residuals / unit) / sums.sum_of_squares(self.y / unit)

    @property
    def adjusted_r_squared(self) -> float:
        """R² with a charge for each predictor."""
        return sums.adjusted_r_squared(self.r_squared, self.n, self.p)

    def predict(self, x: ArrayLike) -> Floats:
        """ŷ at new values of x. One point (a number, or one row of predictors) gives one number."""
        given, solution = inputs.as_numbers(x, "x"), self._solution
        width = len(solution.terms.origin)
        if given.ndim > 2 or (given.shape[-1:] != (width,) and (width > 1 or given.ndim == 2)):
            raise ValueError(
                f"x must have as many columns as the fit has predictors ({width}), "
                f"but its shape is {given.shape}."
            )
        y_hat = solution.constant + solution.terms.of(given.reshape(-1, width)) @ solution.weights
        return y_hat[0] if given.ndim < self.x.ndim else y_hat

    def table(self) -> Table:
        """The coefficients, the sums of squares and R², rounded for reading."""
        rows = self._coefficient_rows()
        for name, value in [("SST", self.sst), ("SSR", self.ssr), ("SSE", self.sse)]:
            rows[name] = readable(value, beside=1e-12 * self.sst)
        if self.has_intercept:
            rows["R²"] = four_places(self.r_squared)
        else:
            rows["uncentred R²"] = four_places(self.r_squared_uncentred)
        through = "" if self.has_intercept else " through the origin"
        return Table(f"Least-squares fit{through}, n = {self.n}", rows)

    def _coefficient_rows(self) -> dict[str, str]:
        numbers = range(1, self.p + 1)
        if self.degree > 1:
            names = [f"coefficient of x^{power}".removesuffix("^1") for power in numbers]
        else:
            names = [f"coefficient of x{k}" for k in numbers] if self.p > 1 else ["slope"]
        # A coefficient is rounding noise if its term never moves ŷ by a visible part of y's range.
        spread = float(np.ptp(self.y))
        sizes = spread / abs(self.x).max(axis=0) ** np.arange(1, self.degree + 1)
        rows = {"intercept": readable(self.intercept, spread)} if self.has_intercept else {}
        return rows | dict(
            zip(names, map(readable, self.coefficients[-self.p :], sizes), strict=True)
        )

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
