"""A hand mark or a hold belongs to the work that it was given to. The one test is worth 2."""

import shutil

import pytest

from tests.courses import (
    answer,
    code,
    exported,
    filled_in,
    graded,
    hand_in,
    make_course,
    nbgrader,
    notebook,
    read_only,
    rsq_here,
    save,
    text,
)
from tests.review.marker import Marker

CELLS = [
    read_only("setup", "import math\nimport absent_package as absent"),
    text("# Two and two"),
    answer("sum", "x = 4"),
    graded("test_sum", "assert x == 4", 2),
]
HELD = ("needs a person", "")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"), CELLS, "c.Rsq.submission_mb = 1")


@pytest.fixture
def course(released, tmp_path):
    return shutil.copytree(released, tmp_path / "course")


def answered(course, source="x = 4"):
    return filled_in(course, {"sum": source})


def regraded(course, status=0):
    rsq_here(course, "grade", "hw", status=status)
    return {s: (row["status"], row["score"]) for s, row in exported(course, status=status).items()}


def settle_all(course, action):
    with Marker.at(course, "hw") as marker:
        for same_reason in marker.holds():
            marker.settle(action, *same_reason)


def test_a_missing_package_is_held_wherever_it_is_imported(course):
    hand_in(course, "uses_setup", answered(course, "x = absent.add(2, 2)"))
    hand_in(course, "wrong", answered(course, "x = five"))
    for student, at in {"above": 2, "below": 3}.items():
        work = filled_in(course, {})
        work["cells"].insert(at, {"id": "added", **code("import another_package\nx = 4")})
        hand_in(course, student, work)
    found = regraded(course, 3)
    assert found == {"uses_setup": HELD, "above": HELD, "below": HELD, "wrong": ("graded", "0")}


def test_a_zero_for_work_that_cannot_run_stands_only_for_that_work(course):
    first = hand_in(course, "returns", answered(course))
    regraded(course)
    first.unlink()
    printed = hand_in(course, "returns", "%PDF", name="hw.pdf")
    hand_in(course, "retimed", "%PDF", name="hw.pdf")
    hand_in(course, "large", "x" * 2_000_000, name="data.bin")
    regraded(course, 3)
    settle_all(course, "give-zero")
    assert set(regraded(course).values()) == {("graded", "0")}

    printed.unlink()
    for student in ("returns", "large"):
        hand_in(course, student, answered(course))
    hand_in(course, "retimed", "2027-01-01 10:00:00 UTC", name="timestamp.txt")
    assert regraded(course, 3) == {"returns": HELD, "large": HELD, "retimed": ("graded", "0")}
    assert exported(course, status=3)["retimed"]["handed_in_utc"].startswith("2027-01-01 10:00")


def test_a_hand_mark_is_reopened_when_the_students_module_changes(course):
    hand_in(course, "ada", answered(course, "from mine import x"))
    hand_in(course, "ada", "import another_package\nx = 4", name="mine.py")
    regraded(course, 3)
    settle_all(course, "give-full")
    rsq_here(course, "grade", "hw", "--force")
    hand_in(course, "ada", "x = 99", name="mine.py")
    assert regraded(course, 3) == {"ada": HELD}


def test_removing_a_folder_ends_its_holds_and_keeps_a_final_mark(course):
    for student in ("ada", "Ada", "archived"):
        hand_in(course, student, answered(course))
    hand_in(course, "stray", "{broken")
    regraded(course, 3)
    for student in ("Ada", "archived", "stray"):
        shutil.rmtree(course / "submitted" / student)
    found = regraded(course)
    assert found.pop("stray", ("not handed in", "")) == ("not handed in", "")
    assert found == {"ada": ("graded", "2"), "archived": ("graded", "2")}


@pytest.mark.slow
def test_stocks_marks_last_until_a_release_changes_a_test(course):
    hand_in(course, "ada", answered(course))
    nbgrader(course, "autograde", "hw")
    rsq_here(course, "release", "hw")
    assert exported(course)["ada"]["score"] == "2"
    save(course / "source/hw/hw.ipynb", notebook([*CELLS[:3], graded("test_sum", "assert x", 1)]))
    rsq_here(course, "release", "hw")
    assert exported(course)["ada"]["status"] == "not graded yet"
    assert regraded(course) == {"ada": ("graded", "1")}
