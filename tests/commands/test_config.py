"""The configuration is found and read as nbgrader does it."""

import sys
from pathlib import Path

import pytest

from autograde.model.course import Course
from tests.courses import save


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "home"))
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    root = f"c.CourseDirectory.root = {str(tmp_path / 'course')!r}"
    save(tmp_path / "home/nbgrader_config.py", f"{root}\nc.Execute.timeout = 1\nc.Rsq.cells = 7")
    return tmp_path


def test_the_courses_file_is_read_when_a_global_one_sets_the_root(home):
    save(home / "course/nbgrader_config.py", "c.Execute.timeout = 60")
    course = Course(Path())
    assert course.root == home / "course"
    assert (course.limits.cell_seconds, course.limits.cells) == (60, 7)


def test_a_folder_that_is_named_is_the_course(home):
    (home / "other").mkdir()
    assert Course(Path("other")).root == home / "other"


def test_json_and_old_names(home):
    save(home / "course/nbgrader_config.json", {"Execute": {"timeout": 45}})
    old = "c.NbGrader.source_directory = 'sol'\nc.AutogradeApp.create_student = False"
    save(home / "course/nbgrader_config.py", old)
    course = Course(home / "course")
    assert course.source("hw") == home / "course/sol/hw"
    assert course.limits.cell_seconds == 45 and not course.autograde.create_student


def test_a_module_beside_the_file_is_imported(home):
    save(home / "course/term_dates.py", "SECONDS = 99")
    save(
        home / "course/nbgrader_config.py", "import term_dates as t\nc.Execute.timeout = t.SECONDS"
    )
    assert Course(home / "course").limits.cell_seconds == 99


def test_a_list_is_extended_once(home):
    save(home / "course/nbgrader_config.py", "c.CourseDirectory.ignore.append('*.log')")
    assert Course(home / "course").layout.ignore.count("*.log") == 1
