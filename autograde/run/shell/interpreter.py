"""An IPython shell that behaves as a Jupyter kernel does, without the cost of being one."""

import asyncio
import contextvars
import json
import linecache
import os
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO, NoReturn

import comm
from IPython.core.interactiveshell import InteractiveShell

from ...support.limits import Limits
from . import errors, interrupts
from .modules import LocalModules
from .process import BASH, has_children, prepare_process, take_the_keyboard_away
from .publishing import Channel, Publisher, ResultHook, Stream

TEST_IN_HISTORY = "# a test"


class ZMQInteractiveShell(InteractiveShell):
    """It has the name by which notebooks and libraries tell that they are in Jupyter."""

    source = ""
    _root, _a_command_failed = Path(), False
    _reported: BaseException | None = None  # IPython may show one error twice

    def __init__(self, **kwargs: Any) -> None:
        self.channel = Channel()
        super().__init__(displayhook_class=ResultHook, display_pub_class=Publisher, **kwargs)
        self.db = {}  # for %cd and %store; IPython's own is on disk, outside the sandbox
        self.kernel = SimpleNamespace(
            get_parent=lambda *_: {"header": {"msg_id": "cell"}},
            comm_manager=comm.get_comm_manager(),
        )
        comm.create_comm = self.channel.widgets.create_comm
        self.register_magic_function(lambda line: None, magic_name="autosave")
        self.modules = LocalModules()

    def serve(
        self, cells: Iterable[bytes], replies: BinaryIO, root: Path, seed: int, limits: Limits
    ) -> None:
        """Run a notebook in the scratch folder `root`."""
        self._root = root
        prepare_process(root, seed)
        self.channel.connect(replies, limits.output_mb)
        sys.stdout = Stream(self.channel, "stdout", 1)
        sys.stderr = Stream(self.channel, "stderr", 2)
        self._loop, self._context = asyncio.new_event_loop(), contextvars.copy_context()
        asyncio.set_event_loop(self._loop)
        self.channel.send(ready=os.getpid())
        for line in cells:
            self._run(**json.loads(line))
            del line

    def _run(self, source: str, is_test: bool) -> None:
        self.source, self.channel.printed, self._reported = source, 0, None
        threads, cached = threading.active_count(), set(linecache.cache) if is_test else set()
        self.modules.refresh()
        self.channel.is_testing = is_test
        take_the_keyboard_away()
        if is_test and self.history_manager:  # it takes its place in `In`, but keeps its secrets
            self.history_manager.store_inputs(self.execution_count, TEST_IN_HISTORY)
        error = self._run_in_loop(source, store_history=not is_test)
        self.channel.widgets.end_cell()
        if error is not None:
            self._report(error)
        if is_test:
            self.execution_count += 1
            self.source, self.last_execution_result, self._reported = "", None, None
            for name in linecache.cache.keys() - cached:
                del linecache.cache[name]
        self.channel.send(
            done={
                "left_running": threading.active_count() > threads or has_children(),
                "out_of_memory": isinstance(error, MemoryError),
            }
        )

    def _run_in_loop(self, source: str, store_history: bool) -> BaseException | None:
        """Run a cell under an event loop, as a kernel does, and return what it raised."""
        cell = self._loop.create_task(self._cell(source, store_history), context=self._context)
        try:
            interrupts.allow()
            error = self._loop.run_until_complete(cell)
            interrupts.ignore()
        except BaseException as escaped:
            interrupts.ignore()
            error = escaped
            cell.cancel()
            with suppress(BaseException):
                self._loop.run_until_complete(cell)
        return error

    async def _cell(self, source: str, store_history: bool) -> BaseException | None:
        code = self.transform_cell(source) if _may_await(source) else ""
        if code and self.should_run_async(source, transformed_cell=code):
            result = await self.run_cell_async(source, store_history, transformed_cell=code)
            self.events.trigger("post_execute")
            self.events.trigger("post_run_cell", result)
        else:
            result = self.run_cell(source, store_history)
        if self.channel.is_in_a_fork:
            os._exit(0)
        return result.error_before_exec or result.error_in_exec

    def _report(self, error: BaseException) -> None:
        if error is self._reported:
            return
        self._reported = None if self.channel.widgets.capturing else error
        self.channel.emit(errors.describe(error, self._root, self._a_command_failed))

    def should_run_async(self, raw_cell: str, **kwargs: Any) -> bool:
        """Answer without compiling the cell once more, which is how IPython finds out."""
        return _may_await(raw_cell) and super().should_run_async(raw_cell, **kwargs)

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self._report(error)

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        self.showtraceback()

    def ask_exit(self) -> NoReturn:
        raise SystemExit("exit() would end the notebook")

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        """Figures are always drawn into the notebook. With any other backend they would outlast
        their cell, which a test may count on."""
        # Imported before there is a shell, these would not hook into it.
        import matplotlib.pyplot as plt
        from matplotlib_inline.config import InlineBackend

        plt.switch_backend(os.environ["MPLBACKEND"])
        InlineBackend.instance().close_figures = gui in (None, "inline")
        return None, "inline"

    def system(self, cmd: str) -> None:
        """`!command`, without the terminal that IPython would open for it."""
        if cmd.rstrip().endswith("&"):
            raise OSError("Background processes not supported.")
        with subprocess.Popen(
            self.var_expand(cmd, depth=1),
            shell=True,
            executable=BASH,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as process:
            while process.stdout and (text := process.stdout.readline(2**16)):
                sys.stdout.write(text)
        self.user_ns["_exit_code"] = process.returncode
        self._a_command_failed |= process.returncode != 0


def _may_await(source: str) -> bool:
    return "await" in source or "async" in source
