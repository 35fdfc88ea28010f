"""Finds R² read as the amount by which the misses shrink. Only their squares shrink by that."""

import math
from collections.abc import Iterator

from ..clauses import Clause, whole_text
from ..phrases import Phrases
from ..result import Finding
from ..shares import SHARE, shares_in
from ..stance import HEDGE, NEGATION
from .terms import R2_ITSELF

_MISSES = Phrases(r"""miss\w* | errors? | residuals? | mistakes | gaps? | rmse | off
    | wrong | closer | nearer | uncertainty | standard deviation""")
_LESSENS = Phrases(r"""(?:reduc | shr[iau]nk | decreas | lower | drop | improv | diminish)\w*
    | cuts? | cutting | (?:falls? | fell | down)(?= by | to \S+%)""")
_SHRINK_BY = Phrases(rf"""{_LESSENS} | smaller | less | shorter | closer | nearer | tighter
    | (?:remov | eliminat)\w* ... (?:typical | average)""")
_SHRINK_TO = Phrases(rf"""{_LESSENS} ... to (?:\S+ )?{SHARE} | as (?:large | big | far | great)
    | {SHARE} (?:of )?(?:the | their) (?:\S+ )?size | {SHARE} of what""")
_OF_SQUARES = Phrases("squar\\w+ | variance | variation | variability | sse | ssr | sst | mse")


def shrinking_misses(
    clauses: list[Clause], claims: list[Clause], r2: float | None
) -> Iterator[Finding]:
    if r2 is None and (stated := R2_ITSELF.first_in(whole_text(clauses))):
        r2 = next((share.low + share.high) / 2 for share in shares_in(stated.group()))
    if r2 is None or not 0 < r2 < 1:
        return
    size_left = math.sqrt(1 - r2)
    for claim in filter(is_about_miss_size, claims):
        if NEGATION.found_in(claim.text) or HEDGE.found_in(claim.text):
            continue
        is_left = _SHRINK_TO.found_in(claim.text)
        of_squares, of_sizes = (1 - r2, size_left) if is_left else (r2, 1 - size_left)
        for share in shares_in(R2_ITSELF.rewrite(claim.text, lambda _: "r2")):
            if share.covers(of_squares) and not share.covers(of_sizes):
                yield Finding("smaller-misses", claim.words)


def is_about_miss_size(clause: Clause) -> bool:
    text = clause.text
    shrink = _SHRINK_BY.found_in(text) or _SHRINK_TO.found_in(text)
    return shrink and _MISSES.found_in(text) and not _OF_SQUARES.found_in(text)
