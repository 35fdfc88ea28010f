import re
import sqlite3
from contextlib import closing

from tests.courses import (
    HOMEWORK,
    RIGHT,
    answer,
    code,
    filled_in,
    graded,
    hand_in,
    make_course,
    notebook,
    rsq,
    rsq_here,
    save,
)


def row(course, status=0):
    (line,) = re.findall(r"^hw .*", rsq_here(course, "status", status=status), re.MULTILINE)
    return re.split(r"  +", line)[1:]


def test_it_follows_an_assignment_through_the_week(tmp_path):
    save(tmp_path / "source/hw/hw.ipynb", notebook(HOMEWORK))
    assert row(tmp_path) == ["no", "0", "0", "0", "0", "rsq release hw"]
    assert not (tmp_path / "gradebook.db").exists()
    make_course(tmp_path)
    hand_in(tmp_path, "ada", filled_in(tmp_path, RIGHT))
    hand_in(tmp_path, "bo", filled_in(tmp_path, RIGHT | {"meaning": "A share."}))
    hand_in(tmp_path, "cy", "{")
    assert row(tmp_path) == ["yes", "3", "0", "0", "0", "rsq grade hw"]
    rsq_here(tmp_path, "grade", "hw", status=3)
    assert row(tmp_path, 3) == ["yes", "3", "1", "1", "1", "rsq review hw"]
    save(tmp_path / "source/hw/hw.ipynb", notebook([*HOMEWORK, graded("new", "assert sst")]))
    assert row(tmp_path, 3)[::5] == ["edited", "rsq release hw"]


def test_it_names_all_that_is_wrong_at_once(tmp_path):
    old = graded("old", "assert 1")
    old["metadata"]["nbgrader"]["schema_version"] = 1
    save(tmp_path / "source/one/one.ipynb", notebook([old]))
    imports = code("import os, absent.part as p\nimport mine\ntry:\n    import optional\nexcept: 0")
    save(tmp_path / "source/two/two.ipynb", notebook([imports]))
    save(tmp_path / "source/two/mine.py", "")
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as database:
        database.execute("create table assignment (id, name, duedate)")
    printed = rsq_here(tmp_path, "status", status=1)
    for words in ("nbgrader update", "two imports absent. Install", "nbgrader db upgrade"):
        assert words in printed


def test_it_is_sound_only_if_release_would_go_through(tmp_path):
    cells = [code("import tones"), answer("a", "x = tones.LOW"), graded("test", "assert x == 110")]
    save(tmp_path / "source/hw/hw.ipynb", notebook(cells))
    for module, words in {
        "import absent_audio\nLOW = 110": "imports absent_audio, which is not installed",
        "LOW = 220": "test earns 0 of 1",
        "LOW = 110": "The set-up is sound.",
    }.items():
        save(tmp_path / "source/hw/tones.py", module)
        printed = rsq_here(tmp_path, "status")
        assert words in printed and ("sound" in printed) == ("sound" in words)
    assert not (tmp_path / "release").exists() and not (tmp_path / "gradebook.db").exists()


def test_no_librarys_warning_reaches_the_terminal(tmp_path):
    found = notebook([code("import warns"), *HOMEWORK])
    del found["cells"][0]["id"]  # of which nbformat warns
    save(tmp_path / "source/hw/hw.ipynb", found)
    save(tmp_path / "source/hw/warns.py", "import warnings\nwarnings.warn('old')")
    assert "Warning" not in rsq(tmp_path, "release", "hw")
