"""Grading the one submission in the container, in the form of Gradescope's results.json."""

import json
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..grade.marking import JudgedWork, mark
from ..grade.runners import RunOptions, open_runner
from ..grade.student import id_evidence
from ..grade.trial import as_tried, try_solutions
from ..judge.ids import Claim, id_holds
from ..model.assignment import Assignment
from ..model.course import Course
from ..model.holds import Hold, name_id
from ..record.assignments import load_assignment
from ..record.trials import Trial
from ..repair.folder import read_folder
from ..repair.submission import repair
from ..run.job import Job, JobResult, Run
from ..support.errors import NeedsAPerson
from .isolation import GuardedRunner
from .scores import question_results, unpassable
from .settings import OWN_SECONDS, container_needs, seconds_for_one_run

NOT_RUN = (
    "Your notebook could not be marked, so this is not a mark. Check that it runs from the top "
    "within {seconds:g} seconds, then submit again or tell your instructor."
)


def write_results(root: Path) -> None:
    """Grade the submission under `root` and write results.json.

    If the autograder itself is at fault, this raises, so that Gradescope shows a failure and not a
    mark of 0.
    """
    # Only staff see what is printed. Gradescope's usual format would take a file's name for HTML.
    results = _grade(root) | {"stdout_visibility": "hidden", "output_format": "text"}
    (root / "results").mkdir(exist_ok=True)
    (root / "results/results.json").write_text(json.dumps(results))


def _grade(root: Path) -> dict[str, Any]:
    course = Course(root / "source/course")
    (name,) = course.assignments
    assignment = load_assignment(course, name)
    try:  # these messages come before any code runs, so they can hold nothing hidden
        files = read_folder(course, root / "submission").files
        notes = repair(assignment, files).notes
    except NeedsAPerson as problem:
        return {"score": 0, "output": f"Nothing was marked. Fix this and submit again: {problem}"}
    claim = _submitters(root)
    with open_runner(assignment, RunOptions(fork_runner=partial(GuardedRunner, root))) as runner:
        run = _within_the_time(assignment, runner.run)
        trial = try_solutions(assignment, run)
        try:
            marked = mark(assignment, files, as_tried(run, trial), claim.student)
        except NeedsAPerson as problem:
            print(problem)  # it may quote the student's code's own words
            return {"score": 0, "output": NOT_RUN.format(seconds=course.limits.notebook_seconds)}
        evidence = id_evidence(assignment, claim.student, marked)  # which may run the solutions

    claim = replace(claim, id_used=marked.student_id, evidence=evidence)
    if claim.id_used is not None and not claim.is_own:
        # Nothing said at once may depend on the answers, or resubmitting would find them.
        notes.append(
            f"The work was done with {name_id(claim.id_used)}. If that is not your username or "
            "student number, set student_id, work the answers out again, and submit again."
        )
    holds = list(_holds(assignment, marked, claim, trial))
    print(
        *trial.notes,
        *notes,
        *holds,
        f"Before any holds, the tests give {marked.total:g}.",
        sep="\n",
    )
    tests = question_results(assignment, marked, holds)
    return {
        "score": round(sum(test["score"] for test in tests), 6),
        "output": "\n".join(["Your work was read. Marks appear when they are published.", *notes]),
        "tests": tests,
    }


def _within_the_time(assignment: Assignment, run: Run) -> Run:
    """Wrap `run` so that it starts no notebook that Gradescope would not wait for."""
    seconds, _ = container_needs(assignment)
    last_start = time.monotonic() + seconds - seconds_for_one_run(assignment) - OWN_SECONDS / 2

    def timed(job: Job) -> JobResult:
        if time.monotonic() > last_start:
            raise NeedsAPerson("There is no time left to run the notebook.")
        return run(job)

    return timed


def _submitters(root: Path) -> Claim:
    """Read who submitted. The container knows of their partners, but of no other classmates."""
    path = root / "submission_metadata.json"
    users = json.loads(path.read_bytes()).get("users", []) if path.is_file() else []
    usernames = [(user.get("email") or "").partition("@")[0] for user in users] or [""]
    names = [str(user.get(field) or "") for user in users for field in ("email", "sid", "name")]
    return Claim(usernames[0] or "student", names, usernames[1:])


def _holds(
    assignment: Assignment, marked: JudgedWork, claim: Claim, trial: Trial
) -> Iterator[Hold]:
    yield from marked.holds
    yield from unpassable(assignment, marked, trial)
    yield from (hold for _, hold in id_holds([claim], trial.student_id, trial.right))
