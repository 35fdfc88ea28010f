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


def set_up(shell: "ZMQInteractiveShell", setup: dict[str, Any], given: Path | None = None) -> None:
    """A fork server has been rehearsed, and has some of the assignment's files in `given`."""
    from .surroundings import prepare_interpreter

    import_module("rsq_helpers")  # so that no copy beside a notebook takes its place
    for statement in setup["imports"]:
        # One that fails does so again in the notebook. pandas looks for `get_ipython` as it loads.
        with suppress(Exception), shell.builtin_trap:
            exec(statement, {})
    if given:
        _work_ahead(shell, setup, given)
    elif "matplotlib.pyplot" in sys.modules:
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


def _work_ahead(shell: "ZMQInteractiveShell", setup: dict[str, Any], given: Path) -> None:
    """What every fork would do alike."""
    from .compiling import compile_modules
    from .tables import read_tables_ahead

    for module, code in rehearsals.WITH.items():
        if module in sys.modules:
            with rehearsals.unless_it_complains(), shell.builtin_trap:
                exec(code, {})
    shell.compile.learn(setup["given_cells"])
    compile_modules(given)
    read_tables_ahead(given, setup["csv_reads"])


def _draw_figures_quickly(shell: "ZMQInteractiveShell") -> None:
    from .figures import draw_figures_quickly

    shell.enable_matplotlib()  # first, since it sets up the usual way
    draw_figures_quickly(shell)
