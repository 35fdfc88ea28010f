"""The grader's end of one forked shell: it sends cells, gathers outputs and enforces the limits."""

import json
import os
import selectors
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psutil

from ..errors import CannotRun
from ..limits import MB, Limits
from .job import Code, Output, error_output
from .outputs import CellOutputs
from .scratch import Scratch

WATCH_EVERY = 0.1  # seconds
GRACE = 1.0  # seconds that a cell has to stop once it is interrupted
MOST_STRETCH = 10  # times a limit that a cell may take on the clock of an overloaded machine


class ShellLost(Exception):
    """The shell cannot go on. The arguments are an error's name and message."""


@dataclass(frozen=True)
class CellRun:
    outputs: list[Output]
    seconds: float
    shell_lost: bool = False
    left_running: bool = False  # threads or processes that the cell started


class Session:
    def __init__(
        self,
        pid: int,
        channel: socket.socket,
        terminal: socket.socket,
        end: Callable[[], int],
        scratch: Scratch,
        limits: Limits,
    ) -> None:
        self._pid, self._channel, self._terminal = pid, channel, terminal
        self._end, self._scratch, self._limits = end, scratch, limits
        self._status: int | None = None
        self._disk_at_start = sum(scratch.sizes().values())
        self._received = bytearray()
        self._selector = selectors.PollSelector()
        self._selector.register(terminal, selectors.EVENT_READ)
        self._selector.register(channel, selectors.EVENT_READ)
        if not channel.recv(100):
            raise CannotRun(f"A shell could not start: {terminal.recv(4000).decode()}")
        channel.settimeout(10)
        self._schedstat = -1
        with suppress(OSError):  # not every kernel keeps these figures
            self._schedstat = os.open(f"/proc/{pid}/schedstat", os.O_RDONLY)

    def close(self) -> int:
        if self._status is None:
            self._channel.close()
            self._terminal.close()
            with suppress(OSError):
                os.close(self._schedstat)
            self._schedstat = -1
            self._status = self._end()
        return self._status

    def run(self, code: Code, outputs: CellOutputs, seconds: float) -> CellRun:
        started, start_of_wait = time.monotonic(), self._time_kept_waiting()
        next_look = started + WATCH_EVERY
        timeout = ("CellTimeoutError", f"The cell was stopped after {seconds:g} seconds.")
        interrupted_at = None

        def elapsed() -> float:
            """Without time spent queuing for a processor, so that a busy machine costs no marks."""
            on_the_clock = time.monotonic() - started
            queued = self._time_kept_waiting() - start_of_wait
            return max(on_the_clock - max(queued, 0), on_the_clock / MOST_STRETCH)

        try:
            self._send(code)
            while (done := self._gather(outputs)) is None:
                if time.monotonic() < next_look:
                    continue
                self._enforce_limits()
                next_look = time.monotonic() + WATCH_EVERY
                if interrupted_at is None and elapsed() > seconds:
                    interrupted_at = elapsed()
                    os.killpg(self._pid, signal.SIGINT)
                elif interrupted_at is not None and elapsed() > interrupted_at + GRACE:
                    raise ShellLost(*timeout)
            if done.get("out_of_memory"):  # what it holds would starve the cells after it
                raise ShellLost("MemoryError", self._over("memory_mb", "MB of memory"))
            brief = time.monotonic() - started < WATCH_EVERY / 10
            if done.get("left_running") or not brief:
                self._enforce_limits()
        except ShellLost as loss:
            spent = elapsed()
            self.close()
            reason = loss.args if interrupted_at is None else timeout
            return CellRun(outputs.finish(error_output(*reason)), spent, shell_lost=True)
        error = None if interrupted_at is None else error_output(*timeout)
        spent = time.monotonic() - started if brief else elapsed()
        return CellRun(outputs.finish(error), spent, left_running=bool(done.get("left_running")))

    def _send(self, code: Code) -> None:
        try:
            self._channel.sendall(json.dumps(code._asdict()).encode() + b"\n")
        except OSError:
            raise self._death() from None

    def _gather(self, outputs: CellOutputs) -> dict[str, Any] | None:
        """Take in what has arrived. Returns the shell's report once the cell is done."""
        ready = [key.fileobj for key, _ in self._selector.select(WATCH_EVERY)]
        if self._terminal in ready:
            if text := self._terminal.recv(MB):
                outputs.print("stdout", text.decode(errors="replace"))
            else:
                self._selector.unregister(self._terminal)
        if self._channel not in ready:
            return None
        try:
            chunk = self._channel.recv(MB // 8)
        except OSError:
            chunk = b""
        if not chunk:
            raise self._death()
        self._received += chunk
        try:
            if len(self._received) > (self._limits.output_mb + 2) * MB:
                raise ValueError
            if b"\n" in chunk:
                *lines, self._received = self._received.split(b"\n")
                for line in lines:
                    message = json.loads(line, parse_constant=str)
                    if "done" in message:
                        return {**message["done"]}
                    if "clear" in message:
                        outputs.clear()
                    else:
                        outputs.add(message["output"], len(line))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise ShellLost("OutputError", "The cell sent output that cannot be read.") from None
        return None

    def _death(self) -> ShellLost:
        status = self.close()
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return ShellLost("DeadKernelError", f"The cell ended Python ({how}).")

    def _enforce_limits(self) -> None:
        group = []
        for pid in psutil.pids():
            with suppress(OSError):
                if os.getpgid(pid) == self._pid:
                    group.append(pid)
        if len(group) > self._limits.processes:
            raise ShellLost("ProcessLimitError", self._over("processes", "processes"))
        if len(group) > 1 and sum(map(_memory_of, group)) > self._limits.memory_mb * MB:
            raise ShellLost("MemoryError", self._over("memory_mb", "MB of memory"))
        if sum(self._scratch.sizes().values()) - self._disk_at_start >= self._limits.disk_mb * MB:
            raise ShellLost("DiskLimitError", self._over("disk_mb", "MB of disk"))

    def _over(self, limit: str, unit: str) -> str:
        return f"The cell went over the limit of {getattr(self._limits, limit)} {unit}."

    def _time_kept_waiting(self) -> float:
        with suppress(OSError):
            return int(os.pread(self._schedstat, 100, 0).split()[1]) / 1e9
        return 0


def _memory_of(pid: int) -> int:
    with suppress(psutil.Error):
        return int(psutil.Process(pid).memory_full_info().pss)
    return 0
