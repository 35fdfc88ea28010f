"""A student's figure, from the check that reads it to the mark."""

import json

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from rsq_helpers import check
from rsq_helpers.axis_words import FITTED, RESIDUAL
from rsq_helpers.marking import Outcome, Plot, Slip

x, y = np.array([1, 2, 3, 4, 5]), np.array([3, 2, 6, 10, 9])
y_hat = 2.0 * x
FIT = Plot((x, y), (0, 2), ["hour"], ["score", "mark"], [Slip((y, x), "Swapped?", 0.25)])
LABELS = "\nplt.xlabel('Hours'); plt.ylabel('MARKS')"
POINTS, LINE = "plt.scatter(x, y)\n", "plt.plot(x, y_hat)\n"


@pytest.fixture(autouse=True)
def watching(notebook):
    plt.switch_backend("agg")
    check.watch_figures("figure")


def draw(code):
    """As Jupyter runs a cell: its figures are closed when it ends."""
    exec(code, {"plt": plt, "np": np, "pd": pd, "x": x, "y": y, "y_hat": y_hat})
    plt.close("all")


@pytest.fixture
def marked(observed):
    def mark(code, expected=FIT):
        draw(code)
        return expected.mark(json.loads(json.dumps(observed(check.plot, "figure")["value"])))

    return mark


@pytest.mark.parametrize(
    "code",
    [
        POINTS + LINE,
        LINE + POINTS,
        "plt.plot(x, y, 'o', x, y_hat, '--')",
        "plt.plot(x, y, marker='x', linestyle=''); plt.plot(x, y_hat, 's-')",
        "plt.scatter(x[::-1], y[::-1]); plt.plot([0, 10], [0, 20])",
        "fig, ax = plt.subplots(); ax.scatter(list(x), list(y)); ax.axline((0, 0), slope=2)",
        POINTS + "plt.axline((1, 2), (2, 4))",
        POINTS + "grid = np.linspace(0, 6, 50_000); plt.plot(grid, 2 * grid)",
        LINE + "for point in zip(x, y): plt.plot(*point, 'o')",
        POINTS + "for at in range(4): plt.plot(x[at : at + 2], y_hat[at : at + 2])",
        LINE + "plt.errorbar(x, y, yerr=1, fmt='o')",
        LINE + "plt.scatter(x[:, None], y[:, None])",
        LINE + "plt.scatter([*x, 6], [*y, np.nan])",
        POINTS + LINE + "plt.vlines(x, y, y_hat); plt.axhline(6); plt.scatter([0], [6])",
        POINTS + "plt.plot(x, 0.01 + 2.01 * x)",
        POINTS + LINE + "plt.yscale('log')",
        "pd.DataFrame({'x': x, 'y': y}).plot.scatter('x', 'y')\n" + LINE,
        "plt.subplot(1, 2, 1); plt.hist(y); plt.subplot(1, 2, 2)\n" + POINTS + LINE,
        "plt.plot(x, x, 'o'); plt.figure()\n" + POINTS + LINE,
    ],
)
def test_a_right_figure_passes_however_it_is_drawn(marked, code):
    assert marked(code + LABELS).credit == 1


@pytest.mark.parametrize(
    "code",
    [
        POINTS + LINE + LABELS + "\nfor _ in range(6): plt.figure(); plt.hist(y); plt.plot(x)",
        "_, (a, b) = plt.subplots(2, sharex=True); a.scatter(x, y); a.plot(x, y_hat)\n"
        "a.set_ylabel('marks'); b.set_xlabel('hours')",
        "_, (a, b) = plt.subplots(1, 2, sharey=True); b.scatter(x, y); b.plot(x, y_hat)\n"
        "a.set_ylabel('marks'); b.set_xlabel('hours')",
        POINTS + LABELS + "\nplt.twinx().plot(x, y_hat)",
        POINTS + LINE + LABELS + "\nplt.xlim(4.5, 0)",
    ],
    ids=["more figures", "shared x", "shared y", "twins", "reversed, with one point cut off"],
)
def test_what_surrounds_a_right_figure_costs_nothing(marked, code):
    assert marked(code).credit == 1


@pytest.mark.parametrize(
    "code",
    [
        POINTS + LINE + "plt.xlim(1000, 2000)",
        POINTS + LINE + "plt.ylim(0, 2.5)",
        "plt.scatter(x, y, alpha=0)\n" + LINE,
    ],
)
def test_points_that_nobody_can_see_earn_nothing(marked, code):
    assert marked(code + LABELS).credit == 0


def test_labels_may_belong_to_the_whole_figure(marked):
    labels = "plt.gcf().supxlabel('hours'); plt.gcf().supylabel('score')"
    assert marked(POINTS + LINE + labels).credit == 1


def test_a_line_at_zero_may_span_the_axes(marked):
    residuals = Plot((x, y - y_hat), line=(0, 0))
    assert marked("plt.axhline(0); plt.scatter(x, y - y_hat)" + LABELS, residuals).credit == 1
    check.watch_figures("figure")
    assert marked("plt.hlines(0, 1, 5); plt.scatter(x, y - y_hat)" + LABELS, residuals).credit == 1


@pytest.mark.parametrize(
    ("code", "credit", "message"),
    [
        (POINTS + LINE, 0.75, "Each axis needs a label"),
        (POINTS + LINE + "plt.xlabel('marks'); plt.ylabel('hours')", 0.75, "needs a label"),
        (POINTS + LABELS, 0.75, "The line is missing"),
        (POINTS + "plt.plot(x, y_hat + 1)" + LABELS, 0.75, "in the wrong place"),
        (POINTS + "plt.plot([3, 3.1], [6, 6.2])" + LABELS, 0.75, "The line is missing"),
        (POINTS + "plt.step(x, y_hat)" + LABELS, 0.75, "The line is missing"),
        (POINTS + "plt.plot(x, y_hat, ds='steps-mid')" + LABELS, 0.75, "The line is missing"),
        (POINTS + "plt.plot(x, y_hat, lw=0)" + LABELS, 0.75, "The line is missing"),
        ("plt.plot(x, y, 'o-')", 0.5, "what it shows. The line is missing"),
        ("plt.scatter(y, x)" + LABELS, 0.25, "Swapped?"),
        (LINE + "plt.plot(x, y)" + LABELS, 0, "not the points"),
        (LINE + "plt.scatter(x[1:], y[1:])" + LABELS, 0, "not the points"),
        (LINE + "plt.scatter(*np.meshgrid(range(12), range(12)))" + LABELS, 0, "not the points"),
    ],
)
def test_a_faulty_figure_earns_its_share(marked, code, credit, message):
    verdict = marked(code)
    assert verdict.credit == credit
    assert message in verdict.message


@pytest.mark.parametrize("report", [None, [], [1], [{}], [{"marked": [[1, 2, 3]]}]], ids=repr)
def test_a_report_of_the_wrong_form_earns_nothing(report):
    assert FIT.mark(report).message == "The figure could not be read."


@pytest.mark.parametrize(
    ("code", "outcome", "message"),
    [
        ("", Outcome.UNATTEMPTED, "No figure was seen"),
        ("plt.subplots()", Outcome.UNATTEMPTED, "No figure was seen"),
        (LINE + LABELS, Outcome.WRONG, "no markers"),
        (POINTS, Outcome.WRONG, "Label both axes"),
        (POINTS + "plt.xlabel('x'); plt.ylabel('$Y$')", Outcome.WRONG, "in words"),
        (POINTS + LABELS, Outcome.READY, "5 points, labels and no line."),
        (POINTS + LINE + LABELS, Outcome.READY, "5 points, labels and a line."),
        (
            "plt.scatter(y, x); plt.plot(x, x)" + LABELS,
            Outcome.READY,
            "5 points, labels and a line.",
        ),
    ],
)
def test_the_self_check_looks_only_at_the_form(code, outcome, message):
    draw(code)
    verdict = check.plot("figure")
    assert verdict.outcome == outcome
    assert message in verdict.message


def test_a_figure_without_the_line_that_was_asked_for_is_not_ready():
    draw(POINTS + LABELS)
    assert "has no line" in check.plot("figure", line=True).message


SALES = (["sun", "hour"], ["ice", "cream", "sold", "sale", "bought"], ["price", "work"])
RESIDUALS = (FITTED, RESIDUAL, [])
RIGHT, WRONG, DOUBTED = (1, False), (0.5, False), (0.5, True)


@pytest.mark.parametrize(
    ("words", "xlabel", "ylabel", "result"),
    [
        (SALES, "Hours", "iceCreams", RIGHT),
        (SALES, "sunshine_hours", "Cones bought", RIGHT),
        (SALES, "Number of hours per day", "Daily sales", RIGHT),
        (SALES, "Hours worked", "Ice creams", WRONG),
        (SALES, "Sunshine", "Price of an ice cream", WRONG),
        (SALES, "Ice creams", "Sunshine", WRONG),
        (SALES, "x", "Customers served", WRONG),
        (SALES, "Hours of sleep", "Ice creams", DOUBTED),
        (SALES, "Sunshine", "Service", DOUBTED),
        (RESIDUALS, "Expected mass", "Observed - predicted", RIGHT),
        (RESIDUALS, r"$\hat{y}$", r"$y - \hat{y}$", RIGHT),
        (RESIDUALS, "Mass from the model", "Difference from the line", RIGHT),
        (RESIDUALS, "Fitted mass", "Predicted mass", WRONG),
        (RESIDUALS, "What it weighs", "Residual", DOUBTED),
        ((["hour"], ["weight"], []), "Hours studied", "Bodyweight", RIGHT),
        ((["mass"], ["period"], []), "Weight (N)", "Period (s)", DOUBTED),
        ((["fitted"], ["residual"], []), "Fitted", "Observed - fitted", DOUBTED),
    ],
)
def test_a_label_is_right_wrong_or_left_to_a_person(words, xlabel, ylabel, result):
    expected = Plot((x, y), xlabel=words[0], ylabel=words[1], other_quantities=words[2])
    panel = {"marked": [np.column_stack([x, y])], "joined": [], "xlabel": xlabel, "ylabel": ylabel}
    verdict = expected.mark([panel])
    assert (verdict.credit, bool(verdict.doubt)) == result


def test_each_question_has_its_own_figures():
    draw(POINTS + LABELS)
    check.watch_figures("another")
    assert check.plot("another").outcome == Outcome.UNATTEMPTED
    draw(POINTS)
    assert check.plot("figure").outcome == Outcome.READY


@pytest.mark.parametrize(
    ("answer", "rough_work", "outcome"),
    [(POINTS + LABELS, POINTS, Outcome.READY), ("", POINTS + LABELS, Outcome.UNFINISHED)],
)
def test_rough_work_further_down_does_not_change_the_summary(answer, rough_work, outcome):
    draw(answer)
    check.plot("figure")
    draw(rough_work)
    assert check.summary("figure").outcome == outcome
