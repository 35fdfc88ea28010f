"""What the lessons say that statsmodels and scikit-learn report, and where we agree with them."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

from rsq_helpers import datasets, fit, r_squared

X, Y = np.array([[1.0], [2], [3], [4]]), [2, 4, 5, 9]


def test_several_predictors():
    plant = datasets.stack_loss()
    x = np.column_stack([plant.air_flow, plant.water_temperature, plant.acid_concentration])
    ours, theirs = fit(x, plant.stack_loss), sm.OLS(plant.stack_loss, sm.add_constant(x)).fit()
    assert ours.coefficients == approx(theirs.params)
    assert ours.adjusted_r_squared == approx(theirs.rsquared_adj)
    # Their "ssr" is the sum of squared residuals: this course's SSE.
    assert (ours.sst, ours.ssr, ours.sse) == approx((theirs.centered_tss, theirs.ess, theirs.ssr))


@pytest.mark.parametrize(
    ("y", "uncentred", "centred"), [(Y, 0.9844, 0.9244), ([11, 10, 10, 9], 0.7802, -43.1833)]
)
def test_without_an_intercept_the_libraries_disagree(y, uncentred, centred):
    model = fit(X, y, intercept=False)
    by_statsmodels = sm.OLS(y, X).fit().rsquared
    by_scikit = LinearRegression(fit_intercept=False).fit(X, y).score(X, y)
    assert [model.r_squared_uncentred, by_statsmodels] == approx([uncentred] * 2, abs=5e-5)
    assert [r_squared(y, model.fitted), by_scikit] == approx([centred] * 2, abs=5e-5)


def test_held_out_data():
    x_new, y_new = [[5], [6], [7]], [8, 9, 10]
    assert r_squared(y_new, fit(X, Y).predict(x_new)) == approx(-20.975)
    assert LinearRegression().fit(X, Y).score(x_new, y_new) == approx(-20.975)


def test_a_line_that_is_not_least_squares():
    by_eye = 2 * X[:, 0] + 1  # misses by 1, 1, 2 and 0
    assert [r_squared(Y, by_eye), r2_score(Y, by_eye)] == approx([1 - 6 / 26] * 2)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_constant_outcome_gets_a_number_from_them_and_an_error_from_us():
    y = [5, 5, 5, 5]
    assert not np.isfinite(sm.OLS(y, sm.add_constant(X)).fit().rsquared)
    assert LinearRegression().fit(X, y).score(X, y) == 1
    assert r2_score(y, [5, 5, 5, 6]) == 0
    with pytest.raises(ValueError, match="constant"):
        fit(X, y)
