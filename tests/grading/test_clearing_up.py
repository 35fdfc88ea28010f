"""Ctrl-C closes the runner while jobs are still at work in its folder."""

import os
import subprocess
import sys

import pytest

from autograde.run.environment import CAN_FORK

A_JOB_OUTLASTS_ITS_RUNNER = """
import threading
from autograde.run.forking.runner import ForkRunner
from autograde.run.job import Setup
from autograde.support.limits import Limits

def job():
    threading.main_thread().join()
    (runner._home / "late").mkdir(parents=True)

runner = ForkRunner(Setup(limits=Limits()))
threading.Thread(target=job).start()
runner.close()
"""


@pytest.mark.skipif(not CAN_FORK, reason="this system has no fork server")
def test_what_a_job_writes_after_its_runner_closes_is_removed(tmp_path):
    env = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", A_JOB_OUTLASTS_ITS_RUNNER], env=env, capture_output=True, check=True
    )
    assert not done.stderr and not list(tmp_path.iterdir())
