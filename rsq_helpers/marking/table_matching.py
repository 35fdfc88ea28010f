"""Comparing tables by their labels, whatever the order of their rows and columns."""

from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

import numpy as np

from .columns import Pair, differ_only_in_ties, matched_rows
from .data import Column, Table, hashable
from .tolerance import Tolerance, is_whole
from .verdict import Unmarkable
from .wording import OTHER_TIES, counted, sentence, shown, too_many

RESET_INDEX = ("index", "level_0")  # pandas's names for an unnamed index that became a column
VALUE_COUNTS = ("count", "proportion")  # and for what value_counts returns


@dataclass(frozen=True, eq=False)
class Field:
    """A field is a column of a table, or a level of its index."""

    name: Any
    values: list[Any]
    is_label: bool
    needs_name: bool  # a DataFrame's column does; an index or a Series may be called anything

    def __str__(self) -> str:
        if self.name is None:
            return "the labels" if self.is_label else "the values"
        return f"the column `{shown(self.name)}`"


def table_difference(given: Table, right: Table, tolerance: Tolerance, ordered: bool) -> str:
    """Say how two tables differ without giving a value away. Equal ones give an empty string."""
    fields, faults = _paired(given, right)
    if len(given) != len(right):
        faults.insert(0, f"it has {too_many(len(given), len(right), 'row')}")
    if faults or not fields:
        return sentence(faults)
    has_fractions = any(type(v) is float and v % 1 > 0 for _, r in fields for v in r.values)
    pairs = [
        Pair(g.values, r.values, Tolerance() if _names_rows(g, r, has_fractions) else tolerance)
        for g, r in fields
    ]
    counts = [pair.unequal().sum() for pair in pairs]
    if not any(counts):
        is_in_order = not ordered or _has_columns_in_order(fields, given)
        return "" if is_in_order else "The columns are right, but not in the order asked for."
    rows = matched_rows(pairs)
    counts = min([pair.unequal(rows).sum() for pair in pairs], counts, key=sum)
    for (theirs, ours), count in zip(fields, counts, strict=True):
        if count:
            differs = "differ" if ours.name is None else "differs"
            is_text = str in set(map(type, theirs.values)) - set(map(type, ours.values))
            hint = " (it holds text, and should not)" if is_text else ""
            faults.append(f"{ours} {differs} in {counted(count, 'row')}{hint}")
    if ordered and not faults:
        if differ_only_in_ties(pairs):
            return OTHER_TIES
        return "The rows are right, but not in the order asked for."
    return sentence(faults)


def _names_rows(theirs: Field, ours: Field, has_fractions: bool) -> bool:
    """Say whether a field holds labels, such as years, which a tolerance must not mix up."""
    is_whole_column = has_fractions and _are_whole(ours.values) and _are_whole(theirs.values)
    return ours.is_label or (is_whole_column and sorted(theirs.values) == sorted(ours.values))


def is_mask_or_ranks(table: Table) -> bool:
    """Say whether each row has a truth value or a rank, which says nothing apart from its row."""
    (name, values), count = table.columns[0], len(table)
    if set(map(hashable, table.index[0].values)) != set(range(count)):
        return False
    if (kinds := set(map(type, values))) == {float} and values != sorted(values):
        if name in VALUE_COUNTS:  # which may happen to be 3, 2, 1
            return False
        return min(values) >= 1 and max(values) <= count and sum(values) == count * (count + 1) / 2
    return kinds == {bool}


def may_be_mislabelled(given: Any, right: Table, tolerance: Tolerance, ordered: bool) -> bool:
    """Say whether the right numbers stand under other labels, where both sides have 0, 1, 2...

    pandas holds those alike whether they name groups or number rows. Sorting explains new ones.
    """
    theirs = _by_number(given) if isinstance(given, Table) else given
    if not right.is_series or theirs is None or (ours := _by_number(right)) is None:
        return False
    name, values = right.columns[0]
    if set(map(type, values)) != {float} or not Pair(theirs, ours, tolerance).unequal().any():
        return False
    as_listed = _fields(given, right)[0][0].values if isinstance(given, Table) else theirs
    is_sorted = ordered or isinstance(given, list) or sorted(values) in (values, values[::-1])
    is_explained = is_sorted and name not in VALUE_COUNTS
    return not is_explained or bool(Pair(as_listed, values, tolerance).unequal().any())


def _by_number(table: Table) -> list[Any] | None:
    """List a lone column's values by their labels, if those are unnamed and run from 0 up."""
    fields, numbers = _fields(table, table)
    if len(fields) != 1 or not numbers or sorted(numbers.values) != list(range(len(table))):
        return None
    return [fields[0].values[at] for at in np.argsort(numbers.values)]


def laid_out_like(right: Table, given: Any) -> Table:
    """Rearrange `given` so that its labels and columns are where `right` has them."""
    if not isinstance(given, Table):
        raise Unmarkable("The answer has no labels.")
    fields, faults = _paired(given, right)
    if faults:
        raise Unmarkable(sentence(faults))
    found = {id(ours.values): theirs.values for theirs, ours in fields}
    numbers = list(range(len(given)))
    index, columns = (
        [Column(name, found.get(id(values), numbers)) for name, values in part]
        for part in (right.index, right.columns)
    )
    return Table(index, columns, right.is_series)


def in_order_of(right: Table, given: Table) -> list[list[Any]]:
    """List the rows of `given` without their labels, in the order in which `right` has those."""
    given = laid_out_like(right, given)
    if len(given) != len(right):
        raise Unmarkable(f"It has {too_many(len(given), len(right), 'row')}.")
    levels = zip(given.index, right.index, strict=True)
    labels = [Pair(theirs.values, ours.values, Tolerance()) for theirs, ours in levels]
    theirs, ours = rows = matched_rows(labels)
    if any(pair.unequal(rows).any() for pair in labels):
        raise Unmarkable("The labels of its rows are not those that were asked for.")
    return [[values[at] for _, values in given.columns] for at in theirs[np.argsort(ours)]]


def has_labels(table: Table) -> bool:
    return any(field.is_label for field in _fields(table, table)[0])


def _fields(table: Table, right: Table) -> tuple[list[Field], Field | None]:
    """Return the fields, and apart from them any unnamed index of whole numbers.

    A column called "index" counts as an index, unless `right` has one among its own columns.
    """
    ordinary = [name for name, _ in dropwhile(lambda c: c.name in RESET_INDEX, right.columns)]
    names = _without_shared_level([hashable(name) for name, _ in table.columns])
    fields = [Field(hashable(name), values, True, False) for name, values in table.index]
    for name, (_, values) in zip(names, table.columns, strict=True):
        was_index = name in RESET_INDEX and name not in ordinary and len(names) > 1
        needs_name = not (was_index or table.is_series)
        fields.append(Field(None if was_index else name, values, was_index, needs_name))
    numberings = [f for f in fields if f.is_label and f.name is None and _are_whole(f.values)]
    return [f for f in fields if f not in numberings], next(reversed(numberings), None)


def _are_whole(values: list[Any]) -> bool:
    return set(map(type, values)) <= {float} and bool(is_whole(np.array(values)).all())


def _without_shared_level(names: list[Any]) -> list[Any]:
    """Shorten ("minutes", "mean") to "mean", if every column with two levels is about minutes."""
    parts = [[p for p in name if p != ""] if isinstance(name, tuple) else [name] for name in names]
    if len({each[0] for each in parts if len(each) > 1}) == 1:
        parts = [each[1:] or each for each in parts]
    return [each[0] if len(each) == 1 else tuple(each) for each in parts]


def _paired(given: Table, right: Table) -> tuple[list[tuple[Field, Field]], list[str]]:
    """Pair each field of the right table with the student's, and describe those left over."""
    (theirs, their_numbers), (ours, our_numbers) = _fields(given, right), _fields(right, right)
    if their_numbers and our_numbers and len(theirs) == len(ours) == 1:
        numbers = set(our_numbers.values)  # such as years, if they do not just count the rows
        mean_something = numbers != set(range(len(right))) or is_mask_or_ranks(right)
        if mean_something and numbers == set(their_numbers.values):
            theirs, ours = [their_numbers, *theirs], [our_numbers, *ours]
    elif their_numbers and len(theirs) < len(ours) and not any(f.is_label for f in theirs):
        if given.is_series or any(f.is_label and _are_whole(f.values) for f in ours):
            theirs = [their_numbers, *theirs]
    elif our_numbers and len(ours) == 1 < len(theirs) and theirs[0].is_label:
        ours = [our_numbers, *ours]
    found: dict[Field, Field] = {}
    for is_match in (_is_namesake, _is_unnamed_twin):
        for field in (field for field in ours if field not in found):
            if matches := [each for each in theirs if is_match(each, field)]:
                found[field] = _likeliest(matches, field)
                theirs.remove(found[field])
    faults = [
        f"{field} {'are' if field.name is None else 'is'} {fault}"
        for fault, fields in (
            ("missing", [field for field in ours if field not in found]),
            ("not asked for", theirs),
        )
        for field in fields
    ]
    return [(found[field], field) for field in ours if field in found], faults


def _is_namesake(theirs: Field, ours: Field) -> bool:
    if theirs.name is None or shown(theirs.name) != shown(ours.name):
        return False
    return theirs.is_label == ours.is_label or theirs.needs_name or ours.needs_name


def _is_unnamed_twin(theirs: Field, ours: Field) -> bool:
    if theirs.needs_name or ours.needs_name:
        return theirs.needs_name != ours.needs_name
    return theirs.is_label == ours.is_label


def _likeliest(candidates: list[Field], field: Field) -> Field:
    if len(candidates) == 1:
        return candidates[0]
    wanted = set(map(hashable, field.values))
    return max(candidates, key=lambda each: len(wanted.intersection(map(hashable, each.values))))


def _has_columns_in_order(fields: list[tuple[Field, Field]], given: Table) -> bool:
    places = {id(values): at for at, (_, values) in enumerate(given.columns)}
    order = [places[id(g.values)] for g, r in fields if g.needs_name and r.needs_name]
    return order == sorted(order)


def as_table(data: dict[Any, Any]) -> Table:
    """Read a dict as pandas would: as columns, or else as single values."""
    columns = list(data.values())
    if columns and all(isinstance(each, list) for each in columns):
        if len(set(map(len, columns))) == 1:
            numbers = Column(None, list(map(float, range(len(columns[0])))))
            return Table([numbers], [Column(*each) for each in data.items()], is_series=False)
    elif columns and all(isinstance(each, dict) for each in columns):
        keys = list(dict.fromkeys(key for column in columns for key in column))
        filled = [Column(name, [column.get(key) for key in keys]) for name, column in data.items()]
        return Table(_levels(keys), filled, is_series=False)
    return Table(_levels(list(data)), [Column(None, columns)], is_series=True)


def _levels(keys: list[Any]) -> list[Column]:
    sizes = {len(key) if isinstance(key, tuple) else 0 for key in keys}
    levels = zip(*keys, strict=True) if len(sizes) == 1 and 0 not in sizes else [keys]
    return [Column("key", list(level)) for level in levels]
