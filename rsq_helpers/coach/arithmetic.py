"""Compares the shares in a text with R²: swapped with the residual share, or simply wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from .clauses import Clause
from .phrases import Phrases
from .result import Finding
from .shares import Share, shares_in
from .stance import NEGATION

_ACCOUNTED = Phrases(r"""explain\w* | account\w* | captur\w+ | describe[sd] | cover(?:s | ed)
    | remove[sd] | picks? up | picked up | attribut\w+ | caus(?:es? | ed) | due to | responsible
    | determine[sd] | drives | driven | tracks | ssr""")
_LEFT_OVER = Phrases("""unexplained | unaccounted | residuals? | left | leftover | leaves | remains?
    | remaining | remainder | rest | miss | misses | missed | noise | error | sse | random | chance
    | other (?:factors | things | variables) | something else | the other""")
_ERROR_REMOVED = Phrases(r"(?:remove | reduc | cut | less | lower | smaller | shrink)\w*")
_ANOTHER_QUANTITY = Phrases("""adjusted | held out | test | correlation | r | slope | if | would
    | p | confidence | threshold | another | previous | earlier""")


@dataclass(frozen=True)
class Statement:
    """A share, said to be the accounted-for part of the variation or else the part left over."""

    share: Share
    accounted: bool
    words: str

    def agrees_with(self, r2: float) -> bool:
        return self.share.covers(r2 if self.accounted else 1 - r2)


def statements(claims: list[Clause]) -> Iterator[Statement]:
    for clause, following in zip_longest(claims, claims[1:]):
        shares = list(shares_in(clause.text))
        if not shares or _ANOTHER_QUANTITY.found_in(clause.text):
            continue
        accounted = _is_accounted(clause)
        if accounted is None and following and following.sentence == clause.sentence:
            accounted = None if any(shares_in(following.text)) else _is_accounted(following)
        if accounted is not None and len(shares) == 1:
            yield Statement(shares[0], accounted, clause.words)


def _is_accounted(clause: Clause) -> bool | None:
    """Which part of the variation the clause speaks of, or None where that is unclear."""
    text = clause.text
    negated = NEGATION.found_in(text)
    if clause.join == "leaving" or _LEFT_OVER.found_in(text):
        return None if _ERROR_REMOVED.found_in(text) else False
    if _ACCOUNTED.found_in(text):
        return not negated
    return None


def number_faults(claims: list[Clause], r2: float | None) -> Iterator[Finding]:
    if r2 is None or r2 < 0:  # a negative R² is no share of anything
        return
    said = list(statements(claims))
    # Beside the right share, any other figure probably belongs to something else.
    if any(statement.accounted and statement.agrees_with(r2) for statement in said):
        return
    for statement in said:
        if not statement.agrees_with(r2):
            swapped = statement.agrees_with(1 - r2)
            yield Finding("reversed" if swapped else "wrong-number", statement.words)
