"""Tables of text, as an LMS or a spreadsheet saves them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bs4.dammit import UnicodeDammit

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
NUMBER = re.compile(r"-?\d+(?:([.,])\d+)?")


@dataclass
class Table:
    """Its fields are stored by name. Every row is as long as the header."""

    header: list[str]
    rows: list[list[str]]
    separator: str = ","
    encoding: str = "utf-8"

    def records(self) -> Iterator["Record"]:
        headings = [plain_heading(heading) for heading in self.header]
        for row in self.rows:
            yield Record(zip(reversed(headings), reversed(row), strict=True))  # the first wins


class Record(dict[str, str]):
    """A row, by its plain headings."""

    def first_of(self, *headings: str) -> str:
        return next(filter(None, map(self.get, headings)), "")


def plain_heading(heading: str) -> str:
    """'SIS Login ID' and 'sis_login_id' are both 'sisloginid'."""
    return re.sub(r"[\W_]", "", heading.casefold())


def decode(content: bytes, otherwise: str = "windows-1252") -> str:
    text = UnicodeDammit(content, user_encodings=["utf-8", otherwise]).unicode_markup
    return unicodedata.normalize("NFC", text or "")


def write_rows(rows: Iterable[Sequence[str]], separator: str = ",", quote_all: bool = False) -> str:
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)  # type: ignore[arg-type]
    return text.getvalue()


def read_number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else None


def as_text(text: str) -> str:
    """A spreadsheet shows this, where it might have run `text` as a formula."""
    return f"'{text}" if text.lstrip(" ").startswith(FORMULA_STARTS) else text


def as_number(value: float | None, places: int = 6, decimal_mark: str = ".") -> str:
    if value is None:
        return ""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".").replace(".", decimal_mark)
