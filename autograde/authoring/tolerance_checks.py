"""Finding a tolerance so loose that an answer of zero would pass."""

from dataclasses import replace
from typing import Any

import numpy as np

from rsq_helpers.marking import Answer, Expected, Function, Number
from rsq_helpers.marking.data import Column, Table, plain
from rsq_helpers.marking.functions import Results
from rsq_helpers.marking.tolerance import is_rounding_error

MOST_PARTS = 6  # a dict with more items than this holds one quantity for many groups
ZERO_PASSES = (
    "the tolerance lets 0 pass for an answer that is not 0",
    "Ask for more decimal places, or state rtol alone. If the true answer is 0, round yours to 0.",
)


def zero_passes(expected: Expected) -> bool:
    """Say whether an answer of all zeros gets full marks although the right one is not zero."""
    if isinstance(expected, Function):
        expected = expected.results
    if not isinstance(expected, Number | Answer | Results):
        return False
    right = right_data(expected)
    if isinstance(expected, Answer) and (parts := _parts_of(right)):
        return any(zero_passes(replace(expected, right=part)) for part in parts)
    numbers: list[float] = []
    zeros = _zeroed(right, numbers)
    found = np.array(numbers)
    is_stated = isinstance(expected, Number) or expected.tolerance.is_stated
    if not np.any(~is_rounding_error(found) if is_stated else found):
        return False
    if isinstance(expected, Results):
        return not expected.first_difference(zeros, right)
    if isinstance(expected, Number):
        return expected.agrees(np.zeros(np.shape(expected.right)), expected.right)
    return not expected.difference(zeros, right)


def _parts_of(data: Any) -> list[Any]:
    """Split an answer into parts whose scales may differ, as a statistic and its p-value do."""
    if isinstance(data, Table):
        return [values for _, values in data.columns]
    if isinstance(data, dict) and len(data) <= MOST_PARTS:
        return list(data.values())
    return data if isinstance(data, list) and len(data) == 2 else []


def right_data(expected: Number | Answer | Function | Results) -> Any:
    if isinstance(expected, Function):
        return expected.results.right
    return plain(expected.right)


def _zeroed(data: Any, numbers: list[float]) -> Any:
    """Return the data with 0 in place of each number, and add those numbers to `numbers`."""
    if isinstance(data, float) and data == data:
        numbers.append(data)
        return 0.0
    if isinstance(data, list):
        return [_zeroed(each, numbers) for each in data]
    if isinstance(data, dict):
        return {key: _zeroed(value, numbers) for key, value in data.items()}
    if isinstance(data, Table):
        columns = [Column(name, _zeroed(values, numbers)) for name, values in data.columns]
        return Table(data.index, columns, data.is_series)
    return data
