from argparse import Namespace
from collections.abc import Iterator

from ..grade.runners import RunOptions
from ..model.assignment import notebooks_in
from ..model.course import Course
from ..record.assignments import released_names
from ..record.class_results import Status
from ..record.gradebook import open_gradebook
from ..status.progress import Progress, progress_of, unreleased
from ..status.releasing import release_faults
from ..status.set_up import assignment_faults, machine_faults
from ..support.errors import CannotRun
from .held import exit_status, held_section
from .printing import section, show

HEADINGS = ("Assignment", "Released", "Handed in", "Graded", "Awaiting marks", "Held", "Next")
COUNTED = (Status.GRADED, Status.AWAITING_HAND_MARKS, Status.NEEDS_A_PERSON)


def main(arguments: Namespace) -> int:
    course = Course(arguments.course)
    names = [name for name in course.assignments if notebooks_in(course.source(name))]
    if not names:
        raise CannotRun(
            f"{course.source('.')} has no assignment. Run rsq in a course folder, name one with "
            "--course, or start an assignment with: rsq new NAME"
        )
    rows = {name: unreleased(course, name) for name in names}
    options = RunOptions(started=arguments.started)
    faults = list(machine_faults(course, names[0], options))
    plain_faults = {name: list(assignment_faults(course, name)) for name in names}
    faults += [fault for found in plain_faults.values() for fault in found]
    try:
        if course.has_gradebook:
            faults += _read_gradebook(course, rows)
    except CannotRun as fault:
        show([f"{course.root} has {', '.join(names)}.", *section("To fix", [*faults, str(fault)])])
        return 1
    for name in (name for name in names if not plain_faults[name]):
        faults += release_faults(course, name, options)
    lines = list(_table(list(rows.values())))
    for row in rows.values():
        lines += held_section(row.results, row.name)
    show(lines + (section("To fix", faults) or ["", "The set-up is sound."]))
    return exit_status(result for row in rows.values() for result in row.results)


def _read_gradebook(course: Course, rows: dict[str, Progress]) -> Iterator[str]:
    """Fill in the rows of the released assignments, and yield what is wrong with any of them."""
    with open_gradebook(course, to_read=True) as gradebook:
        for name in rows.keys() & released_names(gradebook):
            try:
                rows[name] = progress_of(gradebook, course, name)
            except CannotRun as fault:
                yield str(fault)


def _table(rows: list[Progress]) -> Iterator[str]:
    cells = [
        (r.name, r.released, str(r.handed_in), *(str(r.counts[s]) for s in COUNTED), r.next_command)
        for r in rows
    ]
    widths = [max(map(len, column)) for column in zip(HEADINGS, *cells, strict=True)]
    for row in (HEADINGS, *cells):
        placed = zip(row, "<<>>>><", widths, strict=True)
        yield "  ".join(f"{text:{side}{width}}" for text, side, width in placed).rstrip()
