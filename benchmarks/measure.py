"""Timing a whole command, from its start to its exit."""

import os
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from autograde.run.forking.process import memory_of
from tests.courses import SCRIPTS

DONE = (0, 3)  # exit statuses; with 3, some work is held
MEMORY_EVERY = 2  # seconds


@dataclass
class Measured:
    seconds: float = 0
    peak_mb: float = 0  # of all its processes, with shared pages counted once
    parent_seconds: float = 0  # of processor time, without that of the processes it starts
    processor_seconds: float = 0  # with them all, since each is waited for by its parent
    lines: list[tuple[float, str]] = field(default_factory=list)  # and when each was printed


def measure(
    folder: Path,
    program: str,
    *arguments: object,
    one_core: bool = False,
    memory: bool = False,
    **variables: str,
) -> Measured:
    """Watching `memory` takes some processor time from the command."""
    command = [str(SCRIPTS / program), *map(str, arguments)]
    if one_core:
        command = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command]
    env = os.environ | variables | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    measured, ended = Measured(), threading.Event()

    def watch(parent: psutil.Process) -> None:
        while memory and not ended.wait(MEMORY_EVERY):
            with suppress(psutil.Error):
                total = sum(memory_of(each.pid) for each in [parent, *parent.children(True)])
                measured.peak_mb = max(measured.peak_mb, total / 1e6)

    start = time.perf_counter()
    with psutil.Popen(
        command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        threading.Thread(target=watch, args=[process], daemon=True).start()
        measured.lines = [(time.perf_counter() - start, line) for line in process.stdout]
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)  # its figures can still be read
        measured.seconds = time.perf_counter() - start
        measured.parent_seconds = sum(process.cpu_times()[:2])
        measured.processor_seconds = sum(process.cpu_times()[:4])
        ended.set()
    if process.returncode not in DONE:
        raise RuntimeError(f"{command} failed:\n{''.join(t for _, t in measured.lines[-30:])}")
    return measured


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
