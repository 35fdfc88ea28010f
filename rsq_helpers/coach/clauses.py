"""Cuts a text into clauses of plain, lower-case words."""

import re
from dataclasses import dataclass

from .spelling import standard_form

_TOKEN = re.compile(
    r"""(?P<r2> \br\s?(?:\^\{?2\}?|\*\*2|²|2\b|[-_\s]?squared?\b|[-_]?sq\b) )
      | (?P<number> (?:\d+(?:[.,/]\d+)?|(?<![\w.])\.\d+) (?:\s?\\?[%％])? )
      | (?P<word> [^\W\d_]+(?:['’][^\W\d_]+)? )
      | (?P<stop> [.!?]+ | \n\s*\n | \n(?=\s*[-*•]) )
      | (?P<quote> ["“”«»] | (?<!\w)['‘] | (?<!s)['’](?!\w) )
      | (?P<sign> ≠ | != | =/= | [=≈~] (?!>) )
      | (?P<pause> [,;:()—–→] | [-=]> | \s-+\s )""",
    re.IGNORECASE | re.VERBOSE,
)
_SIGNS = {"=": "is", "≈": "is about", "~": "about"}  # the other signs are "not equal"
_JOINING_WORDS = """
    and but so because since therefore thus hence however although though while whereas which
    meaning leaving yet instead
"""
_JOINS = set(_JOINING_WORDS.split())
_NO_JOIN = {("because", "of"), ("and", "effect"), ("instead", "of")}


@dataclass(frozen=True)
class Clause:
    text: str  # standard spellings, single spaces, no punctuation
    words: str  # as the writer typed them
    join: str  # the word or mark before it; empty at the start of a sentence
    sentence: int
    quoted: bool
    question: bool


def split_clauses(text: str) -> list[Clause]:
    tokens = list(_TOKEN.finditer(text))
    forms = [_form(token) for token in tokens]
    clauses: list[Clause] = []
    members: list[int] = []
    join, sentence, in_quotes, quoted = "", 0, False, False

    def close(mark: str) -> None:
        if members:
            plain = " ".join(forms[i] for i in members)
            typed = " ".join(text[tokens[members[0]].start() : tokens[members[-1]].end()].split())
            clauses.append(Clause(plain, typed, join, sentence, quoted, "?" in mark))
            members.clear()

    for i, (token, form) in enumerate(zip(tokens, forms, strict=True)):
        if token.lastgroup == "quote":
            in_quotes = not in_quotes
        elif token.lastgroup == "stop":
            close(form)
            join, sentence = "", sentence + 1
        elif token.lastgroup == "pause" or (
            form in _JOINS and tuple(forms[i : i + 2]) not in _NO_JOIN
        ):
            close(form)
            join = form
        else:
            quoted = in_quotes and (quoted or not members)
            members.append(i)
    close("")
    return clauses


def _form(token: re.Match[str]) -> str:
    typed = token.group().lower()
    match token.lastgroup:
        case "r2":
            return "r2"
        case "number":
            return re.sub(r"[\s\\]", "", typed).replace(",", ".").replace("％", "%")
        case "word":
            return standard_form(typed.replace("’", "'"))
        case "sign":
            return _SIGNS.get(typed, "is not")
    return typed.strip()
