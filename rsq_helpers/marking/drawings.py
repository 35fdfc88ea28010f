"""Plots that must show the same data as the solution's, however either was drawn."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .columns import Pair, matched_rows
from .expected import Expected
from .panels import OUT_OF_VIEW, UNSEEN, Panel, Points, has_line, panels_in, series_showing
from .presentation import other_presentation
from .tolerance import Tolerance, is_whole
from .verdict import Unmarkable, Verdict
from .wording import counted, too_many

FEW_POINTS = 3  # a student may add this many points, for example to mark a mean
MOST_OF_A_LINE = 0.85  # one from edge to edge of the axes is a tenth longer than the data
SHORT_LINE = "A straight line is drawn over only a part of its range."
IN_DOUBT = "The plot shows the right data. {} It is right unless the question asks otherwise."
EPOCH = datetime(1970, 1, 1)  # matplotlib counts days from here


@dataclass(frozen=True, eq=False)
class Drawing(Expected):
    """The figure must have each of these panels. A person decides if only presentation differs."""

    right: list[Panel]
    tolerance: Tolerance = Tolerance()  # noqa: RUF009 (it is frozen); for heights, if stated

    def __post_init__(self) -> None:
        for panel in self.right:
            if panel.has_more or not (len(panel.bars) or panel.marked or _lines_in(panel)):
                raise Unmarkable("The plot is not made of bars, lines and points alone.")

    def compare(self, value: Any) -> Verdict:
        given = panels_in(value)
        unsure = ""
        for right in self.right:
            found = [self._differences(panel, right) for panel in given]
            if not (doubts := [doubt for fault, doubt in found if not fault]):
                return Verdict.earning(0, found[-1][0])
            unsure = unsure or min(doubts, key=len)
        if unsure:
            return replace(Verdict.earning(0, unsure), doubt=IN_DOUBT.format(unsure))
        return Verdict.earning(1)

    def _differences(self, given: Panel, right: Panel) -> tuple[str, str]:
        """Say how the data differs, and how its presentation does."""
        if not len(given.data):
            return "The figure has no bars, lines or points.", ""
        is_hidden = _share_shown(given) < _share_shown(right) / 2
        if len(given.bars) and len(right.bars) and given.is_sideways != right.is_sideways:
            given = _turned(given)
        doubt = other_presentation(given, right)
        given, right = _on_one_scale(given, right)
        is_visible = np.all(right.data[:, right.is_log] > 0, axis=1).any()
        if right.is_log.any() and is_visible and not (len(right.bars) or self.tolerance.is_stated):
            given, right = _logged(given, right.is_log), _logged(right, right.is_log)
        lines = _lines_in(right)
        data = np.vstack([right.data, *([] if len(right.bars) or right.marked else lines)])
        gap = UNSEEN * np.where(np.ptp(data, axis=0) > 0, np.ptp(data, axis=0), np.abs(data[0]))
        gap[0] += abs(given.slack - right.slack)
        if self.tolerance.is_stated:
            heights = int(not right.is_sideways)
            gap[heights] = np.max(self.tolerance.margin(data[:, heights]))
        with np.errstate(all="ignore"):
            fault = (
                self._of_bars(given, right, gap)
                or _of_points(given, right, gap)
                or _of_lines(given, lines, gap, np.ptp(data[:, 0]))
                or (OUT_OF_VIEW if is_hidden else "")
            )
            is_short = not fault and any(_is_short(given, line, data, gap) for line in lines)
        return fault, doubt or SHORT_LINE * is_short

    def _of_bars(self, given: Panel, right: Panel, gap: NDArray[np.float64]) -> str:
        theirs, ours = given.bars, right.bars
        if not len(ours):
            return ""
        if not len(theirs):
            return "The figure has no bars."
        if len(theirs) != len(ours):
            said = f"The figure has too {'many' if len(theirs) > len(ours) else 'few'} bars."
            return f"{said} Check its data, and its bins if it is a histogram."
        lengths = self.tolerance
        if not lengths.is_stated and not is_whole(ours[:, 1]).all():  # counts must be equal
            lengths = Tolerance(atol=UNSEEN * np.abs(ours[:, 1]).max())
        places = Tolerance(atol=min(gap[int(right.is_sideways)], ours[:, 2].min() / 4))
        pairs = [
            Pair(theirs[:, at].tolist(), ours[:, at].tolist(), tolerance)
            for at, tolerance in enumerate([places, lengths])
        ]
        if pairs[0].unequal([np.argsort(bars[:, 0]) for bars in (theirs, ours)]).any():
            return "The bars do not stand at the right values, or do not have the right names."
        count = pairs[1].unequal(matched_rows(pairs, in_this_order=True)).sum()
        return f"The height is wrong for {counted(count, 'bar')}." if count else ""


def _share_shown(panel: Panel) -> float:
    """Return the share of the data that is in view. A bar counts if any of it shows."""
    points = panel.data.copy()
    along, count = int(not panel.is_sideways), len(panel.bars)
    lengths, (low, high) = points[:count, along], panel.view[:, along]
    points[:count, along] = np.clip(
        (low + high) / 2, np.minimum(lengths, 0), np.maximum(lengths, 0)
    )
    return panel.share_in_view(points)


def _turned(panel: Panel) -> Panel:
    return replace(
        panel,
        marked=[series[:, ::-1] for series in panel.marked],
        joined=[series[:, ::-1] for series in panel.joined],
        is_sideways=not panel.is_sideways,
        view=panel.view[:, ::-1],
        names=panel.names[::-1],
        is_log=panel.is_log[::-1],
    )


def _logged(panel: Panel, is_log: NDArray[np.bool_]) -> Panel:
    """Put the points where logarithmic axes show them, so that small values can be told apart."""

    def logged(all_series: list[Points]) -> list[Points]:
        shown = (series[np.all(series[:, is_log] > 0, axis=1)] for series in all_series)
        return [np.log10(series, out=series, where=is_log) for series in shown if len(series)]

    view = np.log10(panel.view, out=panel.view.copy(), where=is_log & (panel.view > 0))
    return replace(panel, marked=logged(panel.marked), joined=logged(panel.joined), view=view)


def _on_one_scale(given: Panel, right: Panel) -> tuple[Panel, Panel]:
    """Move each category to the same place in both panels, whatever order each has them in."""
    for axis in (0, 1):
        theirs, ours = _meanings(given, axis), _meanings(right, axis)
        places = {meaning: at for at, meaning in ours.items() if isinstance(meaning, str)}
        if places and not theirs:
            if not given.names[axis]:  # its categories have no names, so they match none
                given = _moved(given, axis, {0.0: max(ours) + 1})
            continue  # a long axis names only some, so their order must do
        if not ours and right.names[axis]:
            continue
        beyond = max(ours, default=0) + 1
        given, right = (
            _moved(
                panel,
                axis,
                {at: places.get(m, beyond) if isinstance(m, str) else m for at, m in each.items()},
            )
            for panel, each in ((given, theirs), (right, ours))
        )
    return given, right


def _meanings(panel: Panel, axis: int) -> dict[float, float | str]:
    """Map each place on an axis of categories to what it stands for, if all the data has a name."""
    names, places = panel.names[axis], np.unique(panel.data[:, axis])
    if not names or np.abs(places - _nearest(places, list(names))).max() >= 0.5:
        return {}
    meanings = {at: _number_in(text) for at, text in names.items()}
    return dict(names) if None in meanings.values() else meanings  # type: ignore[return-value]


def _number_in(text: str) -> float | None:
    with suppress(ValueError):
        return number if np.isfinite(number := float(text.replace("−", "-"))) else None
    with suppress(ValueError, TypeError):
        return (datetime.fromisoformat(text) - EPOCH) / timedelta(days=1)
    return None


def _nearest(values: NDArray[np.float64], places: list[float]) -> NDArray[np.float64]:
    ordered = np.sort(places)
    return ordered[np.searchsorted((ordered[1:] + ordered[:-1]) / 2, values)]


def _moved(panel: Panel, axis: int, moves: dict[float, float]) -> Panel:
    """Move everything with its nearest place, so that bars side by side share their category."""
    if not moves:
        return panel
    old = sorted(moves)

    def move(rows: NDArray[np.float64], column: int) -> NDArray[np.float64]:
        rows = rows.copy()
        rows[:, column] = np.interp(_nearest(rows[:, column], old), old, [moves[at] for at in old])
        return rows

    return replace(
        panel,
        marked=[move(series, axis) for series in panel.marked],
        joined=[move(series, axis) for series in panel.joined],
        bars=move(panel.bars, 0) if axis == panel.is_sideways else panel.bars,
    )


def _lines_in(panel: Panel) -> list[Points]:
    """List a panel's lines without its error bars, which are short and no wider than a bar."""
    across = int(panel.is_sideways)
    width, height = panel.bars[:, 2].max(initial=0), np.ptp(panel.view[:, 1 - across])
    return [
        line
        for line in panel.joined
        if np.ptp(line[:, across]) > width or np.ptp(line[:, 1 - across]) > 0.99 * height
    ]


def _loose_points(panel: Panel) -> list[Points]:
    """List a panel's markers without those along a line, which are a matter of taste."""
    return [s for s in panel.marked if not any(np.array_equal(s, line) for line in panel.joined)]


def _of_points(given: Panel, right: Panel, gap: NDArray[np.float64]) -> str:
    if not (series := _loose_points(right)):
        return ""
    wanted = np.vstack(series)
    if not given.marked:
        return "The figure has no markers. Draw each observation as a point."
    showing = series_showing(given.marked, wanted, gap)
    others = [s for s in _loose_points(given) if not any(s is each for each in showing)]
    is_whole_set = sum(map(len, showing)) >= len(np.unique(wanted[:, 0] + 1j * wanted[:, 1]))
    if is_whole_set and sum(map(len, others)) <= FEW_POINTS:
        return ""
    if (count := sum(map(len, given.marked))) != len(wanted):
        return f"The figure has {too_many(count, len(wanted), 'point')}."
    return "The markers are not the points that were asked for."


def _of_lines(given: Panel, wanted: list[Points], gap: NDArray[np.float64], width: float) -> str:
    if missing := sum(not _is_drawn(line, given.joined, gap, width) for line in wanted):
        if len(wanted) == 1:
            return "The line is missing or in the wrong place."
        return f"Of the lines that were asked for, it lacks or misplaces {missing}."
    curves = [[c for c in side if not _is_straight(c, gap)] for side in (_lines_in(given), wanted)]
    if curves[1] and not all(any(_is_same(c, w, gap) for w in wanted) for c in curves[0]):
        return "The figure has more lines than were asked for."
    return ""


def _is_drawn(line: Points, joined: list[Points], gap: NDArray[np.float64], width: float) -> bool:
    x, y = line.T
    if np.ptp(x) == 0:
        return any(np.all(np.abs(each[:, 0] - x[0]) <= gap[0]) for each in joined)
    if _is_straight(line, gap):
        slope, intercept = np.polyfit(x, y, 1)
        if has_line(joined, intercept, slope, min(width, np.ptp(x)), gap[1]):
            return True
    return any(_is_same(each, line, gap) for each in joined)


def _is_short(given: Panel, line: Points, data: Points, gap: NDArray[np.float64]) -> bool:
    """Say whether a straight line lacks much of the stretch over which it runs beside the data."""
    x, y = line.T
    low, high = np.clip([x.min(), x.max()], data[:, 0].min(), data[:, 0].max())
    if low == high or not _is_straight(line, gap):
        return False
    slope, intercept = np.polyfit(x, y, 1)
    pieces = (
        each[:, 0]
        for each in given.joined
        if np.all(np.abs(each[:, 1] - intercept - slope * each[:, 0]) <= gap[1])
        or _is_same(each, line, gap)
    )
    drawn = sum(np.ptp(piece.clip(low, high)) for piece in pieces)
    return bool(drawn + gap[0] < MOST_OF_A_LINE * (high - low))


def _is_straight(line: Points, gap: NDArray[np.float64]) -> bool:
    x, y = line.T
    ends = line[[x.argmin(), x.argmax()]]
    return bool(np.ptp(x) == 0 or np.all(np.abs(np.interp(x, *ends.T) - y) <= gap[1] / 100))


def _is_same(given: Points, right: Points, gap: NDArray[np.float64]) -> bool:
    """Say whether two lines have the same corners, or follow one curve through different points."""
    for theirs in (given, given[::-1]):
        if theirs.shape == right.shape and np.all(np.abs(theirs - right) <= gap):
            return True
    theirs, ours = (line if line[0, 0] <= line[-1, 0] else line[::-1] for line in (given, right))
    if any((np.diff(line[:, 0]) < 0).any() for line in (theirs, ours)):
        return False
    return bool(np.all(np.abs(theirs[[0, -1], 0] - ours[[0, -1], 0]) <= gap[0])) and all(
        np.all(np.abs(np.interp(one[:, 0], *other.T) - one[:, 1]) <= gap[1])
        for one, other in ((theirs, ours), (ours, theirs))
    )
