"""What an instructor's own key is told, and the helpers that it may import."""

import sys

import pytest

from autograde.authoring.key_checks import IDS_TRIED, faults_across_ids
from autograde.authoring.summary_cell import checked_names, summarised_names, with_names
from autograde.keys import key_files, load_key
from tests.courses import save

START = "from autograde.keys import *\nkey = Key()\n@key.question\ndef q(my):\n    return "
OWN_NUMBERS = """
def n(draw): return draw.integer(0, 9)
def units(draw): return draw.options("kg", "no unit")
"""


def course_with(folder, answer, **helpers):
    save(folder / "hw/own_numbers.py", OWN_NUMBERS)
    save(folder / "hw_key.py", "".join(f"import {name}\n" for name in helpers) + START + answer)
    for name, text in helpers.items():
        save(folder / f"{name}.py", text)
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


def test_only_a_bare_summary_is_filled_in():
    cells = ['check.number("a")', "# check.plot('old')", "check.function(\n    'f', examples)"]
    assert summarised_names(with_names("check.summary()", checked_names(cells))) == ["a", "f"]
    assert with_names('check.summary("a")', ["a", "f"]) == 'check.summary("a")'
