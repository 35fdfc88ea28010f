"""What the marker is shown, in keyed and plain courses and after either grader."""

import shutil

import pytest

from tests.courses import (
    REPO,
    answer,
    code,
    filled_in,
    hand_in,
    make_course,
    nbgrader,
    notebook,
    read_only,
    rsq_here,
    save,
    stored,
    task,
    text,
    written,
)
from tests.review.marker import MEANING, in_nbgrader

NUMBERS = (
    "import own_numbers\nfrom rsq_helpers.personal import Personal\n"
    "my = Personal(student_id, own_numbers)"
)
KEYED = [
    answer("student_id", 'student_id = "instructor"  ### SOLUTION'),
    read_only("numbers", NUMBERS),
    text("## Read your $R^2$"),
    read_only("given", "print('R2 is', my.r2)"),
    written("shown", 'shown = r"""\nA share.\n"""  ### SOLUTION', 2, "code"),
    text("## Read it once more"),
    written("coached", 'coached = r"""\nA share.\n"""  ### SOLUTION', 1, "code"),
]
KEY = """
from autograde.keys import Key
key = Key()
key.written("shown", 2, [(1.5, "The share"), (0.5, "The sample")])
key.written("coached", 1, [(1, "Right")], coach=lambda my: {"r2": my.r2})
"""
# Not drawn at random, so that the test knows them: 0.7 for ids that start with a, else 0.4.
OWN_NUMBERS = "def r2(draw):\n    return 0.7 if draw._seed.startswith('a') else 0.4\n"
SEVENTY = "In this sample the line accounts for 70% of the variation in scores."


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    root = tmp_path_factory.mktemp("keyed")
    save(root / "source/hw_key.py", KEY)
    save(root / "source/hw/own_numbers.py", OWN_NUMBERS)
    make_course(root, KEYED, (REPO / "nbgrader_config.py").read_text())
    wrote = dict.fromkeys(("ann", "art", "bea"), f'r"""{SEVENTY}"""')
    wrote |= {"cal": '""', "dee": '"" # it is the share', "eli": repr("word " * 2100)}
    for student, string in wrote.items():
        cells = {name: f"{name} = {string}" for name in ("shown", "coached")}
        hand_in(root, student, filled_in(root, cells | {"student_id": f"student_id = '{student}'"}))
    rsq_here(root, "grade", "hw")
    return root


def test_a_plain_course_gets_a_rubric_a_model_answer_and_groups(marker):
    view = marker.ask("question", question=MEANING)
    assert [item["points"] for item in marker.look("ada")["rubric"]["items"]] == [2, 1, 0]
    assert "<math" in view["prompt"] and "The share of the variation" in view["model"]
    assert marker.groups()[1:] == [["ada", "bob"], ["cat"], ["dan"], ["eve"]]


@pytest.mark.parametrize("question", ["hw/shown", "hw/coached"])
def test_the_same_words_with_other_numbers_are_marked_apart(keyed, sit_down, question):
    assert sit_down(keyed).groups(question)[:2] == [["ann", "art"], ["bea"]]


def test_the_key_gives_the_rubric_and_the_notebook_the_numbers(keyed, sit_down):
    marker = sit_down(keyed)
    view = marker.ask("question", question="hw/shown")
    items = marker.ask("rubric", question="hw/shown")["items"]
    assert [item["text"] for item in items] == ["The share", "The sample"]
    assert "A share." in view["model"] and "SOLUTION" not in view["model"]
    shown = marker.shown("bea", "hw/shown")
    assert "R2 is 0.4" in shown["given"]
    assert "R2 is 0.4" in [
        stop["given"] for stop in marker.ask("list", question="hw/shown")["stops"]
    ]
    assert SEVENTY in shown["answer"] and '"""' not in shown["answer"]


def test_the_coach_hints_from_own_numbers_and_marks_nothing(keyed, sit_down):
    marker = sit_down(keyed)

    def hints(student):
        return marker.shown(student, "hw/coached")["hints"]

    assert hints("ann") == []
    assert [hint["fault"] for hint in hints("bea")] == ["wrong-number"]
    assert "10,000 characters" in hints("eli")[0]["advice"]
    assert in_nbgrader(keyed, "bea", "coached") == (None, True, None)


@pytest.mark.parametrize(("share", "suggested"), [("70%", ["art"]), ("0", ["art", "bea"])])
def test_a_number_that_is_right_for_one_student_suggests_nothing_for_another(
    keyed, sit_down, tmp_path, share, suggested
):
    course = shutil.copytree(keyed, tmp_path / "course")
    endings = {"ann": "", "art": "", "bea": "", "abe": " here", "ali": " only", "amy": " too"}
    for student, ending in endings.items():
        cells = {"shown": f"shown = 'The line leaves {share} of the variation{ending}'"}
        cells["student_id"] = f"student_id = '{student}'"
        hand_in(course, student, filled_in(course, cells))
    rsq_here(course, "grade", "hw")
    marker = sit_down(course)
    for student in ("ann", "abe", "ali", "amy"):
        marker.give(student, "hw/shown", points=2)
    assert [s for s in ("art", "bea") if marker.shown(s, "hw/shown")["suggestion"]] == suggested


def test_a_faulty_coach_is_reported_and_joins_nobody(keyed, sit_down, tmp_path):
    course = shutil.copytree(keyed, tmp_path / "course")
    save(course / "source/hw_key.py", KEY.replace("my.r2", "my.typo"))
    marker = sit_down(course)
    assert marker.groups("hw/coached")[:2] == [["ann"], ["art"]]
    hints = marker.shown("ann", "hw/coached")["hints"]
    assert "typo" in hints[0]["advice"]


def test_an_emptied_answer_needs_no_visit_but_one_in_a_comment_does(keyed, sit_down):
    marker = sit_down(keyed)
    marker.ask("overview")
    assert stored(keyed)["cal"]["shown"] == 0 and not in_nbgrader(keyed, "cal", "shown")[1]
    assert in_nbgrader(keyed, "dee", "shown") == (None, True, None)
    assert "it is the share" in marker.shown("dee", "hw/shown")["answer"]


@pytest.mark.slow
def test_several_notebooks_and_a_task_graded_by_stock_nbgrader(tmp_path, sit_down):
    scheme = "Print a number.\n\n=== BEGIN MARK SCHEME ===\nAny prime.\n=== END MARK SCHEME ==="
    save(
        tmp_path / "source/hw/extra.ipynb",
        notebook(
            [
                text("# A little extra work"),
                task("show", scheme, 3),
                text("## And why?"),
                written("cell-4eb98275", "So.", 1),
            ]
        ),
    )
    root = make_course(tmp_path, [text("Why?"), written("meaning", "Because.", 2)])
    for student in ("ada", "bob"):
        hand_in(root, student, filled_in(root, {"meaning": "It just is."}))
    extra = filled_in(root, {}, name="extra")
    extra["cells"].insert(2, {"id": "mine", **code("print(6 + 7)")})
    hand_in(root, "ada", extra, name="extra.ipynb")
    nbgrader(root, "autograde", "hw")

    marker = sit_down(root)
    left = {q["title"]: q["left"] for q in marker.ask("overview")["questions"]}
    assert left == {"extra/show": 1, "extra/And why?": 0, MEANING: 2}
    view = marker.ask("question", question="extra/show")
    assert "Any prime" in view["model"] and "Any prime" not in view["prompt"]
    work = marker.shown("ada", "extra/show")["answer"]
    assert "13" in work and "And why" not in work
    marker.give("ada", "extra/show", items=["1"])
    marker.save(marker.look("ada"), marker.look("bob"), items=["2"])
    assert [marker.status(student) for student in ("ada", "bob")] == [("graded", 4), ("graded", 1)]
