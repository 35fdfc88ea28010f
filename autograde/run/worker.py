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
from . import environment
from .forked import STOPPED, Connection, ForkedShell
from .given_tables import csv_reads
from .job import Job, Ran, Setup
from .recovery import run_job
from .refusal import NoSandbox


class ForkServer:
    """Starts warming up at once, and takes its setup later. Once it has that, any thread of this
    process, or of a fork of it, may run jobs."""

    def __init__(self, variables: dict[str, str] | None = None) -> None:
        ours, theirs = socket.socketpair()
        self._control = Connection(ours)
        self._home = Path(tempfile.mkdtemp(prefix="rsq-")).resolve()
        self._setting_up = threading.Lock()
        self._reply: dict[str, str] | None = None
        self._idle: dict[int, list[Connection]] = defaultdict(list)  # by the process that asked
        with theirs:
            self._process = subprocess.Popen(
                [*environment.command("server"), str(theirs.fileno()), self._home],
                env=environment.for_a_fork_server() | (variables or {}),
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C goes to the grader alone, which then hangs up
            )

    def close(self) -> None:
        for connection in (self._control, *self._idle.pop(os.getpid(), ())):
            connection.close()
        if self._reply is None:  # it has no shell, and may be too busy warming up to notice
            self._process.kill()
        self._process.wait()
        shutil.rmtree(self._home, ignore_errors=True)

    def set_up(self, setup: Setup) -> None:
        with self._setting_up:
            if self._reply is None:
                reads = csv_reads(setup)
                names = [*dict(reads), *(name for name in setup.files if name.endswith(".py"))]
                write_files(self._home / "given", {name: setup.files[name] for name in names})
                self._reply = self._control.ask(setup.for_the_shell() | {"csv_reads": reads})
        if "refused" in self._reply:
            raise NoSandbox(self._reply["refused"])

    def run(self, setup: Setup, job: Job) -> Ran:
        self.set_up(setup)
        idle = self._idle[os.getpid()]
        try:
            slot = idle.pop()
        except IndexError:
            slot = self._new_slot()
        try:
            ran = run_job(setup, job, lambda folder: ForkedShell(slot, folder), self._home)
        except BaseException:
            slot.close()
            raise
        if slot.is_spent:
            slot.close()
        else:
            idle.append(slot)
        return ran

    def _new_slot(self) -> Connection:
        ours, theirs = socket.socketpair()
        with theirs:
            try:
                socket.send_fds(self._control.socket, [b"\n"], [theirs.fileno()])
            except OSError:
                raise CannotRun(STOPPED) from None
        return Connection(ours)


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
