"""What Canvas does to names, groups and imports. Right work earns 50 of its 70."""

import io
import json
import zipfile

import pytest

from tests.courses import RIGHT, filled_in
from tests.lms.worksheets import DUE

ROSTER = """Student,ID,SIS Login ID,Section,hw (7)
Points Possible,,,,70
"Lee, Ada",1,ada,A,{cell}
"Kim, Bo",2,bo,B,{cell}
"""
BLANK = ROSTER.format(cell="")


def test_a_number_is_taken_off_a_name_only_if_the_code_wants_it_so(week):
    code = "import helper\n%run part-1.py\nopen('notes.txt')\nfor n in '12': open(f'v-{n}.py')"
    work = json.dumps(filled_in(week.root, RIGHT | {"sst": code}))
    sent = [
        "hw-3.ipynb",
        "helper-2.py",
        "part-1.py",
        "part-2.py",
        "notes-1.txt",
        "v-1.py",
        "v-2.py",
    ]
    entries = {f"leeada_1_{n}_{name}": work if n == 1 else "" for n, name in enumerate(sent, 1)}
    week.collect(entries, roster=BLANK)
    names = {"hw.ipynb", "helper.py", "part-1.py", "part-2.py", "notes.txt", "v-1.py", "v-2.py"}
    assert week.filed("ada").keys() == names


@pytest.mark.parametrize("names", [("leeada", "kimbo"), ("team", "team")])
def test_senders_who_share_a_file_get_one_page_that_names_nobody(week, names):
    for user, name in enumerate(names, 1):
        said = week.collect({f"{name}_{user}_9001_hw.ipynb": week.right}, roster=BLANK)
    assert "seems to be a group" not in said
    week.run("grade")
    assert "Send these members their own pages" in week.run("feedback", "--zip", "back.zip")
    with zipfile.ZipFile(io.BytesIO((week.root / "back.zip").read_bytes())) as archive:
        (page,) = map(archive.read, archive.namelist())
    assert b"Ada" not in page and b"Kim" not in page


@pytest.mark.parametrize("sender, cell", [("leeada_1", "N/A"), ("anon_xY3", "")])
def test_no_mark_is_reported_as_uploaded_while_grading_is_anonymous(week, sender, cell):
    entries, assign = {f"{sender}_9_hw.ipynb": week.right}, f"{sender.split('_')[1]}=ada"
    week.collect(entries, "--assign", assign, roster=ROSTER.format(cell=cell))
    week.run("grade")
    said = week.run("export", "--output", "out.csv", status=3)
    assert "Nothing to upload" in said and "Post the assignment's grades" in said
    assert week.export("--roster", week.save("posted.csv", BLANK))[2][-1] == "50"


def test_a_penalised_mark_comes_with_a_word_on_canvass_own_penalty(week):
    entries = {"leeada_LATE_1_9_hw.ipynb": week.right, "kimbo_2_8_hw.ipynb": week.right}
    week.collect(entries, roster=BLANK)
    week.run("deadline", *DUE)
    week.run("deadline", "--student", "ada", "--handed-in", "2027-02-02 10:00")
    week.run("grade")
    (line,) = [x for x in week.run("export", "--output", "out.csv").splitlines() if "Late Pol" in x]
    assert line.endswith("(1): ada")


def test_the_terms_table_has_names_sections_and_points(week):
    week.collect({"leeada_1_9_hw.ipynb": week.right}, roster=BLANK)
    week.run("grade")
    week.run("export", "--output", "term.csv", assignment=None)
    assert (week.root / "term.csv").read_text().splitlines() == [
        "student,hw,last_name,first_name,section,hw_max_score",
        "ada,5,Lee,Ada,A,7",
        "bo,,Kim,Bo,B,7",
    ]


def test_collecting_again_keeps_the_name_that_a_folder_was_given(week):
    entries = {"leeada_1_9_hw.ipynb": week.right}
    week.collect(entries), week.run("grade")
    (week.root / "submitted/leeada_1").rename(week.root / "submitted/ada")
    week.run("grade")
    assert "Already here (1): ada" in week.collect(entries)
