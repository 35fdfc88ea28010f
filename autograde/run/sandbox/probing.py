"""Trying the sandbox before trusting it: a kernel may accept rules and not enforce them."""

import os
import socket
import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from .landlock import Unavailable

COULD_NOT_ENTER = 255
NOT_READ = "not read {}, which c.Rsq.read_only opens. Copy its folder to this system's own disk"


def probe(
    enter: Callable[[Path], int | None],
    home: Path,
    private: Sequence[str] = (),
    shared: Sequence[Path] = (),
) -> None:
    """Raises Unavailable if, after `enter`, a process reaches what is outside or `private`, or
    cannot read a `shared` file. A disk that another system shares may not follow the rules."""
    with TemporaryDirectory(dir=home) as folder, ExitStack() as stack:
        scratch, outside = Path(folder, "scratch"), Path(folder, "outside")
        scratch.mkdir()
        outside.write_text("private")
        attempts: dict[str, Callable[[], object]] = {
            "read a file outside it": outside.read_text,
            "change a file outside it": lambda: outside.write_text("changed"),
            "make a file outside it": lambda: Path(folder, "new").write_text("new"),
            "list a folder outside it": lambda: list(Path(folder).iterdir()),
        }
        attempts |= {f"reach {path}": partial(_open, path) for path in private}
        attempts |= {NOT_READ.format(path): partial(_fail_to_open, path) for path in shared}
        with suppress(OSError):  # a machine may have no network at all
            address = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()
            attempts["open a connection"] = lambda: socket.socket().connect(address)
        if (pid := os.fork()) == 0:
            os._exit(_first_to_succeed(enter, scratch, list(attempts.values())))
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if status not in range(len(attempts) + 1):
        raise Unavailable("a process could not enter the sandbox")
    if status:
        raise Unavailable(f"a probe inside the sandbox could {[*attempts][status - 1]}")


def _open(path: str | Path) -> None:
    os.close(os.open(path, os.O_RDONLY))


def _fail_to_open(path: Path) -> None:
    """Raises OSError, as a refused attempt does, if the file can be read."""
    with suppress(PermissionError):
        _open(path)
        raise OSError


def _first_to_succeed(
    enter: Callable[[Path], int | None], scratch: Path, attempts: list[Callable[[], object]]
) -> int:
    """Return the number of the first attempt that succeeds, counting from 1, or 0 if none does."""
    try:
        enter(scratch)
        (scratch / "own").write_text("own")  # or every attempt would fail for the wrong reason
        for number, attempt in enumerate(attempts, 1):
            with suppress(OSError):
                attempt()
                return number
    except BaseException:
        traceback.print_exc(limit=0)
        return COULD_NOT_ENTER
    return 0
