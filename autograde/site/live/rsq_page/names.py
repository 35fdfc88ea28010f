"""The names that a lesson's code imports, sets and uses."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


class Import(NamedTuple):
    name: str
    path: str  # of what the name stands for, as in rsq_helpers.practice.check
    statement: ast.stmt  # that imports nothing else


def statements(cell: str) -> list[ast.stmt]:
    """Empty if the cell is not Python. IPython's magics are left out."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(MAGIC.sub("", cell)).body
    except (SyntaxError, ValueError, RecursionError):
        return []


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
    names = set()
    for node in _nodes(code):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
    return names


def needed(code: Iterable[ast.stmt]) -> set[str]:
    """The names that are used before this code has set them."""
    found: set[str] = set()
    made: set[str] = set()
    for statement in code:
        found |= _free(statement) - made
        made |= assigned([statement]) | {each.name for each in imports([statement])}
    return found


def anchor(heading: str) -> str:
    """How a heading is named in a page's address."""
    return re.sub(r"\W+", "-", heading.lower()).strip("-") or "section"


def _free(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = {name for child in ast.iter_child_nodes(node) for name in _free(child)}
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        names.add(node.target.id)
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        names -= {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    if loops := getattr(node, "generators", None):  # a comprehension
        names -= assigned(loop.target for loop in loops) - _free(loops[0].iter)
    return names


def _nodes(code: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (node for statement in code for node in ast.walk(statement))
