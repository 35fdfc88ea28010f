"""Turning a short cell into code takes longer than running it. These do it for less."""

import ast
import re
from collections.abc import Iterable
from types import CodeType
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.inputtransformer2 import TransformerManager

from .first_uses import unless_it_complains

MAY_BE_CHANGED = re.compile(
    r"""^[\ \t\\]*(?:[%!,;/>]|In\ \[|\[(?:nav|ins)\]|\.\.\.)  # an escape, or a pasted prompt
    | =[\s\\]*[%!] | \?                                   # an assigned magic, or help
    | \A\s | ^[^\S\n]+$ | [^\S\n\ \t]                     # space that IPython tidies
    """,
    re.MULTILINE | re.VERBOSE,
)


class Transformer(TransformerManager):
    """Most cells plainly have none of IPython's own syntax."""

    def __init__(self) -> None:
        super().__init__()
        self._usual_steps = self._steps()

    def transform_cell(self, cell: str) -> str:
        if MAY_BE_CHANGED.search(cell) or self._steps() != self._usual_steps:
            return super().transform_cell(cell)
        return cell if cell.endswith("\n") else f"{cell}\n"

    def _steps(self) -> list[Any]:
        return [*self.cleanup_transforms, *self.line_transforms, *self.token_transformers]


class Compiler(CachingCompiler):
    """Most cells are the assignment's own, which are compiled before the fork."""

    def __init__(self, shell: Any) -> None:
        super().__init__()
        self._shell = shell
        self._trees: dict[tuple[str, int], ast.Module] = {}  # by cell and flags
        self._codes: dict[tuple[ast.stmt, str, int], CodeType] = {}  # by statement, mode and flags

    def learn(self, cells: Iterable[str]) -> None:
        """IPython compiles each statement alone, and a last expression so that it is shown."""
        for source in cells:
            with unless_it_complains():
                cell = self._shell.input_transformer_manager.transform_cell(source)
                self._trees[cell, self.flags] = tree = ast.parse(cell)
                flags = self.flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
                for node in tree.body if "__future__" not in cell else ():
                    is_shown = node is tree.body[-1] and isinstance(node, ast.Expr)
                    alone = ast.Interactive([node]) if is_shown else ast.Module([node], [])
                    mode = "single" if is_shown else "exec"
                    self._codes[node, mode, flags] = compile(alone, "", mode, flags, True)

    def ast_parse(self, source: str, filename: str = "<unknown>", symbol: str = "exec") -> Any:
        is_plain = symbol == "exec" and not self._shell.ast_transformers
        known = self._trees.pop((source, self.flags), None) if is_plain else None
        return known or super().ast_parse(source, filename, symbol)

    def __call__(self, source: Any, filename: str, symbol: str, **options: Any) -> Any:
        statements = getattr(source, "body", None)
        is_alone = isinstance(statements, list) and len(statements) == 1
        if is_alone and (code := self._codes.pop((source.body[0], symbol, self.flags), None)):
            return _named(code, filename)
        return super().__call__(source, filename, symbol, **options)


def _named(code: CodeType, filename: str) -> CodeType:
    parts = [_named(each, filename) if type(each) is CodeType else each for each in code.co_consts]
    return code.replace(co_filename=filename, co_consts=tuple(parts))
