"""Removing a student's traces. Their classmates keep the marks and holds that they had."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from nbgrader.api import Gradebook

from ..lms.listed import unlist
from ..model.holds import Cause, Hold
from ..record.assignments import released_names
from ..record.class_results import class_results
from ..record.forgetting import erase_free_pages, keep_hold, remove_student
from ..record.register import registered
from ..record.transactions import transaction
from ..support.errors import CannotRun
from ..support.files import remove_file, walk
from .traces import Traces


def remove(gradebook: Gradebook, traces: Traces, outputs: list[Path]) -> None:
    """Remove the files before the gradebook's rows, so that a stopped run can be repeated."""
    before = dict(_id_holds(gradebook, traces))
    for path in outputs:
        remove_file(path)
    for folder in traces.folders:
        _remove_folder(folder)
    with transaction(gradebook, exclusive=True):
        unlist(gradebook, traces.student)
        remove_student(gradebook, traces.student, traces.reword)
        for key in before.keys() - dict(_id_holds(gradebook, traces)).keys():
            hold = before[key]
            keep_hold(gradebook, *key, replace(hold, reason=traces.reword(hold.reason)))
    erase_free_pages(gradebook)


def _id_holds(gradebook: Gradebook, traces: Traces) -> Iterator[tuple[tuple[str, str], Hold]]:
    """Yield each hold on an id, by assignment and student. Some depend on this student's work."""
    for name in released_names(gradebook):
        with suppress(CannotRun):  # its files have gone, so it has no results
            assignment = registered(gradebook, traces.course, name)
            for result in class_results(gradebook, assignment, reread_work=False):
                holds = (hold for hold in result.holds if hold.cause == Cause.ID)
                yield from (((name, result.student), hold) for hold in holds)


def _remove_folder(folder: Path) -> None:
    if folder.is_symlink():
        folder.unlink()
        return
    for _, entry in list(walk(folder)):
        remove_file(Path(entry))  # which copes with read-only files
    shutil.rmtree(folder)
