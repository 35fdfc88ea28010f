from argparse import Namespace
from collections import Counter

from ..assignment import Assignment
from ..course import Course
from ..files import write_atomically
from ..lms.plain_csv import plain_csv
from ..record.results import Status, class_results


def main(arguments: Namespace) -> int:
    course = Course(arguments.course)
    assignment = Assignment.load(course, arguments.assignment)
    with course.gradebook() as gradebook:
        results = class_results(gradebook, assignment)
    write_atomically(arguments.output, plain_csv(assignment, results))
    counts = Counter(result.status for result in results)
    print(f"Wrote {arguments.output}: {', '.join(f'{n} {s}' for s, n in counts.items())}.")
    return 3 if counts[Status.NEEDS_A_PERSON] else 0
