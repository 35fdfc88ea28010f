from functools import cache
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rsq_helpers.marking import Outcome, Proof, Slip
from rsq_helpers.personal import Options

OPTIONS = Options("ABCDEFG")
DIAMOND = Proof(
    OPTIONS, {"A": "", "B": "A", "C": "A", "D": "BC"}, [Slip("E", "Try it.", name="term by term")]
)


@cache
def edits(given, wanted):
    """The fewest insertions and deletions that turn one order into the other."""
    if not (given and wanted):
        return len(given + wanted)
    if given[0] == wanted[0]:
        return edits(given[1:], wanted[1:])
    return 1 + min(edits(given[1:], wanted), edits(given, wanted[1:]))


def valid_orders(steps):
    for order in map("".join, permutations(steps)):
        if all(set(steps[step]) <= set(order[:at]) for at, step in enumerate(order)):
            yield order


@st.composite
def proofs_and_answers(draw):
    letters = draw(st.permutations(OPTIONS))[: draw(st.integers(2, 6))]
    steps = {
        step: [earlier for earlier in letters[:at] if draw(st.booleans())]
        for at, step in enumerate(letters)
    }
    answer = draw(st.permutations(letters))[draw(st.integers(0, 1)) :]
    for extra in draw(st.lists(st.sampled_from(OPTIONS), max_size=2)):
        answer.insert(draw(st.integers(0, len(answer))), extra)
    return steps, "".join(answer)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(proofs_and_answers())
def test_credit_is_the_distance_from_the_nearest_valid_order(case):
    steps, answer = case
    fewest = min(edits(answer, order) for order in valid_orders(steps))
    credit = Proof(OPTIONS, steps).mark(answer).credit
    assert credit == pytest.approx(max(0, 1 - fewest / len(steps)))


def test_every_valid_order_passes_and_no_other():
    passing = [
        order for order in map("".join, permutations("ABCD")) if DIAMOND.mark(order).credit == 1
    ]
    assert passing == ["ABCD", "ACBD"]


@pytest.mark.parametrize(
    ("answer", "credit", "message"),
    [
        ("ABECD", 0.75, "Step 3 (E) does not follow. Try it."),
        ("AFBCDE", 0.5, "Step 2 (F) does not follow: it is false in general."),
        ("ABBCD", 0.75, "Step 3 (B) repeats an earlier step."),
        ("ABDC", 0.5, "Step 3 (D) does not follow: it uses something that has not been shown yet."),
        ("BABCD", 0.75, "Step 1 (B) does not follow: it uses something"),
        ("ABC", 0.75, "Each step follows, but the proof stops short of its goal."),
        ("ABCD" * 4, 0, "far more steps than are offered"),
    ],
)
def test_the_message_names_the_first_step_that_does_not_follow(answer, credit, message):
    verdict = DIAMOND.mark(answer)
    assert verdict.credit == credit
    assert message in verdict.message


def test_a_false_step_is_counted_under_its_name():
    assert DIAMOND.mark("AEBCD").slip == "term by term"


def test_a_blank_proof_is_not_attempted():
    assert DIAMOND.mark("").outcome == Outcome.UNATTEMPTED
