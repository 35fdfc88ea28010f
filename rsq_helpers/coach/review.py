"""Checks the arguments, runs each rule and gathers what they find."""

import math
from itertools import chain
from numbers import Real

from .clauses import split_clauses
from .outcome import mark_outcome
from .result import ADVICE, Finding, Review
from .rules.arithmetic import number_faults
from .rules.causal import causal_claims
from .rules.hit_rate import hit_rate_claims
from .rules.miss_size import shrinking_misses
from .rules.omissions import omissions
from .rules.promises import promises
from .rules.roles import swapped_roles
from .shares import mark_shares
from .stance import asserted

MAX_CHARACTERS = 10_000


def review_interpretation(
    text: object, r2: float | None = None, outcome: str | None = None, predictor: str | None = None
) -> Review:
    """Look for common faults in a written reading of R², or in a critique of one.

    Give `r2` to have shares checked against it, and `outcome` (such as "quiz scores") to check
    that the text names it. `predictor` helps to tell when the two have changed places. An empty
    `.faults` means that nothing was spotted, not that the text is right.
    """
    if r2 is not None and not (isinstance(r2, Real) and -math.inf < r2 <= 1 + 1e-9):
        raise ValueError(f"r2 is {r2!r}, but R² is a number no greater than 1: write 70% as 0.7.")
    if not isinstance(outcome, str | None):
        raise TypeError('outcome is the name of what is predicted, such as "quiz scores".')
    if not isinstance(predictor, str | None):
        raise TypeError('predictor is the name of what it is predicted from, such as "hours".')
    if text is None or text is ...:
        text = ""
    if not isinstance(text, str):
        return Review(unread="The coach reads text: put your sentences between quotation marks.")
    if len(text) > MAX_CHARACTERS:
        return Review(
            unread=f"Not read: the coach takes up to {MAX_CHARACTERS:,} characters and this has "
            f"{len(text):,}. Give it just the paragraph about R²."
        )
    clauses = split_clauses(text)
    if not clauses or [clause.text for clause in clauses] == ["your answer here"]:
        return Review(unread="Nothing written yet. Write your answer, then run this cell again.")

    outcome = (outcome or "").strip()
    clauses = mark_outcome(mark_shares(clauses), outcome)
    claims = asserted(clauses)
    first: dict[str, Finding] = {}
    for finding in chain(
        causal_claims(clauses, claims),
        hit_rate_claims(claims),
        promises(clauses, claims),
        shrinking_misses(clauses, claims, r2),
        swapped_roles(claims, predictor or ""),
        number_faults(clauses, claims, r2),
        omissions(clauses, claims, has_outcome=bool(outcome)),
    ):
        first.setdefault(finding.fault, finding)
    return Review(tuple(first[fault] for fault in ADVICE if fault in first))
