"""Right work earns 5 automatic marks, and 2 more by hand where a test gives them."""

from datetime import date, datetime, timedelta

import openpyxl
import pytest
from nbgrader.api import Gradebook

from autograde.commands.cli import build_parser
from autograde.lms.times import typed_length, typed_time, typed_zone
from autograde.record.due_dates import load_opening_time
from autograde.support.errors import CannotRun
from tests.courses import RIGHT, filled_in, hand_in, nbgrader, save
from tests.lms import worksheets

# Clocks in New York go back on 1 November, so this is 03:59 UTC on that day.
DUE = ("--due", "2026-10-31 23:59", "--timezone", "America/New_York")


def hand_in_at(week, times, answers=RIGHT):
    for student, utc in times.items():
        notebook = hand_in(week.root, student, filled_in(week.root, answers))
        save(notebook.with_name("timestamp.txt"), f"{utc} UTC")
    week.run("grade")


def scores(week):
    return {row[0]: row[2] for row in week.export()[1:]}


def gradebook(week):
    return Gradebook(f"sqlite:///{week.root / 'gradebook.db'}")


def test_grace_days_begun_and_the_cap(week):
    week.run("deadline", *DUE, "--grace", "15m", "--per-day", "10%", "--cap", "30")
    expected = {
        "on_time": ("2026-11-01 03:59:00", "5"),
        "in_grace": ("2026-11-01 04:14:00", "5"),
        "past_grace": ("2026-11-01 04:14:01", "4.5"),
        "one_day": ("2026-11-02 03:59:00", "4.5"),
        "second_day": ("2026-11-02 03:59:01", "4"),
        "capped": ("2026-12-01 00:00:00", "3.5"),
    }
    hand_in_at(week, {student: utc for student, (utc, _) in expected.items()})
    assert scores(week) == {student: score for student, (_, score) in expected.items()}


def test_the_penalty_takes_its_share_of_hand_marks_given_later(week):
    week.run("deadline", *DUE, "--per-day", "10%")
    hand_in_at(week, {"ada": "2026-11-02 12:00:00"}, RIGHT | {"meaning": "A share."})
    assert scores(week) == {"ada": ""}
    with gradebook(week) as book:
        grade = book.find_grade("meaning", "hw", "hw", "ada")
        grade.manual_score, grade.needs_manual_grade = 2, False
        book.db.commit()
    assert scores(week) == {"ada": "5.6"}
    with gradebook(week) as book:
        assert book.find_submission_notebook("hw", "hw", "ada").late_submission_penalty == 1.4


def test_extensions_and_waivers_can_be_given_and_taken_back(week):
    hand_in_at(week, dict.fromkeys(["ada", "bo"], "2026-11-03 12:00:00"))
    week.run("deadline", *DUE, "--per-day", "10%")
    assert scores(week) == {"ada": "3.5", "bo": "3.5"}
    week.run("deadline", "--student", "ada", "--due", "2026-11-02 23:59")
    week.run("deadline", "--student", "bo", "--waive")
    assert scores(week) == {"ada": "4.5", "bo": "5"}
    with gradebook(week) as book:
        assert book.find_assignment("hw").duedate == datetime(2026, 11, 1, 3, 59)
        assert book.find_submission("hw", "ada").extension == timedelta(days=2, hours=1)
    week.run("deadline", "--student", "ada", "--extend", "0")
    week.run("deadline", "--student", "bo", "--no-waive")
    assert scores(week) == {"ada": "3.5", "bo": "3.5"}


def test_releasing_again_keeps_the_deadline(week):
    week.run("deadline", *DUE, "--per-day", "10%")
    week.run("release")
    said = week.run("deadline")
    assert "due Sat 2026-10-31 23:59 EDT" in said and "10%" in said


@pytest.mark.parametrize(
    "options, message",
    [
        (("--due", "2026-10-31 23:59"), "which time zone"),
        (("--per-day", "10%"), "needs a due date"),
        ((*DUE, "--per-day", "0.1"), "not a clear percentage"),
        (("--extend", "2d"), "--student"),
        (("--student", "nobody", "--waive"), "no student 'nobody'"),
    ],
)
def test_a_refused_setting_changes_nothing(week, options, message):
    assert message in week.run("deadline", *options, status=1)
    assert "No due date" in week.run("deadline")


@pytest.mark.parametrize(
    "text",
    ["2027-02-01 17:00", "2027/2/1 5pm", "1 February 2027 17:00", "2027-02-01T18:00+02:00"],
)
def test_spellings_of_one_time(text):
    assert typed_time(text, typed_zone("europe/paris")) == datetime(2027, 2, 1, 16)


@pytest.mark.parametrize("text", ["22/02/2027 09:15", "2/22/2027 9:15 AM", "22.02.2027 09:15"])
def test_a_spreadsheets_date_is_read_where_only_one_number_can_be_the_month(text):
    assert typed_time(text, "Europe/Paris") == datetime(2027, 2, 22, 8, 15)


@pytest.mark.parametrize(
    "text", ["01/02/2027", "22/02/27", "February 1", "2027-02-01 17:00 CST", "soon"]
)
def test_an_unclear_time_is_not_guessed(text):
    with pytest.raises(CannotRun, match="not one clear time"):
        typed_time(text, "UTC")


def test_lengths():
    assert typed_length("1d12h") == typed_length("36 hours") == timedelta(hours=36)
    with pytest.raises(CannotRun, match="not a length"):
        typed_length("2")


def test_an_opening_time_is_set_shown_and_removed(week):
    def stored():
        with gradebook(week) as book:
            return load_opening_time(book, "hw")

    week.run("deadline", *DUE, "--opens", "2026-10-24")
    assert stored() == datetime(2026, 10, 24, 4)
    assert "hw opens Sat 2026-10-24 00:00 EDT." in week.run("deadline")
    assert "due before it opens" in week.run("deadline", "--opens", "2026-11-05", status=1)
    assert stored() == datetime(2026, 10, 24, 4)
    assert "opens" not in week.run("deadline", "--opens", "none")
    assert stored() is None


def test_times_extensions_and_waivers_come_from_a_table(week):
    week.run("deadline", *DUE, "--per-day", "10%")
    hand_in_at(week, dict.fromkeys(["ada", "bo", "cy", "dan"], "2026-11-03 12:00:00"))
    book = openpyxl.Workbook()
    rows = [
        ["Late work"],
        ["Student", "Handed in", "Extension", "Due", "Waive", "Reason"],
        ["ADA", datetime(2026, 11, 1, 9)],
        ["bo", None, "1d"],
        ["cy", None, None, date(2026, 11, 3)],
        ["dan", None, None, None, "yes"],
    ]
    for row in rows:
        book.active.append(row)
    book.save(week.root / "late.xlsx")
    assert "not read: Reason." in week.run("deadline", "--table", "late.xlsx")
    week.run("grade")
    assert scores(week) == {"ada": "4.5", "bo": "4", "cy": "5", "dan": "5"}


@pytest.mark.parametrize(
    "last, cause",
    [
        ("zed;;1d", "no student 'zed'"),
        ("bo;01/02/2027;", "not one clear time"),
        ("bo;2025-11-03 09:00;", "Check its year"),
        ("bo;;2", "not a length"),
        ("Ada;;2d", "earlier row"),
    ],
)
def test_a_table_with_a_fault_names_its_line_and_changes_nothing(week, last, cause):
    week.run("deadline", *DUE)
    for student in ("ada", "bo"):
        hand_in(week.root, student, week.right)
    week.save("late.csv", f"student;handed_in;extend\nada;2026-11-01 09:00;1d\n{last}\n")
    before = week.state()
    said = week.run("deadline", "--table", "late.csv", status=1)
    assert "late.csv, line 3: " in said and cause in said and week.state() == before


@pytest.mark.slow
def test_a_standing_extension_applies_unless_the_assignments_own_is_longer(week):
    week.run("deadline", *DUE, "--per-day", "10%")
    hand_in_at(week, dict.fromkeys(["ada", "bo", "cy"], "2026-11-03 12:00:00"))
    both = ("--student", "ada", "--student", "bo")
    assert "bo: 1d" in week.run("deadline", *both, "--extend", "1d", assignment=None)
    week.run("deadline", "--student", "bo", "--extend", "2d")
    assert scores(week) == {"ada": "4", "bo": "4.5", "cy": "3.5"}
    nbgrader(week.root, "autograde", "hw", "--force", "--student", "ada")
    with gradebook(week) as book:
        assert book.find_submission("hw", "ada").late_submission_penalty == 1
    week.run("deadline", *both, "--extend", "0", assignment=None)
    assert scores(week) == {"ada": "3.5", "bo": "4.5", "cy": "3.5"}


@pytest.mark.parametrize(
    "options", [("--cap", "10", "--cap", "20"), ("--student", "ada", "--waive", "--no-waive")]
)
def test_no_repeated_option_is_dropped_in_silence(capsys, options):
    with pytest.raises(SystemExit, match="2"):
        build_parser().parse_args(["deadline", "hw", *options])
    assert "is given twice" in capsys.readouterr().err


def test_several_students_are_graded_by_name(week):
    for student in ("ada", "bo", "cy"):
        hand_in(week.root, student, week.right)
    week.run("grade", "--student", "ada", "--student", "cy")
    assert scores(week) == {"ada": "5", "bo": "", "cy": "5"}


@pytest.mark.parametrize(
    ("assignment", "option"), [("hw", "--extend=2d"), ("hw", "--waive"), (None, "--extend=2d")]
)
def test_an_allowance_follows_work_to_the_name_that_a_later_roster_gives(week, assignment, option):
    work = {"Ada Lee_11_assignsubmission_file/hw.ipynb": week.right}
    week.collect(work)
    week.run("deadline", *worksheets.DUE)
    week.run("deadline", "--student", "Ada_Lee_11", option, assignment=assignment)
    week.collect(work, roster=worksheets.table(worksheets.row(time=worksheets.on(3))))
    week.run("grade")
    header, *rows = week.export("--plain")
    assert [(r[0], r[header.index("penalty")]) for r in rows] == [("ada@x.edu", "0")]
    assert "Ada_Lee_11" not in week.run("deadline")


def test_a_time_that_was_typed_follows_work_to_the_name_that_a_later_roster_gives(week):
    work = {"Ada Lee_11_assignsubmission_file/hw.ipynb": week.right}
    week.collect(work)
    week.run("deadline", *worksheets.DUE)
    week.run("deadline", "--student", "Ada_Lee_11", "--handed-in", "2027-02-01 12:00")
    week.collect(work, roster=worksheets.table(worksheets.row(time=worksheets.on(3))))
    assert week.filed("ada@x.edu")["timestamp.txt"].startswith("2027-02-01 12:00")
