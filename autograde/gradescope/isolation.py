"""Keeping students' code from the keys in a container that may not offer the sandbox."""

import base64
import json
import os
import pickle
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..run.job import Job, Ran, Setup
from ..run.refusal import NoSandbox
from ..run.worker import ForkServer
from ..support.errors import CannotRun

NOBODY = 65534


class GuardedServer(ForkServer):
    """Uses the sandbox, or else a user who cannot enter `private`. It never runs code openly."""

    def __init__(self, private: Path) -> None:
        super().__init__()
        self._private, self._has_sandbox = private, True

    def run(self, setup: Setup, job: Job) -> Ran:
        if self._has_sandbox:
            try:
                return super().run(setup, job)
            except NoSandbox:
                if os.geteuid() != 0:
                    raise
                self._has_sandbox = False
        self._private.chmod(0o700)
        return _run_as_nobody(replace(setup, sandbox=False), job)


def _run_as_nobody(setup: Setup, job: Job) -> Ran:
    with TemporaryDirectory() as home:
        os.chown(home, NOBODY, NOBODY)
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((setup, job)),
            capture_output=True,
            cwd=home,
            env={"HOME": home},
            user=NOBODY,
            group=NOBODY,
            extra_groups=[],
        )
    try:
        outputs, files = json.loads(done.stdout)  # students' code could have written this
        return Ran(outputs, {name: base64.b64decode(content) for name, content in files.items()})
    except ValueError:
        raise CannotRun(f"The run stopped: {done.stderr[-2000:]!r}") from None


if __name__ == "__main__":
    with closing(ForkServer()) as server:
        ran = server.run(*pickle.load(sys.stdin.buffer))
    made = {name: base64.b64encode(content).decode() for name, content in ran.files.items()}
    json.dump([ran.outputs, made], sys.stdout)
