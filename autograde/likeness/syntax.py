"""The shapes in a Python program: what is left when the usual ways of restating it are undone.

A shape is a piece of the syntax tree, down to some depth, known by a number. Names and the
order of statements count for nothing. A variable stands for its value wherever it has only one,
so `a > b` is `b < a`, and `n += 1` is `n = n + 1`.
"""

import ast
import builtins
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

from ..support.broken_lines import sound_lines

DEPTHS = 4
MAGIC = re.compile(r"^([ \t]*)(?:%+[a-zA-Z]|![^=]).*", re.MULTILINE)
MIRRORED = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
IN_ANY_ORDER = (ast.Add, ast.Mult, ast.Eq, ast.NotEq, ast.And, ast.Or, ast.BitAnd, ast.BitOr)
BUILT_IN = frozenset(dir(builtins))

Tree = tuple[int, ...]  # a node's shape to each depth, and last to the leaves


class Shape(NamedTuple):
    number: int
    line: int  # from 1


def shapes(source: str) -> list[Shape]:
    """List the shapes in the statements that Python can read."""
    try:
        module = ast.parse(sound_lines(MAGIC.sub(r"\1pass", source), keep_blocks=True))
        reading = _Reading()
        reading.block(module.body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return reading.found


class _Reading:
    """A reading goes through a program in order, keeping what each name stands for."""

    def __init__(self) -> None:
        self.found: list[Shape] = []
        self._names: dict[str, Tree] = {}
        self._line = 1

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self._line = statement.lineno
            self._statement(statement)

    def _statement(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(ast.Call(ast.Name("print"), [] | [ast.Constant()])):
                pass
            case ast.Expr(value):
                self._tree(value)
            case ast.AugAssign(target, op, value):
                self._assign(target, ast.BinOp(target, op, value))
            case ast.Assign([target], value) | ast.AnnAssign(target, value=ast.expr() as value):
                self._assign(target, value)
            case ast.FunctionDef(args=ast.arguments(args=arguments), body=body):
                outer = self._names
                self._names = {a.arg: _joined(f"argument {n}") for n, a in enumerate(arguments)}
                self.block(body)
                self._names = outer
            case ast.If(test, body, orelse):
                self._tree(test)
                before = self._names
                for branch in (body, orelse):
                    self._names = dict(before)
                    self.block(branch)
                self._names = before
                self._let_vary(statement)
            case ast.For(iter=source, body=body, orelse=orelse):
                self._note("for", [self._tree(source)])
                self._let_vary(statement)
                self.block(body + orelse)
                self._let_vary(statement)
            case ast.While():
                self._let_vary(statement)
                self._tree(statement)
                self._let_vary(statement)
            case _:
                self._tree(statement)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        tree = self._tree(value)
        if not isinstance(target, ast.Name):
            self._let_vary(target)
            self._note("set", [self._tree(target), tree])
        elif self._names.get(target.id) is VARIABLE and target.id in _names_in(value):
            self._note("update", [tree])
        else:
            self._names[target.id] = tree

    def _let_vary(self, node: ast.AST) -> None:
        """Treat the names that a loop or a branch sets as having no one value."""
        self._names |= dict.fromkeys(_names_in(node, ast.Store), VARIABLE)

    def _tree(self, node: ast.AST) -> Tree:
        match node:
            case ast.Name(name):
                return self._names.get(name) or _joined(name if name in BUILT_IN else "elsewhere")
            case ast.Compare(left, [op], [right]) if type(op) in MIRRORED:
                return self._operation(MIRRORED[type(op)](), [right, left])
            case ast.Compare(left, [ast.NotIn()], [right]):
                return self._tree(ast.UnaryOp(ast.Not(), ast.Compare(left, [ast.In()], [right])))
            case ast.Compare(left, [op], [right]) | ast.BinOp(left, op, right):
                return self._operation(op, [left, right])
            case ast.BoolOp(op, values):
                return self._operation(op, values)
            case ast.Call(ast.Name("pow"), [_, _] as operands):
                return self._operation(ast.Pow(), operands)
            case ast.Call(ast.Name("range") as name, [ast.Constant(0), end]):
                return self._tree(ast.Call(name, [end], []))
            case ast.Call(ast.Name("list"), []):
                return self._tree(ast.List([], ast.Load()))
            case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                for loop in node.generators:
                    self._let_vary(loop.target)
        return self._as_written(node)

    def _as_written(self, node: ast.AST) -> Tree:
        label, children = type(node).__name__, []
        for field, value in ast.iter_fields(node):
            for each in value if isinstance(value, list) else [value]:
                if isinstance(each, ast.stmt):
                    self.block([each])
                elif isinstance(each, ast.expr | ast.comprehension | ast.keyword | ast.withitem):
                    children.append(self._tree(each))
                elif isinstance(each, ast.unaryop | ast.cmpop):
                    label += type(each).__name__
                elif isinstance(each, ast.ExceptHandler | ast.match_case):
                    self.block(each.body)
                elif field != "name" and not isinstance(each, ast.AST):
                    label += f" {each!a}"
        return self._note(label, children)

    def _operation(self, op: ast.AST, operands: Iterable[ast.expr]) -> Tree:
        trees = [self._tree(each) for each in operands]
        return self._note(type(op).__name__, trees, in_order=not isinstance(op, IN_ANY_ORDER))

    def _note(self, label: str, children: list[Tree], in_order: bool = True) -> Tree:
        tree = _joined(label, children, in_order)
        self.found += (Shape(number, self._line) for number in dict.fromkeys(tree[1:]))
        return tree


def _names_in(node: ast.AST, use: type = object) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _joined(label: str, children: Sequence[Tree] = (), in_order: bool = True) -> Tree:
    """Hash a node with its children. A tuple of numbers hashes alike in every process."""
    own = crc32(label.encode())
    if not children:
        return (own,) * (DEPTHS + 1)
    below = zip(*children, strict=True)
    levels = [hash((own, *(each if in_order else sorted(each)))) for each in below]
    return (own, *levels[: DEPTHS - 1], levels[-1])


VARIABLE = _joined("variable")
