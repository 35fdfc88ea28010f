"""Finds R² read as a share of correct predictions, or of points on the line."""

from collections.abc import Iterator

from ..clauses import Clause
from ..phrases import Phrases
from ..result import Finding
from ..shares import SHARE
from .rule import Rule
from .terms import EXPLAINS, FIT, VARIATION

_HOW_MANY = Phrases(rf"""(?<!r2 of )(?<!r2 is ){SHARE} | how (?:often | many)
    | (?:percent | percentage | proportion | share | fraction) of""")
_RIGHT = Phrases(rf"""correct | correctly | (?<!the )right(?! in | now) | accurate | accurately
    | successfully | spot on | dead on | bang on | on target | on the (?:money | mark | nose | dot)
    | (?:predict | guess | fit)\w* (?:\S+ ){{0,3}}?(?:exactly | perfectly | wrongly | incorrectly)
    | (?:exactly | perfectly) (?:predict | guess)\w* | (?:are | were) (?:exact | perfect | wrong)
    | the (?:right | true | exact) (?:answer | value | number | OUTCOME) | (?:comes? | came) true
    | (?:as | what) the {FIT} (?:says | said | predicts | predicted)
    | OUTCOME the {FIT} (?:says | said | gives) | with zero (?:error | residuals?)
    | (?:are | were | is) (?:a )?(?:hits? | valid | reliable)""")
_ON_THE_LINE = Phrases(r"""(?:on | onto | along | within | near | close to | touch | touches
        | touching | hit | follow) (?:the | our | this | my) (?:\S+ ){0,3}?(?:line | curve
        | trendline)""")
_CASES = Phrases("""(?:data )?points | datapoints | dots | predictions | guesses | estimates
    | forecasts | observations | cases""")

_SUCCESS_RATE = Phrases(rf"""{_HOW_MANY} ... {_RIGHT} | {_HOW_MANY} of ... {_RIGHT}
    | {_RIGHT} ... {_HOW_MANY} | (?:wrong | off | misses) ... {SHARE} of
    | (?:accuracy | success rate | hit rate) ... {SHARE}
    | {SHARE} (?:\S+ )?(?:accuracy | success | hit rate | reliable | reliability | precision
        | precise | sure | certain | effective | successful)
    | {SHARE} (?:chance | probability | likely | confident) ... (?:predict\w* | forecast | {FIT})
    | (?:predict\w* | works? | guess\w*) ... {SHARE} of (?:the )?time
    | {SHARE} of the time ... (?:predict\w* | works? | matches) | works for (?:\S+ )?{SHARE}""")
_POINTS_HIT = Phrases(rf"""{_HOW_MANY} ... {_ON_THE_LINE}
    | {_HOW_MANY} ... (?:match | matches | matched | equal | agreed? with | the same as | fits? the
        {FIT})
    | (?:through | hits? | nail(?:s | ed)? | touches | matches) (?:\S+ )?{SHARE}
    | (?:fits | gets) (?:\S+ )?{SHARE} ... {_CASES}""")
# With no mention of variation, what is predicted can only be a count of cases.
_CASES_PREDICTED = Phrases(rf"""(?:predicts? | predicted | guess\w*) (?:\S+ )?{SHARE} of
    | {SHARE} of ... (?:\S+ ){{0,4}}?(?:predicted | predicts | guessed | estimated | forecast)(?!
        by| from| using)
    | {SHARE} of (?:\S+ ){{0,2}}?(?:predictions | guesses | forecasts)
    | (?:predicts? | predicted) (?:the )?OUTCOME ... (?:of | for) {SHARE} of
    | \d+ ... predicted (?:correctly | exactly)""")
_ABOUT_VARIATION = Phrases(rf"""{VARIATION} | squares? | squared | {EXPLAINS} | ssr
    | sse | sst | confidence | interval | decimal | figure | reading | interpretation | answer is
    | based on | the mean""")

_RULES = (
    Rule("percent-correct", _SUCCESS_RATE, unless=_ABOUT_VARIATION),
    Rule("percent-correct", _POINTS_HIT, unless=_ABOUT_VARIATION),
    Rule("percent-correct", _CASES_PREDICTED, unless=_ABOUT_VARIATION),
)


def hit_rate_claims(claims: list[Clause]) -> Iterator[Finding]:
    for rule in _RULES:
        yield from rule.findings(claims)
