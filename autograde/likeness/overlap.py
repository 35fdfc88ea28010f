"""Each answer's nearest neighbours by rare phrases, which are what copying leaves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .measure import ROWS_AT_ONCE, Rows
from .phrases import Phrases, count_phrases

MOST_HOLDERS = 100  # a phrase that more answers have is not used to find neighbours
NEIGHBOURS = 7
RARE = 0.3  # a phrase is rare if it weighs more than this


class Neighbours(NamedTuple):
    """Each array has one entry for each pair of answers, with the earlier answer first."""

    one: NDArray[np.intp]
    other: NDArray[np.intp]
    shared: NDArray[np.float32]  # the weight of the phrases that both have
    likeness: NDArray[np.float32]  # from 0 to 1
    background: NDArray[np.float32]  # the mean likeness of each to its other neighbours


class Overlap:
    """Answers are known by their places in `answers`.

    A phrase weighs 1 if at most two have it, and nearly 0 if all who `answered` do. The `given`
    phrases weigh nothing. Likeness is the weight that two answers share, over a geometric mean of
    their own weights in which the `longer` has this share: 0.5 gives the cosine, and less forgives
    padding."""

    def __init__(
        self, answers: Sequence[Phrases], given: Phrases, answered: int, longer: float = 0.5
    ) -> None:
        self._has, self._phrases = count_phrases(answers)
        self._has.data[:] = 1
        self._holders = np.bincount(self._has.indices, minlength=len(self._phrases))
        self.answered = max(answered, 2)
        rarity = 1 - np.log(np.maximum(self._holders - 1, 1)) / np.log(self.answered)
        self._weights = np.where(np.isin(self._phrases, given), 0, rarity).astype(np.float32)
        self.sizes = self._has @ self._weights
        self._as_longer, self._as_shorter = ((self.sizes + 1e-6) ** p for p in (longer, 1 - longer))

    def neighbours(self) -> Neighbours:
        one, other = self._nearest()
        shared = self._has[one].multiply(self._has[other]) @ self._weights
        likeness = shared / self._mean_size(one, other)
        nearest = np.zeros((len(self.sizes), NEIGHBOURS), np.float32)
        nearest[one, np.arange(len(one)) - np.searchsorted(one, one)] = likeness
        totals, least = nearest.sum(axis=1), nearest.min(axis=1)
        others = [totals[each] - np.maximum(likeness, least[each]) for each in (one, other)]
        background = np.maximum(np.mean(others, axis=0), 0) / (NEIGHBOURS - 1)
        pairs, at = np.unique(np.sort([one, other], axis=0), axis=1, return_index=True)
        return Neighbours(pairs[0], pairs[1], shared[at], likeness[at], background[at])

    def _nearest(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Return each answer paired with its nearest neighbours, in the answers' order."""
        leads = np.flatnonzero((self._holders > 1) & (self._holders <= MOST_HOLDERS))
        has = self._has[:, leads]
        weighted = sparse.csr_array(has.multiply(self._weights[leads]).T)
        asking, count = np.flatnonzero(np.diff(has.indptr)), min(NEIGHBOURS, len(self.sizes))
        found = [np.empty((2, 0), np.intp)]
        for start in range(0, len(asking), ROWS_AT_ONCE):
            rows = asking[start : start + ROWS_AT_ONCE]
            block = (has[rows] @ weighted).toarray() / self._mean_size(rows[:, None], slice(None))
            block[np.arange(len(rows)), rows] = 0
            best = np.argpartition(-block, count - 1)[:, :count]
            row, rank = np.nonzero(np.take_along_axis(block, best, axis=1))
            found.append(np.array([rows[row], best[row, rank]]))
        one, other = np.hstack(found)
        return one, other

    def likeness(self, one: int, other: int) -> float:
        shared = self._weights[self._shared(one, other)].sum()
        return float(shared / self._mean_size(one, other))

    def others_with_it(self, one: int, other: int) -> int:
        """Count the other answers that have most, by weight, of what these two share."""
        shared = self._shared(one, other)
        shared = shared[np.argsort(self._holders[shared])]
        so_far = np.cumsum(self._weights[shared])
        return int(self._holders[shared[np.searchsorted(so_far, so_far[-1] / 2)]]) - 2

    def is_rare(self, phrases: Phrases) -> NDArray[np.bool_]:
        """Say which of an answer's phrases are rare in the class."""
        return self._weights[np.searchsorted(self._phrases, phrases)] > RARE

    def _mean_size(self, one: Rows | int, other: Rows | int) -> NDArray[np.float32]:
        longer, shorter = self._as_longer, self._as_shorter
        return np.minimum(longer[one] * shorter[other], shorter[one] * longer[other])

    def _shared(self, one: int, other: int) -> NDArray[np.intp]:
        ends, columns = self._has.indptr, self._has.indices
        return np.intersect1d(*(columns[ends[row] : ends[row + 1]] for row in (one, other)))
