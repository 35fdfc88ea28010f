"""What the earlier formats stored still says the same."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from autograde.model.course import Course
from autograde.model.graded import finding_of
from autograde.record.assignments import load_assignment
from autograde.record.basis import load_grades
from autograde.record.class_results import class_results
from autograde.record.gradebook import open_gradebook
from autograde.record.lms_files import load_assigned, load_exported
from autograde.record.mark_details import MarkDetails
from autograde.record.rubrics import load_items
from autograde.record.work import GradedWork
from tests.courses import exported, load, named, rsq_here, save

NAME = "ps2_r_squared"


def test_problems_doubts_and_ids(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), tmp_path)
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as database, database:
        database.executescript("""
            update rsq_grading set problem = 'Cut short.' where student = 'sim0002';
            update rsq_grading set doubts = '["Check."]', notes = '["Mended."]', id_used = ''
                where student = 'sim0001'""")
    rows = exported(tmp_path, NAME, status=3)
    assert rows["sim0002"]["notes"].startswith("Cut short.")
    assert rows["sim0001"]["notes"] == "Check. Mended. The work was done with a blank id."
    assert rows["sim0001"]["score"] == "29"  # it was final, and stays so


def test_graded_notebooks_give_their_slips(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), tmp_path)
    assignment = load_assignment(Course(tmp_path), NAME)
    with open_gradebook(assignment.course) as gradebook:
        results, work = class_results(gradebook, assignment), GradedWork(gradebook, assignment)
    cells = [cell for result in results for cell in work.cells(result, assignment.handouts[0])]
    slipped = [found for cell in cells if (found := finding_of(cell)) and found.verdict.slip]
    assert slipped and all(found.slips[0] == found.verdict for found in slipped)


def test_each_setting_of_format_2_finds_its_table(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_2.zip"), tmp_path)
    plain = [{"id": text, "points": 0, "text": text} for text in ("Correct.", "Neat.")]
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as database, database:
        grade, cell = database.execute(
            "select id, cell_id from grade where manual_score"
        ).fetchone()
        for scope, name, value in [
            (NAME, "deadline", {"per_day": 10, "waived": ["sim0002"]}),
            ("", "assigned in Brightspace", {"7": ["sim0001"], "8": ["sim0002"]}),
            (NAME, "assigned in Brightspace", {"8": []}),
            (NAME, "exported", {"11": ["-", "58", ""], "12": ["-", "", ""]}),
            (NAME, "overrides/sim0001", {f"{NAME}/mass_r2": "Typed in."}),
            (NAME, f"rubric/{NAME}/critique", {"format": 1, "items": plain}),
            (NAME, f"dropped/{cell}", {grade: 2.5}),
        ]:
            row = scope, name, json.dumps(value)
            database.execute("replace into rsq_setting values (?, ?, ?)", row)
    assert exported(tmp_path, NAME)["sim0002"]["score"] == "28"
    with open_gradebook(Course(tmp_path)) as gradebook:
        assert load_assigned(gradebook, NAME, "Brightspace") == {"7": ["sim0001"], "8": []}
        assert {n: row.known for n, row in load_exported(gradebook, NAME).items()} == {"11": ["58"]}
        assert MarkDetails(gradebook, NAME).reason("sim0001", (NAME, "mass_r2")) == "Typed in."
        items = load_items(gradebook, NAME, f"{NAME}/critique")
        assert [item.alternative for item in items] == [True, False]
        grades = (g for theirs in load_grades(gradebook, NAME).values() for g in theirs.values())
        assert [(g.id, g.earlier.score) for g in grades if g.earlier] == [(grade, 2.5)]


def test_a_mark_that_awaited_review_still_does(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_2.zip"), tmp_path)
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as database, database:
        database.execute("update grade set needs_manual_grade = 1 where manual_score")
    assert exported(tmp_path, NAME)["sim0002"]["status"] == "awaiting hand marks"
    rsq_here(tmp_path, "grade", NAME, "--force", "--student", "sim0002")
    assert exported(tmp_path, NAME)["sim0002"]["status"] == "awaiting hand marks"


def test_an_old_backup_gives_its_marks_to_no_answer_that_was_graded_later(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_2.zip"), tmp_path)
    for time, step in enumerate(("submitted", "autograded"), 4_000_000_000):
        work = load(path := tmp_path / step / f"sim0002/{NAME}/{NAME}.ipynb")
        named(work, "critique")["source"] += "\n# On second thoughts"
        os.utime(save(path, work), (time, time))
    rsq_here(tmp_path, "grade", NAME)
    assert exported(tmp_path, NAME)["sim0002"]["status"] == "awaiting hand marks"
