"""Filling one column of a roster with final marks, for the LMS to import."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from nbgrader import api
from nbgrader.api import Gradebook

from ..assignment import Assignment
from ..errors import CannotRun
from ..record.receipts import load_receipts
from ..record.results import Result, Status
from ..record.tables import get_setting, set_setting
from .matching import Matcher, NoMatch
from .names import squash
from .roster import Roster
from .systems import BY_NAME
from .systems.base import Column, Person, Sender
from .table import NUMBER, as_number, as_text, read_number, write_rows

NAMES = ("student", "firstname", "lastname", "surname", "fullname")  # no LMS matches on these
EXCUSED = ("ex", "excused", "exempt", "n/a")


@dataclass
class Upload:
    content: bytes = b""
    written: int = 0
    replaced: list[str] = field(default_factory=list)
    left: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by reason
    needs_a_person: bool = False


def choose_column(
    gradebook: Gradebook, name: str, roster: Roster, typed: str | None, out_of: float | None
) -> Column:
    """Remembers the choice. The caller commits."""
    header, columns = roster.table.header, roster.lms.columns(roster.table)
    chosen = get_setting(gradebook, "", "columns") or {}
    heading, points = chosen.get(name, (None, None))
    if typed:
        fits = [
            c for c in columns if squash(typed) in map(squash, (header[c.index], c.title, c.id))
        ]
    else:
        fits = [c for c in columns if header[c.index] == heading]
        fits = fits or [c for c in columns if squash(c.title) == squash(name)]
        # Another week's roster may have only that week's column.
        is_free = not any(header[c.index] == taken for c in columns for taken, _ in chosen.values())
        is_own = roster.lms.is_for_one_assignment(roster.table)
        if not fits and len(columns) == 1 and roster.assignment == name and (is_free or is_own):
            fits = columns
    if len(fits) != 1:
        listed = "".join(f"\n  {header[c.index]}" for c in fits or columns) or " none."
        raise CannotRun(
            f"Which column of {roster.file} is {name}? Name it with --column, give a newer "
            f"--roster, or use --plain. The candidates:{listed}"
        )
    column = fits[0]
    if column.refusal:
        raise CannotRun(f"'{column.title}' takes no points: {column.refusal}. Mend it in the LMS.")
    points = out_of or column.points or (points if heading == header[column.index] else None)
    if not points or not 0 < points < float("inf"):
        raise CannotRun(
            f"{roster.file} gives no points for '{column.title}'. Add them: --out-of POINTS"
        )
    set_setting(gradebook, "", "columns", chosen | {name: (header[column.index], points)})
    return replace(column, points=points)


def fill_in(
    gradebook: Gradebook,
    assignment: Assignment,
    results: list[Result],
    roster: Roster,
    column: Column,
    whole: bool,
) -> Upload:
    """Unless `whole`, only the new marks go in: an old roster's other cells, blanks included,
    would overwrite what has been entered in the LMS since."""
    lms, table, upload = roster.lms, roster.table, Upload()
    theirs = _by_person(gradebook, assignment.name, results, roster, upload)
    scale = (column.points or 0) / (sum(assignment.points.values()) or 1)
    separator = table.separator if table.separator in lms.separators else ","
    decimal_mark = _decimal_mark(roster)
    rows = [table.header, *lms.preamble(table)]
    for person, cells in roster.rows:
        row = [
            as_text(c) if squash(h) in NAMES else c
            for h, c in zip(table.header, cells, strict=True)
        ]
        result, before = theirs.get(person), cells[column.index]
        if result is None or result.score is None or before.lower() in EXCUSED:
            status = result.status if result else Status.NOT_HANDED_IN
            if not person.is_test:
                why = "excused in the LMS" if before.lower() in EXCUSED else status
                upload.left[why].append(result.student if result else person.username)
            rows += [row] if whole else []
            continue
        row[column.index] = after = as_number(result.score * scale, 2, decimal_mark)
        if read_number(before) not in (None, read_number(after)):
            upload.replaced.append(f"{result.student}: {before} -> {after}")
        upload.written += 1
        rows.append(row)
    upload.needs_a_person |= Status.NEEDS_A_PERSON in upload.left
    if not whole:
        kept = sorted({*lms.identity_columns(table), column.index})
        rows = [[row[index] for index in kept] for row in rows]
    encoding = "utf-8-sig" if table.encoding == "utf-16" and separator != "\t" else table.encoding
    upload.content = write_rows(rows, separator, lms.quotes_all).encode(encoding)
    return upload


def _decimal_mark(roster: Roster) -> str:
    numbers = (NUMBER.fullmatch(cell) for row in roster.table.rows for cell in row)
    return next((found[1] for found in numbers if found and found[1]), ".")


def _by_person(
    gradebook: Gradebook, name: str, results: list[Result], roster: Roster, upload: Upload
) -> dict[Person, Result]:
    matcher, receipts = Matcher(roster.lms, roster.people(name)), load_receipts(gradebook, name)
    numbers = dict(gradebook.db.query(api.Student.id, api.Student.lms_user_id).all())
    claims = defaultdict(list)
    for result in results:
        if result.status == Status.NOT_HANDED_IN:
            continue
        student, receipt = result.student, receipts.get(result.student)
        try:
            keys = (student, result.email, numbers.get(student, ""))
            person = matcher.filed_as(student) or matcher.by_keys(keys)
            if not person and receipt and not receipt.matched:  # collected with no roster
                person = matcher.find(Sender(receipt.sender, receipt.name), BY_NAME[receipt.lms])
            if not person:
                raise NoMatch("is not in the roster")
            claims[person].append(result)
        except NoMatch as reason:
            upload.left[f"has work, but {reason}"].append(student)
            upload.needs_a_person = True
    for person, found in claims.items():
        if len(found) > 1:
            upload.left[f"all fit {person.username}"] += [result.student for result in found]
            upload.needs_a_person = True
    return {person: found[0] for person, found in claims.items() if len(found) == 1}
