"""The lessons' exercises, answered as a student would."""

import re

import numpy as np
import pytest

from rsq_helpers.marking import Number, Outcome, Verdict
from rsq_helpers.practice import check
from rsq_helpers.practice.exercises import EXERCISES
from tests.course.lessons import LESSONS, cells, each_lesson, exercises


@each_lesson
def test_each_folded_answer_passes_its_own_check(lesson):
    assert exercises(lesson)
    for exercise in exercises(lesson):
        folds = ["Answer"] if "warm_up" in exercise.code else ["Hint", "Answer"]
        assert re.findall(r"<summary><b>(\w+)", exercise.folded) == folds
        result, _ = exercise.solve()
        if isinstance(result, Verdict):
            assert result.outcome == Outcome.CORRECT, exercise.code
        else:
            assert (result.faults, result.unread) == ([], ""), exercise.code


def test_every_check_is_used_by_one_lesson():
    code = "\n".join(cell.source for lesson in LESSONS for cell in cells(lesson, "code"))
    assert sorted(re.findall(r'check\("(\w+)"', code)) == sorted(EXERCISES)


@pytest.mark.parametrize("name", EXERCISES)
def test_blanks_and_nonsense_get_a_verdict_and_no_traceback(name):
    for blank in (..., None):
        assert check(name, blank).outcome == Outcome.UNATTEMPTED
    for nonsense in (-1234.5, "70%", "Z", [1, [2]], {"a": 1}, np.nan, len, np.ones((3, 3)), True):
        assert check(name, nonsense).outcome == Outcome.WRONG


@pytest.mark.parametrize("name", EXERCISES)
def test_no_slip_passes_for_the_right_answer(name):
    expected = EXERCISES[name]().expected
    for slip in getattr(expected, "slips", []):
        given = slip.value
        if isinstance(expected, Number):
            given = np.round(given, expected.decimals)
        assert check(name, given).outcome != Outcome.CORRECT


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("dogs_ssr", 56),
        ("dogs_r_squared", np.float32(0.7)),
        ("dogs_units", "b, c"),
        ("share_left", 9 / 45),
        ("no_variation", np.full(4, 0.1)),
        ("two_residual_sizes", (1.41, 4.47)),
        ("proof_order", "EBFAC"),
        ("second_test", 46),
        ("other_mean", 30 / 56),
        ("count_the_shuffles", 8 / 200),
        ("values_and_changes", [0.98, 1 / 60]),
        ("read_a_printout", (0.54, 34)),
        ("workers_and_means", [25 / 96, 12.5 / 14]),
        ("odd_points", [6, 3, 2]),
    ],
)
def test_right_answers_worked_by_hand(name, answer):
    assert check(name, answer).outcome == Outcome.CORRECT


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("dogs_r_squared", 0.3, "residual share"),
        ("dogs_r_squared", 70, "percentage"),
        ("dogs_r_squared", 2.33, "SSR by SSE"),
        ("share_left", 0.8, "gave R²"),
        ("two_residual_sizes", [2, 20], "squared units"),
        ("second_desk", 1 - 4.2 / 158, "from zero"),
        ("missing_residuals", [0, 1], "column of x"),
        ("no_variation", [1, 2, 3, 4], "above zero"),
        ("proof_order", "E D A C", "not one by one"),
        ("constant_outcome", "A", "divide"),
        ("line_by_hand", [6, -1.1], "height at x = 0"),
        ("r_for_cars", -0.49, "undoes a square"),
        ("parcel_r_squared", 96.3, "percentage"),
        ("parcel_r_squared", 1.1, "stopped at SSE"),
        ("second_desk", -0.7, "whichever way"),
        ("rents", 0.46, "only a part"),
        ("dogs_r_squared", 56, "gave SSR"),
        ("journeys", 52.3, "used SSR"),
        ("held_out_score", 0, "no lower limit"),
        ("adjust_it", 0.45, "residual share"),
        ("by_luck", 0.78, "analyst"),
        ("shoes", [0.96, 0], "its square"),
        ("second_test", 28, "distance from the mean"),
        ("other_mean", -0.3, "test mean"),
        ("count_the_shuffles", 7 / 199, "left out the real data"),
        ("count_the_shuffles", 0.035, "only once"),
        ("count_the_shuffles", 8 / 199, "only once"),
        ("workers_and_means", [0.51, 0.945], "its square"),
        ("odd_points", [3, 6, 1.02], "residual for leverage"),
        ("odd_points", [6, 3, 25 / 28], "all six"),
        ("two_residual_sizes", [1.41, 20], "number 2 in your list"),
        ("warm_up_8", "C C", "sign from the slope"),
        ("female_gentoos", 1.0, "add_constant"),
        ("female_gentoos", 0.49, "all the Gentoos"),
        ("read_a_printout", [0.54, 33], "two slopes"),
    ],
)
def test_a_wrong_answer_is_told_its_slip_and_where_to_look(name, answer, words):
    verdict = check(name, answer)
    assert verdict.outcome != Outcome.CORRECT
    assert words in verdict.message
    assert verdict.lesson.split(": ", 1)[1] in verdict.message


NUMERIC = [name for name, make in EXERCISES.items() if isinstance(make().expected, Number)]


@pytest.mark.parametrize("name", NUMERIC)
def test_a_right_calculation_is_never_blamed(name):
    expected = EXERCISES[name]().expected
    right = np.asarray(expected.right, dtype=float)
    for places in range(1, expected.decimals + 1):
        cut_short = np.trunc(np.round(right * 10**places, 6)) / 10**places
        for given in (right.round(places), cut_short, np.flip(right.round(places))):
            verdict = check(name, given)
            if verdict.outcome != Outcome.CORRECT and given.any():
                assert re.search(
                    "calculation looks right|If your method was right", verdict.message
                )


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ([4.47, 1.41], "Now give the numbers in another order."),
        ([1.4, 4.5], "Now round only at the end, to 2 decimal places."),
        ([1.41, 4.5], "Now round only at the end, to 2 decimal places."),
        ([4.5, 1.4], "another order, and round only at the end, to 2 decimal places."),
    ],
)
def test_right_numbers_are_told_only_what_is_left_to_mend(answer, advice):
    verdict = check("two_residual_sizes", answer)
    assert verdict.outcome == Outcome.PARTLY_CORRECT
    assert advice in verdict.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [("two_residual_sizes", [1.5, 4.6]), ("parcel_r_squared", 0.95), ("dogs_r_squared", 1)],
)
def test_a_wrong_calculation_is_not_taken_for_rounding(name, answer):
    verdict = check(name, answer)
    assert verdict.outcome == Outcome.WRONG and "round only" not in verdict.message


@pytest.mark.parametrize("name", ["dogs", 0.7, [1, 2]])
def test_a_changed_name_is_explained(name):
    verdict = check(name, 0.7)
    assert verdict.outcome == Outcome.NOT_RUN
    assert "no exercise called" in verdict.message
