"""Finds promises that the model will do well on data it has not seen."""

from collections.abc import Iterator

from ..clauses import Clause, whole_text
from ..phrases import Phrases
from ..result import Finding
from .rule import Rule

_EVERYWHERE = Phrases("""any | anyone | anyones | anybody | anything | every | everyone | everybody
    | always | anywhere | everywhere | whatever""")
_NEW_CASES = Phrases(rf"""{_EVERYWHERE} | new | future | unseen | next | other | another | fresh
    | elsewhere | tomorrow | tomorrows | upcoming | later | different | out of sample | from now on
    | going forward | outside | beyond""")
_WILL = Phrases("""will | well(?= be| get) | going to | bound to | sure to | certain to | must
    | should | always | expect""")
_PREDICT = Phrases(r"predict(?:s | ed | ing | ions?)? | forecast\w* | estimates? | extrapolate")
_WELL = Phrases(r"""(?<!as )well | just as well | accurate | accurately | accuracy | reliable
    | reliably | great | good | excellent | perfect | perfectly | precise | precisely | spot on
    | close | exact | exactly | correct | correctly | right | confidently | with confidence | safely
    | trustworthy | dependable | fine | certainty | with(?= (?:almost )?(?:no | little) error)""")
_CARRIES_OVER = Phrases(r"""work | hold | apply | generali[sz]e | carry over | transfer
    | (?:explain | account for) (?:the same | \S+%) | be the same | stay""")
_TRUST = Phrases("""trust | trusted | rely | relied | count on | depend on | safe to
    | be (?:sure | certain | confident)""")

_GUARANTEE = Phrases(rf"""(?:guarantee[sd]? | ensures? | promises) ... (?:{_PREDICT} | {_NEW_CASES}
        | {_WELL} | work)
    | {_PREDICT} ... guaranteed | always (?:means | gives) {_WELL} {_PREDICT}""")
_WILL_DO_WELL = Phrases(rf"""{_WILL} ... {_CARRIES_OVER} ... {_NEW_CASES} | will generali[sz]e
    | {_NEW_CASES} ... {_WILL} ... (?:{_WELL} | work | match | on the line)
    | {_WILL} ... {_WELL} ... {_NEW_CASES} | {_WILL} ... {_NEW_CASES} ... {_WELL}
    | {_PREDICT} ... (?:will | going to | always) ... {_WELL}
    | (?:will | going to | always) ... (?:{_PREDICT} ... {_WELL} | {_WELL} {_PREDICT})
    | (?:will | going to) always (?:be {_WELL} | work)""")
_CAN_BE_TRUSTED = Phrases(rf"""{_TRUST} ... (?:{_NEW_CASES} | {_PREDICT})
    | (?:can | able to | lets us) ... (?:{_PREDICT} | use) ... {_EVERYWHERE}
    | (?:can | able to | lets us) ... {_NEW_CASES} ... {_WELL}
    | {_NEW_CASES} ... (?:can | are) ... {_WELL}(?= {_PREDICT}) | {_NEW_CASES} ... can ... {_WELL}
    | {_WELL} (?:\S+ ){{0,2}}?{_PREDICT} ... (?:{_EVERYWHERE} | new | future | next)
    | {_WELL} (?:for | on | with) (?:forecasting | {_EVERYWHERE} | new | future | unseen)
    | (?:works | holds) (?:\S+ )?(?:for | on | in) (?:{_EVERYWHERE} | all | new | future)""")
_CAUTION = Phrases("""if | check | checked | test | before | worse | poorly | badly | less | remains
    | question | hope | hopefully | depends | only | tell us how | show how | careful | cautious
    | fairly | reasonably | roughly | somewhat""")
# Someone who sets conditions, or who has tried the model on other data, is not relying on R² alone.
_SETS_CONDITIONS = Phrases(r"""(?<!no )(?<!not )(?:need | needs | have | has | should | must)
        (?:\S+ ){0,2}?(?:check | test | validat)\w*
    | assuming | provided | as long as | held out | holdout | cross validat\w+
    | test (?:set | data)""")

_RULES = [
    Rule("guarantees-prediction", says, unless=_CAUTION)
    for says in (_GUARANTEE, _WILL_DO_WELL, _CAN_BE_TRUSTED)
]


def promises(clauses: list[Clause], claims: list[Clause]) -> Iterator[Finding]:
    if not _SETS_CONDITIONS.found_in(whole_text(clauses)):
        for rule in _RULES:
            yield from rule.findings(claims)
