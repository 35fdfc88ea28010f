"""Answers of any form: numbers, text, truth values, lists, sets, dicts, arrays and tables."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from .data import Table, plain
from .differences import FORMS, NESTED, difference, flattened, form_of, in_form
from .expected import Expected, Slip, held_if_in_doubt, verdict_on_slips
from .reading import as_numbers, require_attempt
from .table_matching import has_labels
from .tolerance import Tolerance
from .verdict import Verdict

NEARLY = Tolerance(rtol=0.005)


@dataclass(frozen=True, eq=False)
class Answer(Expected):
    """The answer must equal `right`, to within the tolerance. A table is matched by its labels.

    Order counts in a list and nowhere else, unless `ordered` says so.
    """

    right: Any
    slips: Sequence[Slip] = ()
    _: KW_ONLY
    decimals: int | None = None
    rtol: float | None = None
    atol: float | None = None
    ordered: bool | None = None

    @cached_property
    def tolerance(self) -> Tolerance:
        return Tolerance(self.decimals, self.rtol, self.atol)

    @cached_property
    def data(self) -> Any:
        return plain(self.right)

    @property
    def form(self) -> str | None:
        """Name the form that a student's check should ask for, unless a single value will do."""
        items = self.data
        if isinstance(items, Table) and len(items.columns) == 1 and not has_labels(items):
            items = items.columns[0].values
        if isinstance(items, list) and len(items := flattened(items)) == 1:
            return form_of(self.data) if isinstance(items[0], NESTED) else None
        return form_of(self.data)

    def difference(self, given: Any, right: Any) -> str:
        return difference(given, right, self.tolerance, self.ordered)

    def compare(self, value: Any) -> Verdict:
        if isinstance(self.data, list | Table) and len(self.data) == 1:
            value = _as_list_if_single(plain(value))
        given = read_answer(value, form_of(self.data), self.ordered)
        if not (said := self.difference(given, self.data)):
            return Verdict.earning(1)
        is_fraction = isinstance(self.data, float) and self.data % 1
        if is_fraction and not difference(given, self.data, NEARLY):
            said = "That is close, but not close enough. Was something rounded?"
        matches = (slip for slip in self.slips if not self.difference(given, plain(slip.value)))
        return held_if_in_doubt(verdict_on_slips(matches, said), said)


def _as_list_if_single(given: Any) -> Any:
    """Put a single value in a list, as a solution such as `model.coef_` or `column.mode()` does."""
    require_attempt(given)
    return given if isinstance(given, NESTED) else [given]


def read_answer(value: Any, form: str | None, ordered: bool | None = None) -> Any:
    """Read a value as plain data of this form. A number or a date may have been typed as text."""
    given = plain(value)
    require_attempt(given)
    if isinstance(given, str) and form == FORMS[float]:
        return float(as_numbers(given, ()))
    if isinstance(given, str) and form == FORMS[datetime]:
        with suppress(ValueError):
            return datetime.fromisoformat(given.strip())
    return given if form is None else in_form(given, form, ordered)
