"""A course saved by each released format still opens whole. Never edit or remake these zips.

Each has three simulated students on a Blackboard roster, whose column is out of 74 = 2 x 37.
They deserve 26, 25 and 16 automatic marks, and got 3 by hand. The second is two days late at 10%
a day; so is the third, who has an extension. In format 2 the first also has a hold, for a
namesake in the gradebook, which a marker has settled. In format 3 the assignment also has an
opening time, and a fourth student has an extension for the term.
"""

import csv
import shutil
from pathlib import Path

import pytest

from tests.courses import exported, load, named, rsq_here, save, stored
from tests.review.marker import Marker

NAME = "ps2_r_squared"
SAVED = sorted(Path(__file__).parent.glob("*.zip"))
UPLOAD = {"sim0001": "58", "sim0002": "44.8", "sim0003": "38"}


def upload(course):
    rsq_here(course, "export", NAME, "--output", "upload.csv")
    _, *rows = csv.reader((course / "upload.csv").read_text().splitlines())
    return {row[2]: row[3] for row in rows}


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.stem)
def test_marks_comments_rubrics_deadline_and_roster_survive(tmp_path, saved):
    shutil.unpack_archive(saved, tmp_path)
    assert upload(tmp_path) == UPLOAD
    with Marker.at(tmp_path, NAME) as marker:
        seen = marker.look("sim0002", f"{NAME}/critique")
    assert [item["text"] for item in seen["rubric"]["items"]] == ["Half way there"]
    assert (seen["mark"]["items"], seen["mark"]["note"]) == (["a"], "See me.")
    rsq_here(tmp_path, "feedback", NAME)
    assert "See me." in (tmp_path / f"feedback/sim0002/{NAME}/{NAME}.html").read_text()

    assert "Marks that changed" not in rsq_here(tmp_path, "grade", NAME, "--force")
    assert upload(tmp_path) == UPLOAD


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.stem)
def test_only_a_changed_answer_goes_back_for_review(tmp_path, saved):
    shutil.unpack_archive(saved, tmp_path)
    assert exported(tmp_path, NAME)["sim0002"]["score"] == "22.4"
    shutil.rmtree(tmp_path / "autograded")
    path = tmp_path / f"submitted/sim0002/{NAME}/{NAME}.ipynb"
    work = load(path)
    named(work, "critique")["source"] += "\n# On second thoughts"
    save(path, work)
    rsq_here(tmp_path, "grade", NAME)
    flags = stored(tmp_path, "needs_manual_grade")
    assert [(s, c) for s in flags for c in flags[s] if flags[s][c]] == [("sim0002", "critique")]
