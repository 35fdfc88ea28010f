"""Every lost mark has a reason, in a course with no key and with the ids that nbgrader makes up."""

import shutil
from datetime import datetime

import pytest

from autograde.feedback.failures import Failure, plain_tests
from autograde.model.course import Course
from autograde.model.solutions import Delimiters
from autograde.record.assignments import load_assignment
from autograde.record.gradebook import open_gradebook
from autograde.record.receipts import Receipt, save_receipts
from tests.courses import (
    answer,
    code,
    filled_in,
    graded,
    hand_in,
    make_course,
    named,
    notebook,
    read_only,
    rsq_here,
    save,
    text,
    written,
)
from tests.pages.classes import feedback, mark_by_hand, report, rows, words

SQUARE, CUBE, WHY = "cell-4eb98275", "cell-0a1b2c3d", "cell-99aa88bb"


def hidden(lines):
    return f"### BEGIN HIDDEN TESTS\n{lines}\n### END HIDDEN TESTS"


CELLS = [
    text("# Powers"),
    text("## Square it"),
    answer("cell-11111111", "x = 4"),
    graded(SQUARE, "assert x > 0, f'{x} is negative'\n" + hidden("assert x == 4, 'four'"), 2),
    text("## Cube it"),
    answer("cell-22222222", "y = 8"),
    graded(CUBE, hidden("secret = 271828 // 33978") + "\nassert y == secret, f'not {secret}'", 2),
    text("## Why?"),
    written(WHY, "Because.", 1),
]
ANSWERS = {
    "right": ("x = 4", "y = 8", "Since."),
    "seen": ("x = -4", "y = 1", "Since."),
    "unseen": ("x = 5", "y = 8", "Since."),
    "blank": (),
}
IDS = ("cell-11111111", "cell-22222222", WHY)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = make_course(tmp_path_factory.mktemp("reasons"), CELLS)
    for student, answers in ANSWERS.items():
        hand_in(root, student, filled_in(root, dict(zip(IDS, answers, strict=False))))
    moved = filled_in(root, {IDS[1]: "y = 8"})
    moved["cells"].insert(3, {**code("x = 4"), "id": "own"})
    named(moved, SQUARE)["source"] = "pass"
    hand_in(root, "moved", moved)
    hand_in(root, "right", "2027-02-02 11:45:00 UTC", name="timestamp.txt")
    rsq_here(root, "grade", "hw")
    mark_by_hand(root, "right", WHY, 1)
    return root


@pytest.fixture(scope="module")
def page(course):
    return feedback(course)


@pytest.fixture
def copy(course, tmp_path):
    return shutil.copytree(course, tmp_path / "course")


def test_questions_go_by_their_headings(page, course):
    assert rows(page("right"), "nav .question") == ["Square it", "Cube it", "Why?"]
    for shown in (*map(page, (*ANSWERS, "moved")), report(course)):
        assert "cell-" not in words(shown)


def test_a_visible_assertion_is_shown_with_its_message(page):
    assert words(page("seen"), f"#q-{SQUARE}") == (
        "✗ Not right Square it 0 / 2 This line of the test failed: "
        "assert x > 0, f'{x} is negative' AssertionError: -4 is negative"
    )


def test_a_hidden_assertion_and_a_hidden_value_are_not(page):
    assert words(page("unseen"), f"#q-{SQUARE}").endswith(
        "The checks that you could see passed, but a hidden check failed (AssertionError)."
    )
    assert words(page("seen"), f"#q-{CUBE}").endswith("f'not {secret}' AssertionError")
    assert "four" not in words(page("unseen")) and "271828" not in words(page("seen"))


def test_a_blank_is_not_called_wrong(page):
    assert rows(page("blank"), ".heading b:first-child") == ["○ Not attempted"] * 3
    assert "failed" not in words(page("blank"))


def test_a_repair_is_mentioned_and_leaves_no_error_above_a_right_answer(page):
    assert "“Square it”" in words(page("moved"), "#repairs")
    assert words(page("moved"), f"#q-{SQUARE}").startswith("✓ Correct")
    assert not page("moved").select(".error") and not page("right").select("#repairs")


def test_extra_credit_and_a_zero_without_a_comment_are_explained(copy):
    mark_by_hand(copy, "seen", WHY, 0)
    with open_gradebook(Course(copy)) as gradebook:
        gradebook.find_grade(WHY, "hw", "hw", "right").extra_credit = 0.5
        gradebook.db.commit()
    page = feedback(copy)
    assert words(page("right"), ".total").startswith(
        "5.5 out of 5 That includes 0.5 points of extra credit"
    )
    assert words(page("seen"), f"#q-{WHY}").endswith(
        "To learn what it missed, ask your instructor."
    )


@pytest.mark.parametrize(
    ("options", "total", "rule"),
    [
        ("", "4", "Each day begun costs 10% of the mark. This counts as 2 days, so it costs 20%."),
        ("--cap 15", "4.25", "up to 15%. This counts as 2 days, so it costs 15%."),
        ("--grace 2d", "5", "Up to 2 days costs nothing."),
        ("--student right --waive", "5", "Your instructor has waived the penalty."),
        ("--student right --extend 1d", "4.5", "45 minutes late. Each day begun"),
    ],
)
def test_a_penalty_states_its_rule_and_the_local_time(copy, options, total, rule):
    due = ["--due", "2027-02-01 12:00", "--timezone", "Europe/Paris", "--per-day", "10%"]
    rsq_here(copy, "deadline", "hw", *due)
    rsq_here(copy, "deadline", "hw", *options.split())
    said = words(feedback(copy)("right"), ".total")
    assert said.startswith(f"{total} out of 5")
    assert "handed in on 2 February 2027 at 12:45 CET" in said and rule in said


def test_held_work_says_what_it_waits_for(copy):
    mark_by_hand(copy, "seen", WHY, 1)
    with open_gradebook(Course(copy)) as gradebook:
        gradebook.update_or_create_assignment("hw", duedate=datetime(2027, 2, 1))
        save_receipts(gradebook, "hw", {"seen": Receipt("Canvas", "1", late=True, doubt="Late.")})
        gradebook.db.commit()
    rsq_here(copy, "deadline", "hw", "--per-day", "10%")
    assert words(feedback(copy)("seen"), ".total") == (
        "No total yet Your work may have been late, and its time has to be checked. "
        "A person will settle that, and your marks may change."
    )


FAILURES = {
    "several lines": (
        "assert close(\n    x, 3\n), 'too far'",
        1,
        Failure(
            "This line of the test failed:", "assert close(\n    x, 3\n), 'too far'", "E: said"
        ),
    ),
    "after hidden lines": (
        hidden("x = f(7)") + "\nassert x, x",
        4,
        Failure("This line of the test failed:", "assert x, x", "E"),
    ),
    "a value hidden in an earlier cell": (
        "assert x == target, target",
        1,
        Failure("This line of the test failed:", "assert x == target, target", "E"),
    ),
    "a hidden twin of a visible line": (
        "assert x, x\n" + hidden("x = f(7)\nassert x, x"),
        4,
        Failure("The checks that you could see passed, but a hidden check failed (E)."),
    ),
    "nothing visible": (hidden("assert x"), 2, Failure("A hidden check failed (E).")),
}


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    """Its tests are only read, so they need not pass."""
    root = tmp_path_factory.mktemp("failing")
    cells = [read_only("given", "n = 1"), graded("first", hidden("target = 9"))]
    cells += [graded(f"t{n}", source) for n, (source, *_) in enumerate(FAILURES.values())]
    save(root / "nbgrader_config.py", "")
    save(root / "source/hw/hw.ipynb", notebook(cells))
    rsq_here(root, "release", "hw", "--force")
    return load_assignment(Course(root), "hw")


@pytest.mark.parametrize("case", FAILURES)
def test_a_message_is_shown_only_where_nothing_hidden_can_reach_it(failing, case):
    source, line, expected = FAILURES[case]
    frame = f'  File "<cell>", line {line}, in <module>\n    {source.splitlines()[line - 1]}'
    error = {"output_type": "error", "ename": "E", "evalue": "said", "traceback": [frame]}
    tests = plain_tests(failing.handouts[0], Delimiters(failing.course.config))
    assert tests[f"t{list(FAILURES).index(case)}"].failure({"outputs": [error]}) == expected
