"""What the likeness of a question's answers tells a marker: an order, a likely mark, and which
marks disagree.

A suggestion is kernel ridge regression on the marks given so far. The constants were chosen with
benchmarks/marking.py.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ..likeness.measure import ROWS_AT_ONCE, Likeness

FEWEST_MARKED = 3
NEIGHBOURS = 100  # the marked answers that are consulted, which bounds the work for any class
RIDGE = 0.3
TRAIT_WEIGHT = 0.2
LEAD = 0.61  # the likeliest mark must lead the next by this much, where a certain one leads by 1
LEAST_ALIKE = 0.15  # an answer must be this like the one that its suggestion comes from
NEARLY_THE_SAME = 0.85


class MarkedText(NamedTuple):
    text: int  # its place among the texts
    mark: Hashable


class AnswerLikeness:
    """Answers are known by their places in `texts`. Code has a `language`."""

    def __init__(self, texts: Sequence[str], model_answer: str, language: str | None) -> None:
        self._model = len(texts)
        self._likeness = Likeness([*texts, model_answer], language)
        to_model = self._likeness.between([self._model])[0, :-1]
        lengths = np.log([len(text) + 1 for text in texts])
        spread = to_model.std() if to_model.any() else 0
        # Answers that are about as long, or about as near the model answer, tend to agree.
        self._traits = np.array([2 * lengths, to_model / (spread or 1)])

    def order(self) -> list[int]:
        """Order the answers so that like follows like, starting nearest the model answer."""
        return self._likeness.order(self._model)[1:]

    def likeness(self, one: int, other: int) -> float:
        return float(self._likeness.between([one], [other])[0, 0])

    def suggest(self, text: int, examples: Sequence[MarkedText]) -> MarkedText | None:
        """Return the most alike example with the likely mark, if the evidence for it is strong."""
        if len(examples) < FEWEST_MARKED:
            return None
        vectors = self._likeness.vectors  # a dense row is far quicker than `between` here
        alike = (vectors @ vectors[[text]].toarray()[0])[[example.text for example in examples]]
        near = [examples[at] for at in np.argsort(-alike, kind="stable")[:NEIGHBOURS]]
        kernel = self._kernel([text, *(example.text for example in near)])
        weights = np.linalg.solve(kernel[1:, 1:] + RIDGE * np.eye(len(near)), kernel[0, 1:])
        support: dict[Hashable, float] = defaultdict(float)
        for example, weight in zip(near, weights, strict=True):
            support[example.mark] += weight
        first, second, *_ = sorted([*support.values(), 0], reverse=True)
        if first - second < LEAD:
            return None
        source = next(example for example in near if support[example.mark] == first)
        return source if self.likeness(text, source.text) >= LEAST_ALIKE else None

    def disagreements(self, examples: Sequence[MarkedText]) -> list[tuple[MarkedText, MarkedText]]:
        """Pair up examples that are nearly the same but marked differently, most alike first."""
        found = []
        marks = list(dict.fromkeys(example.mark for example in examples))
        for at, mark in enumerate(marks[:-1]):
            these = [example for example in examples if example.mark == mark]
            those = [example for example in examples if example.mark in marks[at + 1 :]]
            for start in range(0, len(these), ROWS_AT_ONCE):
                block = these[start : start + ROWS_AT_ONCE]
                alike = self._likeness.between([e.text for e in block], [e.text for e in those])
                found += [
                    (row.max(), one, those[row.argmax()])
                    for one, row in zip(block, alike, strict=True)
                    if row.max() >= NEARLY_THE_SAME
                ]
        return [(one, other) for _, one, other in sorted(found, key=lambda pair: -pair[0])]

    def _kernel(self, texts: list[int]) -> np.ndarray:
        alike = self._likeness.between(texts, texts).astype(float)
        traits = self._traits[:, texts]
        closeness = np.exp(-((traits[:, :, None] - traits[:, None, :]) ** 2) / 2).sum(axis=0)
        # The cube gives more say to answers that are nearly the same.
        return np.asarray((alike + alike**3) / 2 + TRAIT_WEIGHT * closeness)
