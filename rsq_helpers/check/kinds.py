"""A check for each kind of question. `name` is both the student's variable and the cell's id."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from .. import grader
from ..marking import Outcome, Verdict
from ..marking.data import plain
from ..marking.functions import with_arrays
from ..marking.panels import Panel
from ..marking.reading import as_letters, as_numbers, require_attempt
from ..marking.tolerance import Tolerance, is_rounding_error
from ..marking.verdict import Unmarkable
from ..personal import Options
from .calls import observe_calls
from .examples import inspect_examples
from .figures import observe_figures, require_figure, require_in_view
from .session import Inspect, SelfCheck, ready, run_check, variable

MOST_SHOWN = 12  # a check repeats a list of up to this many numbers


def _check_variable(name: str, inspect: Inspect) -> Verdict:
    return run_check(SelfCheck(name, lambda: plain(variable(name)), inspect))


def _shown(value: Any) -> str:
    """Write a number, or nested lists of them, without the noise of floating point."""
    if np.ndim(value):
        return f"[{', '.join(map(_shown, value))}]"
    return "0" if is_rounding_error(value) else f"{value:.8g}"


def _require_within(
    subject: str, given: float, at_least: float, at_most: float, whole: bool
) -> None:
    if whole and abs(given - round(given)) > 1e-6:
        raise Unmarkable(f"{subject} should be whole.")
    if given < at_least - 1e-9:
        raise Unmarkable(f"{subject} cannot be below {at_least:g}.")
    if given > at_most + 1e-9:
        raise Unmarkable(f"{subject} cannot be above {at_most:g}.")


def number(
    name: str, at_least: float = -math.inf, at_most: float = math.inf, whole: bool = False
) -> Verdict:
    """Check one number. Give only limits that hold for every student, such as 0 to 1."""

    def inspect(value: Any) -> Verdict:
        given = float(as_numbers(value, ()))
        _require_within(f"{name} is {given:g}, but it", given, at_least, at_most, whole)
        return ready(f"{name} is {_shown(given)}.")

    return _check_variable(name, inspect)


def numbers(
    name: str,
    shape: int | tuple[int, ...] | None = None,
    at_least: float = -math.inf,
    at_most: float = math.inf,
    rules: Sequence[tuple[Callable[[Any], Any], str]] = (),
    whole: bool = False,
) -> Verdict:
    """Check a list or array of numbers. Each of the `rules` comes with what to say if it fails."""
    wanted = (shape,) if isinstance(shape, int) else shape

    def inspect(value: Any) -> Verdict:
        given = as_numbers(value, wanted)
        for each in given.flat:
            _require_within(
                f"{name} holds {each:g}, but its numbers", each, at_least, at_most, whole
            )
        for holds, say in rules:
            if not holds(given):
                raise Unmarkable(say)
        if given.size > MOST_SHOWN:
            return ready(f"{name} holds {given.size} numbers.")
        return ready(f"{name} is {_shown(given)}.")

    return _check_variable(name, inspect)


def choice(name: str, *parts: Sequence[str]) -> Verdict:
    """Check that the answer has one letter from each list of options."""
    options = list(map(Options, parts))
    offered = max((each.letters for each in options), key=len)

    def inspect(value: Any) -> Verdict:
        letters = as_letters(value, offered, count=len(options))
        for part, (letter, each) in enumerate(zip(letters, options, strict=True), 1):
            if letter not in each.letters:
                raise Unmarkable(f"Part {part} has no option {letter}.")
        return ready(f"You chose {' '.join(letters)}.")

    return _check_variable(name, inspect)


def order(name: str, options: Options) -> Verdict:
    """Check that the answer puts some of the options in an order."""

    def inspect(value: Any) -> Verdict:
        letters = as_letters(value, options.letters)
        if len(set(letters)) < len(letters):
            raise Unmarkable("Use each step at most once.")
        return ready(f"Your order is {' '.join(letters)}.")

    return _check_variable(name, inspect)


def function(
    name: str, examples: Sequence[tuple[Sequence[Any], Any]], own_work: bool = False
) -> Verdict:
    """Check a function. `examples` pairs arguments with results; a grader uses the key's inputs.

    With `own_work`, a function that has `rsq_helpers` or a library do its job earns nothing.
    """
    inputs, results = [with_arrays(each) for each, _ in examples], [each for _, each in examples]
    observe = partial(observe_calls, name, inputs, own_work)
    inspect = partial(inspect_examples, name, inputs, results, Tolerance(), None)
    return run_check(SelfCheck(name, observe, inspect, is_personal=False))


def plot(name: str, line: bool = False) -> Verdict:
    """Check a figure drawn since `watch_figures(name)`. With `line`, points alone are not ready."""

    def inspect(panels: Any) -> Verdict:
        with_points = [panel for panel in map(Panel.read, panels) if panel.marked]
        if not with_points:
            raise Unmarkable("The figure has no markers. Draw each observation as a point.")
        panel = max(
            reversed(with_points), key=lambda p: (bool(p.xlabel and p.ylabel), bool(p.joined))
        )
        require_in_view(panel)
        labels = {label.strip().strip("$").lower() for label in (panel.xlabel, panel.ylabel)}
        if labels & {"", "x", "y"}:
            raise Unmarkable(
                'Label both axes in words, with what they show, as in plt.xlabel("Age (years)").'
            )
        if line and not panel.joined:
            raise Unmarkable("The figure has no line. Add the one that the question asks for.")
        lines = "a line" if panel.joined else "no line"
        return ready(f"The figure has {sum(map(len, panel.marked))} points, labels and {lines}.")

    panels = observe_figures(name)  # those further down are rough work, which a grader never sees
    return run_check(SelfCheck(name, partial(require_figure, panels), inspect))


def writing(
    name: str, r2: float | None = None, outcome: str | None = None, coach: bool | None = None
) -> object:
    """Check a written answer, which a person marks.

    The writing coach reads it first if it is about R², as `r2`, `outcome` or `coach=True` says.
    """
    if grader.mode():
        return None

    def inspect(text: Any) -> Verdict:
        require_attempt(text)
        if not isinstance(text, str):
            raise Unmarkable("Write your answer between the quotation marks.")
        return Verdict(Outcome.READY, "A person will read and mark this answer.")

    check = SelfCheck(name, partial(variable, name), inspect)
    is_coached = (r2, outcome) != (None, None) if coach is None else coach
    if (verdict := check.run()).outcome != Outcome.READY or not is_coached:
        return verdict
    from ..coach import review_interpretation

    review = review_interpretation(variable(name), r2=r2, outcome=outcome)
    check.has_advice = bool(review.faults)
    return review if review.faults else verdict
