from argparse import Namespace
from collections import defaultdict
from textwrap import wrap

from ..authoring.packing import students_zip
from ..authoring.publish import release
from ..grade.runners import RunOptions
from ..model.course import Course
from ..pages.wording import counted
from ..record.outputs import Output
from ..support.files import Files
from .printing import section, show


def main(arguments: Namespace) -> int:
    course, name = Course(arguments.course), arguments.assignment
    course.require_source(name)
    output = arguments.zip and Output(course, "release", arguments.zip)
    with course.lock(name):
        released = release(course, name, RunOptions(started=arguments.started), arguments.force)
    points = released.assignment.points
    checked = ""
    if released.assignment.tests and not released.overruled:
        checked = " The solutions pass, and a blank earns nothing."
    lines = [
        f"Released {name} to {course.release(name)}: {counted(len(points), 'question')}, "
        f"{counted(sum(points.values()), 'point')}.{checked}",
        *section("It holds", _by_folder(released.files)),
        *section(
            "Left out", [f"{each.name}, which holds {each.what}" for each in released.left_out]
        ),
        *section("Released in spite of this", released.overruled),
    ]
    if output:
        output.write(students_zip(name, released.files, released.assignment.solutions))
        lines.append(f"Give students {arguments.zip}.")
    if course.students_who_submitted(name):
        lines.append(f"To bring the marks up to date: rsq grade {name}")
    show(lines)
    return 0


def _by_folder(files: Files) -> list[str]:
    folders = defaultdict(list)
    for folder, slash, name in (path.rpartition("/") for path in sorted(files)):
        folders[f"in {folder}/: " if slash else ""].append(name)
    return [
        line
        for where, names in sorted(folders.items())
        for line in wrap(where + ", ".join(names), 98, break_on_hyphens=False)
    ]
