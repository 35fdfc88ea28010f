"""Telling a student how their function does on the question's public examples."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..marking import Outcome, Verdict
from ..marking.data import plain
from ..marking.differences import difference
from ..marking.functions import Results
from ..marking.tolerance import Tolerance
from .calls import Arguments, has_hidden_inputs


def inspect_examples(
    name: str,
    inputs: Sequence[Arguments],
    results: Sequence[Any],
    tolerance: Tolerance,
    ordered: bool | None,
    calls: list[Any],
) -> Verdict:
    if not inputs or has_hidden_inputs(name):  # only the instructor's copy has hidden ones
        return Verdict(Outcome.READY, f"{name} is a function. Marking tries it on hidden inputs.")
    right = plain(results)
    verdict = Results(right, (), tolerance, ordered).compare(calls)
    if verdict.outcome == Outcome.CORRECT:
        return Verdict(Outcome.READY, f"{name} passes the examples. Marking tries other data.")
    for arguments, call, result in zip(inputs, calls, right, strict=True):
        said = difference(call["result"], result, tolerance, ordered)
        if said and not verdict.slip:
            shown = [_shown(each) for each in (call["result"], result, *arguments)]
            if "" in shown:
                return Verdict(Outcome.WRONG, f"{name} fails one of the examples. {said}")
            call_shown = f"{name}({', '.join(shown[2:])})"
            return Verdict(Outcome.WRONG, f"{call_shown} gave {shown[0]}, not {shown[1]}.")
    return verdict


def _shown(value: Any) -> str:
    """Write a value for a message, or return an empty string if it does not fit in a line."""
    if isinstance(value, list | np.ndarray) and 0 < np.size(np.array(value, dtype=object)) <= 30:
        return f"[{', '.join(map(_shown, value))}]"
    text = f"{value:z.8g}" if isinstance(value, float) else repr(value)
    return text if len(text) <= 200 and "\n" not in text and not hasattr(value, "columns") else ""
