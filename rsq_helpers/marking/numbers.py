"""Answers that are numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .expected import Expected, Slip, verdict_on_slips
from .reading import as_numbers
from .verdict import Verdict

CREDIT_IF_ROUNDED_TOO_FAR = 0.5


@dataclass(frozen=True)
class Number(Expected):
    """A number, or a list of them, asked for to `decimals` places.

    With `each_counts`, a list that matches no slip earns a share for each number that is right.
    """

    right: ArrayLike
    decimals: int = 2
    slips: Sequence[Slip] = ()
    each_counts: bool = False

    def agrees(self, given: ArrayLike, value: ArrayLike) -> bool:
        """Whether `given` is within half a unit of the last place. A tie may round either way."""
        if np.shape(given) != np.shape(value):
            return False
        half_a_unit = 0.5 * 10.0**-self.decimals
        off_by = np.abs(np.asarray(given) - np.asarray(value))
        return bool(np.all(off_by <= half_a_unit * (1 + 1e-6)))

    def compare(self, value: Any) -> Verdict:
        given = as_numbers(value, np.shape(self.right))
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
        """A percentage comes from a rounded proportion, so it has two places fewer."""
        if self.agrees(given, slip.value):
            return True
        return self.agrees(given / 100, self.right) and self.agrees(
            np.divide(slip.value, 100), self.right
        )

    def _is_right_to_fewer_places(self, given: NDArray[np.float64]) -> bool:
        """Two places at least: one could be a guess."""
        return any(
            np.allclose(given, given.round(places), rtol=0, atol=1e-9)
            and Number(self.right, places).agrees(given, self.right)
            for places in range(2, self.decimals)
        )


@dataclass(frozen=True)
class Example(Expected):
    """Numbers that the student makes up. Each condition comes with what to say if it fails."""

    conditions: Sequence[tuple[Callable[[NDArray[np.float64]], Any], str]]
    shape: tuple[int, ...] | None = None

    def compare(self, value: Any) -> Verdict:
        given = as_numbers(value, self.shape)
        with np.errstate(all="ignore"):
            failed = next((say for holds, say in self.conditions if not holds(given)), None)
        return Verdict.earning(1) if failed is None else Verdict.earning(0, failed)
