"""On an ordinary assert-style course, rsq and stock nbgrader agree and can read each other."""

import base64
import csv
import io
import shutil
import sys

import pytest
from nbgrader.apps.api import NbGraderAPI
from nbgrader.coursedir import CourseDirectory
from PIL import Image

from autograde.simulate.trouble import TROUBLES
from tests.courses import (
    HOMEWORK,
    RIGHT,
    answer,
    filled_in,
    graded,
    hand_in,
    load,
    make_course,
    named,
    nbgrader,
    notebook,
    read_only,
    rsq,
    rsq_here,
    save,
    stored,
    task,
    text,
)
from tests.troubled import automatic_marks, troubled_class

AUTOTESTS = """
python3:
    setup: ""
    dispatch: "type({{snippet}})"
    normalize: "str({{snippet}})"
    check: 'assert {{snippet}} == \"\"\"{{value}}\"\"\", \"\"\"{{message}}\"\"\"'
    success: "print('Success!')"
    templates:
        default:
            - test: "{{snippet}}"
              fail: "{{snippet}} is not right"
"""
PLOT = "import matplotlib.pyplot as plt\nplt.plot(data)\nplt.xlabel('day');"
SECOND = [
    text("# Data and partial credit"),
    read_only("load", "data = [int(v) for v in open('data/values.txt')]"),
    answer("summary", f"total, top = sum(data), max(data)\n{PLOT}"),
    graded("partial", "(total == 12) + 2 * (top == 7)", 3),
    graded("generated", "### AUTOTEST total", 1),
    task("discuss", "Discuss.\n\n=== BEGIN MARK SCHEME ===\nAnything.\n=== END MARK SCHEME ===", 4),
]
CONFIG = """
c.CourseDirectory.submitted_directory = "submitted"
c.CourseDirectory.autograded_directory = "marked"
c.LateSubmissionPlugin.penalty_method = "zero"
"""
SECOND_ANSWERS = {"ada": SECOND[2]["source"], "bo": "total, top = 11, 7"}


@pytest.fixture(scope="module", params=["rsq", "nbgrader"])
def courses(request, tmp_path_factory):
    """The same class in two copies of a course: graded by rsq, and by stock."""
    ours = tmp_path_factory.mktemp("both") / "ours"
    save(ours / "nbgrader_config.py", f"c = get_config()\n{CONFIG}")
    save(ours / "autotests.yml", AUTOTESTS)
    save(ours / "source/hw/hw.ipynb", notebook(HOMEWORK))
    save(ours / "source/hw/second.ipynb", notebook(SECOND))
    save(ours / "source/hw/data/values.txt", "2\n3\n7\n")
    if request.param == "rsq":
        rsq(ours, "release", "hw")
    else:
        nbgrader(ours, "generate_assignment", "hw")
    hand_in(ours, "ada", filled_in(ours, RIGHT | {"meaning": "A share."}))
    hand_in(ours, "ada", "999", name="data/values.txt")
    hand_in(ours, "ada", "2027-01-01 10:00:00.000000 UTC", name="timestamp.txt")
    hand_in(ours, "bo", filled_in(ours, {"sst": "sst = 39"}))
    hand_in(ours, "cy", filled_in(ours, RIGHT))
    for student, source in SECOND_ANSWERS.items():
        second = filled_in(ours, {"summary": source}, name="second")
        hand_in(ours, student, second, name="second.ipynb")
    stock = shutil.copytree(ours, ours.with_name("stock"))
    rsq(ours, "grade", "hw")
    nbgrader(stock, "autograde", "hw")
    return ours, stock


@pytest.mark.slow
def test_every_cell_has_the_same_mark_and_flag(courses):
    ours, stock = courses
    assert stored(ours) == stored(stock)
    assert stored(ours, "needs_manual_grade") == stored(stock, "needs_manual_grade")
    assert [stored(ours)[student]["partial"] for student in ("ada", "bo", "cy")] == [3, 2, 0]


@pytest.mark.slow
def test_the_figure_is_the_same_picture(courses):
    def picture(course):
        outputs = named(load(course / "marked/ada/hw/second.ipynb"), "summary")["outputs"]
        png = base64.b64decode("".join(outputs[0]["data"]["image/png"]))
        image = Image.open(io.BytesIO(png)).convert("RGB")
        return image.size, image.tobytes()

    assert picture(courses[0]) == picture(courses[1])


@pytest.mark.slow
def test_formgrader_and_generate_feedback_open_what_rsq_wrote(courses):
    def as_formgrader_sees(course):
        layout = CourseDirectory(root=str(course), autograded_directory="marked")
        api = NbGraderAPI(layout)
        rows = api.get_notebook_submissions("hw", "second")
        marks = sorted((row["student"], row["score"], row["max_score"]) for row in rows)
        return api.get_autograded_students("hw"), marks

    ours, stock = courses
    assert as_formgrader_sees(ours) == as_formgrader_sees(stock)
    assert as_formgrader_sees(ours)[0] == {"ada", "bo", "cy"}
    nbgrader(ours, "generate_feedback", "hw", "--student", "ada")
    assert "5.0 / 7.0" in (ours / "feedback/ada/hw/hw.html").read_text()


@pytest.mark.slow
def test_rsq_takes_over_from_stock_with_no_change(courses):
    ours, stock = courses
    assert "Marks that changed" not in rsq(stock, "grade", "hw")
    assert stored(stock) == stored(ours)


def test_a_class_simulated_from_the_solutions_gets_what_it_deserves(tmp_path):
    course = make_course(tmp_path, config="c.Execute.timeout = 2")
    rsq_here(course, "simulate", "hw", "--students", 56, "--troubled")
    rsq_here(course, "grade", "hw", status=3)
    marks = stored(course)
    rows = list(csv.DictReader((course / "simulated/hw.csv").read_text().splitlines()))
    assert {row["trouble"] for row in rows} == {"", *TROUBLES}
    for row in rows:
        if row["deserved"] == "needs a person":
            assert row["student"] not in marks
        elif row["deserved"]:
            assert marks[row["student"]][row["question"]] == float(row["deserved"]), row


def test_every_troubled_submission_gets_its_fair_mark_in_one_batch(tmp_path):
    fair = troubled_class(tmp_path)
    rsq_here(tmp_path, "grade", "hw", "--jobs", 3, status=3)
    assert automatic_marks(tmp_path) == fair


def test_a_course_whose_solutions_are_unfinished_is_still_graded(tmp_path):
    course = make_course(tmp_path, config="c.CourseDirectory.groupshared = True")
    shutil.copy(course / "release/hw/hw.ipynb", course / "source/hw")
    hand_in(course, "ada", filled_in(course, RIGHT))
    rsq_here(course, "grade", "hw")
    assert stored(course)["ada"] == {"test_sst": 2, "test_sse": 3, "meaning": 0}
    assert (course / "autograded/ada").stat().st_mode & 0o2770 == 0o2770


def test_a_step_that_the_course_added_is_run(tmp_path):
    config = """
from nbgrader.preprocessors import Execute, NbGraderPreprocessor, SaveAutoGrades
class Forgive(NbGraderPreprocessor):
    def preprocess_cell(self, cell, resources, index):
        cell.source = cell.source.replace("forty", "40")
        return cell, resources
c.Autograde.autograde_preprocessors = [Forgive, Execute, SaveAutoGrades]
"""
    course = make_course(tmp_path, config=config)
    hand_in(course, "ada", filled_in(course, {"sst": "sst = forty"}))
    rsq_here(course, "grade", "hw")
    assert stored(course)["ada"]["test_sst"] == 2


@pytest.mark.slow
def test_another_kernel_runs_for_real_and_only_without_the_sandbox(tmp_path):
    launch = ["env", "WHICH=other", sys.executable, "-m", "ipykernel", "-f", "{connection_file}"]
    spec = {"display_name": "Other", "language": "other"}
    save(tmp_path / "kernels/other/kernel.json", {**spec, "argv": launch})
    cells = [text("# Kernels"), answer("a", "a = 1")]
    cells.append(graded("test", "import os\nassert os.environ['WHICH'] == 'other' and a == 1"))
    found = notebook(cells) | {"metadata": {"kernelspec": {**spec, "name": "other"}}}
    course, where = tmp_path / "course", {"JUPYTER_PATH": str(tmp_path)}
    save(course / "source/hw/hw.ipynb", found)
    save(course / "nbgrader_config.py", "c.ClearSolutions.code_stub = {'other': 'pass'}")
    rsq(course, "release", "hw", **where)
    hand_in(course, "ada", filled_in(course, {"a": "a = 1"}))
    hand_in(course, "bo", filled_in(course, {"a": "a = 2"}))
    assert "--no-sandbox" in rsq(course, "grade", "hw", status=1, **where)
    rsq(course, "grade", "hw", "--no-sandbox", **where)
    assert stored(course) == {"ada": {"test": 1}, "bo": {"test": 0}}
