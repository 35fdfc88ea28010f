"""A mark is final only when the answer earned or lost it. By hand: sst is worth 2 and sse 3."""

import shutil

import pytest

from autograde.model.course import Course
from autograde.model.holds import Action
from autograde.record.assignments import load_assignment
from autograde.record.class_results import class_results
from autograde.record.decisions import decide, reopen
from autograde.record.gradebook import open_gradebook
from tests.courses import (
    HOMEWORK,
    RIGHT,
    answer,
    code,
    exported,
    filled_in,
    graded,
    hand_in,
    load,
    make_course,
    named,
    nbgrader,
    notebook,
    rsq_here,
    save,
    stored,
    text,
    written,
)

WRONG = RIGHT | {"sse": "def sse(a, b):\n    return 0"}
MISTYPED = [*HOMEWORK[:7], graded("test_sse", "assert sse(y, y_hat) == 1.57", 3)]


def released(root, cells):
    save(root / "source/hw/hw.ipynb", notebook(cells))
    rsq_here(root, "release", "hw", "--force")
    return root


def scores(course, status):
    return {student: row["score"] for student, row in exported(course, status=status).items()}


def settle(root, student, how=decide):
    course = Course(root)
    with open_gradebook(course) as gradebook:
        results = class_results(gradebook, load_assignment(course, "hw"))
        (result,) = [each for each in results if each.student == student]
        if how is decide:
            decide(gradebook, "hw", student, result.holds[0], Action.ACCEPT, "Ms Marker")
        else:
            reopen(gradebook, "hw", student, result.decisions[0].hold)
        gradebook.db.commit()


@pytest.fixture(scope="module")
def mistyped(tmp_path_factory):
    course = released(tmp_path_factory.mktemp("course"), MISTYPED)
    for student, answers in {"ada": RIGHT, "idle": {"sst": RIGHT["sst"]}}.items():
        hand_in(course, student, filled_in(course, answers))
    rsq_here(course, "grade", "hw", status=3)
    return course


@pytest.fixture
def course(mistyped, tmp_path):
    return shutil.copytree(mistyped, tmp_path / "course")


def test_a_test_that_nobody_passes_is_held_for_those_who_tried(course):
    rows = exported(course, status=3)
    assert [rows["ada"][c] for c in ("status", "score", "test_sst", "test_sse")] == [
        "needs a person",
        "",
        "2",
        "",
    ]
    assert rows["idle"]["score"] == "2"


def test_every_command_tells_of_a_hold_in_the_same_words_every_time(course):
    words = exported(course, status=3)["ada"]["notes"]
    assert words.startswith("On test_sse: Nobody passes this test")
    for command in (
        ["grade", "hw"],
        ["feedback", "hw"],
        ["report", "hw"],
        ["export", "hw", "--output", "marks.csv"],
        ["status"],
    ):
        assert f"  ada: {words}\n" in rsq_here(course, *command, status=3)
    assert words in (course / "reports/hw.html").read_text()


def test_one_pass_shows_that_a_test_can_be_passed(course):
    hand_in(course, "bo", filled_in(course, RIGHT | {"sse": "def sse(a, b): return 1.57"}))
    assert "In your own solutions, test_sse earns 0 of 3" in rsq_here(course, "grade", "hw")
    assert scores(course, 0) == {"ada": "2", "bo": "5", "idle": "2"}


def test_a_decision_stands_until_the_work_changes_and_hides_no_mended_test(course):
    settle(course, "ada")
    rsq_here(course, "grade", "hw", "--force")
    assert scores(course, 0)["ada"] == "2"
    assert "Ms Marker let it stand" in exported(course)["ada"]["notes"]
    hand_in(course, "ada", "2027-01-01 10:00:00 UTC", name="timestamp.txt")
    rsq_here(course, "grade", "hw")
    hand_in(course, "ada", filled_in(course, RIGHT | {"sst": "sst = 20 * 2"}))
    rsq_here(course, "grade", "hw", status=3)
    settle(course, "ada")
    released(course, HOMEWORK[:8])
    rsq_here(course, "grade", "hw")
    assert scores(course, 0)["ada"] == "5"


def test_accepting_what_the_machine_stopped_gives_nbgrader_the_tests_mark(tmp_path):
    course = make_course(tmp_path, HOMEWORK[:8])
    hand_in(course, "ada", filled_in(course, RIGHT | {"sse": "import absent\n" + RIGHT["sse"]}))
    rsq_here(course, "grade", "hw", status=3)
    settle(course, "ada")
    assert stored(course)["ada"]["test_sse"] == 0
    rsq_here(course, "grade", "hw", "--force")
    assert scores(course, 0) == {"ada": "2"}
    settle(course, "ada", reopen)
    assert stored(course)["ada"]["test_sse"] is None and scores(course, 3) == {"ada": ""}


@pytest.mark.parametrize("solution", ["def sse(a, b):", "raise NotImplementedError"])
def test_an_error_in_the_solutions_blocks_nobody(tmp_path, solution):
    course = released(tmp_path, [*HOMEWORK[:6], answer("sse", solution), HOMEWORK[7]])
    hand_in(course, "bo", filled_in(course, WRONG))
    rsq_here(course, "grade", "hw")
    for student in ("cy", "di"):  # three failures and no pass put the test itself in doubt
        hand_in(course, student, filled_in(course, WRONG))
    rsq_here(course, "grade", "hw", status=3)
    hand_in(course, "ada", filled_in(course, RIGHT))
    save(course / "source/hw/hw.ipynb", "<<<<<<< a merge went wrong")
    assert "Your own solutions could not be run" in rsq_here(course, "grade", "hw")
    assert scores(course, 0) == {"ada": "5", "bo": "2", "cy": "2", "di": "2"}


def test_the_solutions_run_once_for_each_version(tmp_path):
    log = tmp_path / "log"
    count = answer("count", f"open({str(log)!r}, 'a').write('x')")
    course = released(tmp_path / "course", [*HOMEWORK[:8], count])
    for student in ("ada", "bo"):
        hand_in(course, student, filled_in(course, RIGHT))
        rsq_here(course, "grade", "hw", "--no-sandbox")
    assert log.read_text() == "xx"  # once in each shell


def test_an_edited_file_is_held_only_where_it_would_change_a_mark(tmp_path):
    save(tmp_path / "source/hw/tools.py", "n = 2\n")
    save(tmp_path / "source/hw/n.txt", "1")
    test = graded("test", "import tools\nassert a == tools.n == int(open('n.txt').read())")
    cells = [text("# Use tools.py and n.txt"), answer("a", "a = 1"), test]
    released(tmp_path, cells)
    save(tmp_path / "source/hw/tools.py", "n = 1\n")
    released(tmp_path, cells)
    for student, (name, content) in {
        "before_the_correction": ("tools.py", "n = 2\r\n"),
        "commented": ("tools.py", "n = 1  # mine"),
        "spoiled_data": ("n.txt", "7"),
        "edited": ("tools.py", "n = 3"),
    }.items():
        hand_in(tmp_path, student, filled_in(tmp_path, {"a": "a = 1"}))
        hand_in(tmp_path, student, content, name=name)
    printed = rsq_here(tmp_path, "grade", "hw", status=3)
    assert [s for s, score in scores(tmp_path, 3).items() if score != "1"] == ["edited"]
    assert "commented: Used the instructor's copy of tools.py" in printed
    assert "before_the_correction" not in printed


def test_an_answer_in_a_pasted_copy_of_another_cell_is_marked_as_that_answer(tmp_path):
    cells = [text("## One"), written("one", "1"), text("## Two"), written("two", "2")]
    cells += [text("## Three"), answer("a", "a = 1"), graded("test_a", "assert a == 1")]
    cells += [text("## Four"), answer("b", "b = 2"), graded("test_b", "assert b == 2")]
    course = make_course(tmp_path, cells)
    for student, (start, end, source, place) in {  # the copy of cell `start` replaces `place`
        "in_place": (1, "two", "second", slice(3, 4)),
        "below_the_stub": (1, "two", "second", slice(4, 4)),
        "upwards": (3, "one", "first", slice(1, 2)),
        "code": (5, "b", "b = 2", slice(8, 9)),
    }.items():
        found = filled_in(course, {"one": "first", "two": "second", "a": "a = 1"})
        named(found, end)["source"] = named(filled_in(course, {}), end)["source"]
        found["cells"][place] = [{**found["cells"][start], "id": "pasted", "source": source}]
        hand_in(course, student, found)
    rsq_here(course, "grade", "hw")
    for student, marks in stored(course).items():
        found = load(course / "autograded" / student / "hw/hw.ipynb")
        assert [named(found, name)["source"] for name in ("one", "two")] == ["first", "second"]
        assert (marks["test_a"], marks["test_b"]) == (1, student == "code")


def test_a_test_may_be_written_to_fail_on_stderr(tmp_path):
    unit = (
        "import unittest\nclass T(unittest.TestCase):\n    def test(self): self.assertEqual(a, 1)\n"
        "unittest.main(argv=[''], exit=False);"
    )
    said = "import warnings\nwarnings.warn('w')\nif a != 1: print('no', file=sys.stderr)"
    caught = "try:\n    assert a == 1\nexcept AssertionError:\n    traceback.print_exc()"
    logged = "if a != 1: logging.error('no')"
    tests = {"unit": unit, "said": said, "caught": caught, "logged": logged}
    cells = [code("import logging, sys, traceback"), answer("a", "a = 1")]
    cells += [graded(name, test) for name, test in tests.items()]
    course = released(tmp_path, cells)
    for student, value in {"right": 1, "wrong": 2}.items():
        hand_in(course, student, filled_in(course, {"a": f"a = {value}"}))
    rsq_here(course, "grade", "hw")
    assert scores(course, 0) == {"right": "4", "wrong": "0"}


def test_ids_that_differ_only_in_letter_case_are_named(course):
    hand_in(course, "IDLE", filled_in(course, {}))
    printed = rsq_here(course, "grade", "hw", status=3)
    assert "idle: The ids IDLE and idle differ only in letter case." in printed


def test_a_module_that_students_write_is_never_the_instructors(tmp_path):
    cells = [text("# Edit work.py"), graded("test", "import work\nassert work.n == 1")]
    save(tmp_path / "source/hw/hw.ipynb", notebook(cells))
    save(tmp_path / "source/hw/work.py", "n = 0")
    nbgrader(tmp_path, "generate_assignment", "hw")
    save(tmp_path / "source/hw/work.py", "n = 1")
    for student in ("ada", "bo"):
        hand_in(tmp_path, student, filled_in(tmp_path, {}))
    hand_in(tmp_path, "ada", "n = 2 - 1", name="work.py")
    rsq_here(tmp_path, "grade", "hw")
    save(tmp_path / "nbgrader_config.py", "c.Autograde.exclude_overwriting = {'hw': ['work.py']}")
    rsq_here(tmp_path, "grade", "hw")
    assert stored(tmp_path) == {"ada": {"test": 1}, "bo": {"test": 0}}


def test_notebooks_that_are_nearly_twins_are_told_apart(tmp_path):
    for name, n in (("one", 1), ("two", 2)):
        test = graded("test", f"assert answer_to_this_part == {n}")
        cells = [
            text(f"# The exercises, part {n}"),
            answer("a", f"answer_to_this_part = {n}"),
            test,
        ]
        save(tmp_path / f"source/hw/{name}.ipynb", notebook(cells))
    rsq_here(tmp_path, "release", "hw")
    second = filled_in(tmp_path, {"a": "answer_to_this_part = 2"}, name="two")
    hand_in(tmp_path, "ada", second, name="two (1).ipynb")
    assert "Graded two (1).ipynb as two.ipynb" in rsq_here(tmp_path, "grade", "hw")


def test_a_module_that_comes_under_another_name_is_used_or_held(tmp_path):
    cells = [text("# Edit work.py"), graded("test", "import work\nassert work.n == 1")]
    save(tmp_path / "nbgrader_config.py", "c.Autograde.exclude_overwriting = {'hw': ['work.py']}")
    save(tmp_path / "source/hw/work.py", "n = 0")
    released(tmp_path, cells)
    for student, files in {
        "second_download": {"work (1).py": "n = 1"},
        "beside_the_blank": {"work.py": "n = 0", "Copy of work.py.txt": "n = 1"},
        "two_versions": {"work.py": "n = 2", "work (1).py": "n = 1"},
        "another_name": {"homework_3.py": "n = 2", "mine.py": "n = 1"},
        "unrelated": {"work.py": "n = 2", "scratch.py": "n = 3"},
    }.items():
        hand_in(tmp_path, student, filled_in(tmp_path, {}))
        for name, content in files.items():
            hand_in(tmp_path, student, content, name=name)
    printed = rsq_here(tmp_path, "grade", "hw", status=3)
    assert "second_download: Used work (1).py as work.py." in printed
    assert scores(tmp_path, 3) == {
        "second_download": "1",
        "beside_the_blank": "1",
        "two_versions": "",
        "another_name": "",
        "unrelated": "0",
    }


@pytest.mark.parametrize("last", [graded("test", "assert a == 1"), written("why", "Because.")])
def test_a_notebook_is_known_without_its_prose(tmp_path, last):
    prose = [text(f"Step {n} of the story.") for n in range(8)]
    course = released(tmp_path, [*prose, answer("a", "a = 1"), last])
    tidied = filled_in(course, {"a": "a = 1"})
    del tidied["cells"][:8]
    hand_in(course, "ada", tidied)
    hand_in(course, "ada", notebook([code("scratch = 1")]), name="Untitled.ipynb")
    other = [
        text("Another week's work."),
        answer("a", "b = 2"),
        graded("test", "assert len(b) > 9"),
    ]
    hand_in(course, "bo", notebook(other))
    rsq_here(course, "grade", "hw", status=3)
    assert [student for student, score in scores(course, 3).items() if not score] == ["bo"]


def test_a_note_says_which_notebook_and_cell(tmp_path):
    cells = [*HOMEWORK[:5], code("print(sst)")]
    save(tmp_path / "source/hw/more.ipynb", notebook([text("More of the same"), *cells]))
    course = released(tmp_path, cells)
    for name in ("hw", "more"):
        found = filled_in(course, {"sst": RIGHT["sst"]}, name=name)
        found["cells"].pop()
        hand_in(course, "ada", found, name=f"{name}.ipynb")
    printed = rsq_here(course, "grade", "hw")
    assert "hw.ipynb: Put back cell 6, which" in printed
    assert "more.ipynb: Put back cell 7, which" in printed


def test_printing_cannot_hide_a_failure_on_stderr(tmp_path):
    unit = (
        "import unittest\nclass T(unittest.TestCase):\n    def test(self): self.assertTrue(f())\n"
        "unittest.main(argv=[''], exit=False);"
    )
    course = released(tmp_path, [answer("a", "def f(): return 1"), graded("test", unit)])
    floods = {
        "text": "print('x' * 10**6)",
        "stderr": "[print('x' * 99, file=sys.stderr) for _ in range(10**4)]",
        "displays": "[display(n) for n in range(600)]",
    }
    for student, flood in floods.items():
        for result in (0, 1):
            source = f"import sys\ndef f():\n    {flood}\n    return {result}"
            hand_in(course, f"{student}{result}", filled_in(course, {"a": source}))
    rsq_here(course, "grade", "hw")
    assert scores(course, 0) == {f"{name}{n}": str(n) for name in floods for n in (0, 1)}
