"""An answer as plain data, so that no method of a student's object takes part in marking.

Plain data is None, a truth value, a float, an int too large to trust to a float, text, a
datetime or a timedelta, or else a list, frozenset, dict or `Table` of those.
"""

import math
import re
import sys
from collections.abc import Mapping, Set, ValuesView
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Integral, Real
from types import NoneType
from typing import Any, NamedTuple

import numpy as np

from .verdict import Unmarkable

MOST_VALUES = 3_000_000
CHARACTERS_PER_VALUE = 16  # this much text counts as one value
DEEPEST_NESTING = 12
EXACT_AS_FLOAT = 2**48  # from here up, a few steps of arithmetic can move a float by a whole unit
MOST_BITS = 10_000  # in a whole number, since JSON's reader refuses much longer ones
TOO_MUCH = "The answer holds far more values than can be marked."
_ALREADY_PLAIN = {float, bool, NoneType, str, datetime, timedelta}


class Vector(list[Any]):
    """A vector is an array of one row, one column or one value, whose nesting means nothing."""


class Column(NamedTuple):
    name: Any
    values: list[Any]


@dataclass(frozen=True)
class Table:
    """A table is a DataFrame or a Series, as plain data."""

    index: list[Column]  # one for each level
    columns: list[Column]
    is_series: bool

    def __len__(self) -> int:
        return len(self.index[0].values)


def plain(value: Any) -> Any:
    """Turn a value into plain data. Raise `Unmarkable` if it is of another kind or too large."""
    return _Reader().read(value, 0)


def is_missing(value: Any) -> bool:
    return value is None or value != value


def hashable(data: Any) -> Any:
    """Turn plain data into a key for a dict or set, with all missing values alike."""
    if isinstance(data, list | tuple):
        return tuple(map(hashable, data))
    if isinstance(data, dict):
        return frozenset((key, hashable(value)) for key, value in data.items())
    if isinstance(data, Table):
        raise Unmarkable("The answer has a table inside a table or a set, which cannot be marked.")
    return None if is_missing(data) else data


class _Reader:
    def __init__(self) -> None:
        self._room = MOST_VALUES  # shared by every level, as a short list can hold long ones

    def _spend(self, count: int, depth: int = 0) -> None:
        self._room -= count
        if self._room < 0 or depth >= DEEPEST_NESTING:
            raise Unmarkable(TOO_MUCH)

    def read(self, value: Any, depth: int) -> Any:
        kind = type(value)  # the commonest kinds come first, as an abstract class is slow to ask
        if kind in (float, np.float64) or (kind is int and abs(value) < EXACT_AS_FLOAT):
            return float(value)
        if value is None or value is ...:
            return None
        if kind is Vector or (isinstance(value, np.ndarray) and _is_vector(value)):
            return Vector(self._items(value, depth))
        if kind in (list, tuple) or (kind is np.ndarray and value.ndim):
            return self._items(value, depth)
        if isinstance(value, str):
            self._spend(str.__len__(value) // CHARACTERS_PER_VALUE)
            return str.__getitem__(value, slice(None))
        if isinstance(value, list | tuple | range | ValuesView):
            return self._items(value, depth)
        if isinstance(value, Mapping):
            keys = map(hashable, self._items(value.keys(), depth))
            return dict(zip(keys, self._items(value.values(), depth), strict=True))
        if isinstance(value, set | frozenset):
            return frozenset(map(hashable, self._items(value, depth)))
        if isinstance(value, Set):  # a dict's keys or items, which have an order
            return self._items(value, depth)
        if (table := _table_in(value)) is not None:
            index, columns = (
                [Column(self.read(name, depth + 1), self._items(v, depth)) for name, v in part]
                for part in (table.index, table.columns)
            )
            return Table(index, columns, bool(table.is_series))
        if hasattr(value, "__array__") and not hasattr(value, "columns"):
            array = np.asarray(value)
            items = self._items(np.atleast_1d(array), depth)
            return items if array.ndim else items[0]
        return _single(value)

    def _items(self, items: Any, depth: int) -> list[Any]:
        if hasattr(items, "__array__"):
            array = np.asarray(items)
            self._spend(array.size, depth)
            items = _with_plain_type(array).tolist()
            if array.dtype.kind in "fb":
                return items
        else:
            self._spend(len(items), depth)
        kinds = set(map(type, items))
        if not kinds <= _ALREADY_PLAIN:
            return [self.read(each, depth + 1) for each in items]
        if str in kinds:
            self._spend(sum(len(s) for s in items if type(s) is str) // CHARACTERS_PER_VALUE)
        return list(items)


def _is_vector(array: Any) -> bool:
    return 1 in array.shape and array.size == max(array.shape)


def _with_plain_type(array: Any) -> Any:
    kind = array.dtype.kind
    if kind in "mM":
        return array.astype(f"{kind}8[us]")
    is_exact = kind in "iu" and np.abs(array.astype(float)).max(initial=0) < EXACT_AS_FLOAT
    return array.astype(float) if kind == "f" or is_exact else array


def _table_in(value: Any) -> Table | None:
    """Take a Series or DataFrame apart into columns, whose values are not yet plain data."""
    if isinstance(value, Table):
        return value
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(value, pandas.Series | pandas.DataFrame):
        return None
    levels = enumerate(value.index.names)
    index = [Column(name, value.index.get_level_values(at)) for at, name in levels]
    if isinstance(value, pandas.Series):
        return Table(index, [Column(value.name, value)], is_series=True)
    return Table(index, [Column(*each) for each in value.items()], is_series=False)


def _single(value: Any) -> Any:
    kind = type(value).__name__
    if kind in ("NAType", "NaTType"):
        return None
    if isinstance(value, bool):
        return value
    if isinstance(value, Integral) and abs(whole := int(value)) >= EXACT_AS_FLOAT:
        return whole if whole.bit_length() <= MOST_BITS else math.inf
    if isinstance(value, Real | Decimal):
        try:
            return float(value)
        except OverflowError:
            return math.inf
    if isinstance(value, datetime):
        return datetime.combine(value.date(), value.timetz())
    if isinstance(value, date):
        return datetime.combine(value, time())
    if isinstance(value, timedelta):
        return timedelta(value.days, value.seconds, value.microseconds)
    if isinstance(value, time) or kind == "Period":  # pandas's months
        return str(value)
    if kind == "Interval":  # pandas's bins, which are the same whether they end at 10 or at 10.0
        return re.sub(r"\.0(?!\d)", "", str(value))
    if callable(value):
        raise Unmarkable("The answer is a function, not its result. Are the brackets () missing?")
    raise Unmarkable(f"The answer is of type {kind}, which cannot be marked.")
