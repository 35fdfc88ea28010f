"""Cells that stop with an error: which variables they left unset, and advice if `my` is missing.

A check does not pass the old value of such a variable.
"""

import ast
import re
import traceback
from contextlib import suppress
from functools import cache
from typing import Any

from . import grader, notebook

# Read line by line, because a cell with a syntax error does not parse.
_SETS = re.compile(r"^(?:def +(\w+)|(\w+) *=(?!=))", re.MULTILINE)

RUN_ALL = (
    "The variable `my` holds your own numbers, and Python forgets it whenever it restarts. "
    "Press Run all, or choose Run ▸ Run All Cells."
)

unset: set[str] = set()


@cache
def watch(shell: Any) -> None:
    shell.events.register("post_run_cell", _after_cell)


def _after_cell(result: Any) -> None:
    if result is None:  # the cell was interrupted before it had a result
        return
    source = result.info.raw_cell
    unset.difference_update(notebook.names_set_by(source))
    if not result.success:
        found = _SETS.findall(_not_reached(source, result.error_in_exec))
        unset.update(function or variable for function, variable in found)


def _not_reached(source: str, error: BaseException | None) -> str:
    """The cell from the statement that failed. A syntax error stops all of it."""
    if error is None:
        return source
    frames = traceback.walk_tb(error.__traceback__)
    line = next((at for frame, at in frames if frame.f_code.co_name == "<module>"), 0)
    source = source.lstrip("\n")  # as IPython does before it counts lines
    with suppress(SyntaxError, ValueError):  # the cell has a magic in it
        line = max((s.lineno for s in ast.parse(source).body if s.lineno <= line), default=0)
    return "\n".join(source.splitlines()[max(line - 1, 0) :])


def _advise(result: Any) -> None:
    error = result and result.error_in_exec
    if isinstance(error, NameError) and error.name == "my" and not grader.mode():
        print(RUN_ALL)


# After a restart, a check imports this module before anything has made `my`.
if _shell := notebook.shell():
    _shell.events.register("post_run_cell", _advise)
