"""Running jobs on this machine, through fork servers."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from queue import LifoQueue
from typing import Any

from ..errors import CannotRun
from ..limits import MB
from .job import Job, Ran, Setup
from .recovery import run_notebooks
from .scratch import Scratch, scratch_folder
from .session import Session

# All that the server gets of the instructor's environment: where Python and its caches are.
INHERITED = (
    "HOME",
    "LD_LIBRARY_PATH",
    "MPLCONFIGDIR",
    "OPENBLAS_CORETYPE",
    "PYTHONPATH",
    "TMPDIR",
    "TZ",
    "XDG_CACHE_HOME",
)
FIXED = {
    "PATH": os.pathsep.join([str(Path(sys.executable).parent), "/usr/local/bin:/usr/bin:/bin"]),
    "USER": "student",
    "LANG": "C.UTF-8",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYTHONHASHSEED": "0",
    "PIP_NO_INDEX": "1",  # a `%pip install` cell ends at once, instead of retrying the network
    "PYTHONBREAKPOINT": "0",
    "JOBLIB_MULTIPROCESSING": "0",  # scikit-learn's n_jobs: its workers need named semaphores
    "MALLOC_ARENA_MAX": "2",  # or each thread reserves 64 MB of the memory limit
    "MKL_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class NoSandbox(CannotRun):
    """The argument is what this machine lacks."""

    def __str__(self) -> str:
        return (
            f"Students' code cannot be isolated here: {self.args[0]}. Either grade in Python on "
            "Linux 5.13 or later (a virtual machine will do), or use --scheduler with such "
            "workers, or pass --no-sandbox to trust the code as nbgrader does."
        )


class ForkServer:
    """Starts warming up at once, and takes its setup later."""

    def __init__(self) -> None:
        self._control, theirs = socket.socketpair()
        self._replies = self._control.makefile("rb")
        self._home = Path(tempfile.mkdtemp(prefix="rsq-"))
        self._is_set_up = False
        server = [sys.executable, "-P", "-m", f"{__package__}.server"]
        with theirs:
            self._process = subprocess.Popen(
                [*server, str(theirs.fileno()), self._home],
                env={name: os.environ[name] for name in INHERITED if name in os.environ} | FIXED,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C goes to the grader alone, which then hangs up
            )

    def close(self) -> None:
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        if not self._is_set_up:  # it has no shell, and may be too busy warming up to notice
            self._process.kill()
        self._process.wait()
        shutil.rmtree(self._home, ignore_errors=True)

    def run(self, setup: Setup, job: Job) -> Ran:
        if not self._is_set_up:
            reply = self._ask({**vars(setup), "limits": asdict(setup.limits), "files": None})
            if "refused" in reply:
                raise NoSandbox(reply["refused"])
            self._is_set_up = True
        with scratch_folder(setup.files | job.files, self._home) as scratch:
            new_shell = partial(self._fork, setup, scratch)
            outputs = run_notebooks(job.notebooks, new_shell, scratch, setup.limits)
            return Ran(outputs, scratch.new_files(setup.limits.output_mb * MB))

    def _fork(self, setup: Setup, scratch: Scratch) -> Session:
        channel, their_channel = socket.socketpair()
        terminal, their_terminal = socket.socketpair()
        with their_channel, their_terminal:
            pid = self._ask({"folder": str(scratch.root)}, their_channel, their_terminal)["pid"]
        return Session(
            pid, channel, terminal, lambda: self._ask({})["status"], scratch, setup.limits
        )

    def _ask(self, request: dict[str, Any], *sockets: socket.socket) -> Any:
        line = json.dumps(request).encode() + b"\n"
        try:
            sent = socket.send_fds(self._control, [line], [each.fileno() for each in sockets])
            if sent < len(line):
                self._control.sendall(line[sent:])
            return json.loads(self._replies.readline())
        except (OSError, ValueError):
            raise CannotRun("A worker stopped. Run the command again to carry on.") from None


class Workers:
    """Up to `count` fork servers for the calling threads to share, started as they are needed."""

    def __init__(self, setup: Setup, count: int, started: ForkServer | None = None) -> None:
        self._setup = setup
        self._servers = [started] if started else []
        self._starting = threading.Lock()
        self._closed = False
        self._idle: LifoQueue[ForkServer | None] = LifoQueue()
        for server in [*[None] * (count - 1), started]:
            self._idle.put(server)

    def run(self, job: Job) -> Ran:
        with self._server() as server:
            return server.run(self._setup, job)

    def close(self) -> None:
        with self._starting:
            self._closed = True
        for server in self._servers:
            server.close()

    @contextmanager
    def _server(self) -> Iterator[ForkServer]:
        server = self._idle.get()
        try:
            with self._starting:
                if self._closed:
                    raise CannotRun("Grading was stopped.")
                if server is None:
                    server = ForkServer()
                    self._servers.append(server)
            yield server
        finally:
            self._idle.put(server)
