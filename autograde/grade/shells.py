"""The fast shell proves itself on the solutions, beside the plain one."""

import base64
import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from PIL import Image

from ..model.handout import Cell
from ..run.job import Job, JobResult, Run
from ..support.errors import NeedsAPerson
from .marking import JudgedWork


@lru_cache(maxsize=1)  # the same for a class, so that its solutions are run once
def in_plain_shell(run: Run) -> Run:
    return lambda job: run(replace(job, plain=True))


def compare_shells(mark: Callable[[Run], JudgedWork], run: Run) -> tuple[JudgedWork, str]:
    """Gives the marks from the plain shell, and what is wrong with the fast one, if anything."""
    runs: list[JobResult] = []

    def in_fast_shell(job: Job) -> JobResult:
        runs.append(run(job))
        return runs[-1]

    try:
        fast = mark(in_fast_shell)
    except NeedsAPerson:
        return mark(in_plain_shell(run)), "your solutions do not get through with them"
    if failure := next((ran.shortcuts_failed for ran in runs if ran.shortcuts_failed), ""):
        return fast, f"they do not work with the libraries that are installed ({failure})"
    if not any(ran.used_shortcuts for ran in runs):
        return fast, ""
    plain = mark(in_plain_shell(run))
    expected, found = dict(_results(plain)), dict(_results(fast))
    differing = [where for where in expected if found.get(where) != expected[where]]
    if differing:  # a cell that draws its own timings differs from itself too
        again = dict(_results(mark(in_plain_shell(run))))
        differing = [where for where in differing if again.get(where) == expected[where]]
    return plain, f"they change the result of {differing[0]}" if differing else ""


def _results(marked: JudgedWork) -> Iterator[tuple[str, object]]:
    """Gives each cell's error, score and pictures."""
    for each in marked.evidence:
        handout = each.notebook.handout
        for at, cell in enumerate(each.notebook.cells):
            slot, error = handout.slot_of(cell), each.errors.get(at)
            result = error and error.name, slot and each.notebook.scores.get(slot.name)
            yield f"{handout.file_name}, cell {at + 1}", (*result, list(_pixels(cell)))


def _pixels(cell: Cell) -> Iterator[object]:
    for output in cell.get("outputs", ()):
        if picture := output.get("data", {}).get("image/png"):
            try:
                image = Image.open(io.BytesIO(base64.b64decode(picture)))
                yield image.size, image.tobytes()
            except (OSError, ValueError):
                yield picture
