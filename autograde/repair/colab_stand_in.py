"""This file is given as `google.colab` to a notebook that stopped for want of it.

It has only what makes no difference to a mark. Importing any other part still fails.
"""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

HARMLESS = {
    "auth": "authenticate_user",
    "data_table": "enable_dataframe_formatter disable_dataframe_formatter",
    "drive": "mount flush_and_unmount",
    "files": "download view",
    "output": "clear enable_custom_widget_manager disable_custom_widget_manager no_vertical_scroll",
    "patches": "cv2_imshow",
}


class _AnyOfSeveral(dict[str, bytes]):
    def __iter__(self) -> NoReturn:
        raise ImportError("Nobody could choose the files for Colab's files.upload()")

    keys = values = items = __iter__


def upload(*args: Any, **kwargs: Any) -> dict[str, bytes]:
    """Stand in for Colab's upload: what the student chose is among the files handed in."""
    paths = (path for path in Path(__file__).parents[2].iterdir() if path.is_file())
    chosen = (path for path in paths if path.suffix != ".ipynb" and path.name != "timestamp.txt")
    found = {path.name: path.read_bytes() for path in chosen}
    return found if len(found) == 1 else _AnyOfSeveral(found)


for part, names in HARMLESS.items():
    globals()[part] = sys.modules[f"{__name__}.{part}"] = ModuleType(f"{__name__}.{part}")
    vars(globals()[part]).update(dict.fromkeys(names.split(), lambda *args, **kwargs: None))
globals()["files"].upload = upload
