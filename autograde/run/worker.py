"""Running jobs on this machine, through a fork server."""

import os
import shutil
import socket
import subprocess
import tempfile
import threading
from collections import defaultdict
from pathlib import Path

from ..support.errors import CannotRun
from ..support.files import write_files
from ..support.imports import modules_in
from . import environment
from .fallback import ShortcutsFailed
from .forked import STOPPED, Connection, ForkedShell
from .given_tables import csv_reads
from .job import Code, Job, Ran, Setup
from .recovery import run_job
from .refusal import NoSandbox

Modules = tuple[str, ...] | None  # of the solutions, that a slot has loaded; None if it is plain
MOST_IDLE = 12  # slots of one process


class ForkServer:
    """Starts warming up at once, and takes its setup later. Once it has that, any thread of this
    process, or of a fork of it, may run jobs."""

    def __init__(self, variables: dict[str, str] | None = None) -> None:
        (ours, theirs), (our_plain, their_plain) = socket.socketpair(), socket.socketpair()
        self._control, self._plain_control = Connection(ours), Connection(our_plain)
        self._home = Path(tempfile.mkdtemp(prefix="rsq-")).resolve()
        self._changing = threading.Lock()
        self._reply: dict[str, str] | None = None
        # By the process that asked, each slot with the modules that it has loaded.
        self._idle: dict[int, list[tuple[Modules, Connection]]] = defaultdict(list)
        with theirs, their_plain:
            descriptors = [theirs.fileno(), their_plain.fileno()]
            self._process = subprocess.Popen(
                [*environment.command("server"), *map(str, descriptors), self._home],
                env=environment.for_a_fork_server() | (variables or {}),
                pass_fds=descriptors,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # libraries warn as they load
                start_new_session=True,  # Ctrl-C goes to the grader alone, which then hangs up
            )

    def close(self) -> None:
        slots = [slot for _, slot in self._idle.pop(os.getpid(), ())]
        for connection in (self._control, self._plain_control, *slots):
            connection.close()
        if self._reply is None:  # it has no shell, and may be too busy warming up to notice
            self._process.kill()
        self._process.wait()
        shutil.rmtree(self._home, ignore_errors=True)

    def set_up(self, setup: Setup) -> None:
        with self._changing:
            if self._reply is None:
                reads = csv_reads(setup)
                write_files(self._home / "given", {name: setup.files[name] for name, _ in reads})
                request = setup.for_the_shell() | {"csv_reads": reads}
                self._plain_control.tell(request)
                try:
                    self._reply = self._control.ask(request)
                except CannotRun:
                    self._reply = {"failed": "its process ended"}
        if "refused" in self._reply:
            raise NoSandbox(self._reply["refused"])

    def run(self, setup: Setup, job: Job) -> Ran:
        self.set_up(setup)
        if self._reply and not job.plain:
            raise ShortcutsFailed(self._reply["failed"])
        taken: dict[Modules, Connection] = {}

        def start(folder: Path, cells: list[Code]) -> ForkedShell:
            modules = None if job.plain else _likely_modules(setup, cells)
            if modules not in taken:
                taken[modules] = self._slot_with(modules)
            return ForkedShell(taken[modules], folder, job.seed)

        try:
            ran = run_job(setup, job, start, self._home)
        except BaseException:
            for slot in taken.values():
                slot.close()
            raise
        with self._changing:
            idle = self._idle[os.getpid()]
            for modules, slot in taken.items():
                slot.close() if slot.is_spent else idle.append((modules, slot))
            while len(idle) > MOST_IDLE:
                idle.pop(0)[1].close()
        return ran

    def _slot_with(self, modules: Modules) -> Connection:
        with self._changing:
            idle = self._idle[os.getpid()]
            if fitting := [each for each in idle if each[0] == modules]:
                idle.remove(fitting[-1])
                return fitting[-1][1]
        ours, theirs = socket.socketpair()
        control = self._plain_control if modules is None else self._control
        with theirs:
            try:
                socket.send_fds(control.socket, [b"\n"], [theirs.fileno()])
            except OSError:
                raise CannotRun(STOPPED) from None
        slot = Connection(ours)
        slot.ask({"modules": modules})
        return slot


def _likely_modules(setup: Setup, cells: list[Code]) -> tuple[str, ...]:
    imported = modules_in(code.source for code in cells) if setup.likely_modules else ()
    return tuple(name for name in setup.likely_modules if name in imported)


class Workers:
    """Runs up to `count` jobs at once, for any number of threads."""

    def __init__(self, setup: Setup, count: int, started: ForkServer | None = None) -> None:
        self._setup = setup
        self._turns = threading.Semaphore(count)
        self._server = started if started and not setup.variables else ForkServer(setup.variables)

    def set_up(self) -> None:
        self._server.set_up(self._setup)

    def run(self, job: Job) -> Ran:
        with self._turns:
            return self._server.run(self._setup, job)

    def close(self) -> None:
        self._server.close()
