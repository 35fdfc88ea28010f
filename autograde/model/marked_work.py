"""Digests of the work that each hand mark is given for, which are stored in the gradebook.

A digest has two parts. The first is of what the student made, with the id of their own numbers.
The second is of what it showed when it ran.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from ..support.files import Files, read_files
from .assignment import Assignment
from .graded import graded_path, id_used, read_cells
from .handout import Cell, Handout, Role, is_added
from .holds import CellKey

CODE = (".py", ".r", ".m", ".jl", ".sh", ".sql", ".c", ".cpp", ".h", ".java")
ABSENT = "absent"  # the notebook was not handed in
# Addresses, the clock and generated markup differ between two runs of the same code.
OF_THE_RUN = re.compile(
    r"0x[0-9a-fA-F]{6,}|\d\d:\d\d:\d\d(?:\.\d+)?|[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4}"
)
MARKUP = re.compile(r"(?s)<(style|script)\b.*?(?:</\1>|\Z)|<[^<>]*>")


class _Part(NamedTuple):
    """A part holds the digests of one cell that a student can change."""

    made: str
    shown: str


def is_same_work(then: str, now: str) -> bool:
    """Compare two digests. An old one with no second part fits any outputs; an empty one, none."""
    return bool(then) and now.startswith(then)


def has_outputs(digest: str) -> bool:
    return " " in digest


def marked_work(
    assignment: Assignment, notebooks: Mapping[str, list[Cell]], files: Files, handed_in: Files
) -> dict[CellKey, str]:
    """Give a digest for each question.

    `files` are those beside the notebooks once they have run, but a marker sees a picture as it was
    `handed_in`.
    """
    own = files.keys() - assignment.fixed_files.keys()
    modules = _of_contents(files[name] for name in own if name.lower().endswith(CODE))
    work = dict.fromkeys(assignment.points, ABSENT)
    for handout in assignment.handouts:
        cells = notebooks.get(handout.name, [])
        numbers = ascii(id_used(handout, cells))
        for name, made, shown in _questions(handout, cells, files | handed_in):
            uses = "" if handout.named[name].role == Role.WRITTEN else modules
            first = _digest([numbers, uses, *(part.made for part in made)])
            work[handout.name, name] = f"{first} {_digest(part.shown for part in shown)}"
    return work


def work_in_autograded(assignment: Assignment, student: str) -> dict[CellKey, str]:
    """Give the digests of work that was graded with none stored.

    They leave out the outputs, because another grader or version draws the same figure in other
    bytes.
    """
    folder = assignment.course.autograded(student, assignment.name)
    if not folder.is_dir():
        return {}
    notebooks = {
        handout.name: read_cells(graded_path(assignment, student, handout))
        for handout in assignment.handouts
    }
    work = marked_work(assignment, notebooks, read_files(folder, ["*.ipynb", "rsq_helpers"]), {})
    return {key: digest.partition(" ")[0] for key, digest in work.items()}


def _questions(
    handout: Handout, cells: list[Cell], files: Files
) -> list[tuple[str, list[_Part], list[_Part]]]:
    """List each question with the cells whose text counts, and those whose outputs do.

    A written answer is its own cell and those added below it. A test depends on all the code
    above it, and a task on anything that the student did.
    """
    prompts = {slot.released for slot in handout.slots if slot.role == Role.PLAIN}
    found = []
    everything: list[_Part] = []
    code: list[_Part] = []
    answer: list[_Part] = []
    tested: list[_Part] = []  # the latest answer that tests mark
    for cell in cells:
        slot, is_code = handout.slot_of(cell), cell["cell_type"] == "code"
        if not is_added(cell):
            answer = []
        if slot and slot.role == Role.TEST:
            found.append((slot.name, list(code), tested))
        elif slot and slot.role == Role.TASK:
            found.append((slot.name, everything, everything))
        if slot.is_locked if slot else not is_code and cell["source"] in prompts:
            continue
        part = _Part(_digest(_made(cell, files)), _digest(_shown(cell)))
        everything.append(part)
        answer.append(part)
        if slot and slot.role == Role.WRITTEN:
            found.append((slot.name, answer, answer))
        elif is_code:
            code.append(part)
            tested = answer if slot else tested
    return found


def _made(cell: Cell, files: Files) -> Iterator[str]:
    """Yield a cell's text, the pictures pasted into it, and the files that it shows or links to."""
    text = cell["source"]
    yield text
    for _, kinds in sorted((cell.get("attachments") or {}).items()):
        yield from ("".join(kinds[kind]) for kind in sorted(kinds))
    if cell["cell_type"] != "code" or "![" in text or "<img" in text:
        said = f"{text} {unquote(text)}".casefold()
        yield _of_contents(
            content
            for name, content in files.items()
            if not name.endswith(".ipynb") and _is_linked(PurePosixPath(name).name, said)
        )


def _is_linked(name: str, said: str) -> bool:
    name = name.casefold()
    return name in said and bool(re.search(rf"""[(/\\"'<=:] *{re.escape(name)}(?!\w)""", said))


def _shown(cell: Cell) -> Iterator[str]:
    """Yield a cell's outputs, without warnings and tracebacks, which name the folder it ran in."""
    outputs = cell.get("outputs", ())
    printed = "".join("".join(each["text"]) for each in outputs if each.get("name") == "stdout")
    yield OF_THE_RUN.sub("", printed)
    for output in outputs:
        yield output.get("ename", "")
        for kind, data in sorted(output.get("data", {}).items()):
            if kind in ("image/png", "image/jpeg", "image/gif"):
                yield "".join(data)
            elif kind == "image/svg+xml":
                yield "".join(re.findall(r'\sd="([^"]*)"', "".join(data)))
            elif kind.startswith("text/"):
                text = "".join(data)
                yield OF_THE_RUN.sub("", MARKUP.sub("", text) if kind == "text/html" else text)


def _of_contents(contents: Iterable[bytes]) -> str:
    return _digest(sorted({hashlib.sha256(content).hexdigest() for content in contents}))


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]
