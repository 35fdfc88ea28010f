"""What the judge does beyond comparing one answer: follow-through, and unfinished cells."""

import numpy as np
import pandas as pd
import pytest

from autograde.judge.keyed import KeyJudge
from autograde.keys import Answer, Key, Number, Slip
from autograde.support.broken_lines import without_broken_lines
from rsq_helpers.marking import data

key = Key()


@key.question
def sst():
    return Number(94, 1, [Slip(18.8, "A variance?")])


@key.question
def sse():
    return Number(9.9, 1, [Slip(0, "Added before squaring?")])


@key.question
def r2(sst, sse):
    return Number(1 - sse / sst, 4)


@pytest.mark.parametrize(
    ("total", "left", "share", "credit"),
    [
        (18.8, 9.9, 0.4734, 1),  # slips that the key knows
        (94, 0, 1, 1),
        (84, 9.9, 0.8821, 1),  # slips of arithmetic
        (100, 9.9, 0.901, 1),
        (940, 9.9, 0.9895, 1),
        (93.5, 12.25, 0.869, 1),
        (99, 9.9, 0.9, 1),
        (1, 0, 1, 0),  # numbers made up so that nothing is left to work out
        (None, 0, 1, 0),
        (57, 0, 1, 0),
        (57, 57, 0, 0),
        (94, 94, 0, 0),
        (94, 47, 0.5, 0),
        (2, 1, 0.5, 0),
        (3, 2, 0.3333, 0),
        (100, 25, 0.75, 0),
        (1, 0.25, 0.75, 0),
    ],
)
def test_an_honest_slip_is_followed_through_and_junk_is_not(total, left, share, credit):
    judge = KeyJudge(key, "ada", f"sst = {total}\nsse = {left}")
    judge.mark_value("sst", total), judge.mark_value("sse", left)
    assert judge.mark_value("r2", share).credit == credit


def test_a_number_that_code_computed_is_followed_through_however_far_off():
    judge = KeyJudge(key, "ada", "sst = np.sum(y ** 2)  # gives 3300")
    judge.mark_value("sst", 3300)
    assert judge.mark_value("r2", 0.997).credit == 1


@key.question
def plain():
    return Number([0.76, 0.8, 0.87], 3)


@key.question
def adjusted(plain):
    return Number(1 - (1 - plain) * 99 / np.array([98, 97, 94]), 3)


@pytest.mark.parametrize(
    ("typed", "result", "credit"),
    [
        ([0.9999] * 3, [1, 1, 1], 0),
        ([0.999] * 3, [0.999] * 3, 0),
        ([0.5, 0.6, 0.7], [0.495, 0.592, 0.684], 1),
    ],
)
def test_a_result_that_needs_no_work_is_not_followed_through(typed, result, credit):
    judge = KeyJudge(key, "ada", f"plain = {typed}")
    judge.mark_value("plain", typed)
    assert judge.mark_value("adjusted", result).credit == credit


@pytest.mark.parametrize(
    "cell",
    [
        "a = 1\nb = 2\nc =",
        "a = 1\nc = 1 -\nb = 2",
        "c = sum((a - 1) ** 2\na = 1\nb = 2",
        "a = (\n    1\n)\nc = 'unclosed\nb = 2",
        "a = 1\nThe answer is 2.\nb = 2\nc = 70%",
        "a = 1\nfor c in [1]\n    a = 5\n    b = 5\nb = 2",
        "a = 1\nb = 2\ndef c():\n    return (",
        "a = 1\nb = 2\n  c = 3",
        "\n\na = 1\nb = 2\nreturn c",
    ],
)
def test_the_sound_lines_of_a_cell_run_and_its_error_is_still_raised(cell):
    variables = {}
    with pytest.raises(SyntaxError, match=r"\(line \d\)"):
        exec(compile(without_broken_lines(cell), "cell", "exec"), variables)
    assert (variables["a"], variables["b"], "c" in variables) == (1, 2, False)


@pytest.mark.parametrize("cell", ["a = 1", "%time a = 1\n!ls", "%%time\na = 1", "  a = 1", "a?"])
def test_a_cell_that_ipython_can_run_is_left_alone(cell):
    assert without_broken_lines(cell) == cell


TRIPS = pd.DataFrame({"stop": list("aabb"), "minutes": [4, -1, 9, 5]})
tables = Key()


@tables.question
def clean():
    return Answer(TRIPS[TRIPS.minutes > 0])


@tables.question
def means(clean):
    return Answer(clean.groupby("stop").minutes.mean())


@tables.question
def longest(means):
    return Answer(means.max() - means["a"])


@pytest.mark.parametrize(
    ("own", "own_means", "gap", "credits"),
    [
        (TRIPS.set_index("stop")[::-1], {"a": 1.5, "b": 7}, 5.5, [1, 1]),
        (TRIPS, {"a": 4, "b": 7}, 3, [1, 1]),
        (TRIPS, {"a": 3, "b": 14}, 11, [0, 1]),
        (TRIPS[:1], {"a": 4}, 1, [0, 0]),
        (TRIPS.astype(str), {"a": 1.5, "b": 7}, 2, [0, 0]),
        (7, "none", 2, [0, 0]),
    ],
)
def test_a_wrong_table_is_followed_through(own, own_means, gap, credits):
    judge = KeyJudge(tables, "ada")
    assert judge.mark_value("clean", data.plain(own)).credit == 0
    later = {"means": own_means, "longest": gap}
    assert [judge.mark_value(name, data.plain(v)).credit for name, v in later.items()] == credits
