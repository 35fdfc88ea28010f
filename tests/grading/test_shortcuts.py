"""A shortcut proves itself, or gives way to the plain shell."""

import sys

import pytest

from autograde.run.fallback import with_fallback
from autograde.run.job import Code, Job, Setup
from autograde.run.outputs import CellOutputs
from autograde.run.shell.figures import BEFORE_THE_FORK, SHORTCUTS
from tests.courses import (
    answer,
    filled_in,
    graded,
    hand_in,
    load,
    make_course,
    named,
    notebook,
    read_only,
    rsq,
    rsq_here,
    save,
    shells,
    stored,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the fork server is Linux's")

LOADED = (
    "import sys\n[n for n in ('num' 'py', 'pan' 'das', 'wav' 'e') if n in vars(sys)['modules']]"
)
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\n"
SETUP = Setup(imports=["import dateutil.rrule"], likely_modules=["pandas"])


@pytest.fixture(scope="module")
def run():
    with shells(SETUP) as workers:
        truly = with_fallback(workers.run, SETUP)
        yield lambda *cells, **options: truly(Job([list(map(Code, cells))], {}, **options))


def shown(ran):
    output = ran.outputs[0][0][-1]
    return output.get("ename") or output["data"]["text/plain"]


def test_the_plain_shell_has_nothing_loaded_ahead(run):
    assert (shown(run(LOADED)), shown(run(LOADED, plain=True))) == ("['numpy']", "[]")


def test_the_solutions_module_is_loaded_ahead_only_for_a_notebook_that_imports_it(run):
    assert shown(run(LOADED, "import pandas")) == "['numpy', 'pandas']"
    assert shown(run(LOADED)) == "['numpy']"


@pytest.mark.parametrize(
    "cell, result",
    [
        ("import matplotlib\nmatplotlib.pyplot", "AttributeError"),
        ("import PIL\nPIL.Image", "AttributeError"),
        ("import sys\n'numpy' in sys.modules", "False"),
    ],
)
def test_what_was_loaded_ahead_stands_in_for_no_import(run, cell, result):
    assert shown(run(cell)) == result


def test_usual_imports_keep_the_fast_shell(run):
    usual = "import matplotlib as mpl, numpy as np, sys\n'google.colab' in sys.modules"
    assert run(PLOT, usual).used_shortcuts


def test_both_shells_draw_the_same_random_numbers_and_another_seed_draws_others(run):
    draw = "import numpy as np, random\n"
    draw += "np.random.rand(), np.random.default_rng().random(), random.random()"
    assert shown(run(draw)) == shown(run(draw, plain=True))
    assert set(shown(run(draw, seed=1)).split()).isdisjoint(shown(run(draw)).split())


# For each shortcut, an expression that is true only while it is on.
ARE_ON = {
    "draw_once": "len(b64decode(picture).split(b'tEXt')) == 1",  # matplotlib's own PNG has a text
    "skip_the_window": "'lay_out_open_figures' in str(get_ipython().events.callbacks)",
    "remember_text": "hasattr(mpl.text.Text._get_layout, '__wrapped__')",
    "remember_letters": "'lambda' in mpl.backends.backend_agg.RendererAgg._prepare_font.__name__",
    "remember_ticks": "hasattr(mpl.axis.Axis._update_ticks, '__wrapped__')",
    "remember_fonts": "hasattr(mpl.font_manager.FontManager._find_fonts_by_props, '__wrapped__')",
    "copy_ticks": "ticks[-1].tick1line._marker is ticks[-2].tick1line._marker",
    "keep_fonts_in_memory": "hasattr(mpl.font_manager._get_font.__wrapped__, '__wrapped__')",
    "keep_blank_figures": "not any(each is plt.gcf() for each in gc.get_objects())",  # it is frozen
    "learn_common_labels": "'2.5' in str(mpl.text.Text._get_layout.__globals__.get('_layouts'))",
}


@pytest.mark.parametrize("plain", [False, True])
def test_each_shortcut_is_on_in_the_fast_shell_alone(run, plain):
    assert set(ARE_ON) == {each.__name__ for each in (*SHORTCUTS, *BEFORE_THE_FORK)}
    start = PLOT + (
        "import gc, matplotlib as mpl\nfrom base64 import b64decode\n"
        "ticks = plt.gca().xaxis.get_major_ticks(9)\n"
        "picture = get_ipython().display_formatter.format(plt.gcf())[0]['image/png']\n"
    )
    ran = run(start + f"print({', '.join(ARE_ON.values())})", plain=plain)
    found = dict(zip(ARE_ON, ran.outputs[0][0][0]["text"].split(), strict=True))
    assert found == dict.fromkeys(ARE_ON, str(not plain))


def test_a_shortcut_that_raises_on_a_students_figure_gives_way(run):
    spoil = "import isal.isal_zlib\ndel isal.isal_zlib.compress"  # which only a shortcut uses
    ran = run(spoil, PLOT)
    assert not ran.used_shortcuts and "image/png" in ran.outputs[0][1][-1]["data"]


def marks_and_words(course, source, **variables):
    hand_in(course, "ada", filled_in(course, {"a": source}))
    printed = rsq(course, "grade", "hw", **variables)
    return stored(course)["ada"]["test"], printed


def test_solutions_that_fare_otherwise_in_the_fast_shell_are_graded_in_the_plain_one(tmp_path):
    test = graded(
        "test", f"{LOADED.replace(chr(10), chr(10) + 'loaded = ')}\nassert a and not loaded"
    )
    course = make_course(tmp_path, [answer("a", "a = 1"), test])
    mark, printed = marks_and_words(course, "a = 1")
    assert (
        mark == 1 and "no shortcuts, because they change the result of hw.ipynb, cell 2" in printed
    )


def test_a_solution_that_never_draws_the_same_picture_keeps_the_shortcuts(tmp_path):
    noise = read_only("noise", PLOT + "import os\nplt.plot(list(os.urandom(9)));")
    course = make_course(tmp_path, [noise, answer("a", "a = 1"), graded("test", "assert a")])
    assert "shortcuts" not in marks_and_words(course, "a = 1")[1]


def test_a_library_that_has_changed_costs_only_speed(tmp_path):
    changed = "import sys\nif 'server' in ' '.join(sys.orig_argv):\n    sys.modules['isal'] = None"
    folder = save(tmp_path / "site/sitecustomize.py", changed).parent
    cells = [answer("a", "a = 1"), graded("test", "assert a")]
    course = make_course(tmp_path / "course", cells)
    save(course / "source/hw/hw.ipynb", notebook([answer("a", "a = 2"), cells[1]]))
    mark, printed = marks_and_words(course, PLOT + "a = 1", PYTHONPATH=str(folder))
    assert mark == 1 and "they do not work with the libraries that are installed" in printed
    (picture,) = named(load(course / "autograded/ada/hw/hw.ipynb"), "a")["outputs"]
    assert "image/png" in picture["data"]


def test_one_setting_turns_them_all_off(tmp_path):
    test = graded(
        "test", f"{LOADED.replace(chr(10), chr(10) + 'loaded = ')}\nassert a and not loaded"
    )
    course = make_course(tmp_path, [answer("a", "a = 1"), test], "c.Rsq.shortcuts = False")
    hand_in(course, "ada", filled_in(course, {"a": "a = 1"}))
    assert "shortcuts" not in rsq_here(course, "grade", "hw")
    assert stored(course)["ada"]["test"] == 1


WARNED = "a.py:1: UserWarning: careful\n  warn()\n"


@pytest.mark.parametrize(
    "writes, gist",
    [
        (["x\n" * 10**5, "FAILED", " (failures=1)\n", "y\n" * 10**5], "FAILED (failures=1)\n"),
        ([WARNED] * 9000 + ["wrong\n"] + [WARNED] * 9000, "wrong\n"),
        ([WARNED] * 9000, "a.py:1: UserWarning: careful\n"),
    ],
)
def test_what_is_kept_of_a_flood_on_stderr_is_judged_as_the_whole_would_be(writes, gist):
    outputs = CellOutputs(10**7)
    for text in writes:
        outputs.print("stderr", text)
    assert [out["text"] for out in outputs.finish() if out["name"] == "stderr"] == [gist]
