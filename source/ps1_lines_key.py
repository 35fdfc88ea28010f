"""The mark scheme of ps1_lines."""

import numpy as np
from numpy.typing import NDArray

from autograde.keys import Choice, Function, Key, Number, Plot, Slip
from rsq_helpers import correlation, fit, sst
from rsq_helpers.personal import Personal

key = Key()

LINES = "01_lines_and_least_squares: Lines"
BY_EYE = "01_lines_and_least_squares: A line by eye"
FORMULAS = "01_lines_and_least_squares: The least-squares formulas"
CORRELATION = "02_correlation: The correlation r"
SLOPE_FROM_R = "02_correlation: The slope from r"
TO_R_SQUARED = "02_correlation: From r to r²"
BACK_TO_R = "02_correlation: From r² back to r"
POOLING = "11_confounding: Coffee and cancer"
CONFOUNDER = "11_confounding: What a confounder is"
REMEDIES = "11_confounding: Three remedies"

HINTS = {
    "divided run by rise": "Check the units of your answer. Which change belongs on top?",
    "gave the rise alone": "That is the change over the whole gap. What is it for one step?",
    "assumed proportion": "That spreads a whole fare over its distance. Is 0 km free?",
    "added the slope's part": "Put your intercept back into the line. Does it pass where it must?",
    "gave a fare as the intercept": "That journey covered some distance. The intercept is at 0 km.",
    "let signed gaps cancel": "Try a very steep line through the means. What do its gaps add to?",
    "counted exact hits": "A least-squares line often misses every point.",
    "measured gaps across": "The line is used to guess y. Which way does a wrong guess miss?",
    "measured gaps at right angles": "A slanting gap mixes the units of x and y.",
    "measured from zero": "You seem to have used the values as they are. What is a deviation?",
    "averaged the sum": "That is an average. Does the formula divide by anything?",
    "added before multiplying": "Deviations add up to zero. Multiply first, or add first?",
    "added distances, not their squares": "Which units should this sum have?",
    "turned the ratio over": "Check the units of your answer. Which belongs on top?",
    "swapped x and y": "Which variable is the predictor here, and which is the outcome?",
    "joined the end points": "That uses only two of the points. Least squares listens to them all.",
    "fitted a line through the origin": "This line should be free to have an intercept.",
    "gave the mean as the intercept": "That is the line's height at the mean of x, not at x = 0.",
    "subtracted observed from fitted": "What sign has the residual of a point above the line?",
    "gave the fitted value": "That is what the line expects. How far off was it?",
    "gave the gap from the mean": "A residual is measured from the line, not from the mean.",
    "squared the residual": "A residual has the units of y, and keeps its sign.",
    "returned the slope first": "Both numbers are there. In which order were they asked for?",
    "lost the sign": "Does the line rise or fall? What does that say about r?",
    "gave r², not r": "That is a share of the variation. How is it related to r?",
    "left out the square root": "A correlation has no unit. Do the units of your ratio cancel?",
    "took the slope for r": "A slope has units and can be any size. Is that true of r?",
    "took r for the slope": "A slope has units. Where could they come from?",
    "used r² for r": "Does the formula need the correlation, or its square?",
    "used variances": "Check the units: they should be those of y over those of x.",
    "left out r": "That line would suit a perfect correlation. Is this one perfect?",
    "squared r² again": "You were given a square already. What undoes squaring?",
    "gave the share accounted for": "That is one of the two shares. Which one was asked for?",
    "subtracted r, not r²": "Is it r or its square that is a share of the variation?",
    "gave a percentage": "The share is asked for as a proportion, from 0 to 1.",
    "averaged the groups' slopes": "Pooling fits one line to all the points, ignoring the sets.",
    "joined the groups' means": "That uses two averages. Fit the line to the pupils themselves.",
    "swapped the groups": "Both slopes are there. Which set was to come first?",
    "took a step on the path for a confounder": "If this is how a dog helps, is the link false?",
    "took noise for a confounder": "That adds scatter. Could it set owners apart from the others?",
    "took a bystander for a confounder": "That goes with owning a dog. Can it move the outcome?",
}


def slip(name: str, value: object, credit: float = 0) -> Slip:
    return Slip(value, HINTS[name], credit, name)


@key.question(1, LINES)
def fare_per_km(my: Personal) -> Number:
    km, fare = np.array(my.taxi)
    rise, run = fare[1] - fare[0], km[1] - km[0]
    slips = [slip("divided run by rise", run / rise), slip("gave the rise alone", rise)]
    return Number(rise / run, 2, slips + [slip("assumed proportion", each) for each in fare / km])


@key.question(1, LINES)
def fixed_charge(my: Personal, fare_per_km: float) -> Number:
    if fare_per_km == 0:
        raise ValueError("Copying out a fare shows no method.")
    km, fare = np.array(my.taxi)
    first, second = fare - fare_per_km * km
    slips = [slip("added the slope's part", each, 0.5) for each in fare + fare_per_km * km]
    slips.append(slip("gave a fare as the intercept", fare[0]))
    if not np.isclose(first, second):  # a wrong rate, followed through from either journey
        slips.append(Slip(second, "", credit=1))
    return Number(first, 2, slips)


@key.question(1, BY_EYE)
def criterion(my: Personal) -> Choice:
    slips = [
        slip("let signed gaps cancel", "as negative"),
        slip("counted exact hits", "number of points"),
        slip("measured gaps across", "horizontal"),
        slip("measured gaps at right angles", "shortest"),
    ]
    return Choice(my.criterion, "squared vertical", slips)


def sum_of_products(x: NDArray, y: NDArray, *more_slips: Slip) -> Number:
    u, v = x - x.mean(), y - y.mean()
    slips = [
        slip("measured from zero", x @ y),
        slip("averaged the sum", u @ v / len(u), 0.5),
        slip("averaged the sum", u @ v / (len(u) - 1), 0.5),
        slip("added before multiplying", 0),
    ]
    return Number(u @ v, 2, [*slips, *more_slips])


@key.question(1, FORMULAS)
def sxx(my: Personal) -> Number:
    x, _ = np.array(my.mornings)
    return sum_of_products(x, x, slip("added distances, not their squares", sum(abs(x - x.mean()))))


@key.question(1, FORMULAS)
def sxy(my: Personal) -> Number:
    return sum_of_products(*np.array(my.mornings))


@key.question(1, FORMULAS)
def slope(my: Personal, sxx: float, sxy: float) -> Number:
    x, y = np.array(my.mornings)
    slips = [
        slip("turned the ratio over", sxx / sxy),
        slip("swapped x and y", sxy / sst(y)),
        slip("joined the end points", (y[-1] - y[0]) / (x[-1] - x[0])),
        slip("fitted a line through the origin", x @ y / (x @ x)),
    ]
    return Number(sxy / sxx, 2, slips)


@key.question(1, FORMULAS)
def intercept(my: Personal, slope: float) -> Number:
    x_bar, y_bar = np.mean(my.mornings, axis=1)
    slips = [
        slip("added the slope's part", y_bar + slope * x_bar, 0.5),
        slip("swapped x and y", x_bar - slope * y_bar),
        slip("gave the mean as the intercept", y_bar),
    ]
    return Number(y_bar - slope * x_bar, 2, slips)


@key.question(1, BY_EYE)
def residual(my: Personal, slope: float, intercept: float) -> Number:
    x, y = np.array(my.mornings)
    fitted = intercept + slope * x[1]
    slips = [
        slip("subtracted observed from fitted", fitted - y[1], 0.5),
        slip("gave the fitted value", fitted),
        slip("gave the gap from the mean", y[1] - y.mean()),
        slip("squared the residual", (y[1] - fitted) ** 2),
    ]
    return Number(y[1] - fitted, 2, slips)


@key.question(2, "01_lines_and_least_squares: Exact relations and scattered ones")
def drinks_plot(my: Personal, slope: float, intercept: float) -> Plot:
    x, y = my.mornings
    return Plot(
        (x, y),
        line=(intercept, slope),
        xlabel=["temp", "°", "deg", "celsius"],
        ylabel=["drink", "sold", "sales", "cups"],
        slips=[slip("swapped x and y", (y, x), 0.25)],
    )


@key.question(3, FORMULAS)
def least_squares() -> Function:
    return Function(
        lambda x, y: fit(x, y).coefficients,
        inputs=[
            ([2, 3, 5, 8, 13, 21], [7.5, 6, 9, 14.25, 13, 30]),
            ([4, -1.5, 0, 4, 9], [-3, 12, 8.5, 1, -20]),
            ([10, 13], [1, 8]),
        ],
        slips=[
            slip("returned the slope first", lambda x, y: fit(x, y).coefficients[::-1], 2 / 3),
            slip("swapped x and y", lambda x, y: fit(y, x).coefficients, 1 / 3),
            slip(
                "added the slope's part",
                lambda x, y: (y.mean() + fit(x, y).slope * x.mean(), fit(x, y).slope),
                2 / 3,
            ),
            slip("gave the mean as the intercept", lambda x, y: (y.mean(), fit(x, y).slope), 1 / 3),
        ],
    )


@key.question(2, CORRELATION)
def r(my: Personal, sxx: float, sxy: float) -> Number:
    syy = sst(my.mornings[1])
    right = sxy / np.sqrt(sxx * syy)
    slips = [
        slip("lost the sign", -right, 0.5),
        slip("gave r², not r", right**2, 0.25),
        slip("left out the square root", sxy / (sxx * syy), 0.25),
        slip("took the slope for r", sxy / sxx),
    ]
    return Number(right, 3, slips)


@key.question(2, SLOPE_FROM_R)
def grass_slope(my: Personal) -> Number:
    r, s_x, s_y = my.grassland
    slips = [
        slip("turned the ratio over", r * s_x / s_y, 0.5),
        slip("used r² for r", r**2 * s_y / s_x, 0.5),
        slip("used variances", r * s_y**2 / s_x**2, 0.5),
        slip("took r for the slope", r),
        slip("left out r", s_y / s_x),
    ]
    return Number(r * s_y / s_x, 2, slips)


@key.question(2, BACK_TO_R)
def battery_r(my: Personal) -> Number:
    _, slope, r2 = my.phones
    sign = np.sign(slope)
    slips = [
        slip("lost the sign", np.sqrt(r2), 0.5),
        slip("gave r², not r", r2),
        slip("gave r², not r", sign * r2, 0.25),
        slip("squared r² again", r2**2),
        slip("squared r² again", sign * r2**2, 0.25),
        slip("took the slope for r", slope),
    ]
    return Number(sign * np.sqrt(r2), 2, slips)


@key.question(1, TO_R_SQUARED)
def battery_left_over(my: Personal, battery_r: float) -> Number:
    *_, r2 = my.phones
    slips = [
        slip("gave the share accounted for", r2),
        slip("subtracted r, not r²", 1 - np.sqrt(r2)),
        slip("squared r² again", 1 - r2**2),
        slip("gave a percentage", 100 * (1 - r2), 0.5),
    ]
    return Number(1 - battery_r**2, 2, slips)


@key.question(1, POOLING)
def pooled_slope(my: Personal) -> Number:
    upper, lower = np.array(my.tutoring)
    hours, marks = np.hstack([upper, lower])
    run, rise = upper.mean(axis=1) - lower.mean(axis=1)
    slips = [
        slip("averaged the groups' slopes", (fit(*upper).slope + fit(*lower).slope) / 2),
        slip("joined the groups' means", rise / run),
        slip("swapped x and y", fit(marks, hours).slope),
    ]
    return Number(fit(hours, marks).slope, 2, slips)


@key.question(2, REMEDIES)
def set_slopes(my: Personal) -> Number:
    sets = my.tutoring
    right = [fit(hours, marks).slope for hours, marks in sets]
    slips = [
        slip("swapped the groups", right[::-1], 0.75),
        slip("swapped x and y", [fit(marks, hours).slope for hours, marks in sets], 0.25),
        slip("took r for the slope", [correlation(*each) for each in sets]),
    ]
    return Number(right, 2, slips, each_counts=True)


@key.question(1, CONFOUNDER)
def confounder(my: Personal) -> Choice:
    slips = [
        slip("took a step on the path for a confounder", "Walking"),
        slip("took noise for a confounder", "Salt"),
        slip("took a bystander for a confounder", "Carpets"),
    ]
    return Choice(my.confounder, "Smoking", slips)


key.written(
    "reply",
    points=4,
    rubric=[
        (1, "Contrasts the falling pooled line with the rising line in each set."),
        (1, "Names the set, or earlier attainment, as linked to both tutoring and marks."),
        (1, "Says that more pupils would not help: confounding is bias, not chance."),
        (1, "Proposes assigning tutoring at random, or comparing pupils of equal attainment."),
        (-1, "Claims that these data prove that tutoring raises, or lowers, marks."),
    ],
    lesson=CONFOUNDER,
    coach=lambda my: {},
)
