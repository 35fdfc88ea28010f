"""Refusing another assignment's download or worksheet, before it displaces anything."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from ..model.assignment import Assignment
from ..record.assignments import load_assignment
from ..repair.parse import looks_like_notebook, parse_file
from ..repair.submission import recognise
from ..support.errors import CannotRun, NeedsAPerson
from ..support.files import Files
from .archive import Unusable
from .attempt import read_attempt
from .download import Download
from .names import spellings, squash
from .roster import Roster
from .systems.base import Sender

SAMPLE = 9  # students


def require_own_download(assignment: Assignment, download: Download) -> None:
    """Refuse a download of another assignment, whose files would count as resubmissions."""
    sample = []
    for attempts in islice(download.attempts.values(), SAMPLE):
        with suppress(Unusable):  # collecting reports it
            sample.append(read_attempt(attempts[-1], assignment).files)
    foreign = [files for files in sample if not _has_work_on(assignment, files)]
    if 2 * len(foreign) <= len(sample):
        return
    for name in assignment.course.assignments:
        try:
            other = load_assignment(assignment.course, name)
        except CannotRun:  # it is not released, so nobody has it
            continue
        if 2 * sum(_has_work_on(other, files) for files in foreign) > len(sample):
            raise CannotRun(
                f"This download holds work on {name}, so nothing was collected. Give the one for "
                f"{assignment.name}, or run: rsq collect {name}"
            )


def _has_work_on(assignment: Assignment, files: Files) -> bool:
    for path, content in files.items():
        if looks_like_notebook(path, content):
            with suppress(NeedsAPerson):
                cells = parse_file(path, content, assignment.course.limits)
                recognise(assignment.handouts, path, cells)
                return True
    return False


def require_own_worksheet(roster: Roster, senders: Iterable[Sender]) -> None:
    """Refuse another assignment's worksheet, in which Moodle has numbered the students afresh."""
    if not roster.lms.is_for_one_assignment(roster.english):
        return
    names = {name for person, _ in roster.rows for name in spellings(person.name)}
    names -= {squash(person.group) for person, _ in roster.rows}
    numbers = {sender.id for sender in senders if squash(sender.name) in names}
    if numbers and numbers.isdisjoint(person.lms_id for person, _ in roster.rows):
        raise CannotRun(
            f"{roster.file} seems to be another assignment's worksheet: it has these students "
            f"under other numbers. Give --roster the grading worksheet of {roster.assignment}."
        )
