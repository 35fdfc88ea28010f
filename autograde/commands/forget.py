from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from ..forget.removal import remove
from ..forget.traces import Traces
from ..model.course import Course
from ..record.gradebook import open_gradebook, require_gradebook
from .printing import section, show

NOT_OURS = "They are also named in these, which are yours or a classmate's to edit or delete"
IN_THE_GRADEBOOK = (
    "The gradebook still has their name, in a comment on a classmate's work or as the id that a "
    "classmate typed."
)


def main(arguments: Namespace) -> int:
    course = Course(arguments.course)
    require_gradebook(course)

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
    book = course.gradebook_file
    others = [path for path in others if path != book]
    is_in_book = bool(arguments.yes and book and traces.is_in(book))
    lines = [
        f"{'Removed' if arguments.yes else 'This would remove'} {traces.student} from the course.",
        *section("Marks, comments and extensions", traces.assignments),
        *section("Their row in the remembered rosters", sorted(set(traces.rosters))),
        *section("Folders", named(sorted(traces.folders))),
        *section("Files that name them, which rsq can write again", named(outputs)),
        *section(NOT_OURS, named(others)),
    ]
    if is_in_book:
        lines += ["", IN_THE_GRADEBOOK]
    if not arguments.yes:
        lines += ["", "Nothing has changed. To remove them, add --yes. That cannot be undone."]
    show(lines)
    return 3 if is_in_book or (arguments.yes and others) else 0
