"""The class list: an LMS's own export, as it was saved or as a spreadsheet saved it again."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from nbgrader.api import Gradebook

from ..record.lms_files import StoredRoster, load_rosters, save_roster
from ..record.tables import COURSE
from ..support.errors import CannotRun
from ..support.limits import MB
from .names import folder_name
from .spreadsheet import Row, Sheet, Unreadable, read_sheets
from .systems import BY_NAME, KNOWN, PLAIN
from .systems.base import Lms, Person, RosterStatus
from .table import Table, plain_heading
from .times import is_before

LARGEST = 50 * MB
MOST_TITLE_ROWS = 30
EXPORT_AGAIN = "Export it from the LMS again, and give it as it was saved."


@dataclass(frozen=True)
class Roster:
    lms: Lms
    table: Table
    file: str
    assignment: str  # that it was given for

    @cached_property
    def english(self) -> Table:
        """The table under the headings that its LMS gives it in English."""
        return self.lms.in_english(self.table) or self.table

    @cached_property
    def rows(self) -> list[tuple[Person, list[str]]]:
        """Each student once, with their row."""
        found: dict[str, tuple[Person, list[str]]] = {}
        for record, row in zip(self.english.records(), self.table.rows, strict=True):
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

    def section_in(self, row: list[str]) -> str:
        return self.english.record(row).first_of("section", "sections", "sectionname")

    def is_another_assignments(self, assignment: str) -> bool:
        return self.assignment != assignment and self.lms.is_for_one_assignment(self.english)

    def people(self, assignment: str) -> list[Person]:
        people = [person for person, _ in self.rows]
        if self.is_another_assignments(assignment):  # only who they are carries over
            return [
                replace(person, lms_id="", group="", handed_in=RosterStatus()) for person in people
            ]
        return people


def read_roster(path: Path, assignment: str, encoding: str | None = None) -> Roster:
    if not path.is_file():
        raise CannotRun(f"There is no file {path}. Give --roster the LMS's gradebook export.")
    if path.stat().st_size > LARGEST:
        raise CannotRun(f"{path} is over {LARGEST // MB} MB. Export fewer columns from the LMS.")
    try:
        lms, table = _find_table(read_sheets(path.read_bytes(), encoding))
    except Unreadable as cause:
        raise CannotRun(f"{path} {cause}") from None
    except (csv.Error, ValueError) as cause:
        raise CannotRun(f"{path} cannot be read as a roster: {cause}. {EXPORT_AGAIN}") from None
    roster = Roster(lms, table, path.name, assignment)
    if not roster.rows:
        raise CannotRun(f"{path} has headings but no students. {EXPORT_AGAIN}")
    return roster


def _find_table(sheets: list[Sheet]) -> tuple[Lms, Table]:
    starts = [(sheet, list(islice(sheet.rows(), MOST_TITLE_ROWS))) for sheet in sheets]
    for lms in [*KNOWN, PLAIN]:
        for sheet, rows in starts:
            for count, (_, header) in enumerate(rows, 1):
                if lms.owns(set(map(plain_heading, header))):
                    return lms, _table(lms, sheet, header, islice(sheet.rows(), count, None))
                if _is_translated(lms, sheet, header, rows[count:]):
                    table = _table(lms, sheet, header, islice(sheet.rows(), count, None))
                    if lms.in_english(table) is None:
                        raise ValueError(f"it starts like {lms.name}'s, but later rows differ")
                    return lms, table
    raise ValueError(
        "it is not laid out like Moodle's files, and no row has the English headings of Canvas, "
        "Blackboard, Brightspace or Gradescope, or a heading 'username' or 'email'"
    )


def _is_translated(lms: Lms, sheet: Sheet, header: list[str], rows: list[Row]) -> bool:
    try:
        return lms.in_english(_table(lms, sheet, header, rows)) is not None
    except ValueError:
        return False


def _table(lms: Lms, sheet: Sheet, header: list[str], rows: Iterable[Row]) -> Table:
    is_english = lms.owns(set(map(plain_heading, header)))
    spelling = {plain_heading(heading): heading for heading in lms.headings if is_english}
    named = [index for index, heading in enumerate(header) if heading]
    headings = [spelling.get(plain_heading(header[index]), header[index]) for index in named]
    table = Table(headings, [], sheet.separator, sheet.encoding)
    for line, row in rows:
        if any(row[len(header) :]):
            raise ValueError(f"line {line} has more cells than there are headings")
        if row != header:
            table.rows.append([row[index] if index < len(row) else "" for index in named])
    return table


def remember_roster(gradebook: Gradebook, roster: Roster) -> None:
    """Store the roster, unless it is an older worksheet than the one that is stored."""
    if _is_older(roster, recall_roster(gradebook, roster.assignment)):
        return
    serial = 1 + max((each.serial for each in load_rosters(gradebook).values()), default=0)
    stored = StoredRoster(roster.lms.name, roster.file, vars(roster.table), serial)
    save_roster(gradebook, roster.assignment, stored)


def _is_older(roster: Roster, other: Roster | None) -> bool:
    people = other.people(roster.assignment) if other else []
    times = {person.lms_id: person.handed_in.time for person in people}
    return any(is_before(p.handed_in.time, times.get(p.lms_id, "")) for p, _ in roster.rows)


def recall_roster(gradebook: Gradebook, assignment: str) -> Roster | None:
    """Return the roster given for this assignment, or else the last one given for another.

    One that `rsq markers` was given comes last, since it may be only a table of sections.
    """
    rosters = remembered_rosters(gradebook)
    others = [roster for name, roster in rosters.items() if name != COURSE]
    return rosters.get(assignment) or (others[-1] if others else rosters.get(COURSE))


def remembered_rosters(gradebook: Gradebook) -> dict[str, Roster]:
    """Return the stored rosters by assignment, with the last one given at the end."""
    return {
        name: Roster(BY_NAME[stored.lms], Table(**stored.table), stored.file, name)
        for name, stored in load_rosters(gradebook).items()
    }
