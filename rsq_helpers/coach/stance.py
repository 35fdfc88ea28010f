"""Tells what the writer asserts from what they deny, doubt, ask or report."""

from dataclasses import replace

from .clauses import Clause
from .phrases import Phrases

NEGATION = Phrases("""not(?! only| just) | no(?! doubt| matter) | never | nor | neither | nothing
    | none | nobody | without | hardly | rather than | instead of | unlikely | fail(?:s | ed)? to
    | unable | impossible | as opposed to | different from | unlike | far from | few | seldom
    | rarely | barely""")
HEDGE = Phrases("""may | might | could | maybe | perhaps | possibly | possible | unless | unclear
    | uncertain""")

# What follows one of these is not the writer's claim, until their own voice returns.
_PUTS_FORWARD = Phrases(r"""mean(?:s | ing)? | say\w* | said | impl\w+ | prov\w+ | proof | show\w*
    | tell\w* | conclu\w+ | claim\w* | evidence | suggest\w* | follow | know\w* | assume | infer
    | establish\w* | think | believe\w* | true | same | sure | guarantee\w* | promise\w*
    | indicat\w+ | agree | accept | demonstrat\w+ | confirm | justif\w+ | support
    | about (?:how | what)""")
_DENIAL = Phrases(rf"""{NEGATION} (?:\S+ ){{0,3}}?(?<!the )(?<!their ){_PUTS_FORWARD} | not the same
    | not that | nothing about | silent (?:on | about) | whether | just because
    | (?:wrong | false | incorrect | mistake | error | misleading) (?:to | that | is to)
    | (?<!no )(?<!a )doubt | disagree | reject | avoid | resist | beware | even if | suppose
    | (?<!safe )(?<!fair )(?<!is )(?<!goes )(?<!no need )to (?:say | show | prove | conclude
        | establish | know | find out | test | check | see | learn | judge | argue)
    | ^that (?:the | \w+ caus\w+) | experiment (?:can | could | would)
    | ^(?:so )?(?:does | do) (?:this | that | it) mean | ^if (?:the | it | they | that | this)
    | (?:foolish | unwise | naive | reckless | dangerous | risky | premature | hard | difficult
        | easy | early) to
    | (?:difference | distinction) between \S+ing | little about | danger of | warn\w*""")
_OWN_VOICE = Phrases("""(?:it | this | that | r2) (?:is )?(?:only | just | simply | really
        | actually | merely | rather | means | says | shows | tells | is) | what it | all it
    | in fact | really | actually | rather | only | just | the model | the line | the fit | we
    | i""")
_CARRIES_DENIAL_ON = {"and", ",", ":", "(", ")"}

# A phrase that puts a question to one side claims nothing, and leaves the next clause standing.
_PUTS_ASIDE = Phrases("""regardless | irrespective(?:ly)? | independent(?:ly)? | no matter | aside
    | apart | ignor(?:e | es | ing) | never mind | forget(?:ting)? | to one side | ^open | despite
    | (?:leaves? | left) (?:open | out) | short of | ^out | ^alone""")
_ASIDE = Phrases(rf"""{_PUTS_ASIDE} (?:\S+ ){{0,4}}?(?:what | how | why | which | caus\w+
        | effects?)
    | ^whatever | ^whichever | (?<!is )(?<!are )(?<!exactly )what (?:\S+ )?(?:caus | driv
        | determin | affect | influenc | produc)\w+
    | ^(?:\S+ ){{1,8}}(?:aside | apart | notwithstanding | to one side)$
    | ^(?:\S+ ){{1,10}}(?:is | are | remains? | stays?) (?:still )?(?:(?:an? )?(?:separate | open
        | different | another) (?:question | matter | issue | story) | to be (?:shown | seen
        | tested | established))$""")

# What follows one of these is somebody else's claim, to the end of the sentence or a "but".
_SOMEBODY = Phrases("""someone | somebody | people | friend | classmate | he | she | they | author
    | analyst | students? | report | headline | manager | article | some | many | colleague
    | partner | writer | roommate | boss | newspaper | journalist | researcher | reader | tutor""")
_REPORT = Phrases(rf"""(?<!we )(?<!i )(?<!can )claim(?:s | ed | ing)?(?! is (?:right | correct
        | true))
    | (?:the | this | that) (?:statement | sentence | headline | notion | belief | assertion
        | argument | phrase | idea | suggestion)(?! is (?:right | correct | true))
    | (?:problem | flaw | mistake | trap | issue) (?:here | with | is)
    | (?:it | this) (?:assumes | treats | jumps | pretends | asserts | leaps | sounds)
    | {_SOMEBODY} (?:\S+ ){{0,2}}?(?:says? | said | thinks? | thought | wrote | writes | argues?
        | concludes? | concluded | assumes? | believes? | reads? | takes? (?:this | it) | told)
    | (?:might | may | could | would | to) (?:think | assume | read)
    | i (?:\S+ )?(?:thought | wrote) | tempting | tempted | misconception | myth | misread\w*
    | misinterpret\w* | mistaken\w* | confus\w+ | (?<!am )(?<!is )saying | at first | as if
    | (?:is | are) (?:said | alleged | supposed) to | supposedly | allegedly | the (?:leap | jump)
    | (?:are | were | is | was) told | we (?:read | hear) that""")
_ENDS_REPORT = {"", "but", "however", ";"}

# These take back what the sentence has said so far.
_WRONG = Phrases("""wrong | false | incorrect | mistaken? | misleading | nonsense | unjustified
    | unsupported | unwarranted | flawed | invalid | overreach | misreading | misinterpretation
    | untrue | too strong | a stretch | an overstatement | rubbish
    | not (?:true | right | correct | justified | supported | valid | so | the case | backed | what
        | implied | shown | proven | established | warranted | something)""")
_REJECTION = Phrases(rf"""(?:is | be) (?:\S+ ){{0,2}}?{_WRONG}(?! (?:(?:for | about | only) )?\S+%)
    | (?:does | would) not (?:follow | hold$ | stand) | (?:goes | going) (?:too far | beyond)
    | overstates | confuses | can not be (?:concluded | inferred | justified | shown)
    | (?:are | is) (?:\S+ )?(?:different things | not the same$)
    | (?:is | be) an? (?:\S+ )?(?:fallacy | leap | error | overclaim | blunder)
    | (?:has | have) no (?:basis | support)""")
_RETRACTION = Phrases(rf"""(?:(?:this | that | it)(?: \S+)? )?{_REJECTION} | {_WRONG}$ | no$ | nope
    | not (?:necessarily | really | quite)$ | i disagree | it (?:does | is) not$
    | {NEGATION} ... (?:supports? | shows? | proves? | justif\w+) (?:this | that | it)$
    | (?:r2 | it | this | we | the data) (?:\S+ )?not (?:\S+ )?(?:support | show | prove | say
        | know | tell us) (?:this | that | it)$""")
_MODEL_MISSES = Phrases(r"""(?:model | line | predictions? | rest | time it | \S+%) (?:is | will be)
        wrong""")


def asserted(clauses: list[Clause]) -> list[Clause]:
    """List the clauses that the writer stands behind, each cut where a denial or report starts."""
    rejected = _rejected_sentences(clauses)
    all_quoted = all(clause.quoted for clause in clauses)
    kept = []
    denying = reporting = False
    for index, clause in enumerate(clauses):
        denying &= clause.join in _CARRIES_DENIAL_ON and not _OWN_VOICE.starts(clause.text)
        reporting &= clause.join not in _ENDS_REPORT
        set_aside = denying or reporting or index <= rejected.get(clause.sentence, -1)
        denial, report = _DENIAL.first_in(clause.text), _REPORT.first_in(clause.text)
        denying |= denial is not None
        reporting = (reporting or report is not None) and not _REJECTION.found_in(clause.text)
        if not (set_aside or clause.question or (clause.quoted and not all_quoted)):
            cuts = (denial, report, _ASIDE.first_in(clause.text))
            end = min((cut.start() for cut in cuts if cut), default=len(clause.text))
            kept.append(replace(clause, text=clause.text[:end].strip()))
    return kept


def _rejected_sentences(clauses: list[Clause]) -> dict[int, int]:
    """Map each sentence that the writer calls wrong to the index of its last rejected clause."""
    rejected = {}
    for index, clause in enumerate(clauses):
        if index and _RETRACTION.starts(clause.text):
            rejected[clauses[index - 1].sentence] = index
        elif _REJECTION.found_in(clause.text) and not _MODEL_MISSES.found_in(clause.text):
            rejected[clause.sentence] = index
    return rejected
