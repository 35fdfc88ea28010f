"""The class list: an LMS's own export, as it was saved or as a spreadsheet saved it again."""

import codecs
import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from nbgrader.api import Gradebook

from ..errors import CannotRun
from ..limits import MB
from ..record.tables import get_setting, set_setting
from .names import folder_name
from .systems import BY_NAME, KNOWN, PLAIN
from .systems.base import Lms, Person
from .table import Table, decode, plain_heading

LARGEST = 50 * MB
MOST_TITLE_ROWS = 30
SEPARATORS = ",;\t|"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
ENCODINGS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
EXPORT_AGAIN = "Export it from the LMS again, and give it as it was saved."


@dataclass(frozen=True)
class Roster:
    lms: Lms
    table: Table
    file: str
    assignment: str  # that it was given for

    @cached_property
    def rows(self) -> list[tuple[Person, list[str]]]:
        """Each student once, with their row."""
        found: dict[str, tuple[Person, list[str]]] = {}
        for record, row in zip(self.table.records(), self.table.rows, strict=True):
            try:
                person = self.lms.person(record)
                if person is None:
                    continue
                if not (folder := folder_name(person.username)):
                    raise ValueError(f"its username, '{person.username}', cannot name a folder")
                other, _ = found.setdefault(folder.casefold(), (person, row))
                if other != person:
                    raise ValueError(f"another row would also be filed as {folder}")
            except ValueError as cause:
                start = self.table.separator.join(row)[:60]
                raise CannotRun(
                    f"{self.file} has a row, starting {start!r}, that cannot be used: {cause}. "
                    + EXPORT_AGAIN
                ) from None
        return list(found.values())

    def is_another_assignments(self, assignment: str) -> bool:
        return self.assignment != assignment and self.lms.is_for_one_assignment(self.table)

    def people(self, assignment: str) -> list[Person]:
        people = [person for person, _ in self.rows]
        if self.is_another_assignments(assignment):  # only who they are carries over
            return [replace(person, lms_id="", time="", late=False) for person in people]
        return people


def read_roster(path: Path, assignment: str) -> Roster:
    if not path.is_file():
        raise CannotRun(f"There is no file {path}. Give --roster the LMS's gradebook export.")
    if path.stat().st_size > LARGEST:
        raise CannotRun(f"{path} is over {LARGEST // MB} MB. Export fewer columns from the LMS.")
    content = path.read_bytes()
    if content.startswith(WORKBOOKS):
        raise CannotRun(f"{path} is a workbook or a zip, not text. Export or save it as CSV.")
    encoding = next((name for bom, name in ENCODINGS.items() if content.startswith(bom)), "utf-8")
    try:
        lms, table = _find_table(decode(content))
    except (csv.Error, ValueError) as cause:
        raise CannotRun(f"{path} cannot be read as a roster: {cause}. {EXPORT_AGAIN}") from None
    roster = Roster(lms, replace(table, encoding=encoding), path.name, assignment)
    if not roster.rows:
        raise CannotRun(f"{path} has headings but no students. {EXPORT_AGAIN}")
    return roster


def _find_table(text: str) -> tuple[Lms, Table]:
    starts = {each: list(islice(_rows(text, each), MOST_TITLE_ROWS)) for each in SEPARATORS}
    for lms in [*KNOWN, PLAIN]:
        for separator, rows in starts.items():
            for count, (_, header) in enumerate(rows, 1):
                if lms.owns(set(map(plain_heading, header))):
                    below = islice(_rows(text, separator), count, None)
                    return lms, _table(lms, header, list(below), separator)
    raise ValueError(
        "no row has the English headings of Canvas, Moodle, Blackboard, Brightspace or "
        "Gradescope, or a heading 'username' or 'email'"
    )


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for row in reader:
        if any(cells := [cell.strip() for cell in row]):
            yield reader.line_num, cells


def _table(lms: Lms, header: list[str], rows: list[tuple[int, list[str]]], separator: str) -> Table:
    for line, row in rows:
        if any(row[len(header) :]):
            raise ValueError(f"line {line} has more cells than there are headings")
    spelling = {plain_heading(heading): heading for heading in lms.headings}
    named = [index for index, heading in enumerate(header) if heading]
    return Table(
        [spelling.get(plain_heading(header[index]), header[index]) for index in named],
        [[row[i] if i < len(row) else "" for i in named] for _, row in rows if row != header],
        separator,
    )


def remember_roster(gradebook: Gradebook, roster: Roster) -> None:
    """The caller commits."""
    stored = {"lms": roster.lms.name, "file": roster.file, "table": vars(roster.table)}
    set_setting(gradebook, roster.assignment, "roster", stored)
    set_setting(gradebook, "", "latest_roster", roster.assignment)


def recall_roster(gradebook: Gradebook, assignment: str) -> Roster | None:
    """The one given for this assignment, or else the last one given for any."""
    for scope in (assignment, get_setting(gradebook, "", "latest_roster")):
        if scope and (stored := get_setting(gradebook, scope, "roster")):
            return Roster(BY_NAME[stored["lms"]], Table(**stored["table"]), stored["file"], scope)
    return None
