"""Read x and y from text, as people type it and as spreadsheets put it on the clipboard.

Only lines above the data are ever passed over. Anything that could be read in two ways, or would
lose a point, is refused with its line number.
"""

import csv
import re
from collections import Counter
from textwrap import shorten
from typing import NamedTuple

from rsq_helpers.explorers.headers import are_years, could_be_a_measurement, heads_the_labels
from rsq_helpers.explorers.numerals import MEASURE, is_number, read_columns

MOST_CHARACTERS = 1_000_000
SEPARATORS = "\t;| ,"  # in order of trust: spaces and commas also turn up inside a cell
HOW = "Put one point on each line, x and then y, with a tab, semicolon, comma or space between."

_LABEL = re.compile(r"^ *([xy]) *[=:]\s*", re.IGNORECASE)
_BRACKETED = re.compile(r"(\b[xyXY] ?[=:] ?)?[\[({]([^()\[\]{}]*)[\])}]")
_BETWEEN_BRACKETS = re.compile(r"(?: *\w+ ?[=:])?(?:[ ,;.=()\[\]{}]|\band\b|\b[A-Z]\b)*")
_SPACE_BEFORE_A_UNIT = re.compile(rf"(?<=\d) (?=(?:{MEASURE})(?: |$))")
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.IGNORECASE)


class Points(NamedTuple):
    x: list[float]
    y: list[float]
    names: tuple[str, str]


class Row(NamedTuple):
    line: int
    cells: list[str]
    numeric: list[int]  # the positions of the cells that hold a number

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    def label(self, columns: list[int]) -> str:
        return " ".join(cell for at, cell in enumerate(self.cells) if at not in columns).strip()


def read_points(text: str, decimal_mark: str | None = None) -> Points:
    """Read two columns, or two rows, of numbers. The decimal mark is worked out unless given."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(
            f"That is more than the {MOST_CHARACTERS:,} characters that the calculator takes. "
            "Load the data in a cell and call fit(x, y)."
        )
    # A line with no letter or digit is an empty row, or a rule under a header.
    lines = [
        (number, part)
        for number, line in enumerate(text.replace("\ufeff", "").splitlines(), start=1)
        if re.search(r"[^\W_]", line)
        for part in _out_of_brackets(line)
    ]
    sample = lines[:200]
    separator = max(SEPARATORS, key=lambda mark: len(_with_numbers(_split(sample, mark))))
    rows = _upright(_split(lines, separator))
    columns = _find_columns(rows)
    start = _start_of_data(rows, set(columns))
    if _is_numbered_header(rows[:start], rows[start], rows[start + 1 :], columns):
        start += 1
    for row in rows[start:]:
        _require_one_point(row, columns)
    if separator == "," and not any("," in cell for row in rows[start:] for cell in row.cells):
        decimal_mark = decimal_mark or "."
    cells = [[(row.line, row.cells[column]) for row in rows[start:]] for column in columns]
    x, y = read_columns(cells, decimal_mark)
    names = _names(rows[:start], rows[start], columns)
    if [name.lower() for name in names] == ["y", "x"]:
        return Points(y, x, (names[1], names[0]))
    return Points(x, y, names)


def _out_of_brackets(line: str) -> list[str]:
    """Split "(1, 2), (2, 4)" or "x = [1, 2], y = [2, 4]" into a line for each bracket."""
    parts = [label + inside for label, inside in _BRACKETED.findall(line)]
    is_a_list = _BETWEEN_BRACKETS.fullmatch(_BRACKETED.sub(" ", line))
    return parts if parts and is_a_list else [line]


def _split(lines: list[tuple[int, str]], separator: str) -> list[Row]:
    rows = []
    for number, line in lines:
        label = _LABEL.match(line)
        rest = line[label.end() :] if label else line
        rest = _SPACE_BEFORE_A_UNIT.sub("", rest.strip()) if separator == " " else rest
        try:
            cells = next(csv.reader([rest], delimiter=separator, skipinitialspace=True))
        except csv.Error:  # one enormous cell: this is not the separator
            cells = [rest]
        cells = [cell.strip() for cell in ([label[1]] if label else []) + cells]
        rows.append(_row(number, cells))
    return rows


def _row(line: int, cells: list[str]) -> Row:
    return Row(line, cells, [position for position, cell in enumerate(cells) if is_number(cell)])


def _with_numbers(rows: list[Row]) -> list[Row]:
    return [row for row in rows if len(row.numeric) >= 2]


def _upright(rows: list[Row]) -> list[Row]:
    """Turn a line of x values above a line of y values into two columns."""
    if len(rows) < 2 or _with_numbers(rows) != rows[-2:]:
        return rows
    first, second = rows[-2:]
    named = {first.cells[0].lower(), second.cells[0].lower()} == {"x", "y"}
    if not named and len(first.numeric) == len(second.numeric) == 2:
        return rows
    if len(first.numeric) != len(second.numeric):
        raise ValueError(
            f"Line {first.line} has {len(first.numeric)} numbers and line {second.line} has "
            f"{len(second.numeric)}. Give one y for each x."
        )
    width = max(len(first.cells), len(second.cells))
    pairs = [[first.cell(position), second.cell(position)] for position in range(width)]
    return [_row(first.line, pair) for pair in pairs if any(pair)]


def _find_columns(rows: list[Row]) -> list[int]:
    """Find the two positions at which most rows have a number. A column of names is ignored."""
    layouts = Counter(tuple(row.numeric) for row in _with_numbers(rows))
    if not layouts:
        raise ValueError(f"No line has two numbers on it. {HOW}")
    columns = layouts.most_common(1)[0][0]
    if len(columns) > 2:
        raise ValueError(
            f"There are {len(columns)} columns of numbers, so it is not clear which are x and y. "
            "Paste just those two. If the numbers have commas or spaces in them, put a tab or a "
            "semicolon between x and y."
        )
    return list(columns)


def _start_of_data(rows: list[Row], columns: set[int]) -> int:
    start = next(index for index, row in enumerate(rows) if columns <= set(row.numeric))
    while start and _is_faulty_point(rows[start - 1], columns):
        start -= 1
    return start


def _is_faulty_point(row: Row, columns: set[int]) -> bool:
    """Say whether a row is half a point, a measurement or bare digits, and so is no header."""
    measured = any(could_be_a_measurement(row.cell(column)) for column in columns)
    has_words = any(map(str.isalpha, "".join(row.cells)))
    return measured or bool(columns & set(row.numeric)) or not has_words


def _is_numbered_header(above: list[Row], first: Row, rest: list[Row], columns: list[int]) -> bool:
    """Say whether a line with two numbers, such as "Country 2019 2020", names the columns."""
    if not rest or first.numeric != columns:
        return False
    label, *labels = (row.label(columns) for row in [first, *rest])
    if heads_the_labels(label, labels):
        return True
    x, y = (first.cells[column] for column in columns)
    below = [[row.cell(column) for row in rest] for column in columns]
    if not are_years([x, y]) or x == y or any(map(are_years, below)):
        return False
    if all(labels) and not label:
        return True
    has_header = bool(above) and len(above[-1].cells) == len(first.cells)
    if has_header and not label:
        return False
    # Years, above numbers of which none is even in the thousands.
    in_thousands = (
        re.fullmatch(r"\D*\d[,. ]?\d{3}([.,]\d\d?)?\D*", c) for c in below[0] + below[1]
    )
    if not has_header and not any(in_thousands):
        return True
    raise ValueError(
        f"Line {first.line} could be a header with the years {x} and {y}, or a point. If it is a "
        "header, delete it. If it is a point, move it to the end."
    )


def _require_one_point(row: Row, columns: list[int]) -> None:
    for name, column in zip("xy", columns, strict=True):
        if not row.cell(column):
            raise ValueError(f"Line {row.line} has no {name}. Fill it in, or delete the line.")
        if column not in row.numeric:
            raise ValueError(
                f'Line {row.line} has "{shorten(row.cell(column), 40)}" where {name} should be a '
                "number. Correct it, or delete the line."
            )
    if len(row.numeric) > 2:
        raise ValueError(f"Line {row.line} has {len(row.numeric)} numbers, not two. {HOW}")
    if any(_SUMMARY.fullmatch(cell) for cell in row.cells):
        raise ValueError(f"Line {row.line} is a total or an average, not a point. Delete the line.")


def _names(above: list[Row], first: Row, columns: list[int]) -> tuple[str, str]:
    """Take the names from the line above the data, if it has a cell over each of the data's."""
    if above and len(above[-1].cells) == len(first.cells):
        return above[-1].cell(columns[0]) or "x", above[-1].cell(columns[1]) or "y"
    return "x", "y"
