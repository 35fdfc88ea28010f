"""Before Linux 5.19 the sandbox takes any two folders for different disks, and renaming fails."""

import errno
import os
import shutil
from collections.abc import Callable
from functools import wraps
from typing import Any


def copy_between_folders() -> None:
    for name in ("rename", "replace"):
        setattr(os, name, _or_by_copying(getattr(os, name)))


def _or_by_copying(rename: Callable[..., None]) -> Callable[..., None]:
    @wraps(rename)
    def move(src: Any, dst: Any, **kwargs: Any) -> None:
        try:
            rename(src, dst, **kwargs)
        except OSError as error:
            if error.errno != errno.EXDEV or kwargs:
                raise
            if os.path.isdir(src):  # noqa: PTH112
                shutil.copytree(src, dst, symlinks=True)
                shutil.rmtree(src)
            else:
                shutil.copy2(src, dst, follow_symlinks=False)
                os.remove(src)  # noqa: PTH107

    return move
