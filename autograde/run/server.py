"""The fork server: a warm interpreter, of which each notebook's shell is a fork.

It is started with two sockets' numbers and a folder to work in. Before it warms up it forks a plain
server, which takes the second socket and loads nothing ahead. Each message is a line of JSON:

    the setup                        ->  {} when warm, {"refused": why} or {"failed": why};
                                         the plain server gives no reply
    an empty line, 1 descriptor          a fork, called a slot, answers on that descriptor

A slot loads some more of the solutions' modules, and then runs one shell at a time:

    {"modules": names}               ->  {}
    {"folder": path, "seed": n}, 2 descriptors
                                     ->  {"pid": n, "slot": n}; the shell talks on those
    {}                               ->  {"status": n, "spent": ...}, once all it started is gone

No submission passes through the server or a slot, so no fork inherits one; a slot that has read
so much as a file's name for a shell is spent. When the server's socket closes, even because the
grader was killed, each slot ends its shell and the server clears up.
"""

import ctypes
import gc
import json
import os
import select
import shutil
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

gc.disable()  # nothing that the imports below make is garbage

from ..support.limits import Limits  # noqa: E402
from . import sandbox  # noqa: E402
from .shell import warm  # noqa: E402

PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
prctl = ctypes.CDLL(None).prctl


def serve(control: socket.socket, plain_control: socket.socket, home: Path) -> None:
    os.chdir(home)
    shell, failure = warm.new_shell(home), None
    _fork(lambda: _serve_plainly(plain_control, control, shell, home))
    plain_control.close()
    try:
        warm.load_for_any_course(shell)
    except Exception as error:
        failure = f"{type(error).__name__}: {error}"
    setup, _ = _receive(control)
    try:
        box = _sandbox_for(setup, home)
    except sandbox.Unavailable as reason:
        return _reply(control, refused=str(reason))
    if failure:
        return _reply(control, failed=failure)
    warm.load(shell, setup["imports"])
    warm.use_libraries(shell, setup, home / "given")
    warm.compile_ahead(shell, setup)
    _reply(control)
    _fork_slots(control, shell, box, setup)


def _serve_plainly(control: socket.socket, other: socket.socket, shell: Any, home: Path) -> None:
    other.close()
    with suppress(ConnectionError):
        setup, _ = _receive(control)
        if control.recv(1, socket.MSG_PEEK):  # most classes never need this server
            _fork_slots(control, shell, _sandbox_for(setup, home), setup)


def _sandbox_for(setup: dict[str, Any], home: Path) -> sandbox.Sandbox | None:
    if not setup["sandbox"]:
        return None
    box = sandbox.Sandbox(setup["read_only"], setup["private"], home)
    sandbox.probe(box.enter, home)
    sys.path[:] = filter(box.can_read, sys.path)
    return box


def _fork_slots(
    control: socket.socket, shell: Any, box: sandbox.Sandbox | None, setup: dict[str, Any]
) -> None:
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as grader:
            _fork(ShellSlot(grader, control, shell, box, setup).serve)
        with suppress(ChildProcessError):
            os.waitpid(-1, os.WNOHANG)  # a slot that has been closed
    _wait_for_children()


def _wait_for_children() -> None:
    with suppress(ChildProcessError):
        while True:
            os.wait()


class ShellSlot:
    def __init__(
        self,
        grader: socket.socket,
        control: socket.socket,
        shell: Any,
        box: sandbox.Sandbox | None,
        setup: dict[str, Any],
    ) -> None:
        self._grader, self._control = grader, control
        self._shell, self._box, self._setup = shell, box, setup
        self._limits = Limits(**setup["limits"])

    def serve(self) -> None:
        prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        with suppress(ConnectionError):
            if modules := _receive(self._grader)[0]["modules"]:
                warm.load(self._shell, map("import {}".format, modules))
                warm.use_libraries(self._shell, self._setup, Path("given").resolve())
            warm.finish(self._shell, self._setup)
            _reply(self._grader)
            while True:
                self._wait_for_grader()
                request, descriptors = _receive(self._grader)
                self._run_shell(Path(request["folder"]), request["seed"], *descriptors)

    def _run_shell(self, folder: Path, seed: int, channel: int, terminal: int) -> None:
        ours, theirs = socket.socketpair()
        pid = _fork(lambda: self._be_shell(folder, seed, channel, terminal, ours, theirs))
        requests: list[int] = []
        try:
            os.close(channel)
            os.close(terminal)
            theirs.close()
            _reply(self._grader, pid=pid, slot=os.getpid())
            with ours:
                requests = socket.recv_fds(ours, 1, 1)[1]
            spent = self._wait_for_grader(requests, folder)
            _receive(self._grader)
        finally:
            status = _end_group(pid)
            for descriptor in requests:
                os.close(descriptor)
        _reply(self._grader, status=status, spent=spent)

    def _wait_for_grader(self, requests: list[int] | None = None, folder: Path = Path()) -> bool:
        """Meanwhile, change modes and times for the shell. Returns whether it asked for any."""
        poll, asked = select.poll(), False
        poll.register(self._control, select.POLLRDHUP)
        for descriptor in (self._grader.fileno(), *(requests or ())):
            poll.register(descriptor, select.POLLIN)
        while True:
            for descriptor, event in poll.poll():
                if descriptor == self._control.fileno():
                    raise ConnectionError
                if descriptor == self._grader.fileno():
                    return asked
                if self._box and event & select.POLLIN:
                    asked = True
                    self._box.answer(descriptor, folder)
                else:
                    poll.unregister(descriptor)

    def _be_shell(
        self,
        folder: Path,
        seed: int,
        channel: int,
        terminal: int,
        slots: socket.socket,
        own: socket.socket,
    ) -> None:
        for unwanted in (self._grader, self._control, slots):
            unwanted.close()
        os.setsid()
        prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        os.dup2(terminal, 1)
        os.dup2(terminal, 2)
        os.close(terminal)
        os.set_inheritable(channel, False)
        sandbox.limit_resources(self._limits)
        with own:
            if self._box and (requests := self._box.enter(folder)) is not None:
                socket.send_fds(own, [b"\n"], [requests])
                os.close(requests)
        cells, replies = os.fdopen(channel, "rb"), os.fdopen(channel, "wb", closefd=False)
        self._shell.serve(cells, replies, folder, seed, self._limits)


def _fork(work: Callable[[], None]) -> int:
    return os.fork() or _do_and_exit(work)


def _do_and_exit(work: Callable[[], None]) -> NoReturn:
    try:
        work()
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(1)


def _end_group(pid: int) -> int:
    for kill in (os.kill, os.killpg):
        with suppress(ProcessLookupError):
            kill(pid, signal.SIGKILL)
    _, status = os.waitpid(pid, 0)
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-pid, 0)
    return os.waitstatus_to_exitcode(status)


def _receive(connection: socket.socket) -> tuple[Any, list[int]]:
    line = b""
    descriptors: list[int] = []
    while not line.endswith(b"\n"):
        part, more, _, _ = socket.recv_fds(connection, 4096, 2)
        if not part:
            raise ConnectionError
        line, descriptors = line + part, descriptors + more
    return json.loads(line), descriptors


def _reply(connection: socket.socket, **message: Any) -> None:
    connection.sendall(json.dumps(message).encode() + b"\n")


if __name__ == "__main__":
    _, fast, plain, folder = sys.argv
    with suppress(ConnectionError):
        serve(socket.socket(fileno=int(fast)), socket.socket(fileno=int(plain)), Path(folder))
    _wait_for_children()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)  # unloading the libraries would only keep the grader waiting
