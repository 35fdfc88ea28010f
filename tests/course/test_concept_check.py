"""The two forms of the concept check, from their keys to the class report."""

import re
from functools import cache

import numpy as np
import pytest

from autograde.judge.keyed import KeyJudge
from autograde.keys import load_key
from tests.course.lessons import ROOT, headings
from tests.courses import filled_in, hand_in, load, rsq_here, stored

FORMS = ("concepts_before", "concepts_after")
each_form = pytest.mark.parametrize("form", FORMS)


@cache
def choices(form, student="ada"):
    key = load_key(ROOT / "source" / form)
    return {name: KeyJudge(key, student).expected(name) for name in key.questions}


def beliefs(choice):
    """The name of the misconception behind each wrong letter."""
    return {choice.options.letter_of(slip.value): slip.name for slip in choice.slips}


@each_form
def test_every_wrong_option_is_a_misconception_that_a_lesson_answers(form):
    assert len(choices(form)) == 12
    for choice in choices(form).values():
        right = choice.options.letter_of(choice.right)
        assert sorted([right, *beliefs(choice)]) == list(choice.options.letters)
        assert len(set(beliefs(choice).values()) - {""}) == 2
        for slip in choice.slips:
            lesson, heading = slip.lesson.split(": ", 1)
            assert heading in headings(lesson)


def test_the_forms_offer_the_same_misconceptions_in_other_settings():
    before, after = (
        {name: set(beliefs(choice).values()) for name, choice in choices(form).items()}
        for form in FORMS
    )
    assert before == after
    first, second = (
        {
            cell["source"]
            for cell in load(ROOT / "source" / form / f"{form}.ipynb")["cells"]
            if cell["source"].startswith("## Question")
        }
        for form in FORMS
    )
    assert len(first) == len(second) == 12 and first.isdisjoint(second)


@each_form
@pytest.mark.parametrize("pick", [min, max])
def test_the_length_of_an_option_gives_little_away(form, pick):
    assert sum(c.right in pick(c.options, key=len) for c in choices(form).values()) <= 5


@each_form
def test_the_right_size_of_the_misses_is_the_one_that_a_simulation_finds(form):
    text = (ROOT / "source" / form / f"{form}.ipynb").read_text(encoding="utf-8")
    r2 = float(re.search(r"R² = ([\d.]+)\. Compared", text)[1])
    x, noise = np.random.default_rng(0).normal(size=(2, 400_000))
    y = r2**0.5 * x + (1 - r2) ** 0.5 * noise
    misses = y - np.polyval(np.polyfit(x, y, 1), x)
    assert choices(form)["misses"].right == f"{misses.std() / y.std():.0%}"


@each_form
def test_the_class_report_counts_each_misconception(tmp_path, form):
    course = tmp_path / "course"
    rsq_here(tmp_path, "init", "course")
    rsq_here(course, "release", form)
    hand_in(course, "instructor", load(ROOT / "source" / form / f"{form}.ipynb"), form)
    answers = {"student_id": 'student_id = "ada"'}
    for name in ("meaning", "cause"):  # she leaves the other ten blank
        letters = {belief: letter for letter, belief in beliefs(choices(form)[name]).items()}
        letter = letters.get("read R² as a hit rate") or letters["claimed a cause"]
        answers[f"answer_{name}"] = f'{name} = "{letter}"'
    hand_in(course, "ada", filled_in(course, answers, form), form)
    rsq_here(course, "grade", form)
    rsq_here(course, "report", form)

    assert {who: sum(marks.values()) for who, marks in stored(course).items()} == {
        "instructor": 12,
        "ada": 0,
    }
    report = (course / "reports" / f"{form}.html").read_text(encoding="utf-8").lower()
    assert "read r² as a hit rate" in report and "claimed a cause" in report
    assert "as a promise" not in report
