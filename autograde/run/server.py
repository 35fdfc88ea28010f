"""The fork server: a warm interpreter that forks one shell for each notebook.

It is started with a socket's number and a folder to work in. Each message is a line of JSON:

    the setup                        ->  {} when warm, or {"refused": why}
    {"folder": path}, 2 descriptors  ->  {"pid": n}; the shell talks on those descriptors
    {}                               ->  {"status": n}, once the shell and all it started are gone

The last two repeat. No submission passes through this process, so no fork inherits one. When the
socket closes, even because the grader was killed, the server ends its shell and clears up.
"""

import ctypes
import gc
import json
import os
import shutil
import signal
import socket
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from ..limits import Limits
from . import sandbox
from .shell import Shell
from .warm import warm_imports, warm_shell

PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
prctl = ctypes.CDLL(None).prctl


def serve(control: socket.socket, home: Path) -> None:
    os.chdir(home)
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    shell = warm_shell(home)

    setup, _ = _receive(control)
    try:
        box = sandbox.Sandbox(setup["read_only"], setup["private"]) if setup["sandbox"] else None
    except sandbox.Unavailable as reason:
        return _reply(control, refused=str(reason))
    if box:
        sys.path[:] = filter(box.can_read, sys.path)
    warm_imports(setup["imports"])
    if setup["grading"]:
        os.environ["NBGRADER_EXECUTION"] = "autograde"
    gc.freeze()  # or each fork's first collection would copy every page
    gc.set_threshold(20_000)  # a figure makes thousands of objects, and none is garbage yet
    _reply(control)

    while True:
        request, descriptors = _receive(control)
        pid = os.fork()
        if pid == 0:
            control.close()
            _be_shell(shell, box, Path(request["folder"]), Limits(**setup["limits"]), *descriptors)
        try:
            for descriptor in descriptors:
                os.close(descriptor)
            _reply(control, pid=pid)
            _receive(control)
        finally:
            status = _end_group(pid)
        _reply(control, status=status)


def _be_shell(
    shell: Shell,
    box: sandbox.Sandbox | None,
    folder: Path,
    limits: Limits,
    channel: int,
    terminal: int,
) -> NoReturn:
    try:
        os.setsid()
        prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        os.dup2(terminal, 1)
        os.dup2(terminal, 2)
        os.close(terminal)
        os.set_inheritable(channel, False)
        os.chdir(folder / "work")
        for name in ("MPLCONFIGDIR", "XDG_CACHE_HOME"):
            os.environ.pop(name, None)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(folder / "home")
        sandbox.limit_resources(limits)
        if box:
            box.enter(folder)
        shell.serve(socket.socket(fileno=channel), limits)
    except BaseException:
        traceback.print_exc()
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


def _receive(control: socket.socket) -> tuple[Any, list[int]]:
    line = b""
    descriptors: list[int] = []
    while not line.endswith(b"\n"):
        part, more, _, _ = socket.recv_fds(control, 65536, 2)
        if not part:
            raise ConnectionError
        line, descriptors = line + part, descriptors + more
    return json.loads(line), descriptors


def _reply(control: socket.socket, **message: Any) -> None:
    control.sendall(json.dumps(message).encode() + b"\n")


if __name__ == "__main__":
    with suppress(ConnectionError):
        serve(socket.socket(fileno=int(sys.argv[1])), Path(sys.argv[2]))
    shutil.rmtree(sys.argv[2], ignore_errors=True)
    os._exit(0)  # unloading the libraries would only keep the grader waiting
