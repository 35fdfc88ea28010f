"""Marks that may have been lost to the place where a notebook ran, rather than to its answers.

An error is an obstacle if the saved notebook shows that the same line ran for the student, or if
it is a failed import or a refused call that the student did not meet too.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rsq_helpers.statements import names_set_by, statements_of

from ..model.handout import Cell, Role, name_of
from ..model.holds import Cause, Hold
from ..model.witness import Error, Witness
from ..run.job import IN_SCRATCH
from ..support.errors import AFTER_A_COMMAND, REFUSED
from ..support.limits import how_to_raise
from .notebook import Judged
from .reach import MISSING_NAME, SETS_ANY_NAME, tests_reached

CURES = {
    "CellTimeoutError": "To allow more, raise c.Execute.timeout in nbgrader_config.py.",
    "MemoryError": how_to_raise("memory_mb"),
    "DiskLimitError": how_to_raise("disk_mb"),
    "ProcessLimitError": how_to_raise("processes"),
    "FileNotFoundError": "If it is the course's data, put it in the assignment's folder, or open "
    "its folder with c.Rsq.read_only.",
    "ModuleNotFoundError": "Install that package where rsq runs, unless it is the student's own "
    "file. If it is an editable install or on PYTHONPATH, open its folder with c.Rsq.read_only.",
    "ImportError": "Install another package or version, if the code needs one.",
}
IF_REFUSED = "It has no network. Open any folder that the code needs with c.Rsq.read_only."


@dataclass(frozen=True)
class Evidence:
    """One run of a notebook here, beside the student's own."""

    notebook: Judged
    errors: Mapping[int, Error]  # by the cell's position
    witness: Witness
    python: str  # the version here
    has_stand_in: bool = False  # a handed-out file was taken for one of the student's own

    def obstacles(self) -> Iterator[tuple[Cell, Hold]]:
        """Gives each cell that the machine stopped, with a hold on the tests that this cost."""
        handout, cells = self.notebook.handout, self.notebook.cells
        lost = {name for name in self.notebook.verdicts if self.notebook.lost_marks(name)}
        own = {at for at, e in self.errors.items() if self.witness.saw(handout, cells[at], e)}
        for at, error in self.errors.items() if lost else ():
            if at not in own and (reason := self._reason(at, error)):
                reached = lost.intersection(tests_reached(handout, cells, self.errors, at, own))
                names = [n for n in self.notebook.verdicts if n in reached and not self._failed(n)]
                tests = {(handout.name, name): self.notebook.scores[name] for name in names}
                again = "Then grade again, or settle it" if cure_for(error) else "Settle it"
                next_step = f"{cure_for(error)} {again} in rsq review.".strip()
                yield cells[at], Hold(Cause.MACHINE, reason, next_step, tests)

    def _reason(self, at: int, error: Error) -> str | None:
        cell, said = self.notebook.cells[at], IN_SCRATCH.sub("", str(error))
        if package := re.fullmatch(r"No module named '([\w.]{1,80})'", error.message):
            return f"The code imports {package[1]}, which is not installed here."
        if REFUSED in error.traceback:
            return f"The sandbox refused the code ({said})."
        if self.witness.got_past(self.notebook.handout, cell, error) and not self._is_own(
            at, error
        ):
            there = f" on Python {self.witness.python}" if self.witness.python else ""
            here = f" on Python {self.python}" if there and self.python else ""
            return f"The code ran for the student{there}, and stops here{here} with {said}."
        if error.is_of_an_import:
            return f"An import fails here with {said}."
        if AFTER_A_COMMAND in error.traceback:
            return f"A command failed here, and then the code stopped with {said}."
        return None

    def _is_own(self, at: int, error: Error) -> bool:
        """Say whether the student's own edits explain an error in a cell that once ran for them."""
        if error.name == "AssertionError":
            return self.notebook.handout.is_test(self.notebook.cells[at]) and not self.has_stand_in
        if error.name == "NameError":
            return self._is_left_over(at, error)
        is_stub = error.name == "NotImplementedError" and not error.message
        return is_stub or (error.is_of_syntax and self._is_same_python)

    def _is_left_over(self, at: int, error: Error) -> bool:
        """Say whether the missing name can only have come from a cell that has since gone.

        A cell that ran for the student may set it in a branch that was not taken here, or unseen,
        as `import *` does. From Python 3.14 the names in a function's annotations need not exist.
        """
        missing, cells = MISSING_NAME.search(error.message), self.notebook.cells
        here = statements_of(cells[at]["source"])
        passed = [each for each in here if each.last_line < error.line]
        failing = here[len(passed) :][:1]
        if not self._is_same_python and any(isinstance(s.node, ast.FunctionDef) for s in failing):
            return False
        may_set_any = bool(SETS_ANY_NAME.search(cells[at]["source"]))
        for before, cell in enumerate(cells[:at]):
            run = self.witness.run_of(self.notebook.handout, cell)
            if run and not run.error and before not in self.errors:
                passed += statements_of(cell["source"])
                may_set_any |= bool(SETS_ANY_NAME.search(cell["source"]))
        if missing is None:
            return True
        in_branches = (each for each in passed if not each.always_sets)
        written = (s for c in cells if c["cell_type"] == "code" for s in statements_of(c["source"]))
        is_unwritten = may_set_any and missing[1] not in names_set_by(written)
        return not (is_unwritten or missing[1] in names_set_by(in_branches))

    @property
    def _is_same_python(self) -> bool:
        return self.witness.python.split(".")[:2] == self.python.split(".")[:2]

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
