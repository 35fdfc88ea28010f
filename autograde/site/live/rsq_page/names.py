"""What a lesson's code imports and needs, and how its headings are named."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rsq_helpers.statements import names_set_by, statements_of


class Import(NamedTuple):
    name: str
    path: str  # of what the name stands for, as in rsq_helpers.practice.check
    statement: ast.stmt  # that imports nothing else


def statements(cell: str) -> list[ast.stmt]:
    """Parses a cell without its magics. One that is not Python has no statements."""
    with warnings.catch_warnings(action="ignore"):
        return [each.node for each in statements_of(cell) if each.node]


def imports(code: Iterable[ast.stmt]) -> Iterator[Import]:
    for node in _nodes(code):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                path = alias.name if alias.asname else top
                yield Import(alias.asname or top, path, ast.Import([alias]))
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                alone = ast.ImportFrom(node.module, [alias], node.level)
                yield Import(alias.asname or alias.name, f"{node.module}.{alias.name}", alone)


def assigned(code: Iterable[ast.stmt]) -> set[str]:
    return names_set_by(statements_of(as_source(code)))


def needed(code: Iterable[ast.stmt]) -> set[str]:
    """Returns the names that this code uses before it has set them."""
    found: set[str] = set()
    made: set[str] = set()
    for statement in statements_of(as_source(code)):
        found |= statement.uses - made - _loop_variables(statement.node)
        made |= statement.sets
    return found


def as_source(code: Iterable[ast.stmt]) -> str:
    return "\n".join(map(ast.unparse, code))


def anchor(heading: str) -> str:
    """Returns a heading's name in a page's address."""
    return re.sub(r"\W+", "-", heading.lower()).strip("-") or "section"


def _loop_variables(node: ast.stmt | None) -> set[str]:
    """Returns the names that only comprehensions give a value to."""
    loops = [each for each in _nodes([node] if node else []) if isinstance(each, ast.comprehension)]
    names = [each for each in _nodes(loops) if isinstance(each, ast.Name)]
    sources = {getattr(each, "id", "") for each in _nodes(loop.iter for loop in loops)}
    return {name.id for name in names if isinstance(name.ctx, ast.Store)} - sources


def _nodes(code: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (node for statement in code for node in ast.walk(statement))
