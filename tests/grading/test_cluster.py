"""Grading on a real Dask cluster on loopback."""

import os
import signal
import subprocess
import time
from contextlib import closing

import pytest

from autograde.run.cluster import ClusterRunner
from autograde.run.job import Code, Job, Setup
from tests.courses import RIGHT, SCRIPTS, filled_in, hand_in, make_course, rsq, stored

pytest.importorskip("pyseccomp", reason="workers need Linux")
distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"))
    for number in range(24):
        sst = f"import time; time.sleep(0.2); sst = {40 + number % 2}"
        hand_in(course, f"s{number}", filled_in(course, RIGHT | {"sst": sst}))
    peek = f"open({str(course / 'gradebook.db')!r}); sst = 40"
    hand_in(course, "peeker", filled_in(course, RIGHT | {"sst": peek}))
    return course


@pytest.mark.slow
def test_a_worker_that_dies_costs_no_marks(client, course):
    victim = next(iter(client.run(os.getpid).values()))
    command = [SCRIPTS / "rsq", "grade", "hw", "--scheduler", client.scheduler.address]
    with subprocess.Popen(command, cwd=course) as grader:
        while not (course / "autograded").exists():
            assert grader.poll() is None
            time.sleep(0.05)
        assert len(stored(course)) < 25
        os.kill(victim, signal.SIGKILL)
    assert grader.returncode == 3  # the peeker is held
    marks = stored(course)
    assert [marks[f"s{number}"]["test_sst"] for number in range(24)] == [2, 0] * 12
    assert marks["peeker"] == {"test_sst": None, "test_sse": 3, "meaning": 0}


def test_a_worker_that_leaves_before_its_trial_job_is_not_waited_for(client, monkeypatch):
    with_one_gone = {**client.nthreads(), "a worker that has left": 1}
    monkeypatch.setattr(distributed.Client, "nthreads", lambda self: with_one_gone)
    with closing(ClusterRunner(client.scheduler.address, Setup())) as cluster:
        outputs = cluster.run(Job([[Code("6 * 7")]], {})).outputs
    assert outputs[0][0][0]["data"]["text/plain"] == "42"


OTHER_VERSION = "cluster.versions = lambda setup: {'rsq': '0.0.1'}"
NO_ISOLATION = """
def refuse(self, job):
    raise cluster.NoSandbox('the kernel offers no Landlock')
cluster.ForkRunner.run = refuse
"""
RESET = "importlib.reload(runner); importlib.reload(cluster)"
PRELUDE = """
import importlib
from autograde.run import cluster
from autograde.run.forking import runner
"""


@pytest.mark.parametrize(
    "fault, cause", [(OTHER_VERSION, "has rsq 0.0.1"), (NO_ISOLATION, "cannot isolate")]
)
def test_an_unfit_worker_is_refused_by_name(client, course, fault, cause):
    client.wait_for_workers(2)
    odd = next(iter(client.nthreads()))
    client.run(lambda: exec(PRELUDE + fault, {}), workers=[odd])
    printed = rsq(
        course, "grade", "hw", "--force", "--scheduler", client.scheduler.address, status=1
    )
    client.run(lambda: exec(PRELUDE + RESET, {}), workers=[odd])
    assert odd in printed and cause in printed
