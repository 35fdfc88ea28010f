"""Digits kept on hard data, against NIST's certified values and exact fractions."""

import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from rsq_helpers import correlation, fit, r_squared, sst
from tests.helpers.exact import digits, exact_fit, fewest_digits, powers

pytestmark = pytest.mark.filterwarnings("error")

NIST = Path(__file__).parents[3] / "shared" / "data" / "nist"
NIST_FILES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST_FILES += [f"Wampler{number}" for number in range(1, 6)]

STEPS = np.arange(30.0)
NOISE = (STEPS * 37 % 11 - 5) / 4
OTHER = STEPS * 13 % 7
Y = 3 + STEPS / 2 + NOISE


@pytest.mark.skipif(not NIST.exists(), reason="NIST's reference files are not beside this clone")
@pytest.mark.parametrize("name", NIST_FILES)
def test_nist_certified_values(name):
    text = (NIST / f"{name}.dat").read_text()
    certified = re.findall(r"^ +B\d+ +(\S+)", text, re.MULTILINE)
    data = np.loadtxt(text.splitlines()[60:])
    intercept = not name.startswith("NoInt")
    degree = 1 if name == "Longley" else len(certified) - intercept

    model = fit(data[:, 1:], data[:, 0], degree=degree, intercept=intercept)

    share = model.r_squared if intercept else model.r_squared_uncentred
    assert digits(share, re.search(r"R-Squared +(\S+)", text)[1]) >= 14
    assert fewest_digits(model.coefficients, certified) >= 7


@pytest.mark.parametrize(
    ("x", "y", "degree"),
    [
        pytest.param(-9 + STEPS / 5, np.sin(STEPS / 4) + NOISE / 100, 10, id="tenth degree"),
        pytest.param(1e5 * (STEPS + 1), Y + STEPS**2 / 1000, 2, id="large x squared"),
        pytest.param(STEPS, STEPS**5 + 3e7 * NOISE, 5, id="mostly noise"),
        pytest.param(1990 + STEPS, Y + STEPS**3 / 900, 3, id="cubic in years"),
        pytest.param(1.7e9 + STEPS, Y + STEPS**2, 2, id="parabola in seconds"),
    ],
)
def test_hard_polynomials(x, y, degree):
    model, exact = fit(x, y, degree=degree), exact_fit(powers(x, degree), y)
    assert digits(model.r_squared, exact.r_squared) >= 13
    assert fewest_digits(model.coefficients, exact.coefficients) >= 7
    assert model.predict(x) == pytest.approx(exact.fitted, abs=1e-11 * np.ptp(y))


@pytest.mark.parametrize("others", [[], [OTHER]], ids=["line", "two predictors"])
@pytest.mark.parametrize("x_offset", [0, 1.7e9, 1.7e12, -1e15])
@pytest.mark.parametrize("y_offset", [0, 1e9, 1e14])
def test_offsets_cost_no_digits(x_offset, y_offset, others):
    columns, y = [x_offset + STEPS**2 // 3, *others], y_offset + Y
    model, exact = fit(np.column_stack(columns), y), exact_fit(columns, y)
    assert digits(model.r_squared, exact.r_squared) >= 14
    assert fewest_digits([model.sst, model.ssr, model.sse], exact[2:]) >= 13
    assert fewest_digits(model.coefficients, exact.coefficients) >= 11
    assert fewest_digits(model.predict(model.x), exact.fitted) >= 13


@pytest.mark.parametrize("x_scale", [1e-200, 1e-9, 1, 1e200])
@pytest.mark.parametrize("y_scale", [1e-290, 1e-170, 1e170, 1e290])
def test_r_squared_survives_scales_whose_squares_do_not(x_scale, y_scale):
    x, y = x_scale * STEPS, y_scale * Y
    line = exact_fit([x], y).r_squared
    assert digits(fit(x, y).r_squared, line) >= 14
    assert digits(correlation(x, y) ** 2, line) >= 14
    assert digits(r_squared(y, fit(x, y).fitted), line) >= 14
    plane = fit(np.column_stack([x, OTHER]), y)
    assert digits(plane.r_squared, exact_fit([x, OTHER], y).r_squared) >= 14


def test_predictors_of_very_different_sizes():
    columns = [1e-12 * STEPS, 1e12 * OTHER]
    coefficients = fit(np.column_stack(columns), Y).coefficients
    assert fewest_digits(coefficients, exact_fit(columns, Y).coefficients) >= 12


def test_a_tiny_r_squared_keeps_its_digits():
    x, y = [-2, -1, 0, 1, 2], [4, 1, 0, 1, 4 + 2**-20]
    assert digits(fit(x, y).r_squared, exact_fit([x], y).r_squared) >= 8


def test_sst_when_the_mean_cannot_be_stored():
    assert digits(sst([2**52, 2**52, 2**52 + 1]), Fraction(2, 3)) >= 15


def test_nanosecond_timestamps_keep_their_digits_or_are_refused():
    start, steps = 1_700_000_000_000_000_001, np.arange(30)
    hourly = fit(start + 3600 * 10**9 * steps, Y)
    assert digits(hourly.r_squared, exact_fit([STEPS], Y).r_squared) >= 9
    with pytest.raises(ValueError, match="Subtract the smallest"):
        fit(start + 100 * steps, Y)


@pytest.mark.parametrize(
    "columns",
    [
        pytest.param([STEPS, STEPS], id="repeated"),
        pytest.param([NOISE / 3, 32 + 1.8 * NOISE / 3], id="Celsius and Fahrenheit"),
        pytest.param([STEPS, OTHER, 0.1 * STEPS - OTHER / 3], id="a mixture"),
        pytest.param([1.7e9 + STEPS, (1.7e9 + STEPS) / 86400], id="seconds and days"),
        pytest.param([1.7e9 + STEPS / 7, STEPS / 7], id="clock and stopwatch"),
        pytest.param([OTHER < 2, (OTHER >= 2) & (OTHER < 5), OTHER >= 5], id="every indicator"),
        pytest.param([np.ones(30), STEPS], id="a column of ones"),
    ],
)
def test_collinear_predictors_are_refused(columns):
    with pytest.raises(ValueError, match="collinear"):
        fit(np.column_stack(columns), Y)


def test_collinearity_is_found_in_a_large_sample():
    a, b, y = np.random.default_rng(0).normal(size=(3, 200_000))
    with pytest.raises(ValueError, match="collinear"):
        fit(np.column_stack([a, b, a / 3 - b / 7]), y)


def test_nearly_collinear_predictors_are_fitted():
    columns = [STEPS, STEPS + 1e-8 * OTHER]
    assert digits(fit(np.column_stack(columns), Y).r_squared, exact_fit(columns, Y).r_squared) >= 7
