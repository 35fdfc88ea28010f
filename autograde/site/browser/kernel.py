"""What the site adds to JupyterLite's kernel."""

import builtins
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module

from .output import Limiter


def start(before_code: Callable[[], None], after_code: Callable[[], None]) -> None:
    shell = import_module("pyodide_kernel").ipython_shell
    shell.Completer.use_jedi = False  # it is slow to load, and Tab completes without it
    limiter, publisher = Limiter(sys.stderr.write), shell.display_pub
    for stream in (sys.stdout, sys.stderr):
        stream.write = limiter.writing(stream.write)  # type: ignore[method-assign]
    publisher.publish = limiter.displaying(publisher.publish)
    publisher.clear_output = limiter.clearing(publisher.clear_output)
    shell.display_trap.hook = limiter.after_text(shell.displayhook)

    def before_cell(_: object) -> None:
        builtins.input = limiter.after_text(builtins.input)  # the kernel sets it for each cell

    def before() -> None:
        before_code()
        limiter.start_cell()
        _load_advice()

    def after() -> None:
        limiter.flush()
        limiter.start_cell()  # for the figures and messages that follow a cell
        after_code()

    shell.events.register("pre_run_cell", before_cell)
    # These two surround a widget's callback as well as a cell.
    shell.events.register("pre_execute", before)
    shell.events.register("post_execute", after)


@cache
def _load_advice() -> None:
    """Imports the helpers this late so that a copy beside the notebook comes first."""
    with suppress(ImportError):
        import_module("rsq_helpers.failed_cells")
