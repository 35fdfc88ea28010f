"""Functions, marked by what they did when `check.function` called them."""

import copy
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .data import is_missing, plain
from .differences import difference
from .expected import DOUBTS, Expected, Slip, held_if_in_doubt, verdict_on_slips
from .tolerance import Tolerance
from .verdict import Unmarkable, Verdict

CREDIT_IF_ARGUMENTS_CHANGE = 0.5
DELEGATED = (
    "The function hands its work to {}, which earns no marks here. "
    "Write the calculation yourself; NumPy's arithmetic is fine."
)
OTHER_INPUTS = (
    "The function was tried on other inputs than the solution was, because the notebook changes "
    "something that the hidden inputs are made from."
)


def with_arrays(arguments: Sequence[Any]) -> tuple[Any, ...]:
    """Turn each sequence of numbers among a key's inputs into a NumPy array of floats."""
    return tuple(map(_as_array, arguments))


def _as_array(argument: Any) -> Any:
    if isinstance(argument, list | tuple | range | np.ndarray):
        with suppress(ValueError):  # its rows differ in length
            if (array := np.asarray(argument)).dtype.kind in "biuf":
                return array.astype(float)
    return argument


@dataclass(frozen=True, eq=False)
class Results(Expected):
    """A function must return these results, as plain data, for its inputs."""

    right: Sequence[Any]
    slips: Sequence[Slip] = ()  # the value of each is a list of results too
    tolerance: Tolerance = Tolerance()  # noqa: RUF009 (it is frozen)
    ordered: bool | None = None
    may_change_arguments: bool = False
    inputs: Sequence[int] = ()  # a checksum of each, where the notebook makes them

    def first_difference(self, given: Sequence[Any], right: Sequence[Any]) -> str:
        """Describe the first result that differs. One that a person must decide on comes last."""
        unsure = ""
        for pair in zip(given, right, strict=True):
            if (said := difference(*pair, self.tolerance, self.ordered)) not in ("", *DOUBTS):
                return said
            unsure = unsure or said
        return unsure

    def compare(self, value: Any) -> Verdict:
        calls = value
        recorded = isinstance(calls, list) and all(isinstance(call, dict) for call in calls)
        if not recorded or len(calls) != len(self.right):
            raise Unmarkable("The function could not be tried.")
        given = plain([call.get("result") for call in calls])
        if not (said := self.first_difference(given, self.right)):
            return self._on_method(calls)
        for call, result, right in zip(calls, given, self.right, strict=True):
            if result is None and not is_missing(right) and call.get("printed"):
                raise Unmarkable("The function prints its result. Hand it back with `return`.")
            if result is None and not is_missing(right):
                raise Unmarkable("The function returns nothing. Is a `return` missing?")
        matches = [slip for slip in self.slips if not self.first_difference(given, slip.value)]
        is_finite = not any(isinstance(r, float) and not np.isfinite(r) for r in given)
        if (
            is_finite
            and not matches
            and self.is_constant(given)
            and not self.is_constant(self.right)
        ):
            return Verdict.earning(
                0,
                "The function returns the same result whatever it is given. "
                "Work it out from the arguments.",
                "hard-coded result",
            )
        verdict = verdict_on_slips(
            matches, f"The function returns a wrong result for some inputs. {said}"
        )
        is_fair = not self.inputs or list(self.inputs) == [call.get("input") for call in calls]
        return held_if_in_doubt(verdict, said) if is_fair else replace(verdict, doubt=OTHER_INPUTS)

    def _on_method(self, calls: list[dict[str, Any]]) -> Verdict:
        if library := calls[0].get("library"):
            say = DELEGATED.format(str(library)[:60])
            return Verdict.earning(0, say, "had a library do the job")
        if not self.may_change_arguments and any(c.get("changed_arguments") for c in calls):
            return Verdict.earning(
                CREDIT_IF_ARGUMENTS_CHANGE,
                "The results are right, but the function changes the arrays that it is given, "
                "or the lists or tables. Work on a copy: write `a = a - b`, not `a -= b`.",
                "changes its arguments",
            )
        return Verdict.earning(1)

    def is_constant(self, results: Sequence[Any]) -> bool:
        return not self.first_difference(results[1:], results[:-1])


@dataclass(frozen=True, eq=False)
class Function(Expected):
    """The answer must agree with `right` on each tuple of arguments. A slip is a wrong function."""

    right: Callable[..., Any]
    inputs: Sequence[Sequence[Any]]
    slips: Sequence[Slip] = ()
    _: KW_ONLY
    decimals: int | None = None
    rtol: float | None = None
    atol: float | None = None
    ordered: bool | None = None

    @cached_property
    def arguments(self) -> list[tuple[Any, ...]]:
        return list(map(with_arrays, self.inputs))

    def _results_of(self, function: Callable[..., Any]) -> list[Any]:
        with np.errstate(all="ignore"):
            return [plain(function(*copy.deepcopy(each))) for each in self.arguments]

    @cached_property
    def results(self) -> Results:
        slips = [replace(slip, value=self._results_of(slip.value)) for slip in self.slips]
        tolerance = Tolerance(self.decimals, self.rtol, self.atol)
        return Results(self._results_of(self.right), slips, tolerance, self.ordered)

    def agrees_with(self, function: Callable[..., Any]) -> bool:
        return not self.results.first_difference(self._results_of(function), self.results.right)

    def compare(self, value: Any) -> Verdict:
        return self.results.compare(value)
