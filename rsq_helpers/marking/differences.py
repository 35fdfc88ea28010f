"""How one piece of plain data differs from the right one, in words that do not give that away."""

import math
from datetime import datetime, timedelta
from itertools import chain
from typing import Any

import numpy as np

from .columns import Pair, differ_only_in_ties, matched_rows
from .data import Table, Vector, is_missing
from .table_matching import (
    as_table,
    has_labels,
    is_mask_or_ranks,
    may_be_mislabelled,
    table_difference,
)
from .tolerance import Tolerance
from .verdict import Unmarkable
from .wording import OTHER_LABELS, OTHER_TIES, counted, sentence, shown, too_many

FORMS = {
    bool: "True or False",
    float: "one number",
    int: "one number",
    str: "text",
    datetime: "a date",
    timedelta: "a length of time",
    list: "a list",
    Vector: "a list",
    frozenset: "a set",
    dict: "a dict",
    Table: "a table",
}
NESTED = (list, Vector, frozenset, dict, Table)


def form_of(data: Any) -> str:
    return FORMS.get(type(data), "nothing")


def in_form(given: Any, form: str, ordered: bool | None = None) -> Any:
    """Put `given` in the form of the right answer, if it is another way to hold the same thing."""
    found = given
    if form == FORMS[Table]:
        if isinstance(given, list | frozenset):
            return _as_list(given)  # which will do for a Series that has no labels
        found = as_table(given) if isinstance(given, dict) else given
    elif form == FORMS[dict]:
        if isinstance(given, Table):
            return given
    elif form in (FORMS[list], FORMS[frozenset]):
        has_no_order = form == FORMS[frozenset] or ordered is False
        if isinstance(given, list) or (has_no_order and isinstance(given, frozenset)):
            return _as_list(given)
        if isinstance(given, Table):
            return values_of(given)
    else:
        found = values_of(given) if isinstance(given, Table) and len(given) == 1 else given
        while isinstance(found, list) and len(found) == 1:
            found = found[0]
    if form_of(found) != form:
        raise Unmarkable(f"The answer should be {form}, but it is {form_of(given)}.")
    return found


def _as_list(items: list[Any] | frozenset[Any]) -> list[Any]:
    return items if isinstance(items, list) else list(items)


def values_of(table: Table) -> list[Any]:
    """Drop a table's labels, which leaves a list for one column and a list of rows for more."""
    columns = [values for _, values in table.columns]
    if len(columns) == 1:
        return columns[0]
    rows = list(map(list, zip(*columns, strict=True)))
    return Vector(rows) if len(rows) == 1 else rows


def difference(given: Any, right: Any, tolerance: Tolerance, ordered: bool | None = None) -> str:
    """Say how two answers differ, or return an empty string if they agree.

    Unless `ordered` says otherwise, order counts only in a list.
    """
    if not isinstance(right, NESTED) and is_missing(right):
        is_same = not isinstance(given, NESTED) and is_missing(given)
        return "" if is_same else "The value is not the right one."
    if isinstance(right, list) and len(right) == 1 and isinstance(given, float):
        given = [given]
    try:
        given = in_form(given, form_of(right), ordered)
        if isinstance(right, Table):
            return _of_tables(given, right, tolerance, ordered)
        if isinstance(right, dict):
            return _of_dicts(given, right, tolerance, ordered)
        if isinstance(right, frozenset):
            return _of_lists(given, list(right), tolerance, ordered=False)
        if isinstance(right, list):
            return _of_lists(given, right, tolerance, ordered)
    except Unmarkable as problem:
        return str(problem)
    if form_of(right) == FORMS[float]:
        return _of_numbers(given, right, tolerance)
    if given == right:
        return ""
    if isinstance(right, str) and given.casefold().split() == right.casefold().split():
        return "The text differs in its capital letters or spaces."
    return "The value is not the right one."


def _of_numbers(given: float, right: float, tolerance: Tolerance) -> str:
    if given == right:
        return ""
    if isinstance(given, float) and not math.isfinite(given):
        return f"The answer holds {given}. Look for a division by zero or a gap."
    is_exact = type(given) is type(right) is int and not tolerance.is_stated
    fit_in_floats = max(abs(given), abs(right)) < 1e308
    is_near = fit_in_floats and not is_exact and tolerance.accepts(given, right)
    return "" if is_near else "The number is not the right one."


def _of_tables(given: Any, right: Table, tolerance: Tolerance, ordered: bool | None) -> str:
    if isinstance(given, Table):
        said = table_difference(given, right, tolerance, bool(ordered))
    elif has_labels(right) or len(right.columns) != 1:
        return "The answer has no labels. Give a Series, a DataFrame or a dict."
    else:
        given, in_order = flattened(given), bool(ordered) or is_mask_or_ranks(right)
        said = _of_lists(given, values_of(right), tolerance, in_order)
    return said or OTHER_LABELS * may_be_mislabelled(given, right, tolerance, bool(ordered))


def _of_dicts(given: Any, right: dict[Any, Any], tolerance: Tolerance, ordered: bool | None) -> str:
    if isinstance(given, Table):
        return table_difference(given, as_table(right), tolerance, bool(ordered))
    faults = []
    if missing := len(right.keys() - given.keys()):
        faults.append(f"it lacks {counted(missing, 'key')}")
    if extra := len(given.keys() - right.keys()):
        faults.append(f"it has {counted(extra, 'key')} that it should not")
    if faults:
        return sentence(faults)
    unsure = (key for key in right if not _is_identical(given[key], right[key]))
    found = {
        k: said for k in unsure if (said := difference(given[k], right[k], tolerance, ordered))
    }
    if found:
        key, said = next(iter(found.items()))
        others = f" So do those of {counted(len(found) - 1, 'other key')}." * (len(found) > 1)
        detail = f" {said}" if isinstance(right[key], NESTED) and not others else ""
        return f"The value for `{shown(key)}` differs.{others}{detail}"
    if ordered and list(given) != list(right):
        if table_difference(as_table(given), as_table(right), tolerance, True) == OTHER_TIES:
            return OTHER_TIES
        return "The keys are right, but not in the order asked for."
    return ""


def _is_identical(given: Any, right: Any) -> bool:
    return type(given) is type(right) and not isinstance(right, NESTED) and given == right


def _of_lists(
    given: list[Any], right: list[Any], tolerance: Tolerance, ordered: bool | None
) -> str:
    flat = flattened(given), flattened(right)
    if not any(map(_has_lists, flat)):
        given, right = flat
    if len(given) != len(right):
        return f"It has {too_many(len(given), len(right), 'item')}."
    if not right:
        return ""
    sides = _columns(given), _columns(right)
    if len(sides[0]) != len(sides[1]) or any({*NESTED} & {*map(type, c)} for c in sides[1]):
        return _of_nested_lists(given, right, tolerance, ordered)
    if _has_lists(given) != _has_lists(right):
        return f"Its items should {'not ' * _has_lists(given)}be lists."
    pairs = [Pair(*columns, tolerance) for columns in zip(*sides, strict=True)]
    count = np.any([pair.unequal() for pair in pairs], axis=0).sum()
    if not count:
        return ""
    rows = matched_rows(pairs)
    has_other_items = any(pair.unequal(rows).any() for pair in pairs)
    if ordered is False:
        return "It has the right number of items, but not the same." if has_other_items else ""
    if has_other_items:
        return f"It differs in {count:,} of its {counted(len(right), 'item')}."
    # A matrix of numbers has no rows to sort, as a list of (word, count) has.
    if str in map(type, chain(*sides[1])) and differ_only_in_ties(pairs):
        return OTHER_TIES
    return "The items are right, but not in the right order."


def flattened(items: list[Any]) -> list[Any]:
    """Take away the nesting that an array adds. That of Python's own lists was meant, and stays."""
    if isinstance(items, Vector):
        while items and all(isinstance(each, list) for each in items):
            items = list(chain(*items))
    elif Vector in map(type, items):
        items = [flattened(e)[0] if _is_one_value(e) else e for e in items]
    return items


def _is_one_value(item: Any) -> bool:
    return isinstance(item, Vector) and len(flattened(item)) == 1


def _has_lists(items: list[Any]) -> bool:
    return not {list, tuple, Vector}.isdisjoint(map(type, items))


def _columns(items: list[Any]) -> list[list[Any]]:
    """Split a matrix or a list of pairs into its columns. Any other list is one column."""
    sizes = {len(each) if isinstance(each, list | tuple) else 0 for each in items}
    is_matrix = len(sizes) == 1 and 0 not in sizes
    return list(map(list, zip(*items, strict=True))) if is_matrix else [items]


def _of_nested_lists(
    given: list[Any], right: list[Any], tolerance: Tolerance, ordered: bool | None
) -> str:
    given, right = ([list(e) if type(e) is tuple else e for e in side] for side in (given, right))
    if ordered is False:
        given, right = sorted(given, key=_sorting_text), sorted(right, key=_sorting_text)
    for at, (theirs, ours) in enumerate(zip(given, right, strict=True), 1):
        if said := difference(theirs, ours, tolerance, ordered or None):
            return f"Item {at} differs. {said}" if ordered is not False else said
    return ""


def _sorting_text(data: Any) -> str:
    if isinstance(data, dict):
        return str(sorted(map(_sorting_text, data.items())))
    if isinstance(data, frozenset):
        return str(sorted(map(_sorting_text, data)))
    if isinstance(data, list | tuple):
        return str(list(map(_sorting_text, data)))
    return f"{data:z.5g}" if isinstance(data, float) else str(data)
