"""Which cells may have come out otherwise had one cell worked. In doubt, a cell is counted."""

import ast
import re
from collections.abc import Iterator

from ..model.graded import first_error
from ..model.handout import Cell, Handout

ANYTHING = "*"
WORD = re.compile(r"\w+")
COMMAND = re.compile(r"(?m)^([ \t]*)(?:(\w+) *= *)?[!%].*")
FIRST_FRAME = re.compile(r'File "<ipython-input[^"]*", line (\d+)')
FOR_WANT_OF_A_FILE = {"FileNotFoundError", "ImportError", "ModuleNotFoundError", "OSError"}
ONLY_SHOW = {"print", "display"}


def reached_from(handout: Handout, cells: list[Cell], start: int) -> Iterator[Cell]:
    """That cell; those that use a name which it would have set, and so on; and their tests."""
    modules = {name for cell in cells for name in _imported(cell)}
    names = left_unset(cells[start])
    is_answer_reached = False
    for at, cell in enumerate(cells[start:], start):
        if cell["cell_type"] != "code":
            continue
        names |= _functions_using(names, cells[:at])
        slot, error = handout.slot_of(cell), first_error(cell) or {}
        is_test = bool(slot and slot.is_locked and slot.points is not None)
        is_reached = (
            at == start
            or ANYTHING in names
            or not names.isdisjoint(WORD.findall(cell["source"]))
            or error.get("ename") in FOR_WANT_OF_A_FILE
            or (is_test and is_answer_reached)
        )
        if slot and slot.is_answer:
            is_answer_reached = is_reached
        if is_reached and at != start:
            names |= _set_by(cell, modules, 0)
        if is_reached:
            yield cell


def left_unset(cell: Cell) -> set[str]:
    """The names that a cell would have set, had it not stopped."""
    return _set_by(cell, set(), _line_that_failed(cell))


def _line_that_failed(cell: Cell) -> int:
    found = FIRST_FRAME.search("\n".join((first_error(cell) or {}).get("traceback", ())))
    return int(found[1]) if found else 0


def _statements(cell: Cell) -> list[ast.stmt] | None:
    source = COMMAND.sub(lambda line: f"{line[1]}{line[2] or '_'} = 0", cell["source"])
    try:
        return ast.parse(source).body if cell["cell_type"] == "code" else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _imported(cell: Cell) -> Iterator[str]:
    for statement in _statements(cell) or ():
        if isinstance(statement, ast.Import | ast.ImportFrom):
            yield from _names_in(statement, set())


def _set_by(cell: Cell, modules: set[str], from_line: int) -> set[str]:
    """The names that it binds or may change. Calling on one of `modules` changes nothing."""
    statements = _statements(cell)
    if statements is None or re.search(r"(?m)^\s*%(%|run\b|cd\b)|\b(exec|chdir)\(", cell["source"]):
        return {ANYTHING}
    unrun = [each for each in statements if (each.end_lineno or from_line) >= from_line]
    return {name for each in unrun for name in _names_in(each, modules)} - {"_"}


def _names_in(node: ast.AST, modules: set[str]) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
            yield from (n for g in ast.walk(node) if isinstance(g, ast.Global) for n in g.names)
        case ast.alias(name=name, asname=asname):
            yield asname or name.partition(".")[0]
        case ast.Name(id=name, ctx=ast.Store()):
            yield name
        case ast.Expr(value=ast.Call(func=ast.Name(id=name))) if name in ONLY_SHOW:
            pass
        case (
            ast.Expr(value=ast.Call())
            | ast.Attribute(ctx=ast.Store())
            | ast.Subscript(ctx=ast.Store())
        ):
            yield from {each.id for each in ast.walk(node) if isinstance(each, ast.Name)} - modules
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _names_in(child, modules)


def _functions_using(names: set[str], earlier: list[Cell]) -> set[str]:
    """A function reads a name when it is called, which may be after the name was spoilt."""
    found: set[str] = set()
    for cell in earlier:
        source = cell["source"]
        if re.search(r"\b(def|lambda)\b", source) and (names | found) & set(WORD.findall(source)):
            for statement in _statements(cell) or ():
                nodes = list(ast.walk(statement))
                own = {node.arg for node in nodes if isinstance(node, ast.arg)}
                used = {node.id for node in nodes if isinstance(node, ast.Name)} - own
                is_function = any(isinstance(node, ast.arguments) for node in nodes)
                if is_function and used & (names | found):
                    found.update(_names_in(statement, set()))
    return found
