import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from autograde.gradescope.isolation import GuardedRunner
from autograde.gradescope.results import write_results
from autograde.model.course import Course
from autograde.run.forking.runner import ForkRunner
from autograde.run.job import Code, Job, Setup
from autograde.run.refusal import NoSandbox
from tests.courses import REPO, answer, filled_in, graded, notebook, read_only, save

TIDY = """
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Unicode

class Tidy(NbGraderPreprocessor):
    word = Unicode().tag(config=True)

    def preprocess_cell(self, cell, resources, index):
        cell.source = cell.source.replace(self.word, "40")
        return cell, resources
"""
CONFIG = """
c.Exchange.token = PASSWORD = "hunter2"
c.Execute.timeout = 12
c.Autograde.sanitize_preprocessors = ["tidy.Tidy"]
c.Tidy.word = "FORTY"
"""

KEYED = [
    answer("student_id", 'student_id = "instructor"  ### SOLUTION'),
    read_only(
        "own_numbers",
        "import own_numbers\nfrom rsq_helpers import check\n"
        "from rsq_helpers.personal import Personal\n\n"
        "total = Personal(student_id, own_numbers).total",
    ),
    answer("answer_half", "half = total / 2  ### SOLUTION"),
    graded("half", 'check.number("half")', 2),
    answer("answer_third", "third = total / 3  ### SOLUTION"),
    graded("third", 'check.number("third")', 4),
]
KEY = """
from autograde.keys import Key, Number, Slip
from fractions_of import part

key = Key()

@key.question(points=2)
def half(my):
    return Number(part(my.total, 2), decimals=2)

@key.question(points=4)
def third(my):
    slip = Slip(part(my.total, 4), credit=0.25, say="A secret hint.", name="a quarter")
    return Number(part(my.total, 3), decimals=2, slips=[slip])
"""


def unpack(bundle, tmp_path):
    """As Gradescope lays the container out. This Python stands in for that of setup.sh."""
    root = tmp_path / "autograder"
    with zipfile.ZipFile(bundle) as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    shutil.copy(root / "source/run_autograder", root)
    (tmp_path / "venv").symlink_to(sys.prefix)
    return root


def test_run_autograder_in_the_documented_layout(week, tmp_path):
    week.collect({"someone.ipynb": week.right})
    week.save("tidy.py", TIDY)
    with (week.root / "nbgrader_config.py").open("a") as config:
        config.write(CONFIG)
    said = week.run("gradescope", "--output", "a.zip")
    assert "points to 5" in said and "beyond" not in said
    root = unpack(week.root / "a.zip", tmp_path)
    shipped = {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}
    assert not [path for path in shipped if b"hunter2" in shipped[path]]
    assert b"someone" not in shipped[root / "source/course/gradebook.db"]
    assert b"rsq" not in shipped[root / "source/requirements.txt"]
    limits = Course(root / "source/course").limits
    assert limits.cell_seconds == 12 and 2 * limits.notebook_seconds < 600
    assert limits.memory_mb < 768 / 2

    work = json.dumps(filled_in(week.root, {"sst": "sst = FORTY"}))
    shutil.rmtree(week.root)
    save(root / "submission/Copy of hw.ipynb", work)
    env = {**os.environ, "RSQ_HOME": str(tmp_path)}
    subprocess.run(["bash", "run_autograder"], cwd=root, env=env, check=True)
    text = (root / "results/results.json").read_text()
    results = json.loads(text)
    assert results["score"] == 2 and "assert" not in text and "squared" not in text
    assert [(t["name"], t["score"], t["max_score"], t["visibility"]) for t in results["tests"]] == [
        ("test_sst", 2, 2, "after_published"),
        ("test_sse", 0, 3, "after_published"),
        ("meaning", 0, 0, "after_published"),
    ]


def test_a_keyed_assignment_with_own_numbers(week, tmp_path, capsys):
    shutil.copy(REPO / "nbgrader_config.py", week.root)
    week.save("source/own/own.ipynb", notebook(KEYED))
    week.save("source/own/own_numbers.py", "def total(draw):\n    return draw.integer(100, 9999)\n")
    week.save("source/own_key.py", KEY)
    week.save("source/fractions_of.py", "def part(whole, parts):\n    return whole / parts\n")
    week.run("release", assignment="own")
    week.run("gradescope", "--output", "a.zip", assignment="own")
    root = unpack(week.root / "a.zip", tmp_path)
    users = [{"email": "ada@x.edu", "name": "Ada Lee"}, {"email": "bo@x.edu", "sid": "007"}]
    save(root / "submission_metadata.json", {"users": users})

    def submit(student_id):
        answers = {"answer_half": "half = total / 2", "answer_third": "third = total / 4"}
        answers["student_id"] = f"student_id = {student_id!r}"
        save(root / "submission/own.ipynb", filled_in(week.root, answers, "own"))
        write_results(root)
        results = json.loads((root / "results/results.json").read_text())
        assert "secret" not in str(results)
        assert {test["visibility"] for test in results["tests"]} == {"after_published"}
        return results

    results = submit("007")  # a partner's number
    assert [test["score"] for test in results["tests"]] == [2, 1] and results["score"] == 3
    assert "'007'" not in results["output"]
    results = submit("zed")  # nobody's, so the marks stand and the id is told
    assert results["score"] == 3 and "the id 'zed'" in results["output"]
    results = submit("instructor")
    assert results["score"] == 0 and "not a mark yet" in results["tests"][0]["output"]
    for_staff = capsys.readouterr().out
    assert "the solutions' id" in for_staff and for_staff.endswith("the tests give 3.\n")


def test_limits_that_the_course_sets_are_kept_and_told(week):
    with (week.root / "nbgrader_config.py").open("a") as config:
        config.write("c.Rsq.memory_mb = 2000\nc.Rsq.notebook_seconds = 600\n")
    assert "allow 22 minutes and 2448 MB" in week.run("gradescope", "--output", "a.zip")


def test_without_a_sandbox_the_key_is_still_out_of_reach(monkeypatch):
    def refuse(*_):
        raise NoSandbox("no Landlock")

    monkeypatch.setattr(ForkRunner, "run", refuse)
    with TemporaryDirectory() as folder, closing(GuardedRunner(Path(folder), Setup())) as runner:
        Path(folder).chmod(0o755)
        key = save(Path(folder, "key.py"), "42")
        job = Job([[Code("1 + 1"), Code(f"open({str(key)!r}).read()")]], {})
        if os.geteuid() != 0:
            with pytest.raises(NoSandbox):
                runner.run(job)
            return
        try:
            sums, reads = runner.run(job).outputs[0]
        except PermissionError:
            pytest.skip("this Python is installed where only root can run it")
    assert sums[0]["data"]["text/plain"] == "2" and reads[0]["ename"] == "PermissionError"
