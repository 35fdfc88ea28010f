"""When two numbers count as the same."""

from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .data import EXACT_AS_FLOAT

RELATIVE = 1e-6
ROUNDING_ERROR = 1e-9  # the most that arithmetic leaves in place of a zero
LOST_BESIDE = 1e-12  # a number this much smaller than the others in its list is rounding error
MOST_MEANS = 1000  # tiny numbers in one list that are tried as means, which is slow


@dataclass(frozen=True)
class Tolerance:
    """A number passes if it meets any part that is stated.

    With none stated, it must agree to one part in a million, and whole numbers must be equal.
    """

    decimals: int | None = None
    rtol: float | None = None
    atol: float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.decimals, int | np.integer | None):
            raise ValueError(f"decimals should be a whole number, not {self.decimals!r}.")
        for name, value in (("rtol", self.rtol), ("atol", self.atol)):
            if value is not None and not (isinstance(value, Real) and 0 <= value < np.inf):
                raise ValueError(f"{name} should be a number that is 0 or more, not {value!r}.")

    @property
    def is_stated(self) -> bool:
        return (self.decimals, self.rtol, self.atol) != (None, None, None)

    def margin(self, right: NDArray[np.float64]) -> Any:
        """Say how far an answer may lie from each of these numbers."""
        half_a_unit = 0 if self.decimals is None else 0.5 * 10.0**-self.decimals
        fixed = max(half_a_unit, self.atol or 0) * (1 + 1e-6)  # so that a tie may round either way
        if fixed and self.rtol is None:
            return fixed
        size = np.where(np.isfinite(right), np.abs(right), 0)
        margin = np.maximum(size * ((self.rtol or 0) if self.is_stated else RELATIVE), fixed)
        if fixed or self.atol == 0 or size.min(initial=1) > ROUNDING_ERROR:
            return margin
        is_zero = size == 0 if self.is_stated else is_rounding_error(size)
        largest = size.max(initial=0, where=~is_zero)
        if not self.is_stated and size.size > 2:  # a pair may be a statistic and its p-value
            is_zero |= size < min(LOST_BESIDE * largest, ROUNDING_ERROR)
        return np.where(is_zero, ROUNDING_ERROR * min(largest or 1, 1), margin)

    def accepts(self, given: ArrayLike, right: ArrayLike) -> NDArray[np.bool_]:
        """Say whether each pair of numbers agrees. A missing number matches only another."""
        given, right = np.asarray(given, dtype=float), np.asarray(right, dtype=float)
        with np.errstate(all="ignore"):
            is_near = np.abs(given - right) <= self.margin(right)
        if not self.is_stated:
            is_near &= ~(is_whole(given) & is_whole(right))
        return is_near | (given == right) | (np.isnan(given) & np.isnan(right))


def is_whole(numbers: NDArray[np.float64]) -> NDArray[np.bool_]:
    return (numbers == np.rint(numbers)) & (np.abs(numbers) < EXACT_AS_FLOAT)


def is_rounding_error(numbers: ArrayLike) -> NDArray[np.bool_]:
    """Say whether each number is zero, or what is left when equal numbers are subtracted.

    What is left is tiny, and has only a few binary digits. A mean, such as that of the residuals,
    is those digits divided by a count. A true 1.6e-19 is no such simple fraction.
    """
    sizes = np.abs(np.ravel(numbers), dtype=float)
    digits, is_tiny = np.frexp(sizes)[0], sizes < ROUNDING_ERROR
    found = is_tiny & is_whole(digits * 2**16)
    for at in np.flatnonzero(is_tiny & ~found)[:MOST_MEANS]:
        found[at] = float(Fraction(digits[at]).limit_denominator(2**18)) == digits[at]
    return found.reshape(np.shape(numbers))
