"""Short answers in words. A letter alone says nothing, as each student has their own order."""

from graphlib import TopologicalSorter

import numpy as np

from rsq_helpers.marking import Choice, Choices, Expected, Number, Proof
from rsq_helpers.personal import Options


def right_answer(expected: Expected) -> str:
    """Return the answer as Markdown, or nothing for a function, a plot or an example."""
    match expected:
        case Number():
            # Two more places than were asked for, so that no tie is rounded against the student.
            values = np.round(np.array(expected.right, dtype=float, ndmin=2), expected.decimals + 2)
            return "; ".join(", ".join(f"{value:z.12g}" for value in row.flat) for row in values)
        case Choice():
            return _lettered(expected.options, expected.right)
        case Choices():
            return _numbered([right_answer(part) for part in expected.parts])
        case Proof():
            steps = {expected.options.letter_of(step): step for step in expected.steps}
            needs = {
                letter: [*map(expected.options.letter_of, expected.steps[step])]
                for letter, step in steps.items()
            }
            order = TopologicalSorter(needs).static_order()
            return _numbered([_with_letter(expected.options, letter) for letter in order])
    return ""


def _lettered(options: Options, words: str) -> str:
    return _with_letter(options, options.letter_of(words))


def _with_letter(options: Options, letter: str) -> str:
    return f"**{letter}.** {options[options.letters.index(letter)]}"


def _numbered(items: list[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))
