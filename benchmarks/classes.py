"""Simulated classes to measure: the shipped assignments, and ordinary assert-style ones."""

from pathlib import Path
from typing import Any

from tests.courses import answer, graded, notebook, read_only, rsq, save, text, written

SHIPPED = ["ps1_lines", "ps2_r_squared", "ps3_proof", "ps4_real_data"]

SUMS = [
    text("# How well does a line fit?"),
    read_only(
        "data",
        "import numpy as np\n"
        "x = np.arange(40.0)\n"
        "y = 3 + 0.5 * x + np.random.default_rng(1).normal(0, 3, 40)\n"
        "fitted = np.polyval(np.polyfit(x, y, 1), x)",
    ),
    answer("sst", "sst = np.sum((y - y.mean()) ** 2)"),
    graded("test_sst", "assert np.isclose(sst, 40 * y.var())", 2),
    answer("sse", "sse = np.sum((y - fitted) ** 2)"),
    graded("test_sse", "assert np.isclose(sse, 40 * (y - fitted).var())", 2),
    answer(
        "r2", "def r2(a, b):\n    return 1 - np.sum((a - b) ** 2) / np.sum((a - a.mean()) ** 2)"
    ),
    graded("test_r2", "assert np.isclose(r2(y, fitted), np.corrcoef(x, y)[0, 1] ** 2)", 4),
    written("meaning", "The share of the variation that the line accounts for.", 2),
]
# Read-only, so that students who stop early draw them too.
FIGURES = [
    read_only(
        "fit_plot",
        "import matplotlib.pyplot as plt\n"
        "plt.scatter(x, y)\nplt.plot(x, fitted)\n"
        "plt.xlabel('hours')\nplt.ylabel('score')\nplt.show()",
    ),
    read_only(
        "residual_plot",
        "plt.scatter(fitted, y - fitted)\nplt.axhline(0)\n"
        "plt.xlabel('fitted')\nplt.ylabel('residual')\nplt.show()",
    ),
]
TABLES = [
    text("# Tables"),
    read_only("load", "import pandas as pd\ntable = pd.read_csv('scores.csv')\ntable.head()"),
    answer("means", "means = table.groupby('group').score.mean()\nmeans"),
    graded("test_means", "assert list(means) == [499, 500]", 2),
    answer("top", "top = table.sort_values('score').tail(3)\ntop"),
    graded("test_top", "assert top.score.sum() == 2994", 2),
]
ASSERT_STYLE: dict[str, list[list[dict[str, Any]]]] = {
    "no_plots": [SUMS],
    "two_figures": [SUMS + FIGURES],
    "pandas": [TABLES],
    "three_notebooks": [SUMS, TABLES, [text("# Plots"), *SUMS[1:4], FIGURES[0]]],
}


def make_class(course: Path, assignment: str, students: int) -> None:
    """An assert-style course has no nbgrader_config.py, so stock nbgrader runs as it comes."""
    if assignment in SHIPPED:
        rsq(course.parent, "init", course)
    else:
        folder = course / "source" / assignment
        for number, cells in enumerate(ASSERT_STYLE[assignment], 1):
            save(folder / f"part{number}.ipynb", notebook(cells))
        save(
            folder / "scores.csv", "group,score\n" + "".join(f"{n % 2},{n}\n" for n in range(1000))
        )
    rsq(course, "release", assignment)
    rsq(course, "simulate", assignment, "--students", students)
