"""The explorers, driven through their controls without a browser."""

import re
from base64 import b64decode
from itertools import product

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pytest

from rsq_helpers import explorers
from rsq_helpers.explorers import outlier

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def set_controls(explorer, **values):
    for name, value in values.items():
        explorer.widget.controls[name].value = value
    return explorer.view.reading


def r_squared_in(reading):
    return float(re.search(r"R² = (\d\.\d+)", reading)[1])


@pytest.mark.parametrize("name", explorers.__all__)
def test_the_still_picture_is_described_and_repeats(name):
    settings, figures = dict(plt.rcParams), plt.get_fignums()
    (data, metadata), (again, _) = (getattr(explorers, name)()._repr_mimebundle_() for _ in "ab")
    assert b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert metadata["image/png"]["alt"] == data["text/plain"] == again["text/plain"]
    assert data["image/png"] == again["image/png"]
    assert "application/vnd.jupyter.widget-view+json" in data
    assert (dict(plt.rcParams), plt.get_fignums()) == (settings, figures)


@pytest.mark.parametrize("name", sorted(set(explorers.__all__) - {"calculator"}))
def test_sliders_work_at_their_ends_and_leave_no_trace(name):
    explorer = getattr(explorers, name)()
    controls = explorer.widget.controls
    sliders = {k: c for k, c in controls.items() if isinstance(c, widgets.FloatSlider)}
    start, first = {key: slider.value for key, slider in sliders.items()}, explorer.view
    for corner in product(*[(slider.min, slider.max) for slider in sliders.values()]):
        set_controls(explorer, **dict(zip(sliders, corner, strict=True)))
        assert explorer.view.png != first.png
    set_controls(explorer, **start)
    assert explorer.view == first


def test_moving_a_line():
    explorer = explorers.move_a_line()
    # Scores 4, 3, 7, 6, 7, 6, 9, 9 miss a flat line at 6 by 2, 3, 1, 0, 1, 0, 3, 3.
    assert "SSE = 33.00" in set_controls(explorer, intercept=6, slope=0)
    assert "0.75x" not in explorer.view.reading
    assert "ŷ = 3 + 0.75x, has SSE = 8.25" in set_controls(explorer, show_best=True)
    assert "You have found" in set_controls(explorer, intercept=3, slope=0.75)


def test_changing_the_data():
    explorer = explorers.change_the_data()
    wide = r_squared_in(explorer.view.reading)
    assert r_squared_in(set_controls(explorer, x_range=2)) < wide / 2
    # Slope 2 over a range of 6 has variance 12, and the noise has variance 4.
    before = set_controls(explorer, slope=2, x_range=6, noise=2, n=200)
    assert "about 0.75" in before and r_squared_in(before) == pytest.approx(0.75, abs=0.08)
    explorer.widget.buttons[0].click()
    assert explorer.view.reading != before
    assert r_squared_in(set_controls(explorer, noise=0)) == 1
    assert "undefined" in set_controls(explorer, slope=0)


@pytest.mark.parametrize(("x", "y"), [(20, 18), (20, 0), (4, 20)])
def test_moving_an_outlier(x, y):
    expected = np.corrcoef([*outlier.X, x], [*outlier.Y, y])[0, 1] ** 2
    assert r_squared_in(set_controls(explorers.move_an_outlier(), x=x, y=y)) == round(expected, 2)


def test_guessing_keeps_the_answer_until_asked_and_keeps_score():
    explorer = explorers.guess_r_squared()
    misses = []
    for guess in [0.1, 0.9]:
        assert "R² =" not in set_controls(explorer, guess=guess)
        explorer.widget.buttons[0].click()
        misses.append(abs(r_squared_in(explorer.view.reading) - guess))
        assert f"a miss of {misses[-1]:.2f}" in explorer.view.reading
        assert f"so far is {np.mean(misses):.2f}" in explorer.view.reading
        explorer.widget.buttons[0].click()
    assert "Plot 3" in explorer.view.reading


def test_a_guess_cannot_be_changed_once_it_is_checked():
    explorer = explorers.guess_r_squared()
    explorer.update({"guess": 0.2}, pressed=0)
    explorer.update({"guess": 0.7})
    assert "you guessed 0.20" in explorer.view.reading
    assert explorer.widget.controls["guess"].disabled
    assert explorer.widget.buttons[0].description == "Next plot"


def test_the_calculator():
    explorer = explorers.calculator()
    assert "ŷ = −0.5 + 2.2x, with r = 0.9648 and R² = 0.9308" in explorer.view.reading
    assert "SST = 26, SSR = 24.2 and SSE = 1.8" in explorer.view.reading
    falling = set_controls(explorer, text="1;3\n2;1\n3;2")
    assert "ŷ = 3 − 0.5x, with r = −0.5000 and R² = 0.2500" in falling


def test_a_problem_replaces_the_old_result_until_it_is_put_right():
    explorer = explorers.calculator()
    assert "outcome is constant" in set_controls(explorer, text="1 5\n2 5\n3 5")
    assert not explorer.view.png
    assert "Decimal mark" in set_controls(explorer, text="1\t1.250\n2\t2.125\n3\t2.500")
    assert "y = 1.25." in set_controls(explorer, decimal_mark=".")
    assert explorer.view.png


def test_pasted_text_stays_text():
    assert explorers.calculator("$a^$\t$\\frac$\n1\t2\n2\t4\n3\t5").view.png
    shown = explorers.calculator("1\t2\n2\t<b>4</b>\n3\t5").widget.children[-1].value
    assert "&lt;b&gt;4" in shown and "<b>" not in shown
