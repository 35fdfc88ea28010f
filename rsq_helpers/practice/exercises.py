"""The exercises in the lessons. Their wording, hints and worked answers are in the notebooks."""

from collections.abc import Callable
from string import ascii_uppercase

import numpy as np

from rsq_helpers import datasets, reference
from rsq_helpers.marking import Choice, Choices, Example, Number, Outcome, Proof, Slip, Verdict
from rsq_helpers.personal import Options
from rsq_helpers.practice import calculations, places
from rsq_helpers.practice.calculations import slip
from rsq_helpers.practice.problem import Problem
from rsq_helpers.regression import fit, r_squared


def _choice(right: str, **replies: str) -> Choice:
    """The right letter, and a reply to each wrong one."""
    letters = Options(ascii_uppercase[: len(replies) + 1])
    return Choice(letters, right, [Slip(letter, reply) for letter, reply in replies.items()])


def _pick(lesson: str, right: str, **replies: str) -> Callable[[], Problem]:
    return lambda: Problem(_choice(right, **replies), lesson)


def _first_mean() -> Problem:
    y = [2, 4, 9]
    slips = [
        slip(np.median(y), "gave the median", "For the mean, add up and divide by how many."),
        slip(sum(y), "gave the sum", "Now divide by how many there are."),
    ]
    return Problem(Number(np.mean(y), 2, slips), places.ARRAYS)


def _proof_order() -> Problem:
    steps = {"E": "", "F": "E", "B": "E", "A": "FB", "C": "A"}
    false_step = Slip("D", "The cross terms cancel in total, not one by one.")
    return Problem(Proof(Options("ABCDEF"), steps, [false_step]), places.CROSS_TERMS)


def _missing_residuals() -> Problem:
    def completed(pair: np.ndarray) -> np.ndarray:
        return np.array([1, -2, *pair])

    conditions = [
        (lambda pair: np.isclose(completed(pair).sum(), 0), "The four must add up to zero."),
        (
            lambda pair: np.isclose(completed(pair) @ [1, 2, 3, 4], 0),
            "They add up to zero, but they must be orthogonal to the column of x too.",
        ),
    ]
    return Problem(Example(conditions, shape=(2,)), places.NORMAL_EQUATIONS)


def _name_the_mistake() -> Problem:
    hints = {
        "C": 'What kind of claim does "responsible for" make?',
        "D": "Which cities was R² computed from?",
        "A": "Where does 38% come from?",
        "B": "Is R² a share of the cities?",
    }
    parts = [
        _choice(right, **{letter: hint for letter in hints if letter != right})
        for right, hint in hints.items()
    ]
    return Problem(Choices(parts), places.SENTENCE)


def _dogs_units() -> Problem:
    ssr = _choice("B", A="The gaps are squared.", C="SSR adds up squares of masses.")
    r2 = _choice("C", A="R² is a ratio of two sums.", B="What is kg² divided by kg²?")
    return Problem(Choices([ssr, r2]), places.SUMS)


def _no_variation() -> Problem:
    constant = (
        lambda y: not reference.exercise_3(y),
        "Some of these differ from their mean, so SST is above zero.",
    )
    return Problem(Example([constant], shape=(4,)), places.CONDITIONS)


def _two_scores() -> Problem:
    model = fit([1, 2, 3], [5, 4, 5], intercept=False)
    uncentred, centred = model.r_squared_uncentred, r_squared(model.y, model.fitted)
    slips = [
        slip([centred, uncentred], "gave them in the other order", "The uncentred one is first."),
        slip([uncentred, 0], "stopped at zero", "Without an intercept, a score can be negative."),
    ]
    return Problem(Number([uncentred, centred], 2, slips), places.NO_INTERCEPT)


def _narrower_study() -> Problem:
    b, sigma, variances = 2, 3, np.array([9, 1])

    def share(signal: np.ndarray, noise: float) -> np.ndarray:
        return signal / (signal + noise)

    right = share(b**2 * variances, sigma**2)
    slips = [
        slip(right[::-1], "gave them in the other order", "The wide study comes first."),
        slip(100 * right.round(2), "gave percentages", "Give proportions, from 0 to 1."),
        slip(share(b**2 * variances, sigma), "did not square σ", "The formula adds variances."),
        slip(share(b * variances, sigma**2), "did not square b", "The formula has b²."),
        slip(share(b**2 * variances**2, sigma**2), "squared Var(x)", "It is a square already."),
    ]
    return Problem(Number(right, 2, slips), places.RANGE)


def _fair_contest() -> Problem:
    penguins = datasets.penguins()
    mass = penguins.body_mass
    logged = fit(penguins.flipper_length, np.log(mass))
    back = np.exp(logged.fitted)
    slips = [
        slip(logged.r_squared, "scored the logarithms", "Turn the fitted values into grams."),
        slip(r_squared(mass, logged.fitted), "mixed two scales", "Undo the logarithm."),
        slip(r_squared(back, mass), "swapped the arguments", "Observed values go first."),
    ]
    return Problem(Number(r_squared(mass, back), 3, slips), places.TRANSFORMING)


def _by_luck() -> Problem:
    n, p = 25, 18
    slips = [
        slip(p / n, "divided by n", "Only n − 1 of the deviations are free to vary."),
        slip(0, "expected nothing from noise", "Least squares makes use of every coincidence."),
        slip(0.78, "gave the analyst's own R²", "What luck gives depends on n and p alone."),
    ]
    return Problem(Number(p / (n - 1), 2, slips), places.NOISE)


# In the order of the lessons. Each is worked out only when it is asked for.
EXERCISES: dict[str, Callable[[], Problem]] = {
    "first_mean": _first_mean,
    "first_squares": lambda: calculations.total_sum_of_squares([2, 4, 9], places.ARRAYS),
    "line_by_hand": lambda: calculations.line([0, 2, 4, 6], [9, 8, 4, 3]),
    "her_residual": lambda: calculations.residual(a=33, b=-0.24, x=25, y=25.5),
    "claims_about_lines": _pick(
        places.SAMPLE_SIZE,
        "C",
        A="Differences above and below cancel. What is done to them before they are added?",
        B="Who chooses to reply? More replies do not change that.",
        D="The runners are scattered, yet their simulation has a true slope.",
    ),
    "slope_from_summary": lambda: calculations.slope_from_r(0.6, s_x=4, s_y=10),
    "r_for_cars": lambda: calculations.r_from_r_squared(0.49, slope=-900),
    "claims_about_r": _pick(
        places.R_TO_R_SQUARED,
        "D",
        A="For the parabola, 1 − r² is 1. Has y nothing to do with x there?",
        B="r describes the data as they were found. It knows nothing about changing x.",
        C="That makes SST small. Which ratio measures the fit?",
    ),
    "parcel_sst": lambda: calculations.total_sum_of_squares([2, 3, 5, 6, 9]),
    "parcel_r_squared": lambda: calculations.r_squared_from_fitted(
        [2, 3, 5, 6, 9], [1.6, 3.3, 5, 6.7, 8.4]
    ),
    "which_condition": _pick(
        places.CONDITIONS,
        "C",
        A="R² is descriptive, and needs no bell curve.",
        B="Squares ignore direction, so a falling line is no problem.",
        D="A small sample may be untypical, but its sums of squares still add up.",
    ),
    "proof_order": _proof_order,
    "missing_residuals": _missing_residuals,
    "new_units": lambda: calculations.new_units(sst=0.5, sse=0.2, factor=100),
    "rents": lambda: calculations.r_squared_from_sums(sst=200, sse=70),
    "second_desk": lambda: calculations.r_squared_from_fitted([9, 5, 6, 4], [8.1, 6.7, 5.3, 3.9]),
    "journeys": lambda: calculations.size_from_r_squared(0.95, sst=57600, n=20, decimals=1),
    "name_the_mistake": _name_the_mistake,
    "model_for_the_job": _pick(
        places.RESIDUAL_SIZE,
        "B",
        A="P typically misses by 5 mg. How close does she need to be?",
        C="That holds only when SST is the same, and these are different sets of doses.",
    ),
    "dogs_ssr": lambda: calculations.ssr_from_sums(sst=80, sse=24),
    "dogs_r_squared": lambda: calculations.r_squared_from_sums(sst=80, sse=24),
    "dogs_units": _dogs_units,
    "share_left": lambda: calculations.residual_share(ssr=36, sst=45),
    "no_variation": _no_variation,
    "constant_outcome": _pick(
        places.CONDITIONS,
        "C",
        A="SSE is indeed zero. But what do you divide it by?",
        B="SSR is indeed zero. But what do you divide it by?",
        D="SST is computed from y alone.",
    ),
    "equal_r_squared": _pick(
        places.RESIDUAL_SIZE,
        "A",
        B="With the same n, different values of SSE give different values of √(SSE/n).",
        C="R² has no unit. Could it tell you a size in minutes?",
    ),
    "two_residual_sizes": lambda: calculations.residual_size([10, 100], n=5, decimals=2),
    "causal_claim": _pick(
        places.CAUSE,
        "D",
        A="35% is the residual share. The number is fine; look at the verb.",
        B="The ice creams had a higher R² than this, and no effect at all.",
        C="R² does not count correct predictions.",
    ),
    "held_out_score": lambda: calculations.held_out([4, 6, 8, 10], [7, 8, 11, 12]),
    "two_scores": _two_scores,
    "dropped_intercept": _pick(
        places.NO_INTERCEPT,
        "B",
        A="Taking away a choice from least squares cannot make SSE smaller.",
        C="New units can make a line as steep as you like without changing R².",
    ),
    "narrower_study": _narrower_study,
    "fair_contest": _fair_contest,
    "claims_about_shapes": _pick(
        places.RANGE,
        "D",
        A="What did a line score for y = x², with x from 1 to 10?",
        B="What did a line score for y = x², with x from −2 to 2?",
        C="What happened when the District of Columbia was left out?",
    ),
    "adjust_it": lambda: calculations.adjusted(0.7, n=16, p=5),
    "by_luck": _by_luck,
    "choose_a_model": _pick(
        places.CROSS_VALIDATION,
        "B",
        A="It loses the least, but another model still does better on unseen cases.",
        C="More predictors never lower R². How does it do on unseen cases?",
    ),
    "shoes": lambda: calculations.pooled_and_within(
        [28, 29, 30, 34, 35, 36], [21, 18, 21, 41, 38, 41]
    ),
    "find_the_confounder": _pick(
        places.CONFOUNDER,
        "B",
        A="That is how the fertiliser works: a step on the way from x to y.",
        C="Is hail associated with the amount of fertiliser?",
        D="Does the colour of a bag affect the harvest?",
    ),
    "last_report": _pick(
        places.NOISE,
        "C",
        A="R² is not a success rate, and it was computed for these towns only.",
        B='"Drive" claims a cause, which no R² can show.',
    ),
}


def check(name: str, answer: object) -> Verdict:
    """Say whether this is the right answer to a lesson's exercise."""
    if not isinstance(name, str) or name not in EXERCISES:
        advice = "Keep the name that the lesson gave, in quotes, and put your answer after it."
        return Verdict(Outcome.NOT_RUN, f"There is no exercise called {name!r}. {advice}")
    return EXERCISES[name]().check(answer)
