"""What `rsq release` objects to. Each objection names its cell and a cure, and can be overruled."""

from collections.abc import Iterator

from ..grade.marking import Marked
from ..grade.trial import mark_own, shortfall
from ..model.assignment import Assignment
from ..run.job import Run
from ..support.errors import NeedsAPerson
from ..support.files import Files


def to_solutions(solutions: Marked) -> Iterator[str]:
    for notebook in solutions.notebooks:
        for name, verdict in notebook.verdicts.items():
            if verdict.credit < 1:
                yield f"With the solutions, {shortfall(solutions, (notebook.handout.name, name))}"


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
