"""Reading which data a legend gives each name to. Colour is all that ties the two together."""

from collections.abc import Iterator
from typing import Any

import numpy as np


def observe_groups(axes: Any) -> dict[str, list[float]]:
    """Give the least, mean and greatest height for each name that has a colour of its own."""
    legend = axes.get_legend() or next(iter(axes.figure.legends), None)
    if legend is None or axes.name != "rectilinear":
        return {}
    names: dict[bytes, list[str]] = {}
    for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
        for colour in _colours(handle)[:1]:
            names.setdefault(colour.tobytes(), []).append(text.get_text().strip().casefold())
    drawn = list(_heights(axes))
    groups = {}
    for key, (name, *others) in names.items():
        found = [h[np.all(c == np.frombuffer(key), axis=1)] for c, h in drawn]
        heights = np.concatenate([[], *found])
        if not others and len(heights := heights[np.isfinite(heights)]):
            groups[name] = [float(n) for n in (heights.min(), heights.mean(), heights.max())]
    return groups


def _colours(artist: Any) -> Any:
    from matplotlib.colors import to_rgba_array

    read = getattr(artist, "get_facecolor", None) or getattr(artist, "get_color", None)
    return to_rgba_array(read() if read else [])[:, :3]


def _heights(axes: Any) -> Iterator[tuple[Any, Any]]:
    """Yield the colours and heights of each line, set of points and set of bars."""
    from matplotlib.collections import PathCollection
    from matplotlib.container import BarContainer

    found: list[Any] = [(line, line.get_xydata()[:, 1]) for line in axes.lines]
    points: list[Any] = [each for each in axes.collections if isinstance(each, PathCollection)]
    found += [(each, each.get_offsets()[:, 1]) for each in points]
    for bars in (each for each in axes.containers if isinstance(each, BarContainer)):
        is_sideways = bars.orientation == "horizontal"
        lengths = [bar.get_width() if is_sideways else bar.get_height() for bar in bars]
        found += [(bar, [length]) for bar, length in zip(bars, lengths, strict=True) if length]
    for artist, values in found:
        heights: Any = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)
        if len(colours := _colours(artist)):
            yield np.resize(colours, (len(heights), 3)), heights
