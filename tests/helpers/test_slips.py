"""Each slip against its value worked by hand on the four days of service requests."""

import json
import math
import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from rsq_helpers.slips import SLIPS, slips_for

COURSE = Path(__file__).parents[2] / "course"
X, Y, FITTED = [1, 2, 3, 4], [2, 4, 5, 9], [1.7, 3.9, 6.1, 8.3]
BY_HAND = {
    "residual_share": 0.0692,
    "r_not_squared": 0.9648,
    "percent": 93.0769,
    "uncentred": 0.9857,
    "variance_for_sst": 0.7231,
    "sample_variance_for_sst": 0.7923,
    "mixed_divisors": 0.9481,
    "absolute_values": 0.7250,
    "squared_the_sum": 1.0,
    "swapped": 0.9256,
    "broadcast": -6.7231,
    "adjusted": 0.8962,
    "ssr_over_sse": 13.4444,
    "square_root": 0.7369,
    "mean_for_sse": 0.9827,
    "brackets": -0.0308,
    "rounded_fitted": 0.9231,
    "rounded_sse": 0.9231,
    "squared_twice": 0.8663,
    "no_intercept": 0.9244,
}


def test_values():
    calculated = {name: slip.calculate(Y, FITTED, X) for name, slip in SLIPS.items()}
    assert calculated == approx(BY_HAND, abs=5e-5)


def test_the_broadcast_slip_is_what_numpy_does_with_any_predictions():
    y, y_hat = np.array(Y), np.array([3, 3, 8, 11])
    mistaken = 1 - np.sum((y[:, np.newaxis] - y_hat) ** 2) / 26
    assert SLIPS["broadcast"].calculate(y, y_hat) == approx(mistaken)


def test_x_gives_r_its_sign_and_the_adjustment_its_predictors():
    assert SLIPS["r_not_squared"].calculate(Y, FITTED, X[::-1]) == approx(-0.9648, abs=5e-5)
    two = np.column_stack([X, [0, 1, 0, 0]])
    assert SLIPS["adjusted"].calculate(Y, FITTED, two) == approx(1 - 3 * 1.8 / 26)


def test_chosen_slips_carry_their_hint_and_credit():
    (slip,) = slips_for(Y, FITTED, names=["percent"], credit=0.5)
    wrong = SLIPS["percent"]
    assert (slip.value, slip.credit) == approx((12100 / 130, 0.5))
    assert (slip.say, slip.name, slip.lesson) == (wrong.hint, wrong.name, wrong.lesson)


def test_a_slip_that_needs_x():
    assert len(slips_for(Y, FITTED, X)) == len(slips_for(Y, FITTED)) + 1 == len(SLIPS)
    with pytest.raises(ValueError, match="needs x"):
        slips_for(Y, FITTED, names=["no_intercept"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("y_hat", "right"), [(Y, 1), ([5, 5, 5, 5], 0)])
def test_slips_that_are_undefined_or_right_are_left_out(y_hat, right):
    values = [slip.value for slip in slips_for(Y, y_hat)]
    assert values and all(math.isfinite(value) and value != approx(right) for value in values)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="residual_share"):
        slips_for(Y, FITTED, names=["typo"])


def test_no_hint_gives_a_formula_for_r_squared():
    assert not [slip.name for slip in SLIPS.values() if re.search(r"SS[ER] ?/ ?SST", slip.hint)]


@pytest.mark.parametrize("place", sorted({slip.lesson for slip in SLIPS.values()}))
def test_each_place_to_reread_is_a_heading_in_a_lesson(place):
    lesson, heading = place.split(": ", 1)
    cells = json.loads((COURSE / f"{lesson}.ipynb").read_text(encoding="utf-8"))["cells"]
    prose = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    assert heading in re.findall(r"^#+ (.*)", prose, re.MULTILINE)
