"""Doing ahead of a notebook what it would otherwise wait for.

Imports are inside the functions, because the file calls must be redirected before them.
"""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any
from warnings import catch_warnings

from . import rehearsals
from .file_calls import redirect_file_calls

if TYPE_CHECKING:
    from .interpreter import ZMQInteractiveShell


def new_shell(home: Path) -> "ZMQInteractiveShell":
    gc.disable()
    redirect_file_calls()
    from traitlets.config import Config

    from .interpreter import ZMQInteractiveShell

    config = Config(
        HistoryManager={"enabled": False}, InteractiveShell={"display_page": True}, IPKernelApp={}
    )
    return ZMQInteractiveShell.instance(config=config, ipython_dir=str(home))


def rehearse(shell: "ZMQInteractiveShell") -> None:
    """Worth its time only in a process that many shells are forked from."""
    for module in ("rsq_helpers.check", "numpy.testing"):
        import_module(module)
    _draw_figures_quickly(shell)
    shell.run_cell("1 / 0")
    shell.run_cell(rehearsals.ALWAYS).raise_error()
    shell.reset(new_session=False)
    from .figures import start_the_first_figure

    start_the_first_figure()


def set_up(shell: "ZMQInteractiveShell", setup: dict[str, Any]) -> None:
    from .surroundings import prepare_interpreter

    is_rehearsed = "matplotlib.pyplot" in sys.modules
    import_module("rsq_helpers")  # so that no copy beside a notebook takes its place
    for statement in setup["imports"]:
        # One that fails does so again in the notebook. pandas looks for `get_ipython` as it loads.
        with suppress(Exception), shell.builtin_trap:
            exec(statement, {})
    for module, code in rehearsals.WITH.items():
        if module in sys.modules and is_rehearsed:
            with suppress(Exception), shell.builtin_trap, catch_warnings(action="ignore"):
                exec(code, {})
    if "matplotlib.pyplot" in sys.modules and not is_rehearsed:
        _draw_figures_quickly(shell)
    if setup["grading"]:
        os.environ["NBGRADER_EXECUTION"] = "autograde"
    shell.user_ns.update(vars(ModuleType("__main__")))  # resetting drops `__spec__` and the like
    shell.execution_count = 1
    shell.read_only = setup["read_only"]
    shell.modules.enable()
    prepare_interpreter()
    gc.freeze()  # or each fork's first collection would copy every page
    gc.set_threshold(20_000)  # a figure makes thousands of objects, and none is garbage yet
    gc.enable()


def _draw_figures_quickly(shell: "ZMQInteractiveShell") -> None:
    from .figures import draw_figures_quickly

    shell.enable_matplotlib()  # first, since it sets up the usual way
    draw_figures_quickly(shell)
