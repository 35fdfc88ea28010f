"""What the lessons say about statsmodels and scikit-learn, checked against those libraries."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

X, Y = np.array([[1.0], [2], [3], [4]]), np.array([2.0, 4, 5, 9])


def test_without_an_intercept_statsmodels_is_uncentred_and_scikit_learn_is_not():
    assert sm.OLS(Y, X).fit().rsquared == pytest.approx(0.9844, abs=5e-5)
    theirs = LinearRegression(fit_intercept=False).fit(X, Y).score(X, Y)
    assert theirs == pytest.approx(0.9244, abs=5e-5)


def test_scikit_learn_scores_held_out_data_against_the_test_mean():
    score = LinearRegression().fit(X, Y).score([[5], [6], [7]], [8, 9, 10])
    assert score == pytest.approx(-20.975)


def test_scikit_learn_prints_one_or_zero_for_a_constant_outcome():
    assert (r2_score([5, 5], [5, 5]), r2_score([5, 5], [5, 6])) == (1, 0)


def test_statsmodels_names_clash_with_ours():
    result = sm.OLS(Y, sm.add_constant(X)).fit()
    assert (result.centered_tss, result.ess, result.ssr) == pytest.approx((26, 24.2, 1.8))
