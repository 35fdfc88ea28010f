"""The theorems of the course, on generated data, against exact fractions."""

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx, raises

from rsq_helpers import correlation, fit, r_squared, sse, ssr, sst
from tests.helpers.exact import exact_fit

seeded = settings(derandomize=True, deadline=None, max_examples=60)
values = st.integers(-4000, 4000).map(lambda eighths: eighths / 8)
factors = st.floats(1e-6, 1e6) | st.floats(-1e6, -1e-6)


@st.composite
def samples(draw, most_predictors=3):
    p = draw(st.integers(1, most_predictors))
    n = draw(st.integers(p + 1, 12))
    varied = st.lists(values, min_size=n, max_size=n).filter(lambda column: len(set(column)) > 1)
    columns, y = [draw(varied) for _ in range(p)], draw(varied)
    try:
        return np.column_stack(columns), np.array(y), exact_fit(columns, y)
    except ZeroDivisionError:
        assume(False)


@seeded
@given(samples())
def test_the_sums_are_the_exact_ones_and_add_up(sample):
    x, y, exact = sample
    model = fit(x, y)
    expected = approx([float(total) for total in exact[2:]], abs=1e-10 * exact.sst)
    assert [model.sst, model.ssr, model.sse] == expected
    assert [sst(y), ssr(y, model.fitted), sse(y, model.fitted)] == expected
    assert model.ssr + model.sse == approx(model.sst, rel=1e-13)


@seeded
@given(samples())
def test_r_squared_is_exact_and_never_leaves_its_range(sample):
    x, y, exact = sample
    share = fit(x, y).r_squared
    assert 0 <= share <= 1
    assert share == approx(float(exact.r_squared), abs=1e-10)


@seeded
@given(samples(), factors, factors, values)
def test_units_do_not_matter(sample, x_factor, y_factor, shift):
    x, y, exact = sample
    converted = fit(x_factor * (x + shift), y_factor * (y + shift))
    assert converted.r_squared == approx(float(exact.r_squared), abs=1e-8)
    assert converted.sst == approx(y_factor**2 * exact.sst, rel=1e-9, abs=0)


@seeded
@given(samples(most_predictors=1))
def test_with_one_predictor_r_squared_is_the_square_of_r(sample):
    x, y, exact = sample
    r = correlation(x, y)
    assert -1 <= r <= 1
    assert r**2 == approx(float(exact.r_squared), abs=1e-14)
    assert r * exact.coefficients[1] >= 0 or r == approx(0)
    assert fit(y, x).r_squared == approx(r**2, abs=1e-14)


@seeded
@given(samples(most_predictors=1), values, values)
def test_no_other_line_does_better(sample, intercept, slope):
    x, y, _ = sample
    assert r_squared(y, intercept + slope * x) <= fit(x, y).r_squared + 1e-12


@seeded
@given(samples(most_predictors=2), factors, values)
def test_a_predictor_in_other_units_is_collinear(sample, factor, shift):
    x, y, _ = sample
    assume(len(y) > x.shape[1] + 1)
    with raises(ValueError, match="collinear"):
        fit(np.column_stack([x, factor * x[:, 0] + shift]), y)
