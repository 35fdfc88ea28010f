"""Tells what the writer asserts from what they deny, doubt, ask or report."""

from dataclasses import replace

from .clauses import Clause
from .phrases import Phrases

NEGATION = Phrases("""not(?! only| just) | no(?! doubt| matter) | never | nor | neither | nothing
    | none | nobody | without | hardly | rather than | instead of | unlikely | fails? to | unable
    | impossible | as opposed to | different from""")
HEDGE = Phrases("""may | might | could | maybe | perhaps | possibly | possible | whether | unless
    | unclear | unknown | uncertain""")

# What follows one of these is somebody's claim, not the writer's.
_DENIAL = Phrases(rf"""{NEGATION}
        (?:\S+ ){{0,3}}?(?:mean\w* | say\w* | said | impl\w+ | prov\w+ | proof | show\w* | tell\w*
        | conclu\w+ | claim\w* | evidence | suggest\w* | follow | know | assume | infer | establish
        | think | believe | true | same as | sure | guarantee\w* | promise\w* | indicate)
    | not that | (?:wrong | false | incorrect | mistake | error | misleading) (?:to | that | is to)
    | just because | (?<!no )(?<!a )doubt | disagree | reject | avoid | whether
    | nothing about
    | (?<!safe )(?<!fair )(?<!is )(?<!goes )to (?:say | show | prove | conclude | establish | know
        | find out | test | check | see)""")
_REPORT = Phrases(r"""(?<!we )(?<!i )(?<!can )claim(?:s | ed | ing)?(?! is (?:right | correct
        | true))
    | (?:it | this | statement) (?:assumes | treats | jumps | pretends | asserts) | tempting
    | tempted | misconception | myth | misreading | mistakenly | (?<!am )saying
    | the idea that | the (?:statement | assertion | conclusion | suggestion) that | at first
    | (?:someone | people | friend | classmate | he | she | they | author | analyst | student
        | report | statement | headline | manager | article | some | colleague | partner)
        (?:\S+ ){0,2}?(?:says? | said | thinks? | thought | wrote | writes | argues? | concludes?
        | assumes? | believes?)
    | (?:might | may | could | would) (?:think | assume | conclude | read) | i thought""")
_OWN_VOICE = Phrases("""(?:it | this | that | r2) (?:is )?(?:only | just | simply | really
        | actually | merely | rather | means | says | shows | tells | is) | what it | all it
    | in fact | really | actually | rather | only | just | the model | the line | the fit | we
    | i""")
_CONTINUES = {"and", ",", ":", "(", ")"}

_WRONG = Phrases("""wrong | false | incorrect | mistaken? | misleading | nonsense | unjustified
    | unsupported | flawed | invalid | overreach | misreading | misinterpretation | untrue
    | not (?:true | right | correct | justified | supported | valid | so | the case | what)""")
_REJECTION = Phrases(rf"""(?:is | be) (?:\S+ ){{0,2}}?{_WRONG}(?! (?:for | about | only )?\S+%)
    | (?:does | would) not follow | (?:goes | going) too far | overstates | confuses
    | is not (?:something | what) | can not be (?:concluded | inferred | justified)""")
_REJECTS_WHAT_CAME_BEFORE = Phrases(rf"""(?:(?:this | that | it)(?: \S+)? )?{_REJECTION}
    | {_WRONG}$ | no$ | nope | not (?:necessarily | really | quite)$ | i disagree""")
_MODEL_MISSES = Phrases(r"""(?:model | line | prediction | rest | time it | \S+%) (?:is
        | will be) wrong""")


def asserted(clauses: list[Clause]) -> list[Clause]:
    """The clauses that the writer stands behind, each cut short where a denial or report starts."""
    rejected = _rejected_sentences(clauses)
    all_quoted = all(clause.quoted for clause in clauses)
    kept = []
    denying = reporting = False
    for index, clause in enumerate(clauses):
        own_voice = _OWN_VOICE.starts(clause.text)
        denying &= clause.join in _CONTINUES and not own_voice
        reporting &= clause.join not in {"", "but", "however", ";"}
        set_aside = denying or reporting or index <= rejected.get(clause.sentence, -1)
        denial = _DENIAL.first_in(clause.text)
        report = _REPORT.first_in(clause.text)
        denying |= denial is not None
        reporting = (reporting or report is not None) and not _REJECTION.found_in(clause.text)
        if not (set_aside or clause.question or (clause.quoted and not all_quoted)):
            end = min((m.start() for m in (denial, report) if m), default=len(clause.text))
            kept.append(replace(clause, text=clause.text[:end].strip()))
    return kept


def _rejected_sentences(clauses: list[Clause]) -> dict[int, int]:
    """For each sentence that the writer calls wrong, the index of its last rejected clause."""
    rejected = {}
    for index, clause in enumerate(clauses):
        if index and _REJECTS_WHAT_CAME_BEFORE.starts(clause.text):
            rejected[clauses[index - 1].sentence] = index
        elif _REJECTION.found_in(clause.text) and not _MODEL_MISSES.found_in(clause.text):
            rejected[clause.sentence] = index
    return rejected
