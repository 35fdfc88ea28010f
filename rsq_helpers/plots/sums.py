"""Pictures of the sums of squares: as squares on the data, as a bar, and as a triangle."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Polygon
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import ArrayLike

from rsq_helpers.plots.alt_text import describe
from rsq_helpers.plots.data import add_mean, dots, fitted_line
from rsq_helpers.plots.style import (
    COLOURS,
    HATCHES,
    INK,
    SSR_COLOUR,
    Labels,
    decimal,
    labelled,
    panels,
)
from rsq_helpers.regression import Fit

_GAPS = {"SST": "point to mean", "SSR": "line to mean", "SSE": "point to line"}


class Square(Patch):
    """This patch stands on a vertical gap, and is square whatever the scales of the two axes."""

    def __init__(self, ax: Axes, x: float, ends: tuple[float, float], **style: Any) -> None:
        super().__init__(**style)
        self._host, self._side = ax, [(x, end) for end in sorted(ends)]

    def get_path(self) -> Path:
        return Path.unit_rectangle()

    def get_transform(self) -> Transform:
        (x, bottom), (_, top) = self._host.transData.transform(self._side)
        side, frame = top - bottom, self._host.bbox
        # Opening towards the middle keeps the square inside the frame.
        width = side if x < frame.x0 + frame.width / 2 else -side
        return Affine2D().scale(width, side).translate(x, bottom)


def shading(name: str) -> dict[str, Any]:
    """Give the colour and hatching of a patch that stands for the named sum of squares."""
    colour = COLOURS[name]
    return {"facecolor": to_rgba(colour, 0.2), "edgecolor": colour, "hatch": HATCHES[name]}


def squares(
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels,
    *,
    of: str,
    fitted: ArrayLike | None = None,
    unit: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw the squares that add up to "SST", "SSR" or "SSE". SST needs no fitted values."""
    if of not in _GAPS:
        raise ValueError(f"of={of!r} is not a sum of squares. Choose 'SST', 'SSR' or 'SSE'.")
    if fitted is None and of != "SST":
        raise ValueError(f"{of} is measured from a line. Pass that line's values as fitted=.")
    x, y = np.ravel(x), np.ravel(y)
    mean = np.full(len(y), y.mean())
    line = mean if fitted is None else np.ravel(fitted)
    starts, ends = {"SST": (y, mean), "SSR": (line, mean), "SSE": (y, line)}[of]
    total = f"{of} = {decimal(np.sum((starts - ends) ** 2))} {unit}".strip()

    ax = labelled(ax, *labels, f"{total}\n{_GAPS[of]}")
    for position, start, end in zip(x, starts, ends, strict=True):
        ax.add_artist(Square(ax, position, (start, end), linewidth=0.8, **shading(of)))
    ax.vlines(x, starts, ends, color=COLOURS[of], linewidth=2.2)
    if fitted is not None:
        order = np.argsort(x)
        ax.plot(x[order], line[order], color=SSR_COLOUR, linewidth=2, label="line")
    dots(ax, x, y)
    ax.margins(0.08)
    describe(ax, f"{labels[1]} against {labels[0]}, with a square on each gap from {_GAPS[of]}.")
    describe(ax, f"The areas add up to {total}.")
    add_mean(ax, y)
    return ax


def three_squares(model: Fit, labels: Labels, *, unit: str = "") -> list[Axes]:
    """Draw SST, SSR and SSE side by side, on one scale so that their areas can be compared."""
    return [
        squares(model.x, model.y, labels, of=name, fitted=model.fitted, unit=unit, ax=ax)
        for name, ax in zip(_GAPS, panels(3), strict=True)
    ]


def three_gaps(model: Fit, point: int, labels: Labels, *, ax: Axes | None = None) -> Axes:
    """Draw one point's gap from the mean, split where it crosses the line."""
    ax = fitted_line(model, labels, ax=ax)
    x, y, fitted, mean = model.x[point], model.y[point], model.fitted[point], model.y.mean()
    add_mean(ax, model.y)
    for name, words, ends, side in [
        ("SST", "deviation", (mean, y), -1),
        ("SSR", "fitted part", (mean, fitted), 1),
        ("SSE", "residual", (fitted, y), 1),
    ]:
        beside = x + side * 0.015 * np.ptp(model.x)
        note = f"{words} = {decimal(ends[1] - ends[0])}"
        ax.vlines(beside, *ends, color=COLOURS[name], linewidth=4)
        ax.annotate(
            note,
            (beside, ends[0] + (0.4 if name == "SSR" else 0.8) * (ends[1] - ends[0])),
            (6 * side, 0),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            va="center",
        )
        describe(ax, f"At x = {decimal(x)}, {note}.")
    return ax


def shares(fits: Mapping[str, tuple[float, float]], *, unit: str, ax: Axes | None = None) -> Axes:
    """Draw one bar for each named (SSR, SSE) pair. A bar's whole length is its SST."""
    if ax is None:
        ax = panels(1)[0]
        cast(Figure, ax.figure).set_size_inches(7, 1.2 + 0.6 * len(fits))
    labelled(ax, f"Sum of squares ({unit})", "")
    ssr, sse = np.array(list(fits.values()), dtype=float).T
    ax.barh(list(fits), ssr, height=0.6, label="SSR", **shading("SSR"))
    bars = ax.barh(list(fits), sse, left=ssr, height=0.6, label="SSE", **shading("SSE"))
    notes = [
        f"R² = {decimal(part)}/{decimal(whole)} = {decimal(part / whole)}"
        for part, whole in zip(ssr, ssr + sse, strict=True)
    ]
    ax.bar_label(bars, notes, padding=6)
    ax.set_xlim(0, 1.45 * max(ssr + sse))
    ax.invert_yaxis()
    ax.legend(ncols=2, loc="lower left", bbox_to_anchor=(0, 1), frameon=False)
    describe(ax, "Each bar is a total sum of squares, split into SSR and SSE.")
    for name, note in zip(fits, notes, strict=True):
        describe(ax, f"{name}: {note}.")
    return ax


def triangle(ssr: float, sse: float, *, ax: Axes | None = None) -> Axes:
    """Draw the decomposition as Pythagoras' theorem, with a square on each side of a triangle."""
    if ax is None:
        ax = panels(1)[0]
        cast(Figure, ax.figure).set_size_inches(4.8, 4.8)
    # As complex numbers, so that multiplying by -i turns a side outwards.
    mean, fitted, observed = 0j, complex(np.sqrt(ssr)), complex(np.sqrt(ssr), np.sqrt(sse))
    sides = {"SSR": (mean, fitted), "SSE": (fitted, observed), "SST": (observed, mean)}
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 2}
    for name, (start, end) in sides.items():
        outwards = -1j * (end - start)
        corners = np.array([start, end, end + outwards, start + outwards])
        ax.add_patch(Polygon(np.column_stack([corners.real, corners.imag]), **shading(name)))
        centre, area = corners.mean(), decimal(abs(end - start) ** 2)
        ax.text(centre.real, centre.imag, f"{name}\n{area}", ha="center", va="center", bbox=backing)
    mark = fitted + 0.2 * np.sqrt(min(ssr, sse)) * np.array([-1, -1 + 1j, 1j])
    ax.plot(mark.real, mark.imag, color=INK, linewidth=1)
    for name, corner, shift in [
        ("mean", mean, (-40, -10)),
        ("fitted", fitted, (6, -14)),
        ("observed", observed, (6, 6)),
    ]:
        ax.plot(corner.real, corner.imag, "o", color=INK)
        ax.annotate(name, (corner.real, corner.imag), shift, textcoords="offset points")
    ax.set_aspect("equal")
    ax.set_axis_off()
    describe(
        ax,
        "A right triangle joins the mean, the fitted values and the observed values. The squares "
        f"on its short sides have areas SSR = {decimal(ssr)} and SSE = {decimal(sse)}, and the "
        f"square on its long side has area SST = {decimal(ssr + sse)}.",
    )
    return ax
