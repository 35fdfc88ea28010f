"""The assignments' draws stay as released, and each question on them has one true answer."""

import hashlib
import re

import numpy as np
import pytest
from pytest import approx

from autograde.keys import load_script
from rsq_helpers.personal import Personal
from tests.course.lessons import ROOT


def drawn(assignment, name, students):
    own_numbers = load_script(ROOT / "source" / assignment / "own_numbers.py")
    return [getattr(Personal(f"student{k}", own_numbers), name) for k in range(students)]


def figures_of(seal_models):
    """For each model: its predictors, R², adjusted R² and held-out R²."""
    return np.array([re.findall(r"\d+\.\d+|\d+", row) for row in seal_models], dtype=float)


def digest(letters):
    return hashlib.sha256("".join(letters).encode()).hexdigest()[:12]


# The digests are of the right letters that version 0.2.1 gave to the same 200 ids.
@pytest.mark.parametrize(
    ("assignment", "name", "right", "released"),
    [
        ("ps1_lines", "criterion", "squared vertical", "d50f999ad231"),
        ("ps2_r_squared", "verdicts", "other data", "4fa97c056e50"),
        ("ps4_real_data", "never_lower", "coefficient of 0", "474574562466"),
        ("ps5_pitfalls", "why_lower", "vary less", "2c14ba67d28a"),
        ("ps5_pitfalls", "leaflet", "same line", "c13c02bc4bf7"),
        ("ps5_pitfalls", "confounder", "Smoking", "e8f6eeff6bc3"),
    ],
)
def test_rewording_an_option_moves_no_right_letter(assignment, name, right, released):
    assert digest(each.letter_of(right) for each in drawn(assignment, name, 200)) == released


def test_the_best_seal_model_has_the_letter_that_was_released():
    tables = map(figures_of, drawn("ps4_real_data", "seal_models", 200))
    assert digest("ABCD"[table[:, 3].argmax()] for table in tables) == "ccf0824bfd72"


def test_only_the_held_out_score_finds_the_best_seal_model():
    for options in drawn("ps4_real_data", "seal_models", 3000):
        p, plain, adjusted, held_out = figures_of(options).T
        best = held_out.argmax()
        assert plain[best] < plain.max() and p[best] > p.min()
        assert adjusted[best] <= np.delete(adjusted, best).max()
        assert adjusted == approx(1 - (1 - plain) * 29 / (29 - p), abs=0.0051)


def test_the_leaflets_line_is_the_flats_line_because_the_groups_are_equal():
    for rooms, rent in np.array(drawn("ps5_pitfalls", "flats", 50)):
        sizes, counts = np.unique(rooms, return_counts=True)
        means = [rent[rooms == size].mean() for size in sizes]
        assert set(counts) == {3}
        assert np.polyfit(sizes, means, 1) == approx(np.polyfit(rooms, rent, 1))
