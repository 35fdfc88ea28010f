"""Noticing that a function which was to be written by hand lets a library do the job."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

import numpy as np

from ..marking.functions import DELEGATED
from ..marking.verdict import Unmarkable

# Their result is often a model, in which the answer cannot be seen.
FITTING_ROUTINES = {
    *("fit", "polyfit", "_fit", "lstsq", "linear_regression", "linregress"),
    *("curve_fit", "leastsq", "least_squares", "minimize"),
}
MOST_NUMBERS = 10_000  # a longer array is not searched for the result


class LibraryWatch:
    """This watches each call of a student's function.

    A library routine does the whole job if it fits a model, or if, for every input, it is given
    the function's own arguments and hands back every number of the function's result.
    """

    def __init__(self) -> None:
        self._forbidden: list[str] = []
        self._answered: list[set[str]] = []  # for each call, the routines that returned its result
        self._arguments: Sequence[Any] = ()
        self._open: tuple[FrameType, bool] | None = None  # and whether it has the arguments
        self._returned: list[tuple[str, list[Any]]] = []

    @contextmanager
    def during_call(self, arguments: Sequence[Any]) -> Iterator[None]:
        self._arguments = [array for each in arguments for array in _arrays_in(each, depth=0)]
        self._open, self._returned = None, []
        before = sys.getprofile()
        sys.setprofile(self._see)
        try:
            yield
        finally:
            sys.setprofile(before)

    def note_result(self, result: Any) -> None:
        self._answered.append({name for name, back in self._returned if _holds(back, result)})

    def refuse_fitting(self) -> None:
        if self._forbidden:
            raise Unmarkable(DELEGATED.format(self._forbidden[0]))

    def source_of_results(self) -> str:
        """Name the library routine that gave every result, if there is one."""
        return min(set.intersection(*self._answered), default="")

    def _see(self, frame: FrameType, event: str, value: object) -> None:
        if event == "return" and self._open and self._open[0] is frame:
            if self._open[1]:
                self._returned.append((_name_of(frame), list(_arrays_in(value))))
            self._open = None
        if event != "call" or frame.f_code.co_name in ("__enter__", "__exit__"):
            return
        package = str(frame.f_globals.get("__name__", "")).split(".")[:2]
        if package[0] == "rsq_helpers":
            if package[-1] not in ("check", "marking", "personal"):
                self._forbidden.append("rsq_helpers")
        elif _is_library(package[0], frame.f_globals.get("__file__")):
            if self._open is None:
                self._open = frame, self._has_the_arguments(frame)
            if frame.f_code.co_name in FITTING_ROUTINES:
                self._forbidden.append(_name_of(frame))
        else:
            self._open = None  # the library only calls back, as np.vectorize does

    def _has_the_arguments(self, frame: FrameType) -> bool:
        given = list(_arrays_in(list(frame.f_locals.values())))
        return bool(self._arguments) and all(
            any(np.array_equal(each, argument) for each in given) for argument in self._arguments
        )


def _is_library(package: str, file: str | None) -> bool:
    """Say whether code is a library's. Code with no file counts, as a library generated it."""
    if package == "__main__":
        return False
    return file is None or package in sys.stdlib_module_names or "-packages" in file


def _name_of(frame: FrameType) -> str:
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    routine = frame.f_code.co_name.strip("_")
    return package if routine == "wrapper" else f"{routine} in {package}"


def _arrays_in(value: Any, depth: int = 3) -> Iterator[Any]:
    """Yield each number, list of numbers or array in `value`, made flat."""
    is_list = isinstance(value, list | tuple)
    if is_list and len(value) > MOST_NUMBERS:
        return
    if is_list and depth:
        for each in value:
            yield from _arrays_in(each, depth - 1)
    elif isinstance(value, dict) and depth:
        yield from _arrays_in(list(value.values()), depth - 1)
    is_flat = is_list and all(isinstance(each, int | float) for each in value)
    if is_flat or isinstance(value, int | float) or hasattr(type(value), "__array__"):
        with suppress(Exception):  # a half-built table, or one of text
            if np.isrealobj(value) and np.size(value) <= MOST_NUMBERS:
                yield np.array(value, dtype=float).ravel()


def _holds(arrays: list[Any], result: Any) -> bool:
    wanted = list(_arrays_in(result))
    if not (arrays and wanted):
        return False
    found = np.concatenate(arrays)
    return all(np.isclose(found, each, rtol=1e-9).any() for each in np.concatenate(wanted))
