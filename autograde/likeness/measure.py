"""The likeness of answers to one question: the cosine of their TF-IDF vectors.

An answer's features are its phrases and the runs of letters in its words. Each counts for less the
more answers have it. One word can turn a right answer into a wrong one, so a high likeness never
shows that two answers mean the same.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .phrases import count_phrases, phrases
from .tokens import tokens

LETTER_RUNS = (2, 3, 4, 5)
LONGEST_COMPARED = 20_000  # characters; the rest of a longer answer is not read
COMMON_SHARE = 0.1
ROWS_AT_ONCE = 256  # bounds the memory that comparing everyone with everyone takes

Rows = Sequence[int] | NDArray[np.intp] | slice
Feature = TypeVar("Feature", bound=Hashable)


class Likeness:
    """Answers are known by their places in `texts`. Code has a `language`; prose has none."""

    def __init__(self, texts: Sequence[str], language: str | None = None) -> None:
        answers = [tokens(text[:LONGEST_COMPARED], language) for text in texts]
        words, vocabulary = _count_features([token.text for token in answer] for answer in answers)
        letters = words @ _count_features(map(_letter_runs, vocabulary))[0]
        runs = count_phrases([phrases(answer, language is not None) for answer in answers])[0]
        self.vectors = _of_unit_length(sparse.hstack([_tf_idf(letters), _tf_idf(runs)], "csr"))

    def between(self, rows: Rows, columns: Rows = slice(None)) -> NDArray[np.float32]:
        """Score each pair from 0 (nothing in common, or no words) to 1 (the same words)."""
        return np.minimum((self.vectors[columns] @ self.vectors[rows].T).toarray().T, 1)

    def order(self, first: int = 0) -> list[int]:
        """List every answer once, each followed by the most alike of those that are left."""
        size = self.vectors.shape[0]
        if not size:
            return []
        likeness = np.vstack([block.astype(np.float16) for block in self._blocks()])
        path = [first]
        for _ in range(size - 1):
            likeness[:, path[-1]] = -1
            path.append(int(likeness[path[-1]].argmax()))
        return path

    def _blocks(self) -> Iterator[NDArray[np.float32]]:
        """Yield all the likenesses in blocks of rows. Common features are quicker as dense."""
        size, features = self.vectors.shape
        is_common = np.bincount(self.vectors.indices, minlength=features) > size * COMMON_SHARE
        common, rare = self.vectors[:, is_common].toarray(), self.vectors[:, ~is_common]
        rare_columns = rare.T.tocsr()
        for start in range(0, size, ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            yield common[rows] @ common.T + (rare[rows] @ rare_columns).toarray()


def _count_features(rows: Iterable[Iterable[Feature]]) -> tuple[sparse.csr_array, list[Feature]]:
    """Return how often each row has each feature, and the feature that each column stands for."""
    column_of: dict[Feature, int] = defaultdict(count().__next__)
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns += map(column_of.__getitem__, row)
        ends.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    counts = sparse.csr_array((ones, columns, ends), shape=(len(ends) - 1, len(column_of)))
    counts.sum_duplicates()
    return counts, list(column_of)


def _letter_runs(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[at : at + n] for n in LETTER_RUNS for at in range(len(padded) - n + 1)]


def _tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = 1 + np.log((1 + counts.shape[0]) / (1 + holders))
    weights = counts.copy()
    weights.data = ((1 + np.log(counts.data)) * rarity[counts.indices]).astype(np.float32)
    return _of_unit_length(weights)


def _of_unit_length(vectors: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(vectors.multiply(vectors).sum(axis=1))
    vectors.data /= np.repeat(lengths, np.diff(vectors.indptr))
    return vectors
