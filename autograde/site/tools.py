"""Running Sphinx and JupyterLite, which each want a process and a folder of their own."""

import subprocess
from pathlib import Path

from ..support.errors import CannotRun

LINES_SHOWN = 25


def run_tool(name: str, command: list[str], folder: Path) -> str:
    """Runs a tool in a folder, and returns its warnings."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join((done.stdout + done.stderr).splitlines()[-LINES_SHOWN:])
        raise CannotRun(f"{name} failed, so the site was not written. It said:\n{said}")
    return done.stderr
