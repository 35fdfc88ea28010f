"""What a check read from one pair of axes, and the geometry that every plot is marked with."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .verdict import Unmarkable

Points = NDArray[np.float64]  # one (x, y) in each row
UNSEEN = 0.01  # a gap below this share of the data's range does not show on the page
AT_ONCE = 500  # points that are compared with all their neighbours in one step
OUT_OF_VIEW = "Most of the data lies outside the limits of the axes, where nobody can see it."
UNREADABLE = "The figure could not be read."


@dataclass(frozen=True, eq=False)
class Panel:
    marked: list[Points]  # series drawn with markers
    joined: list[Points]  # series drawn as lines
    bars: NDArray[np.float64]  # the middle, length and width of each
    is_sideways: bool  # its bars lie along the x axis
    is_stacked: bool  # some of its bars start where others end
    error_bars: NDArray[np.float64]  # the low and the high end of each
    groups: dict[str, NDArray[np.float64]]  # least, mean and greatest height, by name in the legend
    view: NDArray[np.float64]  # the lowest (x, y) that shows, and the highest
    names: tuple[dict[float, str], ...]  # for each axis of categories, the text at each place
    is_log: NDArray[np.bool_]  # whether each axis has a logarithmic scale
    slack: float  # how far across a point may be from its date, where a whole month is one place
    xlabel: str
    ylabel: str
    has_more: bool  # something is drawn that is none of these

    @classmethod
    def read(cls, seen: Any) -> "Panel":
        try:
            marked, joined = (
                [_rows(s, 2) for s in seen[k] if len(s)] for k in ("marked", "joined")
            )
            view = np.array(seen.get("view", [[-np.inf] * 2, [np.inf] * 2]), dtype=float)
            across, up = (
                {float(at): str(text) for at, text in axis} for axis in seen.get("names", ((), ()))
            )
            return cls(
                marked,
                joined,
                _rows(seen.get("bars", ()), 3),
                bool(seen.get("is_sideways")),
                bool(seen.get("is_stacked")),
                _rows(seen.get("error_bars", ()), 2),
                {name: _rows(g, 3).reshape(3) for name, g in seen.get("groups", {}).items()},
                view.reshape(2, 2),
                (across, up),
                np.array(seen.get("is_log", (False, False)), dtype=bool).reshape(2),
                float(seen.get("slack", 0)),
                str(seen["xlabel"]),
                str(seen["ylabel"]),
                bool(seen.get("has_more")),
            )
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
            raise Unmarkable(UNREADABLE) from None

    @property
    def bar_ends(self) -> Points:
        return self.bars[:, 1::-1] if self.is_sideways else self.bars[:, :2]

    @property
    def data(self) -> Points:
        """Gather the bars and markers, or else the lines, which may well run off the page."""
        shown = np.vstack([self.bar_ends, *self.marked])
        return shown if len(shown) else np.vstack([shown, *self.joined])

    def share_in_view(self, points: Points) -> float:
        low, high = self.view
        spare = 1e-9 * (high - low)
        return float(np.mean(np.all((low - spare <= points) & (points <= high + spare), axis=1)))


def _rows(numbers: Any, length: int) -> NDArray[np.float64]:
    rows = np.array(numbers, dtype=float).reshape(-1, length)
    if not np.isfinite(rows).all():
        raise ValueError
    return rows


def panels_in(report: Any) -> list[Panel]:
    if not isinstance(report, list) or not report:
        raise Unmarkable(UNREADABLE)
    return list(map(Panel.read, report))


def series_showing(marked: list[Points], wanted: Points, gap: NDArray[np.float64]) -> list[Points]:
    """List the series that hold only wanted points, if between them they hold every one."""
    pure = [series for series in marked if _are_near(series, wanted, gap)]
    return pure if pure and _are_near(wanted, np.vstack(pure), gap) else []


def _are_near(points: Points, others: Points, gap: NDArray[np.float64]) -> bool:
    """Say whether each of `points` is within `gap` of one of `others`."""
    if len(points) * len(others) <= AT_ONCE**2:
        near = np.all(np.abs(points[:, None] - others) <= gap, axis=2)
        return bool(np.any(near, axis=1).all())
    points, others = _thinned(points, gap), _thinned(others, gap)
    for some in np.array_split(points, len(points) // AT_ONCE + 1):
        first = np.searchsorted(others[:, 0], some[0, 0] - gap[0])
        last = np.searchsorted(others[:, 0], some[-1, 0] + gap[0], side="right")
        across, up = (np.abs(some[:, [n]] - others[first:last, n]) <= gap[n] for n in (0, 1))
        if not (across & up).any(axis=1).all():
            return False
    return True


def _thinned(points: Points, gap: NDArray[np.float64]) -> Points:
    """Keep one point for each patch that is much smaller than the gap, from left to right."""
    patches = np.floor(points / np.where(gap > 0, gap / 3, 1e-9))
    kept = points[np.unique(patches[:, 0] + 1j * patches[:, 1], return_index=True)[1]]
    return kept[np.argsort(kept[:, 0])]


def has_line(
    joined: list[Points], intercept: float, slope: float, width: float, gap: float
) -> bool:
    """Say whether this straight line is drawn across a good part of `width`, perhaps in pieces."""
    pieces = (series.T for series in joined)
    drawn = sum(np.ptp(x) for x, y in pieces if np.all(np.abs(y - intercept - slope * x) <= gap))
    return bool(drawn > width / 4)
