"""Finding the text that a person could read in a file of any kind, with a line for each row."""

import gzip
import html
import io
import json
import logging
import re
import sqlite3
import tarfile
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import Any

from .limits import MB

LARGEST_READ = 20 * MB  # of one file; beyond that it is data
MOST_ROWS = 100_000


def texts_in(content: bytes, depth: int = 3) -> Iterator[str]:
    """Yield the file as it is, then without its markup, and then each file that it packs."""
    text = content[:LARGEST_READ].decode(errors="ignore").replace("\0", "")
    start = text[:1000].lstrip("\ufeff \t\r\n")
    yield text
    with suppress(Exception):  # a damaged file can fail in any way, and shows nothing more
        if start.startswith("<"):
            rows = re.sub(r"\s*</t[dh]>\s*", "\t", text).replace("</tr>", "\n")
            yield html.unescape(re.sub(r"<[^<>]*>", "", rows))
        elif start.startswith("{"):
            yield "\n".join(map(text_of_cell, json.loads(content)["cells"]))
        elif start.startswith("%PDF"):
            from pypdf import PdfReader  # slow to import, and seldom needed

            logging.getLogger("pypdf").disabled = True
            yield "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
        elif start.startswith("SQLite format"):
            yield from _tables(content)
        elif depth:
            for member in _members(content):
                yield from texts_in(member, depth - 1)


def text_of_cell(cell: dict[str, Any]) -> str:
    """Return a notebook cell's source, with whatever text it showed."""
    outputs = cell.get("outputs", ())
    shown = (each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs)
    return "\n".join(map("".join, [cell["source"], *shown]))


def _members(content: bytes) -> Iterator[bytes]:
    """Yield the files in an archive. Workbooks and word processors' files are archives too."""
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = archive.namelist()
            yield "\n".join(names).encode()
            yield from (archive.open(name).read(LARGEST_READ) for name in names)
        if "xl/workbook.xml" in names:
            yield from (sheet.encode() for sheet in _sheets(content))
    elif content.startswith(b"\x1f\x8b"):
        yield gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST_READ)
    else:
        with tarfile.open(fileobj=io.BytesIO(content)) as tar:
            yield from (file.read(LARGEST_READ) for each in tar if (file := tar.extractfile(each)))


def _sheets(content: bytes) -> list[str]:
    import openpyxl  # slow to import, and seldom needed

    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return [_lines(sheet.iter_rows(values_only=True)) for sheet in book.worksheets]


def _tables(content: bytes) -> Iterator[str]:
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(content)
        for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            quoted = name.replace('"', '""')
            yield _lines(database.execute(f'SELECT * FROM "{quoted}"'))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    return "\n".join("\t".join(map(str, row)) for row in islice(rows, MOST_ROWS))
