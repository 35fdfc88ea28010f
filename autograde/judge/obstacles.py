"""Marks that may have been lost to the place where a notebook ran, rather than to its answers."""

import re
import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ..model.graded import first_error
from ..model.handout import Cell, Handout, name_of
from ..model.holds import Cause, Hold
from ..run.machine import ROOTS, obstacle_in
from .notebook import Judged
from .reach import ANYTHING, left_unset, reached_from

MISSING_PACKAGE = re.compile(
    r"No module named '(\w{1,60})'|(?:optional dependency|Import) ['`]?(\w{1,60})['`]?(?:\.|` fail)"
)
# What the sandbox's refusals look like. A multiprocessing.Manager just hangs up.
REFUSAL = re.compile(
    r"PermissionError|URLError|Connect(ion)?Error|gaierror|Permission denied|^EOFError: $"
    r"|Operation not permitted|cross-device link|(?:not|unable to) resolve host|name resolution"
)
ABSENT = {
    "a program": r"command not found|is not recognized as an internal|ExecutableNotFound",
    "a part of Colab": r"google\.colab",
    "a screen": r"no display name|cannot connect to X server",
    "a folder or file": rf"""(?:No such file|not found|cannot find|[Uu]nable to open).*["' ]"""
    rf"(?:/(?:{ROOTS})/(?!rsq-)|[A-Z]:[\\/])|non-existent directory|unable to open database file"
    r"|nltk\.download",
}
UNDEFINED = re.compile(r"name '(\w+)' is not defined")
IMPORTED = re.compile(r"(?m)^\s*(?:import|from) +(\w+)")
# A name that is one slip of the finger from these, or that is a nickname, was never installed.
EVERYDAY = {"matplotlib", "numpy", "pandas", "rsq_helpers", "scipy", "seaborn", "sklearn"}
EVERYDAY |= {"statsmodels", "math", *(name for name in sys.stdlib_module_names if len(name) > 5)}
NICKNAMES = {"np", "pd", "plt", "pyplot", "sns"}
OR_REVIEW = "grade again, or settle it in rsq review."


class Obstacle(NamedTuple):
    reason: str
    next_step: str


def machine_holds(notebook: Judged, harmless: Collection[str]) -> Iterator[Hold]:
    """Work that the machine stopped may be right, so the failed tests that rest on it are held.

    `harmless` has the text of the instructor's cells that also fail for the solutions.
    """
    lost = {name for name in notebook.verdicts if notebook.lost_marks(name)}
    for at, cell in enumerate(notebook.cells):
        if not lost:
            return
        if cell["source"] in harmless and not _is_missed(notebook, cell):
            continue
        if not (obstacle := _obstacle(notebook, cell)):
            continue
        reached = map(name_of, reached_from(notebook.handout, notebook.cells, at))
        if names := [name for name in reached if name in lost]:
            lost.difference_update(names)
            tests = {(notebook.handout.name, name): notebook.scores[name] for name in names}
            yield Hold(Cause.MACHINE, obstacle.reason, obstacle.next_step, tests)


def _is_missed(notebook: Judged, cell: Cell) -> bool:
    """Whether the student's code asked for a name that this cell did not get to set."""
    said = [error["evalue"] for error in filter(None, map(first_error, notebook.cells))]
    said += [verdict.message for verdict in notebook.verdicts.values()]
    missed, unset = set(UNDEFINED.findall("\n".join(said))), left_unset(cell)
    return bool(missed if ANYTHING in unset else missed & unset)


def _obstacle(notebook: Judged, cell: Cell) -> Obstacle | None:
    error, verdict = first_error(cell), notebook.verdicts.get(name_of(cell))
    outputs = cell.get("outputs", ())
    # What is raised under a check shows only in its verdict.
    said = f"{error['ename']}: {error['evalue']}" if error else verdict.message if verdict else ""
    if not error and not verdict and _is_given(notebook.handout, cell):
        return None  # the instructor's code looked for something, and did without
    if error and error["ename"] == "FileNotFoundError" and "_execute_child" in str(error):
        said = "command not found"
    if not said.startswith("AssertionError") and (obstacle := _named_in(said, notebook.handout)):
        return obstacle
    if noted := next(filter(None, map(obstacle_in, outputs)), None):
        return Obstacle(
            noted[:300],
            "If it is the course's data, put it in the assignment's folder, or open its folder "
            f"with c.Rsq.read_only. Then {OR_REVIEW}",
        )
    # A command's complaint, or an error that the code caught and printed.
    printed = "\n".join(out["text"] for out in outputs if out["output_type"] == "stream")
    lines = [line[:300] for line in printed.splitlines()[-200:] if "Warning" not in line]
    return _named_in("\n".join(lines), notebook.handout)


def _named_in(said: str, handout: Handout) -> Obstacle | None:
    if (found := MISSING_PACKAGE.search(said)) and not _is_misspelt(found[1] or found[2], handout):
        return Obstacle(
            f"The code imports {found[1] or found[2]}, which is not installed here.",
            "Install that package where rsq runs and grade again. If it is there as an "
            "editable install or on PYTHONPATH, open its folder with c.Rsq.read_only.",
        )
    if found := REFUSAL.search(said):
        return Obstacle(
            f"The sandbox refused the code ({found[0].rstrip(': ')}).",
            "It has no network. Open any folder that the code needs with c.Rsq.read_only and "
            + OR_REVIEW,
        )
    for what, pattern in ABSENT.items():
        if re.search(pattern, said):
            reason = f"The code uses {what} that the grading machine does not have."
            return Obstacle(reason, f"Provide it and {OR_REVIEW}")
    return None


def _is_misspelt(module: str, handout: Handout) -> bool:
    given = {name for slot in handout.slots for name in IMPORTED.findall(slot.cell["source"])}
    known = EVERYDAY | {name for name in given if len(name) > 4}
    if module in known or module in given:
        return False
    return module in NICKNAMES or any(OSA.distance(module.lower(), n.lower()) <= 1 for n in known)


def _is_given(handout: Handout, cell: Cell) -> bool:
    commands = re.search(r"(?m)^\s*!", cell["source"])  # which fail without an error
    return not commands and any(slot.cell["source"] == cell["source"] for slot in handout.slots)
