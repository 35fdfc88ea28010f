"""What an instructor's own key is told, and the helpers that it may import."""

import json
import sys
from types import SimpleNamespace

import nbformat
import pytest

from autograde.authoring.key_checks import IDS_TRIED, faults_across_ids
from autograde.authoring.packing import helpers_for
from autograde.authoring.summary_cell import (
    checked_names,
    fill_in_summaries,
    summarised_names,
    with_names,
)
from autograde.keys import key_files, load_key
from tests.courses import graded, notebook, read_only, save, text, written

START = "from autograde.keys import *\nkey = Key()\n@key.question\ndef q(my):\n    return "
OWN_NUMBERS = """
def n(draw): return draw.integer(0, 9)
def units(draw): return draw.options("kg", "no unit")
"""


def course_with(folder, answer, **helpers):
    save(folder / "hw/own_numbers.py", OWN_NUMBERS)
    save(folder / "hw_key.py", "".join(f"import {name}\n" for name in helpers) + START + answer)
    for name, code in helpers.items():
        save(folder / f"{name}.py", code)
    return folder / "hw"


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("Number(1 / my.n)", "q: the key raises ZeroDivisionError for"),
        ("Number(float('nan') if my.n == 3 else 1)", "q: the right answer is not a finite"),
        ("Number(my.n ** 2, 2, [Slip(2 * my.n, 'Doubled?')])", 'slip "Doubled?" gives the right'),
        ("Number(0.5, 1, [Slip(0.5 + my.n / 100, '', name='near')])", 'slip "near" gives'),
        ("Choice(my.units, 'no unit', [Slip('unit', 'Hm.')])", "for 200 of 200 ids"),
        ("Plot(([1, 2], [1, 2]), slips=[Slip(([2, 1], [2, 1]), 'Swapped?')])", "Swapped?"),
    ],
)
def test_a_fault_that_some_ids_meet_is_named_once(tmp_path, answer, fault):
    (found,) = faults_across_ids(load_key(course_with(tmp_path, answer)), IDS_TRIED)
    assert fault in found and "own_numbers.py" in found


def test_a_sound_key_has_no_faults(tmp_path):
    source = course_with(tmp_path, "Number(my.n, 2, [Slip(my.n + 1, 'One more?')])")
    assert list(faults_across_ids(load_key(source), IDS_TRIED)) == []


def test_each_course_gets_its_own_helpers_and_no_trace_of_them_stays(tmp_path):
    before = list(sys.path)
    for value in (1, 2):
        folder = tmp_path / str(value)
        source = course_with(folder, "Number(shared.N)", shared="from more.deep import N")
        save(folder / "more/__init__.py", "")
        save(folder / "more/deep.py", f"N = {value}")
        save(folder / "unused.py", "")
        assert load_key(source).questions["q"].solve(None).right == value
        listed = [path.relative_to(folder).as_posix() for path in key_files(source)]
        assert listed == ["hw_key.py", "shared.py", "more/__init__.py", "more/deep.py"]
    assert sys.path == before and not {"shared", "more"} & set(sys.modules)
    assert not list(tmp_path.rglob("__pycache__"))


def test_relative_imports_in_a_keys_helpers_are_followed(tmp_path):
    source = course_with(tmp_path, "Number(shared.N)", shared="from more.inner.near import N")
    save(tmp_path / "more/inner/near.py", "from .beside import N")
    save(tmp_path / "more/inner/beside.py", "from ..above import N")
    save(tmp_path / "more/above.py", "N = 3")
    assert load_key(source).questions["q"].solve(None).right == 3
    assert [path.stem for path in key_files(source)][2:] == ["near", "beside", "above"]


def test_only_a_bare_summary_is_filled_in():
    cells = ['check.number("a")', "# check.plot('old')", "check.function(\n    'f', examples)"]
    assert summarised_names(with_names("check.summary()", checked_names(cells))) == ["a", "f"]
    assert with_names('check.summary("a")', ["a", "f"]) == 'check.summary("a")'


@pytest.mark.parametrize(
    ("answer", "is_faulted"),
    [
        ("Number(1.6e-19, 2)", True),
        ("Number([0.004, -0.001], 2)", True),
        ("Number(1.6e-19)", False),
        ("Number([0.004, 3], 2)", False),
        ("Number(0.1 + 0.2 - 0.3, 2)", False),
        ("Answer([0, 0], atol=1)", False),
    ],
)
def test_a_tolerance_may_not_let_zero_pass_for_another_answer(tmp_path, answer, is_faulted):
    faults = list(faults_across_ids(load_key(course_with(tmp_path, answer)), IDS_TRIED[:1]))
    assert ["lets 0 pass" in fault for fault in faults] == [True] * is_faulted


def test_a_summary_is_told_of_the_questions_that_have_no_check():
    cells = [
        graded("v", "from rsq_helpers import check\ncheck.answer('v')"),
        written("cell-1f", "why = ''", kind="code"),
        read_only("look", "check.writing('why')"),
        graded("test_w", "assert w"),
        text('## The "essay"'),
        written("cell-2e", "Words."),
        read_only("summary", "check.summary()"),
    ]
    released = nbformat.from_dict(notebook(cells))
    for _ in range(2):  # a course's own steps and rsq's both do it
        fill_in_summaries(released)
    called = {"check": SimpleNamespace(summary=lambda *names, unseen: (names, unseen))}
    assert eval(released.cells[-1].source, called) == (("v", "why"), ["test_w", 'The "essay"'])


@pytest.mark.parametrize(
    ("code", "has", "lacks"),
    [
        ("import numpy", [], ["__init__.py"]),
        (
            "from rsq_helpers import check\ncheck.writing('a')",
            ["check/"],
            ["coach/", "regression/"],
        ),
        ("from rsq_helpers import check\ncheck.writing('a', r2=0.7)", ["coach/rules/"], ["data/"]),
        ("from rsq_helpers import (\n    datasets,\n)", ["data/penguins.csv"], ["check/"]),
        ("Use `rsq_helpers.fit`.", ["regression/model.py"], ["plots/"]),
        ("import rsq_helpers as h", ["regression/model.py"], ["practice/"]),
    ],
)
def test_a_zip_has_only_the_helpers_that_its_notebook_imports(code, has, lacks):
    files = helpers_for({"hw.ipynb": json.dumps(notebook([text(code)])).encode()})
    found = [part for part in has + lacks if any(f"rsq_helpers/{part}" in path for path in files)]
    assert found == has
