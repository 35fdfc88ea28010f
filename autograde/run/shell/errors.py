"""Reporting an error, with what only the process that raised it can know of its cause."""

import errno
import os
import socket
import subprocess
import traceback
from pathlib import Path
from typing import Any

from ...support.errors import AFTER_A_COMMAND, REFUSED, WHILE_DRAWING
from ..job import Output, error_output
from .csv_ahead import UNSEEN

MOST_FRAMES = 20
SHELL = str(Path(__file__).parent)
# Parts of the names of files that a traceback leaves out.
NOT_SHOWN = ("IPython", SHELL, "<frozen importlib", UNSEEN)


def describe(error: BaseException, root: Path, a_command_failed: bool) -> Output:
    """Python's own traceback takes a hundredth of the time of IPython's coloured one."""
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    is_drawing = any(
        frame.filename.startswith(f"{SHELL}{os.sep}figures")
        or (frame.name == "draw" and "matplotlib" in frame.filename)
        for frame in summary.stack
    )
    shown = [each for each in summary.stack if not any(p in each.filename for p in NOT_SHOWN)]
    del shown[1:-MOST_FRAMES]  # the first is the cell's own line
    summary.stack[:] = [] if hasattr(error, "_render_traceback_") else shown
    message = str(summary)
    if isinstance(error, SyntaxError):  # whose own text names the cell's made-up file
        message = f"{error.msg} (line {error.lineno})"
    causes = {
        WHILE_DRAWING: is_drawing,
        REFUSED: _was_refused(error, root),
        AFTER_A_COMMAND: a_command_failed
        and isinstance(error, OSError | subprocess.SubprocessError),
    }
    lines = "".join(summary.format(chain=False)).splitlines()
    lines += [cause for cause, is_so in causes.items() if is_so]
    return error_output(type(error).__name__, message) | {"traceback": lines}


def _was_refused(error: Any, root: Path) -> bool:
    """Say whether the system refused a call outside the scratch folder, even in a wrapped error."""
    for _ in range(MOST_FRAMES):
        if isinstance(error, socket.gaierror):
            return True
        if isinstance(error, OSError) and error.errno in (errno.EPERM, errno.EACCES, errno.EXDEV):
            is_named = isinstance(error.filename, str) and error.errno == errno.EACCES
            return not (is_named and Path(error.filename).resolve().is_relative_to(root))
        error = error and (error.__cause__ or error.__context__)
    return False
