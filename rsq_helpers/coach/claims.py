"""Rules for the three things that R² never shows: cause, a hit rate, and future success."""

from collections.abc import Iterator
from dataclasses import dataclass

from .clauses import Clause
from .phrases import Phrases
from .result import Finding
from .shares import SHARE
from .stance import HEDGE, NEGATION


@dataclass(frozen=True)
class Rule:
    """A clause has the `fault` if it `says` this, undenied, and nothing in it is an excuse."""

    fault: str
    says: Phrases
    unless: Phrases

    def broken_by(self, text: str) -> bool:
        match = next(self.says.matches(text), None)
        if match is None or self.unless.found_in(text):
            return False
        lead_in = text[: match.end()]
        return not (NEGATION.found_in(lead_in) or HEDGE.found_in(lead_in))


_FIT = Phrases("model | line | regression | fit | equation | r2 | fitted values | least squares")

_CAUSES = Phrases(r"""(?<!about )(?<!of )(?<!common )(?<!reverse )caus(?:es? | ed | ing)
        (?!is | are | would | needs | or | can | requires | from )\S+
    | (?:is | a | the) causal | (?:proves | shows) caus\w+ | responsible for | to blame for
    | (?<!we )(?<!i )(?:determine[sd] | drives | driven | drove | dictate[sd] | decide[sd]
        | governs | governed | controls(?! for) | controlled by | produce[sd] | create[sd]
        | generate[sd] | influence[sd] | affects | affected | impacts | impacted) \S+
    | (?:drive | determine | control | decide | produce | create | affect
        | influence) (?:about )?\S+%
    | (?:leads? | led) to | results? (?:in | from)
    | (?:the | a | direct) (?:result | consequence) of | due to | because of | thanks to | down to
    | brought about | brings? about | (?:comes? | stems?) from
    | (?:is | are) (?:the (?:\S+ )?reason | why | behind)
    | (?:effect | impact | influence) (?:on | of)""")
_CHANGES = Phrases(r"""makes? ... (?:go (?:up | down) | rise | fall | grow | drop | increase | vary
        | higher | lower | faster | slower | taller | heavier | bigger | better | worse | more
    | less) | (?:raises | boosts | improves | lowers | reduces | pushes | hurts) \S+
    | (?:will | would) (?:raise | boost | improve | lower | reduce | increase | cut) (?!by )\S+
    | (?:more | less | extra | \w+ing) (?:\S+ ){1,2}(?:increases | decreases) (?!by | as
        | with )\S+""")
_NOT_THE_PREDICTOR = Phrases(rf"""other | others | else | rest | remaining | remainder | leftover
    | chance | noise | random | error | residuals? | luck | both | third | confound\w* | lurking
    | hidden | outliers? | unexplained | experiment | reverse | sse | sst | ssr | rounding
    | (?:by | to | from | of) (?:the | our | this | its | a) (?:\S+ )?(?:{_FIT} | relationship
        | association)
    | {_FIT} (?:produce | generate | determine | reduce | improve | lower | make | result)\w*
    | (?:raise | increase | lower | reduce | improve | produce | make)\w* (?:the | an? )?r2
    | sense""")

_RIGHT = Phrases("""correct | correctly | right | accurate | accurately | exact | exactly
    | perfectly | spot on | on target | true""")
_HITS = Phrases(rf"""{SHARE}(?: \S+){{0,9}}? {_RIGHT}(?! [\d.]+%?)
    | {_RIGHT} (?:\S+ ){{1,6}}?{SHARE} | (?:correct | right | accurate) {SHARE}
    | accuracy (?:\S+ ){{0,4}}?{SHARE} | {SHARE} (?:\S+ )?(?:accuracy | success | hit rate)
    | {SHARE} ... (?:on | onto | along) (?:the | our) (?:\S+ ){{0,2}}?line
    | {SHARE} ... (?:match | matches | matched | fits? the (?:line | model))
    | (?:through | hits? | nails?) (?:about )?{SHARE} | {SHARE} of the time
    | (?:predicts? | fits) (?:about )?{SHARE} of (?:the )?(?:points | cases | observations
        | values)""")
_ABOUT_VARIATION = Phrases("""variation | variability | variance | spread | scatter | squares
    | squared | explain\\w* | account\\w* | confidence | interval""")

_NEW_CASES = Phrases("""new | future | unseen | next | any | anyone | anybody | every | everyone
    | other | another | always | anywhere | elsewhere | tomorrow | upcoming | out of sample""")
_WORKS = Phrases(r"""predict\w* | forecast\w* | works? | perform\w* | hold | holds
    | generali[sz]e\w* | accurate\w* | reliabl\w+ | well | trust\w* | rely | spot on | close
    | right | correct""")
_WILL = Phrases("will | going to | bound to | sure to | certain to | can | always | must")
_WELL = Phrases("""well | accurate | accurately | reliable | reliably | great | good | excellent
    | perfect | perfectly | precise | precisely | spot on | close | exactly | correct | correctly
    | right | confidently | safely | trustworthy""")
_PROMISES = Phrases(rf"""(?:guarantee[sd]? | ensures?) ... (?:{_WORKS} | {_NEW_CASES})
    | {_WILL} ... {_WORKS} ... {_NEW_CASES} | {_NEW_CASES} ... {_WILL} ... {_WELL}
    | (?:predictions? | forecasts?) ... (?:will | going to) ... {_WELL}
    | (?:will | going to) ... (?:predict | forecast) ... {_WELL} | will generali[sz]e
    | {_WELL} ... (?:new | future | unseen)
    | (?:predicts | forecasts) ... {_NEW_CASES} ... {_WELL}""")
_CAUTION = Phrases("""if | need | needs | check | checked | test | tested | before | worse | poorly
    | badly | less | remains | question | hope | hopefully | depends""")

_RULES = (
    Rule("causal", _CAUSES, _NOT_THE_PREDICTOR),
    Rule("causal", _CHANGES, _NOT_THE_PREDICTOR),
    Rule("percent-correct", _HITS, _ABOUT_VARIATION),
    Rule("guarantees-prediction", _PROMISES, _CAUTION),
)


def claim_faults(claims: list[Clause]) -> Iterator[Finding]:
    for clause in claims:
        for rule in _RULES:
            if rule.broken_by(clause.text):
                yield Finding(rule.fault, clause.words)
