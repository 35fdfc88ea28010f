"""The one place where changes to the gradebook are committed."""

from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader.api import Gradebook

from .tables import settings


@contextmanager
def transaction(gradebook: Gradebook, exclusive: bool = False) -> Iterator[None]:
    """Write all or nothing. If it is `exclusive`, nobody else can write until it ends."""
    try:
        if exclusive:
            gradebook.db.execute(settings.update().filter_by(name="format").values(name="format"))
        yield
        gradebook.db.commit()
    finally:
        gradebook.db.rollback()
