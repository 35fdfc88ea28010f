"""The mark scheme of ps5_pitfalls."""

import numpy as np
from key_helpers import HALF, SWAPPED, slip, usual

from autograde.keys import Choice, Example, Key, Number
from rsq_helpers import Fit, correlation, fit
from rsq_helpers.personal import Personal
from rsq_helpers.regression.inputs import Floats

key = Key()

RANGE = "09_what_r_squared_hides: The range of x"
AVERAGING = "09_what_r_squared_hides: Averaging hides scatter"
ONE_POINT = "09_what_r_squared_hides: One point"
POOLING = "11_confounding: Coffee and cancer"
CONFOUNDER = "11_confounding: What a confounder is"
REMEDIES = "11_confounding: Three remedies"


def both_r_squared(first: Fit, second: Fit, decimals: int) -> Number:
    shares = np.array([first.r_squared, second.r_squared])
    slips = [
        slip(shares[::-1], "swapped the two fits", "Which fit was to come first?", HALF),
        usual("residual_share", 1 - shares),
        usual("r_not_squared", np.sqrt(shares)),
        usual("percent", 100 * shares),
    ]
    return Number(shares, decimals, slips, each_counts=True)


@key.question(lesson=RANGE)
def audition_r2(my: Personal) -> Number:
    x, y = np.array(my.applicants)
    return both_r_squared(fit(x, y), fit(x[x >= 80], y[x >= 80]), 2)


@key.question(lesson=RANGE)
def why_lower(my: Personal) -> Choice:
    slips = [
        slip("smaller sample", "blamed the sample's size", "Try applicants 1, 2, 11 and 12."),
        slip("flatter", "read a lower R² as a flatter line", "Compare the two slopes."),
        slip("misses", "read a lower R² as larger misses", "Compare the two residual sizes."),
    ]
    return Choice(my.why_lower, "vary less", slips)


@key.question(lesson=RANGE)
def needed_sd(my: Personal) -> Number:
    b, noise, r2 = my.seedlings
    odds = r2 / (1 - r2)
    right = noise / b * np.sqrt(odds)
    slips = [
        slip(right**2, "gave the variance", "That is in grams squared. What was asked for?", HALF),
        slip(
            right * b, "left out the slope", "That is in millimetres. How many grams is it?", HALF
        ),
        slip(right / odds, "turned the shares over", "Does a higher R² need more spread or less?"),
    ]
    return Number(right, 2, slips)


@key.question(lesson=AVERAGING)
def rent_r2(my: Personal) -> Number:
    rooms, rent = np.array(my.flats)
    return both_r_squared(fit(rooms, rent), fit([1, 2, 3, 4], rent.reshape(4, 3).mean(axis=1)), 3)


@key.question(lesson=AVERAGING)
def leaflet(my: Personal) -> Choice:
    compare = "Each dot stands for three flats. Print the slope and the intercept of both fits."
    slips = [
        slip("higher R²", "took an R² of averages for one of individuals", "What is one dot?"),
        slip("chance errors", "thought that averaging mends the slope", compare),
        slip("worse", "thought that averaging spoils the slope", compare),
    ]
    return Choice(my.leaflet, "same line", slips)


@key.question(lesson=ONE_POINT)
def odd_shops(my: Personal) -> Number:
    staff, takings = np.array(my.shops)
    far = np.argmax(abs(staff - staff.mean())) + 1
    missed = np.argmax(abs(fit(staff, takings).residuals)) + 1
    mixed = "took a large residual for leverage", "Does leverage depend on x, or on the miss?"
    return Number([far, missed], 0, [slip([missed, far], *mixed)], each_counts=True)


@key.question(lesson=ONE_POINT)
def slopes_without(my: Personal, odd_shops: Floats) -> Number:
    staff, takings = np.array(my.shops)
    shop = np.arange(1, 9)
    if not np.isin(odd_shops, shop).all():
        raise ValueError("There is no such shop to leave out.")
    right = [fit(staff[shop != odd], takings[shop != odd]).slope for odd in odd_shops]
    swapped = slip(right[::-1], "swapped the two fits", "Which shop was to go first?", HALF)
    return Number(right, 2, [swapped], each_counts=True)


@key.question(lesson=ONE_POINT)
def ninth_shop(my: Personal) -> Example:
    staff, takings = my.shops

    def with_it(shop: Floats) -> Fit:
        return fit([*staff, shop[0]], [*takings, shop[1]])

    conditions = [
        (lambda shop: 1 <= shop.min() <= shop.max() <= 5000, "Keep both between 1 and 5,000."),
        (
            lambda shop: abs(with_it(shop).slope - fit(staff, takings).slope) < 0.01,
            "That shop moves the slope by 0.01 or more. Where can a point lie and not pull?",
        ),
        (
            lambda shop: with_it(shop).r_squared > 0.95,
            "R² is not above 0.95. What kind of point adds much to SST and nothing to SSE?",
        ),
    ]
    return Example(conditions, shape=(2,))


@key.question(lesson=POOLING)
def pooled_slope(my: Personal) -> Number:
    upper, lower = np.array(my.tutoring)
    hours, marks = np.hstack([upper, lower])
    run, rise = upper.mean(axis=1) - lower.mean(axis=1)
    slips = [
        slip(
            (fit(*upper).slope + fit(*lower).slope) / 2,
            "averaged the groups' slopes",
            "Pooling fits one line to all the points, ignoring the sets.",
        ),
        slip(
            rise / run,
            "joined the groups' means",
            "That uses two averages. Fit the line to the pupils themselves.",
        ),
        slip(fit(marks, hours).slope, *SWAPPED),
    ]
    return Number(fit(hours, marks).slope, 2, slips)


@key.question(lesson=REMEDIES)
def set_slopes(my: Personal) -> Number:
    sets = my.tutoring
    right = [fit(hours, marks).slope for hours, marks in sets]
    slips = [
        slip(
            right[::-1],
            "swapped the groups",
            "Both slopes are there. Which set was to come first?",
            0.75,
        ),
        slip([fit(marks, hours).slope for hours, marks in sets], *SWAPPED, 0.25),
        slip(
            [correlation(*each) for each in sets],
            "took r for the slope",
            "A slope has units. Where could they come from?",
        ),
    ]
    return Number(right, 2, slips, each_counts=True)


@key.question(lesson=CONFOUNDER)
def confounder(my: Personal) -> Choice:
    slips = [
        slip(
            "Walking",
            "took a step on the path for a confounder",
            "If this is how a dog helps, is the link false?",
        ),
        slip(
            "Salt",
            "took noise for a confounder",
            "That adds scatter. Could it set owners apart from the others?",
        ),
        slip(
            "Carpets",
            "took a bystander for a confounder",
            "That goes with owning a dog. Can it move the outcome?",
        ),
    ]
    return Choice(my.confounder, "Smoking", slips)


key.written(
    "reply",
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
