"""Grading what is new or changed in a class."""

import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from nbgrader.api import Gradebook
from tqdm import tqdm

from ..model.assignment import Assignment
from ..model.holds import Cause
from ..record.basis import follow_points
from ..record.class_results import Result, class_results, graded_by_rsq
from ..record.decisions import load_decisions
from ..record.gradebook import open_gradebook
from ..record.penalties import Penalties
from ..record.renames import find_renames, rename
from ..record.students import enrolments
from ..record.transactions import transaction
from ..record.trials import load_trial, save_trial
from ..record.writer import Change, Graded, record
from ..support.errors import CannotRun
from .in_parallel import in_parallel
from .runners import RunOptions, open_runner
from .student import grade_student
from .trial import trial_version, try_solutions

BATCH_SECONDS = 1.0  # the most work that an interruption can cost


@dataclass(frozen=True)
class Grading:
    graded: list[str]
    changes: list[Change]
    results: list[Result]
    notes: list[str]  # about the assignment itself


def grade_class(
    assignment: Assignment, options: RunOptions, only: Collection[str] = (), force: bool = False
) -> Grading:
    course = assignment.course
    students = course.students_who_submitted(assignment.name)
    if missing := set(only) - set(students):
        folder = course.submitted(min(missing), assignment.name)
        raise CannotRun(f"There is no {folder}. Check the id, or collect that student's work.")
    students = sorted(set(only)) or students

    changes: list[Change] = []
    with open_gradebook(course) as gradebook:
        if not students and not graded_by_rsq(gradebook, assignment.name):
            raise CannotRun(
                f"Nothing is handed in for {assignment.name}. Bring the work in with rsq collect, "
                "or try a class with rsq simulate."
            )
        if not course.autograde.create_student:
            _require_enrolment(gradebook, students)
        renames = find_renames(gradebook, assignment)
        with transaction(gradebook, exclusive=True):
            for old, new in renames.items():
                rename(gradebook, assignment, old, new)
            follow_points(gradebook, assignment)
        with transaction(gradebook):  # so that no lock is held while the notebooks run
            results = class_results(gradebook, assignment)
            if not force:
                students = _out_of_date(gradebook, assignment, results, students)
            trial = load_trial(gradebook, assignment.name)
            decisions = load_decisions(gradebook, assignment.name)
        version = trial_version(assignment, options)
        if students or (trial.version != version and (trial.failed or trial.untried)):
            with open_runner(assignment, options) as runner:
                if force or trial.version != version:
                    trial = try_solutions(assignment, runner.run, version)
                    with transaction(gradebook):
                        save_trial(gradebook, assignment.name, trial)

                def grade(student: str) -> Graded:
                    done = grade_student(assignment, student, runner.run, trial, decisions[student])
                    return done.packed(assignment)

                graded = in_parallel(grade, students, runner)
                progress = tqdm(graded, total=len(students), unit=" submissions", disable=None)
                for batch in _in_batches(progress):
                    changes += record(gradebook, assignment, batch)
            results = class_results(gradebook, assignment, reread_work=bool(only))
        with transaction(gradebook):
            Penalties(gradebook, assignment).store(results)
    changes.sort(key=lambda change: change.student)
    renamed = [f"{old}'s folder is now {new}, so the marks moved." for old, new in renames.items()]
    return Grading(students, changes, results, renamed + trial.notes)


def _in_batches(graded: Iterable[Graded]) -> Iterator[list[Graded]]:
    batch, due = [], time.monotonic() + BATCH_SECONDS
    for each in graded:
        batch.append(each)
        if time.monotonic() >= due:
            yield batch
            batch, due = [], time.monotonic() + BATCH_SECONDS
    if batch:
        yield batch


def _out_of_date(
    gradebook: Gradebook, assignment: Assignment, results: list[Result], students: list[str]
) -> list[str]:
    """List the students to grade again, which includes those whom the machine let down."""
    course, name = assignment.course, assignment.name
    ours = graded_by_rsq(gradebook, name)
    done = {
        result.student
        for result in results
        if result.marks and result.was_run and not result.is_held_for(Cause.MACHINE)
    }
    return [
        s for s in students if not (s in done and s in ours and course.autograded(s, name).is_dir())
    ]


def _require_enrolment(gradebook: Gradebook, students: list[str]) -> None:
    if unknown := set(students) - {student.id for student in enrolments(gradebook)}:
        raise CannotRun(
            f"Not in the gradebook: {', '.join(sorted(unknown))}. This course turns off "
            "Autograde.create_student, so add them with: nbgrader db student add ID"
        )
