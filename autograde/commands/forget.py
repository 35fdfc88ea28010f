import shlex
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from ..forget.removal import remove
from ..forget.traces import Traces
from ..model.course import Course
from ..record.gradebook import open_gradebook
from ..support.errors import CannotRun
from .printing import section, show

NOT_OURS = "They are also named in these, which are yours or a classmate's to edit or delete"


def main(arguments: Namespace) -> int:
    course = Course(arguments.course)
    if not course.has_gradebook:
        raise CannotRun("There is no gradebook here. Run rsq in a course, or add --course DIR.")

    def named(paths: list[Path]) -> list[str]:
        return [str(path).removeprefix(f"{course.root}/") for path in paths]

    with ExitStack() as stack:
        for name in course.assignments if arguments.yes else ():
            stack.enter_context(course.lock(name))
        gradebook = stack.enter_context(open_gradebook(course, to_read=not arguments.yes))
        traces = Traces.of(gradebook, course, arguments.student)
        outputs, others = traces.files()
        if arguments.yes:
            remove(gradebook, traces, outputs)
    # A marker's comment on a classmate's work may still name them.
    others = [
        p for p in others if p != course.gradebook_file or (arguments.yes and traces.is_in(p))
    ]
    lines = [
        f"{'Removed' if arguments.yes else 'This would remove'} {traces.student} from the course.",
        *section("Marks, comments and extensions", traces.assignments),
        *section("Their row in the remembered rosters", sorted(set(traces.rosters))),
        *section("Folders", named(sorted(traces.folders))),
        *section("Files that name them, which rsq can write again", named(outputs)),
        *section(NOT_OURS, named(others)),
    ]
    if not arguments.yes:
        again = f"rsq forget {shlex.quote(traces.student)} --yes"
        lines += ["", f"Nothing has changed. It cannot be undone once you run: {again}"]
    show(lines)
    return 3 if arguments.yes and others else 0
