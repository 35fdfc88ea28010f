"""What `rsq release` objects to. Each objection names its cell and a cure, and can be overruled."""

from collections.abc import Iterator

from ..grade.marking import JudgedWork
from ..grade.trial import mark_own, shortfall
from ..judge.keyed import KeyJudge
from ..judge.notebook import Judged
from ..judge.right_answers import NoAnswer
from ..model.assignment import Assignment
from ..run.job import Run
from ..support.errors import NeedsAPerson
from ..support.files import Files

OTHER_FORMS = " For an answer of another form, use check.answer, with no key or with Answer(...)."


def to_solutions(solutions: JudgedWork) -> Iterator[str]:
    for notebook in solutions.notebooks:
        for name, verdict in notebook.verdicts.items():
            if why := _no_answer(notebook, name):
                yield f"{name} ({notebook.handout.locate(name)}) has no right answer. {why}"
            elif verdict.credit < 1:
                said = shortfall(solutions, (notebook.handout.name, name))
                is_of_other_form = verdict.message.startswith(
                    ("The answer is", "The answer should")
                )
                yield f"With the solutions, {said}{OTHER_FORMS if is_of_other_form else ''}"


def _no_answer(notebook: Judged, name: str) -> str:
    if name not in notebook.handout.solved:
        return ""
    expected = KeyJudge(notebook.key, notebook.student_id or "").expected(name)
    return expected.reason if isinstance(expected, NoAnswer) else ""


def to_blank(assignment: Assignment, released: Files, run: Run) -> Iterator[str]:
    notebooks = {h.file_name: released[h.file_name] for h in assignment.handouts}
    try:
        blank = mark_own(assignment, notebooks, run)
    except NeedsAPerson as problem:
        yield f"An untouched notebook cannot be graded. {problem}"
        return
    for notebook in blank.notebooks:
        for name in notebook.verdicts:
            if score := notebook.scores[name]:
                where = notebook.handout.locate(name)
                yield f"With no answers, {name} earns {score:g} ({where}). Make it need an answer."
