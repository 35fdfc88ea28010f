"""Reads shares however they are written: 70%, .7, seventy percent, 7 out of 10, two thirds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .clauses import Clause
from .phrases import Phrases

# Every share as the rules see it: one word, "70%", or "~67%" if the wording was coarse.
SHARE = Phrases(r"\S+%")

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBERS = {word: n for n, word in enumerate(_UNITS.split())}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}

_TEN = Phrases(" | ".join(_TENS.split()))
_NUMBER = Phrases(r"\d{0,3}\.\d{1,17} | \d{1,4} | " + " | ".join(_NUMBERS))
_WRITTEN_SHARE = Phrases(rf"""(?:(?:{_TEN} | one(?= hundred)) )?{_NUMBER} ?(?:% | per ?cents?)
    | {_NUMBER} (?:\S+ )?(?:out of | in(?= 100| ten| 10| every)) (?:(?:every | the) )?{_NUMBER}
    | 0?\.\d{{1,17}} | \d/\d0? | half(?= of| the| is| it|$)
    | (?:a | {_NUMBER}) (?:third | quarter | fourth | fifth | tenth)s?(?= of| is|$)
    | (?:most | (?:the | a) majority | (?:nearly | almost) all)(?= of the (?:\S+ )?varia)""")
_MOST = ("most", "majority", "all")

_ROUGHLY = Phrases("(?:about | around | roughly | approximately | nearly | almost | to | like)$")
_AT_LEAST = Phrases("(?:over | more than | at least | above)$")
_AT_MOST = Phrases("(?:under | less than | at most | below | up to)$")
_LOOSE = 0.05  # how far "about 70%" or "two thirds" may be from the truth
_TIGHT = 0.0099  # lets 75.9% be cut to 75%


@dataclass(frozen=True)
class Share:
    """A written share fairly stands for any proportion from `low` to `high`."""

    low: float
    high: float
    of_something: bool  # "70% of ...", as against a bare figure

    @property
    def exact(self) -> bool:
        """Say whether the share is a figure, and not a mere bound such as "over half"."""
        return self.high - self.low < 4 * _LOOSE

    def covers(self, value: float) -> bool:
        return self.low - 1e-9 <= value <= self.high + 1e-9

    def completes(self, other: "Share") -> bool:
        """Say whether the two shares make up the whole."""
        return self.low + other.low <= 1 <= self.high + other.high


def mark_shares(clauses: list[Clause]) -> list[Clause]:
    return [replace(c, text=_WRITTEN_SHARE.rewrite(c.text, _as_percentage)) for c in clauses]


def shares_in(text: str) -> Iterator[Share]:
    words = text.split()
    for at, word in enumerate(words):
        if not (match := re.fullmatch(r"(~?)([\d.]+)%", word)):
            continue
        percent, before = float(match[2]), " ".join(words[max(0, at - 2) : at])
        slack = _LOOSE if match[1] else _TIGHT
        if 0 < percent < 1:  # a small share is given closely, and 0.004% is not 0.4%
            slack = percent / 200
        if _ROUGHLY.found_in(before):
            slack = max(slack, _LOOSE if percent % 5 == 0 else 2 * _TIGHT)
        yield Share(
            low=0 if _AT_MOST.found_in(before) else percent / 100 - slack,
            high=1 if _AT_LEAST.found_in(before) else percent / 100 + slack,
            of_something=words[at + 1 : at + 2] == ["of"],
        )


def _as_percentage(written: str) -> str:
    words = re.findall(r"[\d.]+|[a-z]+", written)
    numbers = [_NUMBERS[w] if w in _NUMBERS else float(w) for w in words if _NUMBER.starts(w)]
    if words[-1] in _MOST:
        return "over ~50%"
    if written.endswith(("%", "cent", "cents")):
        return f"{100 if 'hundred' in words else sum(numbers):.3f}%"
    if parts := _PARTS.get(words[-1].removesuffix("s")):
        value, coarse = (numbers[0] if numbers else 1) / parts, True
    elif len(numbers) > 1:
        value, coarse = numbers[0] / max(numbers[-1], 1), numbers[-1] < 100
    else:
        value, coarse = numbers[0], len(written.lstrip("0")) == 2  # one decimal place
    return f"{'~' if coarse else ''}{100 * value:.3f}%"
