"""Finds what a reading leaves out: the sample and the outcome."""

from collections.abc import Iterator

from ..clauses import Clause, whole_text
from ..phrases import Phrases
from ..result import Finding
from .terms import DETERMINER, EXPLAINS, FIT, PLACEHOLDER, VARIATION

_SAMPLE = Phrases(rf"""sampled? | (?<!new )samples | dataset | (?<!new )(?<!future )(?<!unseen )data
    | observed | observations | (?<!not )measured | surveyed | recorded | collected
    | (?<!hours )studied | tested | examined | these | those | here | respondents | participants
    | volunteers | subjects | training | held out
    | (?:our | my | her | his) (?!{FIT} | answer | predict)\S+
    | (?:this | that | the) (?:\S+ )?(?:study | survey | group | class | set | experiment | trial
        | cohort | table | batch | file | plot | scatterplot)
    | (?:in | at | for | from | on | across | of | within) this (?!{FIT})\S+
    | (?:we | i | they) (?:\w+ed | saw | have | had | took | grew | got | ran | did | made)
    | who \w+ | \d\d+ [a-zA-Z]+ | (?:among | amongst | across) the | for the \w+s
    | (?:the | for | among | across | over | in | of | from | n is) (?:\d+ | ten | twelve | twenty
        | thirty | forty | fifty | four | five | six | seven | eight | nine)
    | readings | measurements | records | rows | listed
    | the (?:\S+ )?(?:used | given | provided | shown | available)""")
_GIVES_A_READING = Phrases(rf"""{EXPLAINS} ... \S+% ... {VARIATION}
    | \S+% ... {VARIATION} ... {EXPLAINS}""")
# Synonyms cannot all be listed, so variation in anything specific is taken as the outcome.
_VARIATION_IN_SOMETHING = Phrases(rf"""{VARIATION} (?:(?:seen | observed | we see) )?(?:in | of)
        (?:{DETERMINER} ){{0,2}}(?!(?:{DETERMINER} | {PLACEHOLDER})\b)[a-z]\S*
    | how \w+ \S+
    | \S+% of (?:the )?(?!(?:the | total | overall | all | this | that | {PLACEHOLDER})\b)\w+
        {VARIATION}""")


def omissions(clauses: list[Clause], claims: list[Clause], has_outcome: bool) -> Iterator[Finding]:
    text = whole_text(clauses)
    # A critique need not offer a reading of its own, and then has nothing to limit.
    is_reading = has_outcome or _GIVES_A_READING.found_in(whole_text(claims))
    if is_reading and not _SAMPLE.found_in(text):
        yield Finding("no-sample")
    if has_outcome and "OUTCOME" not in text and not _VARIATION_IN_SOMETHING.found_in(text):
        yield Finding("no-outcome")
