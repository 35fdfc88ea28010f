"""An exercise's blank, and what a student types for it: Python, or words that need no quotes."""

import ast
import re
import textwrap
from collections.abc import Collection
from dataclasses import dataclass

from .names import assigned

# What a phone's keyboard, or a copy from the lesson's text, has in place of Python's signs.
AS_PYTHON = str.maketrans("−–×÷“”‘’\N{NO-BREAK SPACE}", "--*/\"\"'' ")
OPERATOR = re.compile(r"""[(\[{*/+=^:"]""")
COMPUTING = ast.Call | ast.Attribute | ast.Subscript | ast.Constant


@dataclass(frozen=True)
class Blank:
    """Holds a cell that is split at its line `name = ...`."""

    before: list[ast.stmt]
    name: str
    after: list[ast.stmt]

    @classmethod
    def of(cls, cell: list[ast.stmt]) -> "Blank | None":
        for at, statement in enumerate(cell):
            match statement:
                case ast.Assign([ast.Name(name)], ast.Constant(value)) if value is ...:
                    return cls(cell[:at], name, cell[at + 1 :])
        return None

    def with_words(self, typed: str) -> list[ast.stmt]:
        words = re.sub(rf'^{self.name} *= *(?=["“])', "", typed.strip())
        if quoted := re.fullmatch(r'["“]+([^"“”]*)["”]+', words):
            words = quoted[1]
        return [self._setting(ast.Constant(words))]

    def with_python(self, typed: str, known: Collection[str]) -> list[ast.stmt]:
        """Reads Python that may use the `known` names, and raises SyntaxError if it is mistyped."""
        source = textwrap.dedent(typed.translate(AS_PYTHON)).strip()
        try:
            code = ast.parse(source, "your answer").body
        except SyntaxError:
            if OPERATOR.search(source):
                raise
            return self.with_words(source)  # such as "B A" or "70%"
        match code:
            case [ast.Expr(value)] if self._is_letters(value, known):
                return self.with_words(source)
            case _ if self.name in assigned(code):
                return code
            case [*steps, ast.Expr(value)]:
                return [*steps, self._setting(value)]
            case [*_, ast.FunctionDef(name) | ast.Assign([ast.Name(name)])]:
                return [*code, self._setting(ast.Name(name, ast.Load()))]
        raise SyntaxError("its last line should give the answer")

    def _is_letters(self, value: ast.expr, known: Collection[str]) -> bool:
        """A letter is a variable only where this very cell sets it."""
        nodes = list(ast.walk(value))
        variables = assigned(self.before) | {name for name in known if len(name) > 1}
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        return not names & variables and not any(isinstance(node, COMPUTING) for node in nodes)

    def _setting(self, value: ast.expr) -> ast.stmt:
        return ast.Assign([ast.Name(self.name, ast.Store())], value, lineno=1)
