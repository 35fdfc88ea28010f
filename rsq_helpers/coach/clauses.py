"""Cuts a text into clauses of plain, lower-case words."""

import re
from dataclasses import dataclass

from .spelling import standard_form

_TOKEN = re.compile(
    r"""(?P<r2> \br\s?(?:\^\{?2\}?|\*\*2|²|2\b|[-_\s]?squared?\b|[-_]?sq\b) )
      | (?P<number> (?:\d+(?:[.,/]\d+)?|(?<![\w.])\.\d+) (?:\s?\\?[%％])? )
      | (?P<word> [^\W\d_]+(?:['’][^\W\d_]+)? )
      | (?P<stop> [.!?]+ | \n\s*\n | \n(?=\s*[-*•]) )
      | (?P<sign> ≠ | != | =/= | [=≈~] (?!>) )
      | (?P<pause> [,;:()—–→] | [-=]> | \s-+\s )""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTATION = re.compile(
    r"""["“«][^"“”«»]{1,500}["”»] | (?<!\w)['‘](?:[^'‘’]|\b['’]\b){1,500}['’](?!\w)""", re.VERBOSE
)
_SIGNS = {"=": "is", "≈": "is about", "~": "about"}  # the other signs are "not equal"
_JOINING_WORDS = """
    and but so because since therefore thus hence however although though while whereas which
    meaning leaving yet instead
"""
_JOINS = set(_JOINING_WORDS.split())
_IDIOMS = {
    "because of", "just because", "is because", "happen because", "happens because",
    "exist because", "exists because", "occurs because", "arises because", "and effect",
    "instead of", "is so", "not yet", "all but", "everything but",
}  # fmt: skip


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
    for at in range(1, len(forms)):  # elsewhere, "its" is taken as a slip for "it's"
        if forms[at] == "it is" and forms[at - 1] in ("in", "of"):
            forms[at] = "their"
    clauses: list[Clause] = []
    members: list[int] = []
    quotations = _quoted_positions(text)
    join, sentence, quoted = "", 0, False

    def close(mark: str) -> None:
        if members:
            plain = " ".join(forms[i] for i in members)
            typed = " ".join(text[tokens[members[0]].start() : tokens[members[-1]].end()].split())
            clauses.append(Clause(plain, typed, join, sentence, quoted, "?" in mark))
            members.clear()

    for i, (token, form) in enumerate(zip(tokens, forms, strict=True)):
        if quoted != (token.start() in quotations):
            close(form)
            quoted = not quoted
        if token.lastgroup == "stop":
            close(form)
            join, sentence = "", sentence + 1
        elif token.lastgroup == "pause" or (form in _JOINS and not _is_idiom(forms, i)):
            close(form)
            join = form
        else:
            members.append(i)
    close("")
    return clauses


def whole_text(clauses: list[Clause]) -> str:
    return " , ".join(clause.text for clause in clauses)


def _is_idiom(forms: list[str], at: int) -> bool:
    """Say whether the joining word at this position is part of a phrase, such as "because of"."""
    return not _IDIOMS.isdisjoint([" ".join(forms[at : at + 2]), " ".join(forms[at - 1 : at + 1])])


def _quoted_positions(text: str) -> set[int]:
    # A word or two in quotation marks is emphasis, and stays part of its clause.
    quotations = (m for m in _QUOTATION.finditer(text) if len(m.group().split()) > 2)
    return {position for match in quotations for position in range(*match.span())}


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
