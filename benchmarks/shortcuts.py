"""What each of the shell's shortcuts gains: `python -m benchmarks.shortcuts [ASSIGNMENT...]`.

One fork server has every shortcut, and each of the others lacks one. They take turns to mark the
same simulated students, and the processor time of the grader and of each shell is added up.
"""

import sys
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from autograde.grade.marking import mark
from autograde.grade.runners import RunOptions, open_runner
from autograde.model.assignment import Assignment
from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from autograde.repair.folder import read_folder
from autograde.run.forking.client import ForkServer
from autograde.run.job import Code, Job, JobResult, Run
from autograde.run.shell.figures import BEFORE_THE_FORK, SHORTCUTS
from autograde.support.files import Files

from .classes import ASSERT_STYLE, HEAVY, SHIPPED, make_course, students_of
from .measure import measure, print_header, print_row

OTHERS = ["Transformer", "Compiler", "read_tables_ahead"]
NAMES = [*(each.__name__ for each in (*SHORTCUTS, *BEFORE_THE_FORK)), *OTHERS]
STUDENTS, ROUNDS = 3, 10
CLOCK = Code("__import__('time').process_time()")


def costs_without_each(folder: Path, name: str) -> dict[str, float]:
    """Gives the seconds for the class, from each student's quickest round."""
    make_course(folder, name)
    measure(folder, "rsq", "release", name)
    measure(folder, "rsq", "simulate", name, "--students", 1 if name in HEAVY else STUDENTS)
    course = Course(folder)
    assignment = load_assignment(course, name)
    work = [read_folder(course, course.submitted(s, name)).files for s in students_of(folder)]
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        runs = {}
        for without in ["", *NAMES]:
            server = stack.enter_context(closing(ForkServer({"RSQ_WITHOUT": without})))
            runner = stack.enter_context(open_runner(assignment, RunOptions(started=server)))
            mark(assignment, work[0], runner.run)  # by then it is warm
            runs[without] = runner.run
        for _, (at, files), without in product(range(ROUNDS), enumerate(work), runs):
            times[without][at].append(_seconds(assignment, files, runs[without]))
    return {without: sum(map(min, each.values())) for without, each in times.items()}


def _seconds(assignment: Assignment, files: Files, run: Run) -> float:
    """A last cell reads the shell's own clock, which leaves out its ending."""
    in_shells = 0.0

    def timed(job: Job) -> JobResult:
        nonlocal in_shells
        ran = run(replace(job, notebooks=[[*cells, CLOCK] for cells in job.notebooks]))
        in_shells += sum(float(each.pop()[0]["data"]["text/plain"]) for each in ran.outputs)
        return ran

    start = time.process_time()
    mark(assignment, files, timed)
    return time.process_time() - start + in_shells


def main(assignments: list[str]) -> None:
    costs = {}
    for name in assignments:
        with TemporaryDirectory() as folder:
            costs[name] = costs_without_each(Path(folder, "course"), name)
    print_header("Without", *assignments)
    for without in NAMES:
        print_row(without, *(f"{each[without] / each[''] - 1:+.1%}" for each in costs.values()))


if __name__ == "__main__":
    main(sys.argv[1:] or [*SHIPPED, *ASSERT_STYLE])
