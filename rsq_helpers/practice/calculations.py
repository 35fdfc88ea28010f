"""Each kind of calculation, with its usual slips, for whatever numbers a question gives."""

import math

import numpy as np
from numpy.typing import ArrayLike

from rsq_helpers import reference, regression
from rsq_helpers.marking import Number, Slip
from rsq_helpers.practice import places
from rsq_helpers.practice.problem import Problem
from rsq_helpers.slips import slips_for

_SLIPS_WITH_SUMS = (
    "residual_share",
    "percent",
    "ssr_over_sse",
    "square_root",
    "brackets",
    "r_not_squared",
    "squared_twice",
)


def slip(value: object, name: str, hint: str) -> Slip:
    """Make a slip whose `name` says what was done, as in "gave the slope"."""
    return Slip(value, hint, name=name)


def line(x: ArrayLike, y: ArrayLike) -> Problem:
    a, b = regression.fit(x, y).coefficients
    slips = [
        slip(regression.fit(y, x).coefficients, "swapped x and y", "Whose squares go underneath?"),
        slip(
            [np.mean(np.asarray(y) + b * np.asarray(x)), b],
            "added where you should subtract",
            "The slope is right. Does your line pass through the point of means?",
        ),
        slip(
            [np.mean(np.asarray(y)), b],
            "gave the mean of y as the intercept",
            "The slope is right. The intercept is the line's height at x = 0.",
        ),
    ]
    return Problem(Number([a, b], 1, slips), places.LEAST_SQUARES)


def residual(a: float, b: float, x: float, y: float) -> Problem:
    fitted = a + b * x
    slips = [
        slip(fitted - y, "subtracted the wrong way round", "A residual is observed minus fitted."),
        slip(fitted, "gave the fitted value", "How far is the observed value from it?"),
        slip((y - fitted) ** 2, "squared it", "A residual is the gap itself, with its sign."),
    ]
    return Problem(Number(y - fitted, 1, slips), places.BY_EYE)


def correlation(x: ArrayLike, y: ArrayLike) -> Problem:
    r = regression.correlation(x, y)
    slips = [
        slip(r**2, "gave r²", "The question asks for r itself."),
        slip(-r, "changed the sign", "Do the points rise or fall?"),
        slip(regression.fit(x, y).slope, "gave the slope", "r divides by the spread of y too."),
    ]
    return Problem(Number(r, 3, slips), places.CORRELATION)


def slope_from_r(r: float, s_x: float, s_y: float) -> Problem:
    slips = [
        slip(r * s_x / s_y, "swapped the standard deviations", "Think of rise over run."),
        slip(r**2 * s_y / s_x, "used r²", "The slope uses r itself."),
        slip(s_y / s_x, "left out r", "That slope would need every point to be on the line."),
    ]
    return Problem(Number(r * s_y / s_x, 2, slips), places.SLOPE_FROM_R)


def r_from_r_squared(r2: float, slope: float) -> Problem:
    r = math.copysign(math.sqrt(r2), slope)
    slips = [
        slip(-r, "took the other square root", "Does this line rise or fall?"),
        *(slip(sign * r2, "left r² as it was", "What undoes a square?") for sign in (1, -1)),
        *(slip(sign * r2**2, "squared r² again", "What undoes a square?") for sign in (1, -1)),
    ]
    return Problem(Number(r, 2, slips), places.R_SQUARED_TO_R)


def total_sum_of_squares(y: ArrayLike, lesson: str = places.SUMS) -> Problem:
    y = np.asarray(y)
    slips = [
        slip(np.sum(y**2), "squared the values themselves", "Subtract the mean first."),
        slip(0, "added before squaring", "Deviations always cancel, so square each one first."),
        slip(y.var(), "divided by n", "The question asks for a total, not an average."),
        slip(y.var(ddof=1), "divided by n − 1", "That is a variance. The question wants a total."),
        slip(np.sum(abs(y - y.mean())), "did not square", "Square each deviation before adding."),
    ]
    return Problem(Number(regression.sst(y), 2, slips), lesson)


def ssr_from_sums(sst: float, sse: float) -> Problem:
    sums = reference.exercise_1(sst, sse)
    slips = [
        slip(sst + sse, "added the two sums", "Which of them is already the whole?"),
        slip(-sums.ssr, "subtracted the wrong way round", "A sum of squares cannot be negative."),
        slip(sums.r_squared, "gave R²", "SSR is a sum of squares, not a share."),
        slip(sse, "gave SSE", "That is the part left in the residuals. What is the other part?"),
    ]
    return Problem(Number(sums.ssr, 2, slips), places.SUMS)


def r_squared_from_sums(sst: float, sse: float) -> Problem:
    sums = reference.exercise_1(sst, sse)
    # The slips work on data, so make four points that have these sums.
    fitted = math.sqrt(sums.ssr) / 2 * np.array([-1, -1, 1, 1])
    y = fitted + math.sqrt(sse) / 2 * np.array([-1, 1, -1, 1])
    slips = [
        *slips_for(y, fitted, names=_SLIPS_WITH_SUMS),
        slip(sums.ssr, "gave SSR", "Now turn it into a share of the whole."),
        *(
            slip(value, "divided SSE by SSR", "SSR is only a part. Which sum is the whole?")
            for value in (sse / sums.ssr, 1 - sse / sums.ssr)
        ),
    ]
    return Problem(Number(sums.r_squared, 2, slips), places.FROM_SUMS)


def residual_share(ssr: float, sst: float) -> Problem:
    sums = reference.exercise_2(ssr, sst)
    slips = [
        slip(sums.r_squared, "gave R²", "That is the share accounted for. What is left?"),
        slip(sums.sse, "gave SSE", "Now turn it into a share of the whole."),
        slip(sums.sse / ssr, "divided SSE by SSR", "Which sum is the whole?"),
        slip(100 * sums.residual_share, "gave a percentage", "Give a proportion, from 0 to 1."),
    ]
    return Problem(Number(sums.residual_share, 2, slips), places.DEFINITION)


def r_squared_from_fitted(y: ArrayLike, fitted: ArrayLike) -> Problem:
    right = regression.r_squared(y, fitted)
    slips = [
        *slips_for(y, fitted),
        slip(regression.sse(y, fitted), "stopped at SSE", "Now compare it with SST."),
        slip(-right, "made R² negative", "R² is a share, whichever way the line slopes."),
    ]
    return Problem(Number(right, 3, slips), places.FROM_DATA)


def residual_size(sse: ArrayLike, n: int, decimals: int, *other_slips: Slip) -> Problem:
    """Ask for the residual size of one fit, or of each in a list of fits."""
    sse = np.asarray(sse)
    slips = [
        *other_slips,
        slip(sse, "stopped at SSE", "That is a total of squares. How large is a typical miss?"),
        slip(sse / n, "stopped at SSE/n", "That is still in squared units."),
        slip(np.sqrt(sse), "did not divide by n", "Average the squares before taking the root."),
        slip(np.sqrt(sse) / n, "took the root too early", "Divide by n first."),
        slip(
            np.sqrt(sse / (n - 2)), "divided by n − 2", "Some books do. This course divides by n."
        ),
    ]
    return Problem(Number(np.sqrt(sse / n), decimals, slips), places.RESIDUAL_SIZE)


def size_from_r_squared(r2: float, sst: float, n: int, decimals: int) -> Problem:
    used_ssr = slip(math.sqrt(r2 * sst / n), "used SSR", "R² × SST is the part accounted for.")
    return residual_size((1 - r2) * sst, n, decimals, used_ssr)


def new_units(sst: float, sse: float, factor: float) -> Problem:
    r2 = reference.exercise_1(sst, sse).r_squared
    slips = [
        slip([factor * sse, r2], "scaled SSE like a length", "R² is right, but SSE adds squares."),
        slip([sse, r2], "left SSE alone", "R² is right, but SSE has units."),
        slip([factor**2 * sse, 1 - r2], "gave the residual share", "SSE is right."),
        slip([factor**2 * sse, 100 * r2], "gave a percentage", "Give R² as a proportion."),
    ]
    return Problem(Number([factor**2 * sse, r2], 2, slips), places.UNITS)


def held_out(y: ArrayLike, predicted: ArrayLike) -> Problem:
    right = regression.r_squared(y, predicted)
    slips = [
        *slips_for(y, predicted, names=["residual_share", "swapped", "uncentred"]),
        slip(-right, "changed the sign", "A held-out score can be negative."),
        slip(0, "stopped at zero", "A held-out score has no lower limit."),
        slip(
            regression.correlation(y, predicted) ** 2,
            "squared the correlation",
            "That overlooks predictions that are all too high or all too low.",
        ),
        slip(
            regression.ssr(y, predicted) / regression.sst(y),
            "used SSR/SST",
            "On held-out data the two forms disagree. Which of them looks at the misses?",
        ),
    ]
    return Problem(Number(right, 2, slips), places.HELD_OUT)


def adjusted(r2: float, n: int, p: int) -> Problem:
    slips = [
        slip(1 - (1 - r2) * (n - 1) / (n - p), "divided by n − p", "The intercept costs one too."),
        slip(r2 * (n - p - 1) / (n - 1), "scaled R² itself", "Scale the residual share."),
        slip((1 - r2) * (n - 1) / (n - p - 1), "gave the scaled residual share", "What is left?"),
        slip(
            1 - (1 - r2) * (n - p - 1) / (n - 1),
            "turned the fraction upside down",
            "Should adjusting raise R² or lower it?",
        ),
    ]
    return Problem(Number(regression.adjusted_r_squared(r2, n, p), 3, slips), places.ADJUSTED)


def pooled_and_within(x: ArrayLike, y: ArrayLike) -> Problem:
    """Ask for R² of all the points, and then of the first half of them."""
    x, y = np.asarray(x), np.asarray(y)
    half = len(y) // 2
    right = np.array([regression.fit(x[:n], y[:n]).r_squared for n in (len(y), half)])
    slips = [
        slip(1 - right, "gave the residual shares", "R² is the share accounted for."),
        slip(np.sqrt(right), "gave r", "The question asks for its square."),
    ]
    return Problem(Number(right, 2, slips), places.COFFEE)
