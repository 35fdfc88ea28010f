"""Dropping a cell's syntax errors, which would stop Python from running its other answers."""

import ast
import warnings

MOST_FAULTS = 20
CELL = "<student cell>"

warnings.filterwarnings("ignore", module=CELL)  # the student's own process gives them


def without_broken_lines(source: str) -> str:
    """Return the cell's sound statements, and then a line that raises its first error."""
    if (first := _error_in(source)) is None:
        return source
    return f"{sound_lines(source)}\nraise SyntaxError({f'{first.msg} (line {first.lineno})'!r})"


def sound_lines(source: str, keep_blocks: bool = False) -> str:
    """Blank each broken statement from its fault on, so that other lines keep their numbers.

    The rest of a loop or function goes too, unless `keep_blocks`, for code that is only read.
    """
    lines = source.split("\n")
    for _ in range(MOST_FAULTS):
        if (start := _sound_start(lines)) == len(lines):
            break
        depth = len(lines[start]) - len(lines[start].lstrip()) if keep_blocks else 0
        lines[start] = ""
        for at in range(start + 1, len(lines)):
            if lines[at][: depth + 1].strip(" \t)]"):
                break
            lines[at] = ""
    return "\n".join(lines[: _sound_start(lines)])


def _sound_start(lines: list[str]) -> int:
    """Count the first lines that can run by themselves."""
    end = len(lines)
    for _ in range(MOST_FAULTS):
        if (error := _error_in("\n".join(lines[:end]))) is None:
            return end
        end = min(error.lineno or end, end) - 1
    return 0


def _error_in(source: str) -> SyntaxError | None:
    """Return the cell's syntax error, if any. Magics and `!` commands are not errors."""
    if _python_error(source) is None:
        return None
    from IPython.core.inputtransformer2 import TransformerManager

    blank_lines = len(source) - len(source.lstrip("\n"))  # which IPython drops
    try:
        return _python_error("\n" * blank_lines + TransformerManager().transform_cell(source))
    except (SyntaxError, RuntimeError):
        return _python_error(source)


def _python_error(source: str) -> SyntaxError | None:
    try:
        compile(source, CELL, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):  # for the student's own process to meet
        pass
    return None
