"""Observing what a student's function does when it is called."""

import ast
import copy
import inspect
import io
import json
import pickle
import textwrap
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, redirect_stdout, suppress
from typing import Any

import numpy as np

from ..marking import Outcome
from ..marking.data import plain
from ..marking.reading import require_attempt
from ..marking.verdict import Unmarkable
from ..marking.wire import packed
from .own_work import LibraryWatch
from .session import variable

Arguments = tuple[Any, ...]

_hidden_inputs: dict[str, list[Arguments]] = {}


def hidden_inputs(name: str, inputs: Iterable[Any]) -> None:
    """Give the inputs that marking tries a function on. Each is one argument or a tuple of them."""
    if isinstance(inputs, str) or hasattr(inputs, "columns"):
        raise TypeError(
            f'Give a list of inputs, as in check.hidden_inputs("{name}", [first, ...]).'
        )
    _hidden_inputs[name] = list(map(as_arguments, inputs))


def as_arguments(one_input: Any) -> Arguments:
    return one_input if isinstance(one_input, tuple) else (one_input,)


def unpickle_inputs(name: str, pickled: str) -> None:
    """The grader calls this just before a function's check, with the inputs from the key."""
    hidden_inputs(name, pickle.loads(b64decode(pickled)))


def has_hidden_inputs(name: str) -> bool:
    return name in _hidden_inputs


def observe_calls(
    name: str, examples: Sequence[Arguments], own_work: bool, checksums: bool = False
) -> list[Any]:
    function = variable(name)
    require_attempt(function)
    if not callable(function):
        raise Unmarkable(f"{name} should be a function. Was the name reused for something else?")
    watch, inputs = LibraryWatch() if own_work else None, _hidden_inputs.get(name, examples)
    try:
        attempts = [observe_call(function, each, watch) for each in inputs]
    except Unmarkable as problem:
        if problem.error:
            is_hidden = has_hidden_inputs(name) and not _raises_too(function, examples)
            problem.error["hidden"] = is_hidden
        raise
    if checksums:
        attempts = [
            call | {"input": _checksum(each)} for call, each in zip(attempts, inputs, strict=True)
        ]
    if watch and attempts:
        watch.refuse_fitting()
        attempts = [call | {"library": watch.source_of_results()} for call in attempts]
    if all(call["result"] is None for call in attempts) and _is_empty(function):
        raise Unmarkable("", Outcome.UNATTEMPTED)
    return attempts


def _raises_too(function: Callable[..., Any], examples: Sequence[Arguments]) -> bool:
    try:
        for each in examples:
            observe_call(function, each)
    except Unmarkable as problem:
        return bool(problem.error)
    return False


def observe_call(
    function: Callable[..., Any], arguments: Arguments, watch: LibraryWatch | None = None
) -> dict[str, Any]:
    given = tuple(a.copy() if _is_floats(a) else copy.deepcopy(a) for a in arguments)
    try:
        with (
            redirect_stdout(io.StringIO()) as printed,
            np.errstate(all="ignore"),
            watch.during_call(arguments) if watch else nullcontext(),
        ):
            result = function(*given)
    except NotImplementedError:
        raise Unmarkable("", Outcome.UNATTEMPTED) from None
    except (Exception, SystemExit) as error:
        name, reason = type(error).__name__, str(error)[:300]
        seen = {"ename": name, "evalue": reason, "errno": getattr(error, "errno", None)}
        if "bitwise_xor" in reason or "for ^:" in reason:  # NumPy's words, and Python's
            reason = "a power is written `a ** 2` in Python, not `a ^ 2`."
        raise Unmarkable(f"The function raised {name}: {reason}"[:300], error=seen) from None
    result = plain(result)
    if watch:
        watch.note_result(result)
    return {
        "result": result,
        "printed": printed.tell() > 0,
        "changed_arguments": _checksum(given) != _checksum(arguments),
    }


def _is_floats(argument: Any) -> bool:
    return type(argument) is np.ndarray and argument.dtype.kind == "f"


def _checksum(arguments: Arguments) -> int:
    """Take a checksum of the arguments, leaving out any that are not plain data."""
    total = 0
    for each in arguments:
        if _is_floats(each):
            total = zlib.crc32(each.tobytes(), total)
            continue
        with suppress(Unmarkable):
            total = zlib.crc32(json.dumps(packed(plain(each))).encode(), total)
    return total


def _is_empty(function: Callable[..., Any]) -> bool:
    """Say whether the function's body is still only a docstring, `...`, `pass` or `raise`."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return False
    return isinstance(definition, ast.FunctionDef) and all(
        isinstance(line, ast.Pass | ast.Raise)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        for line in definition.body
    )
