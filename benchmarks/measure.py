"""Timing a whole command, from its start to its exit."""

import os
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.courses import SCRIPTS


@dataclass
class Measured:
    seconds: float = 0
    peak_mb: float = 0  # of all its processes, with shared pages counted once
    parent_mb: float = 0
    parent_seconds: float = 0  # of processor time, up to the last half second


def measure(folder: Path, program: str, *arguments: object, one_core: bool = False) -> Measured:
    command = [str(SCRIPTS / program), *map(str, arguments)]
    if one_core:
        command = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command]
    env = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    measured, ended = Measured(), threading.Event()

    def watch(parent: psutil.Process) -> None:
        while not ended.wait(0.5):
            with suppress(psutil.Error):
                sizes = [p.memory_full_info().pss / 1e6 for p in [parent, *parent.children(True)]]
                measured.peak_mb = max(measured.peak_mb, sum(sizes))
                measured.parent_mb = max(measured.parent_mb, sizes[0])
                measured.parent_seconds = sum(parent.cpu_times()[:2])

    start = time.perf_counter()
    with psutil.Popen(
        command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        threading.Thread(target=watch, args=[process]).start()
        printed, _ = process.communicate()
        measured.seconds = time.perf_counter() - start
        ended.set()
    if process.returncode:
        raise RuntimeError(f"{command} failed:\n{printed.decode()[-2000:]}")
    return measured


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
