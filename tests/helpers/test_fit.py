"""`fit` and the sums as a student meets them. Expected values are worked by hand."""

import shutil
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import rsq_helpers
from rsq_helpers import adjusted_r_squared, correlation, fit, r_squared, sse, ssr, sst

pytestmark = pytest.mark.filterwarnings("error")

X, Y = [1, 2, 3, 4], [2, 4, 5, 9]
FITTED = [1.7, 3.9, 6.1, 8.3]
TWO_PREDICTORS = [[1, 0], [2, 1], [3, 0], [4, 0]]


def test_a_line():
    model = fit(X, Y)
    assert model.coefficients == approx([-0.5, 2.2])
    assert (model.intercept, model.slope) == approx((-0.5, 2.2))
    assert model.fitted == approx(FITTED)
    assert model.residuals == approx([0.3, 0.1, -1.1, 0.7])
    assert (model.sst, model.ssr, model.sse) == approx((26, 24.2, 1.8))
    assert model.r_squared == approx(121 / 130)
    assert model.adjusted_r_squared == approx(1 - 0.9 / (26 / 3))
    assert model.r_squared_uncentred == approx(1 - 1.8 / 126)
    assert (model.n, model.p) == (4, 1)


def test_the_functions():
    assert (sst(Y), ssr(Y, FITTED), sse(Y, FITTED)) == approx((26, 24.2, 1.8))
    assert r_squared(Y, FITTED) == approx(121 / 130)
    assert correlation(X, Y[::-1]) == approx(-11 / 130**0.5)
    assert adjusted_r_squared(0.5, n=21, p=10) == 0
    assert sst([0.1, 0.1, 0.1]) == 0


def test_a_parabola():
    model = fit(X, [3 - 2 * x + x**2 for x in X], degree=2)
    assert model.coefficients == approx([3, -2, 1])
    assert model.predict([0, 10]) == approx([3, 83])


def test_a_coefficient_of_zero_keeps_its_place():
    assert fit([-1, 0, 1], [-1, 0, 1], degree=2).coefficients == approx([0, 1, 0])


def test_through_the_origin():
    model = fit(X, Y, intercept=False)
    assert model.coefficients == approx([61 / 30])
    assert (model.intercept, model.predict(30)) == approx((0, 61))
    assert model.r_squared_uncentred == approx(61**2 / 30 / 126)
    curve = fit(X, [2 * x - x**2 for x in X], degree=2, intercept=False)
    assert curve.coefficients == approx([2, -1])


def test_predictions_take_the_shape_of_the_question():
    line, plane = fit(X, Y), fit(TWO_PREDICTORS, [a + 10 * b for a, b in TWO_PREDICTORS])
    assert isinstance(line.predict(5), float)
    assert (
        line.predict([[5], [6]]).tolist() == line.predict([5, 6]).tolist() == approx([10.5, 12.7])
    )
    assert isinstance(plane.predict([5, 2]), float)
    assert plane.predict([[5, 2], [0, 0]]) == approx([25, 0])


@pytest.mark.parametrize(
    "kind",
    [
        tuple,
        lambda values: np.array(values, dtype=np.uint8),
        lambda values: np.array(values, dtype=np.float32),
        lambda values: np.array(values)[:, np.newaxis],
        lambda values: [Decimal(value) for value in values],
        lambda values: pd.Series(values, index=[7, 3, 9, 1]),
        lambda values: pd.Series(values, dtype="Int64"),
        lambda values: pd.DataFrame({"mask": values}),
        np.ma.array,
    ],
)
def test_every_kind_of_input_gives_the_same_result(kind):
    x, y = [10, 20, 30, 40], [200, 40, 50, 9]
    model, plain = fit(kind(x), kind(y)), fit(x, y)
    assert model.r_squared == plain.r_squared
    assert model.residuals.tolist() == plain.residuals.tolist()
    assert r_squared(kind(y), x) == r_squared(y, kind(x)) == r_squared(y, x)


def test_a_fit_does_not_follow_later_edits():
    x, y = np.array(X, dtype=float), np.array(Y, dtype=float)
    model = fit(x, y)
    x[0] = y[0] = model.residuals[0] = model.fitted[0] = 100
    assert (model.sst, model.sse, model.intercept) == approx((26, 1.8, -0.5))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit(X, [5, 5, 5, 5]), "outcome is constant"),
        (lambda: fit([1, 2, 3], [0.1, 0.1, 0.1]), "outcome is constant"),
        (lambda: fit(X, [0, 0, 0, 0], intercept=False), "outcome is constant"),
        (lambda: r_squared([0.1] * 4, Y), "outcome is constant"),
        (lambda: correlation(X, [5, 5, 5, 5]), "outcome is constant"),
        (lambda: fit([0.1] * 4, Y), "predictor is constant"),
        (lambda: correlation([0.1] * 4, Y), "predictor is constant"),
        (lambda: fit([0, 0, 0, 0], Y, intercept=False), "Every x is 0"),
        (lambda: fit(X, [2, 4, np.nan, 9]), r"y has a missing \(NaN\).* index 2"),
        (lambda: fit([1, np.inf, 3, 4], Y), "x has .*infinite.* index 1"),
        (lambda: fit([1, 2, 1e308, 1e308], Y), "enormous"),
        (lambda: fit(X, [2, None, 5, 9]), "missing"),
        (lambda: fit(X, pd.Series([2, None, 5, 9], dtype="Int64")), "missing"),
        (lambda: fit(X, np.ma.array(Y, mask=[0, 1, 0, 0])), "missing"),
        (lambda: sse(Y, [1, 2, 3, np.nan]), "y_hat has a missing"),
        (lambda: fit([1, 2, 3], Y), "x has length 3 and y has length 4"),
        (lambda: r_squared(Y, [5]), "same length"),
        (lambda: fit([X, [0, 1, 0, 0]], Y), "column_stack"),
        (lambda: fit([], []), "Too few points"),
        (lambda: fit([1], [2]), "Too few points"),
        (lambda: r_squared([1], [2]), "Too few points"),
        (lambda: fit(X, Y, degree=4), "Too few points"),
        (lambda: fit([1, 2], [3, 5]).adjusted_r_squared, "Too few points"),
        (lambda: fit([1, 1, 2, 2], Y, degree=2), "lower degree"),
        (lambda: fit(X, Y, degree=1.5), "whole number"),
        (lambda: fit(TWO_PREDICTORS, Y, degree=2), "single predictor"),
        (lambda: fit(X, TWO_PREDICTORS), "one number for each observation"),
        (lambda: fit(3, Y), "list of numbers"),
        (lambda: fit([[1, 2], [3]], [1, 2]), "same length"),
        (lambda: fit(list("abcd"), Y), "not text"),
        (lambda: fit(np.array(X) * 1j, Y), "complex"),
        (lambda: fit(np.array(X, dtype="datetime64[D]"), Y), "dates"),
        (lambda: fit(X, Y, intercept=False).r_squared, "needs an intercept"),
        (lambda: fit(X, Y, degree=2).slope, "coefficients"),
        (lambda: fit(TWO_PREDICTORS, Y).predict([1, 2, 3, 4]), "columns"),
        (lambda: fit(X, Y).predict(TWO_PREDICTORS), "columns"),
        (lambda: adjusted_r_squared(93, 4, 1), "proportion"),
    ],
)
def test_a_failed_condition_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_table():
    model = fit(X, Y)
    assert repr(model).splitlines() == [
        "Least-squares fit, n = 4",
        "  intercept  -0.5",
        "  slope      2.2",
        "  SST        26",
        "  SSR        24.2",
        "  SSE        1.8",
        "  R²         0.9308",
    ]
    assert ">R²</th><td" in model._repr_html_() and ">0.9308</td>" in model._repr_html_()
    assert fit(X, Y, intercept=False).table().rows["uncentred R²"] == "0.9844"


def test_the_table_hides_rounding_noise_but_not_small_numbers():
    x = np.array([0.1, 0.2, 0.7, 1.3])
    rows = fit(x, 3 * x**2, degree=2).table().rows
    assert rows["intercept"] == rows["coefficient of x"] == rows["SSE"] == "0"
    rows = fit(X, 1e-20 * np.array(Y)).table().rows
    assert (rows["slope"], rows["SSE"]) == ("2.2e-20", "1.8e-40")


def test_the_folder_works_alone_and_loads_only_numpy(tmp_path):
    shutil.copytree(Path(rsq_helpers.__file__).parent, tmp_path / "rsq_helpers")
    script = (
        "import sys, rsq_helpers; from rsq_helpers import datasets, review_interpretation;"
        "print(rsq_helpers.__file__, len(datasets.nile()), sep='\\n');"
        "print({'matplotlib', 'ipywidgets', 'pandas', 'autograde'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output.splitlines() == [str(tmp_path / "rsq_helpers" / "__init__.py"), "100", "set()"]
