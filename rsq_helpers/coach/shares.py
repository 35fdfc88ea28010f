"""Reads shares however they are written: 70%, .7, seventy percent, 7 out of 10, two thirds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .phrases import Phrases

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBERS = {word: n for n, word in enumerate(_UNITS.split())}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}

_NUMBER = Phrases(r"\d{0,3}\.\d{1,17} | \d{1,3} | " + " | ".join(_NUMBERS))
_PART = Phrases("third | quarter | fourth | fifth | tenth")
SHARE = Phrases(rf"""(?:{_NUMBER} )??{_NUMBER}(?:% | (?: per ?cent))
    | {_NUMBER} (?:times )?(?:out of | in) (?:every )?(?:10 | ten | 100 | 5 | five | 4 | four)
    | 0?\.\d{{1,17}} | \d/\d0? | half | (?:a | one | two | three | four | seven
        | nine) {_PART}s?(?= of|$)""")

_ROUGHLY = re.compile(r"(?:about|around|roughly|approximately|nearly|almost|close to|some|like) $")
_AT_LEAST = re.compile(r"(?:over|more than|at least|above) $")
_AT_MOST = re.compile(r"(?:under|less than|at most|below|up to) $")
_LOOSE = 0.05  # how far "about 70%" or "two thirds" may be from the truth
_TIGHT = 0.0099  # lets 75.9% be cut to 75%


@dataclass(frozen=True)
class Share:
    """The range of proportions that a written share can fairly stand for."""

    low: float
    high: float

    def covers(self, value: float) -> bool:
        return self.low - 1e-9 <= value <= self.high + 1e-9


def shares_in(text: str) -> Iterator[Share]:
    for match in SHARE.matches(text):
        before = text[max(0, match.start() - 20) : match.start()]
        value, slack = _value(match.group())
        if _ROUGHLY.search(before):
            slack = max(slack, _LOOSE if round(value * 100, 6) % 5 == 0 else 0.015)
        yield Share(
            0 if _AT_MOST.search(before) else value - slack,
            1 if _AT_LEAST.search(before) else value + slack,
        )


def _value(written: str) -> tuple[float, float]:
    """The proportion that `written` names, and the slack that its precision allows."""
    words = re.findall(r"[\d.]+|[a-z]+", written)
    numbers = [_NUMBERS[w] if w in _NUMBERS else float(w) for w in words if _NUMBER.starts(w)]
    if written.endswith(("%", "cent")):
        return (sum(numbers) if words[0] in _NUMBERS else numbers[-1]) / 100, _TIGHT
    if parts := _PARTS.get(words[-1].removesuffix("s")):
        return (numbers[0] if numbers else 1) / parts, _LOOSE
    if len(numbers) == 2:
        return numbers[0] / max(numbers[1], 1), _LOOSE
    return numbers[0], _LOOSE if len(written.lstrip("0")) == 2 else _TIGHT
