"""Answers picked from lettered options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..personal import Options
from .expected import Expected, Slip, verdict_on_slips
from .reading import as_letters
from .verdict import Outcome, Verdict


@dataclass(frozen=True)
class Choice(Expected):
    """The answer is one option. `right`, and each slip, names one by words that only it has."""

    options: Options
    right: str
    slips: Sequence[Slip] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", Options(self.options))  # a plain list will do
        for words in (self.right, *(slip.value for slip in self.slips)):
            self.options.letter_of(words)  # a mistyped key fails before anyone is marked

    def compare(self, value: Any) -> Verdict:
        letter = as_letters(value, self.options.letters, count=1)
        if letter == self.options.letter_of(self.right):
            return Verdict.earning(1)
        matches = (slip for slip in self.slips if self.options.letter_of(slip.value) == letter)
        return verdict_on_slips(matches, f"Option {letter} does not hold.")


@dataclass(frozen=True)
class Choices(Expected):
    """The answer has a letter for each part, in order, such as a reason for each step."""

    parts: Sequence[Choice]
    partial_credit: bool = True

    def compare(self, value: Any) -> Verdict:
        offered = max((part.options.letters for part in self.parts), key=len)
        letters = as_letters(value, offered, count=len(self.parts))
        verdicts = [part.mark(letter) for part, letter in zip(self.parts, letters, strict=True)]
        faults = [(n, v) for n, v in enumerate(verdicts, 1) if v.outcome != Outcome.CORRECT]
        if not faults:
            return Verdict.earning(1)
        credit = sum(v.credit for v in verdicts) / len(verdicts) if self.partial_credit else 0
        message = " ".join(f"Part {number}: {verdict.message}" for number, verdict in faults)
        named = next((verdict for _, verdict in faults if verdict.slip), faults[0][1])
        return Verdict.earning(credit, message, named.slip, named.lesson)


@dataclass(frozen=True)
class Letters(Expected):
    """The answer is every option that holds, and no other. Order counts only if it is `ordered`."""

    options: Options
    right: str
    ordered: bool = False

    def compare(self, value: Any) -> Verdict:
        given = as_letters(value, self.options.letters)
        if given == self.right or (not self.ordered and set(given) == set(self.right)):
            return Verdict.earning(1)
        if set(given) == set(self.right):
            return Verdict.earning(0, "The options are right, but not in the right order.")
        if set(given) < set(self.right):
            return Verdict.earning(0, "Each of those options holds, but so does another.")
        return Verdict.earning(0, "Not all of those options hold.")
