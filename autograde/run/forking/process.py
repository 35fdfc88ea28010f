"""The grader's end of a shell that a slot has forked."""

import os
import select
import signal
import socket
from contextlib import suppress
from pathlib import Path

import psutil

from ...support.errors import CannotRun
from ...support.limits import MB
from .client import Connection


class ForkedProcess:
    def __init__(self, slot: Connection, folder: Path, seed: int) -> None:
        self.slot, self.left_its_slot_clean = slot, False
        self._channel, their_channel = socket.socketpair()
        self._terminal, their_terminal = socket.socketpair()
        with their_channel, their_terminal:
            reply = slot.ask({"folder": str(folder), "seed": seed}, their_channel, their_terminal)
        self.pid, self._slot_pid = int(reply["pid"]), int(reply["slot"])
        if not self._channel.recv(100):
            raise CannotRun(f"A shell could not start: {self._terminal.recv(4000).decode()}")
        self._channel.settimeout(10)
        self._poll = select.poll()
        self._poll.register(self._terminal, select.POLLIN)
        self._poll.register(self._channel, select.POLLIN)
        self._schedstat = -1
        with suppress(OSError):  # not every kernel keeps these figures
            self._schedstat = os.open(f"/proc/{self.pid}/schedstat", os.O_RDONLY)

    def send(self, line: bytes) -> None:
        self._channel.sendall(line)

    def receive(self, seconds: float) -> tuple[bytes, bytes]:
        ready, text, chunk = dict(self._poll.poll(seconds * 1000)), b"", b""
        if self._terminal.fileno() in ready and not (text := self._terminal.recv(MB)):
            self._poll.unregister(self._terminal)
        if self._channel.fileno() in ready:
            with suppress(OSError):
                chunk = os.read(self._channel.fileno(), MB // 16)
            if not chunk and not text:
                raise EOFError
        return text, chunk

    def interrupt(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGINT)

    def usage(self) -> tuple[int, int]:
        if self._is_alone():
            return 1, 0
        group = []
        for pid in psutil.pids():
            with suppress(OSError):
                if os.getpgid(pid) == self.pid:
                    group.append(pid)
        return len(group), sum(map(memory_of, group)) if len(group) > 1 else 0

    def _is_alone(self) -> bool:
        """Say whether the shell has started nothing, without asking about every process.

        Its orphans become children of the slot, so those are looked at too.
        """
        with suppress(OSError):  # not every kernel keeps these lists
            return _children_of(self._slot_pid) + _children_of(self.pid) == [self.pid]
        return False

    def seconds_queued(self) -> float:
        with suppress(OSError):
            return int(os.pread(self._schedstat, 100, 0).split()[1]) / 1e9
        return 0

    def end(self) -> int:
        self._channel.close()
        self._terminal.close()
        with suppress(OSError):
            os.close(self._schedstat)
        self._schedstat = -1
        reply = self.slot.ask({})
        self.left_its_slot_clean = not reply["spent"]
        return int(reply["status"])


def _children_of(pid: int) -> list[int]:
    threads = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for each in threads for child in (each / "children").read_bytes().split()]


def memory_of(pid: int) -> int:
    with suppress(psutil.Error):
        return int(psutil.Process(pid).memory_full_info().pss)
    return 0
