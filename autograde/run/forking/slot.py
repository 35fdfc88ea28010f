"""A slot is a fork of the server that starts one shell at a time, and ends all that it leaves."""

import ctypes
import os
import select
import signal
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...support.limits import Limits
from .. import sandbox
from ..shell import warm
from .system import fork, receive, reply

PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
prctl = ctypes.CDLL(None).prctl


class Slot:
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
            if modules := receive(self._grader)[0]["modules"]:
                warm.load(self._shell, map("import {}".format, modules))
                warm.use_libraries(self._shell, self._setup, Path("given").resolve())
            warm.finish(self._shell, self._setup)
            reply(self._grader)
            while True:
                self._wait_for_grader()
                request, descriptors = receive(self._grader)
                self._run_shell(Path(request["folder"]), request["seed"], *descriptors)

    def _run_shell(self, folder: Path, seed: int, channel: int, terminal: int) -> None:
        ours, theirs = socket.socketpair()
        pid = fork(lambda: self._be_shell(folder, seed, channel, terminal, ours, theirs))
        requests: list[int] = []
        try:
            os.close(channel)
            os.close(terminal)
            theirs.close()
            reply(self._grader, pid=pid, slot=os.getpid())
            with ours:
                requests = socket.recv_fds(ours, 1, 1)[1]
            spent = self._wait_for_grader(requests, folder)
            receive(self._grader)
        finally:
            status = _end_group(pid)
            for descriptor in requests:
                os.close(descriptor)
        reply(self._grader, status=status, spent=spent)

    def _wait_for_grader(self, requests: list[int] | None = None, folder: Path = Path()) -> bool:
        """Change modes and times for the shell until the grader speaks. Say if it asked for any."""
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


def _end_group(pid: int) -> int:
    for kill in (os.kill, os.killpg):
        with suppress(ProcessLookupError):
            kill(pid, signal.SIGKILL)
    _, status = os.waitpid(pid, 0)
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-pid, 0)
    return os.waitstatus_to_exitcode(status)
