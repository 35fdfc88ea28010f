"""Letting `multiprocessing` work without /dev/shm, which would be shared with other students.

Its locks are named semaphores, which are files there. Forked processes need no name: they can
share a semaphore in memory that they inherit.
"""

import ctypes
import mmap
from multiprocessing import heap, synchronize
from types import SimpleNamespace
from typing import Any

Named = vars(synchronize)["_multiprocessing"].SemLock
libc = ctypes.CDLL(None)
_in_use: list[Any] = []  # for good, or Python would close each one as if it had a name


def keep_in_memory() -> None:
    vars(synchronize)["_multiprocessing"] = SimpleNamespace(SemLock=_semaphore)
    heap.Arena._dir_candidates = []  # type: ignore[attr-defined]


def _semaphore(kind: int, value: int, most: int, name: str, is_for_forks: bool) -> Any:
    if not is_for_forks:
        return Named(kind, value, most, name, is_for_forks)  # which the sandbox refuses
    memory = ctypes.c_char.from_buffer(mmap.mmap(-1, mmap.PAGESIZE))
    libc.sem_init(ctypes.byref(memory), True, value)
    semaphore = Named._rebuild(ctypes.addressof(memory), kind, most, None)
    _in_use.append((memory, semaphore))
    return semaphore
