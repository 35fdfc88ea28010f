"""Running the instructor's own solutions, so that an assignment's faults never become zeros."""

import os
import site
import sys
from collections.abc import Iterator
from dataclasses import replace

from rsq_helpers.marking import Outcome

from ..judge.fit import right_clues
from ..judge.notebook import Judged
from ..model.assignment import Assignment
from ..model.graded import first_error
from ..model.handout import name_of
from ..model.holds import Cause, CellKey
from ..model.solutions import solved_notebook
from ..record.trials import Trial
from ..run.job import Run
from ..support.errors import CannotRun, NeedsAPerson, UnreadableNotebook
from ..support.files import Files, digest
from .marking import Marked, mark
from .runners import RunOptions


def trial_version(assignment: Assignment, options: RunOptions) -> str:
    """Changes when a trial might come out otherwise."""
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    packages = sorted(name for each in filter(os.path.isdir, folders) for name in os.listdir(each))  # noqa: PTH208
    opened = [path.exists() for path in assignment.course.read_only_folders]
    machine = [sys.version, sys.prefix, packages, opened, options.sandbox, options.scheduler]
    return digest({**assignment.solutions, "/": ascii([assignment.fingerprint, machine]).encode()})


def mark_solutions(assignment: Assignment, run: Run) -> Marked:
    solved = {h.file_name: solved_notebook(assignment, h) for h in assignment.handouts}
    return mark_own(assignment, solved, run)


def mark_own(assignment: Assignment, notebooks: Files, run: Run) -> Marked:
    return mark(assignment, assignment.files | notebooks, run)


def try_solutions(assignment: Assignment, run: Run, version: str = "") -> Trial:
    """nbgrader never runs a course's solutions, so they may be unfinished or wrong. Only a fault
    of this machine's stops the class from being graded."""
    try:
        marked = mark_solutions(assignment, run)
    except (NeedsAPerson, UnreadableNotebook) as problem:
        trial = Trial(version, untried=assignment.tests)
        return replace(trial, notes=[f"Your own solutions could not be run. {problem}"])
    notebooks = {notebook.handout.name: notebook for notebook in marked.notebooks}
    for hold in marked.holds:
        if hold.cause == Cause.MACHINE:
            notebook, test = next(iter(hold.tests))
            raise CannotRun(
                "Nothing was graded, because this machine stops your own solutions: "
                f"{shortfall(notebooks[notebook], test)}\n{hold.reason} {hold.next_step}"
            )
    return trial_of(assignment, marked, version)


def trial_of(assignment: Assignment, solutions: Marked, version: str) -> Trial:
    failed: list[CellKey] = []
    untried: list[CellKey] = []
    notes: list[str] = []
    harmless: list[str] = []
    for notebook in solutions.notebooks:
        for name, is_solved in _tests_failed(assignment, notebook):
            (failed if is_solved else untried).append((notebook.handout.name, name))
            if notebook.verdicts[name].outcome != Outcome.UNATTEMPTED:
                notes.append(f"In your own solutions, {shortfall(notebook, name)}")
        given = {slot.cell["source"] for slot in notebook.handout.slots if not slot.points}
        if all(verdict.credit >= 1 for verdict in notebook.verdicts.values()):
            harmless += given.intersection(c["source"] for c in notebook.cells if first_error(c))
    own_id = solutions.student_id
    ids = [] if own_id is None else ["", own_id]
    right = {each: right_clues(assignment.key, each) for each in ids}
    return Trial(version, failed, untried, harmless, notes, own_id, right)


def shortfall(notebook: Judged, test: str) -> str:
    """What a test gave the solutions, and the error that is likeliest to be why."""
    score, points = notebook.scores[test] or 0, notebook.handout.named[test].points or 0
    said = f"{test} earns {score:g} of {points:g}" if points else f"{test} fails"
    said += f" ({notebook.handout.locate(test)})."
    if notebook.verdicts[test].slip:
        return f"{said} {notebook.verdicts[test].message}"
    at = list(map(name_of, notebook.cells)).index(test)
    errors = [(n, e) for n in range(at, -1, -1) if (e := first_error(notebook.cells[n]))]
    # A name is missing because of an earlier error. Another test's failure explains nothing.
    causes = [
        (number, error)
        for number, error in errors
        if error["ename"] != "NameError"
        and (number == at or name_of(notebook.cells[number]) not in notebook.verdicts)
    ]
    for number, error in causes or [each for each in errors if each[0] == at]:
        name = name_of(notebook.cells[number])
        where = "It" if number == at else f"Above it, {name or f'cell {number + 1}'}"
        message = error["evalue"].strip().partition("\n")[0][:200]
        cause = f"{error['ename']}: {message}".strip(": .")
        return f"{said} {where} stops with {cause}."
    return f"{said} {notebook.verdicts[test].message}".strip()


def _tests_failed(assignment: Assignment, notebook: Judged) -> Iterator[tuple[str, bool]]:
    """Each with whether the solutions above it were written, and ran. A plain test that gives
    part credit has been passed."""
    is_solved, is_given_sound = True, True
    for cell in notebook.cells:
        slot, name = notebook.handout.slot_of(cell), name_of(cell)
        if name in notebook.verdicts:
            score = notebook.scores[name]
            is_keyed = name in assignment.key.questions
            if slot and slot.points and (score == 0 or (is_keyed and score != slot.points)):
                yield name, is_solved or not is_given_sound
        elif slot and slot.is_answer and cell["cell_type"] == "code":
            is_solved = name not in notebook.unanswered and not first_error(cell)
        elif is_solved and first_error(cell):
            is_given_sound = False
