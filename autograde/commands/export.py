from argparse import Namespace
from collections import Counter

from nbgrader.api import Gradebook

from ..lms.columns import choose_column
from ..lms.lateness import take_extensions
from ..lms.listed import sections
from ..lms.plain_csv import plain_csv, term_csv
from ..lms.roster import Roster, read_roster, recall_roster, remember_roster
from ..lms.systems.base import Sender
from ..lms.upload import fill_in
from ..lms.wrong_assignment import require_own_worksheet
from ..model.assignment import Assignment
from ..model.course import Course
from ..record.assignments import load_assignment, released_names
from ..record.class_results import Result, class_results
from ..record.gradebook import open_gradebook, require_gradebook
from ..record.outputs import Output
from ..record.penalties import Penalties
from ..record.receipts import load_receipts
from ..record.register import registered_points
from ..record.transactions import transaction
from ..support.errors import CannotRun
from ..support.lists import some
from .held import exit_status, held_section
from .printing import section, show


def main(arguments: Namespace) -> int:
    course, name, path = Course(arguments.course), arguments.assignment, arguments.output
    if arguments.roster and path.resolve() == arguments.roster.resolve():
        raise CannotRun(f"That would overwrite {arguments.roster}. Choose another --output.")
    output = Output(course, "export", path)
    if path.suffix.lower() == ".xlsx":
        raise CannotRun(f"rsq writes CSV, not workbooks. Use --output {path.with_suffix('.csv')}")
    if name is None:
        return _term(course, output, arguments)
    assignment = load_assignment(course, name)
    roster = arguments.roster and read_roster(arguments.roster, name, arguments.encoding)
    with open_gradebook(course, to_read=True) as gradebook, transaction(gradebook):
        roster = roster or (None if arguments.plain else recall_roster(gradebook, name))
        if roster and roster.lms.import_at:
            status = _for_lms(gradebook, assignment, roster, output, arguments)
        else:
            results = _results(gradebook, assignment)
            output.write(plain_csv(assignment, results))
            print(f"Wrote {path}, a plain CSV: {_counts(results)}.")
            if roster:
                print(f"{roster.file} is not from an LMS that imports marks.")
            show(held_section(results))
            status = exit_status(results)
    return status


def _results(gradebook: Gradebook, assignment: Assignment) -> list[Result]:
    results = class_results(gradebook, assignment)
    Penalties(gradebook, assignment).store(results)
    return results


def _counts(results: list[Result]) -> str:
    counts = Counter(result.status for result in results)
    return ", ".join(f"{count} {status}" for status, count in counts.items()) or "no students yet"


def _term(course: Course, output: Output, arguments: Namespace) -> int:
    if arguments.roster or arguments.column or arguments.out_of:
        raise CannotRun("An LMS's upload is for one assignment. Name it: rsq export ASSIGNMENT")
    require_gradebook(course)
    term, faults = {}, []
    with open_gradebook(course, to_read=True) as gradebook:
        for name in released_names(gradebook):
            try:
                term[name] = class_results(gradebook, load_assignment(course, name))
            except CannotRun as fault:
                term[name] = []
                faults.append(f"{name}: {fault}")
        points = {name: sum(registered_points(gradebook, name).values()) for name in term}
        output.write(term_csv(term, points, sections(gradebook)))
    lines = [f"Wrote {output.path}. A cell is blank unless its mark is final."]
    for name, results in term.items():
        lines += [f"{name}: {_counts(results)}.", *held_section(results)[1:]] if results else []
    show([*lines, *section("Left blank, as it cannot be read", faults)])
    return 3 if faults or any(map(exit_status, term.values())) else 0


def _for_lms(
    gradebook: Gradebook,
    assignment: Assignment,
    roster: Roster,
    output: Output,
    arguments: Namespace,
) -> int:
    name, lms, given = assignment.name, roster.lms, bool(arguments.roster)
    if roster.is_another_assignments(name):
        raise CannotRun(
            f"{roster.file} is the worksheet of {roster.assignment}. Give the one for {name} "
            "with --roster, or use --plain."
        )
    receipts = [r for r in load_receipts(gradebook, name).values() if r.lms == lms.name]
    require_own_worksheet(roster, [Sender(receipt.sender, receipt.name) for receipt in receipts])
    column = choose_column(gradebook, name, roster, arguments.column, arguments.out_of)
    if given:
        take_extensions(gradebook, roster)
        remember_roster(gradebook, roster)
    results = _results(gradebook, assignment)
    upload = fill_in(gradebook, assignment, results, roster, column, whole=given)
    output.write(upload.content)
    most = sum(assignment.points.values())
    next_step = f"Upload it with {lms.import_at}." if upload.written else "Nothing to upload."
    show(
        [
            f"Wrote {output.path} for {lms.name}, with marks for {upload.written} in "
            f"'{column.title}', out of {column.points:g} (here {most:g}).",
            *section("Replaces these marks", upload.replaced),
            *section("Written, but check", _by_reason(upload.to_check)),
            *section("No mark written", _by_reason(upload.left)),
            *held_section(results),
            "",
            f"{next_step} For each question's marks, use --plain.",
            *([lms.upload_advice] if lms.upload_advice and upload.written else []),
        ]
    )
    return 3 if upload.needs_a_person else exit_status(results)


def _by_reason(students: dict[str, list[str]]) -> list[str]:
    return [f"{why} ({len(who)}): {some(who)}" for why, who in students.items()]
