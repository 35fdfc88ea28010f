"""Marks that may have been lost to the place where a notebook ran, rather than to its answers."""

import re
from collections.abc import Iterator

from rsq_helpers.marking import Outcome, Verdict

from ..handout import Cell, Role
from .asserts import first_error
from .notebook import Judged, store_verdict, verdict_of

# What the sandbox's refusals look like. A multiprocessing.Manager just hangs up.
REFUSAL = re.compile(
    r"PermissionError|URLError|Connect(ion)?Error|gaierror|Permission denied|^EOFError: $"
)


def refer_refusals(notebook: Judged) -> None:
    """Work that the sandbox stopped may be right, so a person marks the tests that fail next."""
    given = {slot.cell["source"] for slot in notebook.handout.slots if slot.role != Role.TEST}
    refusal = None
    for cell in notebook.cells:
        verdict, error = verdict_of(cell), _error_text(cell)
        # The instructor's own cells did no worse when the solutions were checked.
        if REFUSAL.search(error) and cell["source"] not in given:
            refusal = error.partition(":")[0]
        elif verdict and (found := REFUSAL.search(verdict.message)):  # raised under a check
            refusal = found[0]
        if refusal and (name := _lost_marks(notebook, cell)):
            notebook.scores[name] = None
            message = f"The sandbox may have stopped a right answer ({refusal[:60]})."
            store_verdict(cell, Verdict(Outcome.NOT_RUN, message))


def missing_packages(notebook: Judged) -> Iterator[str]:
    """Those that the notebook imported in vain before it lost marks."""
    missing: list[str] = []
    for cell in notebook.cells:
        said = _error_text(cell) + getattr(verdict_of(cell), "message", "")
        missing += re.findall(r"No module named '(\w{1,60})", said)
        if _lost_marks(notebook, cell):
            yield from missing
            missing = []


def _error_text(cell: Cell) -> str:
    error = first_error(cell)
    return f"{error['ename']}: {error['evalue']}" if error else ""


def _lost_marks(notebook: Judged, cell: Cell) -> str | None:
    """The cell's name, if it is a test that an attempt did not pass."""
    slot, verdict = notebook.handout.slot_of(cell), verdict_of(cell)
    if slot and verdict and slot.points and notebook.scores[slot.name] != slot.points:
        return None if verdict.outcome == Outcome.UNATTEMPTED else slot.name
    return None
