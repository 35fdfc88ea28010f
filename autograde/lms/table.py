"""Tables of text, as an LMS or a spreadsheet saves them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
NUMBER = re.compile(r"-?\d+(?:([.,])\d+)?")


@dataclass
class Table:
    """A header and rows of the same length. Its fields are stored by name."""

    header: list[str]
    rows: list[list[str]]
    separator: str = ","
    encoding: str = "utf-8"

    def records(self) -> Iterator["Record"]:
        return map(self.record, self.rows)

    def record(self, row: list[str]) -> "Record":
        headings = map(plain_heading, reversed(self.header))  # of two alike, the first wins
        return Record(zip(headings, reversed(row), strict=True))


class Record(dict[str, str]):
    """A row, by its plain headings."""

    def first_of(self, *headings: str) -> str:
        return next(filter(None, map(self.get, headings)), "")


@lru_cache(maxsize=4096)
def plain_heading(heading: str) -> str:
    """Reduce a heading so that 'SIS Login ID' and 'sis_login_id' are both 'sisloginid'."""
    return re.sub(r"[\W_]", "", heading.casefold())


def write_rows(rows: Iterable[Sequence[str]], separator: str = ",", quote_all: bool = False) -> str:
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)  # type: ignore[arg-type]
    return text.getvalue()


def read_number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else None


def as_text(text: str) -> str:
    """Quote text that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if text.lstrip(" ").startswith(FORMULA_STARTS) else text


def as_number(value: float | None, places: int = 6) -> str:
    if value is None:
        return ""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")
