"""Writing a right answer as plain text for feedback, which runs no solution."""

from itertools import islice
from typing import Any

from rsq_helpers.marking import Answer, Choice, Expected
from rsq_helpers.marking.choices import Letters
from rsq_helpers.marking.data import Table
from rsq_helpers.marking.table_matching import has_labels
from rsq_helpers.marking.wording import shown
from rsq_helpers.personal import Options

MOST_SHOWN = 10  # rows, columns or items
LONGEST = 1000  # characters of a list


def right_answer_as_text(expected: Expected) -> str:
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
    text = ", ".join(texts + ["..."] * (len(data) > MOST_SHOWN))[:LONGEST]
    return f"[{text}]" if isinstance(data, list | tuple) else f"{{{text}}}"
