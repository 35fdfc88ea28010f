"""Settling holds from the class list."""

import shutil
import time
from datetime import datetime

import pytest
from playwright.sync_api import expect

from autograde.model.holds import Action, Cause, Hold
from autograde.record.decisions import Decision
from autograde.review.refusals import BadRequest, Stale
from tests.courses import (
    REPO,
    RIGHT,
    answer,
    exported,
    filled_in,
    graded,
    hand_in,
    make_course,
    read_only,
    rsq_here,
    save,
    stored,
    written,
)
from tests.review.keyboard import press
from tests.review.marker import MEANING, Marker, everything_stored, in_nbgrader, serving

OWN_NUMBERS = [
    answer("student_id", 'student_id = "instructor"  ### SOLUTION'),
    read_only(
        "numbers",
        "import own_numbers\nfrom rsq_helpers.personal import Personal\n"
        "my = Personal(student_id, own_numbers)",
    ),
    answer("twice", "twice = 2 * my.n  ### SOLUTION"),
    graded("test_twice", "assert twice == 2 * my.n", 4),
    written("why", "Because."),
]


@pytest.fixture(scope="module")
def borrowed_once(tmp_path_factory):
    """bob worked with ada's id, and so with her numbers."""
    root = tmp_path_factory.mktemp("borrowed")
    save(root / "source/hw_key.py", "from autograde.keys import Key\nkey = Key()")
    save(root / "source/hw/own_numbers.py", "def n(draw):\n    return ord(draw._seed[0])\n")
    make_course(root, OWN_NUMBERS, (REPO / "nbgrader_config.py").read_text())
    for student in ("ada", "bob"):
        cells = {"student_id": "student_id = 'ada'", "twice": f"twice = {2 * ord('a')}"}
        hand_in(root, student, filled_in(root, cells))
    rsq_here(root, "grade", "hw", status=3)
    return root


@pytest.fixture
def borrowed(borrowed_once, tmp_path):
    return shutil.copytree(borrowed_once, tmp_path / "course")


def hold_of(marker, student):
    return next(hold for alike in marker.holds() for hold in alike if hold["student"] == student)


def labels(marker, student):
    """Once the server has worked them all out."""
    while (hold := hold_of(marker, student))["is_working"]:
        time.sleep(0.05)
    return [remedy["label"] for remedy in hold["remedies"]]


def reopen(marker, student):
    [made] = [each for each in marker.ask("class")["decisions"] if each["student"] == student]
    marker.ask("reopen", student=student, version=made["version"])
    return made


def wait_for_grading(marker):
    while marker.session.regrader.waiting:
        time.sleep(0.05)


def test_everyone_with_one_reason_is_settled_at_once_and_undone_at_once(course, marker):
    hand_in(course, "gil", "%PDF", name="hw.pdf")
    rsq_here(course, "grade", "hw", status=3)
    [alike] = marker.holds()
    assert [hold["student"] for hold in alike] == ["fay", "gil"]
    marker.give("fay", MEANING, points=1.5)
    marker.settle("give-zero", *alike)
    assert [marker.status(student) for student in ("fay", "gil")] == [
        ("graded", 1.5),
        ("graded", 0),
    ]
    assert "for fay" in marker.undo()
    assert len(marker.holds()[0]) == 2 and in_nbgrader(course, "fay")[0] == 1.5


@pytest.mark.parametrize(("action", "tests"), [("use-tests", 5), ("keep-hand-marks", 0)])
def test_a_broken_file_that_is_sent_again_takes_one_step(course, marker, action, tests):
    marker.settle("give-zero", hold_of(marker, "fay"))
    (course / "submitted/fay/hw/hw.pdf").unlink()
    hand_in(course, "fay", filled_in(course, RIGHT | {"meaning": "A share."}))
    rsq_here(course, "grade", "hw", status=3)
    choices = ["Use the tests' new 5 of 5", "Keep the hand marks, 0 of 5"]
    assert labels(marker, "fay") == choices
    marker.settle(action, hold_of(marker, "fay"))
    assert "Ann" in reopen(marker, "fay")["words"]
    assert labels(marker, "fay") == choices
    assert in_nbgrader(course, "fay", "test_sse")[:2] == (0, True)
    marker.undo()
    assert marker.status("fay") == ("awaiting hand marks", None)
    marker.give("fay", points=2)
    assert marker.status("fay") == ("graded", tests + 2)
    assert "could not be marked" not in (in_nbgrader(course, "fay")[2] or "")


def test_a_hold_is_not_settled_twice_or_wrongly_or_once_its_files_have_changed(course, marker):
    hold, before = hold_of(marker, "fay"), everything_stored(course)
    with pytest.raises(BadRequest, match="does not settle"):
        marker.settle("accept", hold)
    extra = hand_in(course, "fay", filled_in(course, RIGHT))
    with pytest.raises(Stale, match="Run: rsq grade hw"):
        marker.settle("give-zero", hold)
    assert everything_stored(course) == before
    extra.unlink()
    marker.settle("give-zero", hold)
    with pytest.raises(Stale, match="was settled"):
        marker.settle("give-zero", hold)


def test_a_decision_stands_until_anyone_reopens_it(borrowed, sit_down):
    marker, colleague = sit_down(borrowed), sit_down(borrowed, "Bea")
    marker.settle("accept", hold_of(marker, "bob"))
    rsq_here(borrowed, "export", "hw", "--output", "marks.csv")
    assert colleague.status("bob") == ("graded", 4)
    [decision] = colleague.ask("class")["decisions"]
    assert "Ann let it stand" in decision["words"]
    colleague.ask("reopen", student="bob", version=decision["version"])
    assert marker.status("bob") == ("needs a person", None)
    colleague.undo()
    assert marker.status("bob") == ("graded", 4)


def test_undo_leaves_a_colleagues_later_decision(borrowed, sit_down):
    marker = sit_down(borrowed)
    colleague = Marker(marker.session, "Bea")
    marker.settle("accept", hold_of(marker, "bob"))
    reopen(colleague, "bob")
    colleague.settle("accept", hold_of(colleague, "bob"))
    with pytest.raises(Stale, match="Undo left"):
        marker.undo()
    assert marker.status("bob") == ("graded", 4)


def test_choosing_an_id_grades_the_work_again_and_so_does_undoing_it(borrowed, sit_down):
    marker, before = sit_down(borrowed), everything_stored(borrowed)
    assert labels(marker, "bob") == ["Let 4 of 4 stand", "Mark against 'bob': 0 in place of 4"]
    assert hold_of(marker, "bob")["cells"] == [{"id": "hw/student_id", "title": "the id"}]
    assert everything_stored(borrowed) == before
    marker.settle("use-id", hold_of(marker, "bob"))
    wait_for_grading(marker)
    assert marker.status("bob") == ("graded", 0)
    marker.undo()
    wait_for_grading(marker)
    assert marker.status("bob") == ("needs a person", None)
    assert stored(borrowed)["bob"] == {"test_twice": 4, "why": 0}


def test_without_a_sandbox_work_is_run_only_if_the_instructor_says_so(
    borrowed, sit_down, monkeypatch
):
    monkeypatch.setenv("RSQ_NO_FORK", "1")
    wary, trusting = sit_down(borrowed), sit_down(borrowed, sandbox=False)
    assert labels(wary, "bob")[1] == "Mark against 'bob': the mark is not known"
    assert "rsq review hw --no-sandbox" in hold_of(wary, "bob")["trouble"]
    assert labels(trusting, "bob")[1] == "Mark against 'bob': 0 in place of 4"
    trusting.settle("use-id", hold_of(trusting, "bob"))
    wait_for_grading(trusting)
    assert trusting.status("bob") == ("graded", 0)


def test_an_answer_says_when_its_id_is_in_doubt(borrowed, sit_down):
    def doubted():
        marker.ask("question", question="hw/why")
        members = (m for s in marker.ask("list", question="hw/why")["stops"] for m in s["members"])
        return [member["student"] for member in members if member["is_id_in_doubt"]]

    marker = sit_down(borrowed)
    assert doubted() == ["bob"]
    marker.settle("accept", hold_of(marker, "bob"))
    assert doubted() == []


@pytest.mark.slow
def test_the_page_waits_for_the_figure_and_leads_to_the_id(borrowed, visit):
    cells = {"student_id": "student_id = 'ada'", "twice": f"twice = {2 * ord('a')}", "why": "So."}
    hand_in(borrowed, "bob", filled_in(borrowed, cells))
    rsq_here(borrowed, "grade", "hw", status=3)
    with serving(borrowed) as address:
        page = visit(address)
        expect(page.locator("#cautions")).to_contain_text("was done with is in doubt")
        press(page, "q")
        page.get_by_role("button", name="See the id").click()
        expect(page.locator(".sought")).to_have_text("student_id = 'ada'")
        expect(page.locator("#notebook")).to_contain_text("0 in place of 4", timeout=60_000)


def test_giving_0_is_listed_and_exported_and_anyone_can_reopen_it(course, marker, sit_down):
    marker.give("fay", points=1.5, note="From the PDF.")
    assert labels(marker, "fay") == ["Give 0 to whatever is unmarked: 1.5 of 7"]
    marker.settle("give-zero", hold_of(marker, "fay"))
    assert "Ann gave 0 to what was unmarked on 2" in exported(course)["fay"]["notes"]
    assert reopen(sit_down(course, "Bea"), "fay")["label"] == "Reopen"
    assert marker.status("fay") == ("needs a person", None)
    left = {"test_sst": None, "test_sse": None, "meaning": 1.5}
    assert stored(course, "manual_score")["fay"] == left
    assert "gave 0" not in exported(course, status=3)["fay"]["notes"]
    with pytest.raises(Stale, match="Undo left"):
        marker.undo()


def test_a_hold_that_typed_marks_settle_is_listed_too(course, marker):
    marker.settle("give-zero", hold_of(marker, "fay"))
    marker.give("fay", points=2, note="From the PDF.")
    assert exported(course)["fay"]["notes"].endswith("A marker marked it by hand.")
    assert reopen(marker, "fay")["label"] == "Reopen, and clear 3 hand marks"
    assert in_nbgrader(course, "fay") == (None, True, "From the PDF.")
    marker.undo()
    assert marker.status("fay") == ("graded", 2)


def test_a_held_test_says_what_each_choice_gives(tmp_path, sit_down):
    make_course(tmp_path, [answer("n", "n = 4  ### SOLUTION"), graded("score", "n + 0", 4)])
    hand_in(tmp_path, "ada", filled_in(tmp_path, {"n": "n = 9"}))
    rsq_here(tmp_path, "grade", "hw", status=3)
    marker = sit_down(tmp_path)
    assert labels(marker, "ada") == ["Give 0 of 4", "Give 4 of 4"]
    assert hold_of(marker, "ada")["cells"] == [{"id": "hw/score", "title": "score"}]
    marker.settle("give-full", hold_of(marker, "ada"))
    assert marker.status("ada") == ("graded", 4)
    assert "Ann gave full marks" in reopen(marker, "ada")["words"]
    assert marker.status("ada") == ("needs a person", None)


def test_work_that_is_counted_as_on_time_says_so():
    hold = Hold(Cause.LATENESS, "The download gave no time.", "")
    made = Decision(hold, Action.ACCEPT, "", "Ann", datetime(2030, 1, 2))
    assert str(made) == "The download gave no time. Ann counted it as on time on 2030-01-02."
