"""A figure that redraws fast enough to follow a slider."""

from collections.abc import Sequence
from contextvars import ContextVar
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import imsave
from matplotlib.patches import Rectangle
from matplotlib.transforms import offset_copy

from rsq_helpers.plots.style import COLOURS, INK, SSR_COLOUR, labelled
from rsq_helpers.plots.sums import shading
from rsq_helpers.regression import Fit

# Set by a page on a phone, where axes side by side would be too small to read.
is_narrow = ContextVar("is_narrow", default=False)


class Canvas:
    """A canvas has axes side by side. Ticks and labels are slow, so it draws them only once.

    Set up the axes and call `freeze`. For each picture, plot on them as usual and call `snapshot`.
    """

    def __init__(self, widths: Sequence[float]) -> None:
        # Made without pyplot, which would show the figure a second time and keep it alive.
        size = (4.8, 5.2) if is_narrow.get() else (7.6, 3.6)
        self._figure = Figure(figsize=size, dpi=120, facecolor="white")
        self._agg = FigureCanvasAgg(self._figure)
        if is_narrow.get():
            margins = {"left": 0.15, "right": 0.95, "bottom": 0.1, "top": 0.93, "hspace": 0.5}
            heights = [width**0.7 for width in widths]
            grid = self._figure.add_gridspec(len(widths), 1, height_ratios=heights, **margins)
        else:
            margins = {"left": 0.1, "right": 0.98, "bottom": 0.14, "top": 0.91, "wspace": 0.32}
            grid = self._figure.add_gridspec(1, len(widths), width_ratios=widths, **margins)
        self.axes = [self._figure.add_subplot(grid[place]) for place in range(len(widths))]
        for ax in self.axes:
            ax.locator_params(nbins=6, steps=[1, 2, 5, 10])

    def freeze(self) -> None:
        """Keep the limits, and whatever is on the axes now, in every picture."""
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self._figure.bbox)
        self._frozen = {artist for ax in self.axes for artist in ax.get_children()}
        for ax in self.axes:
            ax.autoscale(False)

    def snapshot(self) -> bytes:
        """Make a PNG with everything plotted since the last one, and take that off the axes."""
        self._agg.restore_region(self._background)
        for ax in self.axes:
            added = [artist for artist in ax.get_children() if artist not in self._frozen]
            for artist in sorted(added, key=lambda artist: artist.zorder):
                ax.draw_artist(artist)
                artist.remove()
        png = BytesIO()
        imsave(png, self._agg.buffer_rgba(), format="png", pil_kwargs={"compress_level": 3})
        return png.getvalue()


def headline(ax: Axes, text: str) -> None:
    """Add a title that can change from one picture to the next."""
    above = offset_copy(ax.transAxes, ax.figure.figure, y=6, units="points")
    ax.text(0.5, 1, text, transform=above, ha="center", color=INK)


def draw_points(ax: Axes, x: np.ndarray, y: np.ndarray) -> None:
    ax.plot(x, y, "o", color=INK, markersize=5 if len(x) <= 50 else 3, zorder=3)


def draw_line(ax: Axes, model: Fit) -> None:
    ends = np.array([model.x.min(), model.x.max()])
    ax.plot(ends, model.predict(ends), color=SSR_COLOUR, linewidth=2)


def draw_bar(ax: Axes, name: str, x: float, bottom: float, height: float) -> None:
    """Draw a bar in the colour and hatching of the named sum of squares."""
    ax.add_artist(Rectangle((x - 0.35, bottom), 0.7, height, **shading(name)))


def set_up_shares(ax: Axes) -> None:
    labelled(ax, "", "Share of SST").set(xlim=(-0.5, 1.2), ylim=(0, 1), xticks=[])


def draw_shares(ax: Axes, r2: float) -> None:
    """Draw SST as one bar, split at R² into SSR and SSE."""
    for name, bottom, height in [("SSR", 0, r2), ("SSE", r2, 1 - r2)]:
        draw_bar(ax, name, 0, bottom, height)
        middle = np.clip(bottom + height / 2, 0.04, 0.96)
        ax.text(0.45, middle, name, color=COLOURS[name], va="center")
    headline(ax, f"R² = {r2:.2f}")
