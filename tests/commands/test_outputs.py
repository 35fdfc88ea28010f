"""A command replaces only its own earlier output, and one that refuses has changed nothing."""

import shutil

import pytest

from tests.courses import (
    HOMEWORK,
    RIGHT,
    exported,
    filled_in,
    hand_in,
    make_course,
    make_read_only,
    rsq_here,
    save,
)

COMMANDS = [
    ("release", "--zip", "out.zip"),
    ("export", "--output", "out.csv"),
    ("report", "--output", "out.html"),
    ("feedback", "--zip", "out.zip"),
    ("gradescope", "--output", "out.zip"),
]


@pytest.fixture(scope="module")
def graded_course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    save(root / "source/hw_key.py", "from autograde.keys import Key\nkey = Key()\n")
    make_course(root, HOMEWORK[:8])
    hand_in(root, "ada", filled_in(root, RIGHT))
    rsq_here(root, "grade", "hw")
    return root


@pytest.fixture
def course(graded_course, tmp_path):
    return shutil.copytree(graded_course, tmp_path / "course")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize("command, option, name", COMMANDS)
def test_only_its_own_earlier_output_is_replaced(course, command, option, name):
    ending = name.removeprefix("out")
    save(course / f"download{ending}", "not from rsq")
    (course / f"link{ending}").symlink_to("gradebook.db")
    before = contents(course)
    for other in (f"download{ending}", f"link{ending}", f"submitted/ada/hw/new{ending}"):
        assert other in rsq_here(course, command, "hw", option, other, status=1)
    assert contents(course) == before
    for _ in range(2):
        rsq_here(course, command, "hw", option, name)


def test_another_commands_output_is_not_replaced(course):
    rsq_here(course, "feedback", "hw", "--zip", "hw.zip")
    assert "hw.zip is not something" in rsq_here(
        course, "release", "hw", "--zip", "hw.zip", status=1
    )


def test_a_comment_in_the_key_changes_no_mark(course):
    key = course / "source/hw_key.py"
    key.write_text(f"# Week 1\n\n{key.read_text().replace('Key()', 'Key( )  # plain tests')}")
    assert exported(course)["ada"]["score"] == "5"
    key.write_text(f"{key.read_text()}tolerance = 1\n")
    assert exported(course)["ada"]["status"] == "not graded yet"


def test_a_read_only_course_can_be_read(course, tmp_path, monkeypatch):
    make_read_only(course, monkeypatch)
    gradebook = (course / "gradebook.db").read_bytes()
    for _ in range(2):
        rsq_here(course, "export", "hw", "--output", tmp_path / "marks.csv")
        rsq_here(course, "report", "hw", "--output", tmp_path / "report.html")
    assert "ada,graded,5," in (tmp_path / "marks.csv").read_text()
    assert "read-only for you" in rsq_here(course, "grade", "hw", "--force", status=1)
    assert (course / "gradebook.db").read_bytes() == gradebook


def test_in_a_shared_course_the_group_may_change_all_that_rsq_makes(tmp_path):
    course = make_course(tmp_path, HOMEWORK[:8], "c.CourseDirectory.groupshared = True")
    hand_in(course, "ada", filled_in(course, RIGHT))
    for command in ("grade", "feedback", "report"):
        rsq_here(course, command, "hw")
    made = [course / "gradebook.db", *course.glob(".rsq/*.lock")]
    for top in (".rsq", "release", "autograded", "feedback", "reports"):
        made += course.glob(f"{top}/**/")
    assert [path for path in made if not path.stat().st_mode & 0o020] == []


@pytest.mark.parametrize("name", ["marks.csv", "moderated.csv"])
def test_an_export_that_was_edited_is_left_whole(course, name):
    rsq_here(course, "export", "hw", "--output", "marks.csv")
    edited = (course / "marks.csv").read_text() + "bob,agreed in person,4\n"
    (course / name).write_text(edited)
    assert name in rsq_here(course, "export", "hw", "--output", name, status=1)
    assert (course / name).read_text() == edited
