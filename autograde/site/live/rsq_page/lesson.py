"""Runs one cell of a lesson, after as little of the rest as it needs."""

import ast
import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any

from rsq_helpers.statements import statements_of

from .names import imports, needed, statements

MOST_PRINTED = 5_000  # characters
MOST_FIGURES = 3

Variables = dict[str, Any]


class Above:
    """Knows the cells above the one that is to run."""

    def __init__(self, cells: list[str]) -> None:
        self._code = [statement for cell in cells for statement in statements(cell)]
        self._imports = list(imports(self._code))
        every = [statement for cell in cells for statement in statements_of(cell)]
        self._assigned = {name for each in every for name in each.sets - each.imports}
        self.names = self._assigned | {each.name for each in self._imports}

    def setup_for(self, code: list[ast.stmt]) -> list[ast.stmt]:
        """Returns the imports that this code uses, or every cell if it uses their variables."""
        wanted = needed(code)
        if wanted & self._assigned:
            return self._code
        return [each.statement for each in self._imports if each.name in {*wanted, "*"}]


def set_up(code: Sequence[ast.stmt]) -> Variables:
    """As in a notebook, an error above matters only if it leaves a name unset."""
    variables: Variables = {"__name__": "__main__"}
    with printing():
        for statement in code:
            with suppress(Exception):
                run([statement], variables)
    return variables


def run(code: Sequence[ast.stmt], variables: Variables) -> object:
    """Runs the code, and returns the value of its last line."""
    for statement in code:
        ast.fix_missing_locations(statement)
    match code:
        case [*steps, ast.Expr(last)]:
            exec(compile(ast.Module(steps, []), "cell", "exec"), variables)
            return eval(compile(ast.Expression(last), "cell", "eval"), variables)
    exec(compile(ast.Module(list(code), []), "cell", "exec"), variables)
    return None


def take_figures(most: int = MOST_FIGURES) -> list[bytes]:
    """Closes pyplot's figures, and returns the first few as PNG."""
    if not (plt := sys.modules.get("matplotlib.pyplot")):
        return []
    try:
        pictures = {number: io.BytesIO() for number in plt.get_fignums()[:most]}
        for number, picture in pictures.items():
            plt.figure(number).savefig(picture, format="png")
        return [picture.getvalue() for picture in pictures.values()]
    finally:
        plt.close("all")


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


@contextmanager
def printing() -> Iterator[io.StringIO]:
    with redirect_stdout(_Printed()) as printed, redirect_stderr(printed):
        yield printed
