"""A file's rows, whether it is text or a workbook. No encoding is guessed."""

import codecs
import csv
import io
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from ..support.limits import MB
from .table import as_number

SEPARATORS = ",;\t|"
MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
ZIP, OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
LARGEST_UNPACKED = 200 * MB
MOST_CELLS = 5_000_000
SAVE_AGAIN = 'Save it as "CSV UTF-8" or as an .xlsx workbook'

Row = tuple[int, list[str]]  # the number of its line, and its cells


class Unreadable(Exception):
    """A table cannot be read. The message ends a sentence that starts with the file's name."""


@dataclass(frozen=True)
class Sheet:
    """One way to read a file: a sheet of a workbook, or text cut at one separator."""

    rows: Callable[[], Iterator[Row]]  # yields the rows that are not empty
    separator: str = ","
    encoding: str = "utf-8"  # for writing it back


def read_sheets(content: bytes, encoding: str | None) -> list[Sheet]:
    if content.startswith(OLD_WORKBOOK):
        raise Unreadable(f"is an old Excel workbook, or needs a password. {SAVE_AGAIN}.")
    if content.startswith(ZIP):
        return [Sheet(partial(_tidy, rows)) for rows in _workbook(content)]
    unicode = next((name for mark, name in MARKS.items() if content.startswith(mark)), "utf-8")
    text = _decode(content, unicode, encoding)
    return [Sheet(partial(_cut, text, each), each, unicode) for each in SEPARATORS]


def _decode(content: bytes, unicode: str, named: str | None) -> str:
    """Decode as Unicode, or else in the named encoding, so that a script can always name one."""
    for encoding in filter(None, (unicode, named)):
        try:
            if "\0" not in (text := content.decode(encoding)):
                return text
        except LookupError:
            raise Unreadable(
                f"cannot be read as '{named}', which is no encoding. Name one such as windows-1250."
            ) from None
        except UnicodeError:
            continue
    raise Unreadable(
        f"is not {named or 'UTF-8 or UTF-16'} text, and a guess could misspell names. "
        f"{SAVE_AGAIN}, or name its encoding: --encoding windows-1252 (Western Europe and the "
        "Americas), windows-1250 (Central Europe), windows-1251 (Cyrillic) and so on."
    )


def _cut(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return _tidy((reader.line_num, row) for row in reader)


def _tidy(rows: Iterable[Row]) -> Iterator[Row]:
    for line, row in rows:
        if any(cells := [unicodedata.normalize("NFC", cell).strip() for cell in row]):
            yield line, cells


def _workbook(content: bytes) -> list[list[Row]]:
    """Read the rows of each visible sheet, starting with the one that was open."""
    import openpyxl  # slow to import, and seldom needed

    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise Unreadable(f"unpacks to over {LARGEST_UNPACKED // MB} MB. Keep only the roster.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
            return [list(_cells(sheet)) for sheet in sheets if sheet.sheet_state == "visible"]
    except Unreadable:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise Unreadable(f"is a zip, but no sound .xlsx workbook. {SAVE_AGAIN}.") from None


def _cells(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    count = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        if (count := count + len(row) + 1) > MOST_CELLS:
            raise Unreadable(f"has a sheet of over {MOST_CELLS:,} cells. Keep only the roster.")
        if row:
            yield line, list(map(_as_shown, row))


def _as_shown(cell: Any) -> str:
    if isinstance(cell.value, datetime) and "h" not in cell.number_format.lower():
        return str(cell.value).removesuffix(" 00:00:00")  # a date alone does not mean midnight
    if type(cell.value) not in (int, float):
        return "" if cell.value is None else str(cell.value)
    is_padded = set(cell.number_format) == {"0"}  # a student number with leading zeros
    return as_number(cell.value).zfill(len(cell.number_format) if is_padded else 0)
