"""The term's table, and what `rsq export` must leave alone."""

import csv
import shutil

import pytest

from tests.courses import RIGHT, answer, filled_in, graded, hand_in, make_read_only, notebook, save
from tests.lms.worksheets import DUE, on, row, table

CANVAS = "Student,ID,SIS Login ID,Section,hw (7)\nPoints Possible,,,,70\nAda Lee,1,ada,A,\n"
ADA = "Ada Lee_11_assignsubmission_file/hw.ipynb"


def test_the_term_has_only_final_marks(week):
    cells = [answer("slope", "slope = 3"), graded("test_slope", "assert slope == 3", 4)]
    save(week.root / "source/lines/lines.ipynb", notebook(cells))
    week.run("release", assignment="lines")
    for student, slope in (("ada", 3), ("=bo", 2)):
        work = filled_in(week.root, {"slope": f"slope = {slope}"}, "lines")
        hand_in(week.root, student, work, "lines")
    hand_in(week.root, "ada", week.right)
    hand_in(week.root, "=bo", filled_in(week.root, RIGHT | {"meaning": "Not marked yet."}))
    hand_in(week.root, "cy", "{")
    week.run("grade", status=3), week.run("grade", assignment="lines")

    def term():
        said = week.run("export", "--output", "term.csv", assignment=None, status=3)
        return [
            row[:3] for row in csv.reader((week.root / "term.csv").read_text().splitlines())
        ], said

    rows, said = term()
    assert rows == [
        ["student", "hw", "lines"],
        ["'=bo", "", "0"],
        ["ada", "5", "4"],
        ["cy", "", ""],
    ]
    assert "lines: 2 graded" in said and "cy: " in said
    shutil.rmtree(week.root / "release/lines")
    rows, said = term()
    assert rows[2] == ["ada", "5", ""] and "Left blank" in said


def test_an_upload_from_a_windows_roster_keeps_its_letters(week):
    roster = CANVAS.replace("Ada Lee", "Łukasz Żak").encode("cp1250")
    entries = {"żakłukasz_1_9_hw.ipynb": week.right}
    assert "--encoding" in week.collect(entries, roster=roster, status=1)
    week.collect(entries, "--encoding", "windows-1250", roster=roster)
    week.run("grade")
    assert week.export()[2][0] == "Łukasz Żak"
    assert week.export("--roster", "roster.csv", "--encoding", "cp1250")[2][0] == "Łukasz Żak"


@pytest.mark.parametrize(
    "words",
    [
        ("export", "--output", "gradebook.db"),
        ("export", "--output", "in.zip"),
        ("export", "--output", "roster.csv"),
        ("export", "--output", "marks.xlsx"),
        ("export", "--output", "out.csv", "--column", "Essay"),
        ("gradescope", "--output", "in.zip"),
        ("collect", "in.zip", "--assign", "11=nobody"),
        ("deadline", *DUE, "--student", "ada@x.edu"),
        ("deadline", "--timezone", "UTC", "--student", "ada@x.edu", "--handed-in", "soon"),
    ],
)
def test_a_command_that_refuses_has_changed_nothing(week, words):
    week.collect({ADA: week.right}, roster=table(row(time=on(2))))
    files = [week.root / "in.zip", week.root / "roster.csv"]
    before = week.state(), [file.read_bytes() for file in files]
    week.run(*words, status=1)
    assert (week.state(), [file.read_bytes() for file in files]) == before
    assert not (week.root / "out.csv").exists()


def test_a_read_only_course_exports_with_a_new_extension(week, tmp_path, monkeypatch):
    week.run("deadline", *DUE)
    week.collect({ADA: week.right}, roster=table(row(time=on(2))))
    week.run("grade")
    status = f"Submitted for grading - Extension granted until: {on(5)}"
    fresh = save(tmp_path / "fresh.csv", table(row(time=on(2), status=status)))
    before = week.state()
    make_read_only(week.root, monkeypatch)
    week.run("export", "--output", tmp_path / "up.csv", "--roster", fresh)
    assert ",50," in (tmp_path / "up.csv").read_text()
    assert "loses 0.5" in week.run("deadline") and week.state() == before
