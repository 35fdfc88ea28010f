"""Every assignment through the real commands, in one scratch course."""

import csv
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from autograde.keys import Function
from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from autograde.record.class_results import class_results
from autograde.record.gradebook import open_gradebook
from rsq_helpers.slips import SLIPS
from tests.assignments.sources import (
    ASSIGNMENTS,
    SOURCE,
    attempts_of,
    cells_of,
    each_assignment,
    key_of,
    points_of,
)
from tests.courses import REPO, filled_in, hand_in, load, nbgrader, rsq_here

SIMULATED = 5
ALSO_BY_STOCK = ("sim0001", "attempt4")


def hand_in_every_attempt(course, name):
    """Student k makes the kth attempt at each cell. Returns what each of them deserves."""
    deserved = {}
    for k in range(max(map(len, attempts_of(name, "").values()))):
        student = f"attempt{k}"
        chosen = {cell: each[k % len(each)] for cell, each in attempts_of(name, student).items()}
        answers = {cell: attempt.source for cell, attempt in chosen.items()}
        hand_in(course, student, filled_in(course, answers, name), name)
        deserved[student] = {q: got for each in chosen.values() for q, got in each.earns.items()}
    return deserved


def marks(course, name):
    """The automatic marks in the gradebook, by student and then by question."""
    query = """select s.student_id, c.name, g.auto_score from grade g
        join base_cell c on c.id = g.cell_id join submitted_notebook n on n.id = g.notebook_id
        join submitted_assignment s on s.id = n.assignment_id
        join assignment a on a.id = s.assignment_id where a.name = ?"""
    found = {}
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        for student, cell, score in database.execute(query, [name]):
            if cell in key_of(name).questions:
                found.setdefault(student, {})[cell] = score
    return found


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assignments")
    rsq_here(folder, "init", "course")
    return folder / "course"


@pytest.fixture(scope="module")
def released(course):
    """Releases an assignment, once, and returns its zip."""

    @cache
    def release(name):
        rsq_here(course, "release", name, "--zip", f"{name}.zip")
        return course / f"{name}.zip"

    return release


@pytest.fixture(scope="module")
def graded(course, released):
    """Grades a class, once, and returns what the students who make the attempts deserve."""

    @cache
    def grade(name):
        released(name)
        rsq_here(course, "simulate", name, "--students", SIMULATED, "--seed", 1)
        hand_in(course, "instructor", load(SOURCE / name / f"{name}.ipynb"), name)
        hand_in(course, "blank", filled_in(course, {}, name), name)
        deserved = hand_in_every_attempt(course, name)
        rsq_here(course, "grade", name)
        return deserved

    return grade


@pytest.fixture(scope="module")
def stock(course, graded, tmp_path_factory):
    """A copy in which nbgrader wrote feedback on rsq's marks, and then marked afresh itself."""
    for name in ASSIGNMENTS:
        graded(name)
    copy = shutil.copytree(course, tmp_path_factory.mktemp("stock") / "course")
    for student in [*copy.glob("submitted/*"), *copy.glob("autograded/*")]:
        if student.name not in ALSO_BY_STOCK:
            shutil.rmtree(student)
    nbgrader(copy, "generate_feedback", "ps*", "--student", ALSO_BY_STOCK[0])
    with closing(sqlite3.connect(copy / "gradebook.db")) as database, database:
        database.execute("update grade set auto_score = null")
    nbgrader(copy, "autograde", "ps*", "--force")
    return copy


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir() if path.is_file()}


@each_assignment
def test_the_committed_release_is_not_stale(course, released, name):
    released(name)
    fresh, committed = (contents(root / "release" / name) for root in (course, REPO))
    assert committed == fresh, f"Run: rsq release {name}"


@each_assignment
def test_the_solutions_earn_everything_and_the_blank_nothing(course, graded, name):
    graded(name)
    points = points_of(name)
    assert marks(course, name)["instructor"] == points
    assert marks(course, name)["blank"] == dict.fromkeys(points, 0)


@each_assignment
def test_every_attempt_earns_what_it_deserves(course, graded, name):
    for student, deserved in graded(name).items():
        assert marks(course, name)[student] == deserved, student


@each_assignment
def test_a_simulated_class_gets_its_deserved_marks(course, graded, name):
    graded(name)
    deserved = {}
    for row in csv.DictReader((course / f"simulated/{name}.csv").read_text().splitlines()):
        deserved.setdefault(row["student"], {})[row["question"]] = float(row["deserved"])
    assert len(deserved) == SIMULATED
    assert {student: marks(course, name)[student] for student in deserved} == deserved


@each_assignment
def test_no_simulated_student_is_held(course, graded, name):
    graded(name)
    with open_gradebook(Course(course)) as gradebook:
        results = class_results(gradebook, load_assignment(Course(course), name))
    assert {result.student for result in results if result.holds} <= {"instructor", "blank"}


def test_the_attempts_make_every_named_slip(course, graded):
    seen = {
        cell["metadata"].get("rsq", {}).get("verdict", {}).get("slip")
        for name in ASSIGNMENTS
        for student in graded(name)
        for cell in load(course / "autograded" / student / name / f"{name}.ipynb")["cells"]
    }
    # Rounding SSE often gives the same number as rounding the fitted values, and takes that name.
    assert {slip.name for slip in SLIPS.values()} - seen <= {SLIPS["rounded_sse"].name}


@each_assignment
@pytest.mark.slow
def test_stock_nbgrader_gives_the_same_mark_in_every_cell(course, stock, name):
    for student in ALSO_BY_STOCK:
        assert marks(stock, name)[student] == marks(course, name)[student]


@each_assignment
@pytest.mark.slow
def test_stock_feedback_shows_the_marks_that_rsq_wrote(course, stock, name):
    student = ALSO_BY_STOCK[0]
    page = (stock / "feedback" / student / name / f"{name}.html").read_text("utf-8")
    assert f"(Score: {float(sum(marks(course, name)[student].values()))} /" in page


@each_assignment
def test_the_zip_holds_no_key_solution_or_hidden_input(released, name):
    with zipfile.ZipFile(released(name)) as archive:
        own = [path for path in archive.namelist() if "/rsq_helpers/" not in path]
        assert own == [f"{name}/own_numbers.py", f"{name}/{name}.ipynb"]
        cells = json.loads(archive.read(own[1]))["cells"]
        shipped = "\n".join(archive.read(path).decode() for path in archive.namelist())
    given = {cell["metadata"]["nbgrader"]["grade_id"]: "".join(cell["source"]) for cell in cells}

    assert not any(cell.get("outputs") for cell in cells)
    for secret in ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME", "autograde.keys"):
        assert secret not in shipped
    for cell_name, cell in cells_of(name).items():
        if cell["metadata"]["nbgrader"]["solution"]:
            assert given[cell_name] != cell["source"]
    for question in key_of(name).questions.values():
        if isinstance(question.same_for_all, Function):
            for arguments in question.same_for_all.inputs:
                assert ", ".join(map(str, arguments)) not in shipped


RUN_ALL = """
import json, os, sys
from IPython.core.interactiveshell import InteractiveShell

sys.modules.update(dict.fromkeys(["autograde", "nbgrader", "ipywidgets", "rapidfuzz"]))
sys.path[1:] = [each for each in sys.path[1:] if not os.path.isdir(f"{each}/rsq_helpers")]
shell = InteractiveShell.instance()
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        shell.run_cell("".join(cell["source"]), store_history=True).raise_error()
print("helpers in", os.path.relpath(sys.modules["rsq_helpers"].__path__[0]))
"""


@each_assignment
@pytest.mark.parametrize("answered", [False, True], ids=["blank, unzipped", "answered, in Colab"])
def test_the_notebook_runs_without_rsq(released, tmp_path, name, answered):
    if answered:  # in a folder that holds nothing but the zip
        (tmp_path / name).mkdir()
        shutil.copy(released(name), tmp_path / name / "any name.zip")
    else:
        shutil.unpack_archive(released(name), tmp_path)
    notebook = (SOURCE if answered else tmp_path) / name / f"{name}.ipynb"
    env = {"MPLBACKEND": "agg", "IPYTHONDIR": str(tmp_path), "PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, "-c", RUN_ALL, notebook],
        cwd=tmp_path / name,
        env=os.environ | env,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    *_, summary, helpers = done.stdout.splitlines()
    place = Path("any name.zip", name) if answered else Path()
    assert helpers == f"helpers in {place / 'rsq_helpers'}"
    assert "✓" not in done.stdout and "✗" not in done.stdout
    if answered:
        assert (tmp_path / name / ".ipynb_checkpoints/rsq-answers.json").is_file()
        assert "Ready as far as the checks can see" in summary  # only a release lists the questions
    else:
        key = key_of(name)
        assert "Type your student id" in summary
        unanswered = summary.partition("Unanswered: ")[2].rstrip(".").split(", ")
        assert sorted(unanswered) == sorted(key.questions | key.written_questions)


@each_assignment
def test_a_notebook_away_from_its_folder_says_what_to_do(name, monkeypatch):
    monkeypatch.setitem(sys.modules, "own_numbers", None)
    with pytest.raises(ModuleNotFoundError, match=r"Unzip the whole download.*In Colab"):
        exec(cells_of(name)["own_numbers"]["source"], {})
