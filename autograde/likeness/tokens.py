"""Prose and code as tokens, without what a change of looks can alter."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from keyword import iskeyword
from typing import Any, NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.token import Comment, Name, Other, String
from pygments.util import ClassNotFound

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese
ACCENTS = "\u0300-\u036f\u0900-\u0963"  # marks that belong to the letter before them
WORD = re.compile(rf"\d+(?:[.,]\d+)+|[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[{ACCENTS}])+|[<>=+%≤≥≠]")
PIECE_OF_CODE = re.compile(r"\w+|[^\w\s\"'\\]")
PYTHON_PIECE = re.compile(
    r"""(?P<comment>#.*|^[ \t]*r?(?P<three>"{3}|'{3})(?s:.*?)(?P=three))"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?|(?P<name>[^\W\d]\w*)|\w+|[^\s()]""",
    re.MULTILINE,
)
DEFINES = ("def", "class", "function")


class Token(NamedTuple):
    text: str  # in lower case
    start: int
    end: int
    is_name: bool = False  # whether it is a name that its author could have chosen freely


def tokens(text: str, language: str | None = None) -> list[Token]:
    """Return the words of prose, or the tokens of code without its comments and layout."""
    return _words(text) if language is None else code_and_comments(text, language)[0]


def code_and_comments(text: str, language: str) -> tuple[list[Token], list[Token]]:
    """Return the tokens of the code, and the words of its comments and docstrings."""
    code: list[Token] = []
    comments: list[Token] = []
    for at, kind, value in _lexed(text, language):
        if value.isspace():
            continue
        if kind in Comment or kind in String.Doc:
            comments += _words(value, at)
        elif kind in Name:
            end = at + len(value)
            is_attribute = text[at - 1 : at] == "."
            is_borrowed = text[end : end + 1] == "(" and not (code and code[-1].text in DEFINES)
            code.append(Token(value.casefold(), at, end, not (is_attribute or is_borrowed)))
        else:
            pieces = PIECE_OF_CODE.finditer(value)
            code += [Token(p[0].casefold(), at + p.start(), at + p.end()) for p in pieces]
    # A call to one of the author's own functions is as free as its definition.
    own = {token.text for token in code if token.is_name}
    return [
        token._replace(is_name=True)
        if not token.is_name and token.text in own and text[token.start - 1 : token.start] != "."
        else token
        for token in code
    ], comments


def _lexed(text: str, language: str) -> Iterator[tuple[int, Any, str]]:
    """Split code into pieces. Python has a quicker way than Pygments, which drops `(` and `)`."""
    if language != "python":
        yield from _lexer(language).get_tokens_unprocessed(f"{text}\n")
        return
    for piece in PYTHON_PIECE.finditer(text):
        is_name = piece["name"] and not iskeyword(piece[0])
        yield piece.start(), Comment if piece["comment"] else Name if is_name else Other, piece[0]


def _words(text: str, at: int = 0) -> list[Token]:
    return [Token(_folded(w[0]), at + w.start(), at + w.end()) for w in WORD.finditer(text)]


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()


@cache
def _lexer(language: str) -> Lexer:
    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return TextLexer()
