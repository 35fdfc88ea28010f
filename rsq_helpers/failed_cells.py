"""Cells that stop with an error: which variables they left unset, and advice if `my` is missing.

A check does not pass the old value of such a variable.
"""

import traceback
from functools import cache
from typing import Any

from . import grader, notebook
from .statements import names_set_by, statements_of

RUN_ALL = (
    "The variable `my` holds your own numbers, and Python forgets it whenever it restarts. "
    "Press Run all, or choose Run ▸ Run All Cells."
)

unset: set[str] = set()


@cache
def watch(shell: Any) -> None:
    shell.events.register("post_run_cell", _after_cell)


def _after_cell(result: Any) -> None:
    if result is None or grader.mode() == "autograde":  # an interrupted cell has no result
        return
    statements = statements_of(result.info.raw_cell.lstrip("\n"))  # as IPython counts the lines
    unset.difference_update(names_set_by(statements))
    if not result.success:
        frames = traceback.walk_tb(getattr(result.error_in_exec, "__traceback__", None))
        line = next((at for frame, at in frames if frame.f_code.co_name == "<module>"), 0)
        unset.update(names_set_by(each for each in statements if each.last_line >= line))


def _advise(result: Any) -> None:
    error = result and result.error_in_exec
    if isinstance(error, NameError) and error.name == "my" and not grader.mode():
        print(RUN_ALL)


# After a restart, a check imports this module before anything has made `my`.
if _shell := notebook.shell():
    _shell.events.register("post_run_cell", _advise)
