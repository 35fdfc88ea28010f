"""Running jobs where there is no safe `fork`: each shell is a new process, started ahead of need.

There is no sandbox. `shell/__main__.py` is the other end.
"""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

import psutil

from ..support.errors import CannotRun
from ..support.limits import MB
from . import environment
from .fallback import ShortcutsFailed
from .job import Job, JobResult, Setup
from .recovery import run_job
from .supervisor import WATCH_EVERY

LEAST_SHARE = 0.03  # of a processor; a shell that uses less is sleeping
CANNOT_TELL = (psutil.Error, OSError)  # about a process; psutil passes on some of Windows' errors


class FreshRunner:
    def __init__(self, setup: Setup, count: int) -> None:
        self._setup, self._count = setup, count
        self._changing = threading.Lock()
        self._spare = deque([FreshProcess(setup)])
        self._in_use: list[FreshProcess] = []
        self._closed = False

    def run(self, job: Job) -> JobResult:
        return run_job(self._setup, job, lambda folder, _: self._take(folder, job))

    def close(self) -> None:
        with self._changing:
            self._closed = True
        for shell in [*self._spare, *self._in_use]:
            shell.end()

    def _take(self, folder: Path, job: Job) -> "FreshProcess":
        with self._changing:
            if self._closed:
                raise CannotRun("Grading was stopped.")
            self._in_use = [shell for shell in self._in_use if not shell.has_ended]
            if job.plain and self._setup.shortcuts:  # as the spare ones have
                self._spare.appendleft(FreshProcess(replace(self._setup, shortcuts=False)))
            self._in_use.append(shell := self._spare.popleft())
            while len(self._spare) < min(len(self._in_use), self._count):
                self._spare.append(FreshProcess(self._setup))
        shell.enter(folder, job.seed)
        return shell


class FreshProcess:
    def __init__(self, setup: Setup) -> None:
        self._process = subprocess.Popen(
            environment.command("shell"),
            env=environment.for_a_fresh_process() | setup.variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            # Ctrl-C goes to the grader alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._has_shortcuts = setup.shortcuts
        self.pid, self.has_ended = self._process.pid, False
        self._unread = [pipe for pipe in (self._process.stdout, self._process.stderr) if pipe]
        self._family: set[psutil.Process] = set()
        self._queued = 0.0
        self._arrived: queue.Queue[tuple[bytes, bytes] | None] = queue.Queue(16)
        self.send(json.dumps(setup.for_the_shell()).encode() + b"\n")

    def enter(self, folder: Path, seed: int) -> None:
        while self._unread:  # Windows cannot poll a pipe, so each has a thread
            threading.Thread(target=self._listen, args=[self._unread.pop()], daemon=True).start()
        said = ready = b""
        try:
            self.send(json.dumps([str(folder), seed]).encode() + b"\n")
            while not ready.endswith(b"\n"):
                text, chunk = self.receive(1)
                said, ready = said + text, ready + chunk
            # A virtual environment's python.exe only launches the real one.
            self.pid = json.loads(ready)["ready"]
            self._shell = psutil.Process(self.pid)
            self._memory_at_start = _memory_of(self._shell)
            self._looked_at, self._used = time.monotonic(), sum(self._shell.cpu_times()[:2])
        except (OSError, EOFError, psutil.Error):
            self.end()
            reason = said.decode(errors="replace").strip()
            if self._has_shortcuts:
                raise ShortcutsFailed(reason.rpartition("\n")[2]) from None
            raise CannotRun(f"A shell could not start: {reason}") from None

    def send(self, line: bytes) -> None:
        assert self._process.stdin
        while line:
            line = line[self._process.stdin.write(line) :]

    def receive(self, seconds: float) -> tuple[bytes, bytes]:
        try:
            arrived = self._arrived.get(timeout=seconds)
        except queue.Empty:
            # Its channel stays open for as long as any process that it forked.
            arrived = (b"", b"") if self._process.poll() is None else None
        if arrived is None:
            raise EOFError
        return arrived

    def interrupt(self) -> None:
        with suppress(OSError):
            self.send(b"\n")

    def usage(self) -> tuple[int, int]:
        with suppress(*CANNOT_TELL):
            self._family |= set(self._shell.children(recursive=True))
        self._family = {process for process in self._family if process.is_running()}
        own = _memory_of(self._shell) - self._memory_at_start
        return 1 + len(self._family), own + sum(map(_memory_of_a_child, self._family))

    def seconds_queued(self) -> float:
        """Estimate the time spent queuing, of which these systems keep no count.

        A shell that is working, but gets only part of a processor, is taken to be queuing for the
        rest.
        """
        with suppress(*CANNOT_TELL):
            now, used = time.monotonic(), sum(self._shell.cpu_times()[:2])
            passed, worked = now - self._looked_at, used - self._used
            if passed >= (WATCH_EVERY if worked else 1):  # processor time goes up in steps
                if LEAST_SHARE * passed < worked < passed:
                    self._queued += passed - worked
                self._looked_at, self._used = now, used
        return self._queued

    def end(self) -> int:
        self.has_ended = True
        with suppress(*CANNOT_TELL):
            self._family |= set(psutil.Process(self._process.pid).children(recursive=True))
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        for process in self._family:
            with suppress(*CANNOT_TELL):
                process.kill()
        if sys.platform == "win32":  # which cannot remove a folder while a process is in it
            psutil.wait_procs(self._family, timeout=5)
        assert self._process.stdin
        for pipe in (self._process.stdin, *self._unread):
            pipe.close()
        return self._process.wait()

    def _listen(self, pipe: IO[bytes]) -> None:
        is_channel = pipe is self._process.stdout
        with pipe:
            while (data := pipe.read(MB // 16)) and not self.has_ended:
                self._hand_over((b"", data) if is_channel else (data, b""))
        if is_channel:
            self._hand_over(None)

    def _hand_over(self, arrived: tuple[bytes, bytes] | None) -> None:
        while not self.has_ended:
            with suppress(queue.Full):
                return self._arrived.put(arrived, timeout=1)


def _memory_of(process: psutil.Process) -> int:
    """Measure the memory asked for, as a fork server does. On macOS, measure what is used."""
    with suppress(*CANNOT_TELL):
        memory = process.memory_info()
        return int(memory.rss if sys.platform == "darwin" else memory.vms)
    return 0


def _memory_of_a_child(process: psutil.Process) -> int:
    with suppress(*CANNOT_TELL):
        return int(process.memory_full_info().uss)
    with suppress(*CANNOT_TELL):
        return int(process.memory_info().rss)
    return 0
