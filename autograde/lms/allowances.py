"""What single students are given: a time of handing in, an extension, or no penalty."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, islice
from pathlib import Path

from nbgrader.api import Gradebook

from ..model.course import Course
from ..record.assignments import students_in
from ..record.due_dates import (
    load_due_date,
    save_extensions,
    save_standing_extension,
    save_waived,
)
from ..support.errors import CannotRun
from ..support.limits import MB
from .matching import Matcher, NoMatch
from .owners import Spelling
from .roster import LARGEST, MOST_TITLE_ROWS
from .spreadsheet import Row, Unreadable, read_sheets
from .systems import PLAIN
from .systems.base import Person
from .table import Table, plain_heading
from .times import typed_length, typed_time

STUDENT = ("username", "sisloginid", "email", "emailaddress", "student", "id")  # the first wins
HEADINGS = {  # the headings that may stand for each field of a Request
    "handed_in": ("handedin", "submitted", "submittedat", "submissiontime"),
    "extend": ("extend", "extension"),
    "due": ("due", "duedate"),
    "waive": ("waive", "waived"),
}
ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False, "": None}
MOST_EARLY = timedelta(days=270)  # with last year's date, late work would pass as on time


@dataclass(frozen=True)
class Request:
    """What one student is to be given, as typed on the command line or in a row of a table."""

    student: str
    handed_in: str = ""
    extend: str = ""
    due: str = ""
    waive: bool | None = None
    where: str = ""  # the file and line, to start a message with


def read_requests(path: Path, encoding: str | None) -> tuple[list[Request], list[str]]:
    """Return a request for each row, and the headings of the columns that mean nothing here."""
    if not path.is_file() or path.stat().st_size > LARGEST:
        raise CannotRun(f"{path} is not a file of up to {LARGEST // MB} MB. Check its name.")
    try:
        for sheet in read_sheets(path.read_bytes(), encoding):
            rows = sheet.rows()
            for _, header in islice(rows, MOST_TITLE_ROWS):
                plain = set(map(plain_heading, header))
                if plain & set(STUDENT) and any(plain & set(each) for each in HEADINGS.values()):
                    return _read_rows(path, header, [each for each in rows if each[1] != header])
    except Unreadable as cause:
        raise CannotRun(f"{path} {cause}") from None
    except csv.Error as cause:
        raise CannotRun(f"{path} cannot be read as a table: {cause}. Save it again.") from None
    raise CannotRun(
        f"{path} needs the heading 'student', and one or more of {', '.join(HEADINGS)}."
    )


def _read_rows(path: Path, header: list[str], rows: list[Row]) -> tuple[list[Request], list[str]]:
    if not rows:
        raise CannotRun(f"{path} has headings but no students. Add a row for each.")
    known = {*STUDENT, *chain(*HEADINGS.values()), ""}
    unused = [heading for heading in header if plain_heading(heading) not in known]
    return [_request(f"{path}, line {line}: ", header, row) for line, row in rows], unused


def _request(where: str, header: list[str], row: list[str]) -> Request:
    if any(row[len(header) :]):
        raise CannotRun(f"{where}There are more cells than headings. Put quotes round a date.")
    record = Table(header, []).record((row + [""] * len(header))[: len(header)])
    cells = {field: record.first_of(*headings) for field, headings in HEADINGS.items()}
    if (waive := cells.pop("waive").casefold()) not in ANSWERS:
        raise CannotRun(f"{where}Under 'waive', write yes or no in place of '{waive}'.")
    return Request(record.first_of(*STUDENT), **cells, waive=ANSWERS[waive], where=where)


def grant(
    gradebook: Gradebook, course: Course, name: str | None, zone: str, requests: list[Request]
) -> dict[str, datetime]:
    """Store the extensions and waivers, and return the times of handing in by student.

    If `name` is None, an extension stands for the whole term.
    """
    times = {}
    for student, request in _by_student(gradebook, course, requests):
        try:
            if name is None:
                _for_the_term(gradebook, student, request)
            elif time := _for_one(gradebook, course, name, zone, student, request):
                times[student] = time
        except CannotRun as fault:
            raise CannotRun(f"{request.where}{fault}") from None
    return times


def _by_student(
    gradebook: Gradebook, course: Course, requests: list[Request]
) -> Iterator[tuple[str, Request]]:
    known = students_in(gradebook, course)
    people = {each.id: Person(each.id, email=each.email, number=each.lms_user_id) for each in known}
    spelling, matcher = Spelling(people), Matcher(PLAIN, list(people.values()))
    seen: dict[str, Request] = {}
    for request in requests:
        try:
            person = people.get(spelling.known(request.student)) or matcher.by_keys(
                [request.student]
            )
        except NoMatch as reason:
            raise CannotRun(f"{request.where}'{request.student}' {reason}. Use one.") from None
        if person is None:
            raise CannotRun(
                f"{request.where}There is no student '{request.student}'. Give a username or an "
                "email address. To add students, collect with --roster, or use "
                "nbgrader db student add."
            )
        if seen.setdefault(person.username, request).where != request.where:
            raise CannotRun(f"{request.where}{person.username} has an earlier row. Keep only one.")
        yield person.username, request


def _for_the_term(gradebook: Gradebook, student: str, request: Request) -> None:
    if request.handed_in or request.due or request.waive is not None:
        raise CannotRun("Only an extension can last the term. Name the assignment for the rest.")
    if request.extend:
        save_standing_extension(gradebook, student, typed_length(request.extend))


def _for_one(
    gradebook: Gradebook, course: Course, name: str, zone: str, student: str, request: Request
) -> datetime | None:
    if request.due and request.extend:
        raise CannotRun("Give an extension as a length or as a due date, and not as both.")
    due = load_due_date(gradebook, name)
    if request.due or request.extend:
        if due is None:
            raise CannotRun(f"Set the class's due date first: rsq deadline {name} --due TIME")
        if request.extend:
            length = typed_length(request.extend)
        elif (length := typed_time(request.due, zone) - due) < timedelta():
            raise CannotRun("That is before the class's due date. Give a later one.")
        save_extensions(gradebook, name, {student: length})
    if request.waive is not None:
        save_waived(gradebook, name, student, request.waive)
    if not request.handed_in:
        return None
    if not course.submitted(student, name).is_dir():
        raise CannotRun(f"{student} has handed nothing in. Collect the work first.")
    time = typed_time(request.handed_in, zone)
    if due and due - time > MOST_EARLY:
        raise CannotRun(
            f"'{request.handed_in}' is {(due - time).days} days before {name} is due. "
            "Check its year, and that of the due date."
        )
    return time
