"""Making an axis's ticks takes a third of a simple figure's time, and all but the first are alike.

So matplotlib makes one more tick, and the rest are copies of that one.
"""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis, XTick, YTick
from matplotlib.cbook import CallbackRegistry
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text


def copy_ticks() -> None:
    for which in ("major", "minor"):
        _copy_in(f"get_{which}_ticks", f"{which}Ticks")


def _copy_in(method: str, attribute: str) -> None:
    get_ticks = getattr(Axis, method)

    @wraps(get_ticks)
    def get_copies(axis: Axis, numticks: int | None = None) -> Any:
        ticks = getattr(axis, attribute)
        if numticks and 0 < len(ticks) < numticks and type(ticks[0]) in (XTick, YTick):
            made = get_ticks(axis, len(ticks) + 1)[-1]
            ticks += [_copy_of(made) for _ in range(numticks - len(ticks))]
        return get_ticks(axis, numticks)

    setattr(Axis, method, get_copies)


def _copy_of(artist: Artist) -> Artist:
    """Copy a tick that nothing has used yet, or a part of one."""
    twin = object.__new__(type(artist))
    twin.__dict__ = {
        name: COPIERS[type(value)](value) if type(value) in COPIERS else value
        for name, value in vars(artist).items()
    }
    return twin


# What matplotlib changes in place. Anything else it replaces, so copies can share it.
COPIERS: dict[type, Callable[[Any], Any]] = {
    **dict.fromkeys((list, dict, np.ndarray, FontProperties), copy),
    **dict.fromkeys((Line2D, Text), _copy_of),
    CallbackRegistry: lambda _: CallbackRegistry(signals=["pchanged"]),
}
