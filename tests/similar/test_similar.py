"""`rsq similar` on one class, in which each kind of copying is planted once."""

import csv
import json
import random
import shutil

import numpy as np
import pytest

from autograde.model.course import Course
from autograde.model.holds import Cause, Hold
from autograde.record.class_results import Result
from autograde.record.gradebook import open_gradebook
from autograde.record.receipts import Receipt, save_receipts
from autograde.similar.context import context
from autograde.similar.passages import shared_wording
from autograde.similar.reading import Location, Work
from tests.courses import (
    answer,
    code,
    filled_in,
    graded,
    hand_in,
    make_course,
    rsq_here,
    save,
    stored,
    text,
    written,
)
from tests.pages.classes import read, report, rows, words

PROMPT = (
    "Explain why adding a useless predictor never lowers the share of variation that a least "
    "squares fit accounts for, and say what an honest analyst should report in its place."
)
MODEL = (
    "The smaller model is nested within the larger, whose optimiser may always set the newcomer's "
    "coefficient to zero, so its residual sum cannot grow. Report a cross-validated score."
)
CELLS = [
    text("# Fits\n\n## The sum"),
    answer("sse", "def sse(a, b):\n    return sum((p - q) ** 2 for p, q in zip(a, b))"),
    graded("test_sse", "assert sse([1, 2], [2, 4]) == 5, f'got {sse([1, 2], [2, 4])}'"),
    text("## Two numbers"),
    answer("ssr", "ssr = 30"),
    graded("test_ssr", "assert ssr == 30"),
    answer("sst", "sst = 40"),
    graded("test_sst", "assert sst == 40"),
    text(f"## More predictors\n\n{PROMPT}"),
    written("why", MODEL),
]
USUAL = {"sse": CELLS[1]["source"], "ssr": "ssr = 30", "sst": "sst = 40"}
ESSAY = (
    "Imagine my grandmother knitting <b>scarves</b> with one extra needle lying around. "
    "She can simply ignore that needle whenever it tangles her wool. "
    "Hence her scarves never get uglier, although judges deserve fresh unseen patterns."
)
REWORKED_ESSAY = (
    "HENCE HER SCARVES NEVER GET UGLIER, although judges deserve unseen patterns! "
    "Imagine my grandmother knitting <b>scarves</b> with one needle lying around; "
    "she can ignore that needle whenever it tangles her wool."
)
PROGRAM = """def sse(a, b):
    gaps, at = {}, len(a) - 1
    while at >= 0:
        gaps[at] = max(a[at], b[at]) - min(a[at], b[at])
        at = at - 1
    total = 0
    for gap in sorted(gaps.values(), reverse=True):
        if gap != 0:
            total = total + pow(gap, 2)
    return total"""
REWORKED_PROGRAM = """def sse(obs, fit):
  # my own idea
  d,k={},len(obs)-1
  while k>=0:
    d[k]=max(obs[k],fit[k])-min(obs[k],fit[k])

    k=k-1
  out=0  # start
  for e in sorted(d.values(),
                  reverse=True):
    if e!=0: out=out+pow(e,2)
  return out"""
TEAMS_ESSAY = (
    "Our team pictured a chef receiving saffron nobody ordered: he leaves the jar sealed, "
    "dinner tastes identical, therefore critics must sample tomorrow's menu blind."
)
MISTAKES = {"sse": "def sse(a, b):\n    return 77", "ssr": "ssr = 31.5", "sst": "sst = 12 + 7"}
PLANTED = {
    "ann": {"why": ESSAY},
    "bob": {"why": REWORKED_ESSAY},
    "cat": {"sse": PROGRAM},
    "dan": {"sse": REWORKED_PROGRAM},
    "=eve": {"why": MODEL},
    "fay": MISTAKES,
    "gus": MISTAKES,
    "hal": {},  # and ivy have a cell's id in common
    "ivy": {},
    "quoter1": {"why": PROMPT},
    "quoter2": {"why": PROMPT},
    "team1": {"why": TEAMS_ESSAY},
    "team2": {"why": TEAMS_ESSAY},
}
COPIES = {("ann", "bob"), ("cat", "dan"), ("'=eve", "(solutions)"), ("hal", "ivy")}
COMMON_WORDS = "the fit gets better so we use an adjusted value since error only goes down"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root, chance = make_course(tmp_path_factory.mktemp("similar"), CELLS), random.Random(0)
    for student, own in (PLANTED | {f"honest{n}": {} for n in range(7)}).items():
        why = " ".join(chance.sample(COMMON_WORDS.split(), 9))
        work = filled_in(root, {**USUAL, "why": why, **own})
        if student in ("hal", "ivy"):
            work["cells"].append({**code(""), "id": "7f3a9c1e-52b4"})
        if student in ("honest0", "honest1"):
            work["cells"].append({**code(""), "id": "cell-12"})
        hand_in(root, student, work)
    hand_in(root, "broken", "{")
    with open_gradebook(Course(root)) as gradebook:
        team = {each: Receipt("Moodle", each, group="A") for each in ("team1", "team2")}
        save_receipts(gradebook, "hw", team)
        gradebook.db.commit()
    return root


@pytest.fixture(scope="module")
def graded_course(course, tmp_path_factory):
    root = shutil.copytree(course, tmp_path_factory.mktemp("graded") / "course")
    rsq_here(root, "grade", "hw", status=3)
    return root


@pytest.fixture(scope="module")
def page(course):
    rsq_here(course, "similar", "hw")
    return read(course / "reports/hw-similar.html")


def pairs(course):
    rsq_here(course, "similar", "hw", "--output", "pairs.csv")
    table = csv.DictReader((course / "pairs.csv").read_text("utf-8").splitlines())
    assert table.fieldnames[:2] == ["student", "other"]
    return {(row["student"], row["other"]): row for row in table}


def section(page, pair):
    return next(each for each in page.select("section") if words(each, "h2").startswith(pair))


def test_the_copies_are_listed_most_alike_first_and_nobody_else_is(course):
    found = pairs(course)
    assert found.keys() == COPIES
    strengths = [float(row["strength"]) for row in found.values()]
    assert strengths == sorted(strengths, reverse=True) and min(strengths) >= 1
    assert "1 cell id in common" in found["hal", "ivy"]["evidence"]


def test_rare_wrong_answers_count_once_graded_and_no_mark_changes(graded_course):
    marks = stored(graded_course)
    found = pairs(graded_course)
    assert found.keys() == COPIES | {("fay", "gus")}
    assert "“got 77”. Nobody else did." in found["fay", "gus"]["evidence"]
    assert stored(graded_course) == marks


def test_shared_passages_are_marked_on_both_sides_and_stay_text(page):
    essays = section(page, "ann and bob")
    assert rows(essays, "h3") == ["More predictors"]
    assert [side.get_text() for side in essays.select("pre")] == [ESSAY, REWORKED_ESSAY]
    for side in essays.select("pre"):
        marked = " ".join(rows(side, "mark"))
        assert "grandmother knitting <b>scarves" in marked and "simply" not in marked
    marked = " ".join(rows(section(page, "cat and dan"), "mark"))
    assert "max(obs[k],fit[k])" in marked and "my own idea" not in marked


def test_work_that_cannot_be_read_is_named(page):
    assert rows(page, "main > ul li")[0].startswith("broken : hw.ipynb is cut short")


def test_a_copy_of_a_groups_work_is_one_pair(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course")
    shutil.copytree(root / "submitted/team1", root / "submitted/zed")
    found = pairs(root)
    assert found.keys() - COPIES == {("team1", "zed")}
    assert found["team1", "zed"]["student_group"] == "team2"


def test_an_answer_in_a_cell_of_its_own_in_a_renamed_notebook_is_found(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course")
    work = filled_in(root, USUAL)
    work["cells"].append({**text(ESSAY), "id": "own"})
    hand_in(root, "zed", work, name="Copy of hw.ipynb")
    assert pairs(root).keys() - COPIES == {("ann", "zed"), ("bob", "zed")}


def test_everyone_in_a_large_ring_is_listed(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course")
    ring = {f"ring{n}" for n in range(9)}
    own = {"why": " ".join(f"word{n}" for n in range(60)), "sse": PROGRAM}
    for student in ring:
        hand_in(root, student, filled_in(root, USUAL | own))
    assert ring <= {student for pair in pairs(root) for student in pair}


def test_a_script_that_only_two_handed_in_is_compared(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course")
    hand_in(root, "honest2", f"# caf\xe9\n{PROGRAM}".encode("cp1252"), name="tools.py")
    hand_in(root, "honest3", REWORKED_PROGRAM.replace("\n", "\r\n"), name="mine.py")
    assert "Scripts beside the notebook" in pairs(root)["honest2", "honest3"]["evidence"]


def test_an_editors_template_in_every_answer_counts_once(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course")
    template = "# Created with Spyder. This is a temporary script file.\n"
    for student in ("honest2", "honest3", "honest4"):
        hand_in(root, student, filled_in(root, {q: template + a for q, a in USUAL.items()}))
    assert pairs(root).keys() == COPIES


def test_a_broken_line_hides_nothing(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course")
    hand_in(root, "dan", filled_in(root, USUAL | {"sse": f"{REWORKED_PROGRAM}\nprint(sse("}))
    assert ("cat", "dan") in pairs(root)


def test_another_language_is_compared_by_its_tokens():
    own = "f <- function(a) { t <- 0; for (i in rev(seq(a))) t <- t + a[i] * a[i]; t }"
    renamed = "# mine\ng<-function(v){\n s<-0;for(k in rev(seq(v)))s<-s+v[k]*v[k];s}"
    usual = ["f <- function(a) sum(a^2)"] * 10
    works = [Work("", texts={(Location("hw", "q"), "r"): each}) for each in (own, renamed, *usual)]
    (found,) = shared_wording(works, {})
    assert np.argwhere(found.odds.toarray() > 1).tolist() == [[0, 1]]
    assert [renamed[start:end] for start, end in found.passages(renamed, own)] == [
        line.strip() for line in renamed.splitlines()[1:]
    ]


def test_a_class_of_one_blank_notebook_has_no_pair(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course", ignore=shutil.ignore_patterns("submitted"))
    assert "Nothing is handed in" in rsq_here(root, "similar", "hw", status=1)
    hand_in(root, "ann", filled_in(root, {}))
    assert "no pair worth a look, among 1 submission" in rsq_here(root, "similar", "hw")


def test_the_report_links_to_the_page(graded_course):
    shutil.rmtree(graded_course / "reports", ignore_errors=True)
    assert "run rsq similar hw" in words(report(graded_course), "#similar")
    rsq_here(graded_course, "similar", "hw")
    assert report(graded_course).select_one("#similar a")["href"] == "reports/hw-similar.html"


@pytest.mark.parametrize("name", ["gradebook.db", "roster.csv", "submitted/ann/hw/pairs.csv"])
def test_no_other_file_is_replaced(course, name):
    (course / "roster.csv").write_text("id,name\n")
    before = {path: path.read_bytes() for path in course.glob("*.*") if path.is_file()}
    assert "rsq: " in rsq_here(course, "similar", "hw", "--output", name, status=1)
    assert {path: path.read_bytes() for path in before} == before


def test_all_that_was_ever_released_is_handout(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course")
    source = root / "source/hw/hw.ipynb"
    now = json.loads(source.read_text())
    withdrawn = [
        {**text(" ".join(f"advice{n}" for n in range(40))), "id": "k3v9q2xa"},
        {**code(PROGRAM.replace("sse", "example")), "id": "m8w1z7qb"},
    ]
    save(source, now | {"cells": [*now["cells"], *withdrawn]})
    rsq_here(root, "release", "hw", "--force")
    for student in ("early1", "early2"):
        hand_in(root, student, filled_in(root, USUAL))
    save(source, now)
    for _ in range(2):
        rsq_here(root, "release", "hw", "--force")
    assert not {student for pair in pairs(root) for student in pair} & {"early1", "early2"}


@pytest.mark.parametrize(
    ("language", "usual", "short", "long"),
    [
        ("python", "t = np.abs(y - f).sum()", "t = sum(abs(y-f)) / len(y)\nprint(t)", PROGRAM),
        (None, "It is the ratio.", r"$$\int_0^1 \frac{\ln x}{1+x} dx = -\pi^2/12$$", ESSAY),
    ],
)
def test_a_short_answer_is_no_evidence(language, usual, short, long):
    texts = [short, short, long, long, *[usual] * 11]
    works = [Work("", texts={(Location("hw", "q"), language): each}) for each in texts]
    odds = sum(each.odds.toarray() > 1 for each in shared_wording(works, {}))
    assert np.argwhere(odds).tolist() == [[2, 3]]


def test_identical_files_are_called_so(course, page, tmp_path):
    assert "identical" not in section(page, "ann and bob").text
    root = shutil.copytree(course, tmp_path / "course")
    shutil.copytree(root / "submitted/ann", root / "submitted/zed")
    assert pairs(root)["ann", "zed"]["evidence"].startswith("The files are identical throughout")


def test_a_hold_over_the_others_id_is_shown():
    hold = Hold(Cause.ID, "The work was done with the id 'ann', which belongs to ann.", "")
    results = {"ann": Result("ann"), "bob": Result("bob", holds=[hold]), "cat": Result("cat")}
    ann, bob, cat = (Work(s, texts={(Location("hw", "q"), None): s}) for s in results)
    assert list(context(ann, bob, results)) == [f"bob is held over the id. {hold.reason}"]
    assert not list(context(bob, cat, results))
