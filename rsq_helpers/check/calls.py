"""Observing what a student's function does when it is called."""

import ast
import inspect
import io
import json
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from types import FrameType
from typing import Any

import numpy as np

from ..marking import Outcome
from ..marking.functions import fresh_arguments
from ..marking.reading import Unmarkable, plain, require_attempt
from .session import variable

_hidden_inputs: dict[str, list[list[Any]]] = {}


def use_hidden_inputs(name: str, inputs_as_json: str) -> None:
    """The grader calls this just before a function's check, with the inputs from the key."""
    _hidden_inputs[name] = json.loads(inputs_as_json)


def observe_calls(name: str, examples: Sequence[Sequence[Any]], own_work: bool) -> list[Any]:
    function = variable(name)
    require_attempt(function)
    if not callable(function):
        raise Unmarkable(f"{name} should be a function. Was the name reused for something else?")
    with _refusing_helpers() if own_work else nullcontext():
        attempts = [
            observe_call(function, arguments) for arguments in _hidden_inputs.get(name, examples)
        ]
    if all(call["result"] is None for call in attempts) and _is_empty(function):
        raise Unmarkable("", Outcome.UNATTEMPTED)
    return attempts


def observe_call(function: Callable[..., Any], arguments: Sequence[Any]) -> dict[str, Any]:
    given = fresh_arguments(arguments)
    try:
        with redirect_stdout(io.StringIO()) as printed, np.errstate(all="ignore"):
            result = function(*given)
    except NotImplementedError:
        raise Unmarkable("", Outcome.UNATTEMPTED) from None
    except (Exception, SystemExit) as error:
        reason = str(error)
        if "bitwise_xor" in reason or "for ^:" in reason:  # NumPy's words, and Python's
            reason = "a power is written `a ** 2` in Python, not `a ^ 2`."
        raise Unmarkable(f"The function raised {type(error).__name__}: {reason}"[:300]) from None
    return {
        "result": plain(result),
        "printed": printed.tell() > 0,
        "changed_arguments": not all(map(np.array_equal, given, arguments)),
    }


@contextmanager
def _refusing_helpers() -> Iterator[None]:
    """Refuse a function that hands its work to `rsq_helpers`, under whatever name."""
    delegated = False

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal delegated
        package = frame.f_globals.get("__name__", "").split(".")[:2]
        if event == "call" and package[0] == "rsq_helpers":
            delegated |= package[-1] not in ("check", "marking", "personal")

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(before)
    if delegated:
        raise Unmarkable(
            "The function hands its work to rsq_helpers, which earns no marks here. "
            "Write the calculation yourself; NumPy is fine."
        )


def _is_empty(function: Callable[..., Any]) -> bool:
    """Whether the body is still only a docstring, `...` or `pass`."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return False
    return isinstance(definition, ast.FunctionDef) and all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        for line in definition.body
    )
