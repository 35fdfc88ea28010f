"""Rules for what a reading leaves out: the sample and the outcome."""

from collections.abc import Iterator

from .arithmetic import statements
from .clauses import Clause, split_clauses
from .phrases import Phrases
from .result import Finding
from .spelling import is_typo_of

_SAMPLE = Phrases(r"""sampled? | samples | dataset | (?<!new )(?<!future )(?<!unseen )data
    | observed | observations | measured | surveyed | recorded | collected | studied | tested
    | these | those | here | our (?!model | line | regression | fit | r2)\S+
    | my (?!model | line | answer)\S+ | (?:this | that | the) (?:\S+ )?(?:study | survey | group
        | class | set | experiment | trial | cohort)
    | (?:in | at | for | from | on | across) this (?!model | line | regression)\S+
    | (?:we | i) (?:\w+ed | saw | have | had | took | grew)
    | (?:the | for | among | across | over | in | of) (?:\d+ | ten | twelve | twenty | four
        | five) \w+""")
_UNNAMED = Phrases("y | outcome | response | dependent | dependant | target | variable | data")
_VARIATION_IN = Phrases(r"""(?:variation | variability | variance | spread | differences)
    (?:in | of) (?:the | these | our | their)? ?(\S+)""")
_FILLER = {"of", "the", "in", "per", "a", "on", "to", "for", "at"}


def omissions(
    clauses: list[Clause], claims: list[Clause], outcome: str | None
) -> Iterator[Finding]:
    text = " , ".join(clause.text for clause in clauses)
    # A critique need not offer a reading of its own, and then has nothing to limit.
    if (outcome or any(statements(claims))) and not _SAMPLE.found_in(text):
        yield Finding("no-sample")
    if outcome and not _names(outcome, text):
        yield Finding("no-outcome")


def _names(outcome: str, text: str) -> bool:
    wanted = {word for clause in split_clauses(outcome) for word in clause.text.split()} - _FILLER
    for word in set(text.split()):
        if any(word[:4] == name[:4] or is_typo_of(word, name) for name in wanted):
            return True
    # Synonyms cannot all be listed, so variation in anything specific is given the benefit.
    return any(not _UNNAMED.starts(match[1]) for match in _VARIATION_IN.matches(text))
