"""Once work is handed in, own_numbers.py may be reworded, and its draws may not change."""

import shutil

import pytest

from autograde.authoring.own_numbers import check_own_numbers
from autograde.model.assignment import Assignment
from autograde.model.course import Course
from autograde.support.errors import CannotRun
from tests.courses import save

SCRIPT = """
import numpy as np
from scales import SCALE

def units(draw):
    return draw.options("grams", "no unit", "square grams", "It explains 95% of it")

def pets(dice):
    return {"kind": dice.one_of(["cats", "dogs"]), "mass": f"{dice.integer(2, 40)} kg"}

def data(draw):
    return np.array([SCALE * draw.integer(1, 99), np.nan])

def total(values):
    return sum(values)
"""


def check_after(root, old, new, handed_in=True):
    for name, text in {"own_numbers.py": SCRIPT, "scales.py": "SCALE = 10"}.items():
        save(root / "release/hw" / name, text)
        save(root / "source/hw" / name, text.replace(old, new))
    assert old in f"{SCRIPT} SCALE = 10"
    if handed_in:
        save(root / "submitted/ada/hw/hw.ipynb", "{}")
    check_own_numbers(Assignment(Course(root), "hw", []))


@pytest.mark.parametrize(
    "old, new",
    [
        ('"grams", "no unit"', '"no unit", "grams"'),
        ('"grams", "no unit"', '"no units", "in grams"'),
        ('"no unit", ', ""),
        ('"no unit", ', '"no unit", "litres", '),
        ("def units", "def unit"),
        ('"cats", "dogs"', '"dogs", "cats"'),
        ('"cats", "dogs"', '"cats", "dogs", "rats"'),
        ("(2, 40)", "(3, 41)"),
        ('"kind"', '"sort"'),
        ("SCALE = 10", "SCALE = 100"),
        ("np.array", "np.arary"),
    ],
)
def test_an_edit_that_changes_a_draw_is_refused(tmp_path, old, new):
    with pytest.raises(CannotRun, match="Undo that change"):
        check_after(tmp_path, old, new)
    shutil.rmtree(tmp_path / "submitted")
    check_after(tmp_path, old, new, handed_in=False)


@pytest.mark.parametrize(
    "old, new",
    [
        ('"no unit"', '"It is a pure number"'),
        ("grams", "grammes"),
        ("95%", "most"),
        (" kg", " kilograms"),
        ('"cats"', '"kittens"'),
        ("def total", "def added"),
        ("def total", "def more(draw): return draw.integer(1, 9)\ndef total"),
    ],
)
def test_rewording_and_adding_are_allowed(tmp_path, old, new):
    check_after(tmp_path, old, new)


def test_the_file_cannot_go(tmp_path):
    check_after(tmp_path, "grams", "grams")
    (tmp_path / "source/hw/own_numbers.py").unlink()
    with pytest.raises(CannotRun, match="has lost 'units'"):
        check_own_numbers(Assignment(Course(tmp_path), "hw", []))
