"""Supervising one shell: this sends it cells, gathers outputs and enforces the limits."""

import json
import signal
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

import psutil

from ..support.limits import MB, Limits
from .job import Code, Output, error_output
from .outputs import CellOutputs
from .scratch import Scratch

WATCH_EVERY = 0.1  # seconds
GRACE = 1.0  # seconds that a cell has to stop once it is interrupted
MOST_STRETCH = 10  # times a limit that a cell may take on the clock of an overloaded machine


class ShellProcess(Protocol):
    """A shell that is ready for its first cell."""

    pid: int

    def send(self, line: bytes) -> None: ...

    def receive(self, seconds: float) -> tuple[bytes, bytes]:
        """Return what has come on the terminal and the channel. Raises EOFError once it ends."""

    def interrupt(self) -> None: ...

    def usage(self) -> tuple[int, int]:
        """Count the shell's processes, and the bytes of memory that the system does not limit."""

    def seconds_queued(self) -> float:
        """Say how long the shell has waited for a processor so far."""

    def end(self) -> int:
        """Stop the shell and all that it started, and return its exit status."""


class ShellLost(Exception):
    """The shell cannot go on. The arguments are an error's name and message."""


@dataclass(frozen=True)
class CellResult:
    outputs: list[Output]
    seconds: float
    shell_lost: bool = False
    left_running: bool = False  # threads or processes that the cell started


class Supervisor:
    def __init__(self, shell: ShellProcess, scratch: Scratch, limits: Limits) -> None:
        self._shell, self._scratch, self._limits = shell, scratch, limits
        self._status: int | None = None
        self._disk_at_start = scratch.size()
        self._received = bytearray()

    def close(self) -> int:
        if self._status is None:
            self._status = self._shell.end()
        return self._status

    def run(self, code: Code, outputs: CellOutputs, seconds: float) -> CellResult:
        started, queued_before = time.monotonic(), self._shell.seconds_queued()
        next_look = started + WATCH_EVERY
        timeout = ("CellTimeoutError", f"The cell was stopped after {seconds:g} seconds.")
        interrupted_at, counted = None, 0.0

        def elapsed() -> float:
            """Count the seconds, less those spent queuing, so a busy machine costs no marks."""
            nonlocal counted  # which never goes back, though queuing may be reported late
            on_the_clock = time.monotonic() - started
            queued = self._shell.seconds_queued() - queued_before
            counted = max(counted, on_the_clock - max(queued, 0), on_the_clock / MOST_STRETCH)
            return counted

        try:
            self._send(code)
            while (done := self._gather(outputs)) is None:
                if time.monotonic() < next_look:
                    continue
                self._enforce_limits()
                next_look = time.monotonic() + WATCH_EVERY
                if interrupted_at is None and elapsed() > seconds:
                    interrupted_at = elapsed()
                    self._shell.interrupt()
                elif interrupted_at is not None and elapsed() > interrupted_at + GRACE:
                    raise ShellLost(*timeout)
            if done.get("out_of_memory") and self._holds_much_memory():
                raise ShellLost("MemoryError", self._over("memory_mb", "MB of memory"))
            brief = time.monotonic() - started < WATCH_EVERY / 10
            if done.get("left_running") or not brief:
                self._enforce_limits()
        except ShellLost as loss:
            spent = elapsed()
            self.close()
            reason = loss.args if interrupted_at is None else timeout
            return CellResult(outputs.finish(error_output(*reason)), spent, shell_lost=True)
        error = None if interrupted_at is None else error_output(*timeout)
        spent = time.monotonic() - started if brief else elapsed()
        return CellResult(outputs.finish(error), spent, left_running=bool(done.get("left_running")))

    def _send(self, code: Code) -> None:
        try:
            self._shell.send(json.dumps(code._asdict()).encode() + b"\n")
        except OSError:
            raise self._death() from None

    def _gather(self, outputs: CellOutputs) -> dict[str, Any] | None:
        """Take in what has arrived. Returns the shell's report once the cell is done."""
        try:
            text, chunk = self._shell.receive(WATCH_EVERY)
        except EOFError:
            raise self._death() from None
        if text:
            outputs.print("stdout", text.decode(errors="replace"))
        self._received += chunk
        try:
            if len(self._received) > (self._limits.output_mb + 2) * MB:
                raise ValueError
            if b"\n" in chunk:
                *lines, self._received = self._received.split(b"\n")
                for line in lines:
                    message = _decode(line.decode())
                    if "done" in message:
                        return {**message["done"]}
                    if "clear" in message:
                        outputs.clear(wait=bool(message["clear"]))
                    elif "update" in message:
                        outputs.update(message["update"], len(line))
                    else:
                        outputs.add(message["output"], len(line))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise ShellLost("OutputError", "The cell sent output that cannot be read.") from None
        return None

    def _death(self) -> ShellLost:
        status = self.close()
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return ShellLost("DeadKernelError", f"The cell ended Python ({how}).")

    def _holds_much_memory(self) -> bool:
        """After a MemoryError, what it still holds would starve the cells that follow."""
        with suppress(psutil.Error):
            held = psutil.Process(self._shell.pid).memory_info().rss
            return bool(held > self._limits.memory_mb * MB / 4)
        return False

    def _enforce_limits(self) -> None:
        processes, memory = self._shell.usage()
        if processes > self._limits.processes:
            raise ShellLost("ProcessLimitError", self._over("processes", "processes"))
        if memory > self._limits.memory_mb * MB:
            raise ShellLost("MemoryError", self._over("memory_mb", "MB of memory"))
        if self._scratch.size() - self._disk_at_start >= self._limits.disk_mb * MB:
            raise ShellLost("DiskLimitError", self._over("disk_mb", "MB of disk"))

    def _over(self, limit: str, unit: str) -> str:
        return f"The cell went over the limit of {getattr(self._limits, limit)} {unit}."


_decode = json.JSONDecoder(parse_constant=str).decode
