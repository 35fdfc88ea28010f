"""Which id a student's answers were worked out for.

An answer that code computes follows whatever id is set. A letter or number that was typed in stays
right only for the id that was set at the time. So each of them is a clue, and the rarer it is among
right answers, the more it says.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from rsq_helpers.marking import Answer, Expected, Number, Proof
from rsq_helpers.marking.answers import read_answer
from rsq_helpers.marking.choices import Letters
from rsq_helpers.marking.differences import form_of
from rsq_helpers.marking.reading import Unmarkable, as_letters

from ..keys import Key
from .findings import choices_in, picks
from .keyed import KeyJudge

Clues = dict[str, str]  # by question, or part of one: letters, or numbers rounded as asked

NUMBER = "="  # begins the clue of a number
NOBODY = np.array([], dtype=int)
USUALLY_RIGHT = 0.8  # the share of their answers that a student gets right
BITS_NEEDED = 9  # odds of 500 to 1, and more where there are many ids to try
FEWEST_CLUES = 2
MOST_TYPED = 20  # items in a list
# A small class cannot show how rare a right answer is, so these many more ids are imagined.
IMAGINED_IDS = 30


def right_clues(key: Key, student_id: str, skipped: Collection[str] = ()) -> Clues:
    """Work out the right answers for this id, in the form in which ids are compared."""
    names = [name for name in key.questions if name not in skipped]
    return dict(_right_clues(key, KeyJudge(key, student_id), names))


def clues_in(key: Key, judge: KeyJudge, values: Mapping[str, Any]) -> tuple[Clues, Clues]:
    """Return the answers given and the right ones, for the questions in `values`."""
    given: Clues = {}
    for name in _own(key, values):
        with suppress(Unmarkable):
            given |= _given_clues(name, judge.expected(name), values[name])
    return given, dict(_right_clues(key, judge, values))


def _own(key: Key, names: Collection[str]) -> list[str]:
    """Keep the questions whose answers may differ between students."""
    return [name for name in names if key.questions[name].parameters]


def _right_clues(key: Key, judge: KeyJudge, names: Collection[str]) -> Iterator[tuple[str, str]]:
    for name in _own(key, names):
        expected = judge.expected(name)
        if isinstance(expected, Number):
            yield name, _rounded(expected, expected.right)
        elif isinstance(expected, Answer):
            yield from _typed_clue(name, expected, expected.data).items()
        elif isinstance(expected, Letters):
            yield name, "".join(sorted(expected.right))
        elif isinstance(expected, Proof):
            yield name, "".join(sorted(map(expected.options.letter_of, expected.steps)))
        for part, choice in enumerate(choices_in(expected)):
            yield f"{name}/{part}", choice.options.letter_of(choice.right)


def _given_clues(name: str, expected: Expected, value: Any) -> Clues:
    if isinstance(expected, Number):
        return {name: _rounded(expected, expected.read(value))}
    if isinstance(expected, Answer):
        return _typed_clue(name, expected, read_answer(value, form_of(expected.data)))
    if isinstance(expected, Proof | Letters):
        return {name: "".join(sorted(as_letters(value, expected.options.letters)))}
    return {f"{name}/{part}": letter for part, (_, letter) in enumerate(picks(expected, value))}


def _rounded(expected: Number, values: Any) -> str:
    return NUMBER + " ".join(f"{each:z.{expected.decimals}f}" for each in np.ravel(values))


def _typed_clue(name: str, expected: Answer, data: Any) -> Clues:
    """Turn an answer into a clue, unless it is too long for anyone to have typed."""
    items = data if isinstance(data, list) else [data]
    if len(items) > MOST_TYPED or not all(isinstance(each, float | str) for each in items):
        return {}
    rounding = "z.5g" if expected.decimals is None else f"z.{max(expected.decimals, 0)}f"
    texts = (each[:100] if isinstance(each, str) else f"{each:{rounding}}" for each in items)
    return {name: NUMBER + " ".join(texts)}


class IdFit:
    """Compares answers with the right ones for many ids."""

    def __init__(self, right: Mapping[str, Clues]) -> None:
        self._ids, self._right = list(right), right
        self._places = {each: at for at, each in enumerate(right)}
        found: dict[tuple[str, str], list[int]] = {}
        for at, clues in enumerate(right.values()):
            for clue in clues.items():
                found.setdefault(clue, []).append(at)
        self._right_for = {clue: np.array(places) for clue, places in found.items()}

    def better_id(self, given: Clues, own: str, likely: Collection[str]) -> str | None:
        """Find an id that explains these answers far better than `own` does, or than guessing.

        The ids in `likely` need less evidence.
        """
        bits, gained = np.zeros(len(self._places)), np.zeros(len(self._places))
        for name, value in given.items():
            places = self._right_for.get((name, value), NOBODY)
            is_own = self._right[own].get(name) == value
            if not is_own:
                gained[places] += 1
            if not value.startswith(NUMBER):
                bits += math.log2(1 - USUALLY_RIGHT)
            elif is_own:  # it may just have been computed
                continue
            bits[places] += self._weight(value, len(places))
        needed = np.full(len(bits), BITS_NEEDED + math.log2(len(bits)))
        needed[[self._places[each] for each in likely if each in self._places]] = BITS_NEEDED
        margin = bits - max(bits[self._places[own]], 0) - needed
        margin[gained < FEWEST_CLUES] = -1
        return self._ids[int(margin.argmax())] if margin.max() >= 0 else None

    def _weight(self, value: str, ids_with_it: int) -> float:
        """Measure in bits how much likelier this answer is from someone for whom it is right."""
        usual = 1 / 4 if len(value) == 1 else 1 / IMAGINED_IDS
        chance = (ids_with_it + usual * IMAGINED_IDS) / (len(self._ids) + IMAGINED_IDS)
        return math.log2(1 + USUALLY_RIGHT / ((1 - USUALLY_RIGHT) * chance))
