"""The mark scheme of ps4_real_data."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from key_helpers import HALF, SWAPPED, THROUGH_ORIGIN
from numpy.typing import NDArray

from autograde.keys import Choice, Function, Key, Number, Plot, Slip
from rsq_helpers import Fit, adjusted_r_squared, correlation, fit, r_squared, sse, ssr, sst
from rsq_helpers.axis_words import FITTED, RESIDUAL
from rsq_helpers.personal import Personal
from rsq_helpers.slips import slips_for

key = Key()

READING = "01_lines_and_least_squares: Reading a fitted line"
DEFINITION = "03_definition: The definition of R²"
NOT_TOLD = "06_interpreting: What R² does not tell you"
HELD_OUT = "08_when_conditions_fail: Held-out data"
RESIDUALS = "09_what_r_squared_hides: Residual plots"
SEVERAL = "10_more_predictors: More than one predictor"
NEVER_DOWN = "10_more_predictors: R² never goes down"
ADJUSTED = "10_more_predictors: Adjusted R²"
VALIDATION = "10_more_predictors: Cross-validation"

PLOTTED_THE_DATA = partial(
    Slip,
    name="plotted the data, not the residuals",
    say="The heights should be what the line missed by.",
)


@lru_cache(maxsize=8)
def models(my: Personal) -> list[tuple[Fit, NDArray, NDArray]]:
    """The small, medium and large fits, each with its held-out predictors and outcome."""
    sample, held_out = birds = my.birds
    x, x_new = (
        np.column_stack([group.flipper_length, group.sex == "male", dice])
        for group, dice in zip(birds, my.dice, strict=True)
    )
    return [(fit(x[:, :p], sample.body_mass), x_new[:, :p], held_out.body_mass) for p in (1, 2, 12)]


def small(my: Personal) -> Fit:
    return models(my)[0][0]


def plain_r_squared(model: Fit, *more_slips: Slip) -> Number:
    slips = slips_for(model.y, model.fitted, model.x, ["residual_share", "r_not_squared"])
    slips += slips_for(model.y, model.fitted, model.x, ["percent", "adjusted"], credit=0.5)
    return Number(model.r_squared, 3, [*slips, *more_slips])


@key.question(lesson=READING)
def slope(my: Personal) -> Number:
    model = small(my)
    slips = [
        SWAPPED(fit(model.y, model.x).slope),
        Slip(
            model.intercept,
            "That is the other coefficient. Which one is in grams per mm?",
            name="gave the intercept",
        ),
        THROUGH_ORIGIN(fit(model.x, model.y, intercept=False).slope),
    ]
    return Number(model.slope, 1, slips)


@key.question(lesson=DEFINITION)
def r2_small(my: Personal) -> Number:
    return plain_r_squared(small(my))


@key.question(lesson=NOT_TOLD)
def typical_miss(my: Personal) -> Number:
    model = small(my)
    n, squares = model.n, model.sse
    slips = [
        Slip(
            squares / n,
            "That is in grams squared. How do you get back to grams?",
            0.5,
            "left out the square root",
        ),
        Slip(
            np.sqrt(squares),
            "That would grow with every bird added. What is it for one bird?",
            0.25,
            "did not average",
        ),
        *(
            Slip(
                np.sqrt(squares / (n - k)),
                "Some books divide by that. Which divisor does the question use?",
                0.75,
                "divided by n − 1 or n − 2",
            )
            for k in (1, 2)
        ),
        Slip(
            np.mean(abs(model.residuals)),
            "The formula squares the residuals first.",
            0.25,
            "averaged distances, not their squares",
        ),
        Slip(
            np.sqrt(model.sst / n),
            "That is the spread of the masses. How far are they from the line?",
            name="measured from the mean",
        ),
    ]
    return Number(np.sqrt(squares / n), 0, slips)


@key.question(lesson=RESIDUALS)
def residual_plot(my: Personal) -> Plot:
    model = small(my)
    fitted, residuals = model.fitted, model.residuals
    return Plot(
        (fitted, residuals),
        line=(0, 0),
        xlabel=FITTED,
        ylabel=[*RESIDUAL, "miss"],
        other_quantities=["(mm)", "squared", "absolute"],
        slips=[
            Slip(
                (fitted, -residuals),
                "What sign has the residual of a point above the line?",
                0.5,
                "subtracted observed from fitted",
            ),
            Slip(
                (model.x, residuals),
                "That is a useful plot, but which quantity was to go across?",
                0.5,
                "plotted against the predictor",
            ),
            Slip(
                (model.y, residuals),
                "Residuals always rise with the observed y. What goes across?",
                0.25,
                "plotted against the outcome",
            ),
            Slip(
                (residuals, fitted),
                "The right quantities are there. Which was to go across?",
                0.25,
                "swapped the axes",
            ),
            PLOTTED_THE_DATA((model.x, model.y)),
            PLOTTED_THE_DATA((fitted, model.y)),
        ],
    )


@key.question(lesson=RESIDUALS)
def pattern(my: Personal) -> Choice:
    slips = [
        Slip(
            "A mistake",
            "Least squares removes a straight trend. Any other?",
            name="thought that residuals have no pattern",
        ),
        Slip(
            "balance",
            "With an intercept they always balance, however poor the fit.",
            name="took balance for a good fit",
        ),
        Slip(
            "close to 1",
            "Could you guess a residual's sign from where it lies?",
            name="took a high R² for the right model",
        ),
    ]
    return Choice(my.pattern, "curved", slips)


@key.question(lesson=SEVERAL)
def r2_medium(my: Personal) -> Number:
    return plain_r_squared(models(my)[1][0])


@key.question(lesson=SEVERAL)
def r2_large(my: Personal) -> Number:
    return plain_r_squared(models(my)[2][0])


@key.question(lesson=NEVER_DOWN)
def never_lower(my: Personal) -> Choice:
    slips = [
        Slip(
            "adds to SST",
            "Look at the formula for SST. Does any x appear in it?",
            name="thought that predictors change SST",
        ),
        Slip(
            "truly related",
            "The dice were rolled with no regard to the birds.",
            name="took a higher R² for information",
        ),
        Slip(
            "new penguins",
            "Which birds is this R² measured on?",
            name="took a higher R² for better predictions",
        ),
    ]
    return Choice(my.never_lower, "coefficient of 0", slips)


@key.question(lesson=ADJUSTED)
def adjusted(my: Personal, r2_small: float, r2_medium: float, r2_large: float) -> Number:
    r2 = np.array([r2_small, r2_medium, r2_large])
    n, p = small(my).n, np.array([model.p for model, *_ in models(my)])
    slips = [
        Slip(
            r2,
            "Those are the plain values. Where is the charge for each predictor?",
            name="did not adjust",
        ),
        Slip(
            1 - (1 - r2) * (n - 1) / (n - p - 2),
            "The formula allows for the intercept already. What is p?",
            0.5,
            "counted the intercept in p",
        ),
        Slip(
            1 - (1 - r2) * (n - 1) / (n - p),
            "Look again at the divisor. The intercept uses up an observation too.",
            0.5,
            "divided by n − p",
        ),
        Slip(
            1 - (1 - r2) * (n - p - 1) / (n - 1),
            "Your values went up. Should a charge raise the score?",
            0.25,
            "turned the factor over",
        ),
        Slip(
            r2 * (n - p - 1) / (n - 1),
            "Which share does the factor multiply?",
            name="scaled R², not the residual share",
        ),
    ]
    right = [adjusted_r_squared(share, n, int(count)) for share, count in zip(r2, p, strict=True)]
    return Number(right, 3, slips, each_counts=True)


Score = Callable[[Fit, NDArray, NDArray], float]  # of a model, on new x and y


def right_score(model: Fit, x: NDArray, y: NDArray) -> float:
    return r_squared(y, model.predict(x))


NOT_HELD_OUT: list[tuple[Score, str, str]] = [
    (
        lambda m, x, y: m.r_squared,
        "scored the training rows",
        "That scores the rows that the model has already seen.",
    ),
    (
        lambda m, x, y: fit(x, y).r_squared,
        "refitted on the held-out rows",
        "Once a model is fitted to those rows, are they held out?",
    ),
]
WRONGLY_SCORED: list[tuple[Score, str, str]] = [
    (
        lambda m, x, y: 1 - sse(y, m.predict(x)) / np.sum((y - m.y.mean()) ** 2),
        "took SST about the training mean",
        "That is against the training mean. Which mean does the question ask for?",
    ),
    (
        lambda m, x, y: correlation(y, m.predict(x)) ** 2,
        "squared the correlation",
        "A correlation forgives predictions that are all too high. Should this score?",
    ),
    (
        lambda m, x, y: ssr(y, m.predict(x)) / sst(y),
        "used SSR/SST on new data",
        "On new rows the sums need not add up. Which form counts misses?",
    ),
    (
        lambda m, x, y: r_squared(m.predict(x), y),
        "swapped observed and predicted",
        "Does SST come from the observed or the predicted values?",
    ),
]


def score_slips(answer_of: Callable[[Score], object], credit: float) -> list[Slip]:
    """Only a score on rows that were really held out earns the credit."""
    return [
        *(Slip(answer_of(score), say, name=name) for score, name, say in NOT_HELD_OUT),
        *(Slip(answer_of(score), say, credit, name) for score, name, say in WRONGLY_SCORED),
    ]


@key.question(lesson=HELD_OUT)
def held_out_score() -> Function:
    def fitting(score: Score) -> Callable[..., float]:
        return lambda x, y, x_new, y_new: score(fit(x, y), x_new, y_new)

    slips = score_slips(fitting, 1 / 3)
    clipped = fitting(lambda m, x, y: max(0, right_score(m, x, y)))
    return Function(
        fitting(right_score),
        inputs=[
            ([1, 3, 4, 7, 9], [2, 7, 7.5, 16, 17], [2, 5, 8, 12], [5, 9, 18, 22]),
            ([0, 1, 2, 3], [9, 7, 6, 2], [4, 5, 6], [3, 4, 2]),
            (
                [[1, 0], [2, 1], [3, 0], [4, 1], [6, 1], [7, 0]],
                [3, 8, 6, 13, 15, 14],
                [[2, 0], [3, 1], [5, 0], [8, 1], [9, 0]],
                [6, 9, 9, 21, 16],
            ),
        ],
        slips=[
            *slips,
            Slip(
                clipped,
                "Report the score as it comes, however poor the predictions are.",
                2 / 3,
                "cut the score off at zero",
            ),
        ],
    )


@key.question(lesson=HELD_OUT)
def held_out(my: Personal) -> Number:
    def scores(score: Score) -> list[float]:
        return [score(*each) for each in models(my)]

    return Number(scores(right_score), 3, score_slips(scores, HALF), each_counts=True)


@key.question(lesson=HELD_OUT)
def below_zero(my: Personal) -> Choice:
    slips = [
        Slip(
            "correlation",
            "Predictions can rise with the truth and still miss badly.",
            name="took the sign for a direction",
        ),
        Slip(
            "too low",
            "The residuals are squared. Can their signs reach the score?",
            name="took the sign for a bias",
        ),
        Slip(
            "arithmetic",
            "Is 1 − SSE/SST the square of anything on new rows?",
            name="thought that R² is never negative",
        ),
    ]
    return Choice(my.below_zero, "own mean", slips)


@key.question(lesson=VALIDATION)
def best_rival(my: Personal) -> Choice:
    def highest(figure: int) -> str:
        """The model that leads on R², adjusted R² or held-out R²."""
        return max(my.seal_models, key=lambda row: float(re.findall(r"= ([\d.]+\d)", row)[figure]))

    rules = [
        Slip(highest(0), "That score always favours the biggest model.", name="chose by plain R²"),
        Slip(highest(1), "Is there more direct evidence than that?", name="chose by adjusted R²"),
        Slip(
            min(my.seal_models),
            "Simplicity breaks a tie. Is it one?",
            name="chose the simplest model",
        ),
    ]
    first_to_pick = {each.value: each for each in reversed(rules) if each.value != highest(2)}
    return Choice(my.seal_models, highest(2), list(first_to_pick.values()))


key.written(
    "conclusion",
    rubric=[
        (1, "Recommends a model, on its held-out score or, if the scores are close, simplicity."),
        (1, "Reads that model's R² as the share of variation in body mass, in this sample."),
        (1, "Puts any gain from the dice down to chance, on the sample or the held-out birds."),
        (1, "Says what the residual plot shows, or how large a typical miss is in grams."),
        (1, "Gives a limit: a small sample, other species or places, or no evidence of cause."),
        (-1, "Claims a cause, a share of correct predictions, or a guarantee for new birds."),
    ],
    lesson="06_interpreting: The interpretation sentence",
    coach=lambda my: {"outcome": "body mass"},
)
