"""The mark scheme of ps5_pitfalls."""

from functools import partial

import numpy as np
from key_helpers import HALF, SWAPPED, usual

from autograde.keys import Choice, Example, Key, Number, Slip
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
        Slip(shares[::-1], "Which fit was to come first?", HALF, "swapped the two fits"),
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
        Slip("smaller sample", "Try applicants 1, 2, 11 and 12.", name="blamed the sample's size"),
        Slip("flatter", "Compare the two slopes.", name="read a lower R² as a flatter line"),
        Slip("misses", "Compare the two residual sizes.", name="read a lower R² as larger misses"),
    ]
    return Choice(my.why_lower, "vary less", slips)


@key.question(lesson=RANGE)
def needed_sd(my: Personal) -> Number:
    b, noise, r2 = my.seedlings
    odds = r2 / (1 - r2)
    right = noise / b * np.sqrt(odds)
    slips = [
        Slip(right**2, "That is in grams squared. What was asked for?", HALF, "gave the variance"),
        Slip(
            right * b, "That is in millimetres. How many grams is it?", HALF, "left out the slope"
        ),
        Slip(
            right / odds,
            "Does a higher R² need more spread or less?",
            name="turned the shares over",
        ),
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
        Slip("higher R²", "What is one dot?", name="took an R² of averages for one of individuals"),
        Slip("chance errors", compare, name="thought that averaging mends the slope"),
        Slip("worse", compare, name="thought that averaging spoils the slope"),
    ]
    return Choice(my.leaflet, "same line", slips)


@key.question(lesson=ONE_POINT)
def odd_shops(my: Personal) -> Number:
    staff, takings = np.array(my.shops)
    far = np.argmax(abs(staff - staff.mean())) + 1
    missed = np.argmax(abs(fit(staff, takings).residuals)) + 1
    mixed = partial(
        Slip,
        name="took a large residual for leverage",
        say="Does leverage depend on x, or on the miss?",
    )
    return Number([far, missed], 0, [mixed([missed, far])], each_counts=True)


@key.question(lesson=ONE_POINT)
def slopes_without(my: Personal, odd_shops: Floats) -> Number:
    staff, takings = np.array(my.shops)
    shop = np.arange(1, 9)
    if not np.isin(odd_shops, shop).all():
        raise ValueError("There is no such shop to leave out.")
    right = [fit(staff[shop != odd], takings[shop != odd]).slope for odd in odd_shops]
    swapped = Slip(right[::-1], "Which shop was to go first?", HALF, "swapped the two fits")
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
        Slip(
            (fit(*upper).slope + fit(*lower).slope) / 2,
            "Pooling fits one line to all the points, ignoring the sets.",
            name="averaged the groups' slopes",
        ),
        Slip(
            rise / run,
            "That uses two averages. Fit the line to the pupils themselves.",
            name="joined the groups' means",
        ),
        SWAPPED(fit(marks, hours).slope),
    ]
    return Number(fit(hours, marks).slope, 2, slips)


@key.question(lesson=REMEDIES)
def set_slopes(my: Personal) -> Number:
    sets = my.tutoring
    right = [fit(hours, marks).slope for hours, marks in sets]
    slips = [
        Slip(
            right[::-1],
            "Both slopes are there. Which set was to come first?",
            0.75,
            "swapped the groups",
        ),
        SWAPPED([fit(marks, hours).slope for hours, marks in sets], credit=0.25),
        Slip(
            [correlation(*each) for each in sets],
            "A slope has units. Where could they come from?",
            name="took r for the slope",
        ),
    ]
    return Number(right, 2, slips, each_counts=True)


@key.question(lesson=CONFOUNDER)
def confounder(my: Personal) -> Choice:
    slips = [
        Slip(
            "Walking",
            "If this is how a dog helps, is the link false?",
            name="took a step on the path for a confounder",
        ),
        Slip(
            "Salt",
            "That adds scatter. Could it set owners apart from the others?",
            name="took noise for a confounder",
        ),
        Slip(
            "Carpets",
            "That goes with owning a dog. Can it move the outcome?",
            name="took a bystander for a confounder",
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
