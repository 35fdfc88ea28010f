"""What to say when students' code cannot be isolated."""

import os
import shlex
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from ..support.errors import CannotRun


class NoSandbox(CannotRun):
    """The argument is what this machine lacks."""

    def __str__(self) -> str:
        return (
            f"Students' code cannot be isolated here: {self.args[0]}.\n{_ways_to_isolate()}\n"
            "Or use --scheduler with Linux workers, or add --no-sandbox to trust the code as "
            "nbgrader does."
        )


class OtherKernel(NoSandbox):
    """No other machine would help."""

    def __str__(self) -> str:
        return (
            f"Students' code cannot be isolated: {self.args[0]}. If it is another Python, install "
            "rsq there and run that one. Or add --no-sandbox to trust the code as nbgrader does."
        )


def _ways_to_isolate() -> str:
    """Suggest ways to run the very command that was typed, in Docker or WSL."""
    parser = ArgumentParser(add_help=False)
    parser.add_argument("--course", type=Path, default=Path())
    named, words = parser.parse_known_args(sys.argv[1:])
    course = str(named.course.resolve())
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    # Docker Desktop gives the files to the user by itself.
    user = ["--user", f"{os.getuid()}:{os.getgid()}"] if sys.platform == "linux" else []
    ways = (
        "The sandbox needs Linux 5.13 or later. With Docker, run `docker build -t rsq .` once in "
        "rsq's own folder, and then:\n  "
        + quote(["docker", "run", "--rm", *user, "-v", f"{course}:/course", "rsq", *words])
    )
    if sys.platform == "win32":
        wsl = ["wsl", "--cd", course, "--exec", "bash", "-lc", shlex.join(["rsq", *words])]
        ways += f"\nOr, with rsq installed in WSL 2:\n  {quote(wsl)}"
    return ways
