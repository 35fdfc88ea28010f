from argparse import Namespace

from ..grade.runners import RunOptions
from ..model.course import Course
from ..record.assignments import load_assignment
from ..simulate.handing_in import deserved_file, simulate


def main(arguments: Namespace) -> int:
    course, name = Course(arguments.course), arguments.assignment
    assignment = load_assignment(course, name)
    options = RunOptions(arguments.jobs, started=arguments.started)
    with course.lock(name):
        done = simulate(assignment, arguments.students, arguments.seed, arguments.troubled, options)
    print(
        f"Handed in {name} for {len(done)} simulated students. "
        f"The marks that they deserve are in {deserved_file(course, name)}.\n"
        f"Next: rsq grade {name}"
    )
    return 0
