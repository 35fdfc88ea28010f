"""Finds claims that the predictor brings the outcome about."""

from collections.abc import Iterator

from ..clauses import Clause, whole_text
from ..phrases import Phrases
from ..result import Finding
from ..shares import SHARE
from ..stance import NEGATION
from .rule import Rule
from .terms import FIT, OTHER_FACTORS, VARIATION

# "Cause" as a verb or a verdict; as a bare noun it is usually the subject under discussion.
_SAYS_CAUSE = Phrases(r"""(?<!about )(?<!of )(?<!common )(?<!to )(?<!for )caus(?:es? | ed | ing)
        (?!(?:is | are | would | needs | or | and | can | requires | from | here | though)\b)\S+
    | (?:shown | proven | proved | enough) to cause | is (?:the | a) (?:\S+ )?cause
    | (?:is | a | the) causal (?:effect | link | relationship) | is causal
    | (?:is | of | shows | proves) (?:a )?(?:\S+ )?cause and effect (?:relationship | link)
    | (?:proves? | shows | confirms) (?:causation | causality | cause)""")

# These verbs are everyday English, so they count only in a clause about the outcome.
_BRINGS_ABOUT = Phrases(rf"""(?<!we )(?<!i )(?<!to )(?<!can )(?:determines? | determining | drives?
        | is driving | dictates? | decides? | influences? | influencing)
    | (?:determined | driven | dictated | decided | influenced | governed | controlled | affected
        | impacted | produced | created | generated | shaped | set | triggered) (?:\S+ )?by
    | (?:governs? | controls?(?! for) | affect(?:s | ed | ing)? | impacts | impacted | produces?
        | creates? | created | generates | shapes | sets | triggers | drove | determined
        | influenced) (?:the | your | their | how | about | over | most | OUTCOME | \S+%)
    | is what (?:gets | gives | makes | moves) | (?:moves | changes | alters) (?:the )?OUTCOME
    | responsible for | to blame | (?:leads? | led | leading) to | gives? rise to | brings? about
    | brought (?:about | on) | results? (?:in | from)
    | (?:the | a | direct) (?:result | consequence) of | due to | because of | thanks to | owing to
    | (?:is | are | comes?) down to | (?:comes? | stems? | arises?) from | contributes?
    | (?:effect | impact | influence) on(?! the {FIT})
    | the (?:\S+ )?(?:effect | driver | source) of | \S+% of ... (?:is | happens) because
    | (?:is | are) (?:the (?:\S+ )?reason | why | behind)""")
_THE_OUTCOME = Phrases(rf"OUTCOME | outcome | y | {VARIATION} | {SHARE}")

_MORE_OR_LESS = Phrases("""more | less | fewer | higher | lower | better | worse | bigger | smaller
    | faster | slower | quicker | taller | heavier | longer | shorter | happier | healthier | richer
    | stronger | smarter""")
_MOVES = Phrases("""(?:go | goes) (?:up | down) | rise | fall | grow | drop | increase | decrease
    | improve | vary | change | differ""")
_WHOSE = Phrases("up | down | the | your | their | his | her | a | persons | peoples")
_CHANGES = Phrases(rf"""(?:makes? | made | making) ... (?:{_MOVES} | {_MORE_OR_LESS})
    | (?:raise | boost | improve | lower | reduce | pushe | hurt | help | harm | increase
        | decrease | change | cut | slow | speed)s (?:{_WHOSE} ){{0,3}}OUTCOME
    | (?:will | would | can | does | to) (?:raise | boost | improve | lower | reduce | increase
        | cut | push | bring) (?:{_WHOSE} ){{0,3}}OUTCOME
    | (?<!this )(?<!it )(?<!that )(?:boosts | improves | hurts | harms | damages | worsens) \S+
    | you will (?:\S+ ){{0,2}}?{_MORE_OR_LESS} | (?:knocks | shaves | takes) ... off ... OUTCOME
    | if (?:you | we) (?:\S+ ){{1,6}}?(?:will | would) ... (?:{_MOVES} | {_MORE_OR_LESS})
    | (?:your | their) (?:OUTCOME ){{1,3}}will (?:{_MOVES} | be {_MORE_OR_LESS})
    | (?:should | just | need to) ... to (?:get | have) (?:a )?{_MORE_OR_LESS}
    | (?:gives | gets | earns) (?:you | them | people) (?:a )?{_MORE_OR_LESS}""")

_NOT_THE_PREDICTOR = Phrases(rf"""others | errors? | residuals? | both | third \w+ | confound\w*
    | lurking | hidden | too$ | also | as well | factors | things | stuff | outliers? | reverse
    | sse | sst | ssr | rounding | word | wording
    | (?:by | to | from | of) (?:(?:the | our | this | a) (?:\S+ )?)?(?:{FIT} | relationship
        | association)
    | {FIT} (?:\S+ )?(?:produce | generate | determine | reduce | improve | lower | make | result
        | cut | help | give | lead)\w*
    | (?:makes? | made | making) (?:it | the {FIT} | sense | predictions | r2)
    | (?:low | high | small | large | modest) (?:r2 | value) | predicted | expect\w*
    | on average""")
_THE_REST = Phrases(rf"""{OTHER_FACTORS} | the other | the rest | remaining | remainder | leftover
    | unexplained""")
_KNOWS_BETTER = Phrases(rf"""{NEGATION} ... caus\w+ | confound\w* | lurking | third (?:variable
    | factor) | reverse caus\w+ | (?:with | from | versus | vs) causation
    | observational | randomi[sz]ed | (?:only | just) (?:an? )?(?:association | correlation)
    | (?:association | correlation) only""")

_RULES = (
    Rule("causal", _SAYS_CAUSE, unless=_NOT_THE_PREDICTOR),
    Rule("causal", _BRINGS_ABOUT, unless=_NOT_THE_PREDICTOR, about=_THE_OUTCOME),
    Rule("causal", _CHANGES, unless=_NOT_THE_PREDICTOR),
)


def causal_claims(clauses: list[Clause], claims: list[Clause]) -> Iterator[Finding]:
    if _KNOWS_BETTER.found_in(whole_text(clauses)):
        # This writer's other talk of causes is likely an example of how R² misleads.
        claims = [clause for clause in claims if SHARE.found_in(clause.text)]
    for rule in _RULES:
        yield from rule.findings(list(_about_the_predictor(claims)))


def _about_the_predictor(claims: list[Clause]) -> Iterator[Clause]:
    """Once a sentence turns to the part left over, its causes are other things."""
    turned = None
    for clause in claims:
        if _THE_REST.found_in(clause.text):
            turned = clause.sentence
        if clause.sentence != turned:
            yield clause
