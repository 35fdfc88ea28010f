"""A roster gives the same students and column however a spreadsheet saved it."""

import csv
import io
import shutil

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograde.lms.roster import read_roster
from autograde.support.errors import CannotRun
from tests.courses import save

ROSTERS = {
    "Canvas": [
        ["Student", "ID", "SIS Login ID", "Section", "Lab (7)"],
        ["    Points Possible", "", "", "", "10.00"],
        ["Ray, Zoé", "11", "007", "A", ""],
    ],
    "Moodle": [
        ["Identifier", "Full name", "Username", "Grade", "Maximum Grade", "Last modified (grade)"],
        ["Participant 5", "Zoé Ray", "007", "", "10,00", "-"],
    ],
    "Blackboard": [
        ["Last Name", "First Name", "Username", "Lab [Total Pts: 10 Score] |6"],
        ["Ray", "Zoé", "007", "Needs Grading"],
    ],
    "Brightspace": [
        [
            *("Username", "Last Name", "First Name"),
            *("Lab Points Grade <Numeric MaxPoints:10>", "End-of-Line Indicator"),
        ],
        ["#007", "Ray", "Zoé", "", "#"],
    ],
}
POLISH = "username,name\nlz,Łukasz Żak\n"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    lms=st.sampled_from(list(ROSTERS)),
    separator=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    case=st.sampled_from([str, str.lower, str.upper]),
    above=st.sampled_from([[], [["Marks, autumn"]], [["Marks", "", ""], []]]),
    between=st.sampled_from([[], [[]], [["", "", ""]]]),
)
def test_saved_again(tmp_path_factory, lms, separator, line_end, encoding, case, above, between):
    header, *rows = ROSTERS[lms]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(
        [*above, list(map(case, header)), *between, *rows, *between]
    )
    path = save(tmp_path_factory.getbasetemp() / "roster.csv", text.getvalue().encode(encoding))
    roster = read_roster(path, "hw", "windows-1252")
    assert roster.lms.name == lms
    assert [(p.username, p.name) for p in roster.people("hw")] == [("007", "Zoé Ray")]
    assert [column.points for column in roster.lms.columns(roster.table)] == [10]


@pytest.mark.parametrize("saved_as", ["cp1250", "utf-8", "utf-16"])
def test_a_named_encoding_serves_only_a_file_that_is_not_unicode(tmp_path, saved_as):
    path = save(tmp_path / "roster.csv", POLISH.encode(saved_as))
    assert read_roster(path, "hw", "windows-1250").people("hw")[0].name == "Łukasz Żak"


def test_an_unknown_encoding_is_named(tmp_path):
    with pytest.raises(CannotRun, match="'polish', which is no encoding"):
        read_roster(save(tmp_path / "roster.csv", POLISH.encode("cp1250")), "hw", "polish")


@pytest.mark.parametrize("lms", ROSTERS)
def test_a_workbook_with_numbers_a_title_and_a_sheet_of_notes(tmp_path, lms):
    book = openpyxl.Workbook()
    book.active.append(["Notes to self"])
    sheet = book.create_sheet()
    for row in [["Marks"], [], *ROSTERS[lms]]:
        sheet.append([{"007": 7, "11": 11.0, "10.00": 10, "": None}.get(c, c) for c in row])
    for cell in sheet[sheet.max_row]:
        if cell.value == 7:
            cell.number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    roster = read_roster(tmp_path / "roster.xlsx", "hw")
    assert [(p.username, p.name) for p in roster.people("hw")] == [("007", "Zoé Ray")]
    assert [column.points for column in roster.lms.columns(roster.table)] == [10]


@pytest.mark.parametrize(
    "content, message",
    [
        (b"PK\x03\x04", "no sound .xlsx workbook"),
        ("Vorname;Nachname\nZoé;Ray\n", "English headings"),
        (b"\xd0\xcf\x11\xe0", "old Excel workbook"),
        (POLISH.encode("cp1250"), "not UTF-8 or UTF-16.*CSV UTF-8.*xlsx.*--encoding"),
        (POLISH.encode("utf-16-le"), "not UTF-8 or UTF-16"),
        ("username,name\n", "no students"),
        ("username,name\nada,Byron, Ada\n", "line 2 has more cells"),
        ("username,name\nada,Ada Byron\nADA,Ada King\n", "another row would also be filed as"),
        ("Student,ID,Section\nRay,4.1E+04,A\n", "not a whole number"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(tmp_path, content, message):
    with pytest.raises(CannotRun, match=message):
        read_roster(save(tmp_path / "roster.csv", content), "hw")


def test_a_table_of_sections_does_not_take_the_place_of_the_lms_roster(week):
    gradebook = "Student,ID,SIS Login ID,Section,hw (7)\nPoints Possible,,,,7\nAda Lee,41,ada,A,"
    shutil.copytree(week.root / "source/hw", week.root / "source/hw2")
    week.run("release", assignment="hw2")
    work = {"leeada_41_900_hw.ipynb": week.right}
    week.collect(work, roster=gradebook)
    week.run(
        "markers", "--roster", week.save("labs.csv", "username,section\nbo,B"), assignment=None
    )
    assert "Collected (1): ada" in week.run("collect", "in.zip", assignment="hw2")
