"""Reading the data off one pair of axes, whether matplotlib, pandas or seaborn drew it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from .legends import observe_groups


def observe_axes(axes: Any) -> dict[str, Any]:
    """Describe the axes for `Panel.read`. Twin axes show as one, so each has the other's data."""
    view = np.sort([axes.get_xlim(), axes.get_ylim()])  # which settles where axhline is
    shares_x, shares_y = (
        group.get_siblings(axes) for group in (axes.get_shared_x_axes(), axes.get_shared_y_axes())
    )
    place = axes.get_position(original=True).bounds
    twins = [
        each
        for each in dict.fromkeys([*shares_x, *shares_y])
        if each.figure is axes.figure and each.get_position(original=True).bounds == place
    ]
    found = _Found()
    for each in filter(lambda each: each.get_visible(), twins):
        found.read(each)
    has_periods = type(axes.xaxis.get_major_formatter()).__name__ == "TimeSeries_DateFormatter"
    period, slack = getattr(axes.xaxis, "freq", None) if has_periods else None, 0.0
    if period:  # pandas numbers the weeks or months, where matplotlib counts days
        view[0] = _first_days(view[0], period)
        slack = max(np.diff(_first_days(np.arange(5), period)).max() - 1, 0)
    xlabels = [each.get_xlabel() for each in (axes, *shares_x)]
    ylabels = [each.get_ylabel() for each in (axes, *shares_y)]
    return {
        "marked": _finite(found.marked, period),
        "joined": _finite(found.joined, period),
        "bars": [float(n) for bar in found.bars if bar[1] and np.isfinite(sum(bar)) for n in bar],
        "is_sideways": found.is_sideways,
        "is_stacked": bool(found.bar_starts & found.bar_ends),
        "error_bars": found.error_bars,
        "groups": observe_groups(axes),
        "view": view.T.tolist(),
        "names": [[] if period else _names(axes.xaxis), _names(axes.yaxis)],
        "is_log": [axes.get_xscale() == "log", axes.get_yscale() == "log"],
        "slack": float(slack),
        "xlabel": next(filter(None, xlabels), axes.figure.get_supxlabel()),
        "ylabel": next(filter(None, ylabels), axes.figure.get_supylabel()),
        "has_more": found.has_more,
    }


class _Found:
    def __init__(self) -> None:
        self.marked: list[Any] = []
        self.joined: list[Any] = []
        self.bars: list[tuple[float, float, float]] = []
        self.bar_starts: set[str] = set()  # but for 0, and rounded
        self.bar_ends: set[str] = set()
        self.error_bars: list[float] = []  # the low and the high end of each
        self.is_sideways = self.has_more = self.has_area = False

    def read(self, axes: Any) -> None:
        from matplotlib.container import BarContainer, ErrorbarContainer

        self.has_more |= bool(axes.images) or axes.name != "rectilinear"
        if axes.name == "3d":
            return
        done: set[Any] = set()
        for group in axes.containers:
            if isinstance(group, BarContainer):
                self._read_bars(group)
                done.update(group)
            elif isinstance(group, ErrorbarContainer):
                self._read_error_bars(group)
                done.update(*group.lines[1:])
        for line in filter(_shows, axes.lines):
            if line not in done:
                self._read_line(line, axes)
        for shape in filter(_shows, [*axes.collections, *axes.patches]):
            if shape not in done:
                self._read_shape(shape, axes)
        if self.has_area and not self.bars:  # a band round a curve is decoration; a violin is not
            self.has_more |= all(map(_is_staircase, self.joined))

    def _read_bars(self, group: Any) -> None:
        self.is_sideways = group.orientation == "horizontal"
        for bar in filter(_shows, group):
            x, y, across, up = bar.get_x(), bar.get_y(), bar.get_width(), bar.get_height()
            start, length, width = (y, across, up) if self.is_sideways else (x, up, across)
            self.bars.append((start + width / 2, length, abs(width)))
            if length:
                base = x if self.is_sideways else y
                self.bar_starts.update([f"{base:.9g}"] if base else [])
                self.bar_ends.add(f"{base + length:.9g}")

    def _read_error_bars(self, group: Any) -> None:
        for lines in filter(_shows, group.lines[2]):
            for ends in lines.get_segments():
                if len(ends) == 2 and np.isfinite(ends).all():
                    self.error_bars += np.sort(ends[:, ends[0] != ends[1]], axis=None)[:2].tolist()

    def _read_line(self, line: Any, axes: Any) -> None:
        to_data = line.get_transform() - axes.transData
        points = to_data.transform(line.get_xydata())
        corners = to_data.transform(line.get_path().vertices)  # a staircase has more
        if str(line.get_marker()).strip().lower() not in ("", "none"):
            self.marked.append(points)
        if line.get_linestyle() != "None" and line.get_linewidth() > 0:
            self.joined.append(corners)
            self.has_more |= len(corners) == 5 and _is_box(corners)

    def _read_shape(self, shape: Any, axes: Any) -> None:
        from matplotlib import collections, patches

        if isinstance(shape, collections.PathCollection):
            self.marked.append(shape.get_offsets())
        elif isinstance(shape, collections.LineCollection):
            self.joined.extend(shape.get_segments())
        elif isinstance(shape, patches.Polygon | patches.StepPatch):
            if shape.get_data_transform() is axes.transData:
                self.bars.extend(_steps(shape.get_path().vertices))
        elif isinstance(shape, collections.PolyCollection):
            self.bars.extend(bar for path in shape.get_paths() for bar in _steps(path.vertices))
            self.has_area = True
        else:
            self.has_more |= isinstance(
                shape, collections.Collection | patches.Wedge | patches.PathPatch
            )


def _shows(artist: Any) -> bool:
    alpha = artist.get_alpha()
    return bool(artist.get_visible() and (alpha is None or np.any(alpha)))


def _is_staircase(corners: Any) -> bool:
    return bool((np.diff(corners, axis=0) == 0).any(axis=1).all())


def _is_box(corners: Any) -> bool:
    return np.array_equal(corners[0], corners[-1]) and _is_staircase(corners)


def _steps(corners: Any) -> Iterator[tuple[float, float, float]]:
    """Yield the bars of a histogram that is drawn as one outline."""
    if _is_staircase(corners):
        for (x, height), (next_x, _) in pairwise(corners):
            if x != next_x:
                yield (x + next_x) / 2, height, abs(next_x - x)


def _names(axis: Any) -> list[list[Any]]:
    """List each place on an axis of categories, with its text."""
    from matplotlib import category, ticker

    formatter = axis.get_major_formatter()
    named = ticker.FixedFormatter | ticker.FuncFormatter | category.StrCategoryFormatter
    is_fixed = isinstance(
        axis.get_major_locator(), ticker.FixedLocator | category.StrCategoryLocator
    )
    if not (is_fixed and isinstance(formatter, named)):
        return []
    places = axis.get_majorticklocs()
    texts = formatter.format_ticks(places)
    return [[float(at), str(text)] for at, text in zip(places, texts, strict=True) if text]


def _finite(all_series: list[Any], period: Any) -> list[list[float]]:
    """Flatten each series to x, y, x, y and so on, and drop the points that are not finite."""
    drawn = (np.ma.filled(series, np.nan).astype(float).reshape(-1, 2) for series in all_series)
    drawn = (series[np.isfinite(series).all(axis=1)] for series in drawn)
    if period:
        drawn = (np.column_stack([_first_days(s[:, 0], period), s[:, 1]]) for s in drawn)
    return [series.ravel().tolist() for series in drawn if len(series)]


def _first_days(numbers: Any, period: Any) -> Any:
    import pandas as pd
    from matplotlib.dates import date2num

    whole = np.rint(numbers).astype(np.int64)
    if getattr(period, "name", period) == "B":  # business days
        return date2num(np.busday_offset(np.datetime64("1970-01-01"), whole))
    return date2num(pd.arrays.PeriodArray(whole, dtype=pd.PeriodDtype(period)).start_time)
