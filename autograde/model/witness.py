"""The notebook as the student saved it, which shows what each cell did on their own machine."""

import errno
import re
from dataclasses import dataclass, field
from typing import Any

from rsq_helpers.grader import OBSERVATION, STUDENT_ID

from ..support.errors import REFUSED
from .graded import first_error
from .handout import Cell, Handout

CELLS_OWN_LINE = re.compile(r'File "<ipython-input[^"]*", line (\d+)')
# pandas 3 warns in this way of an assignment that it has ignored, and that pandas 2 carried out.
WARNING_OF_AN_ERROR = re.compile(r"(?m):\d+: (\w+Error): (.*)")


@dataclass(frozen=True)
class Error:
    name: str
    message: str = ""
    line: int = 0  # of its cell; 0 if that is not known
    traceback: tuple[str, ...] = ()
    is_caught: bool = False  # by a check, which tells of it in words
    is_hidden: bool = False  # raised by a hidden input, which the student could not try

    def __str__(self) -> str:
        return f"{self.name}: {self.message.strip().partition(chr(10))[0][:200]}".strip(": .")

    @property
    def is_of_an_import(self) -> bool:
        return self.name in ("ImportError", "ModuleNotFoundError")

    @property
    def is_of_syntax(self) -> bool:
        return self.name in ("SyntaxError", "IndentationError", "TabError")


def errors_in(cells: list[Cell]) -> dict[int, Error]:
    """Gives the errors of a notebook that has just been run, by the cell's position."""
    return {at: error for at, cell in enumerate(cells) if (error := _error_in(cell))}


def _error_in(cell: Cell) -> Error | None:
    """Gives what stopped the cell, or the function that its check called."""
    for output in reversed(cell.get("outputs", ())):
        match output.get("data", {}).get(OBSERVATION):
            case {"error": {"ename": str(name), "evalue": str(message), **more}}:
                is_refused = more.get("errno") in (errno.EACCES, errno.EPERM)
                lines: tuple[str, ...] = (REFUSED,) if is_refused else ()
                return Error(name[:100], message[:1000], 0, lines, True, bool(more.get("hidden")))
            case {"question": question} if question != STUDENT_ID:
                return None  # a check always raises once it has reported
    if not (raised := first_error(cell)):
        warnings = (
            each["text"] for each in cell.get("outputs", ()) if each.get("name") == "stderr"
        )
        return error_warned_of("".join(warnings))
    lines = tuple(raised["traceback"])
    found = CELLS_OWN_LINE.search("\n".join(lines))
    code = cell["source"].lstrip()
    # IPython drops blank lines at the top, and gives all of a cell magic as line 1.
    blank = cell["source"].removesuffix(code).count("\n")
    line = int(found[1]) + blank if found and not code.startswith("%%") else 0
    return Error(raised["ename"], raised["evalue"], line, lines)


def error_warned_of(stderr: str) -> Error | None:
    found = WARNING_OF_AN_ERROR.search(stderr[:10_000])
    return Error(found[1][:100], found[2]) if found else None


@dataclass(frozen=True)
class SavedRun:
    """One cell that the student ran."""

    count: int = 0  # Jupyter's, which shows the order; 0 if the editor keeps none
    error: Error | None = None
    shown: str = ""  # the start of its text, in which a check tells of an error


@dataclass(frozen=True)
class Witness:
    runs: dict[str, SavedRun] = field(default_factory=dict)  # by the cell's text
    python: str = ""  # the student's version, if the notebook records it

    def run_of(self, handout: Handout, cell: Cell) -> SavedRun | None:
        slot = handout.slot_of(cell)
        return self.runs.get(cell["source"]) or (
            self.runs.get(slot.released) if slot and slot.is_locked else None
        )

    def saw(self, handout: Handout, cell: Cell, error: Error) -> bool:
        """Whether the cell raised the same error for the student."""
        if not (run := self.run_of(handout, cell)):
            return False
        if run.error is None:
            return error.is_caught and error.name in run.shown
        if error.is_of_an_import:  # after the bracket comes a path on one machine or the other
            return run.error.message.partition(" (")[0] == error.message.partition(" (")[0]
        return run.error.name == error.name

    def got_past(self, handout: Handout, cell: Cell, error: Error) -> bool:
        """Whether the line that stops here is one that ran cleanly for the student."""
        run, slot = self.run_of(handout, cell), handout.slot_of(cell)
        if not run or run.error or error.is_hidden or self.saw(handout, cell, error):
            return False
        if slot and slot.is_answer and slot.is_blank(cell["source"]):
            return False
        if slot and cell["source"] not in self.runs:  # it has hidden tests
            if error.is_caught:
                return "check." in slot.released
            line = cell["source"].split("\n")[error.line - 1 : error.line]
            return bool(line) and line[0] in slot.released.split("\n")
        return True


def python_of(metadata: dict[str, Any]) -> str:
    match metadata.get("language_info"):
        case {"name": "python", "version": str(version)} if re.fullmatch(r"[\w.+]{1,16}", version):
            return version
    return ""
