"""The mark scheme of ps1_lines."""

import numpy as np
from key_helpers import HALF, MONEY, SWAPPED, THROUGH_ORIGIN, slip
from numpy.typing import NDArray

from autograde.keys import Choice, Function, Key, Number, Plot, Slip
from rsq_helpers import fit, sst
from rsq_helpers.personal import Personal

key = Key()

LINES = "01_lines_and_least_squares: Lines"
BY_EYE = "01_lines_and_least_squares: A line by eye"
FORMULAS = "01_lines_and_least_squares: The least-squares formulas"
READING = "01_lines_and_least_squares: Reading a fitted line"
CORRELATION = "02_correlation: The correlation r"
SLOPE_FROM_R = "02_correlation: The slope from r"
TO_R_SQUARED = "02_correlation: From r to r²"
BACK_TO_R = "02_correlation: From r² back to r"

ADDED = (
    "added the slope's part",
    "Put your intercept back into the line. Does it pass where it must?",
)
AVERAGED = "averaged the sum", "That is an average. Does the formula divide by anything?"
TURNED_OVER = "turned the ratio over", "Check the units of your answer. Which belongs on top?"
GAVE_THE_MEAN = (
    "gave the mean as the intercept",
    "That is the line's height at the mean of x, not at x = 0.",
)
LOST_SIGN = "lost the sign", "Does the line rise or fall? What does that say about r?"
GAVE_R_SQUARED = "gave r², not r", "That is a share of the variation. How is it related to r?"
GAVE_THE_SLOPE = "took the slope for r", "A slope has units and can be any size. Is that true of r?"
SQUARED_AGAIN = "squared r² again", "You were given a square already. What undoes squaring?"


@key.question(lesson=LINES)
def fare_per_km(my: Personal) -> Number:
    km, fare = np.array(my.taxi)
    rise, run = fare[1] - fare[0], km[1] - km[0]
    slips = [
        slip(
            run / rise,
            "divided run by rise",
            "Check the units of your answer. Which change belongs on top?",
        ),
        slip(
            rise,
            "gave the rise alone",
            "That is the change over the whole gap. What is it for one step?",
        ),
    ]
    return Number(
        rise / run,
        2,
        slips
        + [
            slip(
                each,
                "assumed proportion",
                "That spreads a whole fare over its distance. Is 0 km free?",
            )
            for each in fare / km
        ],
    )


@key.question(lesson=LINES)
def fixed_charge(my: Personal, fare_per_km: float) -> Number:
    km, fare = np.array(my.taxi)
    first, second = fare - fare_per_km * km
    slips = [slip(each, *ADDED, 0.5) for each in fare + fare_per_km * km]
    slips.append(
        slip(
            fare[0],
            "gave a fare as the intercept",
            "That journey covered some distance. The intercept is at 0 km.",
        )
    )
    if not np.isclose(first, second):  # a wrong rate, followed through from either journey
        slips.append(Slip(second, "", credit=1))
    return Number(first, 2, slips)


@key.question(lesson=BY_EYE)
def criterion(my: Personal) -> Choice:
    slips = [
        slip(
            "lengths",
            "added distances, not their squares",
            "That rule gives another line. What is done to each gap before adding?",
        ),
        slip(
            "number of points",
            "counted exact hits",
            "A least-squares line often misses every point.",
        ),
        slip(
            "horizontal",
            "measured gaps across",
            "The line is used to guess y. Which way does a wrong guess miss?",
        ),
        slip(
            "shortest",
            "measured gaps at right angles",
            "A slanting gap mixes the units of x and y.",
        ),
    ]
    return Choice(my.criterion, "squared vertical", slips)


def sum_of_products(x: NDArray, y: NDArray, *more_slips: Slip) -> Number:
    u, v = x - x.mean(), y - y.mean()
    slips = [
        slip(
            x @ y,
            "measured from zero",
            "You seem to have used the values as they are. What is a deviation?",
        ),
        slip(u @ v / len(u), *AVERAGED, 0.5),
        slip(u @ v / (len(u) - 1), *AVERAGED, 0.5),
        slip(
            0,
            "added before multiplying",
            "Deviations add up to zero. Multiply first, or add first?",
        ),
    ]
    return Number(u @ v, 2, [*slips, *more_slips])


@key.question(lesson=FORMULAS)
def sxx(my: Personal) -> Number:
    x, _ = np.array(my.cafe)
    return sum_of_products(
        x,
        x,
        slip(
            sum(abs(x - x.mean())),
            "added distances, not their squares",
            "Which units should this sum have?",
        ),
    )


@key.question(lesson=FORMULAS)
def sxy(my: Personal) -> Number:
    return sum_of_products(*np.array(my.cafe))


@key.question(lesson=FORMULAS)
def slope(my: Personal, sxx: float, sxy: float) -> Number:
    x, y = np.array(my.cafe)
    slips = [
        slip(sxx / sxy, *TURNED_OVER),
        slip(sxy / sst(y), *SWAPPED),
        slip(
            (y[-1] - y[0]) / (x[-1] - x[0]),
            "joined the end points",
            "That uses only two of the points. Least squares listens to them all.",
        ),
        slip(x @ y / (x @ x), *THROUGH_ORIGIN),
    ]
    return Number(sxy / sxx, 2, slips)


@key.question(lesson=FORMULAS)
def intercept(my: Personal, slope: float) -> Number:
    x_bar, y_bar = np.mean(my.cafe, axis=1)
    slips = [
        slip(y_bar + slope * x_bar, *ADDED, 0.5),
        slip(x_bar - slope * y_bar, *SWAPPED),
        slip(y_bar, *GAVE_THE_MEAN),
    ]
    return Number(y_bar - slope * x_bar, 2, slips)


@key.question(lesson=BY_EYE)
def residual(my: Personal, slope: float, intercept: float) -> Number:
    x, y = np.array(my.cafe)
    fitted = intercept + slope * x[1]
    slips = [
        slip(
            fitted - y[1],
            "subtracted observed from fitted",
            "What sign has the residual of a point above the line?",
            0.5,
        ),
        slip(fitted, "gave the fitted value", "That is what the line expects. How far off was it?"),
        slip(
            y[1] - y.mean(),
            "gave the gap from the mean",
            "A residual is measured from the line, not from the mean.",
        ),
        slip(
            (y[1] - fitted) ** 2,
            "squared the residual",
            "A residual has the units of y, and keeps its sign.",
        ),
    ]
    return Number(y[1] - fitted, 2, slips)


@key.question(lesson="01_lines_and_least_squares: Drawing it yourself")
def drinks_plot(my: Personal, slope: float, intercept: float) -> Plot:
    x, y = my.cafe
    return Plot(
        (x, y),
        line=(intercept, slope),
        xlabel=["temp", "warm", "°", "deg", "celsius"],
        ylabel=["drink", "sold", "cups", "coffee", "beverage"],
        other_quantities=[*MONEY, "drink temp", "temperature of the drink"],
        slips=[slip((y, x), *SWAPPED, 0.25)],
    )


@key.question(lesson=FORMULAS)
def least_squares() -> Function:
    return Function(
        lambda x, y: fit(x, y).coefficients,
        inputs=[
            ([2, 3, 5, 8, 13, 21], [7.5, 6, 9, 14.25, 13, 30]),
            ([4, -1.5, 0, 4, 9], [-3, 12, 8.5, 1, -20]),
            ([10, 13], [1, 8]),
        ],
        slips=[
            slip(
                lambda x, y: fit(x, y).coefficients[::-1],
                "returned the slope first",
                "Both numbers are there. In which order were they asked for?",
                2 / 3,
            ),
            slip(lambda x, y: fit(y, x).coefficients, *SWAPPED, 1 / 3),
            slip(
                lambda x, y: (y.mean() + fit(x, y).slope * x.mean(), fit(x, y).slope), *ADDED, 2 / 3
            ),
            slip(lambda x, y: (y.mean(), fit(x, y).slope), *GAVE_THE_MEAN, 1 / 3),
        ],
    )


@key.question(lesson=CORRELATION)
def r(my: Personal, sxx: float, sxy: float) -> Number:
    syy = sst(my.cafe[1])
    right = sxy / np.sqrt(sxx * syy)
    slips = [
        slip(-right, *LOST_SIGN, 0.5),
        slip(right**2, *GAVE_R_SQUARED, 0.25),
        slip(
            sxy / (sxx * syy),
            "left out the square root",
            "A correlation has no unit. Do the units of your ratio cancel?",
            0.25,
        ),
        slip(sxy / sxx, *GAVE_THE_SLOPE),
    ]
    return Number(right, 3, slips)


@key.question(lesson=SLOPE_FROM_R)
def grass_slope(my: Personal) -> Number:
    r, s_x, s_y = my.grassland
    slips = [
        slip(r * s_x / s_y, *TURNED_OVER, 0.5),
        slip(
            r**2 * s_y / s_x,
            "used r² for r",
            "Does the formula need the correlation, or its square?",
            0.5,
        ),
        slip(
            r * s_y**2 / s_x**2,
            "used variances",
            "Check the units: they should be those of y over those of x.",
            0.5,
        ),
        slip(r, "took r for the slope", "A slope has units. Where could they come from?"),
        slip(
            s_y / s_x,
            "left out r",
            "That line would suit a perfect correlation. Is this one perfect?",
        ),
    ]
    return Number(r * s_y / s_x, 2, slips)


@key.question(lesson=BACK_TO_R)
def battery_r(my: Personal) -> Number:
    _, slope, r2 = my.phones
    sign = np.sign(slope)
    slips = [
        slip(np.sqrt(r2), *LOST_SIGN, 0.5),
        slip(r2, *GAVE_R_SQUARED),
        slip(sign * r2, *GAVE_R_SQUARED, 0.25),
        slip(r2**2, *SQUARED_AGAIN),
        slip(sign * r2**2, *SQUARED_AGAIN, 0.25),
        slip(slope, *GAVE_THE_SLOPE),
    ]
    return Number(sign * np.sqrt(r2), 2, slips)


@key.question(lesson=TO_R_SQUARED)
def battery_left_over(my: Personal, battery_r: float) -> Number:
    *_, r2 = my.phones
    slips = [
        slip(
            r2,
            "gave the share accounted for",
            "That is one of the two shares. Which one was asked for?",
        ),
        slip(
            1 - np.sqrt(r2),
            "subtracted r, not r²",
            "Is it r or its square that is a share of the variation?",
        ),
        slip(1 - r2**2, *SQUARED_AGAIN),
        slip(
            100 * (1 - r2),
            "gave a percentage",
            "The share is asked for as a proportion, from 0 to 1.",
            0.5,
        ),
    ]
    return Number(1 - battery_r**2, 2, slips)


@key.question(lesson=READING)
def next_drinks(my: Personal, slope: float, intercept: float) -> Number:
    rise = slope * (my.cafe[0][2] + 1)
    slips = [
        slip(rise, "left out the intercept", "That is the change from 0 °C. From what height?"),
        slip(intercept - rise, "lost the slope's sign", "Do warmer mornings sell more?", HALF),
    ]
    return Number(intercept + rise, 1, slips)


@key.question(lesson=READING)
def no_drinks(slope: float, intercept: float) -> Number:
    slips = [
        slip(intercept, "gave the intercept", "There the temperature is 0. Which should be 0?"),
        slip(intercept / slope, "lost a sign", "Put your answer back into the line.", HALF),
    ]
    return Number(-intercept / slope, 1, slips)


key.written(
    "reply",
    rubric=[
        (1, "Trusts tomorrow's forecast more, as only it lies among the recorded temperatures."),
        (1, "Says that r describes the five mornings alone, and the pattern may not go on."),
        (1, "Proposes recording sales on much hotter mornings before relying on the line there."),
    ],
    lesson=READING,
    coach=lambda my: {},
)
