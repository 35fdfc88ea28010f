import time
from argparse import Namespace
from dataclasses import replace

from ..authoring.key_checks import check_key
from ..authoring.own_numbers import check_own_numbers
from ..grade.class_grading import grade_class
from ..grade.runners import RunOptions
from ..model.course import Course
from ..record.assignments import load_assignment
from .grade_summary import summarise
from .held import exit_status
from .printing import show


def main(arguments: Namespace) -> int:
    course, start = Course(arguments.course), time.monotonic()
    course.require_source(arguments.assignment)
    only = arguments.student
    options = RunOptions(
        arguments.jobs, not arguments.no_sandbox, arguments.scheduler, arguments.started
    )
    with course.lock(arguments.assignment):
        assignment = load_assignment(course, arguments.assignment)
        check_key(assignment)
        check_own_numbers(assignment)
        grading = grade_class(assignment, options, only, arguments.force)
    results = [each for each in grading.results if each.student in only or not only]
    show(summarise(assignment, replace(grading, results=results), time.monotonic() - start))
    return exit_status(results)
