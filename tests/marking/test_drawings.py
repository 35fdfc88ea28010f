"""Plots whose key is the solution's plot, drawn with matplotlib, pandas and seaborn."""

from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns

from rsq_helpers import check
from rsq_helpers.marking import Outcome
from rsq_helpers.marking.drawings import Drawing
from rsq_helpers.marking.panels import panels_in
from rsq_helpers.marking.verdict import Unmarkable

chance = np.random.default_rng(0)
t = pd.DataFrame({"stop": chance.choice(list("cab"), 60), "year": chance.integers(2019, 2023, 60)})
t["km"], t["minutes"] = chance.uniform(1, 9, 60), chance.gamma(4, 5, 60)
GIVEN = {"plt": plt, "np": np, "pd": pd, "sns": sns, "t": t, "grid": np.linspace(0, 6, 50)}
GIVEN |= {"m": t.groupby("stop").minutes.mean(), "y": t.groupby("year").minutes.mean()}
GIVEN["s"] = pd.Series([3, 1, 4, 1, 5, 9.0], pd.date_range("2024-01-01", periods=6, freq="MS"))
GIVEN["big"] = pd.DataFrame(chance.normal(size=(20_000, 2)), columns=["x", "y"])

# Each solution, with right ways and wrong ways to draw the same.
PLOTS = {
    "plt.semilogy(grid, np.exp(-3 * grid))": (
        ["plt.semilogy([0, 6], np.exp([0, -18]))"],
        ["plt.semilogy(grid, np.exp(-3 * grid) + 0.005)", "plt.plot(grid, -grid - 1)"],
    ),
    "plt.loglog(10**t.km, t.minutes, 'o')": (
        ["plt.scatter(10**t.km, t.minutes); plt.loglog(); plt.gca()"],
        ["plt.loglog(10**t.km + 1000, t.minutes, 'o')"],
    ),
    "plt.hist(t.minutes, bins=8)": (
        [
            "t.minutes.plot.hist(bins=8, rwidth=0.8)",
            "t.hist('minutes', bins=8)",
            "sns.histplot(t, x='minutes', bins=8, kde=True)",
            "sns.histplot(t, x='minutes', bins=8, element='step')",
            "sns.displot(t, y='minutes', bins=8)",
            "plt.hist(t.minutes, 8, histtype='step')",
            "plt.stairs(*np.histogram(t.minutes, 8), fill=True)",
            "plt.hist(t.minutes, 8); plt.axvline(20)",
        ],
        [
            "plt.hist(t.minutes, bins=9)",
            "plt.hist(t.minutes[1:], bins=8, range=(t.minutes.min(), t.minutes.max()))",
            "plt.hist(t.minutes / 60, bins=8)",
            "plt.hist(t.minutes, bins=8, density=True)",
            "plt.hist(t.minutes, bins=8); plt.xlim(500, 600); plt.gca()",
            "plt.plot(t.minutes)",
        ],
    ),
    "sns.barplot(t, x='stop', y='minutes')": (
        [
            "m.plot.bar()",
            "m.sort_values().plot.barh()",
            "plt.bar(m.index[::-1], m[::-1].round(1))",
            "plt.bar([0, 2, 4], m, tick_label=m.index, yerr=1)",
            "sns.barplot(t, x='stop', y='minutes', hue='stop', capsize=0.2)",
        ],
        [
            "plt.bar(m.index, m.values[::-1])",
            "plt.bar(range(3), m[t.stop.unique()])",
            "t.groupby('stop').minutes.median().plot.bar()",
            "m[:2].plot.bar()",
        ],
    ),
    "y.plot.bar()": (
        ["plt.bar(y.index, y)", "sns.barplot(t, x='year', y='minutes')"],
        ["plt.bar(y.index + 1, y)", "y.plot()"],
    ),
    "t.pivot_table('km', 'stop', 'year').plot.bar()": (
        ["sns.barplot(t, x='stop', y='km', hue='year')"],
        ["sns.barplot(t, x='year', y='km', hue='stop')"],
    ),
    "plt.plot(y.index, y, 'o-')": (
        ["y.plot()", "sns.lineplot(t, x='year', y='minutes')", "y[::-1].plot(); plt.axhline(20)"],
        ["plt.plot(y.values)", "y[1:].plot()", "y.plot(); y.cumsum().plot()", "y.plot.bar()"],
    ),
    "t.plot.scatter('km', 'minutes', c='year')": (["plt.scatter(t.km, t.minutes)"], []),
    "s.set_axis(pd.timedelta_range(0, periods=6)).plot()": ([], ["s.plot()"]),
    "m.plot()": (["plt.plot(m.index, m)"], ["plt.plot(m.index, m.values[::-1])"]),
    "s.plot()": (
        [
            "plt.plot(s.index, s)",
            "sns.lineplot(s)",
            "s.resample(pd.offsets.MonthEnd()).sum().plot()",
        ],
        ["s.shift(1, freq='MS').plot()", "s.shift(3, freq='MS').plot()", "s.cumsum().plot()"],
    ),
    "s.asfreq('B').interpolate().plot()": (["plt.plot(s.asfreq('B').interpolate())"], []),
    "plt.plot(s.resample('W').sum())": (["s.resample('W').sum().plot()"], []),
    "plt.plot(grid, np.sin(grid))": (
        ["fine = np.linspace(0, 6, 999); plt.plot(fine, np.sin(fine))"],
        ["plt.plot(grid, np.cos(grid))", "plt.plot(grid[:25], np.sin(grid[:25]))"],
    ),
    "t.plot.scatter('km', 'minutes')": (
        ["sns.scatterplot(t, x='km', y='minutes', hue='stop')", "plt.plot(t.km, t.minutes, '.')"],
        [
            "plt.scatter(t.minutes, t.km)",
            "t[1:].plot.scatter('km', 'minutes')",
            "plt.plot(t.km, t.minutes)",
            "plt.scatter(t.km, t.minutes); plt.scatter(t.km, t.year)",
        ],
    ),
    "sns.regplot(t, x='km', y='minutes', n_boot=9)": (
        [
            "b, a = np.polyfit(t.km, t.minutes, 1); "
            "plt.scatter(t.km, t.minutes); plt.axline((0, a), slope=b)"
        ],
        [
            "plt.scatter(t.km, t.minutes)",
            "plt.scatter(t.km, t.minutes); plt.axline((0, 0), slope=5)",
        ],
    ),
    "plt.hist(t.km); plt.axvline(t.km.mean())": (
        ["plt.hist(t.km); plt.vlines(t.km.mean(), 0, 5)"],
        ["plt.hist(t.km)", "plt.hist(t.km); plt.axvline(2)"],
    ),
    "t[['km', 'minutes']].hist()": (
        ["plt.subplot(211).hist(t.minutes); plt.subplot(212).hist(t.km)"],
        ["plt.hist(t.km)"],
    ),
    "plt.scatter(big.x, big.y)": (
        ["big.sort_values('y').plot.scatter('x', 'y')"],
        ["big[:19_000].plot.scatter('x', 'y')"],
    ),
}

GIVEN["p"] = t.pivot_table("km", "year", "stop")
GIVEN["sd"] = t.groupby("stop").minutes.std()

# Each solution, with right ways to draw it and ways on which only the prompt can decide.
PRESENTED = {
    "plt.semilogy(grid, np.exp(-3 * grid))": ([], ["plt.plot(grid, np.exp(-3 * grid))"]),
    "plt.hist(t.minutes, 8)": ([], ["plt.hist(t.minutes, 8, log=True)"]),
    "m.plot.bar(logy=True)": (["m.plot.barh(logx=True)"], ["m.plot.bar()"]),
    "p.plot.bar()": (
        ["p.iloc[:, ::-1].plot.barh()", "p.plot.bar(legend=False)"],
        ["p.plot.bar(stacked=True)", "p.plot.bar().legend(list('bac'))"],
    ),
    "p.plot.bar(stacked=True)": (["p.iloc[:, ::-1].plot.barh(stacked=True)"], ["p.plot.bar()"]),
    "p.plot()": (
        ["sns.lineplot(t, x='year', y='km', hue='stop')", "p.plot(color='k').legend(list('abc'))"],
        ["plt.plot(p); plt.legend(list('cba'))"],
    ),
    "sns.scatterplot(t, x='km', y='minutes', hue='stop')": (
        ["[plt.scatter(g.km, g.minutes, label=s) for s, g in t.groupby('stop')]; plt.legend()"],
        ["[plt.scatter(g.km, g.minutes) for _, g in t.groupby('stop')]; plt.legend(list('bca'))"],
    ),
    "m.plot.bar(yerr=sd)": (
        [
            "sns.barplot(t, x='stop', y='minutes', errorbar='sd', capsize=0.2)",
            "plt.barh(m.index[::-1], m[::-1], xerr=sd[::-1])",
        ],
        ["m.plot.bar(yerr=sd / 2)", "m.plot.bar()", "plt.bar(m.index, m, yerr=sd.values[::-1])"],
    ),
    "plt.plot(grid, 2 * grid)": (
        ["plt.plot([0, 6], [0, 12])", "plt.plot([-1, 9], [-2, 18])"],
        ["plt.plot([0, 2], [0, 4])", "plt.plot([5, 11], [10, 22])"],
    ),
}


def drawn(code):
    """What its last statement returns."""
    plt.switch_backend("agg")
    *before, last = code.split("; ")
    variables = dict(GIVEN)
    exec("\n".join(before), variables)
    try:
        return eval(last, variables)
    finally:
        plt.close("all")


drawn_once = cache(drawn)


@pytest.fixture
def seen(notebook, observed):
    def see(value):
        notebook["picture"] = value
        return observed(check.answer, "picture")["value"]

    return see


@pytest.mark.parametrize(
    ("solution", "code", "credit"),
    [
        (solution, code, credit)
        for solution, (right, wrong) in PLOTS.items()
        for credit, ways in ((1, right), (0, wrong))
        for code in ways
    ],
)
def test_a_plot_is_marked_by_its_data(seen, solution, code, credit):
    verdict = Drawing(panels_in(seen(drawn_once(solution)))).mark(seen(drawn(code)))
    assert (verdict.credit, verdict.doubt) == (credit, ""), verdict


@pytest.mark.parametrize(
    ("solution", "code", "is_held"),
    [
        (solution, code, is_held)
        for solution, both in PRESENTED.items()
        for is_held, ways in zip((False, True), both, strict=True)
        for code in ways
    ],
)
def test_a_person_decides_on_the_right_data_shown_in_another_way(seen, solution, code, is_held):
    verdict = Drawing(panels_in(seen(drawn_once(solution)))).mark(seen(drawn(code)))
    assert (verdict.credit, bool(verdict.doubt)) == (not is_held, is_held), verdict


@pytest.mark.parametrize(
    "code",
    [
        "plt.pie(m); plt.gca()",
        "sns.heatmap([[1, 2]])",
        "t.plot.box()",
        "plt.subplot(projection='3d').bar([1], [2])",
        "sns.boxplot(t, x='km')",
        "sns.violinplot(t, x='stop', y='km')",
    ],
)
def test_a_plot_of_another_kind_cannot_be_a_key(seen, code):
    with pytest.raises(Unmarkable, match="bars, lines and points"):
        Drawing(panels_in(seen(drawn(code))))


def test_the_student_is_told_what_was_seen(notebook):
    notebook["picture"] = drawn("m.plot.bar()")
    assert check.answer("picture").message.startswith("The figure has 3 bars.")
    notebook["picture"] = drawn("plt.gca()")
    assert "before plt.show()" in check.answer("picture").message
    notebook["picture"] = ...
    assert check.answer("picture", form="a plot").outcome == Outcome.UNATTEMPTED
    check.watch_figures("picture")
    drawn("plt.hist([1, 2], 2)")
    assert check.answer("picture").outcome == Outcome.READY
