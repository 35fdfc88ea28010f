"""Practice questions answered with letters, an example, a function or a figure."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rsq_helpers import regression
from rsq_helpers.axis_words import RESIDUAL
from rsq_helpers.check.axes import observe_axes
from rsq_helpers.check.calls import observe_call
from rsq_helpers.marking import Choice, Example, Function, Plot, Proof, Slip, Verdict
from rsq_helpers.marking.reading import require_attempt
from rsq_helpers.marking.verdict import Unmarkable
from rsq_helpers.personal import Draw
from rsq_helpers.practice import places
from rsq_helpers.practice.numeric_twins import as_code, five_points, show
from rsq_helpers.practice.problem import Problem
from rsq_helpers.practice.twin import Twin
from rsq_helpers.slips import SLIPS

_STUDIES = [
    ("flats", "floor area", "rent"),
    ("trees", "girth", "height"),
    ("cars", "age", "price"),
    ("lakes", "depth", "water temperature"),
]
_SLIPS_IN_FUNCTIONS = ("residual_share", "percent", "uncentred", "variance_for_sst", "swapped")


class _GivenFunction(Function):
    """This marks the function itself, where a grader marks a record of its calls."""

    def compare(self, value: Any) -> Verdict:
        require_attempt(value)
        if not callable(value):
            raise Unmarkable("Give the function's name, with no brackets after it.")
        return super().compare([observe_call(value, arguments) for arguments in self.arguments])


class _GivenPlot(Plot):
    """This marks the axes themselves, where a grader marks a record of what they show."""

    def compare(self, value: Any) -> Verdict:
        require_attempt(value)
        if not hasattr(value, "get_xlabel"):
            raise Unmarkable("Give the axes that you drew on: the `ax` from `plt.subplots()`.")
        return super().compare([observe_axes(value)])


def interpretation(draw: Draw) -> Twin:
    """Choose the sound reading of an R²"""
    things, x, y = draw.one_of(_STUDIES)
    n, percent = draw.integer(15, 90), draw.integer(55, 92)
    reading = (
        f"Among these {things}, the line accounts for {{}}% of the variation in {y} about its mean."
    )
    faults = [
        Slip(
            reading.format(100 - percent), "That is the share left.", name="gave the residual share"
        ),
        Slip(
            f"The line gives the right {y} for {percent}% of these {things}.",
            "R² compares sums of squares, and counts nothing.",
            name="read R² as a success rate",
        ),
        Slip(
            f"Among these {things}, {x} causes {percent}% of the variation in {y}.",
            "A confounder could give the same R².",
            name="claimed a cause",
        ),
        Slip(
            f"The line will account for {percent}% of the variation in {y} for other {things}.",
            "It was computed from this sample only.",
            name="took R² as a promise",
        ),
    ]
    right = reading.format(percent)
    options = draw.options(right, *(fault.value for fault in faults))
    reasons = sorted(f"- {options.letter_of(fault.value)}: {fault.say}" for fault in faults)
    return Twin(
        f"For {n} {things}, a least-squares line for {y} on {x} has R² = {percent / 100}. Which "
        f"reading is sound? Give a letter in quotes.\n\n{options._repr_markdown_()}",
        Problem(Choice(options, right, faults), places.SENTENCE),
        f"{options.letter_of(right)} keeps to this sample, gives the share accounted for, and "
        "claims no cause. Each of the others has a fault.\n\n" + "\n".join(reasons),
        f'answer = "{options.letter_of(right)}"',
    )


def proof(draw: Draw) -> Twin:
    """Put a short proof in order"""
    normal = "Least squares makes the residuals orthogonal to every column of X."
    ones = "The intercept puts a column of ones in X."
    cancel = "The residuals add up to zero."
    split = "Each observed value is its fitted value plus its residual."
    totals = "The observed and fitted values have the same total."
    goal = "Dividing by n, the two have the same mean."
    steps = {
        normal: [],
        ones: [],
        cancel: [normal, ones],
        split: [],
        totals: [cancel, split],
        goal: [totals],
    }
    false_steps = [
        Slip("Every residual is zero.", "That would need every point to be on the line."),
        Slip("Half of the residuals are positive.", "One large residual can balance many small."),
    ]
    options = draw.options(*steps, *(step.value for step in false_steps))
    letters = [options.letter_of(step) for step in steps]
    return Twin(
        "Prove that the fitted values of a least-squares fit with an intercept have the same mean "
        'as the observed values. Give six letters in order, in the form `"A B C"`, leaving out '
        f"the false statements.\n\n{options._repr_markdown_()}",
        Problem(Proof(options, steps, false_steps), places.NORMAL_EQUATIONS),
        "{0} and {1} together give {2}. Adding up {3} over all the observations, and using {2}, "
        "gives {4}, and then {5} follows. Any order that respects this is right.".format(*letters),
        f'answer = "{" ".join(letters)}"',
    )


def counterexample(draw: Draw) -> Twin:
    """Make up data that break the usual range"""
    x = draw.integer(1, 6) + np.arange(4)

    def score(y: np.ndarray) -> float:
        return regression.r_squared(y, regression.fit(x, y, intercept=False).fitted)

    conditions: list[tuple[Callable[[np.ndarray], Any], str]] = [
        (np.ptp, "A constant outcome has no R² at all. Let y vary a little."),
        (lambda y: score(y) < 0, "The line does no worse than the mean here. Try a falling y."),
    ]
    y = np.array([21, 20, 20, 19])
    return Twin(
        "Make up a list of four values of y for which the least-squares line through the origin "
        "has a negative 1 − SSE/SST." + as_code(x=x),
        Problem(Example(conditions, shape=(4,)), places.INTERCEPT),
        "Choose values that are far from zero and nearly level. The mean then fits well, while a "
        f"line through the origin has to climb. With {show(y)}, the score is {score(y):.1f}.",
        f"answer = [{show(y)}]",
    )


def function(draw: Draw) -> Twin:
    """Write a function for R²"""
    trials = [(m.y, m.fitted + shift) for shift in (0, 1, -2) for m in [five_points(draw)]]

    def ssr_over_sst(y: np.ndarray, y_hat: np.ndarray) -> float:
        return regression.ssr(y, y_hat) / regression.sst(y)

    slips = [
        Slip(wrong.calculate, wrong.hint, name=wrong.name)
        for name, wrong in SLIPS.items()
        if name in _SLIPS_IN_FUNCTIONS
    ]
    slips.append(Slip(ssr_over_sst, "That form holds only for least squares.", name="used SSR/SST"))
    return Twin(
        "Write a function of two arrays, `y` and `y_hat`, that returns R² for any predictions, "
        "whether or not they come from least squares. Set `answer` to the function's name.",
        Problem(_GivenFunction(regression.r_squared, trials, slips), places.DEFINITION),
        "Use 1 − SSE/SST, the form that still measures the misses when the conditions fail.",
        "def score(y, y_hat):\n"
        "    return 1 - np.sum((y - y_hat) ** 2) / np.sum((y - y.mean()) ** 2)\n\n\n"
        "answer = score",
    )


def residual_plot(draw: Draw) -> Twin:
    """Draw a residual plot"""
    model = five_points(draw)
    slips = [
        Slip(
            (model.x, -model.residuals),
            "Take observed minus fitted.",
            name="subtracted the wrong way",
        ),
        Slip((model.x, model.y), "Subtract the fitted values first.", name="plotted y itself"),
        Slip(
            (model.fitted, model.residuals),
            "The question asks for x.",
            name="put ŷ along the bottom",
        ),
    ]
    expected = _GivenPlot((model.x, model.residuals), (0, 0), ylabel=RESIDUAL, slips=slips)
    return Twin(
        "Plot the residuals against x, with a line at zero and a label on each axis. Start with "
        "`import matplotlib.pyplot as plt` and `fig, ax = plt.subplots()`, and set `answer = ax`."
        + as_code(x=model.x, y=model.y, y_hat=model.fitted),
        Problem(expected, places.RESIDUAL_PLOTS),
        f"The residuals are observed minus fitted: {show(model.residuals)}.",
        "import matplotlib.pyplot as plt\n\n"
        "fig, ax = plt.subplots()\n"
        "ax.scatter(x, y - y_hat)\n"
        "ax.axhline(0)\n"
        'ax.set(xlabel="x", ylabel="Residual")\n'
        "answer = ax",
    )
