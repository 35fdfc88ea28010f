"""Filling one column of a roster with final marks, for the LMS to import."""

from collections import defaultdict
from dataclasses import dataclass, field

from nbgrader.api import Gradebook

from ..model.assignment import Assignment
from ..record.receipts import Receipt, load_receipts
from ..record.result import Result, Status
from .matching import Matcher, NoMatch
from .names import squash
from .roster import Roster
from .systems import BY_NAME
from .systems.base import Column, Person, Sender
from .table import NUMBER, as_number, as_text, read_number, write_rows
from .times import is_before, is_same_time
from .worksheet import Worksheet, date_for_importer

Marks = dict[Person, tuple[Result, str]]

NAMES = ("student", "firstname", "lastname", "surname", "fullname")  # no LMS matches on these
EXCUSED = ("ex", "excused", "exempt")
NOT_OURS = "replaces a mark in Moodle that rsq did not write"
CHANGED_THERE = (
    "changed in Moodle to a mark that rsq did not write. To replace it, empty its cell in the "
    "worksheet and export again"
)
USED_UP = (
    "changed since the last export, so Moodle skips it if that one was uploaded. Download a fresh "
    "worksheet, and export again with it as --roster"
)


@dataclass
class Upload:
    content: bytes = b""
    written: int = 0
    replaced: list[str] = field(default_factory=list)
    to_check: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by reason
    left: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    needs_a_person: bool = False

    def withhold(self, reason: str, *students: str) -> None:
        self.left[reason] += students
        self.needs_a_person = True


def fill_in(
    gradebook: Gradebook,
    assignment: Assignment,
    results: list[Result],
    roster: Roster,
    column: Column,
    whole: bool,
) -> Upload:
    """Write the final marks into the roster's column, and note who gets none.

    Unless `whole`, the upload has only the new marks. An old roster's other cells, blanks included,
    would overwrite what has been entered in the LMS since.
    """
    lms, table, upload = roster.lms, roster.english, Upload()
    marks = _marks(gradebook, assignment, results, roster, column, upload, is_fresh=whole)
    if (dates := lms.date_column(table)) is not None:
        worksheet = Worksheet(gradebook, assignment.name)
        marks = _check_worksheet(worksheet, roster, column, dates, marks, upload, is_fresh=whole)
    decimal_mark = _decimal_mark(roster)
    names = {index for index, heading in enumerate(table.header) if squash(heading) in NAMES}
    rows = [roster.table.header, *lms.preamble(table)]
    for person, cells in roster.rows:
        row = [as_text(cell) if index in names else cell for index, cell in enumerate(cells)]
        result, mark = marks.get(person, (None, ""))
        if result:
            before, row[column.index] = row[column.index], mark.replace(".", decimal_mark)
            if read_number(before) not in (None, float(mark)):
                upload.replaced.append(f"{result.student}: {before} -> {mark}")
            if result.penalty and lms.on_penalties:
                upload.to_check[lms.on_penalties].append(result.student)
        if dates is not None and table is not roster.table:
            row[dates] = date_for_importer(row[dates])
        if result or whole:
            rows.append(row)
    if not whole:
        kept = sorted({*lms.identity_columns(table), column.index})
        rows = [[row[index] for index in kept] for row in rows]
    separator = table.separator if table.separator in lms.separators else ","
    encoding = "utf-8-sig" if table.encoding == "utf-16" and separator != "\t" else table.encoding
    upload.content = write_rows(rows, separator, lms.quotes_all).encode(encoding)
    upload.written = len(marks)
    return upload


def _marks(
    gradebook: Gradebook,
    assignment: Assignment,
    results: list[Result],
    roster: Roster,
    column: Column,
    upload: Upload,
    is_fresh: bool,
) -> Marks:
    """Return the mark of each row that gets one, and note in `upload` why the others do not."""
    receipts = load_receipts(gradebook, assignment.name)
    theirs = _by_person(results, receipts, roster, upload)
    scale = (column.points or 0) / (sum(assignment.points.values()) or 1)
    lms, marks = roster.lms, {}
    for person, cells in roster.rows:
        result, before = theirs.get(person), cells[column.index]
        if result is None or result.score is None or before.lower() in EXCUSED:
            status = result.status if result else Status.NOT_HANDED_IN
            if not person.is_test:
                why = "excused in the LMS" if before.lower() in EXCUSED else status
                upload.left[why].append(result.student if result else person.username)
            continue
        student, mark = result.student, as_number(result.score * scale, 2)
        receipt = receipts.get(student)
        if receipt and _is_out_of_date(receipt, person.handed_in.time):
            upload.withhold("handed in again since rsq collect", student)
        elif obstacle := lms.obstacle(roster.english.record(cells), before, float(mark)):
            upload.withhold(obstacle, student)
        elif receipt and lms.is_anonymous(receipt.name) and not is_fresh:
            upload.withhold(lms.while_anonymous, student)
        else:
            marks[person] = result, mark
    return marks


def _check_worksheet(
    worksheet: Worksheet,
    roster: Roster,
    column: Column,
    dates: int,
    marks: Marks,
    upload: Upload,
    is_fresh: bool,
) -> Marks:
    """Return the marks without those that would undo a teacher's change."""
    kept = {}
    for person, cells in roster.rows:
        if person not in marks:
            continue
        (result, mark), number, cell = marks[person], person.lms_id, cells[column.index]
        if read_number(cell) not in (None, float(mark)):
            named = f"{result.student} ({cell})"
            if worksheet.was_changed_in_moodle(number, cell):
                upload.withhold(CHANGED_THERE, named)
                continue
            if not worksheet.is_ours(number, cell):
                upload.to_check[NOT_OURS].append(named)
        if worksheet.is_used_up(number, cells[dates], mark):
            upload.to_check[USED_UP].append(result.student)
            upload.needs_a_person |= not is_fresh
        worksheet.note(number, cells[dates], cell, mark, is_fresh)
        kept[person] = result, mark
    worksheet.save()
    return kept


def _is_out_of_date(receipt: Receipt, time: str) -> bool:
    """Say whether the roster tells of a later attempt that was never collected."""
    is_seen = any(is_same_time(time, each) for each in receipt.seen.values())
    return is_before(receipt.time, time) and not is_seen


def _decimal_mark(roster: Roster) -> str:
    numbers = (NUMBER.fullmatch(cell) for row in roster.table.rows for cell in row)
    return next((found[1] for found in numbers if found and found[1]), ".")


def _by_person(
    results: list[Result], receipts: dict[str, Receipt], roster: Roster, upload: Upload
) -> dict[Person, Result]:
    matcher = Matcher(roster.lms, [person for person, _ in roster.rows])
    claims = defaultdict(list)
    for result in results:
        if result.status == Status.NOT_HANDED_IN:
            continue
        student, receipt = result.student, receipts.get(result.student)
        try:
            keys = (student, result.email, result.lms_id)
            person = matcher.filed_as(student) or matcher.by_keys(keys)
            if not person and receipt and not receipt.matched:  # collected with no roster
                person = matcher.find(Sender(receipt.sender, receipt.name), BY_NAME[receipt.lms])
            if not person:
                raise NoMatch("is not in the roster")
            claims[person].append(result)
        except NoMatch as reason:
            upload.withhold(f"has work, but {reason}", student)
    for person, found in claims.items():
        if len(found) > 1:
            upload.withhold(f"all fit {person.username}", *(result.student for result in found))
    return {person: found[0] for person, found in claims.items() if len(found) == 1}
