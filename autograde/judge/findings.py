"""All that feedback and the report say of a keyed answer, worked out while the key is at hand."""

from itertools import islice
from typing import Any

import numpy as np

from rsq_helpers.marking import Answer, Choice, Choices, Expected, Number, Verdict
from rsq_helpers.marking.choices import Letters
from rsq_helpers.marking.data import Table, plain
from rsq_helpers.marking.reading import Unmarkable, as_letters
from rsq_helpers.marking.table_matching import has_labels
from rsq_helpers.marking.wording import shown
from rsq_helpers.personal import Options

from ..model.graded import Finding

LONGEST_KEPT = 100  # characters of an answer
MOST_SHOWN = 10  # rows, columns or items of a right answer


def finding_on(verdict: Verdict, expected: Expected, value: Any) -> Finding:
    if isinstance(value, list) and value and all(isinstance(each, str) for each in value):
        value = " ".join(value)
    if isinstance(value, float) and not np.isfinite(value):  # JSON has no such number
        value = repr(value)
    given = value if isinstance(value, float | str) and len(str(value)) <= LONGEST_KEPT else None
    if verdict.credit >= 1:
        return Finding(verdict, given)
    wrong = [
        (choice.options[choice.options.letters.index(letter)], marked)
        for choice, letter in picks(expected, given)
        if letter in choice.options.letters and (marked := choice.mark(letter)).credit < 1
    ]
    # The verdict on an answer of several parts names only the first slip.
    others = {each.slip: each for _, each in wrong if each.slip not in ("", verdict.slip)}
    slips = [verdict, *others.values()] if verdict.slip else []
    options, ratio = [text for text, _ in wrong], _ratio(expected, given)
    return Finding(verdict, given, slips, options, ratio, _right_answer(expected))


def _right_answer(expected: Expected) -> str:
    """Write the right answer as plain text for feedback, which runs no solution."""
    match expected:
        case Answer(data=Table() as table):
            fields = [*(table.index if has_labels(table) else ()), *table.columns][:MOST_SHOWN]
            columns = [
                ["" if n is None else shown(n), *map(_text, v[:MOST_SHOWN])] for n, v in fields
            ]
            padded = ([text.ljust(max(map(len, column))) for text in column] for column in columns)
            lines = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]
            more = [f"and {len(table) - MOST_SHOWN:,} more rows"] * (len(table) > MOST_SHOWN)
            return "\n".join(lines + more).strip("\n")
        case Answer():
            return _text(expected.data)
        case Choice(options, words):
            return _lettered(options, options.letter_of(words))
        case Letters(options, letters):
            return "\n".join(_lettered(options, letter) for letter in letters)
    return ""


def _lettered(options: Options, letter: str) -> str:
    return f"{letter}. {options.text_of(letter)}".removesuffix(f". {letter}")


def _text(data: Any) -> str:
    if not isinstance(data, list | tuple | frozenset | dict):
        if isinstance(data, float):
            return f"{data:.0f}" if data.is_integer() and abs(data) < 1e15 else f"{data:.10g}"
        return "a table" if isinstance(data, Table) else shown(data)
    items = sorted(data, key=str) if isinstance(data, frozenset) else data
    texts = [
        f"{_text(each)}: {_text(data[each])}" if isinstance(data, dict) else _text(each)
        for each in islice(items, MOST_SHOWN)
    ]
    text = ", ".join(texts + ["..."] * (len(data) > MOST_SHOWN))[: MOST_SHOWN * LONGEST_KEPT]
    return f"[{text}]" if isinstance(data, list | tuple) else f"{{{text}}}"


def choices_in(expected: Expected) -> list[Choice]:
    parts = expected.parts if isinstance(expected, Choices) else [expected]
    return [part for part in parts if isinstance(part, Choice)]


def picks(expected: Expected, given: object) -> list[tuple[Choice, str]]:
    """Pair each part of a question that has options with the letter given for it."""
    choices = choices_in(expected)
    offered = max((choice.options.letters for choice in choices), key=len, default="")
    try:
        letters = as_letters(given, offered, len(choices)) if choices else ""
    except Unmarkable:
        return []
    return list(zip(choices, letters, strict=True))


def _ratio(expected: Expected, given: object) -> float | None:
    if not (isinstance(given, float) and isinstance(expected, Number | Answer)):
        return None
    right = plain(expected.right)
    return (
        given / right if isinstance(right, float) and right and np.isfinite(given / right) else None
    )
