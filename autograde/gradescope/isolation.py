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

from ..run.forking.client import ForkServer
from ..run.forking.runner import ForkRunner
from ..run.job import Job, JobResult, Setup
from ..run.refusal import NoSandbox
from ..support.errors import CannotRun

NOBODY = 65534


class GuardedRunner(ForkRunner):
    """Runs code in the sandbox, or else as a user who cannot enter `private`."""

    def __init__(self, private: Path, setup: Setup, started: ForkServer | None = None) -> None:
        super().__init__(setup, started)
        self._private, self._has_sandbox = private, True

    def run(self, job: Job) -> JobResult:
        if self._has_sandbox:
            try:
                return super().run(job)
            except NoSandbox:
                if os.geteuid() != 0:
                    raise
                self._has_sandbox = False
        self._private.chmod(0o700)
        return _run_as_nobody(replace(self._setup, sandbox=False), replace(job, plain=True))


def _run_as_nobody(setup: Setup, job: Job) -> JobResult:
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
        return JobResult(
            outputs, {name: base64.b64decode(content) for name, content in files.items()}
        )
    except ValueError:
        raise CannotRun(f"The run stopped: {done.stderr[-2000:]!r}") from None


if __name__ == "__main__":
    setup, job = pickle.load(sys.stdin.buffer)
    with closing(ForkRunner(setup)) as runner:
        ran = runner.run(job)
    made = {name: base64.b64encode(content).decode() for name, content in ran.files.items()}
    json.dump([ran.outputs, made], sys.stdout)
