"""The look that all figures share. It is set on each figure, never in rcParams."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

Labels = tuple[str, str]  # for the x axis and the y axis, each with its unit

# From Okabe and Ito's palette for colour-blind readers. Hatching and labels repeat each cue.
SST_COLOUR = "#009e73"
SSR_COLOUR = "#0072b2"
SSE_COLOUR = "#d55e00"
INK = "#222222"
COLOURS = {"SST": SST_COLOUR, "SSR": SSR_COLOUR, "SSE": SSE_COLOUR}
HATCHES = {"SST": "", "SSR": r"\\", "SSE": "xxx"}

# For groups and rival lines, which must not be taken for a sum of squares.
OTHER_COLOURS = ("#cc79a7", "#b8860b", "#332288", "#777777")
MARKERS = ("o", "^", "s", "D")
DASHES = ("--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)))


def panels(columns: int, rows: int = 1, *, same_scale: bool = True) -> list[Axes]:
    """Make a figure and list its axes in reading order. Shared scales make them comparable."""
    width, height = {1: (5.8, 3.7), 2: (4.2, 3.3)}.get(columns, (10.2 / columns, 3.0))
    _, grid = plt.subplots(
        rows,
        columns,
        figsize=(width * columns, height * rows),
        sharex=same_scale,
        sharey=same_scale,
        squeeze=False,
        layout="constrained",
    )
    return list(grid.flat)


def labelled(ax: Axes | None, x_label: str, y_label: str, title: str = "") -> Axes:
    """Label the given axes, or new ones, and return them."""
    ax = ax or panels(1)[0]
    ax.set(xlabel=x_label, ylabel=y_label)
    ax.set_title(title, fontsize="medium")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def legend(ax: Axes) -> None:
    ax.legend(fontsize="small", framealpha=0.9, edgecolor="none")


def decimal(value: float, places: int = 2) -> str:
    """Write a number for a label, with no trailing zeros, no negative zero and a true minus."""
    settled = round(float(value), 9)  # so that rounding noise never decides a tie
    return f"{round(settled, places):z,.12g}".replace("-", "−")
