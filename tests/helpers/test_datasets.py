"""The bundled data against figures computed from their sources."""

import copy

import numpy as np
import pytest
from pytest import approx

from rsq_helpers import datasets, fit


@pytest.mark.parametrize(
    ("name", "predictors", "outcome", "rows", "r2"),
    [
        ("penguins", "flipper_length", "body_mass", 342, 0.7590),
        ("engel", "income", "food", 235, 0.8304),
        ("stack_loss", "air_flow water_temperature acid_concentration", "stack_loss", 21, 0.9136),
        ("state_crime", "single", "murder", 51, 0.7695),
        ("nile", "year", "volume", 100, 0.2165),
        ("dinosaur", "x", "y", 142, 0.0042),
    ],
)
def test_known_fits(name, predictors, outcome, rows, r2):
    data = getattr(datasets, name)()
    x = np.column_stack([getattr(data, column) for column in predictors.split()])
    assert len(data) == rows
    assert fit(x, getattr(data, outcome)).r_squared == approx(r2, abs=5e-5)
    assert data.credit in repr(data) and data.licence in repr(data)


def test_anscombe_has_the_published_values():
    quartet = datasets.anscombe()
    sets = [quartet.where(quartet.series == name) for name in ["I", "II", "III", "IV"]]
    shares = [fit(points.x, points.y).r_squared for points in sets]
    assert shares == approx([0.6665, 0.6662, 0.6663, 0.6667], abs=5e-5)


def test_labels_carry_units():
    penguins = datasets.penguins()
    assert [penguins.label("body_mass"), penguins.label("year")] == ["Body mass (g)", "Year"]


def test_a_wrong_column_name_lists_the_right_ones():
    with pytest.raises(AttributeError, match="year, volume"):
        _ = copy.deepcopy(datasets.nile()).flow


def test_each_load_is_a_fresh_copy():
    datasets.nile().volume[0] = 0
    assert datasets.nile().volume[0] == 1120


def test_the_runners_are_simulated_and_give_the_figure_in_the_lessons():
    runners = datasets.runners()
    assert "simulated" in runners.title
    assert fit(runners.miles, runners.time).r_squared == approx(0.64, abs=5e-5)
    assert datasets.runners(4).time.tolist() == runners.time[:4].tolist()
    assert datasets.runners(4, seed=1).time.tolist() != runners.time[:4].tolist()


def test_a_large_study_recovers_the_stated_effects():
    runners = datasets.runners(5000)
    model = fit(np.column_stack([runners.miles, runners.age]), runners.time)
    assert model.coefficients[1:] == approx([-0.25, 0.08], abs=0.01)
