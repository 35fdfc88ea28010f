"""Running a check for whoever is there: a student, `nbgrader validate` or a grader."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .. import changed_id, failed_cells, grader, notebook
from ..marking import Outcome, Verdict
from ..marking.verdict import Unmarkable
from ..marking.wire import packed
from ..personal import normalise_id

Observe = Callable[[], Any]
Inspect = Callable[[Any], Verdict]

MARKDOWN = (
    "If an answer's cell only shows its text when you run it, it has become a Markdown cell: "
    "click it, press Esc and then Y, and run it again."
)
NOT_RUN_AGAIN = (
    "You have changed your student id, but your numbers have not been made again. "
    "Run every cell from the top."
)
HEADINGS = {
    Outcome.UNFINISHED: "Answered before your student id changed, so do again",
    Outcome.UNATTEMPTED: "Unanswered",
    Outcome.WRONG: "Fails its check",
}


class CheckFailed(Exception):
    def _render_traceback_(self) -> list[str]:  # IPython shows this in place of a traceback
        return [str(self)]


@dataclass
class SelfCheck:
    """This is a check as a student runs it. The summary runs it again."""

    name: str
    observe: Observe
    inspect: Inspect
    is_personal: bool = True  # whether another id may change it
    about: dict[str, Any] = field(default_factory=dict)  # what a grader is told besides
    shown: Outcome = Outcome.NOT_RUN
    has_advice: bool = False

    def run(self) -> Verdict:
        _checks_run[self.name] = self
        verdict = self.look()
        self.shown = verdict.outcome
        if fault := _id_fault():
            return Verdict(Outcome.UNFINISHED, fault)
        return verdict

    def look(self) -> Verdict:
        if self.name in failed_cells.unset:
            return Verdict(
                Outcome.WRONG,
                f"The last cell that sets {self.name} stopped with an error. Fix that cell and "
                "run it, then run this check again.",
            )
        try:
            verdict = self.inspect(self.observe())
        except Unmarkable as problem:
            return Verdict(problem.verdict.outcome, str(problem) or _advice_on_blank(self.name))
        is_settled = verdict.outcome != Outcome.READY or not self.is_personal
        if is_settled or (earlier := changed_id.earlier_id(self.name)) is None:
            return verdict
        was = repr(earlier) if earlier else "blank"
        return Verdict(
            Outcome.UNFINISHED,
            f"You answered {self.name} when your student id was {was}. "
            "Your numbers and letters have changed since, so do it again. If the same answer "
            f"still holds, run {changed_id.how_to_keep(self.name)} in a new cell.",
        )


_checks_run: dict[str, SelfCheck] = {}


def _advice_on_blank(name: str) -> str:
    advice = f"Fill in {name} above, run that cell, then run this check again."
    if name in notebook.variables():  # even the untouched cell would have set it
        return advice
    for other in notebook.variables():
        if other.lower() == name.lower():
            return f"You have set {other}, but capital letters matter. Spell it {name}."
    return f"{advice} {MARKDOWN}"


def _id_fault() -> str:
    """Say what is wrong with the student id, if that keeps every answer from being ready."""
    if (my := changed_id.current()) is None:
        return ""
    typed = normalise_id(notebook.variables().get("student_id", my.student_id))
    if typed and my._typed_id not in (None, typed):
        return NOT_RUN_AGAIN
    return "" if typed and my.student_id else notebook.NO_ID


def ready(what_was_seen: str) -> Verdict:
    return Verdict(Outcome.READY, f"{what_was_seen} Whether it is right is decided at marking.")


def variable(name: str) -> Any:
    """Return the notebook's value of `name`, or None if it has none."""
    return notebook.variables().get(name)


def run_check(check: SelfCheck) -> Verdict:
    if grader.mode() == "autograde":
        try:
            seen = {"value": packed(check.observe())}
        except Unmarkable as problem:
            seen = {"outcome": problem.verdict.outcome.value, "message": str(problem)}
            seen |= {"error": problem.error} if problem.error else {}
        grader.report(check.name, **seen, **check.about)
        # nbgrader gives a silent test cell full marks, so fail until the judge says otherwise.
        raise CheckFailed(
            "This answer was not judged. Grade with `rsq grade`, or with the nbgrader_config.py "
            "that `rsq init` writes."
        )
    verdict = check.run()
    if grader.mode() == "validate" and verdict.outcome != Outcome.READY:
        raise CheckFailed(f"{check.name}: {verdict}")
    return verdict


def keep(name: str, student_id: object = None) -> Verdict | None:
    """Say that an answer which was given under another id also holds for this one."""
    if grader.mode():
        return None
    if name not in _checks_run:
        return Verdict(Outcome.NOT_RUN, f"No check of {name} has run yet. Run it first.")
    changed_id.keep(name, None if student_id is None else normalise_id(student_id))
    return _checks_run[name].run()


def summary(*names: str, unseen: Sequence[str] = ()) -> Verdict | None:
    """Say which questions still need work before the notebook is handed in.

    A release fills in the names, and the `unseen` questions, which have no check.
    """
    if grader.mode():
        return None
    cannot_see = f"No check looks at these, so make sure of them yourself: {'; '.join(unseen)}."
    if not (names or unseen):
        cannot_see = "This summary knows only the checks that have run, and there may be more."
    knows_all = bool(names) and not unseen
    names = names or tuple(_checks_run)
    if not (names or unseen):
        return Verdict(Outcome.UNFINISHED, "No check has run yet. Run every cell from the top.")
    headings = {name: _heading_for(name) for name in names}
    to_do = [
        f"{heading}: {', '.join(name for name in names if headings[name] == heading)}."
        for heading in dict.fromkeys(filter(None, headings.values()))
    ]
    if fault := _id_fault():
        to_do.insert(0, fault)
    if to_do:
        return Verdict(Outcome.UNFINISHED, " ".join(to_do if knows_all else [*to_do, cannot_see]))
    advised = ", ".join(name for name in names if _checks_run[name].has_advice)
    advice = (
        f" The writing coach has advice, which you may ignore, on: {advised}." if advised else ""
    )
    if not knows_all:
        return Verdict(Outcome.PARTLY_SEEN, f"{cannot_see} Save the notebook first.{advice}")
    return Verdict(Outcome.READY, f"Every question has an answer. Save the notebook first.{advice}")


def _heading_for(name: str) -> str:
    """Choose the heading that the summary lists an answer under. One that is ready has none."""
    if (check := _checks_run.get(name)) is None:
        return "Check not run yet"
    outcome = check.look().outcome
    if outcome not in (check.shown, Outcome.UNFINISHED):
        return "Changed since its check ran (run it again; no later cell should reuse the name)"
    return "" if outcome == Outcome.READY else HEADINGS.get(outcome, HEADINGS[Outcome.WRONG])
