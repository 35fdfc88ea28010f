"""What is too short to be evidence: there are few ways to write it, so strangers agree."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator
from itertools import groupby

from ..likeness.tokens import Token
from ..pages.formulas import formulas

MOST_STATEMENTS = 3
MOST_TOKENS = 60  # in those statements
MOST_TEX = 150  # characters
STATEMENT_END = re.compile(r"[\n;{}]")

Statement = tuple[str, ...]  # its tokens


def statements(text: str, code: list[Token]) -> Iterator[Statement]:
    """Split the tokens of `text` at each line break, semicolon and brace."""
    ends = [found.start() for found in STATEMENT_END.finditer(text)]
    words = (token for token in code if not STATEMENT_END.match(token.text))
    for _, tokens in groupby(words, lambda token: bisect(ends, token.start)):
        yield tuple(token.text for token in tokens)


def is_short_code(text: str, code: list[Token], given: Collection[Statement]) -> bool:
    own = [each for each in statements(text, code) if each not in given]
    return len(own) <= MOST_STATEMENTS and sum(map(len, own)) <= MOST_TOKENS


def without_short_mathematics(prose: str) -> str:
    """Blank out a formula or two, which is not wording, but leave a whole derivation."""
    found = list(formulas(prose))
    if sum(len(formula.tex) for formula in found) <= MOST_TEX:
        for formula in found:
            prose = prose[: formula.start].ljust(formula.end) + prose[formula.end :]
    return prose
