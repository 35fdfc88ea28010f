"""Finding the figures that answer a question."""

import sys
from collections import deque
from functools import cache, wraps
from typing import TYPE_CHECKING, Any

from .. import changed_id
from ..marking import Outcome
from ..marking.panels import OUT_OF_VIEW, Panel
from ..marking.verdict import Unmarkable
from .axes import observe_axes
from .session import MARKDOWN

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_FIGURES = 100  # kept for one question

_figures: dict[str, deque["Figure"]] = {}  # the question being answered comes last


def watch_figures(name: str) -> None:
    """Count the figures drawn from now on as the answer to `name`."""
    _keep_new_figures()
    _figures.pop(name, None)
    _figures[name] = deque(maxlen=MOST_FIGURES)


@cache
def _keep_new_figures() -> None:
    """Jupyter closes a figure when its cell ends, so hold on to each one as pyplot makes it."""
    import matplotlib.pyplot as plt

    make = plt.new_figure_manager

    @wraps(make)
    def make_and_keep(*args: Any, **kwargs: Any) -> Any:
        manager = make(*args, **kwargs)
        for name in list(_figures)[-1:]:
            _figures[name].append(manager.canvas.figure)
            changed_id.answered_by_this_cell(name)
        return manager

    plt.new_figure_manager = make_and_keep


def is_watched(name: str) -> bool:
    return name in _figures


def figures_in(value: Any) -> list["Figure"]:
    """Find the figure of whatever a plotting call returns: axes, lines, bars or seaborn's grid."""
    artist = getattr(sys.modules.get("matplotlib.artist"), "Artist", None)
    if artist is None:
        return []
    if isinstance(value, artist):
        return [value.figure.figure] if value.figure else []
    if type(value).__module__.startswith("seaborn"):
        return figures_in(getattr(value, "figure", None))
    holds_objects = getattr(value, "dtype", None) == "O" and hasattr(value, "flat")
    items = (
        value.flat[:1] if holds_objects else value[-1:] if isinstance(value, list | tuple) else ()
    )
    return figures_in(items[0]) if len(items) and items[0] is not value else []


def observe_figures(name: str, value: Any = None) -> list[dict[str, Any]]:
    """Describe each panel that has data, in the figure of `value` or else in those watched."""
    figures = figures_in(value) or list(_figures.get(name, ()))
    all_axes = (axes for figure in figures for axes in figure.axes)
    panels = [observe_axes(axes) for axes in all_axes if axes.get_label() != "<colorbar>"]
    return [p for p in panels if any(p[kind] for kind in ("marked", "joined", "bars", "has_more"))]


def require_figure(panels: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if not panels:
        raise Unmarkable(
            "No figure was seen. Run the watch_figures cell, then your cell, then this check. "
            + MARKDOWN,
            Outcome.UNATTEMPTED,
        )
    return panels


def require_in_view(panel: Panel) -> None:
    if not len(panel.bars) and len(panel.data) and not panel.share_in_view(panel.data):
        raise Unmarkable(OUT_OF_VIEW)
