"""Finds a reading in which the outcome and the predictor have changed places."""

from collections.abc import Iterator

from ..clauses import Clause
from ..outcome import stems_of
from ..phrases import Phrases
from ..result import Finding
from ..shares import SHARE
from .terms import DETERMINER, EXPLAINS, FIT, PLACEHOLDER, VARIATION

_ENDS_A_NAME = Phrases(rf"""{EXPLAINS} | is | are | was | were | can | could | has | gets? | comes?
    | about | around | among | amongst | across | between | within | in | for | from | by | with
    | using | when | if | that | here | alone | captur\w+ | describ\w+ | predicts | tells""")
_NAME = rf"(?:(?!{_ENDS_A_NAME}\b)[^ ,]+ ){{0,5}}(?!{_ENDS_A_NAME}\b)[^ ,]+"
_WHAT_VARIES = Phrases(rf"""{SHARE} of ({_NAME} )??(?:{VARIATION} (?:(?:seen | observed) )?(?:in
        | of | between) | how(?: much)?) ({_NAME})
    | {SHARE} of ({_NAME}) {VARIATION} | {EXPLAINS} (?:\S+ ){{0,2}}?{SHARE} of ({_NAME})$""")
_NAMES_NOTHING = Phrases(f"{DETERMINER} | {PLACEHOLDER} | total | overall | all | that")
# Any other word beside it makes it part of another name, as in "homework scores" for "quiz scores".
_THE_OUTCOME = rf"""(?:{DETERMINER} )?(?:(?:{VARIATION} | changes) in (?:{DETERMINER} )?)?(?:\S+s
    )?OUTCOME(?: (?:on | of | per) OUTCOME)?(?: of {DETERMINER} \S+)?(?= {_ENDS_A_NAME}\b | $)"""
_OUTCOME_PREDICTS = Phrases(rf"""(?:by | from | using | uses | knowing | (?:due | down) to
        | (?:{FIT} | fitted | based)(?: of {_NAME})? on) {_THE_OUTCOME}
    | (?:^ | (?:that | means | shows | says | sample | data | (?:these | those | \d+) [^\s\d]+)
        ){_THE_OUTCOME} (?:(?:alone | can) )?(?:{EXPLAINS} | captur\w+ | describ\w+ | predicts)""")


def swapped_roles(claims: list[Clause], predictor: str) -> Iterator[Finding]:
    readings = [
        (claim, _NAMES_NOTHING.rewrite(" ".join(filter(None, match.groups())), lambda _: ""))
        for claim in claims
        if (match := _WHAT_VARIES.first_in(claim.text))
    ]

    def is_predictor(name: str) -> bool:
        return not stems_of(name).isdisjoint(stems_of(predictor))

    # Beside a right reading, the other is a remark that one predictor gives the same R² both ways.
    if any("OUTCOME" in name and not is_predictor(name) for _, name in readings):
        return
    for claim, name in readings:
        sentence = [each.text for each in claims if each.sentence == claim.sentence]
        if is_predictor(name) or (name.strip() and any(map(_OUTCOME_PREDICTS.found_in, sentence))):
            yield Finding("swapped-roles", claim.words)
