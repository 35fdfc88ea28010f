"""From each LMS's download and roster to its upload."""

import io
import json
import sqlite3
import zipfile

import pytest

from autograde.lms.feedback_zip import write_feedback_zip
from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from autograde.record.outputs import Output
from tests.courses import RIGHT, answer, filled_in, graded, nbgrader, notebook, rsq, save, shared

CANVAS = """Student;ID;SIS User ID;SIS Login ID;Section;Quiz (1);hw (2)
    Points Possible;;;;;5,00;10,00
Ray, Zoé;11;007;zray;A;4,00;
Lee, Sam;12;008;slee;A;;
Lee, Sam;13;009;slee2;A;;6,00
Student, Test;99;;0f0f;A;;
"""
MOODLE = """Identifier,Full name,Email address,Status,Grade,Maximum Grade,\
Last modified (submission),Last modified (grade)
Participant 5,Pat O'Neil,pat@x.edu,Submitted,,70.00,"Tuesday, 6 October 2026, 9:05 AM",-
"""
DUE = ("--due", "2026-10-05 23:59", "--timezone", "America/New_York", "--per-day", "10%")


def test_canvas(week):
    said = week.collect(
        {
            "rayzoé_11_101_hw-1.ipynb": week.right,
            "rayzoé_11_104_timestamp.txt": "2000-01-01",
            "leesam_LATE_12_102_Copy of hw.ipynb": week.half,
            "studenttest_99_103_hw.ipynb": week.right,
            "__MACOSX/._x": "",
        },
        roster=CANVAS,
    )
    assert "Missing (1): slee2" in said and "a test account" in said and "gives no time" in said
    assert week.filed("zray") == {"hw.ipynb": week.right}
    assert len(week.export(separator=";")) == 2  # ungraded work gets no mark
    week.run("grade")
    assert [row[3:] for row in week.export(separator=";")[2:]] == [
        ["zray", "A", "7,14"],
        ["slee", "A", "2,86"],
    ]
    whole = week.export("--roster", "roster.csv", separator=";")
    assert [row[5:] for row in whole[2:5]] == [["4,00", "7,14"], ["", "2,86"], ["", "6,00"]]

    week.run("deadline", *DUE)
    assert week.export("--plain", status=3)[1][:3] == ["slee", "needs a person", ""]
    week.run("deadline", "--student", "slee", "--handed-in", "2026-10-07 08:00")
    week.run("deadline", "--student", "slee2", "--extend", "2d")
    week.run("grade")
    assert [row[:3] for row in week.export("--plain")[1:3]] == [
        ["slee", "graded", "1.6"],
        ["slee2", "not handed in", ""],
    ]


@pytest.mark.slow
def test_moodle_with_a_penalty_that_stock_nbgrader_shares(week):
    week.collect({"Pat ONeil_5_assignsubmission_file/hw.ipynb": week.right}, roster=MOODLE)
    week.run("deadline", *DUE)
    assert week.filed("pat@x.edu")["timestamp.txt"] == "2026-10-06 13:05:00.000000 UTC"
    nbgrader(week.root, "autograde", "hw")
    query = "select late_submission_penalty from submitted_notebook"
    assert sqlite3.connect(week.root / "gradebook.db").execute(query).fetchall() == [(0.5,)]
    assert week.export()[1][4] == "45"
    week.run("deadline", "--grace", "10h")
    assert week.export(status=3)[1][4] == "50"  # the worksheet may have been uploaded by now


def test_blackboard_without_receipts(week):
    names = [f"Lab_1_{user}_attempt_2026-10-05-18-00-00_hw.ipynb" for user in ("a_b", "ab")]
    assert "Collected (2): a_b, ab" in week.collect(dict.fromkeys(names, week.right))


def test_brightspace_asks_about_namesakes(week):
    roster = (
        "Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:7>,"
        "End-of-Line Indicator\n#s1,Lee,Sam,,#\n#s2,Lee,Sam,,#\n"
    )
    entries = {
        "71-8 - Sam Lee - Oct 5, 2026 926 AM/hw.ipynb": week.half,
        "71-8 - Sam Lee - Oct 5, 2026 1015 PM/hw.ipynb": week.right,
    }
    assert "could be s1 or s2. Add: --assign 71=" in week.collect(entries, roster=roster, status=3)
    week.collect(entries, "--assign", "71=s1")
    week.run("grade")
    week.collect(entries, "--assign", "71=s2")  # the wrong student keeps no mark
    week.run("grade")
    assert week.export()[1:] == [["#s2", "Lee", "Sam", "5", "#"]]


def test_gradescope_download_with_a_canvas_roster(week):
    index = (
        "submission_4:\n  :submitters:\n  - :name: Z\n    :sid: 007\n"
        "  :created_at: 2026-10-06 03:10:00.000000000 Z\n"
    )
    entries = {"export/submission_metadata.yml": index, "export/submission_4/hw.ipynb": week.right}
    week.collect(entries, roster=CANVAS)
    assert week.filed("zray")["timestamp.txt"] == "2026-10-06 03:10:00.000000 UTC"
    week.run("grade")
    assert week.export(separator=";")[2][-1] == "7,14"


def test_collecting_again_loses_nothing(week):
    week.collect({"rayzoé_11_200_hw.ipynb": week.right})
    week.collect({"rayzoé_11_200_hw.ipynb": week.right}, roster=CANVAS)
    assert [path.parent.name for path in week.root.glob("submitted/*/hw")] == ["zray"]
    (week.root / "submitted/zray/hw/hw.ipynb").write_text("mended")
    week.collect({"rayzoé_11_200_hw.ipynb": week.right})
    assert "older" in week.collect({"rayzoé_11_100_hw.ipynb": week.half})
    assert week.filed("zray") == {"hw.ipynb": "mended"}
    week.collect({"rayzoé_11_300_hw-2.ipynb": week.half})
    assert (week.root / "submitted/zray/hw.attempts/2/hw.ipynb").read_text() == "mended"


def test_another_assignments_download_displaces_nothing(week):
    cells = [answer("slope", "slope = 3"), graded("test_slope", "assert slope == 3", 1)]
    save(week.root / "source/lines/lines.ipynb", notebook(cells))
    rsq(week.root, "release", "lines")
    other = json.dumps(filled_in(week.root, {"slope": "slope = 3"}, "lines"))
    week.collect({"rayzoé_11_1_hw.ipynb": week.right}, roster=CANVAS)
    entries = {"rayzoé_11_7_work.ipynb": other, "leesam_12_8_work.ipynb": other}
    assert "holds work on lines" in week.collect(entries, status=1)
    assert week.filed("zray") == {"hw.ipynb": week.right}
    one_students_slip = {"leesam_12_8_work.ipynb": other, "leesam_13_9_hw.ipynb": week.half}
    assert "Collected (2)" in week.collect(one_students_slip)


def test_another_assignments_worksheet_is_neither_filled_in_nor_remembered(week):
    entries = {"Pat ONeil_5_assignsubmission_file/hw.ipynb": week.right}
    week.collect(entries, roster=MOODLE)
    week.run("grade")
    last_weeks = MOODLE.replace("Participant 5", "Participant 2")
    assert "another assignment's" in week.collect(entries, roster=last_weeks, status=1)
    said = week.run("export", "--output", "out.csv", "--roster", "roster.csv", status=1)
    assert "another assignment's" in said
    assert week.export()[1][0] == "Participant 5"


def test_a_file_sent_again_by_email_is_as_late_as_the_damaged_one(week):
    week.collect({"Pat ONeil_5_assignsubmission_file/hw.ipynb": "{"}, roster=MOODLE)
    week.run("deadline", *DUE)
    week.collect({"pat.ipynb": week.right})
    week.run("grade")
    assert week.export()[1][4] == "45"  # 5 of 7 is 50 of 70, less a tenth


def test_canvas_late_marker_outlasts_an_emailed_file_until_a_time_is_given(week):
    entries = {"rayzoé_LATE_11_1_hw.ipynb": "{"}
    week.collect(entries, roster=CANVAS)
    week.run("deadline", *DUE)
    week.collect({"zray.ipynb": week.right})
    week.run("grade", status=3)
    assert "--student zray --handed-in" in week.run("export", "--output", "out.csv", status=3)
    said = week.run("deadline", "--student", "zray", "--handed-in", "2026-10-07 08:00")
    assert "Lateness unknown" not in said + week.collect(entries)
    week.run("grade")
    assert week.export("--plain")[3][:3] == ["zray", "graded", "4"]


def test_plain_folder_with_an_inner_zip_and_a_formula_for_a_name(week):
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("work/hw.ipynb", week.half)
    entries = {"all/hw_ada.ipynb": week.right, "all/bo.zip": inner.getvalue()}
    week.collect(entries, roster="username,last name\nada,=1+1\nbo,B\n")
    assert week.filed("bo") == {"hw.ipynb": week.half}
    assert week.export()[1][:5] == ["ada", "not graded yet", "", "7", "'=1+1"]


@pytest.mark.parametrize("name", ["../ada.ipynb", "/ada.ipynb", "a\\..\\..\\b.ipynb"])
def test_an_entry_outside_the_folder_is_refused(week, name):
    assert "points outside" in week.collect({name: "", "bo.ipynb": week.right}, status=1)
    assert not (week.root / "submitted").exists()


def test_a_roster_saved_again_by_a_spreadsheet(week):
    roster = ("Marks\n\n" + CANVAS.lower().replace(";", "\t") + "\t\t\n").encode("cp1252")
    week.collect({"rayzoé_11_1_hw.ipynb": week.right}, "--encoding=cp1252", roster=roster)
    assert week.export("--plain")[3][4:6] == ["ray", "zoé"]


def test_an_excused_or_half_marked_students_cell_is_left_alone(week):
    written = json.dumps(filled_in(week.root, RIGHT | {"meaning": "A share."}))
    entries = {"rayzoé_11_1_hw.ipynb": week.right, "leesam_13_2_hw.ipynb": written}
    week.collect(entries, roster=CANVAS.replace("4,00;", "4,00;EX"))
    week.run("grade")
    said = week.run("export", "--output", "out.csv")
    assert "excused in the LMS (1): zray" in said and "awaiting hand marks (1): slee2" in said
    whole = week.export("--roster", "roster.csv", separator=";")
    assert [row[-1] for row in whole[2:5]] == ["EX", "", "6,00"]


def test_an_unclear_column_is_not_guessed(week):
    week.collect({"rayzoé_11_1_hw.ipynb": week.right}, roster=CANVAS.replace("hw (", "Lab ("))
    assert "Quiz (1)\n  Lab (2)" in week.run("export", "--output", "out.csv", status=1)
    assert week.export("--column", "lab", separator=";")[0][-1] == "Lab (2)"


@pytest.mark.parametrize(
    "roster",
    [
        *("canvas-gradebook.csv", "moodle-worksheet.csv", "blackboard-original-gradebook.xls"),
        *("brightspace-gradebook.csv", "gradescope-grades.csv"),
    ],
)
def test_the_example_downloads(week, roster):
    lines = shared(f"lms/{roster.split('-')[0]}-entries.txt").read_text().splitlines()
    rows = [line.split("\t") for line in lines if line[0] != "#"][1:]
    assign = ["--assign=73004=stestwell", "--assign=73005=stestwell2"] * ("bright" in roster)
    week.collect({row[0]: row[0] for row in rows}, "--roster", shared(f"lms/{roster}"), *assign)
    for entry, student, role, _ in rows:
        if role in ("grade", "superseded"):
            assert (entry in week.filed(student).values()) == (role == "grade")


@pytest.mark.parametrize(
    "start",
    ["ray_LATE_11_5_", "Zoé Ray_5_assignsubmission_file/", "7-8 - Zoé Ray - Oct 5, 2026 926 AM/"],
)
def test_feedback_goes_back_under_the_name_that_came(week, start):
    week.collect({f"{start}hw.ipynb": week.right}, roster=CANVAS)
    save(week.root / "feedback/zray/hw/hw.html", "page")
    course = Course(week.root)
    output = Output(course, "feedback", week.root / "back.zip")
    write_feedback_zip(load_assignment(course, "hw"), ["zray", "slee"], output, lambda _: {})
    assert zipfile.ZipFile(week.root / "back.zip").namelist() == [f"{start}hw.html"]
