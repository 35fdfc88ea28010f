"""What format 1 stored about submissions still says the same."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from autograde.model.course import Course
from autograde.model.graded import finding_of
from autograde.record.assignments import load_assignment
from autograde.record.gradebook import open_gradebook
from autograde.record.results import class_results
from autograde.record.work import GradedWork
from tests.courses import exported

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
