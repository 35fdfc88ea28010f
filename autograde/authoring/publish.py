"""Checking a draft, and then making it the release."""

from contextlib import ExitStack
from dataclasses import dataclass, replace

from ..grade.runners import RunOptions, open_runner, with_sandbox_if_any
from ..grade.trial import as_tried, prove_solutions, trial_version
from ..model.assignment import Assignment, file_digest
from ..model.course import Course
from ..model.holds import Cause
from ..record.gradebook import open_gradebook
from ..record.handed_out import remember_handed_out
from ..record.register import ever_released, register
from ..record.transactions import transaction
from ..record.trials import Trial, save_trial
from ..support.errors import CannotRun, NeedsAPerson
from ..support.files import Files, read_files, replace_folder
from . import objections
from .draft import Draft, draft_release
from .key_checks import check_key, key_objections
from .leaks import Leak, LeakCheck
from .own_numbers import check_own_numbers
from .solved_checks import try_solved


@dataclass(frozen=True)
class Released:
    assignment: Assignment
    files: Files
    left_out: list[Leak]
    overruled: list[str]  # objections


def release(
    course: Course, name: str, options: RunOptions, force: bool = False, publish: bool = True
) -> Released:
    draft = draft_release(course, name)
    check = LeakCheck(draft.assignment, draft.files)
    leaks = check.left_out("Nothing was released")
    draft = _without({leak.name for leak in leaks}, draft, check.used_in_grading)
    assignment = draft.assignment
    check_key(assignment)
    check_own_numbers(assignment)
    draft, found, trial = with_sandbox_if_any(lambda options: _try_out(draft, options), options)
    found += [*check.objections(), *key_objections(assignment)]
    if found and not force:
        advice = f"If that is as you mean it, run: rsq release {name} --force"
        raise CannotRun("\n  ".join(["Nothing was released:", *found]) + f"\n{advice}")
    if publish:
        _publish(draft, trial)
    return Released(assignment, draft.files, leaks, found)


def _without(names: set[str], draft: Draft, used_in_grading: set[str]) -> Draft:
    files = {name: content for name, content in draft.files.items() if name not in names}
    strays = sorted(names - used_in_grading)
    return Draft(replace(draft.assignment, strays=strays), files, draft.mode)


def _try_out(draft: Draft, options: RunOptions) -> tuple[Draft, list[str], Trial]:
    """Grade the solutions and a blank copy.

    Return the finished draft, any objections, and the trial that spares grading from running the
    solutions again.
    """
    assignment, trial = draft.assignment, Trial()
    with open_runner(assignment, options) as runner:
        try:
            version = trial_version(assignment, options)
            solutions, trial = prove_solutions(assignment, runner.run, version)
        except NeedsAPerson as problem:
            found = [f"The solutions cannot be graded. {problem}"]
        else:
            found = list(objections.to_solutions(solutions))
            draft, more = try_solved(draft, solutions.student_id, as_tried(runner.run, trial))
            found += more
            if any(hold.cause == Cause.MACHINE for hold in solutions.holds):
                trial = replace(trial, version="")  # so that grading tries them again
        found += objections.to_blank(assignment, draft.files, as_tried(runner.run, trial))
    return draft, found, trial


def _publish(draft: Draft, trial: Trial) -> None:
    course, name = draft.assignment.course, draft.assignment.name
    folder = course.release(name)
    before = read_files(folder, ["__pycache__"]) if folder.is_dir() else {}
    digests = {file_digest(*each) for each in [*before.items(), *draft.files.items()]}
    with open_gradebook(course) as gradebook, ExitStack() as on_failure:
        with transaction(gradebook, exclusive=True):
            digests.update(ever_released(gradebook, name))
            register(gradebook, replace(draft.assignment, ever_released=sorted(digests)))
            save_trial(gradebook, name, trial)
            for files in (before, draft.files):
                remember_handed_out(gradebook, name, files)
            on_failure.callback(replace_folder, folder, before, draft.mode)
            replace_folder(folder, draft.files, draft.mode)
        on_failure.pop_all()
    course.share_with_group(folder)
