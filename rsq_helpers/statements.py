"""The names that each statement of a cell reads and sets."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

WORD = re.compile(r"[^\W\d]\w*")
MAGIC = re.compile(r"(?m)^([ \t]*)(?:%time +(.*)|(?:(\w+) *= *)?[!%].*)")
SEEMS_SET = re.compile(r"(?m)\b(?:def|class|as|import) +\w+|^[\w\t ,()]+(?=[-+*/]?=)")
FILLING = ("append", "extend", "add", "update")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


@dataclass
class Statement:
    last_line: int
    node: ast.stmt | None = None  # a cell that Python cannot read is one statement, with none
    reads: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)  # when what it defines is called
    sets: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)
    fills: set[str] = field(default_factory=set)  # as `table["a"] = 1` and `found.append(2)` do
    quotes: set[str] = field(default_factory=set)  # as a check names its answer
    # For a bare call, or an assignment to a part: whose it is, and what it may change.
    changes: list[tuple[str, set[str]]] = field(default_factory=list)
    changes_later: set[tuple[str, str]] = field(default_factory=set)  # the same, a name at a time
    always_sets: bool = False

    @property
    def uses(self) -> set[str]:
        return self.reads | self.reads_later


@lru_cache(500)
def statements_of(source: str) -> list[Statement]:
    for code in (source, MAGIC.sub(lambda m: m[1] + (m[2] or f"{m[3] or '_'} = 0"), source)):
        try:
            return list(map(_statement, ast.parse(code).body))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    words, seem_set = set(WORD.findall(source)), " ".join(SEEMS_SET.findall(source))
    return [Statement(source.count("\n") + 1, None, words, words, set(WORD.findall(seem_set)))]


def names_set_by(statements: Iterable[Statement]) -> set[str]:
    return {name for statement in statements for name in statement.sets} - {"_"}


def _statement(node: ast.stmt) -> Statement:
    plain = ast.Assign | ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    found = Statement(node.end_lineno or node.lineno, node, always_sets=isinstance(node, plain))
    for part in _outside_functions(node):
        match part:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                found.sets |= {getattr(part, "name", "_")} - {"_"} | _declared_global(part)
                free = _free_names(part)
                found.reads_later |= free
                for inner in map(_statement, [] if isinstance(part, ast.Lambda) else part.body):
                    found.changes_later |= {
                        (o, n) for o, names in inner.changes for n in names & free
                    }
            case ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                found.sets.add(name)
            case ast.alias(name=name, asname=asname):
                found.imports.add(asname or name.partition(".")[0])
            case ast.Name(id=name) | ast.AugAssign(target=ast.Name(id=name)):
                found.reads.add(name)
            case ast.Constant(value=str(text)) if text.isidentifier():
                found.quotes.add(text)
            case ast.Expr(value=ast.Call(func=called, args=arguments)):
                given = {each.id for each in arguments if isinstance(each, ast.Name)}
                if getattr(called, "attr", "") in FILLING:
                    found.fills.add(_owner(called))
                found.changes.append((_owner(called), given | _changed_by_calling(called)))
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                found.fills.add(_owner(part))
                found.changes.append((_owner(part), {_owner(part)}))
    found.sets |= found.imports
    return found


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        is_body = isinstance(node, FUNCTIONS) and isinstance(child, ast.stmt)
        if not (is_body or (isinstance(node, ast.Lambda) and child is node.body)):
            yield from _outside_functions(child)


def _free_names(function: ast.AST) -> set[str]:
    names = [each for each in ast.walk(function) if isinstance(each, ast.Name)]
    own = {each.arg for each in ast.walk(function) if isinstance(each, ast.arg)}
    own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return ({name.id for name in names} - own) | _declared_global(function)


def _declared_global(function: ast.AST) -> set[str]:
    return {name for g in ast.walk(function) if isinstance(g, ast.Global) for name in g.names}


def _changed_by_calling(called: ast.AST) -> set[str]:
    return set() if isinstance(called, ast.Name) else {_owner(called)}


def _owner(node: ast.AST) -> str:
    """Gives `a` for `a.b[0].c`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else "_"
