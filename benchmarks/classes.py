"""Simulated classes to measure: the shipped assignments, and ordinary assert-style ones."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tests.courses import answer, graded, notebook, read_only, rsq, save, text, written

SHIPPED = ["ps1_lines", "ps2_r_squared", "ps3_proof", "ps4_real_data", "ps5_pitfalls"]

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
LOAD = read_only(
    "load",
    "import matplotlib.pyplot as plt\nimport numpy as np\nimport pandas as pd\n"
    "table = pd.read_csv('scores.csv')\ntable.head()",
)
TABLES = [
    text("# Tables"),
    LOAD,
    answer("means", "means = table.groupby('group').score.mean()\nmeans"),
    graded("test_means", "assert list(means.index) == list('abcd') and means.min() > 40", 2),
    answer("top", "top = table.sort_values('score').tail(3)\ntop"),
    graded("test_top", "assert top.score.max() == table.score.max() and len(top) == 3", 2),
]
CHARTS = [
    "sns.histplot(table, x='{0}', hue='group')",
    "sns.boxplot(table, x='group', y='{0}')",
    "sns.scatterplot(table, x='{0}', y='score', hue='group')",
    "sns.kdeplot(table, x='{0}', fill=True)",
    "table.groupby('group').{0}.mean().plot.bar(title='Mean of {0}')\nplt.tight_layout()",
]
MEASURES = ["hours", "sleep", "absences", "earlier"]
GALLERY = [
    read_only("theme", "import seaborn as sns\nsns.set_theme()"),
    *(
        read_only(f"chart_{measure}_{number}", chart.format(measure))
        for measure in MEASURES
        for number, chart in enumerate(CHARTS)
    ),
]
FOREST = [
    read_only(
        "fit",
        "from sklearn.ensemble import RandomForestRegressor\n"
        "from sklearn.model_selection import train_test_split\n"
        f"x, new_x, y, new_y = train_test_split(table[{MEASURES}], table.score, random_state=0)\n"
        "forest = RandomForestRegressor(100, random_state=0).fit(x, y)",
    ),
    answer("held_out", "held_out = forest.score(new_x, new_y)"),
    graded("test_held_out", "assert 0 < held_out < 1", 2),
]
ASSERT_STYLE: dict[str, list[dict[str, Any]]] = {
    "two_figures": SUMS + FIGURES,
    "twenty_figures": TABLES + GALLERY,
    "random_forest": TABLES + FOREST,
    "large_csv": TABLES,
}
HEAVY = {"twenty_figures": 400, "random_forest": 1_000, "large_csv": 300_000}  # rows of data


def make_course(course: Path, assignment: str) -> None:
    """An assert-style course has no nbgrader_config.py, so stock nbgrader runs as it comes."""
    if assignment in SHIPPED:
        rsq(course.parent, "init", course)
        return
    folder = course / "source" / assignment
    save(folder / f"{assignment}.ipynb", notebook(ASSERT_STYLE[assignment]))
    if assignment in HEAVY:
        _scores(HEAVY[assignment]).to_csv(folder / "scores.csv", index=False)


def students_of(course: Path) -> list[str]:
    return sorted(folder.name for folder in (course / "submitted").iterdir())


def copy_with(course: Path, name: str, students: list[str]) -> Path:
    """A copy beside `course`, in which only these students have handed in."""
    copy = course.with_name(name)
    shutil.copytree(course, copy, ignore=shutil.ignore_patterns("submitted"))
    for student in students:
        shutil.copytree(course / "submitted" / student, copy / "submitted" / student)
    return copy


def _scores(rows: int) -> pd.DataFrame:
    draw = np.random.default_rng(0)
    table = pd.DataFrame(draw.gamma(4, 2, (rows, len(MEASURES))), columns=MEASURES)
    score = 40 + table @ [2, 1, -1, 1] + draw.normal(0, 5, rows)
    return table.assign(group=draw.choice(list("abcd"), rows), score=score).round(2)
