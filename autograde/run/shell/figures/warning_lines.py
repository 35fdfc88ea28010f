"""matplotlib blames a warning on the first line outside itself, which must not be one of ours."""

import sys
import warnings
from traceback import walk_stack

from matplotlib import _api

PASSED_OVER = {"matplotlib", "mpl_toolkits", "autograde"}


def blame_the_caller() -> None:
    _api.warn_external = _warn  # type: ignore[assignment]


def _warn(message: str, category: type[Warning] | None = None) -> None:
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe()))
    levels = (at for at, name in enumerate(modules, 1) if name.split(".")[0] not in PASSED_OVER)
    warnings.warn(message, category, next(levels, 1))
