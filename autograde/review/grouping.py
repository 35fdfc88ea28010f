"""Which answers can be marked together.

One word can turn a right answer into a wrong one, so no share of matching words is high enough.
Answers are grouped only if they have the same words in the same order, apart from letter case,
spacing, punctuation, articles, spellings and one-letter typos. That also makes the work linear.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import OSA

Wording = tuple[str, ...]

TOKEN = re.compile(r"[.,]?\d+(?:[.,]\d+)*|[^\W\d_]+|\S")
SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), standard)
    for pattern, standard in [
        (r"(?<=[^\W\d]{2})['’]|['’](?=[^\W\d]{1,2}\b)", ""),  # apostrophes, but not that of y'
        (r"\bcan(no)?t\b", "can not"),
        (r"\b(is|are|was|were|do|does|did|has|have|[cw]ould|should)nt\b", r"\1 not"),
        (r"(\$)?\b(r)(?:\^2|\^\{2\}|\*\*2|2|[- ]?squared)(?![.,]?\w)(?(1)\$)", r"\2²"),
    ]
]
PUNCTUATION = frozenset('.,;:"“”')
FILLERS = frozenset(("an", "the", "this", "that", "these", "those", "then"))
CONJUNCTIONS = frozenset(("because", "since", "as", "but", ""))
NEGATION = re.compile(r"no|not|nor|non\w*|never|neither|nothing|without|can+ot|(wo|must)nt")
NUMBER = re.compile(
    r"(zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twel|twen|thir|fort|fif"
    r"|hundred|thousand|[mb]illion|hal[fv]|quarter|twice|double)\w*"
)
TYPO_LENGTHS = range(5, 25)  # shorter words are too often one letter from another word
LONGEST_COMPARED = 5_000  # characters; longer answers are grouped only if identical


class Text(NamedTuple):
    words: str
    is_prose: bool  # code is compared letter for letter
    setting: Hashable  # all else that decides the mark, such as the student's own numbers


class Group(NamedTuple):
    students: list[str]
    pattern: int  # shared by groups that differ only in their numbers or setting


def group(texts: Mapping[str, Text], vocabulary: str = "") -> list[Group]:
    """The commonest first, and alike groups side by side. No word of `vocabulary` is a typo."""
    prose = {t.words for t in texts.values() if t.is_prose and len(t.words) <= LONGEST_COMPARED}
    wordings = {words: _wording(words) for words in prose}
    meant = _typos(wordings.values(), set(_wording(vocabulary)))
    wordings = {words: tuple(meant.get(w, w) for w in each) for words, each in wordings.items()}

    patterns: dict[Wording, dict[Hashable, list[str]]] = defaultdict(lambda: defaultdict(list))
    for student, text in texts.items():
        wording = (text.is_prose and wordings.get(text.words)) or (text.words,)
        pattern = tuple("0" if word[-1:].isdecimal() else word for word in wording)
        patterns[pattern][wording, text.setting].append(student)
    order = sorted(patterns, key=lambda p: (-sum(map(len, patterns[p].values())), p))
    return [
        Group(students, number)
        for number, pattern in enumerate(order)
        for students in sorted(patterns[pattern].values(), key=len, reverse=True)
    ]


def differences(shown: str, other: str) -> Iterator[tuple[str, str]]:
    """`other` in runs of words, each "same", "added" or "removed" from `shown`."""
    before, after = shown.split(), other.split()
    for change, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        if change in ("delete", "replace"):
            yield "removed", " ".join(before[a:b])
        if change != "delete":
            yield "same" if change == "equal" else "added", " ".join(after[c:d])


def _wording(text: str) -> Wording:
    text = unicodedata.normalize("NFC", text)
    for spelling, standard in SPELLINGS:
        text = spelling.sub(standard, text)
    tokens = TOKEN.findall(text)
    kept: list[str] = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        word = token.casefold() if len(token) > 1 and token.isalpha() else token  # r is not R
        if word in PUNCTUATION:
            # "No, R² is high" is not "No R² is high".
            if following.lower() not in CONJUNCTIONS and kept and NEGATION.fullmatch(kept[-1]):
                kept.append(",")
        elif word not in FILLERS and not (word == "a" and following.isalpha()):
            kept.append(word)
    return tuple(kept)


def _typos(wordings: Iterable[Wording], correct: set[str]) -> dict[str, str]:
    """The commoner word that each misspelling stands for.

    Prefixes and endings carry meaning (atypical, larger), so the outer letters must agree.
    """
    counts = Counter(word for wording in wordings for word in wording)
    words = [
        word
        for word in counts
        if len(word) in TYPO_LENGTHS and word.isalpha() and not NUMBER.fullmatch(word)
    ]
    # Two words one edit apart become the same when each loses at most one letter.
    by_remnant: dict[str, list[str]] = defaultdict(list)
    meant = {}
    for word in sorted(words, key=lambda word: (word not in correct, -counts[word], word)):
        remnants = [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word) - 1))]
        near = (other for remnant in remnants for other in by_remnant.get(remnant, ()))
        found = next((other for other in near if _is_typo(word, other)), None)
        if found and word not in correct:
            meant[word] = found
        else:
            for remnant in remnants:
                by_remnant[remnant].append(word)
    return meant


def _is_typo(word: str, other: str) -> bool:
    same_sense = bool(NEGATION.fullmatch(word)) == bool(NEGATION.fullmatch(other))
    return same_sense and OSA.distance(word, other) == 1
