"""Carrying what a cell prints and displays to the grader."""

import io
import json
import os
import threading
from base64 import b64encode
from typing import Any, BinaryIO

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher

from ...support.limits import MB
from ..job import Output
from ..outputs import MOST_CHARACTERS, is_a_report, shortened
from . import interrupts
from .widgets import OutputWidgets


class Channel:
    """Until it is connected, all that is sent is dropped."""

    def __init__(self) -> None:
        self.widgets = OutputWidgets()
        self.printed = 0  # characters, since the cell began or was cleared
        self.is_testing = False
        self._file: BinaryIO | None = None
        self._pid, self._most_bytes = 0, 0.0
        self._sending = threading.RLock()
        self._text: list[tuple[str, list[str]]] = []

    def connect(self, file: BinaryIO, output_mb: float) -> None:
        self._file, self._pid, self._most_bytes = file, os.getpid(), output_mb * MB

    @property
    def is_in_a_fork(self) -> bool:
        return self._file is not None and os.getpid() != self._pid

    def print(self, name: str, text: str) -> None:
        """Text waits for the next message, so that a loop of prints costs one write."""
        if self.is_in_a_fork:
            os.write(1, text.encode(errors="replace"))
        elif self.widgets.capturing:
            self.widgets.add({"output_type": "stream", "name": name, "text": text})
        elif text and self._file and self.printed <= MOST_CHARACTERS:
            with self._sending:
                if not self._text or self._text[-1][0] != name:
                    self._text.append((name, []))
                self._text[-1][1].append(text if name == "stderr" else text[: MOST_CHARACTERS + 1])
                self.printed += len(text)
        elif name == "stderr" and self.is_testing:  # it may decide a mark, so all of it is sent
            self._text.append((name, [text]))
            self._write(b"", flush=False)

    def emit(self, output: Output, kind: str = "output") -> None:
        if kind == "output" and self.widgets.capturing:
            return self.widgets.add(output)
        line = _encode({kind: output})
        if len(line) > self._most_bytes:
            line = _encode({kind: shortened(output)})
        # Each flush wakes the grader, so what comes at the end of a cell goes with that end.
        is_last = output["output_type"] != "display_data" or is_a_report(output)
        self._write(line, flush=not is_last or len(line) > io.DEFAULT_BUFFER_SIZE)

    def clear(self, wait: bool) -> None:
        if self.widgets.capturing:
            return self.widgets.clear(wait)
        self.send(clear=wait)
        self.printed = 0

    def send(self, **message: Any) -> None:
        self._write(_encode(message), flush=True)

    def _write(self, line: bytes, flush: bool) -> None:
        if self._file is None or self.is_in_a_fork:
            return
        with self._sending, interrupts.held_back():  # or a timeout could leave half a line
            text, self._text = self._text, []
            for name, parts in text:
                whole = "".join(parts)
                for at in range(0, len(whole), MOST_CHARACTERS):
                    part = whole[at : at + MOST_CHARACTERS]
                    stream = {"output_type": "stream", "name": name, "text": part}
                    self._file.write(_encode({"output": stream}))
            self._file.write(line)
            if flush:
                self._file.flush()


def _plain(value: Any) -> str:
    return b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _encode(message: Any) -> bytes:
    return _to_json(message).encode() + b"\n"


_to_json = json.JSONEncoder(default=_plain, skipkeys=True).encode


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, channel: Channel, name: str, descriptor: int) -> None:
        self._channel, self.name, self._descriptor = channel, name, descriptor

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._channel.print(self.name, text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor


class ResultHook(DisplayHook):
    shell: Any
    exec_result = None  # a plain attribute is quicker than IPython's trait

    def quiet(self) -> bool:  # IPython would look in the history, which tests are kept out of
        cell = self.shell.source
        return ";" in cell and self.semicolon_at_end_of_expression(self.shell.transform_cell(cell))

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        result = {"output_type": "execute_result", "data": format_dict, "metadata": md_dict}
        self.shell.channel.emit(result)


class Publisher(DisplayPublisher):
    shell: Any

    def publish(
        self, data: Any, metadata: Any = None, *args: Any, update: bool = False, **kwargs: Any
    ) -> None:
        output = {"output_type": "display_data", "data": data, "metadata": metadata}
        if display_id := (kwargs.get("transient") or {}).get("display_id"):
            output["display_id"] = display_id
        self.shell.channel.emit(output, "update" if update else "output")

    def clear_output(self, wait: bool = False) -> None:
        self.shell.channel.clear(bool(wait))
