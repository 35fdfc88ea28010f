import time
from argparse import Namespace
from dataclasses import replace

from ..assignment import Assignment
from ..course import Course
from ..grade.runners import RunOptions
from ..grade.summary import summarise
from ..grade.whole_class import grade_class
from ..printing import show
from ..record.results import Status


def main(arguments: Namespace) -> int:
    course, start = Course(arguments.course), time.monotonic()
    course.require_source(arguments.assignment)
    options = RunOptions(
        arguments.jobs, not arguments.no_sandbox, arguments.scheduler, arguments.started
    )
    with course.lock(arguments.assignment):
        assignment = Assignment.load(course, arguments.assignment)
        grading = grade_class(assignment, options, arguments.student, arguments.force)
    results = [each for each in grading.results if arguments.student in (None, each.student)]
    show(summarise(assignment, replace(grading, results=results), time.monotonic() - start))
    return 3 if any(result.status == Status.NEEDS_A_PERSON for result in results) else 0
