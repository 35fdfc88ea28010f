"""Answers and slips for the lessons' exercises that are not among the usual `calculations`."""

from string import ascii_uppercase

import numpy as np

from rsq_helpers import datasets, reference
from rsq_helpers.marking import Choice, Choices, Example, Number, Proof, Slip
from rsq_helpers.personal import Options
from rsq_helpers.practice import places
from rsq_helpers.practice.problem import Problem
from rsq_helpers.regression import fit, r_squared, sse


def choice(right: str, lesson: str = "", **replies: str) -> Choice:
    """Make a choice from its right letter and a reply to each wrong one."""
    letters = Options(ascii_uppercase[: len(replies) + 1])
    slips = [Slip(letter, reply, lesson=lesson) for letter, reply in replies.items()]
    return Choice(letters, right, slips)


def first_mean() -> Problem:
    y = [2, 4, 9]
    slips = [
        Slip(np.median(y), "For the mean, add up and divide by how many.", name="gave the median"),
        Slip(sum(y), "Now divide by how many there are.", name="gave the sum"),
    ]
    return Problem(Number(np.mean(y), 2, slips), places.ARRAYS)


def proof_order() -> Problem:
    steps = {"E": "", "F": "E", "B": "E", "A": "FB", "C": "A"}
    false_step = Slip("D", "The cross terms cancel in total, not one by one.")
    return Problem(Proof(Options("ABCDEF"), steps, [false_step]), places.CROSS_TERMS)


def missing_residuals() -> Problem:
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


def name_the_mistake() -> Problem:
    hints = {
        "C": 'What kind of claim does "responsible for" make?',
        "D": "Which cities was R² computed from?",
        "A": "Where does 38% come from?",
        "B": "Is R² a share of the cities?",
    }
    parts = [
        choice(right, **{letter: hint for letter in hints if letter != right})
        for right, hint in hints.items()
    ]
    return Problem(Choices(parts), places.SENTENCE)


def dogs_units() -> Problem:
    ssr = choice("B", A="The gaps are squared.", C="SSR adds up squares of masses.")
    r2 = choice("C", A="R² is a ratio of two sums.", B="What is kg² divided by kg²?")
    return Problem(Choices([ssr, r2]), places.SUMS)


def no_variation() -> Problem:
    constant = (
        lambda y: not reference.exercise_3(y),
        "Some of these differ from their mean, so SST is above zero.",
    )
    return Problem(Example([constant], shape=(4,)), places.CONDITIONS)


def two_scores() -> Problem:
    model = fit([1, 2, 3], [5, 4, 5], intercept=False)
    uncentred, centred = model.r_squared_uncentred, r_squared(model.y, model.fitted)
    slips = [
        Slip(
            [uncentred, 0], "Without an intercept, a score can be negative.", name="stopped at zero"
        ),
    ]
    return Problem(Number([uncentred, centred], 2, slips), places.NO_INTERCEPT)


def narrower_study() -> Problem:
    b, sigma, variances = 2, 3, np.array([9, 1])

    def share(signal: np.ndarray, noise: float) -> np.ndarray:
        return signal / (signal + noise)

    right = share(b**2 * variances, sigma**2)
    slips = [
        Slip(100 * right.round(2), "Give proportions, from 0 to 1.", name="gave percentages"),
        Slip(
            share(b**2 * variances, sigma), "The formula adds variances.", name="did not square σ"
        ),
        Slip(share(b * variances, sigma**2), "The formula has b².", name="did not square b"),
        Slip(
            share(b**2 * variances**2, sigma**2), "It is a square already.", name="squared Var(x)"
        ),
    ]
    return Problem(Number(right, 2, slips), places.RANGE)


def fair_contest() -> Problem:
    penguins = datasets.penguins()
    mass = penguins.body_mass
    logged = fit(penguins.flipper_length, np.log(mass))
    back = np.exp(logged.fitted)
    slips = [
        Slip(logged.r_squared, "Turn the fitted values into grams.", name="scored the logarithms"),
        Slip(r_squared(mass, logged.fitted), "Undo the logarithm.", name="mixed two scales"),
        Slip(r_squared(back, mass), "Observed values go first.", name="swapped the arguments"),
    ]
    return Problem(Number(r_squared(mass, back), 3, slips), places.TRANSFORMING)


def workers_and_means() -> Problem:
    years, days = np.array([1, 1, 2, 2, 3, 3]), np.array([3, 9, 6, 14, 8, 14])
    means = days.reshape(3, 2).mean(axis=1)
    right = np.array([fit(years, days).r_squared, fit([1, 2, 3], means).r_squared])
    slips = [
        Slip(
            right[[0, 0]],
            "Fit the second line to the three means.",
            name="scored the workers twice",
        ),
        Slip(np.sqrt(right), "The question asks for its square.", name="gave r"),
        Slip(1 - right, "R² is the share accounted for.", name="gave the residual shares"),
    ]
    return Problem(Number(right, 2, slips), places.AVERAGING)


def odd_points() -> Problem:
    x, y = np.array([2, 3, 4, 5, 6, 14]), np.array([5, 7, 16, 11, 13, 18])
    far, missed = np.argmax(abs(x - x.mean())) + 1, np.argmax(abs(fit(x, y).residuals)) + 1
    without = {k: fit(np.delete(x, k - 1), np.delete(y, k - 1)).slope for k in (far, missed)}
    slips = [
        Slip(
            [missed, far, without[missed]],
            "Does leverage depend on x, or on the miss?",
            name="took a large residual for leverage",
        ),
        Slip(
            [far, far, without[far]],
            "Print the residuals.",
            name="took leverage for a large residual",
        ),
        Slip(
            [far - 1, missed - 1, without[far]],
            "The first point is number 1.",
            name="counted from 0",
        ),
        Slip(
            [far, missed, fit(x, y).slope],
            "Fit again without that one.",
            name="kept all six points",
        ),
    ]
    return Problem(Number(np.array([far, missed, without[far]]), 2, slips), places.ONE_POINT)


def by_luck() -> Problem:
    n, p = 25, 18
    slips = [
        Slip(p / n, "Only n − 1 of the deviations are free to vary.", name="divided by n"),
        Slip(
            0, "Least squares makes use of every coincidence.", name="expected nothing from noise"
        ),
        Slip(0.78, "What luck gives depends on n and p alone.", name="gave the analyst's own R²"),
    ]
    return Problem(Number(p / (n - 1), 2, slips), places.NOISE)


def second_test() -> Problem:
    mean, r, first = 60, 0.7, 40
    gap = first - mean
    slips = [
        Slip(first, "That would need r to be 1.", name="expected the same mark again"),
        Slip(r * first, "Use her distance from the mean.", name="multiplied the mark itself by r"),
        Slip(mean + r**2 * gap, "The slope uses r itself.", name="used r²"),
        Slip(mean - r * gap, "She moves towards the mean, not past it.", name="crossed the mean"),
        Slip(
            first - r * gap,
            "r is the part of the gap that stays.",
            name="moved her by r of the gap",
        ),
    ]
    return Problem(Number(mean + r * gap, 1, slips), places.REGRESSION_TO_THE_MEAN)


def other_mean() -> Problem:
    y, predicted = np.array([4, 6, 8, 10]), np.array([7, 8, 11, 12])
    error, opponent = sse(y, predicted), np.sum((y - 10) ** 2)
    slips = [
        Slip(r_squared(y, predicted), "Measure from the training mean.", name="used the test mean"),
        Slip(error / opponent, "Subtract it from 1.", name="gave the ratio of the errors"),
        Slip(
            1 - error / np.sum((predicted - 10) ** 2),
            "Underneath go the misses of the mean: how far is it from the observed values?",
            name="measured the predictions from the mean",
        ),
    ]
    return Problem(Number(1 - error / opponent, 2, slips), places.WHICH_MEAN)


def count_the_shuffles() -> Problem:
    shuffles, reached = 199, 7
    right = (1 + reached) / (1 + shuffles)
    slips = [
        Slip(reached / shuffles, "Count them too, above and below.", name="left out the real data"),
        *(
            Slip(value, "Count them both above and below.", name="counted the real data only once")
            for value in ((1 + reached) / shuffles, reached / (1 + shuffles))
        ),
        Slip(1 - right, "Count those that reach it.", name="counted the shuffles that fell short"),
        Slip(100 * right, "Give a proportion, from 0 to 1.", name="gave a percentage"),
        Slip(0.21, "The p-value comes from counting shuffles.", name="gave R²"),
    ]
    return Problem(Number(right, 4, slips), places.SHUFFLE_TEST)


def values_and_changes() -> Problem:
    cafes, dentists = [10, 13, 14, 18, 20, 21, 25, 27, 30], [20, 21, 23, 26, 27, 30, 32, 35, 36]
    of_values = fit(cafes, dentists).r_squared
    of_changes = fit(np.diff(cafes), np.diff(dentists)).r_squared
    slips = [
        Slip([of_values, of_values], "np.diff gives the changes.", name="used the values twice"),
    ]
    return Problem(Number([of_values, of_changes], 2, slips), places.TRENDS)


def female_gentoos() -> Problem:
    penguins = datasets.penguins()
    gentoos = penguins.where(penguins.species == "Gentoo")
    females = gentoos.where(gentoos.sex == "female")
    x, y = females.flipper_length, females.body_mass
    right = fit(x, y).r_squared
    slips = [
        Slip(
            fit(x, y, intercept=False).r_squared_uncentred,
            "statsmodels needs add_constant.",
            name="left out the intercept",
        ),
        Slip(
            fit(gentoos.flipper_length, gentoos.body_mass).r_squared,
            "Take both columns from females, and give R².",
            name="used all the Gentoos, or gave r",
        ),
        Slip(
            r_squared(fit(x, y).fitted, y),
            "Observed values go first.",
            name="swapped the arguments",
        ),
        Slip(fit(x, y).adjusted_r_squared, "Give the plain one.", name="gave adjusted R²"),
    ]
    return Problem(Number(right, 2, slips), places.STATSMODELS)


def read_a_printout() -> Problem:
    r2, adjusted, freedom, predictors = 0.5405, 0.5109, 31, 2
    n = freedom + predictors + 1
    slips = [
        Slip([adjusted, n], "n is right. Which line has the plain R²?", name="gave adjusted R²"),
        Slip(
            [r2, freedom], "Each coefficient has used up one.", name="gave the degrees of freedom"
        ),
        Slip(
            [r2, n - 1], "There are two slopes and an intercept.", name="counted two coefficients"
        ),
    ]
    return Problem(Number([r2, n], 2, slips), places.R_PRINTOUT)
