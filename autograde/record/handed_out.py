"""Every cell and script that students were ever given, in this release or an earlier one."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from nbgrader.api import Gradebook

from ..model.marked_work import CODE
from ..support.files import Files, digest
from . import tables
from .store import Store


@dataclass(frozen=True)
class HandedOut:
    file: str
    text: str
    is_code: bool = True
    cell_id: str = ""


HANDED_OUT = Store(tables.handed_out, HandedOut)


def remember_handed_out(gradebook: Gradebook, assignment: str, files: Files) -> None:
    found = {digest({"": ascii(each).encode()}): each for each in texts_in(files)}
    HANDED_OUT.put(gradebook, {(assignment, key): each for key, each in found.items()})


def load_handed_out(gradebook: Gradebook, assignment: str) -> list[HandedOut]:
    return list(HANDED_OUT.under(gradebook, assignment).values())


def texts_in(files: Files) -> Iterator[HandedOut]:
    for name, content in files.items():
        if name.lower().endswith(CODE):
            yield HandedOut(name, content.decode("utf-8-sig", "replace"))
        elif name.endswith(".ipynb"):
            with suppress(ValueError, LookupError, TypeError):  # releasing repairs a damaged one
                for cell in json.loads(content)["cells"]:
                    is_code = cell["cell_type"] == "code"
                    yield HandedOut(name, "".join(cell["source"]), is_code, cell.get("id", ""))
