"""What feedback and the report say of work that is held, stopped, repaired or hardly explained."""

import csv
import shutil
import zipfile
from statistics import fmean

import pytest
from bs4 import BeautifulSoup

from autograde.model.course import Course
from autograde.pages import render
from autograde.record.gradebook import open_gradebook
from autograde.record.receipts import Receipt, save_receipts
from tests.courses import (
    answer,
    filled_in,
    graded,
    hand_in,
    named,
    notebook,
    rsq_here,
    save,
    text,
    written,
)
from tests.pages.classes import SVG, feedback, mark_by_hand, report, rows, words
from tests.review.marker import Marker

FIRST = [answer("n", "n = 2"), graded("score", "n + 0", 2), written("why", "Because.", 2)]
SECOND = [text("![](img/plan.svg)"), answer("m", "m = 1"), graded("score", "assert m == 1", 1)]
WORK = {  # n, why and m
    "ada": ("n = 2", "![](mine/sketch.svg)", "m = 1"),
    "bea": ("n = 1", "![](mine/plan.svg)", "m = 1"),
    "Cy": ("n = 0", "No.", "m = 0"),  # and cy, so that both are held
    "cy": ("n = 0", "No.", "m = 0"),
    "over": ("n = 9", "So.", "m = 1"),  # more than the test is worth, so that it is held
    "slow": ("n = 2", "Well.", "while True: pass"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("doubt")
    save(root / "nbgrader_config.py", "c = get_config()\nc.Execute.timeout = 1")
    save(root / "source/hw/hw.ipynb", notebook(FIRST))
    save(root / "source/hw/two.ipynb", notebook(SECOND))
    save(root / "source/hw/img/plan.svg", SVG)
    rsq_here(root, "release", "hw")
    for student, (n, why, m) in WORK.items():
        second = filled_in(root, {"m": m}, name="two")
        if student == "ada":
            named(second, "score")["source"] = "pass"
        hand_in(root, student, filled_in(root, {"n": n, "why": why}))
        hand_in(root, student, second, name="two.ipynb")
    hand_in(root, "ada", SVG.replace("9", "8"), name="sketch.svg")
    hand_in(root, "bea", SVG, name="plan.svg")  # the handout's, without its folder
    hand_in(root, "broken", "{")
    rsq_here(root, "grade", "hw", status=3)
    hand_in(root, "new", filled_in(root, {}))
    return root


@pytest.fixture(scope="module")
def page(course):
    return feedback(course)


@pytest.fixture
def copy(course, tmp_path):
    return shutil.copytree(course, tmp_path / "course")


@pytest.mark.parametrize(
    "comment",
    ["p<a when n>30", "x <b and y> 2", "> 30 is large", "# of rows", "[1]: no", "&lt; <!-- a -->"],
)
def test_a_comment_keeps_every_sign(comment):
    for shown in (render.comment(comment), render.comment_line(comment)):
        assert shown.striptags() == comment


def test_only_the_students_own_picture_is_found_by_its_bare_name(page):
    assert len(page("ada").select(".answer img")) == 1
    assert words(page("bea"), ".answer:has(em)") == "[Picture not shown: mine/plan.svg]"


def test_a_note_is_on_the_page_that_it_is_about(page):
    assert not page("ada").select("#repairs")
    said = "Used the instructor's text of score, which differed."
    assert rows(page("ada", "two"), "#repairs li") == [said]
    assert "That is in hw.ipynb." in words(page("over", "two"), ".total")
    assert "That is in" not in words(page("over"), ".total")


def test_a_time_out_is_explained(page):
    said = words(page("slow", "two"), "#q-score")
    assert "still running after 1 second, the limit for one cell" in said and "Error" not in said


def test_each_answer_has_a_reference_of_its_own(page):
    found = [rows(page(s, name), ".reference code") for s in WORK for name in ("hw", "two")]
    assert len({each for on_page in found for each in on_page}) == 3 * len(WORK)


def test_a_verdict_alone_is_no_reason(copy):
    with Marker.at(copy, "hw", "Kim <b>") as kim:
        kim.give("ada", "hw/why", items=["2"])
        kim.give("bea", "hw/why", items=["2"], note="Say of what.")
    page = feedback(copy)
    assert words(page("ada"), "#q-why").endswith(
        "Partly correct. (+1) Your marker left no comment on this answer. To learn what it missed, "
        "ask Kim <b> , who marked it, or your instructor."
    )
    assert "no comment" not in words(page("bea"))


def test_a_groups_page_tells_of_any_members_hold(copy):
    groups = {"ada": "A", "over": "A", "broken": "B", "bea": "C", "slow": "C"}
    with open_gradebook(Course(copy)) as gradebook:
        receipts = {s: Receipt("Canvas", g, reply_to=f"{g}_", group=g) for s, g in groups.items()}
        save_receipts(gradebook, "hw", receipts)
        gradebook.db.commit()
    rsq_here(copy, "feedback", "hw", "--zip", "back.zip", status=3)
    with zipfile.ZipFile(copy / "back.zip") as back:
        a, b, c = (BeautifulSoup(back.read(f"{g}_hw.html"), "html.parser") for g in "ABC")
    assert "has to be checked" in words(a, ".held") and "not a zero" in words(b, ".held")
    assert not c.select(".held")


def test_the_report_leaves_out_just_those_whom_the_export_gives_no_mark(copy):
    said = words(report(copy), "#marks")
    assert "marked for 3 students, worth 3 points. Left out: 5 of the 8" in said
    for student in WORK:
        mark_by_hand(copy, student, "why", 2)
    rsq_here(copy, "export", "hw", "--output", "marks.csv", status=3)
    table = csv.DictReader((copy / "marks.csv").read_text("utf-8-sig").splitlines())
    scores = [float(row["score"]) for row in table if row["score"]]
    page = report(copy)
    assert scores == [5, 4, 4] and f"Mean {fmean(scores):.1f}" in rows(page, "#marks dl div")
    assert words(page, "#marks p") == (
        "Totals out of 5 for 3 students, before any late penalty. Left out: 5 of the 8 who handed "
        "in, with no final mark yet (needs a person: 4; not graded yet: 1)."
    )
    assert page.select_one(".stack")["aria-label"].strip() == "full: 2. some: 1. unmarked: 5."
    assert rows(page, "#markers tbody tr") == ["hw / why 2 pt In formgrader 4 2.00"]
