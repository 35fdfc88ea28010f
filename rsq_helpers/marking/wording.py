"""The phrases from which messages about an answer are built."""

from typing import Any

MOST_NAMED = 4  # faults in one message
OTHER_TIES = "Rows that tie are in another order than in the solution."
OTHER_LABELS = "The numbers are right, but stand under other labels than in the solution."


def shown(name: Any) -> str:
    if isinstance(name, tuple):
        return " ".join(map(shown, name))
    return f"{name:.15g}" if isinstance(name, float) else str(name)[:100]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def too_many(given: int, right: int, noun: str) -> str:
    return f"{counted(abs(given - right), noun)} too {'many' if given > right else 'few'}"


def sentence(faults: list[str]) -> str:
    more = f"; and {len(faults) - MOST_NAMED} more" if faults[MOST_NAMED:] else ""
    text = "; ".join(faults[:MOST_NAMED]) + more
    return text and f"{text[0].upper()}{text[1:]}."
