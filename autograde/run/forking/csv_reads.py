"""Finding the large CSV files that an assignment's own cells read, for `shell/csv_ahead.py`."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from posixpath import normpath

from ..job import Setup

LEAST_BYTES = 200_000  # a smaller file is parsed in a millisecond or two
# Found by itself, because a cell with a blank or a magic in it does not parse.
CALL = re.compile(r"\bread_csv\((?:[^()]|\([^()]*\))*\)")


def csv_reads(setup: Setup) -> list[tuple[str, str]]:
    """List the large CSV files that the given cells read, each with the `repr` of its options."""
    reads, files = dict.fromkeys(_literal_reads("\n".join(setup.given_cells))), setup.files
    return [(name, options) for name, options in reads if len(files.get(name, b"")) >= LEAST_BYTES]


def _literal_reads(code: str) -> Iterator[tuple[str, str]]:
    for call in CALL.findall(re.sub(r"(?m)^\s*#.*", "", code)):
        with suppress(SyntaxError, TypeError, ValueError):
            match ast.parse(call, mode="eval").body:
                case ast.Call(args=[ast.Constant(str(name))], keywords=keywords):
                    options = {each.arg: ast.literal_eval(each.value) for each in keywords}
                    yield normpath(name), repr(options)
