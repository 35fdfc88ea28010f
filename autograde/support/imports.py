"""Finding which modules some code imports."""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

# Read line by line, because a cell with a blank or a magic in it does not parse.
IMPORT = re.compile(
    r"(?:^|;)([ \t]*)((?:import\s|from\s+\S+\s+import\s)(?:[^\n(]*\([^)]*\))?[^;\n]*)", re.MULTILINE
)


def import_statements(code: str, nested: bool = True) -> list[str]:
    """List the code's import statements, each alone. `nested` takes the indented ones too."""
    return list(dict.fromkeys(map(ast.unparse, _imports(code, nested))))


def imported_by(sources: Iterable[str], nested: bool = True) -> set[str]:
    """Return top-level names, so `matplotlib` for `import matplotlib.pyplot as plt`."""
    return {name for name in modules_in(sources, nested) if name and "." not in name}


def modules_in(sources: Iterable[str], nested: bool = True) -> set[str]:
    """Return each name that may be a module: `a`, `a.b` and `a.b.c` for `from a.b import c`."""
    names = (name for code in sources for node in _imports(code, nested) for name in _names(node))
    return {each for name in names for each in accumulate(name.split("."), "{}.{}".format)}


def code_in(name: str, content: bytes) -> list[str]:
    """Return the text of a module, or of each code cell of a notebook."""
    if name.endswith(".py"):
        return [content.decode(errors="replace")]
    with suppress(ValueError, LookupError, TypeError, RecursionError):  # it is damaged
        if name.endswith(".ipynb"):
            cells = json.loads(content)["cells"]
            return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return []


def bound_packages(sources: Iterable[str]) -> set[str]:
    """Return the packages that get a name of their own, as with `import a.b` or `import a as x`."""
    nodes = (node for code in sources for node in _imports(code, True))
    aliases = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
    return {a.name.partition(".")[0] for a in aliases if not (a.asname and "." in a.name)}


@lru_cache(500)  # most cells are the same for the whole class
def _imports(code: str, nested: bool) -> list[ast.stmt]:
    statements: list[ast.stmt] = []
    for indent, line in IMPORT.findall(code) if "import" in code else ():
        with suppress(SyntaxError, ValueError):
            statements += ast.parse(line).body[:1] if nested or not indent else []
    return statements


def _names(node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.Import(aliases):
            yield from (alias.name for alias in aliases)
        case ast.ImportFrom(module, aliases, level):
            start = "." * level + (f"{module}." if module else "")
            yield from (start + alias.name for alias in aliases)
