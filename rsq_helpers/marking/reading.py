"""Reading a student's value as numbers or letters. The self-check and the judge read alike."""

import math
import re
from itertools import cycle, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .data import Table, plain
from .differences import values_of
from .verdict import Outcome, Unmarkable

# A currency sign or a unit may go with it. "70%" is 70, which a key may know as a slip.
NUMBER_AS_TEXT = re.compile(
    r"[£$€]?([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)(?: ?%| [a-z°/²]{1,12})?",
    re.IGNORECASE | re.ASCII,
)


def require_attempt(value: object) -> None:
    if value is None or value is ... or (isinstance(value, str) and not value.strip()):
        raise Unmarkable("", Outcome.UNATTEMPTED)


def as_numbers(value: object, shape: tuple[int, ...] | None = None) -> NDArray[np.float64]:
    """Read a value as finite numbers of this shape. `()` is one number, and a column is a list."""
    data = plain(value)
    require_attempt(data)
    if isinstance(data, frozenset | dict):
        kind = "dict" if isinstance(data, dict) else "set"
        raise Unmarkable(f"The answer is of type {kind}. Use square brackets, not braces.")
    cells = np.array(_read_text(data, is_one_number=shape == ()), dtype=object).squeeze()
    if cells.size and all(cell is None for cell in cells.flat):
        raise Unmarkable("", Outcome.UNATTEMPTED)
    for cell in cells.flat:
        if type(cell) is float and not math.isfinite(cell):
            raise Unmarkable(f"The answer holds {cell}. Look for a division by zero or a gap.")
        if isinstance(cell, str):
            raise Unmarkable("The answer is text. Give a number, with no quotes, unit or % sign.")
        if cell is None:
            raise Unmarkable("Part of the answer is still blank. Replace every ... in it.")
        if type(cell) is not float:
            raise Unmarkable("The answer should be made of numbers only.")
    if shape is None:
        return cells.astype(float)
    if cells.shape == tuple(length for length in shape if length != 1):
        return cells.astype(float).reshape(shape)
    if shape == ():
        hint = " Is a sum missing?" if cells.size > 2 else ""
        if cells.size == 2:
            hint = " Decimals are written with a point, not a comma."
        raise Unmarkable(f"The answer should be one number, but it holds {cells.size}.{hint}")
    wanted, found = (" by ".join(map(str, each)) or "1" for each in (shape, cells.shape))
    hint = " Every comma starts a new number." if len(shape) == 1 and cells.size > shape[0] else ""
    raise Unmarkable(f"The answer should hold {wanted} numbers, but it holds {found}.{hint}")


def _read_text(data: Any, is_one_number: bool) -> Any:
    """Put numbers in place of text that is plainly a number, or a list of them."""
    if isinstance(data, Table):
        data = values_of(data)
    if type(data) is int:
        return float(data) if abs(data) < 1e308 else math.inf
    if isinstance(data, list):
        items = [_read_text(each, is_one_number=True) for each in data]
        return items[0] if len(items) == 1 else items  # as in [500, model.predict([500])]
    if not isinstance(data, str):
        return data
    text = data.strip().replace("−", "-")
    if is_one_number and re.fullmatch(r"-?(0,\d+|\d+,\d\d?)", text):  # a decimal comma
        text = text.replace(",", ".")
    parts = [text] if is_one_number else re.split(r"[\s,;]+", text.strip("[]() "))
    found = [match[1] for part in parts if (match := NUMBER_AS_TEXT.fullmatch(part))]
    if len(found) < len(parts):
        return data
    numbers = list(map(float, found))
    return numbers[0] if is_one_number else numbers


def as_letters(value: object, offered: str, count: int | None = None) -> str:
    """Read letters from `offered`, however they were written: "b", "C, A, F" or ["C", "A"]."""
    data = plain(value)
    data = values_of(data) if isinstance(data, Table) else data
    require_attempt(data or None)
    items = data if isinstance(data, list) else [data]
    example = f'"{" ".join(islice(cycle(offered), count or min(3, len(offered))))}"'
    if not all(isinstance(item, str) for item in items):
        raise Unmarkable(f"Answer with letters in quotes, in the form {example}.")
    letters = re.sub(r"[\W_]", "", "".join(items)).upper()
    require_attempt(letters)
    if set(letters) - set(offered):
        raise Unmarkable(f"Use only the letters A to {offered[-1]}, in the form {example}.")
    if count is not None and len(letters) != count:
        wanted = "one letter" if count == 1 else f"{count} letters"
        raise Unmarkable(f"Give {wanted}; the answer has {len(letters)}.")
    return letters
