"""The sums of squares, and the ratios made from them."""

import math

import numpy as np
from numpy.typing import ArrayLike

from rsq_helpers.regression.inputs import (
    CONSTANT_OUTCOME,
    CONSTANT_PREDICTOR,
    Floats,
    as_vector,
    require_points,
    require_same_length,
    require_variation,
)


def sst(y: ArrayLike) -> float:
    """The total sum of squares, Σ(y − ȳ)²."""
    return sum_of_squares(centre(as_vector(y, "y")))


def ssr(y: ArrayLike, y_hat: ArrayLike) -> float:
    """The regression sum of squares, Σ(ŷ − ȳ)²."""
    y, y_hat = _paired(y=y, y_hat=y_hat)
    return sum_of_squares(centre(y) - (y - y_hat))


def sse(y: ArrayLike, y_hat: ArrayLike) -> float:
    """The residual sum of squares, Σ(y − ŷ)²."""
    y, y_hat = _paired(y=y, y_hat=y_hat)
    return sum_of_squares(y - y_hat)


def r_squared(y: ArrayLike, y_hat: ArrayLike) -> float:
    """1 − SSE/SST for any predictions: negative when they do worse than the mean of y."""
    y, y_hat = _paired(y=y, y_hat=y_hat)
    require_points(y, 2)
    require_variation(y, CONSTANT_OUTCOME)
    unit = unit_of(y)
    return 1 - sum_of_squares((y - y_hat) / unit) / sum_of_squares(centre(y / unit))


def adjusted_r_squared(r2: float, n: int, p: int) -> float:
    """R² with a charge for each of p predictors, fitted with an intercept to n points."""
    if not r2 <= 1:
        raise ValueError(f"r2 must be a proportion no greater than 1, but it is {r2}.")
    if p < 0:
        raise ValueError(f"p counts the predictors, so it cannot be {p}.")
    if n < p + 2:
        raise ValueError(f"Too few points: adjusted R² needs n ≥ p + 2, but n = {n} and p = {p}.")
    return 1 - (1 - r2) * (n - 1) / (n - p - 1)


def correlation(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r, from −1 to 1."""
    x, y = _paired(x=x, y=y)
    require_points(y, 2)
    require_variation(x, CONSTANT_PREDICTOR)
    require_variation(y, CONSTANT_OUTCOME)
    dx, dy = centre(x / unit_of(x)), centre(y / unit_of(y))
    r = float(dx @ dy) / math.sqrt(sum_of_squares(dx) * sum_of_squares(dy))
    return max(-1.0, min(r, 1.0))


def centre(values: Floats) -> Floats:
    """Subtract the mean. The second pass removes the rounding error of the first."""
    deviations = values - values.sum(axis=0) / len(values)
    deviations -= deviations.sum(axis=0) / len(values)
    return deviations


def unit_of(values: Floats) -> float:
    """Find a power of two near the largest value.

    Dividing by it changes no digit, and keeps squares from overflowing or vanishing.
    """
    largest = max(values[values.argmax()], -values[values.argmin()])
    return math.ldexp(0.5, math.frexp(largest)[1])


def sum_of_squares(values: Floats) -> float:
    return float(np.vdot(values, values))


def _paired(**given: ArrayLike) -> list[Floats]:
    vectors = {name: as_vector(values, name) for name, values in given.items()}
    require_same_length(**vectors)
    return list(vectors.values())
