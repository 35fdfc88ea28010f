"""Running a check for whoever is there: a student, `nbgrader validate` or a grader."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import grader
from ..marking import Outcome, Verdict
from ..marking.reading import Unmarkable
from ..personal import Personal

Observe = Callable[[], Any]
Inspect = Callable[[Any], Verdict]

NO_ID = (
    "Your student id is blank. Type it at the top and run every cell again: "
    "your numbers and letters will change."
)

_checks_run: dict[str, Callable[[], Verdict]] = {}


class CheckFailed(Exception):
    def _render_traceback_(self) -> list[str]:  # IPython shows this in place of a traceback
        return [str(self)]


def variable(name: str) -> Any:
    """The notebook's value of `name`, or None if it has none."""
    return vars(sys.modules["__main__"]).get(name)


def run_check(name: str, observe: Observe, inspect: Inspect) -> Verdict:
    if grader.mode() == "autograde":
        try:
            grader.report(name, value=observe())
        except Unmarkable as problem:
            grader.report(name, outcome=problem.verdict.outcome.value, message=str(problem))
        # nbgrader gives a silent test cell full marks, so fail until the judge says otherwise.
        raise CheckFailed(
            "This answer was not judged. Grade with `rsq grade`, or with the nbgrader_config.py "
            "that `rsq init` writes."
        )
    verdict = remember(name, observe, inspect)
    if grader.mode() == "validate" and verdict.outcome != Outcome.READY:
        raise CheckFailed(f"{name}: {verdict}")
    return verdict


def remember(name: str, observe: Observe, inspect: Inspect) -> Verdict:
    """Run a self-check, and keep it for the summary to run again."""
    _checks_run[name] = partial(_self_check, name, observe, inspect)
    return _checks_run[name]()


def settle(name: str, verdict: Verdict) -> None:
    """Have the summary repeat this verdict, in place of looking again."""
    _checks_run[name] = lambda: verdict


def _self_check(name: str, observe: Observe, inspect: Inspect) -> Verdict:
    try:
        return inspect(observe())
    except Unmarkable as problem:
        blank = f"Fill in {name} above, run that cell, then run this check again."
        return Verdict(problem.verdict.outcome, str(problem) or blank)


def summary(*names: str) -> Verdict | None:
    """Which of these questions still need work before the notebook is handed in."""
    if grader.mode():
        return None
    unchecked = [name for name in names if name not in _checks_run]
    outcomes = {name: _checks_run[name]().outcome for name in names if name in _checks_run}
    blank = [name for name, outcome in outcomes.items() if outcome == Outcome.UNATTEMPTED]
    faulty = [n for n, outcome in outcomes.items() if outcome != Outcome.READY and n not in blank]
    lists = {"Unanswered": blank, "Fails its check": faulty, "Check not run yet": unchecked}
    to_do = " ".join(f"{title}: {', '.join(found)}." for title, found in lists.items() if found)
    my = variable("my")
    if isinstance(my, Personal) and not my.student_id:
        to_do = f"{NO_ID} {to_do}".strip()
    if to_do:
        return Verdict(Outcome.UNFINISHED, to_do)
    return Verdict(Outcome.READY, "Every question has an answer. Save the notebook first.")
