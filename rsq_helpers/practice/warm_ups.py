"""The two questions on earlier lessons that open each lesson from lesson 2 on."""

from rsq_helpers.marking import Choice, Choices
from rsq_helpers.practice import places
from rsq_helpers.practice.one_offs import choice
from rsq_helpers.practice.problem import Problem

# For each lesson: the section that a question recalls, its right letter, and a reply to the others.
_QUESTIONS = {
    2: [
        (places.BY_EYE, "A", "A residual is observed minus fitted, and keeps its sign."),
        (places.SAMPLE_SIZE, "B", "Would the new replies come from any other kind of runner?"),
    ],
    3: [
        (places.ARRAYS, "C", "Find the mean first, and square each difference before adding."),
        (places.LINES, "A", "The slope is the rise for each step of 1 in x."),
    ],
    4: [
        (places.SUMS, "B", "That sum measures its gaps from the points."),
        (places.CONDITIONS, "C", "R² is arithmetic on the data, whatever their number or shape."),
    ],
    5: [
        (places.DEFINITION, "A", "Which sum is left in the residuals, and which is the whole?"),
        (places.PROPORTION, "C", "What do new units do to the top and the bottom of SSR/SST?"),
    ],
    6: [
        (places.RESIDUAL_SIZE, "C", "Average the squares, and then get back to minutes."),
        (places.SUMS, "B", "What is subtracted from each observed value in SST?"),
    ],
    7: [
        (places.SMALLER_MISSES, "B", "R² compares squares. What undoes a square?"),
        (places.CONDITIONS, "A", "That breaks none of the three conditions."),
    ],
    8: [
        (places.INTERCEPT, "C", "That step still holds for a line through the origin."),
        (places.R_SQUARED_TO_R, "A", "Undo the square, and take the sign from the slope."),
    ],
    9: [
        (places.HELD_OUT, "B", "When is 1 − SSE/SST below zero?"),
        (places.RESIDUAL_SIZE, "C", "Which of them is in the outcome's own units?"),
    ],
    10: [
        (places.RANGE, "A", "Over a narrow range of x, how much do the fitted values vary?"),
        (places.REGRESSION_TO_THE_MEAN, "B", "Does a day's bad luck come back for the next test?"),
    ],
    11: [
        (places.NEVER_DOWN, "C", "What if the new column got a coefficient of zero?"),
        (places.AVERAGING, "A", "What does a mean do to the differences between pupils?"),
    ],
    12: [
        (places.HARMFUL_ADJUSTING, "A", "Could x have changed that variable?"),
        (places.NOISE, "B", "Each useless predictor soaks up one of the n − 1 portions of SST."),
    ],
    13: [
        (places.SMALL_STUDY, "C", "A p-value is worked out by supposing that there is none."),
        (places.ONE_POINT, "B", "Leverage does not depend on y."),
    ],
    14: [
        (places.CROSS_VALIDATION, "B", "Random numbers would help a model to win that contest."),
        (places.CONSTANT_OUTCOME, "A", "What is SST, and can you divide by it?"),
    ],
}
LESSONS = tuple(_QUESTIONS)


def warm_up(lesson: int) -> Problem:
    first, second = _QUESTIONS[lesson]
    return Problem(Choices([_question(*first), _question(*second)]), first[0])


def _question(place: str, right: str, reply: str) -> Choice:
    return choice(right, place, **{letter: reply for letter in "ABC" if letter != right})
