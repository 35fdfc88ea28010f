"""The helpers with which `source/<assignment>_attempts.py` is written."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rsq_helpers.personal import Options


@dataclass(frozen=True)
class Attempt:
    """One way to fill in an answer cell, and the points that it deserves on each test."""

    source: str
    earns: Mapping[str, float] = field(default_factory=dict)


Attempts = Mapping[str, Sequence[Attempt]]  # by answer cell


def setting(before: str = "", **answers: tuple[object, float]) -> Attempt:
    """Make a cell that sets each name to some code, which deserves some points."""
    lines = [before.rstrip(), *(f"{name} = {code}" for name, (code, _) in answers.items())]
    return Attempt("\n".join(lines).strip(), {name: got for name, (_, got) in answers.items()})


def writings(name: str, texts: Iterable[str]) -> list[Attempt]:
    """Make attempts at an answer that a person marks, written between triple quotation marks."""
    return [Attempt(f'{name} = r"""\n{text}\n"""') for text in texts]


def choices(name: str, options: Options, words: str) -> list[Attempt]:
    """Make attempts at a one-point choice: the right letter in several forms, and the rest."""
    right = options.letter_of(words)
    typed = [(right, 1), (right.lower(), 1), (f" ({right}) ", 1), (f"{right}.", 1), ("A, B", 0)]
    typed += [(letter, 0) for letter in options.letters if letter != right]
    return [Attempt(f"{name} = {text!r}", {name: points}) for text, points in typed]
