"""What reaches the gradebook, read back through nbgrader's own interface."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from autograde.model.course import Course
from autograde.record.gradebook import open_gradebook
from autograde.record.mark_details import MarkDetails
from autograde.review.refusals import BadRequest, Stale
from tests.courses import HOMEWORK, RIGHT, filled_in, hand_in, notebook, rsq_here, save, written
from tests.review.marker import MEANING, in_formgrader, in_nbgrader

SHARE, SAMPLE, CAUSE = (
    ("a", 1.5, "Names the share"),
    ("b", 0.5, "Keeps to the data"),
    ("c", -1, "Claims a cause"),
)


def test_items_and_a_comment_become_nbgraders_mark_and_comment(course, marker):
    marker.set_rubric(SHARE, SAMPLE, CAUSE)
    marker.give("ada", items=["c", "a"], note="Reread the lesson.")
    comment = (
        "**You earned:**\n- Names the share (+1.5)\n\n**You lost:**\n- Claims a cause (-1)\n\n"
        "**You missed:**\n- Keeps to the data (0.5 points)\n\nReread the lesson."
    )
    assert in_nbgrader(course, "ada") == (0.5, False, comment)
    assert marker.status("ada") == ("graded", 5.5)


def test_a_zero_says_what_was_missed_and_private_items_stay_private(course, marker):
    marker.set_rubric(SHARE, (*SAMPLE, "private"), ("c", 0, "Copied?", "private"))
    marker.give("ada", items=["c"], points=0)
    assert in_nbgrader(course, "ada")[2] == "**You missed:**\n- Names the share (1.5 points)"
    marker.give("bob", items=["a", "b"])
    assert in_nbgrader(course, "bob") == (2, False, "**You earned:**\n- Names the share (+1.5)")


def test_only_one_alternative_can_be_ticked(course, marker):
    with pytest.raises(BadRequest, match="only one"):
        marker.give("ada", items=["1", "3"])
    marker.give("ada", items=["3"])
    assert in_nbgrader(course, "ada") == (0, False, "- Not correct.")


def test_a_mark_records_who_gave_it_and_when(course, marker, sit_down):
    start = datetime.now(UTC)
    sit_down(course, "Bea").give("ada", points=1)
    seen = marker.look("ada")
    assert seen["by"] == "Bea" and start <= datetime.fromisoformat(seen["at"]) <= datetime.now(UTC)
    in_formgrader(course, "ada", 2)
    assert marker.look("ada")["by"] == ""


def test_a_comment_alone_leaves_the_mark_with_whoever_gave_it(course, marker, sit_down):
    bea = sit_down(course, "Bea")
    marker.give("ada", points=1)
    seen = marker.look("ada")
    bea.give("ada", points=1, note="See lesson 5.")
    assert (marker.look("ada")["by"], in_nbgrader(course, "ada")[0]) == ("Ann", 1)
    with pytest.raises(Stale, match="Bea changed"):
        marker.save(seen, points=0)
    bea.give("ada", points=2, note="See lesson 5.")
    assert marker.look("ada")["by"] == "Bea"


def test_a_sum_stays_between_zero_and_full_marks(course, marker):
    marker.set_rubric(SHARE, CAUSE, ("d", 2, "All there"))
    marker.give("ada", items=["c"])
    marker.give("bob", items=["a", "d"])
    assert [in_nbgrader(course, student)[0] for student in ("ada", "bob")] == [0, 2]


def test_zero_is_a_mark_and_a_comment_alone_is_not(course, marker):
    marker.give("ada", points=0)
    assert marker.status("ada") == ("graded", 5)
    marker.give("ada", points=None, note="Hm.")
    assert in_nbgrader(course, "ada") == (None, True, "Hm.")
    assert marker.status("ada") == ("awaiting hand marks", None)


@pytest.mark.parametrize("points", [2.5, -1, "nan", "inf"])
def test_impossible_points_are_refused(course, marker, points):
    with pytest.raises(BadRequest, match="from 0 to 2"):
        marker.give("ada", points=points)
    assert in_nbgrader(course, "ada") == (None, True, None)


@pytest.mark.parametrize("item", [("a", 3, "Too much"), ("a", "nan", "Odd"), ("a", 1, " ")])
def test_an_impossible_item_is_refused(marker, item):
    with pytest.raises(BadRequest, match="Give each item"):
        marker.set_rubric(item)


def test_a_rubric_change_reaches_every_answer_with_the_item(course, marker):
    marker.set_rubric(SHARE, SAMPLE)
    marker.give("ada", items=["a", "b"])
    marker.give("bob", items=["a"], note="Spelling!")
    marker.give("cat", items=["b"])
    assert marker.set_rubric(("a", 1, "Has the idea"), SAMPLE)["changed"] == 2
    assert in_nbgrader(course, "ada")[0] == 1.5
    score, _, comment = in_nbgrader(course, "bob")
    assert score == 1 and "- Has the idea (+1)" in comment and comment.endswith("Spelling!")
    score, _, comment = in_nbgrader(course, "cat")
    assert score == 0.5 and comment.endswith("**You missed:**\n- Has the idea (1 point)")


def test_removing_an_answers_only_item_unmarks_it_until_the_item_is_back(course, marker):
    marker.set_rubric(SHARE, SAMPLE)
    marker.give("ada", items=["a"])
    marker.set_rubric(SAMPLE)
    assert in_nbgrader(course, "ada") == (None, True, None)
    marker.set_rubric(SHARE, SAMPLE)
    assert in_nbgrader(course, "ada")[:2] == (1.5, False)


def test_formgraders_mark_is_shown_and_is_not_replaced_unseen(course, marker):
    seen = marker.look("ada")
    in_formgrader(course, "ada", 1.25, "Nearly.")
    with pytest.raises(Stale):
        marker.save(seen, items=["1"])
    seen = marker.look("ada")
    assert (seen["mark"]["points"], seen["mark"]["note"]) == (1.25, "Nearly.")
    assert seen["from_formgrader"]
    marker.save(seen, items=["1"], points=None)
    assert in_nbgrader(course, "ada") == (2, False, "- Correct. (+2)\n\nNearly.")


def test_a_rubric_change_leaves_what_formgrader_changed(course, marker):
    marker.set_rubric(SHARE)
    for student in ("ada", "bob"):
        marker.give(student, items=["a"])
    in_formgrader(course, "ada", score=0.25)
    in_formgrader(course, "bob", comment="- Names the share (+1.5)\n\nSee me.")
    assert marker.set_rubric(("a", 1, "Has the idea"))["from_formgrader"] == 2
    assert in_nbgrader(course, "ada")[0] == 0.25
    assert in_nbgrader(course, "bob") == (1, False, "- Names the share (+1.5)\n\nSee me.")
    assert marker.look("bob")["mark"]["note"] == "See me."


def test_a_group_is_saved_whole_or_not_at_all(course, marker, sit_down):
    seen = [marker.look("ada"), marker.look("bob")]
    sit_down(course).give("bob", points=1)
    with pytest.raises(Stale):
        marker.save(*seen, points=2)
    assert [in_nbgrader(course, student)[0] for student in ("ada", "bob")] == [None, 1]


def test_a_mark_given_under_an_older_rubric_is_refused(course, marker, sit_down):
    seen = marker.look("ada")
    sit_down(course).set_rubric(("1", 0, "Now means something else"))
    with pytest.raises(Stale, match="rubric"):
        marker.save(seen, items=["1"])


def test_a_resubmission_comes_up_again_and_its_old_view_is_refused(course, marker):
    for student in ("ada", "bob"):
        marker.give(student, items=["1"])
    seen = [marker.look("ada"), marker.look("cat")]
    for student in ("ada", "cat"):
        hand_in(course, student, filled_in(course, RIGHT | {"meaning": "It is the slope."}))
    rsq_here(course, "grade", "hw", status=3)  # while the page is open
    for each in seen:
        with pytest.raises(Stale):
            marker.save(each, points=2)
    assert [marker.look(student)["mark"]["again"] for student in ("ada", "bob")] == [True, False]
    assert marker.ask("overview")["questions"][0]["left"] == 4  # all but bob and blank eve
    assert "slope" in marker.shown("ada")["answer"]

    marker.set_rubric(("1", 1, "Correct."))
    assert in_nbgrader(course, "ada")[:2] == (1, True)
    marker.give("ada", note="A comment alone confirms nothing.")
    assert marker.status("ada") == ("awaiting hand marks", None)
    marker.give("ada", items=["1"])
    assert marker.status("ada") == ("graded", 6)


def test_nothing_is_saved_between_a_graders_marks_and_its_files(course, marker):
    with closing(sqlite3.connect(course / "gradebook.db")) as database, database:
        database.execute("update rsq_grading set rules = '' where student = 'ada'")
    with pytest.raises(Stale, match="being graded"):
        marker.give("ada", points=2)


def test_nothing_is_saved_once_the_points_have_been_released_again(course, marker):
    save(course / "source/hw/hw.ipynb", notebook([*HOMEWORK[:-1], written("meaning", "So.", 1)]))
    rsq_here(course, "release", "hw")
    with pytest.raises(BadRequest, match="released again"):
        marker.give("ada", points=2)


def test_a_mark_above_the_questions_new_points_cannot_be_kept(course, marker, sit_down):
    marker.give("ada", points=2)
    save(course / "source/hw/hw.ipynb", notebook([*HOMEWORK[:-1], written("meaning", "So.", 1)]))
    rsq_here(course, "release", "hw")
    rsq_here(course, "grade", "hw", status=3)
    with pytest.raises(BadRequest, match="from 0 to 1 points"):
        sit_down(course).give("ada", points=2)


def test_an_extension_with_no_work_leaves_nothing_to_mark(course, sit_down):
    with open_gradebook(Course(course)) as gradebook:
        gradebook.add_student("gus")
    rsq_here(course, "deadline", "hw", "--due", "2031-01-01", "--timezone", "UTC")
    rsq_here(course, "deadline", "hw", "--student", "gus", "--extend", "2d")
    marker = sit_down(course)
    assert ["gus"] not in marker.groups()
    assert [hold["student"] for alike in marker.holds() for hold in alike] == ["fay"]
    assert marker.status("gus") == ("not handed in", None)


def test_an_override_needs_a_reason_which_goes_when_it_does(course, marker):
    def reasons():
        stored = MarkDetails(marker.session.book.gradebook, "hw")
        tests = ("test_sst", "test_sse")
        return {f"hw/{test}": why for test in tests if (why := stored.reason("ada", ("hw", test)))}

    with pytest.raises(BadRequest, match="reason"):
        marker.give("ada", "hw/test_sst", points=0)
    marker.give("ada", "hw/test_sst", points=0, note="Typed in, not computed.")
    marker.give("ada", "hw/test_sse", points=1, note="Copied.")
    assert in_nbgrader(course, "ada", "test_sst") == (0, False, None)
    assert reasons() == {"hw/test_sst": "Typed in, not computed.", "hw/test_sse": "Copied."}
    marker.give("ada", "hw/test_sst", points=None)
    assert in_nbgrader(course, "ada", "test_sst") == (None, False, None)
    assert reasons() == {"hw/test_sse": "Copied."}


def test_a_submission_that_needs_a_person_is_graded_once_all_is_marked_by_hand(marker):
    assert marker.ask("student", student="fay")["files"][0]["name"].endswith("hw.pdf")
    seen = marker.ask("student", student="fay")["marks"]
    for question, points in {"hw/test_sst": 2, "hw/test_sse": 0, MEANING: 1}.items():
        assert marker.status("fay") == ("needs a person", None)
        assert marker.ask("overview")["held"] == 1
        marker.save(seen[question], question=question, points=points)
    assert marker.status("fay") == ("graded", 3)
    assert marker.ask("overview")["held"] == 0


def test_late_penalties_follow_the_hand_marks(course, marker):
    def penalty(student):
        with open_gradebook(Course(course)) as gradebook:
            return gradebook.find_submission_notebook("hw", "hw", student).late_submission_penalty

    marker.session.book.gradebook.update_or_create_assignment("hw", duedate=datetime(2030, 1, 1))
    marker.give("dan", items=["1"])
    assert penalty("dan") == (5 + 2) / 2
    marker.set_rubric(("1", 1, "Correct."))
    assert penalty("dan") == (5 + 1) / 2
    for question in ("hw/test_sst", "hw/test_sse", MEANING):
        marker.give("fay", question, points=2)
    assert (penalty("fay"), marker.status("fay")) == (3, ("graded", 3))
