"""The mark scheme of ps1_lines."""

from functools import partial

import numpy as np
from key_helpers import HALF, MONEY, SOLD, SWAPPED, THROUGH_ORIGIN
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

ADDED = partial(
    Slip,
    name="added the slope's part",
    say="Put your intercept back into the line. Does it pass where it must?",
)
AVERAGED = partial(
    Slip, name="averaged the sum", say="That is an average. Does the formula divide by anything?"
)
TURNED_OVER = partial(
    Slip, name="turned the ratio over", say="Check the units of your answer. Which belongs on top?"
)
GAVE_THE_MEAN = partial(
    Slip,
    name="gave the mean as the intercept",
    say="That is the line's height at the mean of x, not at x = 0.",
)
LOST_SIGN = partial(
    Slip, name="lost the sign", say="Does the line rise or fall? What does that say about r?"
)
GAVE_R_SQUARED = partial(
    Slip, name="gave r², not r", say="That is a share of the variation. How is it related to r?"
)
GAVE_THE_SLOPE = partial(
    Slip,
    name="took the slope for r",
    say="A slope has units and can be any size. Is that true of r?",
)
SQUARED_AGAIN = partial(
    Slip, name="squared r² again", say="You were given a square already. What undoes squaring?"
)


@key.question(lesson=LINES)
def fare_per_km(my: Personal) -> Number:
    km, fare = np.array(my.taxi)
    rise, run = fare[1] - fare[0], km[1] - km[0]
    slips = [
        Slip(
            run / rise,
            "Check the units of your answer. Which change belongs on top?",
            name="divided run by rise",
        ),
        Slip(
            rise,
            "That is the change over the whole gap. What is it for one step?",
            name="gave the rise alone",
        ),
    ]
    return Number(
        rise / run,
        2,
        slips
        + [
            Slip(
                each,
                "That spreads a whole fare over its distance. Is 0 km free?",
                name="assumed proportion",
            )
            for each in fare / km
        ],
    )


@key.question(lesson=LINES)
def fixed_charge(my: Personal, fare_per_km: float) -> Number:
    km, fare = np.array(my.taxi)
    first, second = fare - fare_per_km * km
    slips = [ADDED(each, credit=0.5) for each in fare + fare_per_km * km]
    slips.append(
        Slip(
            fare[0],
            "That journey covered some distance. The intercept is at 0 km.",
            name="gave a fare as the intercept",
        )
    )
    if not np.isclose(first, second):  # a wrong rate, followed through from either journey
        slips.append(Slip(second, "", credit=1))
    return Number(first, 2, slips)


@key.question(lesson=BY_EYE)
def criterion(my: Personal) -> Choice:
    slips = [
        Slip(
            "lengths",
            "That rule gives another line. What is done to each gap before adding?",
            name="added distances, not their squares",
        ),
        Slip(
            "number of points",
            "A least-squares line often misses every point.",
            name="counted exact hits",
        ),
        Slip(
            "horizontal",
            "The line is used to guess y. Which way does a wrong guess miss?",
            name="measured gaps across",
        ),
        Slip(
            "shortest",
            "A slanting gap mixes the units of x and y.",
            name="measured gaps at right angles",
        ),
    ]
    return Choice(my.criterion, "squared vertical", slips)


def sum_of_products(x: NDArray, y: NDArray, *more_slips: Slip) -> Number:
    u, v = x - x.mean(), y - y.mean()
    slips = [
        Slip(
            x @ y,
            "You seem to have used the values as they are. What is a deviation?",
            name="measured from zero",
        ),
        AVERAGED(u @ v / len(u), credit=0.5),
        AVERAGED(u @ v / (len(u) - 1), credit=0.5),
        Slip(
            0,
            "Deviations add up to zero. Multiply first, or add first?",
            name="added before multiplying",
        ),
    ]
    return Number(u @ v, 2, [*slips, *more_slips])


@key.question(lesson=FORMULAS)
def sxx(my: Personal) -> Number:
    x, _ = np.array(my.cafe)
    return sum_of_products(
        x,
        x,
        Slip(
            sum(abs(x - x.mean())),
            "Which units should this sum have?",
            name="added distances, not their squares",
        ),
    )


@key.question(lesson=FORMULAS)
def sxy(my: Personal) -> Number:
    return sum_of_products(*np.array(my.cafe))


@key.question(lesson=FORMULAS)
def slope(my: Personal, sxx: float, sxy: float) -> Number:
    x, y = np.array(my.cafe)
    slips = [
        TURNED_OVER(sxx / sxy),
        SWAPPED(sxy / sst(y)),
        Slip(
            (y[-1] - y[0]) / (x[-1] - x[0]),
            "That uses only two of the points. Least squares listens to them all.",
            name="joined the end points",
        ),
        THROUGH_ORIGIN(x @ y / (x @ x)),
    ]
    return Number(sxy / sxx, 2, slips)


@key.question(lesson=FORMULAS)
def intercept(my: Personal, slope: float) -> Number:
    x_bar, y_bar = np.mean(my.cafe, axis=1)
    slips = [
        ADDED(y_bar + slope * x_bar, credit=0.5),
        SWAPPED(x_bar - slope * y_bar),
        GAVE_THE_MEAN(y_bar),
    ]
    return Number(y_bar - slope * x_bar, 2, slips)


@key.question(lesson=BY_EYE)
def residual(my: Personal, slope: float, intercept: float) -> Number:
    x, y = np.array(my.cafe)
    fitted = intercept + slope * x[1]
    slips = [
        Slip(
            fitted - y[1],
            "What sign has the residual of a point above the line?",
            0.5,
            "subtracted observed from fitted",
        ),
        Slip(
            fitted,
            "That is what the line expects. How far off was it?",
            name="gave the fitted value",
        ),
        Slip(
            y[1] - y.mean(),
            "A residual is measured from the line, not from the mean.",
            name="gave the gap from the mean",
        ),
        Slip(
            (y[1] - fitted) ** 2,
            "A residual has the units of y, and keeps its sign.",
            name="squared the residual",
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
        ylabel=[*SOLD, "drink", "cups", "coffee", "beverage"],
        other_quantities=[*MONEY, "drink temp", "temperature of the drink"],
        slips=[SWAPPED((y, x), credit=0.25)],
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
            Slip(
                lambda x, y: fit(x, y).coefficients[::-1],
                "Both numbers are there. In which order were they asked for?",
                2 / 3,
                "returned the slope first",
            ),
            SWAPPED(lambda x, y: fit(y, x).coefficients, credit=1 / 3),
            ADDED(
                lambda x, y: (y.mean() + fit(x, y).slope * x.mean(), fit(x, y).slope), credit=2 / 3
            ),
            GAVE_THE_MEAN(lambda x, y: (y.mean(), fit(x, y).slope), credit=1 / 3),
        ],
    )


@key.question(lesson=CORRELATION)
def r(my: Personal, sxx: float, sxy: float) -> Number:
    syy = sst(my.cafe[1])
    right = sxy / np.sqrt(sxx * syy)
    slips = [
        LOST_SIGN(-right, credit=0.5),
        GAVE_R_SQUARED(right**2, credit=0.25),
        Slip(
            sxy / (sxx * syy),
            "A correlation has no unit. Do the units of your ratio cancel?",
            0.25,
            "left out the square root",
        ),
        GAVE_THE_SLOPE(sxy / sxx),
    ]
    return Number(right, 3, slips)


@key.question(lesson=SLOPE_FROM_R)
def grass_slope(my: Personal) -> Number:
    r, s_x, s_y = my.grassland
    slips = [
        TURNED_OVER(r * s_x / s_y, credit=0.5),
        Slip(
            r**2 * s_y / s_x,
            "Does the formula need the correlation, or its square?",
            0.5,
            "used r² for r",
        ),
        Slip(
            r * s_y**2 / s_x**2,
            "Check the units: they should be those of y over those of x.",
            0.5,
            "used variances",
        ),
        Slip(r, "A slope has units. Where could they come from?", name="took r for the slope"),
        Slip(
            s_y / s_x,
            "That line would suit a perfect correlation. Is this one perfect?",
            name="left out r",
        ),
    ]
    return Number(r * s_y / s_x, 2, slips)


@key.question(lesson=BACK_TO_R)
def battery_r(my: Personal) -> Number:
    _, slope, r2 = my.phones
    sign = np.sign(slope)
    slips = [
        LOST_SIGN(np.sqrt(r2), credit=0.5),
        GAVE_R_SQUARED(r2),
        GAVE_R_SQUARED(sign * r2, credit=0.25),
        SQUARED_AGAIN(r2**2),
        SQUARED_AGAIN(sign * r2**2, credit=0.25),
        GAVE_THE_SLOPE(slope),
    ]
    return Number(sign * np.sqrt(r2), 2, slips)


@key.question(lesson=TO_R_SQUARED)
def battery_left_over(my: Personal, battery_r: float) -> Number:
    *_, r2 = my.phones
    slips = [
        Slip(
            r2,
            "That is one of the two shares. Which one was asked for?",
            name="gave the share accounted for",
        ),
        Slip(
            1 - np.sqrt(r2),
            "Is it r or its square that is a share of the variation?",
            name="subtracted r, not r²",
        ),
        SQUARED_AGAIN(1 - r2**2),
        Slip(
            100 * (1 - r2),
            "The share is asked for as a proportion, from 0 to 1.",
            0.5,
            "gave a percentage",
        ),
    ]
    return Number(1 - battery_r**2, 2, slips)


@key.question(lesson=READING)
def next_drinks(my: Personal, slope: float, intercept: float) -> Number:
    rise = slope * (my.cafe[0][2] + 1)
    slips = [
        Slip(
            rise, "That is the change from 0 °C. From what height?", name="left out the intercept"
        ),
        Slip(intercept - rise, "Do warmer mornings sell more?", HALF, "lost the slope's sign"),
    ]
    return Number(intercept + rise, 1, slips)


@key.question(lesson=READING)
def no_drinks(slope: float, intercept: float) -> Number:
    slips = [
        Slip(
            intercept, "There the temperature is 0. Which should be 0?", name="gave the intercept"
        ),
        Slip(intercept / slope, "Put your answer back into the line.", HALF, "lost a sign"),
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
