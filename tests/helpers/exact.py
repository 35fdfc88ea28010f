"""Least squares in exact fractions, by the normal equations: the oracle for the tests."""

from fractions import Fraction
from math import log10
from typing import NamedTuple


class ExactFit(NamedTuple):
    coefficients: list
    fitted: list
    sst: Fraction
    ssr: Fraction
    sse: Fraction

    @property
    def r_squared(self):
        return 1 - self.sse / self.sst


def exact_fit(columns, y):
    """The fit with an intercept. Collinear columns raise ZeroDivisionError."""
    y = [Fraction(value) for value in y]
    columns = [[Fraction(value) for value in column] for column in [[1] * len(y), *columns]]
    system = [[dot(column, other) for other in [*columns, y]] for column in columns]
    for k in range(len(system)):
        pivot = [entry / system[k][k] for entry in system[k]]
        system = [[a - row[k] * b for a, b in zip(row, pivot, strict=True)] for row in system]
        system[k] = pivot
    coefficients = [row[-1] for row in system]
    fitted = [dot(coefficients, row) for row in zip(*columns, strict=True)]
    mean = [sum(y) / len(y)] * len(y)
    return ExactFit(coefficients, fitted, gaps(y, mean), gaps(fitted, mean), gaps(y, fitted))


def powers(x, degree):
    return [[Fraction(value) ** power for value in x] for power in range(1, degree + 1)]


def dot(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True))


def gaps(first, second):
    return sum((a - b) ** 2 for a, b in zip(first, second, strict=True))


def digits(computed, true):
    """Correct significant digits, as NIST counts them."""
    error = abs(Fraction(computed) / Fraction(true) - 1)
    return -log10(max(error, 1e-16))


def fewest_digits(computed, true):
    return min(digits(*pair) for pair in zip(computed, true, strict=True))
