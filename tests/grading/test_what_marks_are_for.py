"""A mark counts while what it was given for is the same, whatever else has happened."""

import shutil

import pytest
from nbgrader.api import Gradebook

from tests.courses import (
    answer,
    exported,
    filled_in,
    graded,
    hand_in,
    make_course,
    nbgrader,
    read_only,
    rsq_here,
    save,
    stored,
    written,
)
from tests.review.marker import Marker

OWN = """import own_numbers
from rsq_helpers.personal import Personal
my = Personal(student_id, own_numbers)"""
SHOWN = "print(object(), time.strftime('%H:%M:%S'), open('data.txt').read())"
WORK = {"sum": "x = 4", "meaning": "![proof](My%20Proof.png)", "shown": f"import time\n{SHOWN}"}


def cells(test=2, meaning=4):
    return [
        answer("id", "student_id = 'instructor'"),
        read_only("own", OWN),
        answer("sum", "x = 4"),
        graded("test", "assert x == 4", test),
        written("meaning", "Two and two.", meaning),
        written("shown", "print(1)", 1, "code"),
    ]


def submit(course, student="ada", own_id="ada", **answers):
    work = WORK | {"id": f"student_id = {own_id!r}"} | answers
    hand_in(course, student, filled_in(course, work))
    hand_in(course, student, b"first", name="my proof.png")


def mark(course, student="ada"):
    with Marker.at(course, "hw") as marker:
        marker.give(student, "hw/meaning", points=3, note="Nearly.")
        marker.give(student, "hw/shown", points=1)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """Ada has 2 + 3 + 1."""
    root = tmp_path_factory.mktemp("course")
    save(root / "source/hw/own_numbers.py", "def n(draw): return draw.integer(1, 99)")
    save(root / "source/hw/data.txt", "1")
    make_course(root, cells())
    submit(root)
    rsq_here(root, "grade", "hw")
    mark(root)
    return root


@pytest.fixture
def course(marked, tmp_path):
    return shutil.copytree(marked, tmp_path / "course")


def to_review(course, *options, student="ada"):
    rsq_here(course, "grade", "hw", *options)
    return {cell for cell, flag in stored(course, "needs_manual_grade")[student].items() if flag}


def test_a_picture_an_output_or_an_id_sends_back_the_marks_that_saw_it(course):
    hand_in(course, "ada", b"second", name="my proof.png")
    assert to_review(course) == {"meaning"}
    save(course / "source/hw/data.txt", "2")
    assert to_review(course) == {"meaning", "shown"}
    save(course / "source/hw/data.txt", "1")
    submit(course, sum="x = 2 + 2")
    assert to_review(course) == set()
    submit(course, own_id="Ada Lee")
    assert to_review(course) == {"meaning", "shown"}


def test_marking_against_another_id_sends_hand_marks_back(course):
    submit(course, "cy", own_id="ada")
    rsq_here(course, "grade", "hw", status=3)
    mark(course, "cy")
    with Marker.at(course, "hw") as marker:
        marker.session.regrader.start = lambda *_: None  # it is graded below, in this process
        marker.settle("use-id", *marker.holds()[0])
    assert to_review(course, student="cy") == {"meaning", "shown"}


def test_a_restored_gradebook_keeps_only_the_marks_whose_answers_are_the_same(course):
    backup = (course / "gradebook.db").read_bytes()
    submit(course, meaning="Other words.")
    to_review(course)
    (course / "gradebook.db").write_bytes(backup)
    shutil.rmtree(course / "autograded")
    assert to_review(course) == {"meaning"}


@pytest.mark.slow
def test_marks_that_stock_nbgrader_wrote_over_are_put_back(course):
    nbgrader(course, "autograde", "hw", "--force")
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        book.find_grade("test", "hw", "hw", "ada").auto_score = 0
        book.db.commit()
    assert exported(course)["ada"]["status"] == "not graded yet"
    assert "ada: test 0 -> 2" in rsq_here(course, "grade", "hw")
    assert exported(course)["ada"]["score"] == "6"


def test_work_that_has_been_cleared_away_follows_the_points(course):
    def after_release(**points):
        make_course(course, cells(**points))
        row = exported(course)["ada"]
        return row["score"], row["max_score"]

    shutil.rmtree(course / "submitted")
    assert after_release(test=1) == ("5", "6")
    assert after_release(test=0, meaning=0) == ("1", "1")
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        assert book.find_submission("hw", "ada").score == 1
    assert after_release() == ("6", "7")


def test_a_dropped_question_holds_nobody(course):
    with Marker.at(course, "hw") as marker:
        marker.give("ada", "hw/test", points=1, note="Typed in.")
    make_course(course, cells(test=0, meaning=0))
    submit(course, sum="import absent_package", meaning="Other words.")
    submit(course, "bo", "bo", shown="")
    rsq_here(course, "grade", "hw")
    assert {s: row["score"] for s, row in exported(course).items()} == {"ada": "1", "bo": "0"}


def test_a_renamed_folder_takes_its_marks_comments_and_extension_along(course):
    due = ("--due", "2027-02-01", "--timezone", "UTC")
    rsq_here(course, "deadline", "hw", *due)
    rsq_here(course, "deadline", "hw", "--student", "ada", "--extend", "2d")
    (course / "submitted/ada").rename(course / "submitted/alee")
    assert "ada's folder is now alee" in rsq_here(course, "grade", "hw")
    assert {s: row["score"] for s, row in exported(course).items()} == {"alee": "6"}
    assert "alee: Wed 2027-02-03" in rsq_here(course, "deadline", "hw")
    with Marker.at(course, "hw") as marker:
        assert marker.look("alee")["mark"]["note"] == "Nearly."


def test_a_classmates_copy_of_work_that_was_cleared_away_is_no_new_name(course):
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        for student in ("ada", "cy"):
            book.update_or_create_student(student, email=f"{student}@x.edu")
    (course / "submitted/ada").rename(course / "submitted/cy")
    rsq_here(course, "grade", "hw", status=3)
    scores = {s: row["score"] for s, row in exported(course, status=3).items()}
    assert scores == {"ada": "6", "cy": ""}
