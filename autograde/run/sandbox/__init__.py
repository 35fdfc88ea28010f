"""The box around a student's code. docs/security.md has the threat model."""

import ctypes
import os
import resource
from itertools import islice
from pathlib import Path

from ...support.limits import MB, Limits
from . import landlock, metadata, paths, renames, semaphores
from .landlock import Unavailable
from .probing import probe
from .syscalls import SyscallFilter

__all__ = ["Sandbox", "Unavailable", "limit_resources", "probe"]

PR_SET_NO_NEW_PRIVS = 38
CAPABILITY_VERSION_3 = 0x20080522
libc = ctypes.CDLL(None, use_errno=True)


class Sandbox:
    """Prepared once in the fork server, and entered by each shell, whose scratch folder is in
    `home`. The hundreds of rules that close what is private are made once. Each shell adds a few,
    which close the other shells' folders and processes."""

    def __init__(self, read_only: list[str], private: list[str], home: Path) -> None:
        self._version = landlock.version()
        self._filter = SyscallFilter(self._version)
        self._readable, self._listable = paths.readable(read_only, private)
        self._outside_home = list(map(str, paths.around([home], read_only)[0]))
        self._common_rules = landlock.rules(
            self._version,
            readable=[*map(str, self._readable), "/proc"],
            listable=map(str, self._listable),
            writable=[str(home), "/dev/null"],
        )
        semaphores.keep_in_memory()
        if self._version < landlock.COVERS_REFER:
            renames.copy_between_folders()

    def can_read(self, path: str) -> bool:
        place = Path(path).resolve()
        return place in self._listable or any(map(place.is_relative_to, self._readable))

    def samples_of(self, folders: list[str]) -> list[Path]:
        """Gives a file that should be readable from each folder that has one."""
        found = (
            (p for p in Path(f).rglob("*") if p.is_file() and self.can_read(str(p)))
            for f in folders
        )
        return [path for paths in found for path in islice(paths, 1) if os.access(path, os.R_OK)]

    def enter(self, scratch: Path) -> int | None:
        """Confine this process and any that it starts, for good.

        Returns a descriptor of requests, which must be passed out to a process that will `answer`
        them, and then closed.
        """
        landlock.checked(libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        own_rules = landlock.rules(
            self._version, [*self._outside_home, "/proc/self"], [], [str(scratch), "/dev/null"]
        )
        landlock.restrict(self._common_rules)
        landlock.restrict(own_rules)
        header, no_capabilities = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3), bytes(24)
        landlock.checked(libc.capset(header, no_capabilities))  # root keeps none of its powers
        return self._filter.load()

    def answer(self, requests: int, scratch: Path) -> None:
        metadata.answer(requests, self._filter.held_calls, scratch)


def limit_resources(limits: Limits) -> None:
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for kind, most in {
        resource.RLIMIT_AS: in_use + int(limits.memory_mb * MB),
        resource.RLIMIT_FSIZE: int(limits.disk_mb * MB),
        resource.RLIMIT_NOFILE: 1024,
        resource.RLIMIT_CORE: 0,
    }.items():
        _, allowed = resource.getrlimit(kind)
        most = most if allowed == resource.RLIM_INFINITY else min(most, allowed)
        resource.setrlimit(kind, (most, most))
