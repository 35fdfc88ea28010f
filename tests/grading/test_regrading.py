"""Regrading, fixing a question after hand-in, and being stopped: no mark is lost."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import psutil
import pytest
from nbgrader.api import Gradebook

from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from tests.courses import (
    HOMEWORK,
    REPO,
    RIGHT,
    SCRIPTS,
    answer,
    exported,
    filled_in,
    graded,
    hand_in,
    make_course,
    notebook,
    rsq_here,
    save,
    stored,
    text,
    written,
)

ANSWERED = RIGHT | {"meaning": "A share."}


def gradebook(course):
    return Gradebook(f"sqlite:///{course / 'gradebook.db'}")


@pytest.fixture(scope="module")
def hand_marked(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"))
    hand_in(course, "ada", filled_in(course, ANSWERED))
    hand_in(course, "bo", filled_in(course, ANSWERED | {"sst": "sst = 40.01"}))
    rsq_here(course, "grade", "hw")
    with gradebook(course) as book:
        for student in ("ada", "bo"):
            grade = book.find_grade("meaning", "hw", "hw", student)
            grade.manual_score, grade.needs_manual_grade = 1.5, False
            book.find_comment("meaning", "hw", "hw", student).manual_comment = "Of what?"
        book.db.commit()
    return course


@pytest.fixture
def course(hand_marked, tmp_path):
    return shutil.copytree(hand_marked, tmp_path / "course")


def hand_mark(course, student):
    with gradebook(course) as book:
        grade = book.find_grade("meaning", "hw", "hw", student)
        comment = book.find_comment("meaning", "hw", "hw", student)
        return grade.manual_score, comment.manual_comment, grade.needs_manual_grade


def test_only_what_changed_is_graded(course):
    assert "nothing has changed" in rsq_here(course, "grade", "hw")
    hand_in(course, "bo", filled_in(course, ANSWERED))
    printed = rsq_here(course, "grade", "hw")
    assert "graded 1 submission " in printed and "bo: test_sst 0 -> 2" in printed
    assert hand_mark(course, "bo") == (1.5, "Of what?", False)


def test_a_changed_answer_goes_back_for_review_and_keeps_its_mark_meanwhile(course):
    hand_in(course, "bo", filled_in(course, ANSWERED | {"meaning": "Something else."}))
    rsq_here(course, "grade", "hw", "--force")
    assert hand_mark(course, "ada") == (1.5, "Of what?", False)
    assert hand_mark(course, "bo") == (1.5, "Of what?", True)


def test_an_answer_that_goes_on_in_a_new_cell_goes_back_for_review(course):
    longer = filled_in(course, ANSWERED)
    longer["cells"].append(text("Of the variation."))
    hand_in(course, "ada", longer)
    rsq_here(course, "grade", "hw")
    assert hand_mark(course, "ada") == (1.5, "Of what?", True)


def test_a_broken_resubmission_loses_nothing(course):
    before = stored(course)
    hand_in(course, "ada", "{")
    assert "1 needs a person" in rsq_here(course, "grade", "hw", status=3)
    assert stored(course) == before
    assert hand_mark(course, "ada")[:2] == (1.5, "Of what?")


def test_fixing_and_adding_tests_after_hand_in(course):
    cells = list(HOMEWORK)
    cells[4] = graded("test_sst", "assert abs(sst - 40) < 0.1", 4)
    cells.insert(8, graded("test_zero", "assert sse(y, y) == 0", 1))
    save(course / "source/hw/hw.ipynb", notebook(cells))
    rsq_here(course, "release", "hw")
    printed = rsq_here(course, "grade", "hw")
    for change in ("ada: test_sst 2 -> 4", "bo: test_sst 0 -> 4", "bo: test_zero new -> 1"):
        assert change in printed
    assert "which differed" not in printed
    assert stored(course)["bo"] == {"test_sst": 4, "test_sse": 3, "test_zero": 1, "meaning": None}
    assert hand_mark(course, "bo") == (1.5, "Of what?", False)


def test_dropping_questions_as_the_manual_says(course):
    """Ada has 2 + 3 + 1.5 and Bo 0 + 3 + 1.5. Without test_sst and meaning, each has 3 of 3."""
    cells = list(HOMEWORK)
    cells[4] = graded("test_sst", "assert sst == 41", 0)
    cells[9] = written("meaning", HOMEWORK[9]["source"], 0)
    save(course / "source/hw/hw.ipynb", notebook(cells))
    section = (REPO / "docs/grading.md").read_text().partition("## Dropping a question")[2]
    for line in section.split("```")[1].splitlines()[1:]:
        rsq_here(course, *line.replace("ps2_r_squared", "hw").split()[1:])
    for row in exported(course).values():
        assert (row["score"], row["max_score"]) == ("3", "3")
    with gradebook(course) as book:
        assert book.find_submission("hw", "ada").score == 3
    make_course(course)
    assert hand_mark(course, "ada") == (1.5, "Of what?", True)


def test_removing_a_test_and_adding_a_notebook_after_hand_in(course):
    save(course / "source/hw/hw.ipynb", notebook([*HOMEWORK[:7], *HOMEWORK[8:]]))
    save(course / "source/hw/more.ipynb", notebook([answer("x", "x = 1"), graded("test_x", "x")]))
    rsq_here(course, "release", "hw")
    assert "more.ipynb was not handed in" in rsq_here(course, "grade", "hw")
    assert stored(course)["ada"] == {"test_sst": 2, "test_x": 0, "meaning": None}


FAULTY = {
    "test_sse earns 0 of 3": [
        *HOMEWORK[:7],
        graded("test_sse", "assert sse(y, y)", 3),
        *HOMEWORK[8:],
    ],
    "free earns 1": [*HOMEWORK, graded("free", "assert y")],
    "hand mark or comment on it would be lost": HOMEWORK[:-1],
    "no end solution": [*HOMEWORK, answer("open", "### BEGIN SOLUTION")],
    "late calls a check": [
        *HOMEWORK,
        graded("late", "from rsq_helpers import check\ncheck.number('x')"),
    ],
}


@pytest.mark.parametrize("cause", FAULTY)
def test_a_refused_release_names_the_cause_and_changes_nothing(course, cause):
    def state():
        with closing(sqlite3.connect(course / "gradebook.db")) as database:
            return list(database.iterdump()), (course / "release/hw/hw.ipynb").read_bytes()

    before = state()
    save(course / "source/hw/hw.ipynb", notebook(FAULTY[cause]))
    assert cause in rsq_here(course, "release", "hw", status=1)
    assert state() == before


def test_a_key_must_agree_with_its_notebook(course):
    key = "from autograde.keys import *\nkey = Key()\n"
    for name, points in (("test_sst", 5), ("absent", 1)):
        key += f"@key.question({points})\ndef {name}(): return Number(1)\n"
    save(course / "source/hw_key.py", key)
    printed = rsq_here(course, "release", "hw", status=1)
    assert "test_sst is worth 2 in the notebook and 5 in the key" in printed
    assert "The key has absent" in printed


@pytest.mark.parametrize("edited", ["first", "second"])
def test_an_edit_to_either_of_two_helpers_with_one_name_grades_again(course, edited):
    for package in ("first", "second"):
        save(course / f"source/{package}/__init__.py", "limit = 1")
    key = "import first, second\nfrom autograde.keys import Key\nkey = Key()"
    save(course / "source/hw_key.py", key)
    before = load_assignment(Course(course), "hw").fingerprint
    save(course / f"source/{edited}/__init__.py", "limit = 2")
    assert load_assignment(Course(course), "hw").fingerprint != before


def test_own_numbers_cannot_change_under_work_that_is_handed_in(course):
    save(course / "source/hw_key.py", "from autograde.keys import Key\nkey = Key()")
    save(course / "source/hw/own_numbers.py", "def n(draw): return draw.integer(1, 99)")
    rsq_here(course, "release", "hw")
    save(course / "source/hw/own_numbers.py", "def n(draw): return draw.integer(100, 199)")
    assert "another 'n'" in rsq_here(course, "release", "hw", status=1)
    assert "another 'n'" in rsq_here(course, "grade", "hw", status=1)


SLOW = [f"slow{number:02}" for number in range(30)]


@pytest.fixture
def slow_class(course):
    for student in SLOW:
        hand_in(
            course, student, filled_in(course, {"sst": "import time; time.sleep(0.2); sst = 40"})
        )
    return course


def start_grading(course, **options):
    (course / "tmp").mkdir()
    command = [SCRIPTS / "rsq", "grade", "hw", "--jobs", "2"]
    env = os.environ | {"TMPDIR": str(course / "tmp")}
    return subprocess.Popen(command, cwd=course, env=env, stderr=subprocess.PIPE, **options)


def wait_for_first_marks(course, grader):
    while not any((course / "autograded").glob("slow*")):
        assert grader.poll() is None
        time.sleep(0.01)


def assert_carries_on(course):
    for path in (course / "autograded").rglob("*.ipynb"):
        json.loads(path.read_bytes())
    assert hand_mark(course, "ada") == (1.5, "Of what?", False)
    rsq_here(course, "grade", "hw", "--jobs", 4)
    marks = stored(course)
    assert all(marks[s] == {"test_sst": 2, "test_sse": 0, "meaning": 0} for s in SLOW)
    assert {path.name for path in (course / "autograded").glob("*/hw/*")} == {"hw.ipynb"}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_nothing_behind_and_the_next_carries_on(slow_class, stop):
    with start_grading(slow_class) as grader:
        wait_for_first_marks(slow_class, grader)
        workers = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(stop)
        assert b"Traceback" not in grader.communicate()[1]
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert workers and not [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]
    assert not list((slow_class / "tmp").iterdir())
    assert_carries_on(slow_class)


def test_a_disk_that_fills_up(slow_class):
    size = (slow_class / "gradebook.db").stat().st_size

    def forbid_growth():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    with start_grading(slow_class, preexec_fn=forbid_growth) as grader:
        message = grader.communicate()[1].decode()
    assert grader.returncode == 1 and "disk" in message and "Traceback" not in message
    assert_carries_on(slow_class)


def test_a_second_grader_waits_its_turn_and_formgrader_can_write(slow_class):
    hand_in(slow_class, "zz", filled_in(slow_class, {"sst": "import time; time.sleep(25)"}))
    with start_grading(slow_class) as grader:
        wait_for_first_marks(slow_class, grader)
        with gradebook(slow_class) as book:
            book.find_grade("meaning", "hw", "hw", "bo").manual_score = 2
            book.db.commit()
        assert "Another rsq command" in rsq_here(slow_class, "grade", "hw", status=1)
        grader.send_signal(signal.SIGINT)
    shutil.rmtree(slow_class / "submitted/zz")
    assert_carries_on(slow_class)
    assert hand_mark(slow_class, "bo")[0] == 2


def test_a_gradebook_from_a_newer_rsq_is_left_alone(course):
    with closing(sqlite3.connect(course / "gradebook.db")) as database, database:
        database.execute("update rsq_setting set value = '99' where name = 'format'")
    assert "Upgrade rsq" in rsq_here(course, "grade", "hw", status=1)
