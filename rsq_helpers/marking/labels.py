"""Whether an axis label names the quantity that the axis shows."""

import re
from collections.abc import Sequence

Words = Sequence[str | re.Pattern[str]]

UNITS = ("hour", "hr", "minute", "second", "day", "year", "deg", "°", "celsius", "gram", "kg", "cm")
FILLER = ("number", "of", "in", "per", "the", "total", "daily", "time", "outside", "c", "h", "g")
LONG_WORD = 5  # letters; "weight" may end "bodyweight", but "ice" is no part of "price"


def names_it(label: str, words: Words, others: Words) -> bool | None:
    """Say whether `label` names what `words` do, and not what `others` do. None means unknown.

    Where the key has better words, a unit names the quantity only by itself: for sunshine,
    "Hours" will do and "Hours worked" will not.
    """
    text = _spaced(label)
    if not any(words):
        return bool(text)
    if re.fullmatch(r"\W*([xy]( ?axis| values?)?)?\W*", text):
        return _has_any(text, words)
    names = [
        w for w in words if not (isinstance(w, str) and _has_any(w.casefold(), UNITS))
    ] or words
    if _has_any(text, others):
        return False
    if _has_any(text, names):
        return True
    rest = [w for w in re.findall(r"[^\W\d]+", text) if not (w in FILLER or _has_any(w, UNITS))]
    return True if _has_any(text, words) and not rest else None


def _spaced(label: str) -> str:
    """Put a label in small letters, with the words of `iceCreams` and `y_hat` apart."""
    return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", label).casefold().strip()


def _has_any(text: str, words: Words) -> bool:
    def has(word: str | re.Pattern[str]) -> bool:
        if not isinstance(word, str):
            return bool(word.search(text))
        word = word.casefold().replace("_", " ")
        starts_a_word = word[0].isascii() and word[0].isalpha() and len(word) < LONG_WORD
        return bool(
            re.search(rf"(?<![a-z]){re.escape(word)}", text) if starts_a_word else word in text
        )

    return any(has(word) for word in words if word)
