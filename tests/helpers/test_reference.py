"""Reference answers against hand arithmetic, on the lessons' numbers and on others."""

import pytest
from pytest import approx

from rsq_helpers import reference


def test_example_1():
    quiz = reference.example_1()
    assert (quiz.n, quiz.ssr, quiz.r_squared, quiz.residual_share) == approx((10, 42, 0.7, 0.3))
    assert reference.example_1(sst=200, sse=50).r_squared == 0.75


def test_example_2():
    assert reference.example_2().r_squared == approx(121 / 130)
    assert reference.example_2([1, 2, 3], [1, 3, 2]).r_squared == approx(0.25)


def test_example_3():
    both = reference.example_3()
    assert (both.a.r_squared, both.b.r_squared) == (0.8, 0.8)
    assert (both.a.mean_squared_residual, both.b.mean_squared_residual) == (2, 20)
    assert (both.a.residual_size, both.b.residual_size) == approx((1.41, 4.47), abs=0.005)
    assert both.same_r_squared and not both.same_residual_size
    other = reference.example_3(sse_b=10)
    assert other.same_residual_size and not other.same_r_squared


def test_exercises_1_and_2():
    assert (reference.exercise_1().ssr, reference.exercise_1().r_squared) == (56, 0.7)
    assert (reference.exercise_2().sse, reference.exercise_2().residual_share) == (9, 0.2)
    assert reference.exercise_2(ssr=10, sst=40).residual_share == 0.75


def test_exercise_3():
    assert reference.exercise_3() is False
    assert reference.exercise_3([0.1, 0.1, 0.1]) is False
    assert reference.exercise_3([5, 5, 6]) is True


def test_exercise_4():
    both = reference.exercise_4()
    assert (both.a.sst, both.b.sst) == approx((50, 500))
    assert both.same_r_squared and not both.same_residual_size


def test_exercise_5():
    assert "account for 65% of the variation" in reference.exercise_5()
    assert "93.1% of the variation in requests" in reference.exercise_5(121 / 130, "requests")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: reference.exercise_1(sst=0, sse=0), "constant"),
        (lambda: reference.exercise_1(sst=10, sse=11), "between 0"),
        (lambda: reference.exercise_2(ssr=50, sst=45), "between 0"),
        (lambda: reference.example_1(n=1), "Too few"),
        (lambda: reference.exercise_4(r_squared=1), "residuals"),
        (lambda: reference.exercise_5(65), "between 0 and 1"),
    ],
)
def test_impossible_inputs_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
