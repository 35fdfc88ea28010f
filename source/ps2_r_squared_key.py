"""The mark scheme of ps2_r_squared. Students never get this file."""

from functools import lru_cache

import numpy as np
from key_helpers import HALF, MINOR_SLIPS, MONEY, SOLD, usual
from numpy.typing import ArrayLike

from autograde.keys import Choice, Choices, Function, Key, Number, Plot, Slip
from rsq_helpers import fit, r_squared, reference, sse, ssr, sst
from rsq_helpers.personal import Personal
from rsq_helpers.regression.inputs import Floats
from rsq_helpers.slips import SLIPS, slips_for

key = Key()

SUMS = "03_definition: The three sums of squares"
DEFINITION = "03_definition: The definition of R²"
PROPORTION = "03_definition: Why a proportion"
FROM_DATA = "05_worked_examples: Example 2: R² from data"
EQUAL_R2 = "05_worked_examples: Example 3: equal R², unequal residuals"
SENTENCE = "06_interpreting: The interpretation sentence"
RESIDUAL_SHARE = "06_interpreting: Mistake 1: reporting the residual share"
HITS = "06_interpreting: Mistake 2: percent predicted correctly"
CAUSE = "06_interpreting: Mistake 3: claiming a cause"
PROMISE = "06_interpreting: Mistake 4: trusting a high R² to predict"
CONDITIONS = "06_interpreting: Mistake 5: ignoring the conditions"
NOT_LEAST_SQUARES = "03_definition: The three conditions"


# 1. From two sums to a sentence


@key.question(lesson=DEFINITION)
def mass_ssr(my: Personal) -> Number:
    sums = reference.exercise_1(*my.parcels)
    slips = [
        Slip(sums.sst + sums.sse, "Which of the three sums is the whole?", name="added SSE to SST"),
        Slip(
            sums.sse,
            "In this course, what does SSR stand for?",
            name="took SSR for the residual sum",
        ),
    ]
    return Number(sums.ssr, 0, slips)


@key.question(lesson=DEFINITION)
def mass_r2(my: Personal, mass_ssr: float) -> Number:
    sums = reference.exercise_1(*my.parcels)
    slips = [
        usual("residual_share", sums.residual_share),
        usual("percent", 100 * sums.r_squared),
        usual("ssr_over_sse", sums.ssr / sums.sse),
        usual("brackets", (1 - sums.sse) / sums.sst),
        usual("squared_twice", sums.r_squared**2),
        usual("r_not_squared", sums.r_squared**0.5),
    ]
    return Number(mass_ssr / sums.sst, 2, slips)


@key.question(lesson=PROPORTION)
def units(my: Personal) -> Choices:
    whose = "Are the gaps in SSR measured in the predictor or in the outcome?"
    of_ssr = [
        Slip(
            "kg", "What was done to each gap before adding?", name="forgot that units are squared"
        ),
        Slip("kg per litre", whose, name="gave the slope's unit"),
        Slip("litres²", whose, name="gave the predictor's unit"),
        Slip("no unit", "Would SSR change if the masses were in grams?", name="gave SSR no unit"),
    ]
    cancel = "Write the units on the top and the bottom of the ratio."
    of_r2 = [Slip(unit, cancel, name="gave R² a unit") for unit in my.units if unit != "no unit"]
    return Choices([Choice(my.units, "kg²", of_ssr), Choice(my.units, "no unit", of_r2)])


@key.question(lesson=SENTENCE)
def sentence(my: Personal) -> Choices:
    beginning, middle, end = my.sentence_pieces
    which = "Which parcels went into the sums of squares?"
    beginnings = [
        Slip("any parcels", which, name="took the sample for the population"),
        Slip("tomorrow", which, name="took R² as a promise", lesson=PROMISE),
    ]
    middles = [
        Slip(
            "cause", "Can a fit alone show what causes what?", name="claimed a cause", lesson=CAUSE
        ),
        Slip("correctly", "Does R² count exact hits?", name="read R² as a hit rate", lesson=HITS),
        usual("residual_share", "residuals"),
    ]
    ends = [
        Slip("individual", "Does SST count parcels?", name="read R² as a hit rate", lesson=HITS),
        Slip("total mass", "What does SST add up?", name="took R² as a share of the total"),
        Slip("in volume", "Which variable is SST worked out from?", name="named the predictor"),
    ]
    return Choices(
        [
            Choice(beginning, "that were weighed", beginnings),
            Choice(middle, "accounts for", middles),
            Choice(end, "in mass about its mean", ends),
        ]
    )


# 2. The share that is left


@key.question(lesson="07_check_your_understanding: Exercise 2: the share that is left")
def residual_share(my: Personal) -> Number:
    sums = reference.exercise_2(*my.rents)
    proportion = "The share is asked for as a proportion. How large can a proportion be?"
    slips = [
        Slip(
            sums.r_squared,
            "That is a share of SST, but is it the part that the fit leaves behind?",
            name="gave R² for the residual share",
            lesson=RESIDUAL_SHARE,
        ),
        Slip(sums.sse, "That is a sum of squares. Now make it a share.", HALF, "stopped at SSE"),
        Slip(sums.sse / sums.ssr, "A share of which whole?", name="divided SSE by SSR"),
        Slip(100 * sums.residual_share, proportion, HALF, SLIPS["percent"].name),
    ]
    return Number(sums.residual_share, 2, slips)


# 3. R² from data


@key.question(lesson=SUMS)
def sales_sst(my: Personal) -> Number:
    y = np.array(my.kiosk[1])
    total = sst(y)
    slips = [
        usual("uncentred", y @ y),
        usual("variance_for_sst", total / len(y)),
        usual("sample_variance_for_sst", total / (len(y) - 1)),
        usual("absolute_values", np.abs(y - y.mean()).sum()),
    ]
    return Number(total, 1, slips)


@key.question(lesson=SUMS)
def sales_sse(my: Personal) -> Number:
    _, y, y_hat, _ = my.kiosk
    residual = sse(y, y_hat)
    slips = [
        usual("mean_for_sse", residual / len(y)),
        usual("squared_the_sum", 0),
        usual("absolute_values", np.abs(np.subtract(y, y_hat)).sum()),
    ]
    return Number(residual, 1, slips)


@lru_cache(maxsize=1)  # following through asks again about the same student
def slips_from_data(x: tuple[int, ...], y: tuple[int, ...], y_hat: tuple[float, ...]) -> list[Slip]:
    major = [name for name in SLIPS if name not in MINOR_SLIPS]
    # The two ways to round early often agree, and then the hint for the fitted values covers both.
    minor = slips_for(y, y_hat, x, reversed(MINOR_SLIPS), HALF)
    distinct = {round(each.value, 9): each for each in minor}
    return [*slips_for(y, y_hat, x, major), *distinct.values()]


@key.question(lesson=FROM_DATA)
def sales_r2(my: Personal, sales_sst: float, sales_sse: float) -> Number:
    return Number(1 - sales_sse / sales_sst, 4, slips_from_data(*map(tuple, my.kiosk[:3])))


@key.question(lesson=FROM_DATA)
def sales_plot(my: Personal) -> Plot:
    x, y, y_hat, _ = my.kiosk
    line = fit(x, y)
    slips = [
        Slip((y, x), "Which variable is the predictor?", 0.25, "swapped the axes"),
        Slip((x, y_hat), "Which values were observed?", name="plotted fitted values as the data"),
    ]
    return Plot(
        (x, y),
        line=(line.intercept, line.slope),
        xlabel=["sun", "daylight", "hour"],
        ylabel=[*SOLD, "ice", "cream", "cone"],
        other_quantities=[*MONEY, "work", "stud", "sleep", "rain", "temp", "sunburn", "sunglass"],
        slips=slips,
    )


# 4. Do the squares add up?


@key.question(lesson=SUMS)
def sales_ssr(my: Personal) -> Number:
    _, y, y_hat, _ = my.kiosk
    fitted = ssr(y, y_hat)
    slips = [
        Slip(sse(y, y_hat), "What does SSR stand for here?", name="took SSR for the residual sum"),
        Slip(
            np.dot(y_hat, y_hat), "From what does SSR measure each ŷ?", name=SLIPS["uncentred"].name
        ),
        Slip(fitted / len(y), "Is SSR a mean or a sum?", name="averaged the squares"),
    ]
    return Number(fitted, 1, slips)


@key.question(lesson=NOT_LEAST_SQUARES)
def eye_gap(my: Personal, sales_sst: float) -> Number:
    _, y, _, y_eye = my.kiosk
    residual = sse(y, y_eye)
    gap = sales_sst - (ssr(y, y_eye) + residual)
    slips = [
        Slip(0, "For which lines is that guaranteed?", name="assumed that the squares add up"),
        Slip(-gap, "Check the sign.", HALF, "subtracted the wrong way round"),
        Slip(
            sales_sst - (sst(y_eye) + residual),
            "From whose mean does SSR measure each fitted value?",
            HALF,
            "centred SSR on the mean of the fitted values",
        ),
    ]
    return Number(gap, 1, slips)


# 5. Write it once, use it anywhere

HIDDEN_INPUTS = [
    ([3, 8, 7, 12, 15], [3.4, 6.2, 9.0, 11.8, 14.6]),  # least squares
    ([12.5, 9.25, 14, 20.75, 18, 11], [11, 10.5, 16.25, 19, 21.5, 12]),  # too high on average
    ([-4, 0.5, 2, -1.5], [3, -2, -1, 2.5]),  # worse than the mean
    ([0.02, 0.07, 0.03], [0.03, 0.05, 0.045]),  # rounding would show
]


@key.question(lesson=SUMS)
def three_sums() -> Function:
    def right(y: Floats, y_hat: Floats) -> ArrayLike:
        return sst(y), ssr(y, y_hat), sse(y, y_hat)

    slips = [
        Slip(
            lambda y, y_hat: (sst(y), sst(y) - sse(y, y_hat), sse(y, y_hat)),
            "SSR seems to come from a subtraction. Is that safe for any predictions?",
            HALF,
            "assumed that the squares add up",
            NOT_LEAST_SQUARES,
        ),
        Slip(
            lambda y, y_hat: (sst(y), sst(y_hat), sse(y, y_hat)),
            "From whose mean does SSR measure each fitted value?",
            HALF,
            "centred SSR on the mean of the fitted values",
        ),
        Slip(
            lambda y, y_hat: (sst(y), sse(y, y_hat), ssr(y, y_hat)),
            "The three sums are right. Check their order.",
            HALF,
            "took SSR for the residual sum",
        ),
        Slip(
            lambda y, y_hat: np.divide(right(y, y_hat), len(y)),
            "Are these means or sums?",
            name="averaged the squares",
        ),
    ]
    return Function(right, HIDDEN_INPUTS, slips)


@key.question(lesson=CONDITIONS)
def score() -> Function:
    def only_for_least_squares(formula: object, name: str) -> Slip:
        say = "That gives R² for a least-squares fit with an intercept. Can it ever be negative?"
        return Slip(formula, say, HALF, name)

    names = [
        *("residual_share", "percent", "uncentred", "variance_for_sst", "sample_variance_for_sst"),
        *("mixed_divisors", "absolute_values", "squared_the_sum", "swapped", "ssr_over_sse"),
        *("square_root", "mean_for_sse", "brackets", "squared_twice"),
    ]
    slips = [
        *(usual(name, SLIPS[name].calculate) for name in names),
        only_for_least_squares(lambda y, y_hat: ssr(y, y_hat) / sst(y), "used SSR/SST"),
        only_for_least_squares(
            lambda y, y_hat: np.corrcoef(y, y_hat)[0, 1] ** 2, "used the squared correlation"
        ),
        Slip(
            lambda y, y_hat: 1 - np.var(y - y_hat) / np.var(y),
            "A variance ignores a constant error. Should predictions that are all too high lose?",
            HALF,
            "used the variance of the residuals",
        ),
    ]
    return Function(r_squared, HIDDEN_INPUTS, slips)


key.written(
    "why_positive",
    rubric=[
        (0.5, "Sees that the loaves sold were the same every day, so that SST = 0"),
        (0.5, "Believes neither program: the formula divides by zero, so R² is undefined"),
        (1, "Says that selling out hides demand, so these days cannot show what the weather does"),
    ],
    lesson="07_check_your_understanding: Exercise 3: why must SST be positive?",
)


# 6. Two bus routes


def both_routes(my: Personal) -> tuple[reference.Sample, reference.Sample]:
    n, *sums = my.routes
    routes = reference.example_3(*sums, n=n)  # type: ignore[misc]
    return routes.a, routes.b


@key.question(lesson=EQUAL_R2)
def route_r2(my: Personal) -> Number:
    shares = np.array([route.r_squared for route in both_routes(my)])
    return Number(shares, 2, [usual("residual_share", 1 - shares), usual("percent", 100 * shares)])


@key.question(lesson=EQUAL_R2)
def route_sizes(my: Personal) -> Number:
    a, b = both_routes(my)
    sizes, n = np.array([a.residual_size, b.residual_size]), a.n
    divisor = "The question asks for the plain mean of the squared residuals. How many are there?"
    slips = [
        Slip(sizes**2, "Are those in minutes, or minutes²?", HALF, "forgot the square root"),
        Slip(sizes[::-1], "Which route comes first?", HALF, "swapped the routes"),
        Slip(sizes * np.sqrt(n / (n - 1)), divisor, HALF, "divided by n − 1"),
        Slip(sizes * np.sqrt(n / (n - 2)), divisor, HALF, "divided by n − 2"),
        Slip(sizes * np.sqrt(n), "Would that grow with more journeys?", name="did not average"),
        Slip(sizes / np.sqrt(n), "Which step comes last?", name="took the root before averaging"),
        Slip(
            np.sqrt([a.sst / n, b.sst / n]),
            "Which sum holds the residuals?",
            name="used SST for SSE",
        ),
    ]
    return Number(sizes, 2, slips, each_counts=True)


key.written(
    "equal_r2",
    rubric=[
        (1, "Chooses the line with more trains, giving √(SSE/n) or SSE/n for both lines"),
        (0.5, "Says that R² only compares the misses with that line's own spread of delays"),
        (0.5, "Says that SSE is a total, which grows with the number of trains"),
    ],
    lesson="07_check_your_understanding: Exercise 4: equal R², equal residuals?",
)


# 7. Find the flaw


@key.question(lesson="06_interpreting: What R² does not tell you")
def flaws(my: Personal) -> Choices:
    options = my.verdicts

    def claim(right: str, missed: str, say: str, lesson: str) -> Choice:
        wrong = [option for option in options if right not in option]
        return Choice(
            options, right, [Slip(each, say, name=missed, lesson=lesson) for each in wrong]
        )

    return Choices(
        [
            claim("count of", "read R² as a hit rate", "What is 85% a share of?", HITS),
            claim("conditions", "overlooked the conditions", "What was fitted?", CONDITIONS),
            claim(
                "sound",
                "doubted a sound claim",
                "What must SSE be here?",
                "04_proof: Why R² lies between 0 and 1",
            ),
            claim("other data", "took R² as a promise", "Which years does R² describe?", PROMISE),
            claim(
                "residual share",
                "took the residual share for R²",
                "Which part of SST is SSE?",
                RESIDUAL_SHARE,
            ),
        ]
    )


key.written(
    "critique",
    rubric=[
        (1, "Explains the slope another way: burglaries prompt alarms, or wealth brings both"),
        (1, "Says that R² is a share of the variation between towns, so it gives no size of fall"),
        (0.5, "Rewords it as a share of the variation in the burglary rate, accounted for"),
        (0.5, "Keeps the reworded sentence to the towns that were surveyed"),
    ],
    lesson="07_check_your_understanding: Exercise 5: criticise a claim",
    coach=lambda my: {"r2": my.towns / 100},
)
