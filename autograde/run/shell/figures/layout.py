"""matplotlib works out each tick, font and label's size many times over for one picture.

While a figure is being laid out or saved, these remember the answers. Each is remembered by all
that can change meanwhile, and forgotten before the notebook's code goes on.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar

from matplotlib.axis import Axis, XAxis, YAxis
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontManager, FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.text import Text

F = TypeVar("F", bound=Callable[..., Any])
# Whose answer it is, and what it depends on. An owner keeps only its latest answer.
Key = tuple[Any, Any] | None

PLAIN: set[type] = {Text, XAxis, YAxis}  # a subclass may depend on more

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


def remember_layouts() -> None:
    for kind, name in ((Figure, "tight_layout"), (FigureCanvasBase, "print_figure")):
        setattr(kind, name, remembering(getattr(kind, name)))


def remember_ticks() -> None:
    _remember(Axis, "_update_ticks", _ticks)


def remember_tick_labels() -> None:
    _remember(Axis, "_get_ticklabel_bboxes", _tick_labels)


def remember_text_layout() -> None:
    _remember(Text, "_get_layout", _text)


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
    if type(axis) not in PLAIN:
        return None
    place = axis.axes.bbox.get_points().tobytes(), axis.axes.viewLim.get_points().tobytes()
    tickers = axis.major.locator, axis.major.formatter, axis.minor.locator, axis.minor.formatter
    return axis, (place, tickers, axis.figure.dpi)


def _tick_labels(axis: Any, ticks: list[Any], renderer: Any = None) -> Key:
    key = _ticks(axis)
    return key and (axis, (key[1], ticks, type(renderer)))


def style_of(text: Any) -> Hashable | None:
    """All that decides its layout, apart from the font. None if its surroundings do too."""
    if type(text) not in PLAIN or text.get_wrap():
        return None
    style = text.get_usetex(), text.get_parse_math(), text._linespacing, text.figure.dpi
    place = text._horizontalalignment, text._verticalalignment, text._multialignment
    return text.get_text(), *style, *place, text.get_rotation_mode(), text.get_rotation()


def _text(text: Any, renderer: Any) -> Key:
    font = hash(text.get_fontproperties())  # which is how matplotlib compares fonts
    return ((style, font, type(renderer)), None) if (style := style_of(text)) else None


def _font(manager: FontManager, font: Any, *more: Any) -> Key:
    return (hash(font), None) if isinstance(font, FontProperties) and not more else None


def share_markers() -> None:
    """Each new tick copies three markers in depth, though a marker's parts are never changed."""
    set_marker = MarkerStyle._set_marker  # type: ignore[attr-defined]

    @wraps(set_marker)
    def set_or_share(self: MarkerStyle, marker: Any) -> None:
        if isinstance(marker, MarkerStyle):
            vars(self).update(vars(marker))
        else:
            set_marker(self, marker)

    MarkerStyle._set_marker = set_or_share  # type: ignore[attr-defined]
