"""Plain data as JSON, in which it crosses from a notebook to the judge.

What JSON lacks is written as {"$": its kind, "is": its content}. Long lists are compressed.
"""

import base64
import json
import math
import zlib
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from .data import DEEPEST_NESTING, MOST_VALUES, TOO_MUCH, Column, Table, Vector, hashable
from .verdict import Unmarkable

LONG = 200  # a list of this many items is compressed
MOST_BYTES = 32 * MOST_VALUES  # once every list is decompressed
MICROSECOND = timedelta(microseconds=1)
_AS_THEY_ARE = {str, bool, int, type(None)}


def packed(data: Any, compress: bool = True) -> Any:
    kind = type(data)
    if kind in _AS_THEY_ARE:
        return data
    if isinstance(data, float):
        return data if math.isfinite(data) else _tagged("float", repr(data))
    if kind is Vector:
        return _tagged("vector", _packed_list(data, compress))
    if isinstance(data, list | tuple):
        return _packed_list(data, compress)
    if isinstance(data, dict):
        if "$" not in data and all(type(key) is str for key in data):
            return {key: packed(value, compress) for key, value in data.items()}
        return _tagged("dict", packed([list(data), list(data.values())], compress))
    if kind is frozenset:
        return _tagged("set", packed(sorted(data, key=repr), compress))
    if kind is Table:
        return _tagged("table", packed([data.index, data.columns, data.is_series], compress))
    if kind is datetime:
        return _tagged("datetime", data.isoformat())
    return _tagged("timedelta", data // MICROSECOND)


def _tagged(kind: str, content: Any) -> dict[str, Any]:
    return {"$": kind, "is": content}


def _packed_list(items: Any, compress: bool) -> Any:
    if len(items) < LONG or not compress:
        return [packed(each, compress) for each in items]
    kinds = set(map(type, items))
    if kinds == {float}:
        kind, content = "floats", np.array(items, dtype="<f8").tobytes()
    else:
        items = items if kinds <= _AS_THEY_ARE else _packed_list(items, compress=False)
        kind, content = "list", json.dumps(items).encode()
    return _tagged(kind, base64.b64encode(zlib.compress(content, 1)).decode())


def unpacked(sent: Any) -> Any:
    """Read what a notebook sent. Raise `Unmarkable` unless it is plain data of bounded size."""
    try:
        return _Unpacker().read(sent, 0)
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError, zlib.error):
        raise Unmarkable("The answer could not be read.") from None


class _Unpacker:
    def __init__(self) -> None:
        self._room = MOST_BYTES

    def read(self, sent: Any, depth: int) -> Any:
        if depth > 4 * DEEPEST_NESTING:  # a table takes four levels here
            raise Unmarkable(TOO_MUCH)
        if isinstance(sent, list):
            is_flat = not {list, dict} & set(map(type, sent))
            return sent if is_flat else [self.read(each, depth + 1) for each in sent]
        if not isinstance(sent, dict):
            return sent
        if "$" not in sent:
            return {key: self.read(value, depth + 1) for key, value in sent.items()}
        content = self.read(sent["is"], depth + 1)
        match sent["$"]:
            case "float":
                return float(content)
            case "floats":
                return np.frombuffer(self._decompressed(content), dtype="<f8").tolist()
            case "list":
                return self.read(json.loads(self._decompressed(content)), depth + 1)
            case "vector":
                return Vector(content)
            case "dict":
                return dict(zip(map(hashable, content[0]), content[1], strict=True))
            case "set":
                return frozenset(map(hashable, content))
            case "table":
                return _table(*content)
            case "datetime":
                return datetime.fromisoformat(content)
            case "timedelta":
                return MICROSECOND * content
        raise ValueError

    def _decompressed(self, text: str) -> bytes:
        content = zlib.decompressobj().decompress(base64.b64decode(text), self._room + 1)
        self._room -= len(content)
        if self._room < 0:
            raise Unmarkable(TOO_MUCH)
        return content


def _table(index: Any, columns: Any, is_series: Any) -> Table:
    index, columns = ([Column(name, list(v)) for name, v in part] for part in (index, columns))
    if not index or len({len(values) for _, values in index + columns}) > 1:
        raise ValueError
    return Table(index, columns, bool(is_series) and len(columns) == 1)
