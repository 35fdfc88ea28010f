"""A student's function, from the check that calls it to the mark."""

import sys
from unittest.mock import ANY

import numpy as np
import pandas as pd
import pytest

import rsq_helpers
from rsq_helpers import check
from rsq_helpers.marking import Function, Outcome, Slip

EXAMPLES = [(([1, 2, 3],), 2), (([2, 4, 5, 9],), 26)]
HIDDEN = [([1, 5, 9],), ([0.5, 2, 2, 8],)]
SST = Function(rsq_helpers.sst, HIDDEN, [Slip(np.var, "A mean or a sum?", 0.25, "averaged")])


def right(y):
    return np.sum((y - y.mean()) ** 2)


def in_a_loop(y):
    print("working")
    return sum((each - sum(y) / len(y)) ** 2 for each in y)


def in_place(y):
    y -= y.mean()
    return y @ y


def prints(y):
    print(right(y))


def forgets_to_return(y):
    right(y)


def untouched(y):
    """Return SST."""
    ...


def not_implemented(y):
    raise NotImplementedError


def hides_that_it_delegates(y):
    try:
        return rsq_helpers.fit(np.arange(len(y)), y).sst
    except Exception:
        return 0


@pytest.fixture
def marked(notebook, observed):
    def mark(function, **options):
        notebook["f"] = function
        check.hidden_inputs("f", SST.arguments)
        return SST.mark(observed(check.function, "f", EXAMPLES, **options)["value"])

    return mark


@pytest.mark.parametrize(
    ("function", "credit", "message"),
    [
        (right, 1, ""),
        (in_a_loop, 1, ""),
        (lambda y: [len(y) * y.var()], 1, ""),
        (rsq_helpers.sst, 1, ""),
        (in_place, 0.5, "changes the arrays that it is given"),
        (np.var, 0.25, "A mean or a sum?"),
        (prints, 0, "prints its result"),
        (forgets_to_return, 0, "Is a `return` missing?"),
        (lambda y: 26, 0, "the same result whatever it is given"),
        (lambda y: {3: 2, 4: 26}[len(y)], 0, "a wrong result for some inputs"),
        (lambda y: round(right(y)), 0, "a wrong result for some inputs"),
        (lambda y: (y - y.mean()) ** 2, 0, "should be one number"),
        (lambda y: y.sum() / 0, 0, "holds inf"),
    ],
)
def test_a_function_is_marked_on_the_hidden_inputs(marked, function, credit, message):
    verdict = marked(function)
    assert verdict.credit == credit
    assert message in verdict.message


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (26, "f should be a function"),
        (lambda y: y[99], "raised IndexError"),
        (lambda: 2, "raised TypeError"),
        (lambda y: sum(y ^ 2), "a power is written `a ** 2`"),
        (lambda y: float(y[0]) ^ 2, "a power is written `a ** 2`"),
        (lambda y: sys.exit(), "raised SystemExit"),
        (lambda y: ANY, "of type _ANY"),
        (rsq_helpers.sst, "hands its work to rsq_helpers"),
        (hides_that_it_delegates, "hands its work to rsq_helpers"),
    ],
)
def test_the_student_hears_first_what_the_judge_will(notebook, observed, function, message):
    notebook["f"] = function
    verdict = check.function("f", EXAMPLES, own_work=True)
    report = observed(check.function, "f", EXAMPLES, own_work=True)
    assert verdict.outcome == report["outcome"] == Outcome.WRONG
    assert message in verdict.message
    assert report["message"] == verdict.message


@pytest.mark.parametrize("function", [None, untouched, not_implemented])
def test_a_stub_is_not_attempted(notebook, function):
    notebook["f"] = function
    assert check.function("f", EXAMPLES).outcome == Outcome.UNATTEMPTED


def test_own_work_may_use_numpy_and_leaves_the_profiler_as_it_was(marked):
    before = sys.getprofile()
    assert marked(right, own_work=True).credit == 1
    assert sys.getprofile() is before


def test_the_self_check_tries_only_the_examples(notebook):
    notebook["f"] = right
    passing = check.function("f", EXAMPLES)
    assert passing.outcome == Outcome.READY
    notebook["f"] = lambda y: {3: 2, 4: 26}[len(y)]
    assert check.function("f", EXAMPLES) == passing
    notebook["f"] = lambda y: 2 * y[0]
    assert check.function("f", EXAMPLES).message == "f([2, 4, 5, 9]) gave 4, not 26."
    notebook["f"] = lambda y: {3: 2, 4: 0.1 + 0.2}[len(y)]
    assert check.function("f", EXAMPLES).message == "f([2, 4, 5, 9]) gave 0.3, not 26."


def test_a_function_cannot_change_the_examples(notebook):
    given = np.array([1.0, 2, 3])
    notebook["f"] = in_place
    assert "changes the arrays" in check.function("f", [((given,), 2)]).message
    assert given.tolist() == [1, 2, 3]


@pytest.mark.parametrize("report", [None, 1, [], [1, 2], [{"result": 32}]], ids=repr)
def test_a_report_of_the_wrong_form_earns_nothing(report):
    assert SST.mark(report).message == "The function could not be tried."


def cleaned(table, least):
    return table[table.minutes > least]


def cleaned_in_place(table, least):
    table["minutes"] = table.minutes.where(table.minutes > least)
    return table.dropna()


TRIPS = pd.DataFrame({"stop": list("abc"), "minutes": [4, -1, 9]})
ENERGY = Function(lambda hertz: 6.626e-34 * hertz, [(5e14,), (7e14,)])
GAPS = Function(lambda y: [*(y - y.mean()), np.sum(y - y.mean())], [([0.1, 0.2, 0.7],), ([1, 5],)])
WORDS = Function(lambda words: [word.title() for word in words], [(["ada lee", "bo"],), ([],)])
CLEAN = Function(cleaned, [(TRIPS, 0), (TRIPS, 5)])
FIND = Function(lambda ages, name: ages.get(name), [({"al": 3}, "al"), ({"al": 3}, "bo")])


@pytest.mark.parametrize(
    ("expected", "function", "credit"),
    [
        (ENERGY, lambda hertz: hertz * 6.626 / 1e34, 1),
        (ENERGY, lambda hertz: 13e-34 * hertz, 0),
        (GAPS, lambda y: [*(y - y.mean()), 0], 1),
        (WORDS, lambda words: tuple(map(str.title, words)), 1),
        (WORDS, lambda words: list(map(str.capitalize, words)), 0),
        (CLEAN, lambda table, least: table.query("minutes > @least")[::-1], 1),
        (CLEAN, lambda table, least: table[table.minutes > 0], 0),
        (CLEAN, cleaned_in_place, 0.5),
        (FIND, lambda ages, name: ages[name] if name in set(ages) else None, 1),
        (FIND, lambda ages, name: ages.get(name, 0), 0),
    ],
)
def test_inputs_and_results_may_be_of_any_kind(notebook, observed, expected, function, credit):
    notebook["f"] = function
    check.hidden_inputs("f", expected.arguments)
    assert expected.mark(observed(check.answer, "f")["value"]).credit == credit


@pytest.mark.parametrize(
    ("function", "hidden"), [(lambda y: y[99], False), (lambda y: [1][int(y[0] % 1 > 0)], True)]
)
def test_an_error_is_reported_as_data(notebook, observed, function, hidden):
    notebook["f"] = function
    check.hidden_inputs("f", SST.arguments)
    error = observed(check.function, "f", EXAMPLES)["error"]
    assert (error["ename"], error["hidden"]) == ("IndexError", hidden)
