"""Starting a fork server, and talking to its forks. `server` has the messages."""

import json
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from typing import Any

from ...support.errors import CannotRun
from .. import environment

STOPPED = "A worker stopped. Run the command again to carry on."


class Connection:
    """The grader's socket to one process of the server's."""

    def __init__(self, ours: socket.socket) -> None:
        self._socket, self._replies = ours, ours.makefile("rb")

    def tell(self, message: dict[str, Any], *sockets: socket.socket) -> None:
        line = json.dumps(message).encode() + b"\n"
        with suppress(OSError):  # the next reply that is waited for will show it
            sent = socket.send_fds(self._socket, [line], [each.fileno() for each in sockets])
            if sent < len(line):
                self._socket.sendall(line[sent:])

    def ask(self, request: dict[str, Any], *sockets: socket.socket) -> Any:
        self.tell(request, *sockets)
        try:
            return json.loads(self._replies.readline())
        except (OSError, ValueError):
            raise CannotRun(STOPPED) from None

    def fork(self) -> "Connection":
        """Have the process fork itself, and connect to the fork."""
        ours, theirs = socket.socketpair()
        with theirs, suppress(OSError):
            socket.send_fds(self._socket, [b"\n"], [theirs.fileno()])
        return Connection(ours)

    def close(self, wait: bool = False) -> None:
        """Hang up, even if forks of the grader hold this socket too."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR if wait else socket.SHUT_RDWR)
            while wait and self._socket.recv(4096):  # until the other end has gone
                pass
        self._replies.close()
        self._socket.close()


class ForkServer:
    """It starts warming up at once, and can then serve any number of assignments."""

    def __init__(self, variables: dict[str, str] | None = None) -> None:
        (fast, their_fast), (plain, their_plain) = socket.socketpair(), socket.socketpair()
        self.fast, self.plain = Connection(fast), Connection(plain)
        self.is_warm = False
        self._folder = tempfile.mkdtemp(prefix="rsq_server_")
        with their_fast, their_plain:
            descriptors = [their_fast.fileno(), their_plain.fileno()]
            self._process = subprocess.Popen(
                [*environment.command("forking.server"), *map(str, descriptors), self._folder],
                env=environment.for_a_fork_server() | (variables or {}),
                pass_fds=descriptors,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # libraries warn as they load
                start_new_session=True,  # Ctrl-C goes to the grader alone, which then hangs up
            )

    def close(self) -> None:
        self.fast.close()
        self.plain.close()
        if not self.is_warm:  # it has no shell, and may be too busy to notice
            self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)
