"""What the lessons claim in general, checked against theory, SciPy or a fresh simulation."""

import re
from itertools import permutations

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from rsq_helpers import datasets, fit
from tests.course.lessons import printed, run_up_to


def r_squared_along_rows(x, y, axis=-1):
    dx, dy = (values - values.mean(axis, keepdims=True) for values in (x, y))
    return (dx * dy).sum(axis) ** 2 / (dx**2).sum(axis) / (dy**2).sum(axis)


def slope_along_rows(x, y, axis=-1):
    dx, dy = (values - values.mean(axis, keepdims=True) for values in (x, y))
    return (dx * dy).sum(axis) / (dx**2).sum(axis)


@pytest.mark.parametrize(
    ("name", "statistic"), [("R²", r_squared_along_rows), ("Slope", slope_along_rows)]
)
def test_the_bootstrap_interval_is_the_one_that_scipy_finds(name, statistic):
    study = datasets.runners(30)
    theirs = stats.bootstrap(
        (study.miles, study.time), statistic, paired=True, method="percentile", random_state=0
    )
    ours = re.search(
        rf"{name} = \S+ 95% interval from (\S+) to (\S+)", printed("10_more_predictors")
    )
    assert list(map(float, ours.groups())) == approx(list(theirs.confidence_interval), rel=0.03)


@pytest.mark.parametrize("n", [30, 100, 500])
def test_with_no_relation_only_the_slopes_interval_covers_zero(n):
    rng = np.random.default_rng(n)
    shares, slopes = [], []
    for x, y in rng.normal(size=(300, 2, n)):
        rows = rng.integers(n, size=(200, n))
        shares.append(r_squared_along_rows(x[rows], y[rows]))
        slopes.append(slope_along_rows(x[rows], y[rows]))
    low, high = np.percentile(slopes, [2.5, 97.5], axis=1)
    assert np.mean((low < 0) & (high > 0)) > 0.89
    assert np.percentile(shares, 2.5, axis=1).min() > 0


def test_the_typical_miss_shrinks_by_the_root_of_the_residual_share():
    rng = np.random.default_rng(0)
    x, noise = rng.normal(size=(2, 200_000))
    y = 0.76**0.5 * x + 0.24**0.5 * noise
    misses = y - np.polyval(np.polyfit(x, y, 1), x)
    assert r_squared_along_rows(x, y) == approx(0.76, abs=0.005)
    assert 1 - misses.std() / y.std() == approx(0.51, abs=0.005)
    assert 1 - np.mean(abs(misses)) / np.mean(abs(y - y.mean())) == approx(0.51, abs=0.005)


@pytest.mark.parametrize(("sizes", "is_kept"), [([3, 3, 3, 3], True), ([2, 2, 2, 6], False)])
def test_averaging_keeps_the_line_only_for_equal_groups(sizes, is_kept):
    x = np.repeat([1, 2, 3, 5], sizes)
    for y in np.random.default_rng(0).normal(x, size=(50, len(x))):
        means = [y[x == each].mean() for each in (1, 2, 3, 5)]
        moved = np.polyfit([1, 2, 3, 5], means, 1) - np.polyfit(x, y, 1)
        assert (abs(moved).max() < 1e-9) == is_kept


def test_the_small_studys_p_value_is_the_formulas_and_that_of_every_order():
    six = datasets.runners(6, seed=23)
    every = r_squared_along_rows(np.array(list(permutations(six.miles))), six.time)
    ours = float(re.search(r"R² = 0.53\np-value = (\S+)", printed("12_more_than_luck"))[1])
    assert ours == approx(np.mean(every >= every[0] - 1e-12), abs=0.01)
    assert ours == approx(stats.linregress(six.miles, six.time).pvalue, abs=0.01)


def test_six_runners_often_fail_to_show_a_real_effect():
    studies = [datasets.runners(6, seed) for seed in range(300)]
    assert np.mean([stats.linregress(s.miles, s.time).pvalue > 0.05 for s in studies]) > 1 / 3


def test_a_delayed_link_shows_only_in_changes_that_allow_for_the_delay():
    walks = np.random.default_rng(2).normal(size=(1000, 100)).cumsum(axis=1)
    leader, follower = walks[:, 1:], walks[:, :-1]
    steps, later = np.diff(leader), np.diff(follower)
    assert r_squared_along_rows(leader, follower).mean() == approx(0.90, abs=0.015)
    assert r_squared_along_rows(steps, later).mean() == approx(0.01, abs=0.003)
    assert r_squared_along_rows(steps[:, :-1], later[:, 1:]) == approx(1)


def test_studying_only_the_top_rated_runners_distorts_the_slope():
    lesson = run_up_to("11_confounding", "adjusted for rating")
    top = lesson["rating"] > np.percentile(lesson["rating"], 90)
    assert fit(lesson["miles"][top], lesson["time"][top]).slope > 0  # the truth is −0.25


def test_the_shuffle_test_agrees_with_the_formula_and_with_counting_every_order():
    p_value = run_up_to("12_more_than_luck", "def p_value")["p_value"]
    rng = np.random.default_rng(0)
    for x, noise in rng.normal(size=(5, 2, 40)):
        y = 0.2 * x + noise
        assert p_value(x, y) == approx(stats.linregress(x, y).pvalue, abs=0.04)
    # The reversed order ties with the real one, however the two are rounded.
    assert p_value([0.1, 0.2, 0.3, 0.4], [2, 4, 5, 9]) == approx(2 / 24, abs=0.02)
    assert p_value(np.arange(-10, 11), np.arange(-10, 11) ** 2) == 1  # it cannot see a parabola


def test_what_luck_gives_follows_the_beta_distribution():
    rows = re.findall(
        r"n = +(\d+): one study in 20 has R² above (\S+)", printed("12_more_than_luck")
    )
    assert len(rows) == 5
    for n, mark in rows:
        assert float(mark) == approx(stats.beta(1 / 2, (int(n) - 2) / 2).ppf(0.95), rel=0.06)


def test_random_walks_fool_the_formula_and_the_bootstrap_but_their_changes_do_not():
    rng = np.random.default_rng(1)
    steps = rng.normal(size=(400, 2, 100))
    walks = steps.cumsum(axis=2)

    def share_significant(pairs):
        return np.mean([stats.linregress(a, b).pvalue <= 0.05 for a, b in pairs])

    rows = rng.integers(100, size=(100, 100))
    lower_ends = [np.percentile(r_squared_along_rows(a[rows], b[rows]), 2.5) for a, b in walks]
    assert share_significant(walks) > 0.7
    assert np.mean(np.array(lower_ends) > 0.1) > 0.3
    assert share_significant(steps) == approx(0.05, abs=0.025)
