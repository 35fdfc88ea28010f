"""Each student's own numbers and order of options, drawn from their id."""

import copy
import hashlib
import os
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from string import ascii_uppercase
from types import ModuleType
from typing import Any, TypeVar

from . import changed_id, failed_cells, grader, notebook

T = TypeVar("T")


def normalise_id(student_id: object) -> str:
    """Drop an id's letter case and spaces. A blank left as `...` is the empty id."""
    text = "" if student_id is None or student_id is ... else str(student_id)
    folded = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    return unicodedata.normalize("NFKC", folded)  # so that normalising again changes nothing


class Options(tuple[str, ...]):
    """Options are statements lettered from A, which a notebook shows as a list."""

    @property
    def letters(self) -> str:
        return ascii_uppercase[: len(self)]

    def letter_of(self, words: str) -> str:
        """Find the letter of the option that is these words, or else of the only one with them."""
        found = [at for at, option in enumerate(self) if words == option]
        found = found or [at for at, option in enumerate(self) if words in option]
        if len(found) != 1:
            raise ValueError(f"{words!r} should name one option, but it is in {len(found)}.")
        return self.letters[found[0]]

    def text_of(self, letter: str) -> str:
        return self[self.letters.index(letter)]

    def __repr__(self) -> str:
        return "\n".join(f"{a}. {option}" for a, option in zip(self.letters, self, strict=True))

    def _repr_markdown_(self) -> str:
        return "\n\n".join(
            f"**{a}.** {option}" for a, option in zip(self.letters, self, strict=True)
        )


class Draw:
    """This makes random choices from SHA-256 alone, so no platform or library can change them.

    Work already handed in depends on these exact draws.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._count = 0

    def integer(self, low: int, high: int) -> int:
        """Draw a whole number from `low` to `high`, both included."""
        self._count += 1
        digest = hashlib.sha256(f"{self._seed}\n{self._count}".encode(errors="replace")).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def one_of(self, items: Sequence[T]) -> T:
        return items[self.integer(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.integer(0, 2**64))

    def options(self, *statements: str | Sequence[str]) -> Options:
        """Shuffle the statements and letter them. A tuple of wordings gives one of those."""
        shuffled = self.shuffled(statements)
        return Options(each if isinstance(each, str) else self.one_of(each) for each in shuffled)


class Personal:
    """`my.name` is what the function `name(draw)` in `own_numbers.py` returns for this student.

    Each function has its own stream of draws, so adding one leaves the others as they were.
    """

    def __init__(self, student_id: object, own_numbers: ModuleType) -> None:
        self.student_id = normalise_id(student_id)
        self._own_numbers = own_numbers
        self._drawn: dict[str, Any] = {}
        typed = notebook.variables()  # so that a check can tell when the id has been retyped
        self._typed_id = normalise_id(typed["student_id"]) if "student_id" in typed else None
        if grader.mode() == "autograde":
            self.student_id = normalise_id(os.environ.get(grader.ID_VARIABLE, student_id))
            grader.report(grader.STUDENT_ID, value=self.student_id)
        elif shell := notebook.shell():
            notebook.hider_of(shell).follow(self.student_id)
            failed_cells.watch(shell)
            changed_id.watch(shell)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._drawn:
            make: Callable[[Draw], Any] = getattr(self._own_numbers, name)
            self._drawn[name] = make(Draw(f"{self.student_id}\n{name}"))
        return copy.deepcopy(self._drawn[name])  # working on the numbers cannot change them

    def __repr__(self) -> str:
        if not self.student_id:
            return notebook.NO_ID
        return f"These are the numbers for the student id '{self.student_id}'."
