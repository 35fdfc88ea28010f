"""The mark scheme of ps4_real_data."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from autograde.keys import Choice, Function, Key, Number, Plot, Slip
from rsq_helpers import Fit, adjusted_r_squared, correlation, fit, r_squared, sse, ssr, sst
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

HINTS = {
    "swapped x and y": "Which variable is the predictor here, and which is the outcome?",
    "gave the intercept": "That is the other coefficient. Which one is in grams per mm?",
    "fitted a line through the origin": "This line should be free to have an intercept.",
    "left out the square root": "That is in grams squared. How do you get back to grams?",
    "did not average": "That would grow with every bird added. What is it for one bird?",
    "divided by n − 1 or n − 2": "Some books divide by that. Which divisor does the question use?",
    "averaged distances, not their squares": "The formula squares the residuals first.",
    "measured from the mean": "That is the spread of the masses. How far are they from the line?",
    "subtracted observed from fitted": "What sign has the residual of a point above the line?",
    "plotted against the predictor": "That is a useful plot, but which quantity was to go across?",
    "plotted against the outcome": "Residuals always rise with the observed y. What goes across?",
    "plotted the data, not the residuals": "The heights should be what the line missed by.",
    "swapped the axes": "The right quantities are there. Which was to go across?",
    "thought that residuals have no pattern": "Least squares removes a straight trend. Any other?",
    "took balance for a good fit": "With an intercept they always balance, however poor the fit.",
    "took a high R² for the right model": "Could you guess a residual's sign from where it lies?",
    "thought that predictors change SST": "Look at the formula for SST. Does any x appear in it?",
    "took a higher R² for information": "The dice were rolled with no regard to the birds.",
    "took a higher R² for better predictions": "Which birds is this R² measured on?",
    "did not adjust": "Those are the plain values. Where is the charge for each predictor?",
    "counted the intercept in p": "The formula allows for the intercept already. What is p?",
    "divided by n − p": "Look again at the divisor. The intercept uses up an observation too.",
    "turned the factor over": "Your values went up. Should a charge raise the score?",
    "scaled R², not the residual share": "Which share does the factor multiply?",
    "scored the training rows": "That scores the rows that the model has already seen.",
    "refitted on the held-out rows": "Once a model is fitted to those rows, are they held out?",
    "took SST about the training mean": "Which mean should the held-out values be measured from?",
    "squared the correlation": "A correlation forgives predictions that are all too high. "
    "Should this score?",
    "used SSR/SST on new data": "On new rows the sums need not add up. Which form counts misses?",
    "swapped observed and predicted": "Does SST come from the observed or the predicted values?",
    "cut the score off at zero": "Report the score as it comes, however poor the predictions are.",
    "took the sign for a direction": "Predictions can rise with the truth and still miss badly.",
    "took the sign for a bias": "The residuals are squared. Can their signs reach the score?",
    "thought that R² is never negative": "Is 1 − SSE/SST the square of anything on new rows?",
    "chose by plain R²": "That score favours the biggest model whether or not it predicts well.",
    "chose by adjusted R²": "That corrects for average luck. Is there more direct evidence?",
    "chose the simplest model": "Simplicity breaks a tie. Is this one a tie?",
}


def slip(name: str, value: object, credit: float = 0) -> Slip:
    return Slip(value, HINTS[name], credit, name)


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


@key.question(1, READING)
def slope(my: Personal) -> Number:
    model = small(my)
    slips = [
        slip("swapped x and y", fit(model.y, model.x).slope),
        slip("gave the intercept", model.intercept),
        slip("fitted a line through the origin", fit(model.x, model.y, intercept=False).slope),
    ]
    return Number(model.slope, 1, slips)


@key.question(1, DEFINITION)
def r2_small(my: Personal) -> Number:
    return plain_r_squared(small(my))


@key.question(2, NOT_TOLD)
def typical_miss(my: Personal) -> Number:
    model = small(my)
    n, squares = model.n, model.sse
    slips = [
        slip("left out the square root", squares / n, 0.5),
        slip("did not average", np.sqrt(squares), 0.25),
        *(slip("divided by n − 1 or n − 2", np.sqrt(squares / (n - k)), 0.75) for k in (1, 2)),
        slip("averaged distances, not their squares", np.mean(abs(model.residuals)), 0.25),
        slip("measured from the mean", np.sqrt(model.sst / n)),
    ]
    return Number(np.sqrt(squares / n), 0, slips)


@key.question(4, RESIDUALS)
def residual_plot(my: Personal) -> Plot:
    model = small(my)
    fitted, residuals = model.fitted, model.residuals
    return Plot(
        (fitted, residuals),
        line=(0, 0),
        xlabel=["fit", "predict", "estimat", "hat", "ŷ"],
        ylabel=["resid", "error", "miss", "observed", "actual", "hat", "ŷ"],
        slips=[
            slip("subtracted observed from fitted", (fitted, -residuals), 0.5),
            slip("plotted against the predictor", (model.x, residuals), 0.5),
            slip("plotted against the outcome", (model.y, residuals), 0.25),
            slip("swapped the axes", (residuals, fitted), 0.25),
            slip("plotted the data, not the residuals", (model.x, model.y)),
            slip("plotted the data, not the residuals", (fitted, model.y)),
        ],
    )


@key.question(1, RESIDUALS)
def pattern(my: Personal) -> Choice:
    slips = [
        slip("thought that residuals have no pattern", "A mistake"),
        slip("took balance for a good fit", "balance"),
        slip("took a high R² for the right model", "close to 1"),
    ]
    return Choice(my.pattern, "curved", slips)


@key.question(1, SEVERAL)
def r2_medium(my: Personal) -> Number:
    return plain_r_squared(models(my)[1][0])


@key.question(1, SEVERAL)
def r2_large(my: Personal) -> Number:
    return plain_r_squared(models(my)[2][0])


@key.question(1, NEVER_DOWN)
def never_lower(my: Personal) -> Choice:
    slips = [
        slip("thought that predictors change SST", "adds to SST"),
        slip("took a higher R² for information", "real information"),
        slip("took a higher R² for better predictions", "any penguins"),
    ]
    return Choice(my.never_lower, "coefficient of 0", slips)


@key.question(2, ADJUSTED)
def adjusted(my: Personal, r2_small: float, r2_medium: float, r2_large: float) -> Number:
    r2 = np.array([r2_small, r2_medium, r2_large])
    if np.any(r2 == 1):  # the formula would return it unchanged, which shows no method
        raise ValueError("An R² of 1 is not followed through.")
    n, p = small(my).n, np.array([model.p for model, *_ in models(my)])
    slips = [
        slip("did not adjust", r2),
        slip("counted the intercept in p", 1 - (1 - r2) * (n - 1) / (n - p - 2), 0.5),
        slip("divided by n − p", 1 - (1 - r2) * (n - 1) / (n - p), 0.5),
        slip("turned the factor over", 1 - (1 - r2) * (n - p - 1) / (n - 1), 0.25),
        slip("scaled R², not the residual share", r2 * (n - p - 1) / (n - 1)),
    ]
    right = [adjusted_r_squared(share, n, int(count)) for share, count in zip(r2, p, strict=True)]
    return Number(right, 3, slips, each_counts=True)


Score = Callable[[Fit, NDArray, NDArray], float]  # of a model, on new x and y


def right_score(model: Fit, x: NDArray, y: NDArray) -> float:
    return r_squared(y, model.predict(x))


WRONG_SCORES: dict[str, Score] = {
    "scored the training rows": lambda m, x, y: m.r_squared,
    "refitted on the held-out rows": lambda m, x, y: fit(x, y).r_squared,
    "took SST about the training mean": lambda m, x, y: (
        1 - sse(y, m.predict(x)) / np.sum((y - m.y.mean()) ** 2)
    ),
    "squared the correlation": lambda m, x, y: correlation(y, m.predict(x)) ** 2,
    "used SSR/SST on new data": lambda m, x, y: ssr(y, m.predict(x)) / sst(y),
    "swapped observed and predicted": lambda m, x, y: r_squared(m.predict(x), y),
}
NOT_HELD_OUT = ("scored the training rows", "refitted on the held-out rows")  # these earn nothing


@key.question(3, HELD_OUT)
def held_out_score() -> Function:
    def fitting(score: Score) -> Callable[..., float]:
        return lambda x, y, x_new, y_new: score(fit(x, y), x_new, y_new)

    slips = [
        slip(name, fitting(score), 0 if name in NOT_HELD_OUT else 1 / 3)
        for name, score in WRONG_SCORES.items()
    ]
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
        slips=[*slips, slip("cut the score off at zero", clipped, 2 / 3)],
    )


@key.question(2, HELD_OUT)
def held_out(my: Personal) -> Number:
    def scores(score: Score) -> list[float]:
        return [score(*each) for each in models(my)]

    slips = [
        slip(name, scores(score), 0 if name in NOT_HELD_OUT else 0.5)
        for name, score in WRONG_SCORES.items()
    ]
    return Number(scores(right_score), 3, slips, each_counts=True)


@key.question(1, HELD_OUT)
def below_zero(my: Personal) -> Choice:
    slips = [
        slip("took the sign for a direction", "correlation"),
        slip("took the sign for a bias", "too low"),
        slip("thought that R² is never negative", "arithmetic"),
    ]
    return Choice(my.below_zero, "own mean", slips)


@key.question(1, VALIDATION)
def best_rival(my: Personal) -> Choice:
    slips = [
        slip("chose by plain R²", "Fifteen"),
        slip("chose by adjusted R²", "Eight"),
        slip("chose the simplest model", "One"),
    ]
    return Choice(my.rival_models, "Three", slips)


key.written(
    "conclusion",
    points=5,
    rubric=[
        (1, "Recommends a model, and supports it with the student's own held-out scores."),
        (1, "Reads that model's R² as the share of variation in body mass, in this sample."),
        (1, "Explains the large model's high R² as fitting chance, not as a better model."),
        (1, "Says what the residual plot shows, or how large a typical miss is in grams."),
        (1, "Gives a limit: a small sample, other species or places, or no evidence of cause."),
        (-1, "Claims a cause, a share of correct predictions, or a guarantee for new birds."),
    ],
    lesson="06_interpreting: The interpretation sentence",
    coach=lambda my: {"outcome": "body mass"},
)
