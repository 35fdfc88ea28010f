"""Answers that are numbers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .data import Table, plain
from .expected import Expected, Slip, verdict_on_slips
from .reading import as_numbers
from .table_matching import as_table, has_labels, in_order_of
from .tolerance import Tolerance, is_rounding_error
from .verdict import Verdict

CREDIT_IF_ROUNDED_TOO_FAR = 0.5


class Number(Expected):
    """The answer is a number, or a list of them, to `decimals` places.

    Without `decimals` it is two places, or three significant digits where two places would give 0.
    With `each_counts`, a list that matches no slip earns a share for each number that is right.
    """

    def __init__(
        self,
        right: ArrayLike,
        decimals: int | None = None,
        slips: Sequence[Slip] = (),
        each_counts: bool = False,
    ) -> None:
        self.right, self.slips, self.each_counts = right, slips, each_counts
        try:
            numbers = np.asarray(right, dtype=float)
        except (TypeError, ValueError):
            raise TypeError(
                f"A Number holds numbers only, and this {type(right).__name__} has more in it. "
                "Return Answer(...), which takes text, sets, dicts and tables too."
            ) from None
        self.decimals = _usual_places(numbers) if decimals is None else decimals

    def agrees(self, given: ArrayLike, value: ArrayLike) -> bool:
        """Say whether `given` is within half a unit of the last place, ties included."""
        is_alike = np.shape(given) == np.shape(value)
        return is_alike and bool(Tolerance(self.decimals).accepts(given, value).all())

    def read(self, value: Any) -> NDArray[np.float64]:
        """Read the student's numbers. Where both sides have labels, those decide the order."""
        if isinstance(given := plain(value), Table | dict):
            table, right = as_table(given) if isinstance(given, dict) else given, plain(self.right)
            if isinstance(right, Table) and has_labels(right) and _may_be_labelled(table, right):
                given = in_order_of(right, table)
        return as_numbers(given, np.shape(self.right))

    def compare(self, value: Any) -> Verdict:
        given = self.read(value)
        if self.agrees(given, self.right):
            return Verdict.earning(1)
        otherwise = "Check each step of the calculation."
        if self.decimals > 2 and Number(self.right, self.decimals - 1).agrees(given, self.right):
            otherwise = f"Close, but not right to {self.decimals} decimal places."
        matches = [slip for slip in self.slips if self._makes(given, slip)]
        if self._is_right_to_fewer_places(given):
            say = f"That is rounded too far: the question asks for {self.decimals} decimal places."
            matches.append(Slip(given, say, CREDIT_IF_ROUNDED_TOO_FAR, "gave too few places"))
        if self.each_counts and not matches:
            right = list(map(self.agrees, given.flat, np.ravel(self.right)))
            if any(right):
                wrong = " and ".join(str(at) for at, good in enumerate(right, 1) if not good)
                say = f"Look again at number {wrong} in your list. The rest is right."
                return Verdict.earning(sum(right) / len(right), say)
        return verdict_on_slips(matches, otherwise)

    def _makes(self, given: NDArray[np.float64], slip: Slip) -> bool:
        """Say whether `given` shows this slip. A percentage may have two places fewer."""
        if self.agrees(given, slip.value):
            return True
        return self.agrees(given / 100, self.right) and self.agrees(
            np.divide(slip.value, 100), self.right
        )

    def _is_right_to_fewer_places(self, given: NDArray[np.float64]) -> bool:
        """Say whether `given` is rounded too far. Zero, or under two places, may be a guess."""
        return bool(given.any()) and any(
            np.allclose(given, given.round(places), rtol=1e-9, atol=10.0 ** -(self.decimals + 6))
            and Number(self.right, places).agrees(given, self.right)
            for places in range(2, self.decimals)
        )


def _usual_places(right: NDArray[np.float64]) -> int:
    sizes = np.abs(right)
    largest = sizes.max(initial=0, where=~is_rounding_error(sizes))
    return 2 - math.floor(math.log10(largest)) if 0 < largest <= 0.005 else 2


def _may_be_labelled(given: Table, right: Table) -> bool:
    return has_labels(given) or len(given.columns) > len(right.columns)


@dataclass(frozen=True)
class Example(Expected):
    """The student makes up numbers. Each condition on them comes with what to say if it fails."""

    conditions: Sequence[tuple[Callable[[NDArray[np.float64]], Any], str]]
    shape: tuple[int, ...] | None = None

    def compare(self, value: Any) -> Verdict:
        given = as_numbers(value, self.shape)
        with np.errstate(all="ignore"):
            failed = next((say for holds, say in self.conditions if not holds(given)), None)
        return Verdict.earning(1) if failed is None else Verdict.earning(0, failed)
