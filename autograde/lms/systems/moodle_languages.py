"""Finding what the columns of Moodle's files mean, in any language, from what they hold.

The order of a worksheet's columns is fixed by mod/assign/gradingtable.php:

    identifier, [name, identity...], status, [from, due, cut-off], [group], [marker],
    grade, maximum or scale, [workflow], can be changed, [submitted, text...], graded, feedback...

and that of a gradebook export by grade/export/txt:

    first name, last name, identity..., "Kind: title (display)"..., time of the download
"""

import re

from ..table import Table, read_number
from ..times import has_date

PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")
BETWEEN_PARTS = re.compile(r"\s[-–—](?=\s|$)")  # of a status
ITEM = re.compile(r"(?P<kind>[^:：]+[:：] ?)?(?P<title>.+?) ?[(（][^()]+[)）]")
NO = {  # the word for a grade that cannot be changed, which the layout cannot tell
    *("no", "nein", "non", "não", "nee", "nej", "nei", "ne", "nie", "nem", "nu", "ei", "ez"),
    *("ingen", "hayır", "tidak", "нет", "ні", "не", "όχι", "否", "아니오", "لا", "نہیں", "לא"),
}

Cells = tuple[str, ...]
Meanings = dict[int, str]  # English headings, by column


def english_header(table: Table) -> list[str] | None:
    """Return English headings for a table laid out as a worksheet or a gradebook export."""
    columns = list(zip(*table.rows, strict=True))
    if len(columns) < 5 or any(read_number(heading) is not None for heading in table.header):
        return None
    meanings = _worksheet(columns) or _gradebook(table.header, columns)
    return [meanings.get(index, "") for index in range(len(columns))] if meanings else None


def _worksheet(columns: list[Cells]) -> Meanings:
    words = {found and found[1] for found in map(PARTICIPANT.fullmatch, columns[0])}
    if len(words) > 1 or None in words:
        return {}
    times = [index for index, cells in enumerate(columns) if _are_dates(cells, otherwise="-")]
    for submitted in (time for time in times if time >= 5):
        for most in (submitted - 2, submitted - 3):
            heading = _kind_of_maximum(columns[most - 1], columns[most])
            if heading and most > 2 and all(columns[submitted - 1]):
                graded = next((time for time in times if time > submitted), submitted)
                return _before_the_grade(columns[: most - 1], columns[submitted]) | {
                    most - 1: "Grade",
                    most: heading,
                    submitted - 1: "Grade can be changed",
                    submitted: "Last modified (submission)",
                    graded: "Last modified (grade)",
                }
    return {}


def _kind_of_maximum(grades: Cells, maximums: Cells) -> str:
    if len(set(maximums)) > 1:
        return ""
    if read_number(maximums[0]) and all(read_number(c) is not None for c in grades if c.strip("-")):
        return "Maximum Grade"
    return "Scale" if "\n" in maximums[0] else ""


def _before_the_grade(columns: list[Cells], submitted: Cells) -> Meanings:
    email = _email(columns)

    def likeness_to_status(index: int) -> tuple[bool, ...]:
        cells = columns[index]
        states = [BETWEEN_PARTS.split(cell)[0] for cell in cells]
        absent = {state for state, time in zip(states, submitted, strict=True) if time == "-"}
        present = {state for state, time in zip(states, submitted, strict=True) if time != "-"}
        return (
            all(cells) and not _are_dates(cells) and not re.search(r"\d", "".join(states)),
            any(BETWEEN_PARTS.search(cell) and has_date(cell) for cell in cells),
            absent.isdisjoint(present) and len(set(states)) <= 4,
            any(map(BETWEEN_PARTS.search, cells)),
            len(set(states)) < len(states),
            index > 1,
        )

    status = max(range((email or 0) + 1, len(columns)), key=likeness_to_status, default=0)
    meanings, after = {status: "Status", 0: "Identifier"}, status + 1
    if status > 1:
        meanings |= {1: "Full name"} | _identity(columns[:status])
    if len(dates := columns[after : after + 3]) == 3 and all(map(_are_dates, dates)):
        meanings[after + 1], after = "Due date", after + 3
    return meanings | {after: "Group"}  # if there is none, the grade takes this place


def _gradebook(header: list[str], columns: list[Cells]) -> Meanings:
    if not all(re.fullmatch(r"[12]\d{9}", cell) for cell in columns[-1]):
        return {}
    items = {
        index: found
        for index, cells in enumerate(columns)
        if (found := ITEM.fullmatch(header[index]))
        and index > (_email(columns) or 2)
        and all(cell == "-" or read_number(cell) is not None for cell in cells)
    }
    if not items or not (identity := _identity(columns[: min(items)])):
        return {}
    if not items[max(items)]["kind"]:  # the course's total
        del items[max(items)]
    marks = {index: f"Item: {found['title']} (Real)" for index, found in items.items()}
    last = {len(columns) - 1: "Last downloaded from this course"}
    return {0: "First name", 1: "Last name"} | identity | marks | last


def _identity(columns: list[Cells]) -> Meanings:
    """Find the columns of emails and of ids, which vary by site. A username serves as an id."""
    meanings = {email: "Email address"} if (email := _email(columns)) else {}
    for index, cells in enumerate(columns[2:], 2):
        filled = [cell for cell in cells if cell]
        is_unique = len(set(filled)) == len(filled) > len(cells) / 2
        if index != email and is_unique and not any(" " in cell for cell in filled):
            return meanings | {index: "ID number"}
    return meanings


def _email(columns: list[Cells]) -> int | None:
    for index, cells in enumerate(columns[1:], 1):
        if any(cells) and all(re.fullmatch(r"[^@\s]+@\S+", cell) for cell in cells if cell):
            return index
    return None


def _are_dates(cells: Cells, otherwise: str = "") -> bool:
    return all(c == otherwise or (has_date(c) and not BETWEEN_PARTS.search(c)) for c in cells)
