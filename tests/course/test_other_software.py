"""What the lessons say about statsmodels and scikit-learn, checked against those libraries."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

from tests.course.lessons import prose
from tests.course.prose import plain, rounds_to

X, Y = np.array([[1.0], [2], [3], [4]]), np.array([2.0, 4, 5, 9])


def both(y, intercept):
    with np.errstate(all="ignore"):
        theirs = sm.OLS(y, sm.add_constant(X) if intercept else X).fit().rsquared
    return theirs, LinearRegression(fit_intercept=intercept).fit(X, y).score(X, y)


CASES = {
    "Help desk, with an intercept": lambda: both(Y, True),
    "Help desk, no intercept": lambda: both(Y, False),
    "y = 11, 10, 10, 9, no intercept": lambda: both([11.0, 10, 10, 9], False),
    "The manager's rule": lambda: (None, r2_score(Y, 3 * X - 1)),
    "Held-out days": lambda: (
        None,
        LinearRegression().fit(X, Y).score([[5], [6], [7]], [8, 9, 10]),
    ),
    "y = 5, 5, 5, 5": lambda: both([5.0] * 4, True),
}


def table():
    section = prose("08_when_conditions_fail").split("## What the software reports")[1]
    lines = [line for line in plain(section).splitlines() if line.startswith("| ")]
    return {case: row for case, *row in (line.strip("| ").split(" | ") for line in lines[1:])}


@pytest.mark.parametrize("case", table())
def test_the_table_is_what_the_libraries_report(case):
    for written, value in zip(table()[case], CASES[case](), strict=True):
        if value is None:
            assert written == "not offered"
        elif not np.isfinite(value):  # 0/0 or noise/0, depending on the linear algebra library
            assert written == "nan or -inf"
        else:
            assert rounds_to(value, written)


def test_scikit_learn_scores_a_constant_outcome_as_one_or_zero():
    assert (r2_score([5, 5], [5, 5]), r2_score([5, 5], [5, 6])) == (1, 0)


def test_statsmodels_names_clash_with_ours():
    result = sm.OLS(Y, sm.add_constant(X)).fit()
    assert (result.centered_tss, result.ess, result.ssr) == pytest.approx((26, 24.2, 1.8))
