"""Evidence from prose, code and comments that two answers share and few others have."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import Enum
from functools import partial
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..likeness.overlap import Overlap
from ..likeness.phrases import NO_PHRASES, Phrases, phrases, places
from ..likeness.syntax import shapes
from ..likeness.tokens import Token, code_and_comments, tokens
from ..pages.wording import counted
from .reading import Location, Work
from .short_answers import Statement, is_short_code, statements, without_short_mathematics

THE_SAME = 0.99  # answers as alike as this never count against a pair, however usual they are
LONGER_PROGRAM = (
    0.15  # the longer program counts for little in a likeness, as code is easily padded
)
FEWEST_SHAPES = 4  # code with less weight than this, such as a number, has no structure
SMALLEST_CLASS = 8  # a smaller class cannot show what is common
MOST_OF_A_LINE = 0.6  # a line is highlighted if this share of its shapes is shared

Span = tuple[int, int]  # of characters
Map = Callable[..., Iterable[Any]]  # the built-in, or that of a pool of processes


class Weighing(NamedTuple):
    """The logarithm of how much likelier a likeness is after copying than in honest work is the
    sum of five terms. These are their factors. benchmarks/README.md says how they were set."""

    constant: float
    likeness: float
    length: float  # of what is shared
    background: float  # where there are few ways to answer, everybody has a close neighbour
    small_class: float  # which cannot show what is common


class Kind(Enum):
    PROSE = Weighing(1.4, 3.8, 2.5, -7.0, -12.1), "The wording is {} alike."
    COMMENTS = Weighing(-3.0, 3.8, 2.5, -7.0, -12.1), "The comments are {} alike."
    CODE = Weighing(-3.3, 4.0, 2.0, -3.0, -12.0), "The code is {} alike, names and layout aside."
    STRUCTURE = Weighing(-3.15, 10.0, 0.5, -4.5, -13.0), "The code's structure is {} alike."

    def __init__(self, weighing: Weighing, words: str) -> None:
        self.weighing, self.words = weighing, words

    @property
    def is_code(self) -> bool:
        return self in (Kind.CODE, Kind.STRUCTURE)


class Reading(NamedTuple):
    phrases: dict[Kind, Phrases]
    is_short_code: bool


class SharedWording:
    """This is the evidence from one kind of text at one place, over the whole class."""

    def __init__(
        self,
        place: Location,
        language: str | None,
        kind: Kind,
        overlap: Overlap,
        given: Phrases,
        is_short_code: NDArray[np.bool_],
    ) -> None:
        self.place, self.language = place, language
        self.kind, self._overlap, self._given = kind, overlap, given
        self.is_distinctive = overlap.sizes >= (FEWEST_SHAPES if kind == Kind.STRUCTURE else 1)
        if kind.is_code:
            self.is_distinctive &= ~is_short_code
        one, other, shared, likeness, background = overlap.neighbours()
        by = kind.weighing
        weights = (
            by.constant
            + by.likeness * np.sqrt(likeness)
            + by.length * likeness * np.log1p(shared)
            + by.background * background
            + by.small_class / np.sqrt(overlap.answered)
        )
        weights = np.where(likeness > THE_SAME, np.maximum(weights, 0), weights)
        kept = self.is_distinctive[one] & self.is_distinctive[other]
        self.odds = sparse.csr_array(
            (np.exp(weights[kept]), (one[kept], other[kept])), shape=(len(overlap.sizes),) * 2
        )

    def says(self, one: int, other: int) -> str:
        alike = self.kind.words.format(f"{self._overlap.likeness(one, other):.0%}")
        if others := self._overlap.others_with_it(one, other):
            rest = counted(others, "other submission")
            return f"{alike} Most of what they share is in no more than {rest}."
        return f"{alike} Most of what they share is in no other submission."

    def passages(self, text: str, other: str) -> Iterator[Span]:
        """Yield the stretches of `text` that `other` has too, where some of the stretch is rare."""
        mine, theirs = (_read(each, self.language).phrases[self.kind] for each in (text, other))
        is_shared = np.isin(mine, theirs) & ~np.isin(mine, self._given)
        is_rare = is_shared & self._overlap.is_rare(mine)
        if self.kind == Kind.STRUCTURE:
            return _shared_lines(text, np.isin(mine, theirs), is_rare)
        found = _tokens(text, self.language)[self.kind]
        stretches = _shared_runs(found, places(len(found), self.kind.is_code), is_shared, is_rare)
        if self.kind.is_code:  # the comments between its lines may not be shared
            stretches = (
                list(line)
                for stretch in stretches
                for _, line in groupby(stretch, lambda token: text.rfind("\n", 0, token.start))
            )
        return ((stretch[0].start, stretch[-1].end) for stretch in stretches)


def shared_wording(
    works: Sequence[Work], given: dict[str | None, list[str]], spread: Map = map
) -> Iterator[SharedWording]:
    handed_out = np.unique(np.concatenate([NO_PHRASES, *_given_phrases(given)]))
    given_code: dict[str | None, set[Statement]] = {
        language: {each for t in texts for each in statements(t, tokens(t, language))}
        for language, texts in given.items()
        if language
    }
    fewest = min(len(works), SMALLEST_CLASS)  # or what only two wrote could never be rare
    for place, language in dict.fromkeys(key for work in works for key in work.texts):
        texts = [work.texts.get((place, language), "") for work in works]
        distinct = list(dict.fromkeys(texts))
        read = partial(_read, language=language, given=given_code.get(language, ()))
        found = dict(zip(distinct, spread(read, distinct), strict=True))
        is_short = np.array([found[text].is_short_code for text in texts])
        # Few add a comment or a note, but any who answered the question could have.
        answered = sum(any(at == place for at, _ in work.texts) for work in works)
        for kind in Kind:
            answers = [found[text].phrases[kind] for text in texts]
            if (written := sum(len(each) > 0 for each in answers)) > 1:
                overlap = (
                    Overlap(answers, handed_out, max(written, fewest), LONGER_PROGRAM)
                    if kind.is_code
                    else Overlap(answers, handed_out, max(answered, fewest))
                )
                yield SharedWording(place, language, kind, overlap, handed_out, is_short)


def _given_phrases(given: dict[str | None, list[str]]) -> Iterator[Phrases]:
    for language, texts in given.items():
        for text in texts:
            yield from _read(text, language).phrases.values()


def _read(text: str, language: str | None, given: Collection[Statement] = ()) -> Reading:
    by_kind, found = _tokens(text, language), dict.fromkeys(Kind, NO_PHRASES)
    found |= {kind: phrases(each, kind.is_code) for kind, each in by_kind.items()}
    if language == "python":
        found[Kind.STRUCTURE] = np.array([s.number for s in shapes(text)], np.int64).view(np.uint64)
    return Reading(found, bool(language) and is_short_code(text, by_kind[Kind.CODE], given))


def _tokens(text: str, language: str | None) -> dict[Kind, list[Token]]:
    if language is None:
        return {Kind.PROSE: tokens(without_short_mathematics(text))}
    code, comments = code_and_comments(text, language)
    return {Kind.CODE: code, Kind.COMMENTS: comments}


def _shared_runs(
    found: list[Token], runs: list[range], is_shared: Iterable[bool], is_rare: Iterable[bool]
) -> Iterator[list[Token]]:
    marked, rare = np.zeros((2, len(found)), bool)
    for run, shared, seldom in zip(runs, is_shared, is_rare, strict=True):
        marked[run] |= shared and len(run) > 1
        rare[run] |= seldom
    for is_marked, group in groupby(range(len(found)), marked.__getitem__):
        stretch = list(group)
        if is_marked and rare[stretch].any():
            yield [found[at] for at in stretch]


def _shared_lines(text: str, is_shared: Iterable[bool], is_rare: Iterable[bool]) -> Iterator[Span]:
    on_line = defaultdict(list)
    for shape, *flags in zip(shapes(text), is_shared, is_rare, strict=True):
        on_line[shape.line - 1].append(flags)
    lines = text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    for at, line in enumerate(lines):
        shared, rare = np.mean(on_line[at] or [[False, False]], axis=0)
        if rare and shared >= MOST_OF_A_LINE and not line.startswith("def "):
            code = line.partition("  #")[0].rstrip()
            yield starts[at] + len(code) - len(code.lstrip()), starts[at] + len(code)
