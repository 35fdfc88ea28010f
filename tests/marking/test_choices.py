from unittest.mock import ANY

import numpy as np
import pytest

from rsq_helpers.marking import Choice, Choices, Outcome, Slip, Verdict
from rsq_helpers.personal import Options

UNITS = Options(["kg", "kg²", "no unit"])
SQUARED = Choice(UNITS, "kg²", [Slip("kg", "Was it squared?", 0.5, "not squared", "03: Sums")])
BOTH = [SQUARED, Choice(UNITS, "no unit")]


@pytest.mark.parametrize("value", ["B", "b", " (b). ", ["B"], np.str_("B")], ids=repr)
def test_a_letter_passes_however_it_is_typed(value):
    assert SQUARED.mark(value).credit == 1


@pytest.mark.parametrize("value", [None, ..., "", " ", [], ["", ""]], ids=repr)
def test_a_blank_is_not_attempted(value):
    assert SQUARED.mark(value).outcome == Outcome.UNATTEMPTED


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("C", "Option C does not hold."),
        ("D", 'Use only the letters A to C, in the form "A".'),
        ("kg²", 'Use only the letters A to C, in the form "A".'),
        ("ABC", "Give one letter; the answer has 3."),
        (2, 'Answer with letters in quotes, in the form "A".'),
        (ANY, "The answer is of type _ANY, which cannot be marked."),
    ],
)
def test_a_wrong_choice_is_told_what_was_seen(value, message):
    assert SQUARED.mark(value) == Verdict(Outcome.WRONG, message)


def test_a_string_that_equals_everything_earns_nothing():
    class Agreeable(str):
        def __eq__(self, other):
            return True

    assert SQUARED.mark(Agreeable("C")).credit == 0


def test_a_key_that_names_no_option_or_several_fails_at_once():
    with pytest.raises(ValueError, match="it is in 0"):
        Choice(UNITS, "litres")
    with pytest.raises(ValueError, match="it is in 2"):
        Choice(UNITS, "no unit", [Slip("k", "")])


@pytest.mark.parametrize("value", ["B C", "bc", "B, C", ("b", "c"), np.array(["B", "C"])], ids=repr)
def test_several_letters_pass_however_they_are_typed(value):
    assert Choices(BOTH).mark(value).credit == 1


def test_each_part_earns_its_share_and_each_fault_is_named():
    assert Choices(BOTH).mark("B A").credit == 0.5
    assert Choices(BOTH).mark("A A") == Verdict(
        Outcome.PARTLY_CORRECT,
        "Part 1: Was it squared? Part 2: Option A does not hold.",
        0.25,
        "not squared",
        "03: Sums",
    )
    assert Choices(BOTH).mark("B").message == "Give 2 letters; the answer has 1."


def test_partial_credit_can_be_switched_off():
    assert Choices(BOTH, partial_credit=False).mark("B A").credit == 0
    assert Choices(BOTH, partial_credit=False).mark("B C").credit == 1
