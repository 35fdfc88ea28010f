"""Finds promises that the model will do well on data it has not seen."""

from collections.abc import Iterator
from dataclasses import replace

from ..clauses import Clause, whole_text
from ..phrases import Phrases
from ..result import Finding
from ..stance import HEDGE, NEGATION
from .rule import Rule
from .terms import OTHER_FACTORS

# Negative in form only; reworded so that they do not count as denials.
_NOT_YET_SEEN = Phrases(r"""(?:not | never) (?:\S+ )?(?:seen | measured | observed | tested | met
    | in (?:the | our) (?:sample | data | dataset | study))""")
_WITHOUT_FAIL = Phrases("""(?:no | without) (?:errors? | problems? | trouble | fail)
    | not (?:be )?(?:far off | far out | far from | miss | go wrong | be wrong)
    | no (?:reason | need) to (?:worry | doubt)""")
_EVERYWHERE = Phrases(r"""any | anyones? | anybodys? | everyone | everybody | always | anywhere
    | everywhere | whatever | whoever | whichever | every time | no matter
    | (?:for | to | on) (?:all | every) (?!(?:of | the | these | our | \d+)\b)\w+""")
_NEW_CASES = Phrases(f"""{_EVERYWHERE} | unseen | new | future | next | fresh | elsewhere
    | tomorrows? | upcoming | coming | later | out of sample | from now on | ahead | going forward
    | outside | beyond | in advance | real world | in practice
    | (?:in | on | for | to | at | with | predict) (?:a )?(?:other | another | different)
    | every other | (?:on | with) more | extrapolate | rolled out | deployed""")
_PREDICT = Phrases(r"""predict(?:s | ed | ing | ions? | ive)? | forecast\w* | estimates?
    | extrapolate""")
_WELL = Phrases(r"""(?<!as )well | just as well | accurate | accurately | accuracy | reliable
    | reliably | great | good | excellent | perfect | perfectly | precise | precisely | spot on
    | close | closely | exact | exactly | correct | correctly | right | confidently | confidence
    | safely | safe | trustworthy | dependable | fine | certainty | on target
    | on the (?:line | money) | strong | nail | (?:little | small | tiny) errors?""")
_CARRIES_OVER = Phrases(r"""works? | holds? | apply | applies | valid | generali[sz]es? | transfers?
    | carr(?:y | ies) over
    | will (?:\S+ )?(?:explain | account | be the same | stay | match | fit | follow | perform | get
        the same)
    | keep \w+ing | will be true | will (?:do | give) the same | will (?:\S+ )?predict""")
_TRUST = Phrases("""trust | trusted | rely | relied | (?:count | counted | depend | bank) on | know
    | be (?:sure | certain | confident) | guarantee[sd]? | ensures? | tell (?:you | us | what)
    | assures? | assured | confident | certain | definitely""")

_SUCCESS = Phrases(f"{_WELL} | {_CARRIES_OVER} | {_TRUST}")
_WILL = Phrases("will | going to | bound to | sure to | certain to | guarantee[sd]? | ensures?")
_WILL_PREDICT_WELL = Phrases(rf"""{_PREDICT} ... {_WILL} ... {_WELL}
    | {_WILL} ... (?:{_PREDICT} ... {_WELL} | {_WELL} {_PREDICT}) | will generali[sz]e
    | {_TRUST} ... (?:predictions? | forecast\w* | to predict)
    | {_PREDICT} ... (?:trusted | guaranteed) | {_WELL} for (?:forecasting | making predictions)
    | (?:can | will | able to) (?:\S+ )?(?:predict | forecast) ... {_EVERYWHERE}
    | will (?:predict | forecast) ... {_NEW_CASES} | guaranteed to
    | (?:tell | know | work out) ... OUTCOME will be | generali[sz]es
    | (?:model | line | it) (?:is )?{_WILL} (?:\S+ ){{0,2}}?(?:accurate | reliable | nail | work)
    | (?:enough | used | use it) to (?:predict | forecast) ... {_EVERYWHERE}
    | would (?:nail | predict \S+ {_WELL})""")
_CAUTION = Phrases(rf"""{NEGATION} | {HEDGE} | {OTHER_FACTORS} | if(?! (?:we | you | i)\b)
    | check\w* | test | before | worse | poorly | badly | less | lower | remains | question
    | matter$ | story | hope\w* | depends | only | how (?:well | accurate\w* | good | close)
    | careful | cautious | wary | risky | fairly | reasonably | rough | roughly | somewhat | needs?
    | requires? | separate | step | than | the mean | curve | limited | little about | vary
    | differently | differ | drop | fall | change | tell$ | caution | care | doubtful | shaky
    | different$ | another (?:matter | thing | issue) | needed | evaluat\w+ | assess\w* | measure
    | judge\w*""")
# Someone who sets conditions, or who has tried the model on other data, is not relying on R² alone.
_SETS_CONDITIONS = Phrases(r"""(?<!no )(?<!not )(?:need | needs | have | has | should | must)
        (?:\S+ ){0,2}?(?:check | test | validat)\w*
    | assuming | provided | as long as | held out | holdout | cross validat\w+
    | test (?:set | data)""")

_RULES = (
    Rule("guarantees-prediction", _SUCCESS, unless=_CAUTION, about=_NEW_CASES),
    Rule("guarantees-prediction", _WILL_PREDICT_WELL, unless=_CAUTION),
)


def promises(clauses: list[Clause], claims: list[Clause]) -> Iterator[Finding]:
    if _SETS_CONDITIONS.found_in(whole_text(clauses)):
        return
    claims = [replace(clause, text=_put_positively(clause.text)) for clause in claims]
    for rule in _RULES:
        yield from rule.findings(claims)


def _put_positively(text: str) -> str:
    return _WITHOUT_FAIL.rewrite(_NOT_YET_SEEN.rewrite(text, lambda _: "unseen"), lambda _: "well")
