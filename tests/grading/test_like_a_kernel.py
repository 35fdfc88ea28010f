"""Everyday notebook code leaves the same outputs in rsq's shell as in a real kernel."""

import sys
from contextlib import closing

import pytest
from traitlets.config import Config

from autograde.run.environment import CAN_FORK
from autograde.run.fresh import FreshRunner
from autograde.run.job import Code, Job, Setup
from autograde.run.kernel import KernelRunner
from rsq_helpers.grader import OBSERVATION
from tests.courses import shells

# From Python 3.14 a notebook has to ask for `fork` in Jupyter.
FORK = "import multiprocessing\nmp = multiprocessing.get_context('fork')\n"
SQUARE = FORK + "def square(x): return x * x\n"
SHOW = "from IPython.display import clear_output, update_display\n"
WIDGET = SHOW + "import ipywidgets\nout = ipywidgets.Output()\n"
# `arrow` is installed but not loaded, `seaborn` is loaded ahead, and `colorsys` is Python's own.
FILES = {f"{name}.py": b"whose = 'handed out'" for name in ("arrow", "colorsys", "autograde")}
NEED_POSIX = {"pool", "executor", "shared_counter", "script", "times", "command", "captured"}
NEED_POSIX |= {"children_draw_their_own_numbers"}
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
    "change_folder": ["%mkdir inner", "%cd -q inner", "import os\nos.getcwd()[-5:]", "%cd -q .."],
    "store": ["kept = 1\n%store kept", "del kept\n%store -r kept\n%store -d kept\nkept"],
    "kernel_magic": ["%%capture\n%autosave 0\nsaved = 1", "saved"],
    "left_in_breakpoint": ["breakpoint()\nafter = 1", "after"],
    "arguments": [
        "import sys\nsys.argv[1]",
    ],
    "wide_table": ["import pandas as pd\nstr(pd.DataFrame([range(1000, 1018)]))"],
    "figure_outlasts_its_cell": [
        "%matplotlib agg\nimport matplotlib.pyplot as plt\nplt.ioff()\nplt.plot([1, 2]);",
        "len(plt.gca().lines)",
    ],
    "same_error_twice": [
        "from concurrent.futures import Future\nfailed = Future()\n"
        "failed.set_exception(KeyError())\nfailed.result()",
        "failed.result()",
    ],
    "thread_pool": [
        "from multiprocessing.pool import ThreadPool\nThreadPool(2).map(abs, [-1, -2])"
    ],
    "running_loop": ["import asyncio\nasyncio.get_running_loop().is_running()"],
    "context_outlasts_its_cell": [
        "import decimal\ndecimal.getcontext().prec = 4",
        "decimal.Decimal(1) / 3",
    ],
    "knows_it_is_in_jupyter": [
        "type(get_ipython()).__name__, 'IPKernelApp' in get_ipython().config"
    ],
    "is_not_in_colab": [
        "import os, sys\ntry:\n    import google.colab\nexcept ImportError:\n    print('no')\n"
        "'google.colab' in sys.modules, os.path.exists('/content/drive')"
    ],
    "handed_out_modules": [
        "import arrow, colorsys, autograde\n"
        "arrow.whose, autograde.whose, hasattr(colorsys, 'whose')"
    ],
    "written_module": [
        "%%writefile seaborn.py\nwhose = 'written'",
        "import seaborn\nseaborn.whose",
    ],
    "history": ["first = 1", "second = 2;", "In[-3], _i, _ii"],
    "earlier_results": ["6 * 7", "_ + 1", "_, __, Out[max(Out)]"],
    "cleared": [SHOW + "print('gone')\nclear_output()\nprint('kept')"],
    "cleared_at_the_next_output": [
        SHOW + "for n in range(700):\n    display(n)\n    clear_output(wait=True)"
    ],
    "updated": [
        SHOW + "shown = display('old', display_id=True)\nprint('between')",
        "shown.update('new')\nupdate_display('nowhere', display_id='none')",
    ],
    "widget_keeps_its_output": [
        WIDGET + "print('cell')\nwith out:\n    print('old')\nout.clear_output()\n"
        "with out:\n    print('widget')\n    1 / 0\nprint('cell again')"
    ],
    "interact": [WIDGET + "ipywidgets.interact(lambda n: print(n), n=3);"],
    "command": ["word = 'two'\n!echo one $word\nprint('three')"],
    "captured": ["%%capture caught\n!echo one", "caught.stdout.split()"],
    "script": ["open('go', 'w').write('#!/bin/sh\\necho hi')\n!chmod +x go\n!./go"],
    "times": [
        "import os, shutil\nopen('a', 'w').close()\nos.utime('a', (5, 7))\nos.chmod('a', 0o640)\n"
        "shutil.copy2('a', 'b')\nos.stat('b').st_mtime, oct(os.stat('b').st_mode)"
    ],
    "given_cell_twice": ["n = 1\nn += 1\nn", "n = 1\nn += 1\nn", "n;", "'text'\nn"],
    "source_of_a_function": [
        "def outer():\n    return lambda: 1",
        "import inspect\ninspect.getsource(outer), inspect.getsource(outer())",
    ],
    "every_expression_shown": [
        "get_ipython().ast_node_interactivity = 'all'",
        "3\n4",
        "get_ipython().ast_node_interactivity = 'last_expr'",
        "3\n4\n5",
    ],
    "transformed_tree": [
        "import ast\nclass Double(ast.NodeTransformer):\n"
        "    def visit_Constant(self, node): node.value *= 2; return node\n"
        "get_ipython().ast_transformers.append(Double())",
        "20 + 1",
        "get_ipython().ast_transformers.clear()",
    ],
    "blank_line_in_a_string": ["len('''a\n   \nb''')"],
    "pasted_prompts": [">>> a = 2\n>>> a", "In [1]: a + 1", "  a + 2"],
    "semicolon_after_a_magic": ["%sx echo a;"],
    "line_blamed_for_a_warning": [
        "import warnings, matplotlib.pyplot as plt\nplt.figure(figsize=(0.3, 0.3)).gca()\n"
        "with warnings.catch_warnings(record=True) as caught: plt.tight_layout()\n"
        "plt.close()\n[each.lineno for each in caught]"
    ],
    "missing_file": ["open('nothing.csv')"],
    "input": [
        "try:\n    input()\nexcept EOFError:\n    print('no')\n"
        "except NotImplementedError as error:\n    print(type(error).__name__[:19])",
        "import builtins\nbuiltins.input = lambda: 'mocked'\ninput()",
        "try: input()\nexcept NotImplementedError: print('a mock lasts for one cell')",
    ],
    "missing_folder": [
        "import os\ntry: open('new/a.txt', 'w')\nexcept OSError as error: print(error.errno)\n"
        "os.path.exists('data/arrow.py'), os.path.exists('ARROW.py') == (os.name == 'nt')"
    ],
    "children_draw_their_own_numbers": [
        FORK + "import numpy as np, random\nsent = mp.SimpleQueue()\n"
        "def draw(): sent.put(np.random.default_rng().random()); sent.put(random.random())\n"
        "for _ in range(3): mp.Process(target=draw).start()\nlen({sent.get() for _ in range(6)})"
    ],
}
if sys.platform == "win32":
    CASES = {name: cells for name, cells in CASES.items() if name not in NEED_POSIX}
SETUP = Setup(
    imports=["import joblib", "import seaborn"] if CAN_FORK else [],
    given_cells=[cell for cells in CASES.values() for cell in cells],
)


@pytest.fixture(scope="module")
def run():
    with shells(SETUP) as runner:
        yield lambda *notebooks, files=FILES: runner.run(
            Job([[c if isinstance(c, Code) else Code(c) for c in n] for n in notebooks], files)
        ).outputs[-1]


def value(outputs):
    (last,) = [out for out in outputs if out["output_type"] in ("execute_result", "error")]
    return last.get("ename") or last["data"]["text/plain"]


def seen(outputs):
    """Without what differs anyway: tracebacks, addresses, line ends and where text was split."""
    text = ""
    for out in outputs:
        shown = out.get("ename") or out.get("data", {}).get("text/plain", "").split(" at 0x")[0]
        text += out.get("text") or f"<{out['output_type']} {shown}>"
    return text.replace("\r\n", "\n")


def all_in_one(runner):
    """The cases share one process, which is slow to start."""
    job = Job([[Code(cell) for cells in CASES.values() for cell in cells]], FILES)
    outputs = iter(runner.run(job).outputs[0])
    return {name: [seen(next(outputs)) for _ in cells] for name, cells in CASES.items()}


@pytest.fixture(scope="module")
def in_a_kernel():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTEST_CURRENT_TEST")  # or ipykernel does not capture output
        return all_in_one(KernelRunner(Setup(), Config(), {"all": "python3"}))


@pytest.fixture(scope="module")
def in_a_fresh_process():
    with closing(FreshRunner(Setup(), 1)) as runner:
        return all_in_one(runner)


@pytest.mark.parametrize("case", CASES)
def test_the_outputs_are_a_kernels(run, in_a_kernel, in_a_fresh_process, case):
    expected = in_a_kernel[case]
    assert any(expected)
    assert ("Error" in expected[-1]) == (case in ("same_error_twice", "missing_file"))
    assert in_a_fresh_process[case] == expected
    if CAN_FORK:
        assert list(map(seen, run(CASES[case]))) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")
def test_a_pool_needs_no_start_method_and_accepts_one(run):
    pool = "import multiprocessing as mp\ndef f(x): return -x\nmp.Pool(2).map(f, [1, 2])"
    outputs = run([pool, "mp.set_start_method('fork')\nmp.get_start_method()"])
    assert list(map(value, outputs)) == ["[-1, -2]", "'fork'"]


DRAW = "import random, numpy as np\n{}"
DRAW += "random.random(), np.random.rand(), np.random.default_rng({}).random()"


def test_random_numbers_are_the_same_on_every_run_and_from_no_usual_seed(run):
    unseeded = value(run([DRAW.format("", "")])[0])
    assert value(run([DRAW.format("", "")])[0]) == unseeded
    seeded = [DRAW.format(f"random.seed({n}); np.random.seed({n})\n", n) for n in (0, 1, 42, 123)]
    for outputs in run(seeded):
        assert set(value(outputs).split(", ")).isdisjoint(unseeded.split(", "))


def test_a_test_finds_the_cell_above_it_in_the_history(run):
    look = Code("In[-2], _i, len(In) - 1", is_test=True)
    outputs = run(["a = 1", look, "b = 2", look, "_i3"])
    assert [value(outputs[at]) for at in (1, 3, 4)] == [
        "('a = 1', 'a = 1', 2)",
        "('b = 2', 'b = 2', 4)",
        "'b = 2'",
    ]


def test_a_widget_has_its_outputs_by_the_next_cell(run):
    outputs = run([WIDGET + "with out: print('in')", "out.outputs[0]['text']"])
    assert value(outputs[1]) == r"'in\n'"


def test_a_widget_left_open_does_not_hide_the_cells_error(run):
    assert value(run([WIDGET + "out.__enter__()\nassert False"])[0]) == "AssertionError"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no #! line")
def test_a_script_that_comes_with_the_notebook_can_be_run(run):
    cell = "import subprocess\nsubprocess.check_output('./greet', text=True).strip()"
    assert value(run([cell], files={"greet": b"#!/bin/sh\necho hello\n"})[0]) == "'hello'"


def test_a_crash_does_not_make_earlier_cells_meet_their_own_files(run):
    add = "with open('log', 'a') as log: log.write({!r})".format
    cells = ["import os\nos.mkdir('out')\n" + add("c"), "os._exit(1)", "open('log').read()"]
    outputs = run([add("b")], cells, files={"log": b"a"})
    assert outputs[0] == [] and value(outputs[2]) == "'abc'"


def test_what_was_shown_before_a_crash_is_kept(run):
    (outputs,) = run(["import os\nprint('one')\ndisplay(2)\nos._exit(1)"])
    assert seen(outputs[:2]) == "one\n<display_data 2>"


def test_autoreload_follows_a_module_and_says_nothing(run):
    start = "%load_ext autoreload\n%autoreload 2\nimport arrow, os"
    edit = "open('arrow.py', 'w').write('whose = 1'); os.utime('arrow.py', (2e9, 2e9))"
    outputs = run([start, edit, "arrow.whose"])
    assert list(map(seen, outputs)) == ["", "", "<execute_result 1>"]


def test_a_checks_report_outlasts_a_flood_of_outputs(run):
    flood = "for n in range(600): display(n)\nfrom rsq_helpers.grader import report\nreport('q')"
    assert any(OBSERVATION in output.get("data", {}) for output in run([flood])[0])
