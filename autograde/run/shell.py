"""An IPython shell that behaves as a Jupyter kernel does, without the cost of being one.

On its channel each message is a line of JSON. It sends {"ready": true}, then for each
{"source": ..., "is_test": ...} any number of {"output": ...} or {"clear": true}, and {"done": ...}.
"""

import ast
import io
import json
import linecache
import os
import resource
import signal
import socket
import subprocess
import sys
import threading
import traceback
from base64 import b64encode
from contextlib import suppress
from typing import Any, NoReturn

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell

from ..limits import MB, Limits
from .job import Output
from .outputs import MOST_CHARACTERS, shortened
from .surroundings import await_cell, prepare_process

MOST_FRAMES = 20


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shell: "Shell", name: str, descriptor: int) -> None:
        self._shell, self.name, self._descriptor = shell, name, descriptor

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._shell.write_text(self.name, text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor


class ResultHook(DisplayHook):
    shell: "Shell"

    def quiet(self) -> bool:  # IPython would look in the history, which tests are kept out of
        return ";" in self.shell.source and self.semicolon_at_end_of_expression(self.shell.source)

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.emit({"output_type": "execute_result", "data": format_dict, "metadata": md_dict})

    def finish_displayhook(self) -> None:
        self._is_active = False


class Publisher(DisplayPublisher):
    shell: "Shell"

    def publish(self, data: Any, metadata: Any = None, *args: Any, **kwargs: Any) -> None:
        self.shell.emit({"output_type": "display_data", "data": data, "metadata": metadata})

    def clear_output(self, wait: bool = False) -> None:
        self.shell.send(clear=True)


class Shell(InteractiveShell):
    source = ""
    kernel = None  # pandas lays out tables as in Jupyter if the shell has this attribute
    _reported: BaseException | None = None  # IPython may show one error twice
    _channel: socket.socket | None = None

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(displayhook_class=ResultHook, display_pub_class=Publisher, **kwargs)
        self._sending = threading.RLock()
        self._text: list[tuple[str, list[str]]] = []
        self._printed = 0
        self.db = {}  # for %cd and %store; IPython's own is on disk, outside the sandbox
        self.loop_runner = await_cell
        self.register_magic_function(lambda line: None, magic_name="autosave")

    def serve(self, channel: socket.socket, limits: Limits) -> None:
        self._channel, self._limits, self._pid = channel, limits, os.getpid()
        sys.stdout, sys.stderr = Stream(self, "stdout", 1), Stream(self, "stderr", 2)
        prepare_process()
        folder = os.getcwd()  # noqa: PTH109
        self.send(ready=True)
        for line in channel.makefile("rb"):
            # Python lists a folder again when its time changes, and cells can outrun that clock.
            sys.path_importer_cache.pop(folder, None)
            self._run(**json.loads(line))
            del line

    def _run(self, source: str, is_test: bool) -> None:
        self.source, self._printed, self._reported = source, 0, None
        threads, cached = threading.active_count(), set(linecache.cache) if is_test else set()
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            result = self.run_cell(source, store_history=not is_test)
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            error = result.error_before_exec or result.error_in_exec
        except BaseException as escaped:
            error = escaped
        if os.getpid() != self._pid:  # the cell forked, and this is the copy
            os._exit(0)
        if error is not None:
            self._report(error)
        if is_test:
            self.source, self.last_execution_result, self._reported = "", None, None
            for name in linecache.cache.keys() - cached:
                del linecache.cache[name]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        self.send(
            done={
                "left_running": threading.active_count() > threads or _has_children(),
                "out_of_memory": isinstance(error, MemoryError)
                and peak > self._limits.memory_mb * MB / 4,
            }
        )

    def write_text(self, name: str, text: str) -> None:
        if self._channel is not None and os.getpid() != self._pid:  # a fork has no channel
            os.write(1, text.encode(errors="replace"))
        elif self._printed <= MOST_CHARACTERS:
            with self._sending:
                if not self._text or self._text[-1][0] != name:
                    self._text.append((name, []))
                self._text[-1][1].append(text[: MOST_CHARACTERS + 1])
                self._printed += len(text)

    def emit(self, output: Output) -> None:
        if self._channel is not None:
            too_large = len(_encode(output)) > self._limits.output_mb * MB
            self.send(output=shortened(output) if too_large else output)

    def send(self, **message: Any) -> None:
        """Printed text waits for the next message, so that a loop of prints costs one write."""
        if self._channel is None or os.getpid() != self._pid:
            return
        with self._sending:
            text, self._text = self._text, []
            printed = [
                {"output": {"output_type": "stream", "name": name, "text": "".join(parts)}}
                for name, parts in text
            ]
            lines = b"".join(_encode(each) + b"\n" for each in [*printed, message])
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # no half lines
            try:
                self._channel.sendall(lines)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def _report(self, error: BaseException) -> None:
        """Python's own traceback takes a hundredth of the time of IPython's coloured one."""
        if error is self._reported:
            return
        self._reported = error
        frames = 0 if hasattr(error, "_render_traceback_") else MOST_FRAMES
        summary = traceback.TracebackException.from_exception(error, limit=-frames)
        summary.stack[:] = [frame for frame in summary.stack if "/IPython/" not in frame.filename]
        lines = "".join(summary.format(chain=False)).splitlines()
        name, message = type(error).__name__, str(summary)
        if isinstance(error, SyntaxError):  # whose own text names the cell's made-up file
            message = f"{error.msg} (line {error.lineno})"
        self.emit({"output_type": "error", "ename": name, "evalue": message, "traceback": lines})

    def transform_cell(self, raw_cell: str) -> str:
        """Looking for magics is slow, and several lines of valid Python have none."""
        if "\n" in raw_cell.strip() and not self.input_transformers_post:
            with suppress(SyntaxError, ValueError):
                ast.parse(raw_cell)
                return raw_cell if raw_cell.endswith("\n") else f"{raw_cell}\n"
        return str(super().transform_cell(raw_cell))

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self._report(error)

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        self.showtraceback()

    def _format_exception_for_storage(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {}  # IPython 9 would format every traceback again, for a history that is not saved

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
        command = self.var_expand(cmd, depth=1)
        self.user_ns["_exit_code"] = subprocess.call(command, shell=True, executable="bash")


def _encode(message: Any) -> bytes:
    def plain(value: Any) -> str:
        return b64encode(value).decode() if isinstance(value, bytes) else str(value)

    return json.dumps(message, default=plain, skipkeys=True).encode()


def _has_children() -> bool:
    with suppress(ChildProcessError):
        return os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None
    return False
