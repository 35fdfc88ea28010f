"""Release names the cell and the cure for each objection, and works wherever nbgrader does."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import nbgrader
import pytest

from tests.courses import (
    HOMEWORK,
    RIGHT,
    answer,
    code,
    exported,
    filled_in,
    graded,
    hand_in,
    make_course,
    notebook,
    rsq_here,
    save,
)


def with_flags(cell, **flags):
    return cell | {"metadata": {"nbgrader": cell["metadata"]["nbgrader"] | flags}}


def test_every_objection_is_named_and_force_goes_past_them(tmp_path):
    doubtful = [
        graded("free", "assert y"),
        graded("practice", "assert sst == 41", 0),
        graded("part", "sst / 80"),
    ]
    save(tmp_path / "source/hw/hw.ipynb", notebook([*HOMEWORK, *doubtful]))
    refused = rsq_here(tmp_path, "release", "hw", status=1)
    assert not (tmp_path / "release").exists() and not (tmp_path / "gradebook.db").exists()
    forced = rsq_here(tmp_path, "release", "hw", "--force")
    for printed in (refused, forced):
        assert (
            "With no answers, free earns 1 (hw.ipynb, cell 11). Make it need an answer." in printed
        )
        assert "practice fails (hw.ipynb, cell 12). It stops with AssertionError. Fix" in printed
        assert "With the solutions, part earns 0.5 of 1 " in printed
        assert "solutions pass" not in printed
    hand_in(tmp_path, "ada", filled_in(tmp_path, RIGHT))
    rsq_here(tmp_path, "grade", "hw")
    assert exported(tmp_path)["ada"]["score"] == "6.5"


@pytest.mark.parametrize(
    "cell, words",
    [
        (with_flags(graded("tidy", "#"), task=True, grade=False), "cell 11 (tidy): Task cells"),
        (with_flags(graded("old", "#"), schema_version=1), "run: nbgrader update"),
        (graded("a b", "#"), "cell 11 (a b)"),
        (graded("test_sst", "#"), "cell 11 (test_sst) has the id of an earlier cell"),
        (answer("open", "### BEGIN SOLUTION"), "hw.ipynb, cell open: no end solution"),
        (code("### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS"), "hw.ipynb, cell 11: Hidden test"),
    ],
)
def test_a_faulty_cell_is_named(tmp_path, cell, words):
    save(tmp_path / "source/hw/hw.ipynb", notebook([*HOMEWORK, cell]))
    assert words in rsq_here(tmp_path, "release", "hw", "--force", status=1)


def test_tests_that_autotest_generates(tmp_path):
    shutil.copy(Path(nbgrader.__path__[0], "tests/apps/files/autotests.yml"), tmp_path)
    tests = [graded(f"test{n}", f"### AUTOTEST v[{n}]") for n in range(2)]
    make_course(tmp_path, [answer("a", "v = [[1, 2], 'ab']"), *tests])
    hand_in(tmp_path, "ada", filled_in(tmp_path, {"a": "v = [[1, 2], 'ba']"}))
    rsq_here(tmp_path, "grade", "hw")
    assert exported(tmp_path)["ada"]["score"] == "1"


def test_odd_characters_in_paths_and_names(tmp_path):
    course, name = tmp_path / "Stats [Fall] why? 50%20+", "week [1] 100%?"
    save(course / "source" / name / "a [b].ipynb", notebook(HOMEWORK[:8]))
    save(course / "source" / name / ".ipynb_checkpoints/old", "x")
    assert "It holds:\n  a [b].ipynb\n" in rsq_here(course, "release", name)
    work = filled_in(course, RIGHT, name, "a [b]")
    hand_in(course, "ada+[1]%s", work, name, "a [b].ipynb")
    for command in ("grade", "feedback", "report"):
        rsq_here(course, command, name)
    assert exported(course, name)["ada+[1]%s"]["score"] == "5"
    assert list(tmp_path.iterdir()) == [course]
    (course / "source" / name).rename(course / "source/fit+plot")
    assert "character +" in rsq_here(course, "release", "fit+plot", status=1)


@pytest.mark.parametrize(
    "url, words",
    [("postgresql+pg8000://t:secret@/marks", "driver pg8000"), ("secret", "db_url names no kind")],
)
def test_a_database_that_cannot_be_opened(tmp_path, url, words):
    save(tmp_path / "nbgrader_config.py", f"c.CourseDirectory.db_url = {url!r}")
    save(tmp_path / "source/hw/hw.ipynb", notebook(HOMEWORK))
    printed = rsq_here(tmp_path, "grade", "hw", status=1)
    assert words in printed and "secret" not in printed


def test_an_old_gradebook_is_left_for_nbgrader_to_upgrade(tmp_path):
    save(tmp_path / "source/hw/hw.ipynb", notebook(HOMEWORK))
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as database:
        database.execute("create table assignment (id, name, duedate)")
    before = (tmp_path / "gradebook.db").read_bytes()
    assert "nbgrader db upgrade" in rsq_here(tmp_path, "release", "hw", status=1)
    assert (tmp_path / "gradebook.db").read_bytes() == before


def test_a_column_that_nbgraders_upgrade_forgets_is_added(tmp_path):
    hand_in(tmp_path, "ada", filled_in(make_course(tmp_path), RIGHT))
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as database:
        database.execute("alter table submitted_notebook drop column late_submission_penalty")
    rsq_here(tmp_path, "grade", "hw")
    assert exported(tmp_path)["ada"]["score"] == "5"


def test_the_nearest_error_is_blamed(tmp_path):
    cells = [code("1 / 0  # on purpose"), *HOMEWORK[:6], answer("sse", "def sse(:"), HOMEWORK[7]]
    save(tmp_path / "source/hw/hw.ipynb", notebook(cells))
    assert "Above it, sse stops with SyntaxError" in rsq_here(tmp_path, "release", "hw", status=1)
