"""`check.answer` on every path that a key takes: release, grading, holds, pages, other graders."""

import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from tests.courses import (
    REPO,
    answer,
    exported,
    filled_in,
    graded,
    hand_in,
    load,
    named,
    nbgrader,
    notebook,
    read_only,
    rsq_here,
    save,
    stored,
)

OWN_NUMBERS = """
def n(draw): return [draw.integer(1000, 9999) for _ in range(3)]
def units(draw): return draw.options("grams", "no unit", "square grams", "litres")
"""
IMPORT = read_only("imports", "import numpy as np\nfrom rsq_helpers import check")
OWN = [
    answer("student_id", 'student_id = "instructor"  ### SOLUTION'),
    read_only(
        "own_numbers",
        "import own_numbers\nfrom rsq_helpers.personal import Personal\n"
        "my = Personal(student_id, own_numbers)",
    ),
]
HIDDEN = "### BEGIN HIDDEN TESTS\ncheck.hidden_inputs('{}', {})\n### END HIDDEN TESTS\n"


def solution(name, code):
    return answer(name, f"### BEGIN SOLUTION\n{code}\n### END SOLUTION")


SUMS = "total = sum(my.n)\nparts = [n / 8 for n in my.n]\nunit = my.units.letter_of('no unit')"
DOUBLE = "def double(items):\n    return [2 * each for each in items]"
CELLS = [
    IMPORT,
    *OWN,
    solution("sums", SUMS),
    graded("cell-1a2b3c4d", "check.answer('total')", 1),
    graded("parts", "check.answer('parts', decimals=2)", 2),
    graded("unit", "check.answer('unit', options=my.units)", 4),
    solution("function", DOUBLE),
    graded("double", HIDDEN.format("double", "[[1, 2], my.n]") + "check.answer('double')", 8),
]
IN_PLACE = "def double(items):\n    items[:] = [2 * each for each in items]\n    return items"
WORK = {
    "ann": {"sums": SUMS + "\ncheck = 'my own variable'", "function": DOUBLE},
    "bo": {"sums": SUMS.replace("/ 8", "/ 4"), "function": IN_PLACE + "\nrough = ("},
}
MARKS = {
    "ann": {"cell-1a2b3c4d": 1, "parts": 2, "unit": 4, "double": 8},
    "bo": {"cell-1a2b3c4d": 1, "parts": 0, "unit": 4, "double": 4},
}


def write_course(root, cells):
    shutil.copy(REPO / "nbgrader_config.py", save(root / "nbgrader_config.py", ""))
    save(root / "source/hw/hw.ipynb", notebook(cells))
    if OWN[0] in cells:
        save(root / "source/hw/own_numbers.py", OWN_NUMBERS)
    return root


def hand_in_as(root, student, answers, typed_id=None):
    typed = {"student_id": f"student_id = {typed_id or student!r}"}
    return hand_in(root, student, filled_in(root, typed | answers))


@pytest.fixture(scope="module")
def graded_course(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("solved"), CELLS)
    rsq_here(root, "release", "hw")
    for student, answers in WORK.items():
        hand_in_as(root, student, answers)
    rsq_here(root, "grade", "hw")
    return root


@pytest.fixture
def course(graded_course, tmp_path):
    return shutil.copytree(graded_course, tmp_path / "course")


def edit_solution(course, name, old, new):
    source = load(course / "source/hw/hw.ipynb")
    named(source, name)["source"] = named(source, name)["source"].replace(old, new)
    save(course / "source/hw/hw.ipynb", source)


def test_each_student_is_marked_against_the_solution_for_their_id(graded_course):
    assert stored(graded_course) == MARKS


def test_the_marks_are_the_same_with_no_sandbox(course):
    rsq_here(course, "grade", "hw", "--force", "--no-sandbox")
    assert stored(course) == MARKS


@pytest.mark.slow
def test_the_marks_are_the_same_on_a_cluster(course):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        rsq_here(course, "grade", "hw", "--force", "--scheduler", cluster.scheduler_address)
    assert stored(course) == MARKS


@pytest.mark.slow
def test_stock_nbgrader_gives_the_same_marks_whatever_helpers_were_handed_in(course):
    save(course / "submitted/ann/hw/rsq_helpers/__init__.py", "raise ImportError('an old copy')")
    shutil.rmtree(course / "autograded")
    (course / "gradebook.db").unlink()
    nbgrader(course, "generate_assignment", "hw", "--force")
    nbgrader(course, "autograde", "hw")
    assert stored(course) == MARKS


def test_an_edited_solution_regrades_and_an_edited_comment_does_not(course):
    def fingerprint():
        return load_assignment(Course(course), "hw").fingerprint

    before = fingerprint()
    edit_solution(course, "sums", "total = ", "# The sum.\ntotal  =  ")
    assert fingerprint() == before
    edit_solution(course, "sums", "/ 8", "/ 4")
    rsq_here(course, "grade", "hw")
    assert {student: marks["parts"] for student, marks in stored(course).items()} == {
        "ann": 0,
        "bo": 2,
    }


def test_a_solution_that_stops_half_way_holds_the_marks(course):
    edit_solution(course, "function", "### END", "def double(items):\n    return 0\n1 / 0\n### END")
    said = rsq_here(course, "grade", "hw", status=3)
    assert "stops with ZeroDivisionError" in said
    assert stored(course)["ann"] == MARKS["ann"] | {"double": None}


def test_typed_answers_that_fit_the_students_real_id_are_held(course):
    my = load_assignment(Course(course), "hw").key.numbers_for("cy")
    typed = f"total = {sum(my.n)}\nparts = {[n / 8 for n in my.n]}"
    hand_in_as(course, "cy", {"sums": typed}, typed_id="cyy")
    hand_in_as(course, "di", WORK["ann"], typed_id="ann")
    said = " ".join(rsq_here(course, "grade", "hw", status=3).split())
    assert "fit the id 'cy' (their own) far better" in said and "which belongs to ann" in said


def test_a_simulated_class_gets_its_marks(course):
    rsq_here(course, "simulate", "hw", "--students", 4)
    rsq_here(course, "grade", "hw")
    rows = csv.DictReader((course / "simulated/hw.csv").read_text().splitlines())
    deserved = {(r["student"], r["question"]): float(r["deserved"]) for r in rows if r["deserved"]}
    assert 8 in deserved.values()
    assert {(s, question): stored(course)[s][question] for s, question in deserved} == deserved


def test_feedback_shows_the_right_answer_only_with_model_answers(course):
    my = load_assignment(Course(course), "hw").key.numbers_for("bo")
    right, page = f"{my.n[0] / 8:.10g}", course / "feedback/bo/hw/hw.html"
    rsq_here(course, "feedback", "hw")
    assert "differs in 3 of its 3 items" in page.read_text() and right not in page.read_text()
    rsq_here(course, "feedback", "hw", "--model-answers")
    assert right in page.read_text() and "each" in page.read_text()
    rsq_here(course, "report", "hw")
    assert "changes its arguments" in next(course.glob("reports/**/*.html")).read_text().lower()


def test_gradescope_gives_the_same_marks(course, tmp_path):
    rsq_here(course, "gradescope", "hw", "--output", "autograder.zip")
    root = tmp_path / "autograder"
    with zipfile.ZipFile(course / "autograder.zip") as archive:
        archive.extractall(root / "source")
    shutil.copytree(course / "submitted/bo/hw", root / "submission")
    save(root / "submission_metadata.json", {"users": [{"email": "bo@example.edu"}]})
    env = os.environ | {"PYTHONPATH": str(root / "source/packages")}
    subprocess.run([sys.executable, "-P", "-m", "autograde.gradescope", root], env=env, check=True)
    results = json.loads((root / "results/results.json").read_text())
    assert [test["score"] for test in results["tests"]] == list(MARKS["bo"].values())


FAULTS = {
    "chance": ("np.random.normal(size=9).mean()", "", "not repeatable"),
    "typed_id": ("len(student_id)", "", "never from student_id"),
    "coarse": ("0.004", ", decimals=2", "lets 0 pass"),
    "small": ("[1.7e-6, 2e-7]", ", atol=1e-4", "lets 0 pass"),
    "p_value": ("{'t': 4.8, 'p': 1.7e-6}", ", decimals=2", "lets 0 pass"),
    "model": ("np.polynomial.Polynomial([1, 2]).coef * 1j", "", "Ask for one of those"),
    "nothing": ("None", "", "give nothing no value"),
    "untried": ("lambda x: x", "", "check.hidden_inputs"),
    "letter": ("'B'", ", options=my.units", "a typed letter cannot be the solution"),
    "gap": ("np.nan", "", "gives nan"),
    "some_ids": ("1 if my.student_id == 'instructor' else None", "", "for the id 'student1'"),
}
SOUND = {
    "simulated": ("np.random.normal(5, size=9999).mean()", ", atol=0.1", ""),
    "tiny": ("1.6e-19", "", ""),
    "noise": ("0.1 + 0.2 - 0.3", ", decimals=2", ""),
    "several": ("'A C'", ", options='ABC'", ""),
}


@pytest.fixture(scope="module")
def objections(tmp_path_factory):
    cells = [IMPORT, *OWN]
    for name, (value, rules, _) in (FAULTS | SOUND).items():
        cells.append(solution(f"answer_{name}", f"{name} = {value}"))
        cells.append(graded(name, f"check.answer('{name}'{rules})"))
    cells.append(solution("answer_shown", "def shown(x):\n    return 1"))
    cells.append(graded("shown", "check.hidden_inputs('shown', [1, 2])\ncheck.answer('shown')"))
    root = write_course(tmp_path_factory.mktemp("faults"), cells)
    return rsq_here(root, "release", "hw", status=1).splitlines()


@pytest.mark.parametrize("name", FAULTS | SOUND)
def test_release_objects_to_a_solution_that_cannot_be_the_key(objections, name):
    about = [line for line in objections if f"{name} (" in line or f" {name} earns" in line]
    assert [FAULTS[name][2] in line for line in about] == [True] if name in FAULTS else not about


def test_release_objects_to_inputs_that_are_visible_or_all_give_one_result(objections):
    said = "\n".join(objections)
    assert "can read the hidden inputs in shown" in said and "a constant would pass" in said


@pytest.mark.parametrize(
    ("test", "key", "said"),
    [
        ("check.answer('v')\nassert v", "", "must be the last line"),
        ("check.answer('w')\ncheck.answer('v')", "", "the only check"),
        ("check.answer('v')", "Number({'a': 1})", "Return Answer(...)"),
        ("check.answer('v')", "{'a': 1}", "Return Answer(value)"),
        ("check.answer('v')", "Answer(object())", "The key cannot express v"),
    ],
)
def test_release_refuses_what_could_not_be_marked(tmp_path, test, key, said):
    write_course(tmp_path, [IMPORT, solution("a", "v = {'a': 1}"), graded("v", test)])
    if key:
        start = "from autograde.keys import *\nkey = Key()\n@key.question\ndef v():\n    return "
        save(tmp_path / "source/hw_key.py", start + key)
    assert said in rsq_here(tmp_path, "release", "hw", "--force", status=1)


def test_without_own_numbers_the_solutions_run_once_for_a_class(tmp_path):
    log = tmp_path / "runs.txt"
    counting = f"print(file=open({str(log)!r}, 'a'), flush=True)\nv = 7"
    root = write_course(
        tmp_path / "c", [IMPORT, solution("a", "v = 7"), graded("v", "check.answer('v')")]
    )
    rsq_here(root, "release", "hw")
    edit_solution(root, "a", "v = 7", counting)
    hand_in(root, "s0", filled_in(root, {"a": "v = 7"}))
    rsq_here(root, "grade", "hw", "--no-sandbox")
    log.unlink()
    for student in ("s1", "s2", "s3"):
        hand_in(root, student, filled_in(root, {"a": "v = 7.0"}))
    rsq_here(root, "grade", "hw", "--no-sandbox", "--jobs", 1)
    assert log.read_text() == "\n"
    assert {row["score"] for row in exported(root).values()} == {"1"}
