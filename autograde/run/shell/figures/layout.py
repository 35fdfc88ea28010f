"""matplotlib works out each axis's ticks and each font many times over for one picture.

While a figure is being laid out or drawn, these remember the answers. Each is remembered by all
that can change meanwhile, and forgotten before the notebook's code goes on.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar

from matplotlib.axis import Axis, XAxis, YAxis
from matplotlib.font_manager import FontManager, FontProperties

F = TypeVar("F", bound=Callable[..., Any])
# Whose answer it is, and what it depends on. An owner keeps only its latest answer.
Key = tuple[Any, Any] | None

_answers: list[dict[Hashable, tuple[Any, Any]]] = []  # empty unless a figure is being worked on


def remembering(function: F) -> F:
    @wraps(function)
    def with_a_memory(*args: Any, **kwargs: Any) -> Any:
        _answers.append(_answers[-1] if _answers else {})
        try:
            return function(*args, **kwargs)
        finally:
            _answers.pop()

    return with_a_memory  # type: ignore[return-value]


def remember_ticks() -> None:
    _remember(Axis, "_update_ticks", _ticks)


def remember_fonts() -> None:
    _remember(FontManager, "_find_fonts_by_props", _font)


def _remember(kind: type, name: str, key_of: Callable[..., Key]) -> None:
    work_out = getattr(kind, name)

    @wraps(work_out)
    def recall(*args: Any, **kwargs: Any) -> Any:
        if not _answers or kwargs or not (key := key_of(*args)):
            return work_out(*args, **kwargs)
        answers, (owner, state) = _answers[-1], key
        known = answers.get((name, owner))
        if known is None or known[0] != state:
            known = answers[name, owner] = state, work_out(*args)
        return known[1]

    setattr(kind, name, recall)


def _ticks(axis: Any) -> Key:
    if type(axis) not in (XAxis, YAxis):  # a subclass may depend on more
        return None
    place = axis.axes.bbox.get_points().tobytes(), axis.axes.viewLim.get_points().tobytes()
    tickers = axis.major.locator, axis.major.formatter, axis.minor.locator, axis.minor.formatter
    return axis, (place, tickers, axis.figure.dpi)


def _font(manager: FontManager, font: Any, *more: Any) -> Key:
    return (hash(font), None) if isinstance(font, FontProperties) and not more else None
