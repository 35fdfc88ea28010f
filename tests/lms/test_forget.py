"""`rsq forget` leaves no trace of one student, and their classmates as they were."""

import zipfile

import pytest

from tests.courses import (
    answer,
    exported,
    filled_in,
    graded,
    hand_in,
    make_course,
    read_only,
    rsq_here,
    save,
)
from tests.lms.worksheets import DUE, on, row, table
from tests.review.marker import Marker

ROSTER = table(row("Zyxwv Quux", 11, on(1)), row("Bo Kim", 12, on(1)))
ZYXWV = "zyxwv@x.edu"


def traces(root):
    files = (path for path in root.rglob("*") if path.is_file())
    named = [path for path in root.rglob("*") if "zyxwv" in path.name.lower()]
    return named + [path for path in files if b"zyxwv" in path.read_bytes().lower()]


@pytest.fixture
def busy(week):
    work = {
        "Zyxwv Quux_11_assignsubmission_file/hw.ipynb": week.half,
        "Bo Kim_12_assignsubmission_file/hw.ipynb": week.right,
    }
    week.collect(work)  # which files it under the download's name at first
    week.collect(work, "--assign", f"11={ZYXWV}", roster=ROSTER)
    week.run("deadline", *DUE)
    week.run("deadline", "--student", ZYXWV, "--waive")
    week.run("deadline", "--student", ZYXWV, "--extend", "1d", assignment=None)
    week.run("grade")
    with Marker.at(week.root, "hw") as marker:
        marker.give(ZYXWV, points=1, note="Well put, Zyxwv. " * 400)
    week.export(), week.run("report"), week.run("feedback", "--zip", "back.zip")
    return week


def test_it_lists_first_and_then_removes_all_but_the_instructors_own_files(busy):
    before = busy.state()
    said = busy.run("forget", ZYXWV.upper(), assignment=None)
    assert all(each in said for each in (f"submitted/{ZYXWV}", "out.csv", "back.zip", "--yes"))
    assert busy.state() == before

    said = busy.run("forget", ZYXWV, "--yes", assignment=None, status=3)
    assert said.endswith("edit or delete:\n  in.zip\n  roster.csv\n")
    assert sorted(path.name for path in traces(busy.root)) == ["in.zip", "roster.csv"]
    assert [(cells[1], cells[4]) for cells in busy.export()[1:]] == [("Bo Kim", "50")]
    assert "no student" in busy.run("forget", ZYXWV, assignment=None, status=1)


def test_a_copy_of_their_work_stays_held(tmp_path):
    own = "import own_numbers\nfrom rsq_helpers.personal import Personal\n"
    cells = [
        answer("id", "name = 'instructor'"),
        read_only("own", f"{own}my = Personal(name, own_numbers)"),
        answer("sum", "x = 4"),
        graded("test", "assert x == 4"),
    ]
    save(tmp_path / "source/hw/own_numbers.py", "def n(draw): return draw.integer(1, 99)")
    make_course(tmp_path, cells)
    for student in ("zyxwv", "cy"):
        hand_in(tmp_path, student, filled_in(tmp_path, {"id": "name = 'zyxwv'", "sum": "x = 4"}))
    rsq_here(tmp_path, "grade", "hw", status=3)
    assert "submitted/cy/hw/hw.ipynb" in rsq_here(tmp_path, "forget", "zyxwv", "--yes", status=3)
    (found,) = exported(tmp_path, status=3).values()
    assert found["score"] == "" and "belongs to a former student" in found["notes"]


def test_a_classmate_whose_name_has_their_id_in_it_still_gets_feedback(week):
    entries = ["Ada Byron_11_assignsubmission_file/", "Sam Lee_12_assignsubmission_file/"]
    week.collect({f"{entry}hw.ipynb": week.right for entry in entries}, "--assign", "11=lee")
    week.run("grade")
    week.run("forget", "lee", "--yes", assignment=None, status=3)
    week.run("feedback", "--zip", "back.zip")
    assert zipfile.ZipFile(week.root / "back.zip").namelist() == [f"{entries[1]}hw.html"]


def test_a_partner_keeps_no_trace_of_the_entry_that_they_sent(week):
    work = {"Zyxwv Quux_11_assignsubmission_file/hw.ipynb": week.right}
    week.collect(work, "--assign", f"11={ZYXWV},bo@x.edu", roster=ROSTER)
    week.run("forget", ZYXWV, "--yes", assignment=None, status=3)
    assert sorted(path.name for path in traces(week.root)) == ["in.zip", "roster.csv"]
