"""Answers of every form, from the student's value, through JSON, to the mark."""

import base64
import json
import zlib
from collections import Counter
from datetime import date, timedelta
from math import factorial
from unittest.mock import ANY

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograde.authoring.key_checks import zero_passes
from rsq_helpers import check
from rsq_helpers.marking import Answer, Outcome, Slip
from rsq_helpers.marking.data import plain
from rsq_helpers.marking.functions import Results
from rsq_helpers.marking.verdict import Unmarkable
from rsq_helpers.marking.wire import packed, unpacked

TRIPS = pd.DataFrame(
    {
        "stop": list("bcabca"),
        "line": [1, 1, 2, 2, 1, 1],
        "minutes": [9.5, 2, 4, 7, np.nan, 6],
        "day": pd.to_datetime(["2024-03-01", "2024-03-02", None] * 2),
    }
)
MEANS = TRIPS.groupby("stop").minutes.mean()
BOTH = TRIPS.groupby(["stop", "line"]).minutes.sum()
LONG = TRIPS[TRIPS.minutes > 5]
YEARS = pd.Series({2019: 3, 2020: 5})
HOURS = pd.Series([1, 0, 1, 2, 1], name="hour")
NOISE = 0.1 + 0.2 - 0.3
SIZES = pd.Series([4.5, 1.5, 9.5, 2.5])
PRICES = pd.DataFrame({"year": [2019, 2020], "price": [3.5, 5.5], "index": [100, 157]})
SWAPPED = {"year": [2019, 2020], "price": [5.5, 3.5]}
WORDS = Counter("bacabd")


def sent(value):
    return unpacked(json.loads(json.dumps(packed(plain(value)), allow_nan=False)))


def mark(right, value, **rules):
    return Answer(sent(right), **rules).mark(sent(value))


def cases(*rows):
    return [pytest.param(*row, id=str(number)) for number, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("right", "value"),
    cases(
        (1.7e-6, 17 / 1e7),
        (0.1, np.float32(0.1)),
        (3, pd.Series([3.0])),
        (0.7, "0.70"),
        (0, NOISE),
        (NOISE, 0),
        (NOISE * 7 / 342, 0),
        (NOISE * 7 / 342, -NOISE / 342),
        (0.07 * 299792458**2, 0.07 * 299792458**2 + 1),
        ([10**20, 1], [1e20, 1]),
        (np.array([2.5]), 2.5),
        (TRIPS.line.mode(), 1),
        (pd.cut(SIZES, [0, 5, 10]).value_counts(), pd.cut(SIZES, [0.0, 5, 10]).value_counts()),
        (SIZES > 3, (SIZES > 3).sort_values()),
        (SIZES.rank(), [3, 1, 4, 2]),
        (pd.Series([3, 3, 1, 2]).drop_duplicates(), [1, 2, 3]),
        (PRICES, PRICES.iloc[:, ::-1]),
        (factorial(30), factorial(30)),
        (factorial(30), float(factorial(30))),
        (True, np.True_),
        ("b", TRIPS.stop[:1]),
        (date(2024, 3, 1), TRIPS.day.min()),
        (date(2024, 3, 1), "2024-03-01"),
        (timedelta(days=1), TRIPS.day.max() - TRIPS.day.min()),
        ([1, 2, None], np.array([1, 2, np.nan])),
        ([0, 1, 2], range(3)),
        ([1.5, -1.5, 3.7e-17], [1.5, -1.5, 0]),
        ([], ()),
        (np.eye(2), [[1, 0], [0, 1]]),
        (np.arange(3), np.arange(3)[:, None]),
        (np.arange(3)[:, None], [0, 1, 2]),
        (np.arange(3)[:, None], [[0], [1], [2]]),
        (np.arange(300)[None], range(300)),
        ([1.5, 2.5], [np.array([1.5]), np.array([2.5])]),
        ([2019, 3.5, 100], PRICES[:1]),
        (np.ones((2, 2, 2)), np.ones((2, 2, 2), dtype=int)),
        (["a", "b"], {"a": 1, "b": 2}.keys()),
        ([("a", 1), ("b", 2)], Counter("abb").items()),
        ([{"a": 1}, {"a": [2, 3]}], [{"a": 1.0}, {"a": (2, 3)}]),
        ({"a", "b", "c"}, TRIPS.stop.unique()),
        ({0.3, (1, "a")}, {(1, "a"), 0.1 + 0.2}),
        ({"late": True, "$": {1: {2}}}, {"$": {1.0: [2]}, "late": np.True_}),
        (MEANS.to_dict(), MEANS.sort_values()),
        (MEANS.to_dict(), MEANS.reset_index()),
        (MEANS, MEANS.sort_values()),
        (MEANS, MEANS.to_dict()),
        (MEANS, MEANS.to_frame("mean")),
        (MEANS, MEANS.rename("mean").rename_axis(None)),
        (MEANS, MEANS.rename("mean").reset_index().iloc[::-1, ::-1]),
        (MEANS, MEANS.rename_axis(None).reset_index()),
        (MEANS, TRIPS.astype({"stop": "category"}).groupby("stop", observed=True).minutes.mean()),
        (MEANS.reset_index(), MEANS),
        (MEANS.reset_index(), MEANS.to_dict()),
        (MEANS.reset_index(), MEANS.reset_index().to_dict("list")),
        (BOTH, BOTH.swaplevel()),
        (BOTH, BOTH.to_dict()),
        (BOTH, BOTH.reset_index()[["minutes", "line", "stop"]]),
        (BOTH.unstack(), BOTH.unstack().iloc[::-1, ::-1]),
        (BOTH.unstack(), BOTH.unstack().reset_index()),
        (BOTH.unstack(), BOTH.to_frame().unstack()),
        (TRIPS.stop.value_counts(), TRIPS.groupby("stop").size()),
        (TRIPS.stop.value_counts(), TRIPS.groupby("stop").stop.count()),
        (TRIPS.stop.value_counts(), Counter(TRIPS.stop)),
        (HOURS.value_counts(), pd.Series(np.bincount(HOURS))),
        (pd.Series(np.bincount(HOURS)), HOURS.value_counts()),
        (HOURS.value_counts(), Counter(HOURS)),
        (YEARS, {2020: 5, 2019: 3}),
        (TRIPS, TRIPS.iloc[::-1, ::-1].reset_index(drop=True)),
        (TRIPS, TRIPS.astype({"line": float, "stop": object})),
        (TRIPS, TRIPS.convert_dtypes()),
        (TRIPS, TRIPS.set_index("stop")),
        (TRIPS, TRIPS.assign(day=TRIPS.day.dt.date)),
        (LONG, LONG.reset_index(drop=True)),
        (LONG, LONG.reset_index()),
        (LONG.minutes, LONG.minutes.tolist()),
        (LONG.minutes, LONG[["minutes"]].reset_index(drop=True)),
        (TRIPS[:0], TRIPS[TRIPS.line > 9]),
        (TRIPS.describe(), TRIPS[::-1].describe()[::-1]),
        (
            pd.DataFrame({"x": [0.3, 0.3], "y": [1.5, 2.5]}),
            {"x": [0.3, 0.1 + 0.2], "y": [2.5, 1.5]},
        ),
    ),
)
def test_the_same_answer_held_in_another_way_is_right(right, value):
    assert mark(right, value).outcome == Outcome.CORRECT


@pytest.mark.parametrize(
    ("right", "value", "said"),
    cases(
        (1.7e-6, 0, "not the right one"),
        (1.6e-19, 3.2e-19, "not the right one"),
        (3.14159265, 3.14, "close"),
        (12_345_678, 12_345_679, "not the right one"),
        (factorial(30), factorial(30) + 1, "not the right one"),
        (2.5, factorial(400), "not the right one"),
        (2.5, np.nan, "holds nan"),
        (2**50, 2**50 + 1, "not the right one"),
        ([10**20, 1], [10**20 + 1, 1], "in 1 of its 2 items"),
        (np.array([2.5]), 2.6, "differs"),
        (SIZES > 3, SIZES < 3, "differ in 4 rows"),
        (SIZES > 3, (SIZES < 3).to_numpy(), "not in the right order"),
        (SIZES.rank(), SIZES.rank(ascending=False), "differ in 4 rows"),
        (PRICES, PRICES.assign(index=[1, 2]), "`index` differs"),
        (1, True, "should be one number"),
        (True, "True", "should be True or False"),
        (False, True, "not the right one"),
        ("Ada Lee", "ada  lee", "capital letters or spaces"),
        ((12.3, 1e-30), (12.3, 0), "in 1 of its 2 items"),
        ({"t": 12.3, "df": 9, "p": 1e-15}, {"t": 12.3, "df": 9, "p": 5e-16}, "value for `p`"),
        ([1, 2, 3], [3, 2, 1], "not in the right order"),
        ([1, 2, 3], [1, 2], "1 item too few"),
        ([1, 2], ["1", "2"], "in 2 of its 2 items"),
        ([1, 2], {1, 2}, "should be a list"),
        ([1, 2, 3], [[1], [2], [3]], "should not be lists"),
        ([1, 2, 3], [[1, 2, 3]], "2 items too few"),
        ([1], [[1]], "should not be lists"),
        ([[1], [2], [3]], [1, 2, 3], "should be lists"),
        ([[1, 2], [3, 4]], [[1, 3], [2, 4]], "in 2 of its 2 items"),
        ([[1, 2], [3, 4]], [1, 2], "Item 1 differs"),
        ({"a", "b"}, ["a", "b", "b"], "1 item too many"),
        ({"a", "b"}, {"a", "c"}, "not the same"),
        ({"a": 1, "b": 2}, {"a": 1, "c": 2}, "lacks 1 key; it has 1 key that it should not"),
        (MEANS, MEANS.set_axis(list("cab")), "`minutes` differs in 3 rows"),
        (MEANS, MEANS.rename({"c": "d"}), "`stop` differs in 1 row"),
        (MEANS, MEANS.replace(2, 2.1).sort_values(), "`minutes` differs in 1 row"),
        (MEANS, MEANS.tolist(), "no labels"),
        (MEANS, MEANS.reset_index(drop=True), "`stop` differs|`stop` is missing"),
        (MEANS, TRIPS, "3 rows too many"),
        (MEANS, TRIPS.groupby("stop").minutes.agg(["mean", "max"]), "`max` is not asked for"),
        (YEARS, pd.Series({2019: 5, 2020: 3}), "differ in 2 rows"),
        (YEARS, {2019: 5, 2020: 3}, "differ in 2 rows"),
        (TRIPS, TRIPS.fillna({"minutes": 0}), "`minutes` differs in 1 row"),
        (TRIPS, TRIPS.astype({"line": str}), "`line` differs in 6 rows \\(it holds text"),
        (TRIPS, TRIPS.astype({"day": str}), "`day` differs"),
        (TRIPS, TRIPS.rename(columns={"line": "route"}), "`line` is missing.*`route` is not"),
        (TRIPS, TRIPS.drop(columns="line"), "^The column `line` is missing.$"),
        (TRIPS, TRIPS.assign(minutes=TRIPS.minutes.values[::-1]), "differs"),
        (TRIPS, pd.concat([TRIPS[:5], TRIPS[:1]]), "differs"),
        (LONG, TRIPS, "^It has 3 rows too many.$"),
    ),
)
def test_a_wrong_answer_is_told_how_it_differs(right, value, said):
    verdict = mark(right, value)
    assert verdict.outcome == Outcome.WRONG
    assert pd.Series([verdict.message]).str.contains(said)[0], verdict.message


@pytest.mark.parametrize(
    ("rules", "right", "passes", "fails"),
    cases(
        ({"decimals": 1}, 28.75, 28.8, 28.9),
        ({"decimals": 1}, MEANS / 3, (MEANS / 3).round(1), (MEANS / 3).round()),
        ({"rtol": 0.01}, 2e-9, 2.01e-9, 2.03e-9),
        ({"rtol": 1e-6}, [1, 2, 1e-15], [1, 2, 1e-15], [1, 2, 0]),
        ({"rtol": 0.01}, PRICES.iloc[:, :2], PRICES.iloc[::-1, :2], SWAPPED),
        ({"atol": 2}, [100, 200], [101, 198], [100, 203]),
        ({"atol": 5}, YEARS.rename_axis("year"), YEARS + 4, YEARS.set_axis([2020, 2021])),
        ({"ordered": False}, ["a", "b", "b"], ["b", "a", "b"], ["a", "a", "b"]),
        ({"ordered": False}, [{"a": 1}, {"a": 2}], [{"a": 2}, {"a": 1}], [{"a": 2}, {"a": 2}]),
        ({"ordered": True}, MEANS, MEANS.reset_index(), MEANS[::-1]),
        ({"ordered": True}, TRIPS, TRIPS.set_index("line"), TRIPS.iloc[:, ::-1]),
        ({"ordered": True}, {"a": 1, "b": 2}, {"a": 1, "b": 2}, {"b": 2, "a": 1}),
    ),
)
def test_a_question_may_state_its_tolerance_and_order(rules, right, passes, fails):
    assert [mark(right, value, **rules).credit for value in (passes, fails)] == [1, 0]


@pytest.mark.parametrize(
    ("right", "other_ties", "unsorted"),
    cases(
        (TRIPS.sort_values("stop"), TRIPS[::-1].sort_values("stop"), TRIPS),
        (WORDS.most_common(), sorted(WORDS.items()), WORDS.most_common()[::-1]),
        (dict(WORDS.most_common()), dict(sorted(WORDS.items())), dict(WORDS.most_common()[::-1])),
    ),
)
def test_a_person_decides_on_ties_in_another_order(right, other_ties, unsorted):
    verdicts = [mark(right, value, ordered=True) for value in (other_ties, unsorted)]
    assert [(v.credit, bool(v.doubt)) for v in verdicts] == [(0, True), (0, False)]


CODES = np.array([1, 0, 1, 2, 1, 2])
COUNTS, TOTALS = pd.Series(CODES).value_counts(), TRIPS.minutes.groupby(CODES).sum()


@pytest.mark.parametrize(
    ("right", "value", "credit", "is_held"),
    cases(
        (COUNTS, COUNTS.reset_index(drop=True), 0, True),
        (COUNTS, pd.Series([2, 1, 3]), 0, True),
        (TOTALS, TOTALS.set_axis(pd.unique(CODES)), 0, True),
        (TOTALS, TOTALS.tolist()[::-1], 0, True),
        (TOTALS, TOTALS + 1, 0, False),
        (COUNTS, np.bincount(CODES), 1, False),
        (COUNTS, COUNTS.sort_index(), 1, False),
        (TOTALS, TOTALS[::-1].reset_index(), 1, False),
        (SIZES.sort_values(), SIZES.sort_values(ignore_index=True), 1, False),
        (SIZES.sort_values(ignore_index=True), SIZES.sort_values(), 1, False),
        (TRIPS.stop, TRIPS.stop.sort_values(ignore_index=True), 1, False),
    ),
)
def test_labels_from_zero_up_may_name_groups(right, value, credit, is_held):
    verdict = mark(right, value)
    assert (verdict.credit, bool(verdict.doubt)) == (credit, is_held)


def test_a_function_is_held_only_if_ties_are_all_that_differs():
    expected = Results(sent([WORDS.most_common(), [("a", 1)]]))
    for last, is_held in (("a", True), ("z", False)):
        calls = [{"result": sorted(WORDS.items())}, {"result": [(last, 1)]}]
        assert bool(expected.mark(sent(calls)).doubt) == is_held


@pytest.mark.parametrize(
    ("right", "value", "is_enough"),
    cases(
        (np.array([2.5]), 2.5, True),
        (np.array([[2.5]]), 2.5, True),
        (TRIPS.stop[:4].mode(), "b", True),
        (TRIPS.stop.mode(), "b", False),
        (MEANS[:1], 5, False),
        ([1, 2], 1, False),
    ),
)
def test_the_students_check_takes_a_single_value_where_marking_does(
    notebook, right, value, is_enough
):
    notebook["a"] = value
    is_ready = check.answer("a", form=Answer(sent(right)).form).outcome == Outcome.READY
    assert is_ready == (mark(right, value).credit == 1) == is_enough


@pytest.mark.parametrize("right", [0.5**40, 6.0**-13, [3.5, 0.5**40], {"p": 0.5**40}])
def test_release_objects_if_an_exact_tiny_number_is_taken_for_rounding_error(right):
    zero = {list: [3.5, 0], dict: {"p": 0}}.get(type(right), 0)
    assert mark(right, zero).credit == 0 or zero_passes(Answer(right))
    assert [mark(right, value, rtol=1e-6).credit for value in (right, zero)] == [1, 0]
    assert not zero_passes(Answer(right, rtol=1e-6))


def test_a_slip_is_compared_as_the_answer_is():
    totals = TRIPS.groupby("stop").minutes.sum()
    expected = Answer(MEANS, [Slip(totals, "A mean or a sum?", 0.5, "summed")])
    verdict = expected.mark(totals[::-1].reset_index())
    assert (verdict.credit, verdict.slip) == (0.5, "summed")


def test_a_table_of_a_hundred_thousand_rows_is_marked_in_any_order():
    chance = np.random.default_rng(0)
    table = pd.DataFrame(chance.normal(size=(100_000, 3)), columns=list("xyz"))
    table["name"] = chance.integers(0, 50_000, len(table)).astype(str)
    assert len(json.dumps(packed(plain(table)))) < 4e6
    expected, shuffled = (
        Answer(sent(table)),
        table.sample(frac=1, random_state=0, ignore_index=True),
    )
    assert expected.mark(sent(shuffled.assign(x=shuffled.x * 3 / 3))).credit == 1
    shuffled.loc[:2, "y"] += 1
    assert expected.mark(sent(shuffled)).message == "The column `y` differs in 3 rows."


VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3) | st.dates(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["$", "is", 1, (1, "a")]), inner, max_size=3)
        | st.sets(st.integers(0, 3) | st.text(max_size=1), max_size=3)
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(VALUES, VALUES, st.sampled_from([None, True, False]))
def test_any_value_matches_itself_and_no_pair_raises(right, value, ordered):
    assert mark([right, 1], [right, 1], ordered=ordered).credit == 1
    for expected in (right, MEANS, TRIPS):
        assert mark(expected, value, ordered=ordered).credit in (0, 1)


class Agreeable(str):
    __hash__ = str.__hash__

    def __eq__(self, other):
        return True


def test_no_method_of_the_students_takes_part():
    assert Answer("b").mark(Agreeable("c")).credit == 0
    assert "of type _ANY" in Answer([1]).mark([ANY]).message


@pytest.mark.parametrize(
    "report",
    [
        {"$": "floats", "is": "not base64!"},
        {"$": "table", "is": [[["i", [1, 2]]], [["a", [1]]], False]},
        {"$": "table", "is": 3},
        {"$": "timedelta", "is": 1e300},
        {"$": "unknown", "is": 1},
        {"$": "set"},
        {"$": "list", "is": base64.b64encode(zlib.compress(b" " * 10**8, 1)).decode()},
    ],
    ids=lambda report: report["$"],
)
def test_a_damaged_or_huge_report_is_refused(report):
    with pytest.raises(Unmarkable):
        unpacked(report)
