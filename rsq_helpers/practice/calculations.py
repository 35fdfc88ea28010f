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


def line(x: ArrayLike, y: ArrayLike) -> Problem:
    a, b = regression.fit(x, y).coefficients
    slips = [
        Slip(
            regression.fit(y, x).coefficients,
            "Whose squares go underneath?",
            name="swapped x and y",
        ),
        Slip(
            [np.mean(np.asarray(y) + b * np.asarray(x)), b],
            "The slope is right. Does your line pass through the point of means?",
            name="added where you should subtract",
        ),
        Slip(
            [np.mean(np.asarray(y)), b],
            "The slope is right. The intercept is the line's height at x = 0.",
            name="gave the mean of y as the intercept",
        ),
    ]
    return Problem(Number([a, b], 1, slips), places.LEAST_SQUARES)


def residual(a: float, b: float, x: float, y: float) -> Problem:
    fitted = a + b * x
    slips = [
        Slip(
            fitted - y,
            "A residual is observed minus fitted.",
            name="subtracted the wrong way round",
        ),
        Slip(fitted, "How far is the observed value from it?", name="gave the fitted value"),
        Slip((y - fitted) ** 2, "A residual is the gap itself, with its sign.", name="squared it"),
    ]
    return Problem(Number(y - fitted, 1, slips), places.BY_EYE)


def correlation(x: ArrayLike, y: ArrayLike) -> Problem:
    r = regression.correlation(x, y)
    slips = [
        Slip(r**2, "The question asks for r itself.", name="gave r²"),
        Slip(-r, "Do the points rise or fall?", name="changed the sign"),
        Slip(
            regression.fit(x, y).slope, "r divides by the spread of y too.", name="gave the slope"
        ),
    ]
    return Problem(Number(r, 3, slips), places.CORRELATION)


def slope_from_r(r: float, s_x: float, s_y: float) -> Problem:
    slips = [
        Slip(r * s_x / s_y, "Think of rise over run.", name="swapped the standard deviations"),
        Slip(r**2 * s_y / s_x, "The slope uses r itself.", name="used r²"),
        Slip(s_y / s_x, "That slope would need every point to be on the line.", name="left out r"),
    ]
    return Problem(Number(r * s_y / s_x, 2, slips), places.SLOPE_FROM_R)


def r_from_r_squared(r2: float, slope: float) -> Problem:
    r = math.copysign(math.sqrt(r2), slope)
    slips = [
        Slip(-r, "Does this line rise or fall?", name="took the other square root"),
        *(Slip(sign * r2, "What undoes a square?", name="left r² as it was") for sign in (1, -1)),
        *(Slip(sign * r2**2, "What undoes a square?", name="squared r² again") for sign in (1, -1)),
    ]
    return Problem(Number(r, 2, slips), places.R_SQUARED_TO_R)


def total_sum_of_squares(y: ArrayLike, lesson: str = places.SUMS) -> Problem:
    y = np.asarray(y)
    slips = [
        Slip(np.sum(y**2), "Subtract the mean first.", name="squared the values themselves"),
        Slip(
            0, "Deviations always cancel, so square each one first.", name="added before squaring"
        ),
        Slip(y.var(), "The question asks for a total, not an average.", name="divided by n"),
        Slip(
            y.var(ddof=1),
            "That is a variance. The question wants a total.",
            name="divided by n − 1",
        ),
        Slip(
            np.sum(abs(y - y.mean())), "Square each deviation before adding.", name="did not square"
        ),
    ]
    return Problem(Number(regression.sst(y), 2, slips), lesson)


def ssr_from_sums(sst: float, sse: float) -> Problem:
    sums = reference.exercise_1(sst, sse)
    slips = [
        Slip(sst + sse, "Which of them is already the whole?", name="added the two sums"),
        Slip(
            -sums.ssr, "A sum of squares cannot be negative.", name="subtracted the wrong way round"
        ),
        Slip(sums.r_squared, "SSR is a sum of squares, not a share.", name="gave R²"),
        Slip(
            sse, "That is the part left in the residuals. What is the other part?", name="gave SSE"
        ),
    ]
    return Problem(Number(sums.ssr, 2, slips), places.SUMS)


def r_squared_from_sums(sst: float, sse: float) -> Problem:
    sums = reference.exercise_1(sst, sse)
    # The slips work on data, so make four points that have these sums.
    fitted = math.sqrt(sums.ssr) / 2 * np.array([-1, -1, 1, 1])
    y = fitted + math.sqrt(sse) / 2 * np.array([-1, 1, -1, 1])
    slips = [
        *slips_for(y, fitted, names=_SLIPS_WITH_SUMS),
        Slip(sums.ssr, "Now turn it into a share of the whole.", name="gave SSR"),
        *(
            Slip(value, "SSR is only a part. Which sum is the whole?", name="divided SSE by SSR")
            for value in (sse / sums.ssr, 1 - sse / sums.ssr)
        ),
    ]
    return Problem(Number(sums.r_squared, 2, slips), places.FROM_SUMS)


def residual_share(ssr: float, sst: float) -> Problem:
    sums = reference.exercise_2(ssr, sst)
    slips = [
        Slip(sums.r_squared, "That is the share accounted for. What is left?", name="gave R²"),
        Slip(sums.sse, "Now turn it into a share of the whole.", name="gave SSE"),
        Slip(sums.sse / ssr, "Which sum is the whole?", name="divided SSE by SSR"),
        Slip(
            100 * sums.residual_share, "Give a proportion, from 0 to 1.", name="gave a percentage"
        ),
    ]
    return Problem(Number(sums.residual_share, 2, slips), places.DEFINITION)


def r_squared_from_fitted(y: ArrayLike, fitted: ArrayLike) -> Problem:
    right = regression.r_squared(y, fitted)
    slips = [
        *slips_for(y, fitted),
        Slip(regression.sse(y, fitted), "Now compare it with SST.", name="stopped at SSE"),
        Slip(-right, "R² is a share, whichever way the line slopes.", name="made R² negative"),
    ]
    return Problem(Number(right, 3, slips), places.FROM_DATA)


def residual_size(sse: ArrayLike, n: int, decimals: int, *other_slips: Slip) -> Problem:
    """Ask for the residual size of one fit, or of each in a list of fits."""
    sse = np.asarray(sse)
    slips = [
        *other_slips,
        Slip(
            sse, "That is a total of squares. How large is a typical miss?", name="stopped at SSE"
        ),
        Slip(sse / n, "That is still in squared units.", name="stopped at SSE/n"),
        Slip(
            np.sqrt(sse), "Average the squares before taking the root.", name="did not divide by n"
        ),
        Slip(np.sqrt(sse) / n, "Divide by n first.", name="took the root too early"),
        Slip(
            np.sqrt(sse / (n - 2)),
            "Some books do. This course divides by n.",
            name="divided by n − 2",
        ),
    ]
    return Problem(Number(np.sqrt(sse / n), decimals, slips), places.RESIDUAL_SIZE)


def size_from_r_squared(r2: float, sst: float, n: int, decimals: int) -> Problem:
    used_ssr = Slip(math.sqrt(r2 * sst / n), "R² × SST is the part accounted for.", name="used SSR")
    return residual_size((1 - r2) * sst, n, decimals, used_ssr)


def new_units(sst: float, sse: float, factor: float) -> Problem:
    r2 = reference.exercise_1(sst, sse).r_squared
    slips = [
        Slip(
            [factor * sse, r2],
            "R² is right, but SSE adds squares.",
            name="scaled SSE like a length",
        ),
        Slip([sse, r2], "R² is right, but SSE has units.", name="left SSE alone"),
        Slip([factor**2 * sse, 1 - r2], "SSE is right.", name="gave the residual share"),
        Slip([factor**2 * sse, 100 * r2], "Give R² as a proportion.", name="gave a percentage"),
    ]
    return Problem(Number([factor**2 * sse, r2], 2, slips), places.UNITS)


def held_out(y: ArrayLike, predicted: ArrayLike) -> Problem:
    right = regression.r_squared(y, predicted)
    slips = [
        *slips_for(y, predicted, names=["residual_share", "swapped", "uncentred"]),
        Slip(-right, "A held-out score can be negative.", name="changed the sign"),
        Slip(0, "A held-out score has no lower limit.", name="stopped at zero"),
        Slip(
            regression.correlation(y, predicted) ** 2,
            "That overlooks predictions that are all too high or all too low.",
            name="squared the correlation",
        ),
        Slip(
            regression.ssr(y, predicted) / regression.sst(y),
            "On held-out data the two forms disagree. Which of them looks at the misses?",
            name="used SSR/SST",
        ),
    ]
    return Problem(Number(right, 2, slips), places.HELD_OUT)


def adjusted(r2: float, n: int, p: int) -> Problem:
    slips = [
        Slip(
            1 - (1 - r2) * (n - 1) / (n - p),
            "The intercept costs one too.",
            name="divided by n − p",
        ),
        Slip(r2 * (n - p - 1) / (n - 1), "Scale the residual share.", name="scaled R² itself"),
        Slip(
            (1 - r2) * (n - 1) / (n - p - 1), "What is left?", name="gave the scaled residual share"
        ),
        Slip(
            1 - (1 - r2) * (n - p - 1) / (n - 1),
            "Should adjusting raise R² or lower it?",
            name="turned the fraction upside down",
        ),
    ]
    return Problem(Number(regression.adjusted_r_squared(r2, n, p), 3, slips), places.ADJUSTED)


def pooled_and_within(x: ArrayLike, y: ArrayLike) -> Problem:
    """Ask for R² of all the points, and then of the first half of them."""
    x, y = np.asarray(x), np.asarray(y)
    half = len(y) // 2
    right = np.array([regression.fit(x[:n], y[:n]).r_squared for n in (len(y), half)])
    slips = [
        Slip(1 - right, "R² is the share accounted for.", name="gave the residual shares"),
        Slip(np.sqrt(right), "The question asks for its square.", name="gave r"),
    ]
    return Problem(Number(right, 2, slips), places.COFFEE)
