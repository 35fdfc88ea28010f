"""`rsq new`, and a simulated class on an assignment that has no file of attempts."""

import csv

import pytest

from tests.courses import rsq_here, save, stored


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A plain nbgrader course, which does not know rsq's short mark for a solution."""
    root = tmp_path_factory.mktemp("new")
    save(root / "nbgrader_config.py", "c = get_config()\n")
    rsq_here(root, "new", "week-1")
    return root


def test_it_releases_in_a_plain_course_and_a_simulated_class_gets_its_marks(course):
    rsq_here(course, "release", "week-1")
    released = (course / "release/week-1/week-1.ipynb").read_text("utf-8")
    assert [word for word in ("times.mean", "each gap", "[3, 8, 1]") if word in released] == []

    rsq_here(course, "simulate", "week-1", "--students", 6)
    rsq_here(course, "grade", "week-1")
    rows = csv.DictReader((course / "simulated/week-1.csv").read_text().splitlines())
    deserved = {(r["student"], r["question"]): float(r["deserved"]) for r in rows if r["deserved"]}
    assert sum(mark for (_, question), mark in deserved.items() if question == "unit") >= 3
    assert {(s, question): stored(course)[s][question] for s, question in deserved} == deserved


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["week-1"], "is there already"),
        (["a+b"], "cannot name"),
        (["hw", "--course", "source"], "not a course"),
    ],
)
def test_a_refusal_changes_nothing(course, arguments, said):
    before = {path: path.stat().st_mtime_ns for path in (course / "source").rglob("*")}
    assert said in rsq_here(course, "new", *arguments, status=1)
    assert {path: path.stat().st_mtime_ns for path in (course / "source").rglob("*")} == before
