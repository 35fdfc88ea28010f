"""Replaces the outcome's name with OUTCOME, so that rules can refer to it.

This also keeps an outcome such as "error rate" or "test scores" from tripping a rule.
"""

import re
from dataclasses import replace
from functools import cache

from .clauses import Clause, split_clauses
from .spelling import is_key_word, is_typo_of

_FILLER = {"of", "the", "in", "per", "a", "an", "on", "to", "for", "at", "by", "percent", "sample"}


def mark_outcome(clauses: list[Clause], outcome: str) -> list[Clause]:
    stems = stems_of(outcome)

    @cache
    def marked(word: str) -> str:
        stem = _stem(word)
        misspelt = not is_key_word(word) and any(len(s) > 4 and is_typo_of(stem, s) for s in stems)
        return "OUTCOME" if stem in stems or misspelt else word

    def marked_text(text: str) -> str:
        return re.sub(r"OUTCOME(?: OUTCOME)+", "OUTCOME", " ".join(map(marked, text.split())))

    return [replace(clause, text=marked_text(clause.text)) for clause in clauses]


def stems_of(name: str) -> set[str]:
    words = {word for clause in split_clauses(name) for word in clause.text.split()}
    return {_stem(word) for word in words - _FILLER if word.isalpha()}


def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(?:ies|ing|es|ed|[sey])$", "", word)
