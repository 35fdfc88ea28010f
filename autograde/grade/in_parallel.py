"""Grading many students at once, in forks of the grader where they can share its runner.

Repair and judging then spread over the cores too, and the grader itself only records.
"""

import ctypes
import gc
import multiprocessing
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from tqdm import tqdm

from ..run.forking.client import STOPPED
from ..support.errors import CannotRun
from .runners import Runner

T = TypeVar("T")
PR_SET_PDEATHSIG = 1
tqdm.monitor_interval = 0  # a thread of a progress bar's own, which a fork must not find
_work: Callable[[str], Any]  # in a fork


def in_parallel(work: Callable[[str], T], students: list[str], runner: Runner) -> Iterator[T]:
    """Yield results as they come, so that few are in memory at once."""
    width, waiting = min(runner.width, len(students)), iter(students)
    pool: Executor = ThreadPoolExecutor(max(width, 1))
    if width > 1 and runner.before_forking:
        runner.before_forking()
        gc.freeze()
        with suppress(OSError, NotImplementedError):  # a container may have no /dev/shm
            pool = ProcessPoolExecutor(width, multiprocessing.get_context("fork"), _start, (work,))
            work = _do
    try:
        running = {pool.submit(work, student) for student in islice(waiting, 4 * width)}
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            running |= {pool.submit(work, student) for student in islice(waiting, len(done))}
            yield from (future.result() for future in done)
    except BrokenExecutor:
        raise CannotRun(STOPPED) from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _start(work: Callable[[str], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the grader hangs up on the runner instead
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def _do(student: str) -> Any:
    return _work(student)
