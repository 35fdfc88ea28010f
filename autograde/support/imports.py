"""Which modules some code imports."""

import ast
import re
from collections.abc import Iterable

# Read line by line, because a cell with a blank or a magic in it does not parse.
IMPORT = re.compile(r"^(?:import\s|from\s+\S+\s+import\s)(?:[^\n(]*\([^)]*\))?.*", re.MULTILINE)


def import_statements(code: str, nested: bool = True) -> list[str]:
    """Each without whatever follows it on its line. `nested` takes the indented ones too."""
    statements = []
    for line in IMPORT.findall(re.sub(r"(?m)^[ \t]+", "", code) if nested else code):
        try:
            statements.append(ast.unparse(ast.parse(line).body[0]))
        except (SyntaxError, ValueError):
            continue
    return list(dict.fromkeys(statements))


def imported_by(sources: Iterable[str], nested: bool = True) -> set[str]:
    """Top-level names, so `matplotlib` for `import matplotlib.pyplot as plt`."""
    names = set()
    for statement in import_statements("\n".join(sources), nested):
        match ast.parse(statement).body[0]:
            case ast.Import(aliases):
                names |= {alias.name for alias in aliases}
            case ast.ImportFrom(str(module), _, 0):
                names.add(module)
    return {name.partition(".")[0] for name in names}
