"""The fork server: a warm interpreter, of which each notebook's shell is a fork.

It is started with two sockets' numbers and a folder to work in. Before it warms up it forks a plain
server, which takes the second socket and loads nothing ahead. An empty line with a descriptor makes
either of them fork, and the fork answers on that descriptor. Other messages are lines of JSON.

A fork of a server serves one assignment:

    the setup                        ->  {} when warm, {"refused": why} or {"failed": why};
                                         a plain one gives no reply
    an empty line, 1 descriptor          it forks a slot

A slot loads some more of the solutions' modules, and then runs one shell at a time:

    {"modules": names}               ->  {}
    {"folder": path, "seed": n}, 2 descriptors
                                     ->  {"pid": n, "slot": n}; the shell talks on those
    {}                               ->  {"status": n, "spent": ...}, once all it started is gone

No submission passes through any of these, so no fork inherits one; a slot that has read so much as
a file's name for a shell is spent. When the sockets close, even because the grader was killed, each
slot ends its shell and the folders are removed.
"""

import gc
import os
import shutil
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

gc.disable()  # nothing that the imports below make is garbage

from .. import sandbox  # noqa: E402
from ..shell import warm  # noqa: E402
from .slot import Slot  # noqa: E402
from .system import fork, receive, reply  # noqa: E402


def serve(fast: socket.socket, plain: socket.socket) -> None:
    shell, failure = warm.new_shell(Path.cwd()), ""

    def be_plain() -> None:
        fast.close()
        _fork_on_request(plain, lambda grader: _serve_plainly(grader, shell), keep=False)

    fork(be_plain)
    plain.close()
    try:
        warm.load_for_any_course(shell)
    except Exception as error:
        failure = f"{type(error).__name__}: {error}"
    _fork_on_request(fast, lambda grader: _serve_quickly(grader, shell, failure), keep=False)


def _serve_quickly(grader: socket.socket, shell: Any, failure: str) -> None:
    setup, _ = receive(grader)
    try:
        box = _enter_home(setup)
        if not failure:
            warm.load(shell, setup["imports"])
            warm.use_libraries(shell, setup, Path("given").resolve())
            warm.compile_ahead(shell, setup)
        reply(grader, **({"failed": failure} if failure else {}))
        _fork_slots(grader, shell, box, setup)
    except sandbox.Unavailable as reason:
        reply(grader, refused=str(reason))
    finally:
        shutil.rmtree(setup["home"], ignore_errors=True)


def _serve_plainly(grader: socket.socket, shell: Any) -> None:
    setup, _ = receive(grader)
    if grader.recv(1, socket.MSG_PEEK):  # most classes never need a plain shell
        _fork_slots(grader, shell, _enter_home(setup), setup)


def _enter_home(setup: dict[str, Any]) -> sandbox.Sandbox | None:
    """Returns the assignment's sandbox, once that has been tried."""
    home = Path(setup["home"])
    os.chdir(home)
    if not setup["sandbox"]:
        return None
    box = sandbox.Sandbox(setup["read_only"], setup["private"], home)
    sandbox.probe(box.enter, home, setup["private"], box.samples_of(setup["read_only"]))
    sys.path[:] = filter(box.can_read, sys.path)
    return box


def _fork_slots(
    control: socket.socket, shell: Any, box: sandbox.Sandbox | None, setup: dict[str, Any]
) -> None:
    _fork_on_request(
        control, lambda slot: Slot(slot, control, shell, box, setup).serve(), keep=True
    )


def _fork_on_request(
    control: socket.socket, work: Callable[[socket.socket], None], keep: bool
) -> None:
    """Returns once the grader has hung up and every fork has ended. Forks may `keep` `control`."""

    def in_the_fork(descriptor: int) -> None:
        if not keep:
            control.close()
        work(socket.socket(fileno=descriptor))

    with suppress(ConnectionError):
        while descriptors := socket.recv_fds(control, 1, 1)[1]:
            fork(partial(in_the_fork, descriptors[0]))
            os.close(descriptors[0])
            os.waitpid(-1, os.WNOHANG)  # for an earlier one that has ended
    with suppress(ChildProcessError):
        while True:
            os.wait()


if __name__ == "__main__":
    _, fast, plain, folder = sys.argv
    os.chdir(folder)
    serve(socket.socket(fileno=int(fast)), socket.socket(fileno=int(plain)))
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)  # unloading the libraries would only keep the grader waiting
