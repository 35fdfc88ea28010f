from argparse import Namespace

from ..course import Course
from ..grade.runners import RunOptions
from ..release.publish import release, write_zip


def main(arguments: Namespace) -> int:
    course, name = Course(arguments.course), arguments.assignment
    course.require_source(name)
    with course.lock(name):
        draft = release(course, name, RunOptions(started=arguments.started))
    points = draft.assignment.points
    print(
        f"Released {name} to {course.release(name)}: {len(points)} questions, "
        f"{sum(points.values()):g} points. The solutions pass, and a blank earns nothing."
    )
    if arguments.zip:
        write_zip(draft, arguments.zip)
        print(f"Give students {arguments.zip}.")
    if course.students_who_submitted(name):
        print(f"To bring the marks up to date: rsq grade {name}")
    return 0
