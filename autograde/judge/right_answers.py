"""Turning what the checks observed in the solutions into the right answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rsq_helpers.check.answers import FUNCTION, LETTER, LETTERS, PLOT
from rsq_helpers.marking import Answer, Choice, Expected, Outcome, Verdict
from rsq_helpers.marking.choices import Letters
from rsq_helpers.marking.data import TOO_MUCH
from rsq_helpers.marking.drawings import Drawing
from rsq_helpers.marking.functions import Results
from rsq_helpers.marking.panels import panels_in
from rsq_helpers.marking.reading import as_letters, require_attempt
from rsq_helpers.marking.tolerance import Tolerance
from rsq_helpers.marking.verdict import Unmarkable
from rsq_helpers.marking.wire import unpacked
from rsq_helpers.personal import Options

from ..model.graded import first_error, observation
from ..model.handout import Cell, Handout
from ..model.witness import Error

WHAT_CAN_BE_MARKED = (
    "check.answer marks numbers, text, truth values, dates, lists, sets, dicts, arrays, pandas "
    "tables, functions that return those, and plots of bars, lines and points. Ask for one of "
    "those, such as a model's coefficients, or else use an assert test or mark it by hand."
)


@dataclass(frozen=True)
class NoAnswer(Expected):
    """The solution gives none, so a person decides on every attempt."""

    reason: str

    def compare(self, value: Any) -> Verdict:
        require_attempt(value)
        return Verdict(
            Outcome.NOT_RUN, "This could not be marked automatically.", doubt=self.reason
        )


@dataclass(frozen=True)
class Solved:
    expected: Expected
    value: Any = None  # as observed
    form: str | None = None
    has_rules: bool = False  # the check states a tolerance or an order


def solved_in(handout: Handout, cells: list[Cell]) -> Iterator[tuple[str, Solved]]:
    """Yield what the solutions gave for each test.

    A solution that stopped half way may have left a wrong value for every test below it.
    """
    stopped = ""
    for cell in cells:
        if (slot := handout.slot_of(cell)) is None:
            continue
        if slot.is_answer and not stopped and (error := first_error(cell)):
            stopped = f"The solution in {slot.name} stops with {_quoted(error)}. Fix it."
        if variable := handout.solved.get(slot.name):
            try:
                yield slot.name, Solved(NoAnswer(stopped)) if stopped else _solved(variable, cell)
            except (Unmarkable, ValueError) as problem:
                yield slot.name, Solved(NoAnswer(_why_not(variable, problem)))


def _solved(variable: str, cell: Cell) -> Solved:
    seen = observation(cell, variable)
    if seen is None:
        error = first_error(cell)
        if error is None or error["ename"] == "CheckFailed":  # its report did not get through
            return Solved(NoAnswer(f"{variable} is too large. Ask for a part or a summary of it."))
        return Solved(NoAnswer(f"The check of {variable} stops with {_quoted(error)}. Fix it."))
    if "value" not in seen:
        raise Unmarkable(seen["message"], Outcome(seen["outcome"]))
    value, form, ordered = unpacked(seen["value"]), seen.get("form"), seen["ordered"]
    stated = {name: seen[name] for name in ("decimals", "rtol", "atol")}
    tolerance = Tolerance(**stated)
    require_attempt(value)
    expected: Expected
    if form == FUNCTION:
        expected = _results(variable, value, tolerance, ordered)
    elif form == PLOT:
        expected = Drawing(panels_in(value), tolerance)
    elif form == LETTERS:
        options = Options(seen["options"])
        letters = as_letters(value, options.letters)
        expected = Letters(options, letters, bool(ordered))
        if len(letters) == 1:
            expected, form = Choice(options, options.text_of(letters)), LETTER
    else:
        expected = Answer(value, **stated, ordered=ordered)
        form = expected.form
    return Solved(expected, value, form, tolerance.is_stated or ordered is not None)


def _results(variable: str, calls: Any, tolerance: Tolerance, ordered: bool | None) -> Expected:
    if not calls:
        return NoAnswer(
            f"{variable} is a function, and has no inputs to be tried on. Above its check, between "
            f'the marks of hidden tests, add: check.hidden_inputs("{variable}", [...])'
        )
    if all(call["result"] is None for call in calls):
        return NoAnswer(f"The solution's {variable} returns nothing. Make it return its result.")
    return Results(
        [call["result"] for call in calls],
        tolerance=tolerance,
        ordered=ordered,
        may_change_arguments=any(call["changed_arguments"] for call in calls),
        inputs=[call["input"] for call in calls],
    )


def _why_not(variable: str, problem: Exception) -> str:
    if isinstance(problem, Unmarkable) and problem.verdict.outcome == Outcome.UNATTEMPTED:
        return f"The solutions give {variable} no value. Set it in an answer cell above its check."
    said = f"The solution's {variable} cannot be the key. {problem}"
    is_about_its_kind = any(words in said for words in ("cannot be marked", "not made of"))
    if TOO_MUCH in said:
        return f"{said} Ask for a part or a summary of it."
    return f"{said} {WHAT_CAN_BE_MARKED}" if is_about_its_kind else said


def _quoted(error: dict[str, str]) -> str:
    return str(Error(error["ename"], error["evalue"]))
