"""A program that works out what the tests would give against other ids, and records nothing.

It reads pairs of a student and an id as JSON, and prints a total or a reason for each.
"""

import json
import sys
from pathlib import Path

from ..grade.marking import mark
from ..grade.runners import RunOptions, open_runner
from ..grade.trial import as_tried
from ..model.assignment import Assignment
from ..model.course import Course
from ..record.assignments import load_assignment
from ..record.gradebook import open_gradebook
from ..record.trials import load_trial
from ..repair.folder import read_folder
from ..run.job import Run
from ..run.refusal import NoSandbox
from ..support.errors import CannotRun, NeedsAPerson


def main(name: str, *options: str) -> None:
    wanted = json.load(sys.stdin)
    try:
        assignment = load_assignment(Course(Path()), name)
        with open_gradebook(assignment.course, to_read=True) as gradebook:
            trial = load_trial(gradebook, name)
        with open_runner(assignment, RunOptions(sandbox="--no-sandbox" not in options)) as runner:
            totals = [_total(assignment, as_tried(runner.run, trial), *each) for each in wanted]
    except NoSandbox:
        sys.exit(
            "Students' code cannot be isolated on this machine. To trust it, the instructor can "
            f"start again with: rsq review {name} --no-sandbox"
        )
    except CannotRun as error:
        sys.exit(str(error))
    print(f"\n{json.dumps(totals)}")


def _total(assignment: Assignment, run: Run, student: str, other_id: str) -> float | str:
    course = assignment.course
    try:
        files = read_folder(course, course.submitted(student, assignment.name)).files
        return mark(assignment, files, run, student, student_id=other_id).total
    except (NeedsAPerson, OSError) as problem:
        return str(problem)
