"""Making a shell, and doing ahead of a notebook what it would otherwise wait for.

A plain shell gets none of that work: it has nothing loaded ahead, and no library is patched.
"""

import gc
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from IPython.extensions.storemagic import StoreMagics
from traitlets.config import Config

from ..job import ALWAYS_AHEAD
from . import first_uses
from .compiling import Compiler, Transformer
from .csv_ahead import read_tables_ahead
from .interpreter import ZMQInteractiveShell
from .process import prepare_interpreter

# benchmarks/shortcuts.py names a shortcut here, to measure what it gains.
LEFT_OUT = os.environ.get("RSQ_WITHOUT", "").split(",")


def new_shell(home: Path) -> ZMQInteractiveShell:
    prepare_interpreter()
    config = Config(
        HistoryManager={"enabled": False}, InteractiveShell={"display_page": True}, IPKernelApp={}
    )
    shell = ZMQInteractiveShell.instance(config=config, ipython_dir=str(home))
    shell.register_magics(StoreMagics)  # as every kernel does
    return shell


def load_for_any_course(shell: ZMQInteractiveShell) -> None:
    """This is worth its time only in a process that many shells are forked from."""
    for module in ALWAYS_AHEAD:
        import_module(module)
    draw_quickly(shell)
    shell.run_cell("1 / 0")
    shell.run_cell(first_uses.ALWAYS).raise_error()
    shell.reset(new_session=False)
    from .figures import BEFORE_THE_FORK

    _apply(BEFORE_THE_FORK)


def draw_quickly(shell: ZMQInteractiveShell) -> None:
    from .figures import SHORTCUTS

    shell.enable_matplotlib()  # first, since it sets up the usual way
    _apply(SHORTCUTS)


def load(shell: ZMQInteractiveShell, statements: Iterable[str]) -> None:
    for statement in statements:
        # One that fails does so again in the notebook. pandas looks for `get_ipython` as it loads.
        with suppress(Exception), shell.builtin_trap:
            exec(statement, {})


def use_libraries(shell: ZMQInteractiveShell, setup: dict[str, Any], given: Path) -> None:
    """Does what every fork would do alike, for the libraries that have come in since last time."""
    for module in [name for name in first_uses.WITH if name in sys.modules]:
        with first_uses.unless_it_complains(), shell.builtin_trap:
            exec(first_uses.WITH.pop(module), {})
        if module == "pandas" and "read_tables_ahead" not in LEFT_OUT:
            read_tables_ahead(given, setup["csv_reads"])


def compile_ahead(shell: ZMQInteractiveShell, setup: dict[str, Any]) -> None:
    if "Transformer" not in LEFT_OUT:
        shell.input_transformer_manager = Transformer()
    if "Compiler" not in LEFT_OUT:
        shell.compile = Compiler(shell)
        shell.compile.learn(setup["given_cells"])


def finish(shell: ZMQInteractiveShell, setup: dict[str, Any]) -> None:
    """Makes any shell ready for a notebook."""
    if setup["grading"]:
        os.environ["NBGRADER_EXECUTION"] = "autograde"
    shell.user_ns.update(vars(ModuleType("__main__")))  # resetting drops `__spec__` and the like
    shell.execution_count = 1
    shell.modules.enable()
    for name, module in sys.modules.items():  # %autoreload would try to read the grader's files
        if name.partition(".")[0] in ("autograde", "__mp_main__"):
            vars(module).pop("__file__", None)
    gc.freeze()  # or each fork's first collection would copy every page
    gc.set_threshold(20_000)  # a figure makes thousands of objects, and none is garbage yet
    gc.enable()


def _apply(shortcuts: Iterable[Callable[[], None]]) -> None:
    for shortcut in shortcuts:
        if shortcut.__name__ not in LEFT_OUT:
            shortcut()
