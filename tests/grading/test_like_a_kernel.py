"""Ordinary notebook code gives the same value in the sandboxed shell as in a real kernel."""

from contextlib import closing

import pytest
from traitlets.config import Config

from autograde.run.job import Code, Job, Setup
from autograde.run.kernel import Kernels
from autograde.run.worker import Workers
from rsq_helpers.grader import OBSERVATION

# From Python 3.14 a notebook has to ask for `fork`, in Jupyter too.
FORK = "import multiprocessing\nmp = multiprocessing.get_context('fork')\n"
SQUARE = FORK + "def square(x): return x * x\n"
CASES = {
    "main_module": ["import __main__\n__main__.__spec__, __main__.__package__, __name__"],
    "pool": [SQUARE + "with mp.Pool() as pool: found = pool.map(square, [2, 3])\nfound"],
    "executor": [
        SQUARE + "from concurrent.futures import ProcessPoolExecutor\n"
        "with ProcessPoolExecutor(2, mp) as pool: found = list(pool.map(square, [2, 3]))\nfound"
    ],
    "shared_counter": [
        FORK + "total = mp.Value('i', 0)\n"
        "def count():\n    for _ in range(5000):\n        with total.get_lock(): total.value += 1",
        "both = [mp.Process(target=count) for _ in 'ab']\n"
        "[p.start() for p in both], [p.join() for p in both]\ntotal.value",
    ],
    "joblib": [
        "from joblib import Parallel, delayed\nParallel(2)(delayed(abs)(n) for n in (-1, -2))"
    ],
    "task": [
        "import asyncio\nasync def one(): return 1\ntask = asyncio.create_task(one())",
        "await task",
    ],
    "change_folder": ["%mkdir inner", "%cd inner", "import os\nos.getcwd()[-5:]"],
    "kernel_magic": ["%autosave 0\n1 + 1"],
    "left_in_breakpoint": ["breakpoint()\nafter = 1", "after"],
    "arguments": [
        "import sys\nsys.argv[1]",
    ],
    "wide_table": ["import pandas as pd\nstr(pd.DataFrame([range(1000, 1018)]))"],
    "figure_outlasts_its_cell": [
        "%matplotlib agg\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);",
        "len(plt.gca().lines)",
    ],
    "same_error_twice": [
        "from concurrent.futures import Future\nfailed = Future()\n"
        "failed.set_exception(KeyError())\nfailed.result()",
        "failed.result()",
    ],
}


@pytest.fixture(scope="module")
def run():
    with closing(Workers(Setup(imports=["import joblib"]), 1)) as workers:
        yield lambda *notebooks, files={}: workers.run(
            Job([list(map(Code, cells)) for cells in notebooks], files)
        ).outputs[-1]


def value(outputs):
    (last,) = [out for out in outputs if out["output_type"] in ("execute_result", "error")]
    return last.get("ename") or last["data"]["text/plain"]


@pytest.fixture(scope="module")
def in_a_kernel():
    """All the cases share one kernel, which is slow to start."""
    cells = [cell for case in CASES.values() for cell in case]
    outputs = Kernels(Setup(), Config(), "python3").run(Job([list(map(Code, cells))], {})).outputs
    return dict(zip(cells, outputs[0], strict=True))


@pytest.mark.parametrize("case", CASES)
def test_the_last_cell_has_the_same_value(run, in_a_kernel, case):
    expected = value(in_a_kernel[CASES[case][-1]])
    assert ("Error" in expected) == (case == "same_error_twice")
    assert value(run(CASES[case])[-1]) == expected


def test_a_script_that_comes_with_the_notebook_can_be_run(run):
    cell = "import subprocess\nsubprocess.check_output('./greet', text=True).strip()"
    assert value(run([cell], files={"greet": b"#!/bin/sh\necho hello\n"})[0]) == "'hello'"


def test_a_crash_does_not_make_earlier_cells_meet_their_own_files(run):
    add = "with open('log', 'a') as log: log.write({!r})".format
    cells = ["import os\nos.mkdir('out')\n" + add("c"), "os._exit(1)", "open('log').read()"]
    outputs = run([add("b")], cells, files={"log": b"a"})
    assert outputs[0] == [] and value(outputs[2]) == "'abc'"


def test_a_checks_report_outlasts_a_flood_of_outputs(run):
    flood = "for n in range(600): display(n)\nfrom rsq_helpers.grader import report\nreport('q')"
    assert any(OBSERVATION in output.get("data", {}) for output in run([flood])[0])
