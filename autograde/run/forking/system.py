"""Forking, and passing messages, as the server and its slots do."""

import json
import os
import socket
import sys
import traceback
from collections.abc import Callable
from typing import Any, NoReturn


def fork(work: Callable[[], None]) -> int:
    return os.fork() or _do_and_exit(work)


def _do_and_exit(work: Callable[[], None]) -> NoReturn:
    try:
        work()
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(1)


def receive(connection: socket.socket) -> tuple[Any, list[int]]:
    line = b""
    descriptors: list[int] = []
    while not line.endswith(b"\n"):
        part, more, _, _ = socket.recv_fds(connection, 4096, 2)
        if not part:
            raise ConnectionError
        line, descriptors = line + part, descriptors + more
    return json.loads(line), descriptors


def reply(connection: socket.socket, **message: Any) -> None:
    connection.sendall(json.dumps(message).encode() + b"\n")
