"""Linux's Landlock, which confines a process to the files that it is given. See landlock(7)."""

import ctypes
import os
import stat
import struct
from collections.abc import Iterable

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = PATH_BENEATH = 1

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
MAKE_DEVICES = 1 << 6 | 1 << 11
REFER, TRUNCATE, IOCTL_DEV = 1 << 13, 1 << 14, 1 << 15
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
SCOPE_SOCKETS_AND_SIGNALS = 3

# The first version of Landlock that covers each.
COVERS_REFER, COVERS_TRUNCATE, COVERS_IOCTL, COVERS_SIGNALS = 2, 3, 5, 6

syscall = ctypes.CDLL(None, use_errno=True).syscall


class Unavailable(Exception):
    """This machine cannot isolate a process."""


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def version() -> int:
    try:
        return checked(syscall(CREATE_RULESET, None, ctypes.c_size_t(0), ASK_VERSION))
    except OSError as error:
        raise Unavailable(f"the kernel offers no Landlock ({error.strerror})") from None


def rules(
    version: int, readable: Iterable[str], listable: Iterable[str], writable: Iterable[str]
) -> int:
    """Make a set of rules, and return its descriptor for `restrict`."""
    newer = {REFER: COVERS_REFER, TRUNCATE: COVERS_TRUNCATE, IOCTL_DEV: COVERS_IOCTL}
    handled = (REFER - 1) | sum(right for right, since in newer.items() if version >= since)
    scoped = SCOPE_SOCKETS_AND_SIGNALS if version >= COVERS_SIGNALS else 0
    attributes = struct.pack("QQQ", handled, 0, scoped)
    ruleset = checked(syscall(CREATE_RULESET, attributes, ctypes.c_size_t(len(attributes)), 0))
    for paths, rights in (
        (readable, EXECUTE | READ_FILE | READ_DIR),
        (listable, READ_DIR),
        (writable, handled & ~MAKE_DEVICES),
    ):
        for path in paths:
            _allow(ruleset, path, rights)
    return ruleset


def restrict(ruleset: int) -> None:
    """A process that is restricted twice keeps only what both sets of rules allow."""
    checked(syscall(RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH)
    except (FileNotFoundError, PermissionError):
        return
    if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
        rights &= FILE_RIGHTS
    checked(syscall(ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0))
    os.close(descriptor)
