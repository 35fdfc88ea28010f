"""The class's totals, and how hard and how telling each question was."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import correlation, fmean

from ..model.holds import CellKey
from ..record.class_results import Result
from ..record.who_marked import GivenMark

# The share of the class whose marks can stand for all of it. Blank answers are marked first, so
# the first few marks are no fair sample.
FINISHED_ENOUGH = 0.9
FEWEST_TO_CORRELATE = 10
MOST_BARS = 21


@dataclass(frozen=True)
class Basis:
    """A basis is the students and questions that can be compared with no gap taken as a zero."""

    results: list[Result]
    points: dict[CellKey, float]
    is_final: bool

    @classmethod
    def of(cls, marked: list[Result], points: dict[CellKey, float]) -> "Basis":
        """Leave out held work, and use only the finished questions until most marks are final."""
        marked = [result for result in marked if not result.holds]
        finished = [result for result in marked if result.score is not None]
        common = {
            key: worth
            for key, worth in points.items()
            if all(score_on(result, key) is not None for result in marked)
        }
        if len(finished) >= FINISHED_ENOUGH * len(marked):
            return cls(finished, points, is_final=True)
        return cls(marked if sum(common.values()) else [], common, is_final=False)

    @property
    def out_of(self) -> float:
        return sum(self.points.values())

    def totals(self) -> list[float]:
        """Return the totals before late penalties, which say nothing of what was understood."""
        return [
            round(sum(score_on(result, key) or 0 for key in self.points), 6)
            for result in self.results
        ]


@dataclass(frozen=True)
class QuestionMarks:
    """These are one question's marks, from the students who have a mark for it."""

    key: CellKey
    points: float
    scores: list[float]
    facility: float | None = None  # the mean mark as a share of the points
    discrimination: float | None = None

    @property
    def full(self) -> int:
        return sum(score >= self.points for score in self.scores)

    @property
    def nothing(self) -> int:
        return sum(score <= 0 for score in self.scores)

    @property
    def is_backwards(self) -> bool:
        """Say whether stronger students did worse, by more than two standard errors."""
        return (self.discrimination or 0) * math.sqrt(len(self.scores)) < -2


@dataclass(frozen=True)
class Bar:
    start: float
    count: int


@dataclass(frozen=True)
class MarkerMean:
    name: str
    answers: int
    mean: float


def has_sound_marks(result: Result) -> bool:
    """Say whether any marks can be trusted. A hold on the whole work puts them all in doubt."""
    return bool(result.marks) and all(hold.tests for hold in result.holds)


def marker_means(given: dict[str, GivenMark], marked: list[Result]) -> list[MarkerMean]:
    """List each marker's mean on one question, lowest first, without work that was not run."""
    scores = defaultdict(list)
    for mark in filter(None, (given.get(result.student) for result in marked if result.was_run)):
        scores[mark.by].append(mark.score)
    means = (MarkerMean(name, len(each), fmean(each)) for name, each in scores.items())
    return sorted(means, key=lambda each: (each.mean, each.name))


def score_on(result: Result, key: CellKey) -> float | None:
    return result.marks[key].score if key in result.marks else None


def marks_by_question(
    marked: list[Result], points: dict[CellKey, float], basis: Basis
) -> list[QuestionMarks]:
    totals = basis.totals()
    items = []
    for key, worth in points.items():
        scores = [score for result in marked if (score := score_on(result, key)) is not None]
        if not worth:
            continue
        if not scores or len(scores) < FINISHED_ENOUGH * len(marked):
            items.append(QuestionMarks(key, worth, scores))
            continue
        # A question is left out of the total that it is compared with, or it would flatter itself.
        pairs = [
            (score, round(total - score, 6) if key in basis.points else total)
            for result, total in zip(basis.results, totals, strict=True)
            if (score := score_on(result, key)) is not None
        ]
        items.append(QuestionMarks(key, worth, scores, fmean(scores) / worth, _correlation(pairs)))
    return items


def histogram(totals: list[float], out_of: float) -> tuple[float, list[Bar]]:
    """Return the bars' width, and the bars. Each counts the totals up to the next one's start."""
    top = max(out_of, *totals)
    widths = (step * 10.0**power for power in range(-1, 300) for step in (1, 2, 5))
    width = next(w for w in widths if w >= 0.5 and top / w < MOST_BARS)
    counts = Counter(math.floor(total / width) for total in totals)
    bars = range(min(0, *counts), math.floor(top / width) + 1)
    return width, [Bar(at * width, counts[at]) for at in bars]


def _correlation(pairs: list[tuple[float, float]]) -> float | None:
    if len(pairs) < FEWEST_TO_CORRELATE:
        return None
    scores, rests = zip(*pairs, strict=True)
    return correlation(scores, rests) if len(set(scores)) > 1 and len(set(rests)) > 1 else None
