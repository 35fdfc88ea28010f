import sqlite3
from contextlib import closing

from autograde.model.course import Course
from autograde.record.gradebook import open_gradebook
from tests.courses import nbgrader


def test_a_new_gradebook_has_the_version_that_nbgrader_gives_one(tmp_path):
    versions = []
    for name in ("ours", "stock"):
        (tmp_path / name).mkdir()
    with open_gradebook(Course(tmp_path / "ours")):
        nbgrader(tmp_path / "stock", "db", "student", "list")
    for name in ("ours", "stock"):
        with closing(sqlite3.connect(tmp_path / name / "gradebook.db")) as database:
            versions.append(database.execute("select * from alembic_version").fetchall())
    assert versions[0] == versions[1] and len(versions[0]) == 1
