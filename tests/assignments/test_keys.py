"""What can be told from the notebooks, keys and attempts without running anything."""

import json
import re
from collections import Counter
from functools import cache
from itertools import permutations

import numpy as np

from autograde.authoring.key_checks import faults_across_ids
from autograde.judge.keyed import KeyJudge
from autograde.keys import Choice, Choices, Example, Number
from rsq_helpers.slips import SLIPS
from tests.assignments.sources import (
    ASSIGNMENTS,
    attempts_of,
    cells_of,
    each_assignment,
    key_of,
    places_in_lessons,
    points_of,
)

IDS = [f"student{number}" for number in range(1000)]


def expected_for(name, student):
    """Pairs of a question and its expected answer, with one pair for each part of a question."""
    key_judge = KeyJudge(key_of(name), student)
    for question in key_of(name).questions:
        expected = key_judge.expected(question)
        for part in expected.parts if isinstance(expected, Choices) else [expected]:
            yield question, part


@cache
def slips_of(name):
    found = (expected for student in IDS[:10] for _, expected in expected_for(name, student))
    return [slip for expected in found for slip in getattr(expected, "slips", ())]


def test_the_course_has_its_five_assignments():
    assert ASSIGNMENTS == [
        "ps1_lines",
        "ps2_r_squared",
        "ps3_proof",
        "ps4_real_data",
        "ps5_pitfalls",
    ]


@each_assignment
def test_the_key_works_and_its_slips_stay_wrong_for_a_thousand_ids(name):
    assert list(faults_across_ids(key_of(name), IDS)) == []


@cache
def across_ids(name):
    """What each question expects of 200 students."""
    judges = [KeyJudge(key_of(name), student) for student in IDS[:200]]
    return {question: [j.expected(question) for j in judges] for question in key_of(name).questions}


def parts_of(expected):
    return [part for part in getattr(expected, "parts", [expected]) if isinstance(part, Choice)]


def answers_to_pass_round(name, question):
    """The answers that most students would share, or for an example, those of a few students."""
    expected = across_ids(name)[question]
    if isinstance(expected[0], Number):
        right = (json.dumps(np.round(each.right, each.decimals).tolist()) for each in expected)
        return [json.loads(text) for text, _ in Counter(right).most_common(2)]
    if isinstance(expected[0], Example):
        found = (
            each.source
            for student in IDS[:2]
            for cell in attempts_of(name, student).values()
            for each in cell
        )
        typed = {
            text for source in found for text in re.findall(rf"{question} = (\[[-\d, ]+\])", source)
        }
        assert typed
        return [json.loads(text) for text in typed]
    return [letter * len(parts) for letter in "ABCD" if (parts := parts_of(expected[0]))]


@each_assignment
def test_no_constant_answer_earns_much_more_than_a_guess_among_four(name):
    earned = {
        (question, str(answer)): np.mean([each.mark(answer).credit for each in expected])
        for question, expected in across_ids(name).items()
        for answer in answers_to_pass_round(name, question)
    }
    assert earned and {guess: share for guess, share in earned.items() if share > 0.35} == {}


def share_for_rank(rank, expected):
    """What picking the option of this rank in length earns, and what chance does."""
    parts = [part for each in expected for part in parts_of(each)]
    picks = [part.options.letter_of(sorted(part.options, key=len)[rank]) for part in parts]
    earned = np.mean([part.mark(pick).credit for part, pick in zip(parts, picks, strict=True)])
    return earned, np.mean([1 / len(part.options) for part in parts])


def test_the_length_of_an_option_gives_nothing_away():
    questions = {
        question: expected[:100]
        for name in ASSIGNMENTS
        for question, expected in across_ids(name).items()
        if parts_of(expected[0])
    }
    for rank in (0, 1, 2, -2, -1):
        shares = {question: share_for_rank(rank, each) for question, each in questions.items()}
        earned, chance = np.mean(list(shares.values()), axis=0)
        assert earned < chance + 0.2, (rank, shares)
        if rank in (0, -1):  # the shortest and the longest fail on every question, too
            assert [q for q, (got, chance) in shares.items() if got > chance + 0.25] == []


@each_assignment
def test_classmates_have_different_answers(name):
    def answers(student):
        numbers = (each for _, each in expected_for(name, student) if isinstance(each, Number))
        return str([each.right for each in numbers])

    assert len({answers(student) for student in IDS[:30]}) >= 25


def test_every_named_slip_is_recognised_somewhere():
    used = {slip.name for name in ASSIGNMENTS for slip in slips_of(name)}
    assert {slip.name for slip in SLIPS.values()} - used == set()


@each_assignment
def test_every_slip_has_a_name_and_a_hint_and_costs_something(name):
    assert [s for s in slips_of(name) if not (s.name and s.say and 0 <= s.credit < 1)] == []


@each_assignment
def test_every_question_points_to_a_heading_in_the_lessons(name):
    key = key_of(name)
    places = {each.lesson for each in [*key.questions.values(), *key.written_questions.values()]}
    places |= {slip.lesson for slip in slips_of(name) if slip.lesson}
    assert places - places_in_lessons() == set()


@each_assignment
def test_feedback_points_only_to_lessons_that_the_assignment_names(name):
    needs = re.search(r"You need.*", cells_of(name)["about_assignment"]["source"])[0]
    named = {int(number) for number in re.findall(r"\d+", needs)}
    named |= {n for a, b in re.findall(r"(\d+) to (\d+)", needs) for n in range(int(a), int(b))}
    key = key_of(name)
    places = {each.lesson for each in [*key.questions.values(), *key.written_questions.values()]}
    assert {int(place[:2]) for place in places} - named == set()


@each_assignment
def test_every_cell_but_the_answers_is_locked(name):
    flags = {cell: each["metadata"]["nbgrader"] for cell, each in cells_of(name).items()}
    assert [cell for cell, each in flags.items() if each["locked"] == each["solution"]] == []


@each_assignment
def test_each_question_has_three_right_attempts_and_a_wrong_one(name):
    attempts = [each for cell in attempts_of(name, IDS[0]).values() for each in cell]
    for question, points in points_of(name).items():
        earned = {each.source: each.earns[question] for each in attempts if question in each.earns}
        assert list(earned.values()).count(points) >= 3, question
        assert min(earned.values()) < points, question


def test_the_proof_passes_in_its_thirty_valid_orders_and_no_other():
    proof = KeyJudge(key_of("ps3_proof"), "ada").expected("proof")
    symbols = [
        *(r"y_i - \bar y =", r"\big[", r"$X^\top e = 0", r"\hat\beta"),
        *("first entry", r"\bar y \sum", r"2 \cdot 0", "/"),
    ]
    split, expand, normal, fitted, total, cross, decompose, divide = map(
        proof.options.letter_of, symbols
    )
    # Two strands interleave in C(6, 2) ways, and two steps of the longer one can change places.
    valid = set()
    for order in map("".join, permutations([split, expand, normal, fitted, total, cross])):
        squares = "".join(step for step in order if step in (split, expand))
        zeros = "".join(step for step in order if step not in squares)
        if squares == split + expand and zeros[0] + zeros[-1] == normal + cross:
            valid.add(order)
        assert (proof.mark(order + decompose + divide).credit == 1) == (order in valid)
        assert proof.mark(order + divide + decompose).credit < 1
        assert proof.mark(order[:-1] + decompose + order[-1] + divide).credit < 1
    assert len(valid) == 30


def test_miscounting_one_models_predictors_costs_only_that_model():
    key_judge = KeyJudge(key_of("ps4_real_data"), "maya7")
    r2 = np.array([0.76056, 0.79139, 0.89008])
    verdict = key_judge.mark_value("adjusted", list(1 - (1 - r2) * 23 / np.array([22, 21, 12])))
    assert verdict.credit == 2 / 3


@each_assignment
def test_no_question_is_in_a_key_that_its_solution_could_mark_alone(name):
    """An example has no one right answer, and every other question names slips."""
    with_slips = {q for q, expected in expected_for(name, IDS[0]) if getattr(expected, "slips", ())}
    examples = {q for q, expected in expected_for(name, IDS[0]) if isinstance(expected, Example)}
    assert with_slips | examples == set(key_of(name).questions)
