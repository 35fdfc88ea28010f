"""Running one assignment's jobs through a fork server."""

import atexit
import os
import shutil
import tempfile
import threading
from collections import defaultdict
from pathlib import Path

from ...support.errors import CannotRun
from ...support.files import write_files
from ...support.imports import modules_in
from ..fallback import ShortcutsFailed
from ..job import Code, Job, JobResult, Setup
from ..recovery import run_job
from ..refusal import NoSandbox
from .client import Connection, ForkServer
from .csv_reads import csv_reads
from .process import ForkedProcess

Modules = tuple[str, ...] | None  # of the solutions, that a slot has loaded; None if it is plain
MOST_IDLE = 12  # slots of one process


class ForkRunner:
    """Once it is set up, any thread of this process, or of a fork of it, may run jobs."""

    def __init__(self, setup: Setup, started: ForkServer | None = None) -> None:
        self._setup = setup
        self._is_borrowed = bool(started and not setup.variables)
        self._server = started if started and self._is_borrowed else ForkServer(setup.variables)
        self._home = Path(tempfile.mkdtemp(prefix="rsq-")).resolve()
        self._fast, self._plain = self._server.fast.fork(), self._server.plain.fork()
        self._changing = threading.Lock()
        self._reply: dict[str, str] | None = None
        self._idle: dict[int, list[tuple[Modules, Connection]]] = defaultdict(list)  # by process

    def set_up(self) -> None:
        with self._changing:
            if self._reply is None:
                reads, files = csv_reads(self._setup), self._setup.files
                write_files(self._home / "given", {name: files[name] for name, _ in reads})
                request = self._setup.for_the_shell() | {
                    "csv_reads": reads,
                    "home": str(self._home),
                }
                self._plain.tell(request)
                try:
                    self._reply = self._fast.ask(request)
                except CannotRun:
                    self._reply = {"failed": "its process ended"}
                self._server.is_warm = True
        if "refused" in self._reply:
            raise NoSandbox(self._reply["refused"])

    def run(self, job: Job) -> JobResult:
        self.set_up()
        if self._reply and not job.plain:
            raise ShortcutsFailed(self._reply["failed"])
        started: list[tuple[Modules, ForkedProcess]] = []

        def start(folder: Path, cells: list[Code]) -> ForkedProcess:
            if started:
                self._give_back(*started.pop())
            modules = None if job.plain else self._likely_modules(cells)
            started.append((modules, ForkedProcess(self._slot_with(modules), folder, job.seed)))
            return started[0][1]

        try:
            return run_job(self._setup, job, start, self._home)
        finally:
            if started:
                self._give_back(*started.pop())

    def close(self) -> None:
        for _, slot in self._idle.pop(os.getpid(), ()):
            slot.close()
        for connection in (self._plain, self._fast):
            connection.close(wait=self._reply is not None)
        if not self._is_borrowed:
            self._server.close()
        shutil.rmtree(self._home, ignore_errors=True)
        # After Ctrl-C, a job may still be writing there. Python waits for those before it exits.
        atexit.register(shutil.rmtree, self._home, ignore_errors=True)

    def _likely_modules(self, cells: list[Code]) -> tuple[str, ...]:
        likely = self._setup.likely_modules
        imported = modules_in(code.source for code in cells) if likely else ()
        return tuple(name for name in likely if name in imported)

    def _slot_with(self, modules: Modules) -> Connection:
        with self._changing:
            idle = self._idle[os.getpid()]
            if fitting := [each for each in idle if each[0] == modules]:
                idle.remove(fitting[-1])
                return fitting[-1][1]
        slot = (self._plain if modules is None else self._fast).fork()
        slot.ask({"modules": modules})
        return slot

    def _give_back(self, modules: Modules, process: ForkedProcess) -> None:
        if not process.left_its_slot_clean:
            return process.slot.close()
        with self._changing:
            idle = self._idle[os.getpid()]
            idle.append((modules, process.slot))
            if len(idle) > MOST_IDLE:
                idle.pop(0)[1].close()
