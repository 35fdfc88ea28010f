"""FreeType reads each letter from the font's file, and matplotlib reopens its fonts in a fork.

A font that is held in memory draws three times as fast, and forks can share it.
"""

import io
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager, ft2font


class _FileInMemory(io.BytesIO):
    def __init__(self, path: str, mode: str) -> None:
        with io.FileIO(path) as file:
            super().__init__(file.readall())
        self.name = path  # which a font passes on as its own


@cache
def keep_fonts_in_memory() -> None:
    open_font = vars(font_manager)["_get_font"].__wrapped__

    @lru_cache(64)
    def open_in_memory(*args: Any, **kwargs: Any) -> Any:
        usual = io.open
        io.open = _FileInMemory
        try:
            return open_font(*args, **kwargs)
        finally:
            io.open = usual

    vars(font_manager)["_get_font"] = open_in_memory
