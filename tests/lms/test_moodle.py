"""What a grading worksheet says about times, extensions and the marks that Moodle will take.

Right work earns 5 of 7, which is 50 of Moodle's 70, and half-right work earns 20."""

import pytest

from tests.lms.worksheets import DUE, GERMAN, HEADER, on, row, table

ADA = "Ada Lee_11_assignsubmission_file/hw.ipynb"
EXTENDED = f"Submitted for grading - Extension granted until: {on(5, '11:59 PM')} -  - "


def mark(week, *options, status=0):
    header, *rows = week.export(*options, status=status)
    return rows[0][header.index("Grade")] if rows else None


def collect(week, work, time, **cells):
    return week.collect({ADA: work}, roster=table(row(time=time, **cells)))


def test_the_worksheets_times_decide_which_version_counts(week):
    collect(week, week.right, on(2))
    assert "older does not count" in collect(week, week.half, on(1))
    assert week.filed("ada@x.edu")["hw.ipynb"] == week.right
    collect(week, week.half, on(3))  # she goes back to the first version
    assert week.filed("ada@x.edu")["hw.ipynb"] == week.half
    collect(week, week.right, on(2))
    week.collect({ADA: week.right})
    week.run("deadline", *DUE)
    assert week.filed("ada@x.edu") == {
        "hw.ipynb": week.half,
        "timestamp.txt": "2027-02-03 10:00:00.000000 UTC",
    }
    week.run("grade")
    assert mark(week) == "16"


def test_new_work_with_an_old_worksheet_waits_for_its_time(week):
    week.run("deadline", *DUE)
    collect(week, week.half, on(1))
    assert "new grading worksheet" in week.collect({ADA: week.right})
    week.run("grade", status=3)
    collect(week, week.right, on(2))
    week.run("grade")
    assert mark(week) == "45"


@pytest.mark.parametrize("deadline_first", [True, False])
def test_an_extension_in_the_status(week, deadline_first):
    if deadline_first:
        week.run("deadline", *DUE)
    collect(week, week.right, on(6), status=EXTENDED)
    if not deadline_first:
        week.run("deadline", *DUE)
    week.run("grade")
    assert mark(week) == "45"  # one day after the 5th, not five after the 1st
    said = week.run("deadline", "--due", "2027-02-03 23:59")
    assert "ada@x.edu: Fri 2027-02-05 23:59" in said


def test_a_persons_extension_stands_until_moodle_grants_a_longer_one(week):
    week.run("deadline", *DUE)
    collect(week, week.right, on(4))
    week.run("grade")
    week.run("deadline", "--student", "ada@x.edu", "--extend", "1d")
    collect(week, week.right, on(4))
    assert mark(week) == "40"
    fresh = week.save("fresh.csv", table(row(time=on(4), status=EXTENDED)))
    assert mark(week, "--roster", fresh) == "50"
    week.run("deadline", "--student", "ada@x.edu", "--extend", "0")
    collect(week, week.right, on(4), status=EXTENDED)
    assert mark(week, status=3) == "35"  # with a call for a fresh worksheet


def test_overrides_later_and_earlier(week):
    header = [*HEADER[:4], "Allow submissions from", "Due date", "Cut-off date", *HEADER[4:]]
    rows, entries = [], {}
    for number, (name, due, day) in enumerate([("A", 2, 3), ("B", 3, 3), ("C", 1, 2)], 1):
        cells = row(f"{name} Lee", number, on(day))
        rows.append([*cells[:4], "", on(due, "11:59 PM"), "", *cells[4:]])
        entries[f"{name} Lee_{number}_assignsubmission_file/hw.ipynb"] = week.right
    week.collect(entries, roster=table(*rows, header=header))
    week.run("deadline", *DUE[2:], "--due", "2027-02-02 23:59")
    week.run("grade")
    assert [cells[4] for cells in week.export()[1:]] == ["45", "50", "45"]


def test_an_extension_that_cannot_be_read_holds_only_late_work(week):
    status = "Bidalita - Epearen luzapena eman da ostirala, 2027(e)ko otsailaren 5(e)an, 23:59 arte"
    week.run("deadline", *DUE)
    collect(week, week.right, on(1), status=status)
    week.run("grade")
    collect(week, week.half, on(3), status=status)
    assert "otsailaren" in week.run("grade", status=3)
    assert mark(week, status=3) is None
    week.run("deadline", "--student", "ada@x.edu", "--extend", "1d")
    assert mark(week) == "18"


def test_late_anywhere_in_the_status_and_a_draft(week):
    status = "Draft (not submitted) - 2 days 1 hour late - Submission changes not allowed - "
    said = collect(week, week.right, "-", status=status)
    assert "never submitted (1): ada@x.edu" in said and "marks it late" in said
    week.run("grade")
    assert "draft" in week.export("--plain")[1][11]


def test_a_corrected_mark_keeps_its_date_and_asks_for_a_fresh_worksheet(week):
    collect(week, week.right, on(2))
    week.run("grade")
    assert week.export()[1][4::4] == ["50", "-"]
    week.run("deadline", *DUE)
    week.run("grade")
    assert "Download a fresh worksheet" in week.run("export", "--output", "out.csv", status=3)
    assert week.export(status=3)[1][4::4] == ["45", "-"]
    fresh = week.save("fresh.csv", table(row(time=on(2), grade="50.00", graded=on(8))))
    assert week.export("--roster", fresh)[1][4::4] == ["45", on(8)]


def test_a_mark_that_rsq_did_not_write_is_named_and_a_later_one_is_kept(week):
    collect(week, week.right, on(1), grade="10.00", graded=on(2))
    week.run("grade")
    assert "rsq did not write (1): ada@x.edu (10.00)" in week.run("export", "--output", "out.csv")
    fresh = week.save("fresh.csv", table(row(time=on(1), grade="65.00", graded=on(8))))
    said = week.run("export", "--output", "out.csv", "--roster", fresh, status=3)
    assert "changed in Moodle" in said and "ada@x.edu (65.00)" in said
    assert mark(week, "--roster", fresh, status=3) == "65.00"
    assert (
        mark(week, "--roster", week.save("fresh.csv", table(row(time=on(1), graded=on(8))))) == "50"
    )


@pytest.mark.parametrize(
    "cells, options, reason",
    [
        ({"changeable": "No"}, (), "locked in Moodle (1): ada@x.edu"),
        ({}, ("--out-of", "140"), "outside Moodle's range, 0 to 70 (1): ada@x.edu"),
        ({"time": on(9)}, (), "handed in again since rsq collect (1): ada@x.edu"),
    ],
)
def test_a_mark_that_would_be_dropped_or_wrong_is_not_reported_as_written(
    week, cells, options, reason
):
    collect(week, week.right, on(2))
    week.run("grade")
    fresh = week.save("fresh.csv", table(row(**{"time": on(2)} | cells)))
    said = week.run("export", "--output", "out.csv", "--roster", fresh, *options, status=3)
    assert reason in said and "marks for 0" in said


def test_a_later_attempt_with_no_notebook_does_not_keep_the_mark_back(week):
    collect(week, week.right, on(1))
    week.collect({ADA.replace("ipynb", "pdf"): "%PDF"}, roster=table(row(time=on(2))))
    week.run("grade")
    assert mark(week) == "50"


def test_in_german_marks_go_back_under_the_files_own_headings(week):
    cells = ["Teilnehmer/in11", "Ada Lee", "ada@x.edu", "Zur Bewertung abgegeben - 1 Tag zu spät"]
    cells += ["7,00", "70,00", "Ja", "Dienstag, 2. Februar 2027, 20:10"]
    week.run("deadline", *DUE[:4], "--per-day", "5%")
    week.collect({ADA: week.right}, roster=table([*cells, cells[-1]], header=GERMAN))
    week.run("grade")
    assert [row[0] for row in week.export("--plain")[1:]] == ["ada@x.edu"]
    # Moodle's importer reads only English dates, and takes any other for stale.
    assert week.export() == [GERMAN, [*cells[:4], "47,5", *cells[5:], "2027-02-02 20:10"]]


def test_a_table_that_was_not_understood_enrols_no_one(week):
    roster = "ID,Nom complet,Note\nParticipant 11,Ada Lee,\nParticipant 12,Bo Kim,\n"
    assert "enrolled no one" in week.collect({ADA: week.right}, roster=roster, status=3)
    assert week.export("--plain")[1:] == []
