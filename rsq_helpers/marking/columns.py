"""Comparing columns of plain data, and lining up the rows that they make."""

from types import NoneType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .data import Table, Vector, hashable
from .tolerance import Tolerance, is_whole

NUMBER = -1  # the code of every number, and of a missing value


class Pair:
    """A pair holds two columns of the same length, as arrays that can be sorted and compared."""

    def __init__(self, given: list[Any], right: list[Any], tolerance: Tolerance) -> None:
        known: dict[Any, int] = {}
        self._tolerance = tolerance
        if (int in map(type, given)) != (int in map(type, right)):  # 10**20 is to match 1e20
            given, right = _with_floats(given), _with_floats(right)
        self._codes, self._numbers = zip(_coded(given, known), _coded(right, known), strict=True)

    def unequal(self, rows: Any = (slice(None), slice(None))) -> NDArray[np.bool_]:
        """Say which rows differ, with each side's rows in the order that `rows` gives for it."""
        given, right = (numbers[at] for numbers, at in zip(self._numbers, rows, strict=True))
        other_code = self._codes[0][rows[0]] != self._codes[1][rows[1]]
        return other_code | ~self._tolerance.accepts(given, right)

    @property
    def is_exact(self) -> bool:
        numbers = self._numbers[1]
        return bool(np.all(is_whole(numbers) | np.isnan(numbers)))

    def ranks(self, roughly: bool) -> NDArray[np.int64]:
        """Rank each side's values. If `roughly`, numbers within the tolerance share a rank."""
        distinct, ranks = np.unique(np.concatenate(self._numbers), return_inverse=True)
        if roughly:
            is_apart = ~self._tolerance.accepts(distinct[:-1], distinct[1:])
            ranks = np.concatenate([[0], np.cumsum(is_apart)])[ranks]
        codes = np.concatenate(self._codes)
        return np.where(codes == NUMBER, ranks, len(distinct) + codes).reshape(2, -1)


def _with_floats(values: list[Any]) -> list[Any]:
    return [float(v) if type(v) is int and abs(v) < 1e308 else v for v in values]


def _coded(values: list[Any], known: dict[Any, int]) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """Give each value that is no number a code, and put NaN in its place among the numbers."""
    numeric, kinds = {float, bool, NoneType}, set(map(type, values))
    if kinds <= numeric:
        return np.full(len(values), NUMBER), np.array(values, dtype=float)
    keys = list(map(hashable, values)) if kinds & {list, Vector, dict, Table} else values
    codes = [NUMBER if type(v) in numeric else known.setdefault(v, len(known)) for v in keys]
    return np.array(codes), np.array([v if type(v) in numeric else None for v in keys], dtype=float)


def matched_rows(pairs: list[Pair], in_this_order: bool = False) -> list[NDArray[np.intp]]:
    """Find an order for each side's rows, in which those that belong together lie opposite.

    Columns that hold the right values, in whatever order, are trusted first to tell rows apart.
    """
    fine = {pair: pair.ranks(roughly=False) for pair in pairs}
    if not in_this_order:
        pairs = sorted(pairs, key=lambda p: (p.unequal(np.argsort(fine[p])).any(), not p.is_exact))
    keys = [pair.ranks(roughly=True) for pair in pairs] + [fine[pair] for pair in pairs]
    return [np.lexsort([key[side] for key in reversed(keys)]) for side in (0, 1)]


def differ_only_in_ties(pairs: list[Pair]) -> bool:
    """Say whether the same rows, in two orders, may both be sorted by a column that has ties.

    That column then reads the same on both sides, and its equal values stand together.
    """
    columns = (pair.ranks(roughly=False)[1] for pair in pairs if not pair.unequal().any())
    return any(1 < len(np.unique(c)) == 1 + np.count_nonzero(np.diff(c)) for c in columns)
