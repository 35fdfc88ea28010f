"""Finds claims that the predictor brings the outcome about."""

from collections.abc import Iterator

from ..clauses import Clause, whole_text
from ..phrases import Phrases
from ..result import Finding
from ..shares import SHARE
from ..stance import NEGATION
from .causal_wording import BRINGS_ABOUT, CHANGES, MORE_OR_LESS, SAYS_CAUSE
from .rule import Rule
from .terms import EXPLAINS, FIT, OTHER_FACTORS, VARIATION

_ANOTHER_CAUSE = Phrases(r"""others | both | third \w+ | confound\w* | lurking | hidden | reverse
    | too$ | also | as well | factors | things | stuff | outliers?""")
_ABOUT_THE_FIT = Phrases(rf"""errors? | residuals? | misses | sse | sst | ssr | rounding | predicted
    | (?:by | to | from | of | on) (?:(?:the | our | this | a) (?:\S+ )?)?(?:{FIT} | relationship
        | association)
    | {FIT} (?:\S+ )?(?:produce | generate | determine | reduce | improve | lower | make | result
        | cut | help | give | lead)\w*
    | (?:makes? | made | making | improves) (?:it | the {FIT} | sense | predictions | r2)
    | (?:low | high | small | large | modest) (?:r2 | value)
    | (?:by | from) (?:dividing | squaring | computing | calculating)""")
_INNOCENT = Phrases(rf"""{_ANOTHER_CAUSE} | {_ABOUT_THE_FIT} | word | wording
    | expect(?!anc)\w* | on average | same if""")
_ABOUT_THE_OUTCOME = Phrases(f"""OUTCOME | outcome | y | your | {VARIATION} | {SHARE}
    | (?:to | in) (?:a )?{MORE_OR_LESS}""")

_THE_REST = Phrases(f"""{OTHER_FACTORS} | the other | the rest | remaining | remainder | leftover
    | unexplained""")
_ENDS_A_LIST_OF_CAUSES = Phrases(r"(?:\S+ ){1,3}(?:influence | affect | determine | drive | shape)")
_KNOWS_BETTER = Phrases(rf"""{NEGATION} ... caus\w+ | not (?:show | prove | establish) | confound\w*
    | lurking | reverse caus\w+ | (?:with | from | versus | vs) causation
    | (?:third | hidden | common | underlying) (?:factor | variable | cause) | other way
    | observational | randomi[sz]ed | (?:only | just) (?:an? )?(?:association | correlation)
    | (?:association | correlation) only | reasoning | replace | flawed | false
    | (?:real | true | actual) cause | spurious | coincidence""")

_RULES = (
    Rule("causal", SAYS_CAUSE, unless=_INNOCENT),
    Rule("causal", CHANGES, unless=_INNOCENT),
    # Everyday verbs, which count only in a clause about the outcome.
    Rule("causal", BRINGS_ABOUT, unless=_INNOCENT, about=_ABOUT_THE_OUTCOME),
)


def causal_claims(clauses: list[Clause], claims: list[Clause]) -> Iterator[Finding]:
    claims = list(_about_the_predictor(claims))
    if _KNOWS_BETTER.found_in(whole_text(clauses)):
        # This writer's other talk of causes is likely an example of how R² misleads.
        claims = [clause for clause in claims if SHARE.found_in(clause.text)]
    for rule in _RULES:
        yield from rule.findings(claims)


def _about_the_predictor(claims: list[Clause]) -> Iterator[Clause]:
    """Yield the claims, less those after a sentence turns to the part that is left over."""
    turned, accounted = -1, ""
    for clause in claims:
        share = match.group() if (match := SHARE.first_in(clause.text)) else ""
        if (share and accounted and share != accounted) or _THE_REST.found_in(clause.text):
            turned = clause.sentence
        elif share and EXPLAINS.found_in(clause.text):
            accounted = share
        listed = clause.join == "and" and not share and _ENDS_A_LIST_OF_CAUSES.starts(clause.text)
        if clause.sentence != turned and not listed:
            yield clause
