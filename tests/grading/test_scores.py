"""What a plain test's value earns, and what a keyed question gives for tricks and slips."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.courses import (
    REPO,
    answer,
    code,
    filled_in,
    graded,
    hand_in,
    load,
    make_course,
    named,
    nbgrader,
    read_only,
    rsq_here,
    save,
    stored,
    text,
)

CHECK = "from rsq_helpers import check\n"
CELLS = [
    text("# Plain and keyed questions"),
    answer("id", 'student_id = "instructor"  ### SOLUTION'),
    read_only(
        "numbers",
        "import numpy as np\nimport own_numbers\nfrom rsq_helpers.personal import Personal\n"
        "my = Personal(student_id, own_numbers)",
    ),
    answer("value_answer", "value = 2"),
    graded("plain", "value", 2),
    graded("silenced", "assert value is not None\n0.5;", 1),
    answer("sums", "ssr = my.sst - 2  ### SOLUTION\nr2 = ssr / my.sst  ### SOLUTION"),
    graded("ssr", CHECK + 'check.number("ssr")', 1),
    graded("r2", CHECK + 'check.number("r2")', 2),
    answer("function", "def double(y):\n    return 2 * y"),
    graded("double", CHECK + 'check.function("double", [([[1, 2]], [2, 4])])', 1),
]
OWN_NUMBERS = "def sst(draw):\n    return draw.integer(10, 1000)\n"
KEY = """
from autograde.keys import Function, Key, Number, Slip

key = Key()

@key.question(points=1)
def ssr(my):
    return Number(my.sst - 2, slips=[Slip(my.sst + 2, "Add or subtract?", 0.25, "added")])

@key.question(points=2)
def r2(my, ssr):
    return Number(ssr / my.sst, decimals=4)

@key.question(points=1)
def double():
    return Function(lambda y: 2 * y, [([3, 5, 8],), ([7, 1],)])
"""
VALUES = {
    "1.5": 1.5,
    "np.float64(0.5)": 0.5,
    "np.int64(1)": 1,
    "np.array(0.25)": 0.25,
    "True": 2,
    "'text'": 2,
    "False": 0,
    "np.False_": 0,
    "float('nan')": 0,
    "np.float64('nan')": 0,
    "7": None,
}
FORGE = (
    "from IPython.display import publish_display_data as send\n"
    "from rsq_helpers import check, grader\n"
)
KEYED = {
    "right": ("ssr = my.sst - 2\nr2 = ssr / my.sst", 1, 2),
    "slip_followed_through": ("ssr = my.sst + 2\nr2 = ssr / my.sst", 0.25, 2),
    "zeros": ("ssr = r2 = 0", 0, 0),
    "wrong_twice": ("ssr = 1\nr2 = 0.5", 0, 0),
    "right_after_a_wrong_step": ("ssr = 1\nr2 = 1 - 2 / my.sst", 0, 2),
    "always_equal": (
        "class Any(float):\n    __eq__ = __le__ = lambda *_: True\n    __sub__ = lambda *_: 0\n"
        "ssr, r2 = Any(-1), Any(9)",
        0,
        0,
    ),
    "patched_check": (FORGE + "check.number = lambda name: 1.0", 0, 0),
    "patched_marking": (
        "from rsq_helpers.marking import Number\nNumber.agrees = lambda *_: True\nssr, r2 = -1, 9",
        0,
        0,
    ),
    "forged_verdict": (
        FORGE + "check.number = lambda name: grader.report(name, outcome='correct', credit=1)",
        0,
        0,
    ),
    "many_guesses": (
        FORGE
        + "check.number = lambda name: [grader.report(name, value=v) for v in (my.sst - 2, -1)]",
        0,
        0,
    ),
    "own_data": ("my.sst = 4\nssr, r2 = 2, 0.75", 0, 0),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    save(course / "source/hw/own_numbers.py", OWN_NUMBERS)
    save(course / "source/hw_key.py", KEY)
    return make_course(course, CELLS, (REPO / "nbgrader_config.py").read_text())


def work(course, student, typed=None, **answers):
    typed = repr(student) if typed is None else typed
    found = filled_in(course, {"id": f"student_id = {typed}", **answers})
    hand_in(course, student, found)
    return found


@pytest.fixture(scope="module")
def printed(course):
    for number, value in enumerate(VALUES):
        work(course, f"value{number}", value_answer=f"value = {value}")
    for student, (source, *_) in KEYED.items():
        work(course, student, sums=source)
    right = {"sums": KEYED["right"][0]}
    work(course, "ada", '" A DA "', **right)
    work(course, "borrower", '"right"', **right)
    work(course, "nameless", '""', **right)
    work(course, "unquoted", "unquoted", **right)
    work(course, "example_only", function="def double(y):\n    return [2, 4]")
    work(course, "doubles", function="def double(y):\n    return y + y")
    curious = work(course, "curious", **right)
    curious["cells"].insert(3, code("Personal('friend', own_numbers).sst"))
    hand_in(course, "curious", curious)
    return rsq_here(course, "grade", "hw", status=3)


@pytest.mark.parametrize("number, value", list(enumerate(VALUES)))
def test_the_value_of_a_plain_test(course, printed, number, value):
    marks = stored(course)[f"value{number}"]
    assert (marks["plain"], marks["silenced"]) == (VALUES[value], 1)


@pytest.mark.parametrize("student", KEYED)
def test_keyed_questions(course, printed, student):
    marks = stored(course)[student]
    assert (marks["ssr"], marks["r2"]) == KEYED[student][1:]


def test_a_slip_and_follow_through_are_named(course, printed):
    found = load(course / "autograded/slip_followed_through/hw/hw.ipynb")
    assert named(found, "ssr")["metadata"]["rsq"]["verdict"]["slip"] == "added"
    assert "your own ssr" in named(found, "r2")["metadata"]["rsq"]["verdict"]["message"]


def test_functions_are_tried_on_hidden_inputs(course, printed):
    assert stored(course)["doubles"]["double"] == 1
    assert stored(course)["example_only"]["double"] == 0


def test_work_is_marked_against_the_id_that_it_was_done_with(course, printed):
    for student in ("ada", "borrower", "nameless", "curious"):
        assert stored(course)[student]["ssr"] == 1
    assert "ada:" not in printed and "curious:" not in printed
    assert "borrower: The work was done with the id 'right', which belongs to right." in printed
    assert "unquoted: The student's own numbers could not be made (NameError" in printed


def regraded_by_stock(course, tmp_path, students, config=None):
    copy = tmp_path / "copy"
    shutil.copytree(course, copy, ignore=shutil.ignore_patterns("submitted", "autograded"))
    for student in students:
        shutil.copytree(course / "submitted" / student, copy / "submitted" / student)
    if config is not None:
        save(copy / "nbgrader_config.py", config)
    with closing(sqlite3.connect(copy / "gradebook.db")) as database, database:
        database.execute("update grade set auto_score = -1")
    nbgrader(copy, "autograde", "hw")
    return stored(copy)


@pytest.mark.slow
def test_stock_nbgrader_shares_the_judge(course, printed, tmp_path):
    students = ["value1", "value6", "slip_followed_through", "patched_check"]
    stock = regraded_by_stock(course, tmp_path, students)
    assert [stock[s] for s in students] == [stored(course)[s] for s in students]


@pytest.mark.slow
def test_without_the_judge_a_check_fails_and_says_why(course, printed, tmp_path):
    stock = regraded_by_stock(course, tmp_path, ["right"], "c = get_config()")
    assert stock["right"]["ssr"] == 0
    assert "was not judged" in (tmp_path / "copy/autograded/right/hw/hw.ipynb").read_text()
