"""Building small courses, and running both graders on them as a user would."""

import atexit
import copy
import csv
import io
import json
import os
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import chdir, closing, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path

import pytest

from autograde.commands.cli import main
from autograde.run.environment import CAN_FORK
from autograde.run.forking.client import ForkServer
from autograde.run.forking.runner import ForkRunner
from autograde.run.fresh import FreshRunner

REPO = Path(__file__).resolve().parents[1]
SCRIPTS = Path(sysconfig.get_path("scripts"))
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def shared(path):
    found = REPO.parent / "shared" / "data" / path
    if not found.exists():
        pytest.skip(f"../shared/data/{path} is not beside this checkout")
    return found


def _run(command, course, status, env):
    # ipykernel stops capturing output when it sees that pytest is running.
    env = {k: v for k, v in os.environ.items() if k != "PYTEST_CURRENT_TEST"} | env
    command = list(map(str, command))
    done = subprocess.run(command, cwd=course, env=env, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def rsq(course, *arguments, status=0, **env):
    """Run rsq in the course's folder, check its exit status and return all that it printed."""
    return _run([SCRIPTS / "rsq", *arguments], course, status, env)


@cache
def warm_server():
    """One for all the tests in this process, where there can be one."""
    if CAN_FORK:
        atexit.register((server := ForkServer()).close)
        return server


def shells(setup):
    """This system's runner, to be closed after use."""
    return closing(ForkRunner(setup, warm_server()) if CAN_FORK else FreshRunner(setup, 1))


def rsq_here(course, *arguments, status=0):
    """The same in this process, which saves a second of imports. It takes no environment."""
    printed, mask, path = io.StringIO(), os.umask(0o022), list(sys.path)
    try:
        with chdir(course), redirect_stdout(printed), redirect_stderr(printed):
            allowed = status if isinstance(status, tuple) else (status,)
            assert main(list(map(str, arguments)), warm_server()) in allowed, printed.getvalue()
    finally:
        os.umask(mask)
        sys.path[:] = path
    return printed.getvalue()


def exported(course, assignment="hw", status=0):
    """The plain export's rows, by student."""
    rsq_here(course, "export", assignment, "--plain", "--output", "marks.csv", status=status)
    rows = csv.DictReader((course / "marks.csv").read_text("utf-8").splitlines())
    return {row["student"]: row for row in rows}


def nbgrader(course, *arguments, status=0):
    """Stock nbgrader, without an optional parser of jsonschema's that takes a second to load."""
    start = "import sys, runpy; sys.modules['rfc3987_syntax'] = None; runpy.run_module('nbgrader')"
    path = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    return _run([sys.executable, "-P", "-c", start, *arguments], course, status, {"PATH": path})


def _cell(kind, source, name=None, **flags):
    cell = {"cell_type": kind, "source": source, "metadata": {}}
    if name:
        defaults = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
        cell["metadata"]["nbgrader"] = {**defaults, "grade_id": name, **flags}
    return cell | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def text(source):
    return _cell("markdown", source)


def code(source):
    return _cell("code", source)


def read_only(name, source):
    return _cell("code", source, name, locked=True)


def answer(name, source):
    return _cell("code", source, name, solution=True)


def graded(name, source, points=1):
    return _cell("code", source, name, grade=True, locked=True, points=points)


def written(name, source, points=1, kind="markdown"):
    return _cell(kind, source, name, grade=True, solution=True, points=points)


def task(name, source, points=1):
    return _cell("markdown", source, name, task=True, locked=True, points=points)


def notebook(cells):
    cells = [{"id": f"cell{number}", **cell} for number, cell in enumerate(copy.deepcopy(cells))]
    return {"cells": cells, "metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}


def save(path, content):
    """Write a notebook, text or bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    content = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def load(path):
    found = json.loads(path.read_bytes())
    for cell in found["cells"]:
        cell["source"] = "".join(cell["source"])
    return found


def named(found, name):
    return next(
        c for c in found["cells"] if c["metadata"].get("nbgrader", {}).get("grade_id") == name
    )


HOMEWORK = [
    text("# Sums of squares\n\nWork through the cells in order."),
    read_only("setup", "y = [3, 5, 7, 9, 11]\ny_hat = [2.5, 5.5, 7, 8, 11.5]"),
    text("Set `sst` to the total sum of squares."),
    answer("sst", "sst = sum((v - 7) ** 2 for v in y)"),
    graded(
        "test_sst",
        "assert sst > 0\n### BEGIN HIDDEN TESTS\nassert sst == 40\n### END HIDDEN TESTS",
        2,
    ),
    text("Now the residuals: write `sse(a, b)`."),
    answer("sse", "def sse(a, b):\n    return sum((p - q) ** 2 for p, q in zip(a, b))"),
    graded("test_sse", "assert sse(y, y_hat) == 1.75, 'the residuals are squared'", 3),
    text("What does $R^2$ measure?"),
    written("meaning", "The share of the variation that the fit accounts for.", 2),
]
RIGHT = {"sst": "sst = 40", "sse": HOMEWORK[6]["source"]}


def make_course(root, cells=HOMEWORK, config=""):
    """A plain nbgrader course whose assignment `hw` has been released."""
    save(root / "nbgrader_config.py", f"c = get_config()\n{config}\n")
    save(root / "source/hw/hw.ipynb", notebook(cells))
    rsq_here(root, "release", "hw")
    return root


def filled_in(course, answers, assignment="hw", name=None):
    found = load(course / "release" / assignment / f"{name or assignment}.ipynb")
    for cell_name, source in answers.items():
        named(found, cell_name)["source"] = source
    return found


def as_run(found, python="3.9.1", **errors):
    """As it is saved after Run All. `errors` has what cells raised, as 'Name: message'."""
    found["metadata"] = {
        **found["metadata"],
        "language_info": {"name": "python", "version": python},
    }
    for count, cell in enumerate((c for c in found["cells"] if c["cell_type"] == "code"), 1):
        cell["execution_count"] = count
    for name, error in errors.items():
        ename, _, evalue = error.partition(": ")
        raised = {"output_type": "error", "ename": ename, "evalue": evalue, "traceback": []}
        named(found, name)["outputs"] = [raised]
    return found


def hand_in(course, student, content, assignment="hw", name=None):
    return save(
        course / "submitted" / student / assignment / (name or f"{assignment}.ipynb"), content
    )


def stored(course, column="auto_score"):
    """A column of the gradebook's grades, by student and then by cell, read without rsq."""
    query = f"""select s.student_id, c.name, g.{column} from grade g
        join base_cell c on c.id = g.cell_id join submitted_notebook n on n.id = g.notebook_id
        join submitted_assignment s on s.id = n.assignment_id"""
    found = {}
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        for student, cell, value in database.execute(query):
            found.setdefault(student, {})[cell] = value
    return found


def make_read_only(folder, monkeypatch):
    """Root may write anywhere, so the answer of the system is stood in for."""
    allowed = os.access

    def access(path, mode):
        return allowed(path, mode) and not (mode & os.W_OK and Path(path).is_relative_to(folder))

    monkeypatch.setattr(os, "access", access)
