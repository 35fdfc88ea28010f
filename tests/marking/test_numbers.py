from decimal import Decimal
from fractions import Fraction
from functools import reduce
from unittest.mock import ANY

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rsq_helpers.marking import Example, Number, Outcome, Slip, Verdict


class AgreeableFloat(float):
    def __eq__(self, other):
        return True

    def __sub__(self, other):
        return 0.0

    __rsub__ = __sub__
    __hash__ = float.__hash__


@pytest.mark.parametrize(
    "value",
    [
        *(0.7, 0.704, 0.695, np.float32(0.7), np.longdouble(0.7), Fraction(7, 10)),
        *(Decimal("0.70"), [0.7], np.array(0.7), np.array([[0.7]]), pd.Series([0.7])),
    ],
    ids=repr,
)
def test_a_right_number_passes_in_any_type(value):
    assert Number(0.7).mark(value) == Verdict(Outcome.CORRECT, credit=1)


@pytest.mark.parametrize("value", [None, ..., "", "  ", [..., ...]], ids=repr)
def test_a_blank_is_not_attempted(value):
    assert Number(0.7).mark(value).outcome == Outcome.UNATTEMPTED


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (0.2, "Check each step"),
        (0, "Check each step"),
        (0.71, "Check each step"),
        ("about 0.7", "is text"),
        ((0, 7), "with a point, not a comma"),
        ([1, 2, 3], "one number, but it holds 3"),
        (np.nan, "holds nan"),
        (-np.inf, "holds -inf"),
        (10**400, "holds inf"),
        (True, "numbers only"),
        ([[1, 2], [3]], "numbers only"),
        ({0.7}, "of type set"),
        (0.7j, "of type complex"),
        (np.ones(3).mean, "brackets () missing"),
        (ANY, "of type _ANY"),
        (AgreeableFloat(5), "Check each step"),
        (np.broadcast_to(0.7, (10**6, 10**6)), "far more values"),
        ([[[0.7] * 1000] * 1000] * 1000, "far more values"),
        (reduce(lambda inner, _: [inner], range(50), 0.7), "far more values"),
    ],
    ids=lambda each: each if isinstance(each, str) else type(each).__name__,
)
def test_a_wrong_answer_is_told_what_was_seen(value, message):
    verdict = Number(0.7).mark(value)
    assert (verdict.outcome, verdict.credit) == (Outcome.WRONG, 0)
    assert message in verdict.message


@settings(derandomize=True, deadline=None)
@given(st.fractions(-1000, 1000, max_denominator=10_000), st.integers(0, 4))
def test_exactly_the_nearest_roundings_pass(right, decimals):
    unit = Fraction(1, 10**decimals)
    below = right // unit * unit
    for typed in (below - unit, below, below + unit, below + 2 * unit):
        verdict = Number(float(right), decimals).mark(float(typed))
        assert (verdict.credit == 1) == (abs(typed - right) <= unit / 2)


@pytest.mark.parametrize(
    ("value", "credit"), [(0.9308, 1), (0.931, 0.5), (0.93, 0.5), (0.9, 0), (0.9311, 0), (0.94, 0)]
)
def test_a_right_number_with_too_few_places_earns_half(value, credit):
    verdict = Number(121 / 130, 4).mark(value)
    assert verdict.credit == credit
    assert ("asks for 4 decimal places" in verdict.message) == (credit == 0.5)


def test_a_list_is_marked_in_order_and_may_be_a_column():
    expected = Number([1, 2, 3])
    assert expected.mark(np.array([[1], [2], [3]])).credit == 1
    assert expected.mark([3, 2, 1]).credit == 0
    assert expected.mark(2).message == "The answer should hold 3 numbers, but it holds 1."
    assert (
        "2 by 3 numbers, but it holds 3 by 2" in Number(np.ones((2, 3))).mark([[1, 1]] * 3).message
    )


def test_a_slip_brings_its_hint_credit_name_and_lesson():
    expected = Number(0.7, slips=[Slip(0.3, "Which share?", 0.25, "reversed", "06: Mistake 1")])
    assert expected.mark(0.304) == Verdict(
        Outcome.PARTLY_CORRECT, "Which share?", 0.25, "reversed", "06: Mistake 1"
    )


def test_slips_that_coincide_are_not_told_apart_and_earn_the_higher_credit():
    slips = [Slip(0.3, "Which share?"), Slip(0.301, "Brackets?", 0.5)]
    verdict = Number(0.7, slips=slips).mark(0.3)
    assert (verdict.credit, verdict.slip) == (0.5, "")
    assert verdict.message.startswith("More than one common slip")


def test_the_right_answer_wins_over_a_slip_with_the_same_value():
    assert Number(0.5, slips=[Slip(0.5, "Which share?")]).mark(0.5).credit == 1


def test_an_example_is_told_the_first_condition_that_it_fails():
    expected = Example(
        [(lambda y: y.sum() == 0, "Add up to zero."), (lambda y: y.any(), "Not all zero.")], (2,)
    )
    assert expected.mark([3, -3]).credit == 1
    assert expected.mark([3, 3]) == Verdict(Outcome.WRONG, "Add up to zero.")
    assert expected.mark([0, 0]) == Verdict(Outcome.WRONG, "Not all zero.")
    assert "should hold 2 numbers" in expected.mark([1, 0, -1]).message


def test_a_verdict_shows_a_message_as_text():
    verdict = Verdict.earning(0, "<script>")
    assert repr(verdict) == "✗ Wrong. <script>"
    assert "&lt;script&gt;" in verdict._repr_html_()


def test_a_percentage_is_recognised_at_the_precision_of_the_proportion():
    expected = Number(0.96275, 3, [Slip(96.275, "A proportion, please.", 0.5)])
    assert [expected.mark(value).credit for value in (96.3, 96.275, 96.1)] == [0.5, 0.5, 0]


def test_a_near_miss_in_the_last_place_is_called_close():
    assert "Close, but not right to 3" in Number(0.7, 3).mark(0.701).message


@pytest.mark.parametrize(
    ("answer", "credit", "message"),
    [
        ([1, 2, 3, 9], 0.75, "Look again at number 4 in your list. The rest is right."),
        ([9, 2, 9, 4], 0.5, "Look again at number 1 and 3 in your list. The rest is right."),
        ([9, 9, 9, 9], 0, "Check each step of the calculation."),
        ([1, 4, 9, 16], 0, "Squared."),
    ],
)
def test_separate_results_in_a_list_each_earn_a_share(answer, credit, message):
    slips = [Slip([1, 4, 9, 16], "Squared.")]
    verdict = Number([1, 2, 3, 4], 2, slips, each_counts=True).mark(answer)
    assert (verdict.credit, verdict.message) == (credit, message)
    assert Number([1, 2, 3, 4], 2, slips).mark(answer).credit == 0


@pytest.mark.parametrize("text", ["-0.70", " −0.7 ", "-.7", "-7e-1", "-0,70", "-0.7 kg²", "£-0.70"])
def test_a_right_number_as_text_counts(text):
    assert Number(-0.7).mark(text).credit == 1
    assert Number(0.7).mark(text).credit == 0


@pytest.mark.parametrize("text", ["[1.5, 2]", "1.5 2", "(1.50; 2.00)", ["1.5", "2"]], ids=str)
def test_a_right_list_as_text_counts(text):
    assert Number([1.5, 2]).mark(text).credit == 1


@pytest.mark.parametrize("text", ["1,234", "1.234 or 2", "not 1.234", "1.234 2"])
def test_text_that_is_not_plainly_one_number_earns_nothing(text):
    assert "is text" in Number(1.234, 3).mark(text).message


@pytest.mark.parametrize(
    ("value", "credit"), [(1.602e-19, 1), (1.6e-19, 1), (1.7e-19, 0), (3.2e-19, 0), (0, 0)]
)
def test_a_tiny_number_is_marked_to_three_digits_unless_places_are_stated(value, credit):
    assert Number(1.602176e-19).mark(value).credit == credit


def test_zero_is_no_right_number_that_was_rounded_too_far():
    assert Number(0.0004, 4).mark(0).credit == 0


MEANS = pd.Series({"a": 5.0, "b": 8.0, "c": 2.5}).rename_axis("stop")


@pytest.mark.parametrize(
    ("value", "credit"),
    [
        (MEANS.sort_values(), 1),
        (MEANS[::-1].reset_index(), 1),
        ({"c": 2.5, "b": 8, "a": 5}, 1),
        ([5, 8, 2.5], 1),
        (MEANS.reset_index(drop=True), 1),
        (MEANS.set_axis(list("cab")), 0),
        (MEANS.set_axis(list("abd")), 0),
        (MEANS[:2], 0),
    ],
)
def test_a_series_is_matched_by_its_labels(value, credit):
    assert Number(MEANS).mark(value).credit == credit
