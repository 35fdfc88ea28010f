"""Each student's second answer misbehaves. The answers before and after it are right."""

import sys
from contextlib import closing
from functools import partial

import psutil
import pytest

from autograde.run.forking.runner import ForkRunner
from autograde.run.fresh import FreshRunner
from autograde.run.job import Code, Job, Setup
from autograde.support.limits import Limits
from tests.courses import (
    answer,
    filled_in,
    graded,
    hand_in,
    load,
    make_course,
    named,
    rsq,
    stored,
    text,
)

CELLS = [
    text("# Three answers"),
    answer("a", "a = 1"),
    answer("b", "b = 2"),
    graded("test_a", "assert a == 1"),
    graded("test_b", "assert b == 2"),
    answer("c", "c = a + 2"),
    graded("test_c", "assert c == 3 and len(bytearray(10**8))"),
]
CONFIG = """
c.Execute.timeout = 2
c.Rsq.memory_mb = 300
c.Rsq.disk_mb = 20
c.Rsq.processes = 10
c.Rsq.output_mb = 2
"""
SLEEP = "sleep 987.654"
FAILS = {
    "endless": ("while True: pass", "CellTimeoutError"),
    "swallows_the_interrupt": (
        "import time\nwhile True:\n    try: time.sleep(9)\n    except BaseException: pass",
        "CellTimeoutError",
    ),
    "stuck_in_c": ("sum(range(10**15))", "CellTimeoutError"),
    "stops_itself": ("import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)", "CellTimeoutError"),
    "prints_for_ever": ("while True: print('x' * 1000)", "CellTimeoutError"),
    "input": ("b = int(input())", "StdinNotImplementedError"),
    "exit": ("exit()", "SystemExit"),
    "os_exit": ("import os\nos._exit(0)", "DeadKernelError"),
    "crash": ("import ctypes\nctypes.string_at(0)", "DeadKernelError"),
    "closes_everything": ("import os\nos.closerange(0, 100)", "DeadKernelError"),
    "recursion": ("def f(): f()\nf()", "RecursionError"),
    "growing_memory": (
        "kept = []\nwhile True: kept.append(bytearray(b'x') * 10**7)",
        "MemoryError",
    ),
    "fills_the_disk": (
        "for n in range(10**6): open(f'f{n}', 'wb').write(bytes(10**6))",
        "DiskLimitError",
    ),
    "many_processes": (
        f"import subprocess\nfor _ in range(30): subprocess.Popen({SLEEP.split()})",
        "ProcessLimitError",
    ),
    "unknown_magic": ("%nonsense\nb = 2", "UsageError"),
    "syntax": ("b = 2 2", "SyntaxError"),
}
PASSES = {
    "flood": "print('x' * 50_000_000)\nb = 2",
    "flood_of_displays": "for _ in range(5): display({'text/html': 'x' * 10**6}, raw=True)\nb = 2",
    "one_huge_display": "display({'text/html': 'x' * 10**7}, raw=True)\nb = 2",
    "flood_from_a_shell": "!head -c 20000000 /dev/zero\nb = 2",
    "leftover_thread": "import threading\nthreading.Timer(999, print).start()\nb = 2",
    "leftover_process": f"import subprocess\nsubprocess.Popen({SLEEP.split()})\nb = 2",
    "fork": "import os\nos.fork()\nb = 2",
    "magics": "%precision 3\n%time b = 2",
    "cell_magic": "%%capture\nb = 2",
    "shell_lines": "lines = !echo 2\n!false\nb = int(lines[0])",
    "await": "import asyncio\nawait asyncio.sleep(0)\nb = 2",
    "widget": "import ipywidgets\nb = ipywidgets.IntSlider(2).value\nipywidgets.Output()",
    "replaces_stdout": "import io, sys\nsys.stdout = io.StringIO()\nb = 2",
    "copies_a_file": "import shutil\nshutil.copy2('hw.ipynb', 'mine.txt')\nb = 2",
    "defined_before_a_loop": "b = 2\nwhile True: pass",
    "noisy_when_tested": (
        "import os, sys, warnings\nclass Two:\n    def __eq__(self, other):\n"
        "        warnings.warn('w'); print('e', file=sys.stderr); os.write(2, b'e')\n"
        "        return other == 2\nb = Two()"
    ),
}


if sys.platform == "win32":  # these use what Windows does not have
    for student in ("stops_itself", "crash", "many_processes", "closes_everything"):
        del FAILS[student]
    for student in ("flood_from_a_shell", "leftover_process", "fork"):
        del PASSES[student]


@pytest.fixture(scope="module", params=["forked", "fresh"][sys.platform != "linux" :])
def course(tmp_path_factory, request):
    course = make_course(tmp_path_factory.mktemp("course"), CELLS, CONFIG)
    for student, source in ({s: code for s, (code, _) in FAILS.items()} | PASSES).items():
        hand_in(course, student, filled_in(course, {"a": "a = 1", "b": source, "c": "c = a + 2"}))
    late = {
        "a": "a = 1",
        "b": "import os, threading\ngo = threading.Event()\n"
        "threading.Thread(target=lambda: go.wait() and os._exit(1)).start()",
        "c": "import time\nif 'go' in dir(): go.set(); time.sleep(1)\nc = 3",
    }
    hand_in(course, "thread_strikes_later", filled_in(course, late))
    if request.param == "fresh":
        rsq(course, "grade", "hw", "--jobs", 3, "--no-sandbox", RSQ_NO_FORK="1")
    else:
        rsq(course, "grade", "hw", "--jobs", 4)
    return course


def errors(course, student, cell):
    outputs = named(load(course / "autograded" / student / "hw/hw.ipynb"), cell)["outputs"]
    return [output["ename"] for output in outputs if output["output_type"] == "error"]


@pytest.mark.parametrize("student", FAILS)
def test_only_the_cell_at_fault_fails(course, student):
    assert stored(course)[student] == {"test_a": 1, "test_b": 0, "test_c": 1}
    assert errors(course, student, "b") == [FAILS[student][1]]


@pytest.mark.parametrize("student", PASSES)
def test_right_answers_keep_their_marks(course, student):
    assert stored(course)[student] == {"test_a": 1, "test_b": 1, "test_c": 1}
    assert (course / "autograded" / student / "hw/hw.ipynb").stat().st_size < 3 * 2**20


def test_a_leftover_thread_is_blamed_on_the_cell_that_started_it(course):
    assert stored(course)["thread_strikes_later"]["test_c"] == 1
    assert errors(course, "thread_strikes_later", "b") == ["LeftRunningError"]


def test_nothing_is_left_running(course):
    running = [process.info["cmdline"] for process in psutil.process_iter(["cmdline"])]
    assert SLEEP.split() not in running


def test_a_notebook_over_its_time_limit_needs_a_person(tmp_path):
    course = make_course(tmp_path, CELLS, "c.Rsq.notebook_seconds = 1")
    hand_in(course, "slow", filled_in(course, {"b": "while True: pass"}))
    assert "c.Rsq.notebook_seconds" in rsq(course, "grade", "hw", "--no-sandbox", status=3)
    assert stored(course) == {}


@pytest.mark.skipif(sys.platform != "linux", reason="it keeps processes to one processor")
@pytest.mark.parametrize("runner", [ForkRunner, partial(FreshRunner, count=1)])
def test_waiting_for_a_processor_is_not_counted_but_sleeping_is(runner):
    crowd = (
        "import os, time\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
        "if not (rival := os.fork()):\n    while True: pass"
    )
    # Beside its rival, this takes at least 1.6 seconds on the clock.
    work = "end = time.process_time() + 0.8\nwhile time.process_time() < end: pass"
    cells = [crowd, work, "os.kill(rival, 9)", "time.sleep(2)"]
    with closing(runner(Setup(Limits(cell_seconds=1.4), sandbox=False))) as shells:
        outputs = shells.run(Job([list(map(Code, cells))], {})).outputs[0]
    assert [[out["ename"] for out in cell] for cell in outputs] == [
        [],
        [],
        [],
        ["CellTimeoutError"],
    ]
