"""Running the instructor's own solutions, so that an assignment's faults never become zeros."""

import os
import site
import sys
from collections.abc import Iterator
from dataclasses import replace

from rsq_helpers.marking import Outcome

from ..judge.notebook import Judged, clues_for
from ..judge.obstacles import cure_for
from ..judge.reach import tests_reached
from ..model.assignment import Assignment
from ..model.graded import first_error
from ..model.handout import name_of
from ..model.holds import Cause, CellKey
from ..model.solutions import solved_notebook
from ..record.trials import Trial
from ..run.job import Run
from ..support.errors import CannotRun, NeedsAPerson, UnreadableNotebook
from ..support.files import Files, digest
from .marking import JudgedWork, mark
from .runners import RunOptions
from .shells import compare_shells, in_plain_shell

FIX_IT = "Fix the solution or the test."


def trial_version(assignment: Assignment, options: RunOptions) -> str:
    """Make a digest that changes whenever a trial might come out otherwise."""
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    packages = sorted(name for each in filter(os.path.isdir, folders) for name in os.listdir(each))  # noqa: PTH208
    opened = [path.exists() for path in assignment.course.read_only_folders]
    machine = [sys.version, sys.prefix, packages, opened, options.sandbox, options.scheduler]
    return digest({**assignment.solutions, "/": ascii([assignment.fingerprint, machine]).encode()})


def mark_solutions(assignment: Assignment, run: Run) -> JudgedWork:
    solved = {h.file_name: solved_notebook(assignment, h) for h in assignment.handouts}
    return mark_own(assignment, solved, run)


def mark_own(assignment: Assignment, notebooks: Files, run: Run) -> JudgedWork:
    return mark(assignment, assignment.files | notebooks, run)


def as_tried(run: Run, trial: Trial) -> Run:
    """Gives the way of running that the solutions showed to be sound."""
    return in_plain_shell(run) if trial.needs_plain_shell else run


def prove_solutions(assignment: Assignment, run: Run, version: str) -> tuple[JudgedWork, Trial]:
    """Marks the solutions in the plain shell and in the fast one, and compares the two."""
    marked, fault = compare_shells(lambda run: mark_solutions(assignment, run), run)
    trial = trial_of(assignment, marked, version)
    if fault:
        note = f"Grading is slower than usual, and uses no shortcuts, because {fault}."
        trial = replace(trial, needs_plain_shell=True, notes=[*trial.notes, note])
    return marked, trial


def try_solutions(assignment: Assignment, run: Run, version: str = "") -> Trial:
    """nbgrader never runs a course's solutions, so they may be unfinished or wrong. Only a fault
    of this machine's stops the class from being graded."""
    try:
        marked, trial = prove_solutions(assignment, run, version)
    except (NeedsAPerson, UnreadableNotebook) as problem:
        trial = Trial(version, untried=assignment.tests)
        return replace(trial, notes=[f"Your own solutions could not be run. {problem}"])
    for hold in marked.holds:
        if hold.cause == Cause.MACHINE:
            raise CannotRun(
                "Nothing was graded, because this machine stops your own solutions: "
                + shortfall(marked, next(iter(hold.tests)))
            )
    return trial


def trial_of(assignment: Assignment, solutions: JudgedWork, version: str) -> Trial:
    failed: list[CellKey] = []
    untried: list[CellKey] = []
    notes: list[str] = []
    for notebook in solutions.notebooks:
        for name, is_solved in _tests_failed(assignment, notebook):
            (failed if is_solved else untried).append((notebook.handout.name, name))
            if notebook.verdicts[name].outcome != Outcome.UNATTEMPTED:
                notes.append(
                    f"In your own solutions, {shortfall(solutions, (notebook.handout.name, name))}"
                )
    own_id = solutions.student_id
    ids = [] if own_id is None else ["", own_id]
    right = {each: clues_for(solutions.notebooks, each) for each in ids}
    return Trial(version, failed, untried, notes, own_id, right)


def shortfall(solutions: JudgedWork, key: CellKey) -> str:
    """Says what a test gave the solutions, the error that is likeliest to be why, and its cure."""
    evidence = next(each for each in solutions.evidence if each.notebook.handout.name == key[0])
    notebook, test = evidence.notebook, key[1]
    score, points = notebook.scores[test] or 0, notebook.handout.named[test].points or 0
    said = f"{test} earns {score:g} of {points:g}" if points else f"{test} fails"
    said += f" ({notebook.handout.locate(test)})."
    if notebook.verdicts[test].slip:
        return f"{said} {notebook.verdicts[test].message} {FIX_IT}"
    for hold in solutions.holds:
        if hold.cause == Cause.MACHINE and key in hold.tests:
            return f"{said} {hold.reason} {hold.next_step.partition(' Then grade')[0]}"
    handout, cells, errors = notebook.handout, notebook.cells, evidence.errors
    for at, error in errors.items():  # the first that reaches it, as later ones follow from that
        if test in tests_reached(handout, cells, errors, at, ()):
            name = name_of(cells[at])
            where = "It" if name == test else f"Above it, {name or f'cell {at + 1}'}"
            return f"{said} {where} stops with {error}. {cure_for(error) or FIX_IT}"
    return " ".join(filter(None, [said, notebook.verdicts[test].message, FIX_IT]))


def _tests_failed(assignment: Assignment, notebook: Judged) -> Iterator[tuple[str, bool]]:
    """Name each test that earned nothing, and say whether the solutions above it ran."""
    is_solved, is_given_sound = True, True
    for cell in notebook.cells:
        slot, name = notebook.handout.slot_of(cell), name_of(cell)
        if name in notebook.verdicts:
            score = notebook.scores[name]
            is_keyed = name in notebook.key.questions
            if slot and slot.points and (score == 0 or (is_keyed and score != slot.points)):
                yield name, is_solved or not is_given_sound
        elif slot and slot.is_answer and cell["cell_type"] == "code":
            is_solved = name not in notebook.unanswered and not first_error(cell)
        elif is_solved and first_error(cell):
            is_given_sound = False
