"""Marks that may have been lost to the place where a notebook ran, rather than to its answers.

An error is an obstacle if the saved notebook shows that the same line ran for the student, or if
it is a failed import or a refused call that the student did not meet too.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..model.handout import Cell, Role, name_of
from ..model.holds import Cause, Hold
from ..model.witness import Error, Witness
from ..run.job import IN_SCRATCH
from ..support.errors import AFTER_A_COMMAND, REFUSED
from ..support.limits import how_to_raise
from .notebook import Judged
from .reach import tests_reached

# These come of a wrong answer, or of a variable whose cell has since been deleted.
ALWAYS_OWN = ("AssertionError", "NameError")
OF_SYNTAX = ("SyntaxError", "IndentationError", "TabError")
CURES = {
    "CellTimeoutError": "To allow more, raise c.Execute.timeout in nbgrader_config.py.",
    "MemoryError": how_to_raise("memory_mb"),
    "DiskLimitError": how_to_raise("disk_mb"),
    "ProcessLimitError": how_to_raise("processes"),
    "FileNotFoundError": "If it is the course's data, put it in the assignment's folder, or open "
    "its folder with c.Rsq.read_only.",
    "ModuleNotFoundError": "Install that package where rsq runs. If it is there as an editable "
    "install or on PYTHONPATH, open its folder with c.Rsq.read_only.",
    "ImportError": "Install the package, or the version of it, that the code needs.",
}
IF_REFUSED = "It has no network. Open any folder that the code needs with c.Rsq.read_only."


@dataclass(frozen=True)
class Evidence:
    """One run of a notebook here, beside the student's own."""

    notebook: Judged
    errors: Mapping[int, Error]  # by the cell's position
    witness: Witness
    python: str  # the version here

    def obstacles(self) -> Iterator[tuple[Cell, Hold]]:
        """Gives each cell that the machine stopped, with a hold on the tests that this cost."""
        handout, cells = self.notebook.handout, self.notebook.cells
        lost = {name for name in self.notebook.verdicts if self.notebook.lost_marks(name)}
        own = {at for at, e in self.errors.items() if self.witness.saw(handout, cells[at], e)}
        for at, error in self.errors.items() if lost else ():
            if at not in own and (reason := self._reason(cells[at], error)):
                reached = lost.intersection(tests_reached(handout, cells, self.errors, at, own))
                names = [n for n in self.notebook.verdicts if n in reached and not self._failed(n)]
                tests = {(handout.name, name): self.notebook.scores[name] for name in names}
                again = "Then grade again, or settle it" if cure_for(error) else "Settle it"
                next_step = f"{cure_for(error)} {again} in rsq review.".strip()
                yield cells[at], Hold(Cause.MACHINE, reason, next_step, tests)

    def _reason(self, cell: Cell, error: Error) -> str | None:
        said = IN_SCRATCH.sub("", str(error))
        if package := re.fullmatch(r"No module named '([\w.]{1,80})'", error.message):
            return f"The code imports {package[1]}, which is not installed here."
        if REFUSED in error.traceback:
            return f"The sandbox refused the code ({said})."
        if self.witness.got_past(self.notebook.handout, cell, error) and not self._is_own(error):
            there = f" on Python {self.witness.python}" if self.witness.python else ""
            here = f" on Python {self.python}" if there and self.python else ""
            return f"The code ran for the student{there}, and stops here{here} with {said}."
        if error.is_of_an_import:
            return f"An import fails here with {said}."
        if AFTER_A_COMMAND in error.traceback:
            return f"A command failed here, and then the code stopped with {said}."
        return None

    def _is_own(self, error: Error) -> bool:
        """Code that their own version of Python cannot read was edited after it last ran."""
        is_same_python = self.witness.python.split(".")[:2] == self.python.split(".")[:2]
        return error.name in ALWAYS_OWN or (error.name in OF_SYNTAX and is_same_python)

    def _failed(self, test: str) -> bool:
        """Say whether the student saw this test fail after they last ran every answer above it."""
        handout, cells = self.notebook.handout, self.notebook.cells
        *above, cell = cells[: list(map(name_of, cells)).index(test) + 1]
        last = self.witness.run_of(handout, cell)
        if (
            not (last and last.error)
            or last.error.is_of_an_import
            or last.error.name == "NameError"
        ):
            return False  # or it may have lacked what the test itself needs
        answers = (c for c in above if (slot := handout.slot_of(c)) and slot.role == Role.ANSWER)
        runs = (self.witness.run_of(handout, answer) for answer in answers)
        return all(run and run.count < last.count for run in runs)


def cure_for(error: Error) -> str:
    return IF_REFUSED if REFUSED in error.traceback else CURES.get(error.name, "")
