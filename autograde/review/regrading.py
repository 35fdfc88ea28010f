"""Grading a student again once a marker has chosen their id.

It runs `rsq grade` in a process of its own, so students' code is sandboxed as ever and marking
goes on meanwhile.
"""

import shlex
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

RSQ = [
    sys.executable,
    "-P",
    "-c",
    "from autograde.commands.cli import main; raise SystemExit(main())",
]
GRADED = (0, 3)  # the exit statuses


class Regrader:
    def __init__(self, course_folder: Path, assignment: str) -> None:
        self._folder, self._assignment = course_folder, assignment
        self._one_at_a_time = ThreadPoolExecutor(1)
        self._runs: dict[str, Future[str | None]] = {}

    def start(self, student: str) -> None:
        self._runs[student] = self._one_at_a_time.submit(self._grade, student)

    @property
    def waiting(self) -> list[str]:
        return [student for student, run in self._runs.items() if not run.done()]

    def failure(self, student: str) -> str | None:
        run = self._runs.get(student)
        return run.result() if run and run.done() else None

    def close(self) -> None:
        self._one_at_a_time.shutdown(cancel_futures=True)

    def _grade(self, student: str) -> str | None:
        arguments = ["grade", self._assignment, f"--student={student}"]
        done = subprocess.run(
            [*RSQ, *arguments],
            cwd=self._folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode in GRADED:
            return None
        cause = done.stderr.strip()[-500:].removeprefix("rsq: ")
        return f"{student} could not be graded again. {cause} Run: rsq {shlex.join(arguments)}"
