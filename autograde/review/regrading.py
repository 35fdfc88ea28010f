"""Grading work against another id: to show what that would give, and once a marker chooses it.

Both run in processes of their own, so students' code is sandboxed as ever and marking goes on.
"""

import json
import shlex
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

PYTHON = [sys.executable, "-P"]
RSQ = [*PYTHON, "-c", "from autograde.commands.cli import main; raise SystemExit(main())"]
PREVIEW = [
    *PYTHON,
    "-c",
    "import sys; from autograde.commands.quick_start import import_quickly;"
    "import_quickly('autograde.review.preview').main(*sys.argv[1:])",
]
GRADED = (0, 3)  # rsq grade exits with one of these when it has recorded the work


class OtherId(NamedTuple):
    student: str
    id: str
    version: str  # of the work and its marks


Preview = float | str  # the marks that the tests would give, or why they are not known


class Regrader:
    def __init__(self, course_folder: Path, assignment: str, sandbox: bool) -> None:
        self._folder, self._assignment = course_folder, assignment
        self._options = [] if sandbox else ["--no-sandbox"]
        self._one_at_a_time = ThreadPoolExecutor(1)
        self._runs: dict[str, Future[str | None]] = {}
        self._previews: dict[OtherId, Future[dict[OtherId, Preview]]] = {}

    def start(self, student: str) -> None:
        self._runs[student] = self._one_at_a_time.submit(self._grade, student)

    @property
    def waiting(self) -> list[str]:
        return [student for student, run in self._runs.items() if not run.done()]

    def failure(self, student: str) -> str | None:
        run = self._runs.get(student)
        return run.result() if run and run.done() else None

    def previews(self, wanted: list[OtherId]) -> dict[OtherId, Preview]:
        """Return the previews that are ready, and start on any that are new."""
        if new := [each for each in wanted if each not in self._previews]:
            self._previews |= dict.fromkeys(new, self._one_at_a_time.submit(self._preview, new))
        runs = {each: self._previews[each] for each in wanted}
        return {each: run.result()[each] for each, run in runs.items() if run.done()}

    def close(self) -> None:
        self._one_at_a_time.shutdown(cancel_futures=True)

    def _grade(self, student: str) -> str | None:
        arguments = ["grade", self._assignment, f"--student={student}", *self._options]
        done = self._run([*RSQ, *arguments])
        if done.returncode in GRADED:
            return None
        command = shlex.join(["rsq", *arguments])
        return f"{student} could not be graded again. {_cause(done)} Run: {command}"

    def _preview(self, wanted: list[OtherId]) -> dict[OtherId, Preview]:
        command = [*PREVIEW, self._assignment, *self._options]
        done = self._run(command, json.dumps([(each.student, each.id) for each in wanted]))
        if done.returncode:
            return dict.fromkeys(wanted, _cause(done))
        return dict(zip(wanted, json.loads(done.stdout.splitlines()[-1]), strict=True))

    def _run(self, command: list[str], sent: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, cwd=self._folder, input=sent, capture_output=True, text=True, errors="replace"
        )


def _cause(done: subprocess.CompletedProcess[str]) -> str:
    return done.stderr.strip()[-500:].removeprefix("rsq: ")
