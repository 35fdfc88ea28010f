"""A final mark needs the student's own numbers."""

import random

import pytest

from autograde.judge.fit import IdFit
from autograde.judge.ids import Claim, IdEvidence, id_holds
from autograde.keys import load_key
from autograde.model.course import Course
from autograde.model.holds import Action
from autograde.record.assignments import load_assignment
from autograde.record.class_results import class_results
from autograde.record.decisions import decide
from autograde.record.gradebook import open_gradebook
from tests.courses import (
    REPO,
    answer,
    exported,
    filled_in,
    graded,
    hand_in,
    make_course,
    notebook,
    read_only,
    rsq_here,
    save,
    text,
)


def held(*claims):
    return {student: hold.reason for student, hold in id_holds(claims, "instructor", {})}


def claim(student, typed, *names, partners=()):
    return Claim(student, names, partners, typed, IdEvidence({}, {typed: {}}))


@pytest.mark.parametrize(
    "claims, who",
    [
        ([claim("ada", "ada"), claim("cy", "ada")], {"cy"}),
        ([Claim("ada"), claim("cy", "ada")], {"cy"}),  # the owner handed nothing in
        ([claim("a1", "adalee", "Ada Lee"), claim("cy", "adalee")], {"cy"}),
        ([claim("a1", "al", "AL@example.edu"), claim("cy", "al")], {"cy"}),
        ([claim("ada", "zorro"), claim("cy", "zorro")], {"ada", "cy"}),
        ([claim("a1", "adalee", "Ada Lee"), claim("a2", "adalee", "Ada Lee")], {"a1", "a2"}),
        ([claim("ada", ""), claim("cy", "instructor")], {"ada", "cy"}),
        ([claim("ada", "zorro"), claim("Instructor", "instructor")], set()),
        ([claim(s, "ada", partners=["ada", "cy"]) for s in ("ada", "cy")], set()),
        ([claim(s, "team", partners=["ada", "cy"]) for s in ("ada", "cy")], set()),
        ([Claim("ada", id_used="")], set()),  # nothing is answered
    ],
)
def test_who_is_held(claims, who):
    assert held(*claims).keys() == who


def test_honest_students_are_never_taken_for_one_another():
    """Simulated: 1,000 students, from guessing to perfect, on ten choices among four."""
    chance, names = random.Random(0), [f"q{n}" for n in range(10)]
    right = {f"s{n}": {q: chance.choice("ABCD") for q in names} for n in range(1000)}
    fit = IdFit(right)
    for student, own in right.items():
        skill = chance.betavariate(2, 2)
        given = {q: own[q] if chance.random() < skill else chance.choice("ABCD") for q in names}
        assert fit.better_id(given, student, ["s0", "s1"]) is None


QUESTIONS = ["first", "second", "third"]
OWN_NUMBERS = "def n(draw):\n    return [draw.integer(10, 9999) for _ in range(4)]\n"
KEY = "from autograde.keys import Key, Number\nkey = Key()\n" + "".join(
    f"@key.question(points=1)\ndef {name}(my):\n    return Number(my.n[{at}])\n"
    for at, name in enumerate([*QUESTIONS, "computed"])
)
CELLS = [
    text("# Own numbers"),
    answer("id", 'student_id = "teacher"  ### SOLUTION'),
    read_only(
        "numbers",
        "import own_numbers\nfrom rsq_helpers import check\n"
        "from rsq_helpers.personal import Personal\nmy = Personal(student_id, own_numbers)",
    ),
    answer("a", "first, second, third, computed = my.n"),
    *(graded(name, f'check.number("{name}")') for name in [*QUESTIONS, "computed"]),
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    save(root / "source/hw/own_numbers.py", OWN_NUMBERS)
    save(root / "source/hw_key.py", KEY)
    make_course(root, CELLS, (REPO / "nbgrader_config.py").read_text())
    key = load_key(root / "source/hw")
    for student, (typed, worked_for) in {
        "ada": ("ada", "ada"),
        "nickname": ("Zorro", "zorro"),
        "typed_it_last": ("typed_it_last", ""),
        "changed_it": ("other", "changed_it"),
        "copied": ("copied", "ada"),
        "from_solutions": ("from_solutions", "teacher"),
        "as_teacher": ("teacher", "teacher"),
        "blank": ("", ""),
    }.items():
        numbers = key.numbers_for(worked_for).n[:3]
        source = f"first, second, third = {numbers}\ncomputed = my.n[3]"
        hand_in(root, student, filled_in(root, {"id": f"student_id = {typed!r}", "a": source}))
    hand_in(root, "untouched", filled_in(root, {}))
    rsq_here(root, "grade", "hw", status=3)
    return root


def test_each_hold_says_which_id(course):
    rows = exported(course, status=3)
    final = {student: row["score"] for student, row in rows.items() if row["score"]}
    assert final == {"ada": "4", "nickname": "4", "untouched": "0"}
    for student, words in {
        "typed_it_last": "fit a blank id far better",
        "changed_it": "fit the id 'changed_it' (their own) far better",
        "copied": "fit the id 'ada' (ada's) far better",
        "from_solutions": "fit the id 'teacher' (the solutions') far better",
        "as_teacher": "done with the solutions' id",
        "blank": "done with a blank id",
    }.items():
        assert words in rows[student]["notes"]


def test_a_marker_has_the_work_marked_against_the_other_id(course):
    with open_gradebook(Course(course)) as gradebook:
        for result in class_results(gradebook, load_assignment(Course(course), "hw")):
            if result.student in ("typed_it_last", "changed_it"):
                assert result.subtotal == 1
                decide(gradebook, "hw", result.student, result.holds[0], Action.USE_ID, "me")
        gradebook.db.commit()
    assert exported(course, status=3)["changed_it"]["status"] == "not graded yet"
    assert "graded 2 submissions" in rsq_here(course, "grade", "hw", status=3)
    rows = exported(course, status=3)
    assert rows["typed_it_last"]["score"] == rows["changed_it"]["score"] == "4"


def test_every_notebook_with_answers_needs_the_same_id(tmp_path):
    save(tmp_path / "source/hw/own_numbers.py", OWN_NUMBERS)
    save(tmp_path / "source/hw_key.py", KEY)
    save(tmp_path / "source/hw/more.ipynb", notebook([*CELLS[:4], CELLS[-1]]))
    make_course(tmp_path, CELLS[:-1], (REPO / "nbgrader_config.py").read_text())
    right = "first, second, third, computed = my.n"
    for student, ids in {"ada": ["ada", "ada"], "bo": ["bo", "ada"], "cy": [None, "cy"]}.items():
        for name, typed in zip(["hw", "more"], ids, strict=True):
            answers = {"id": f"student_id = {typed!r}", "a": right} if typed else {}
            work = filled_in(tmp_path, answers, name=name)
            hand_in(tmp_path, student, work, name=f"{name}.ipynb")
    rsq_here(tmp_path, "grade", "hw", status=3)
    rows = exported(tmp_path, status=3)
    assert {s: row["score"] for s, row in rows.items()} == {"ada": "4", "bo": "", "cy": "1"}
    assert "the id 'bo' and the id 'ada'" in rows["bo"]["notes"]
