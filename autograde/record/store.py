"""Keeping dataclasses in a table, by the names of their fields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from nbgrader.api import Gradebook
from sqlalchemy import Table, bindparam, delete, insert, select

T = TypeVar("T")
Key = tuple[str, ...]
K = TypeVar("K", bound=Key)


@dataclass(frozen=True)
class Store(Generic[T]):
    """A table of dataclasses. A new field needs a default, and no migration.

    A key has the values of the table's primary key, in order.
    """

    table: Table
    make: Callable[..., T]  # from the stored fields

    def get(self, gradebook: Gradebook, *key: str) -> T | None:
        return self.under(gradebook, *key).get(())

    def under(self, gradebook: Gradebook, *start: str) -> dict[Key, T]:
        """Return the values whose keys begin with `start`, by the rest of the key."""
        rest = list(self.table.primary_key)[len(start) :]
        query = select(*rest, self.table.c.fields).filter_by(**self._named(start))
        return {tuple(key): self.make(**fields) for *key, fields in gradebook.db.execute(query)}

    def put(self, gradebook: Gradebook, values: Mapping[K, T | None]) -> None:
        """Store each value under its key. None removes what is there."""
        same: dict[str, Any] = {
            column.name: bindparam(column.name) for column in self.table.primary_key
        }
        rows: list[dict[str, Any]] = [
            self._named(key) | {"fields": vars(value)} for key, value in values.items() if value
        ]
        if values:
            gradebook.db.execute(delete(self.table).filter_by(**same), [*map(self._named, values)])
        if rows:
            gradebook.db.execute(insert(self.table), rows)

    def replace_under(self, gradebook: Gradebook, start: Key, values: Mapping[Key, T]) -> None:
        gradebook.db.execute(delete(self.table).filter_by(**self._named(start)))
        self.put(gradebook, {(*start, *key): value for key, value in values.items()})

    def _named(self, key: Key) -> dict[str, Any]:
        return dict(zip(self.table.primary_key.columns.keys(), key, strict=False))
