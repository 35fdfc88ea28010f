"""Whether two answers have the same words. One word can turn a right answer into a wrong one, so
only letter case, spacing and a closing full stop may differ."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher

TOKEN = re.compile(r"[.,]?\d+(?:[.,]\d+)*|\\?[^\W\d_]+|\S")
MOST_WORDS_COMPARED = 1_000


def wording(prose: str) -> tuple[str, ...]:
    """Return a value that is equal for answers with the same words."""
    tokens = TOKEN.findall(unicodedata.normalize("NFC", prose).replace("’", "'"))
    if tokens[-1:] == ["."]:
        tokens.pop()
    # Case matters in a symbol and in a unit: r is not R, and 5 Mb is not 5 MB.
    return tuple(
        token if _is_symbol(token) or before[-1:].isdecimal() else token.lower()
        for before, token in zip(["", *tokens], tokens, strict=False)
    )


def _is_symbol(token: str) -> bool:
    return token.startswith("\\") or sum(map(str.isalpha, token)) == 1


def differences(text: str, other: str) -> Iterator[tuple[str, bool]]:
    """Yield `text` in runs of words, each with whether `other` lacks it there."""
    own, theirs = text.split(), other.split()
    matcher = SequenceMatcher(None, own[:MOST_WORDS_COMPARED], theirs[:MOST_WORDS_COMPARED], False)
    for change, start, end, *_ in matcher.get_opcodes():
        if start < end:
            yield " ".join(own[start:end]), change != "equal"
    if rest := own[MOST_WORDS_COMPARED:]:
        yield " ".join(rest), False
