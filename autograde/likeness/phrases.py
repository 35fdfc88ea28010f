"""Short runs of tokens, each known by a number that renaming variables leaves unchanged.

These are the k-grams of winnowing (Schleimer, Wilkerson and Aiken, 2003). Answers are short, so
all are kept. Within a run of code, a name stands only for how far back it was last used: `a + a`
is `b + b`, and is not `a + b`.
"""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .tokens import Token

PROSE_LENGTHS = (1, 2)  # longer ones would not survive dropped words
CODE_LENGTHS = (6, 12)
MIXERS = np.random.default_rng(0).integers(2**64, size=max(CODE_LENGTHS), dtype=np.uint64) | 1

Phrases = NDArray[np.uint64]
NO_PHRASES: Phrases = np.empty(0, np.uint64)


def phrases(tokens: Sequence[Token], is_code: bool) -> Phrases:
    """Return every run of the shorter length in order, and then every run of the longer."""
    if not tokens:
        return NO_PHRASES
    words = np.array([crc32(t.text.encode(errors="replace")) for t in tokens], np.uint64)
    is_name, back = np.zeros(len(tokens), bool), np.zeros(len(tokens), np.uint64)
    last_used: dict[str, int] = {}
    for at, token in enumerate(tokens):
        if token.is_name:
            is_name[at], back[at] = True, at - last_used.get(token.text, at)
            last_used[token.text] = at
    found = []
    for length in lengths(is_code):
        within = np.arange(length)
        runs = np.arange(len(tokens) - length + 1)[:, None] + within
        names = np.where(back[runs] <= within, back[runs], 0) + 1
        found.append(np.where(is_name[runs], names, words[runs]) @ MIXERS[:length])
    return np.concatenate(found)


def lengths(is_code: bool) -> tuple[int, int]:
    return CODE_LENGTHS if is_code else PROSE_LENGTHS


def places(token_count: int, is_code: bool) -> list[range]:
    """Return the places of the tokens that each of `phrases` is made of."""
    return [range(at, at + n) for n in lengths(is_code) for at in range(token_count - n + 1)]


def count_phrases(answers: Sequence[Phrases]) -> tuple[sparse.csr_array, Phrases]:
    """Return how often each answer has each phrase, and the phrase that each column stands for."""
    every = np.concatenate([NO_PHRASES, *answers])
    known, columns = np.unique(every, return_inverse=True)
    ends = np.cumsum([0, *map(len, answers)])
    ones = np.ones(len(every), np.float32)
    counts = sparse.csr_array((ones, columns, ends), shape=(len(answers), len(known)))
    counts.sum_duplicates()
    return counts, known
