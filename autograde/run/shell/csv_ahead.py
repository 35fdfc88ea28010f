"""A large CSV file that the assignment reads is parsed once, before the fork.

A notebook is given that table if it asks pandas for the same bytes with the same options.
"""

import ast
import mmap
import sys
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any
from zlib import crc32

from .first_uses import unless_it_complains

UNSEEN = "<rsq>"  # a file name that tracebacks leave out


def read_tables_ahead(folder: Path, reads: list[tuple[str, str]]) -> None:
    """Each read is the name of a file in `folder`, and the `repr` of its options."""
    pandas: Any = sys.modules.get("pandas")
    if not (pandas and reads):
        return
    read_csv, tables = pandas.read_csv, {}

    def key(path: Path, options: dict[str, Any]) -> tuple[object, ...]:
        """Gather all that decides what table a read gives."""
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as content:
            settings = [pandas.options.d[group] for group in ("mode", "future")]
            return path.name, len(content), crc32(content), repr([options, settings])

    for name, written in reads:
        with unless_it_complains():
            options = ast.literal_eval(written)
            if isinstance(table := read_csv(folder / name, **options), pandas.DataFrame):
                tables[key(folder / name, options)] = table
    names = {name for name, *_ in tables}

    def read_or_hand_over(*args: Any, **options: Any) -> Any:
        if len(args) == 1 and isinstance(args[0], str | Path) and Path(args[0]).name in names:
            with suppress(KeyError, OSError, ValueError):
                return tables.pop(key(Path(args[0]), options))
        return read_csv(*args, **options)

    # pandas blames a warning on the first line outside its own folder.
    inside = str(Path(pandas.__file__).with_name(UNSEEN))
    read_or_hand_over.__code__ = read_or_hand_over.__code__.replace(co_filename=inside)
    pandas.read_csv = wraps(read_csv)(read_or_hand_over)
