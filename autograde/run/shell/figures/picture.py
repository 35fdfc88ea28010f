"""Jupyter draws a figure three times for one picture. Most figures need only the last."""

import struct
from base64 import b64encode
from contextlib import suppress
from typing import Any

import matplotlib
import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from isal import isal_zlib
from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import PlaceHolderLayoutEngine
from matplotlib_inline.config import InlineBackend

from .layout import remembering

INCHES_IN_A_METRE = 1 / 0.0254


def draw_once() -> None:
    formatters: Any = InteractiveShell.instance().display_formatter
    formatters.formatters["image/png"].for_type(Figure, png)


def skip_the_window() -> None:
    InteractiveShell.instance().events.callbacks["post_execute"].insert(0, lay_out_open_figures)


@remembering
def lay_out_open_figures() -> None:
    """Move things into place, as pyplot's drawing for a window would after each cell."""
    if not (Gcf.figs and matplotlib.is_interactive() and InlineBackend.instance().close_figures):
        return
    for figure in (manager.canvas.figure for manager in Gcf.get_all_fig_managers()):
        with suppress(Exception):  # pyplot will try too, and report it
            if figure.stale and not _is_in_place(figure):
                figure.draw_without_rendering()
            figure.stale = False


@remembering
def png(figure: Figure) -> str | None:
    """Draw the figure as IPython's `print_figure` would."""
    if not figure.axes and not figure.lines:
        return None
    picture, engine = _Picture(figure.dpi), figure.get_layout_engine()
    try:
        if isinstance(engine, PlaceHolderLayoutEngine):  # tight_layout() leaves it; it does nothing
            vars(figure)["_layout_engine"] = None
        figure.canvas.print_figure(
            picture,  # type: ignore[arg-type]
            format="raw",
            facecolor=figure.get_facecolor(),
            edgecolor=figure.get_edgecolor(),
            dpi=figure.dpi,
            bbox_inches=_bounds(figure),
        )
    finally:
        vars(figure)["_layout_engine"] = engine
    return b64encode(picture.png).decode()


def _bounds(figure: Figure) -> Any:
    """Find the "tight" bounds, for which matplotlib would draw the whole figure once more."""
    if not _is_in_place(figure):
        return "tight"
    renderer = RendererAgg(1, 1, figure.dpi)
    figure._get_draw_artists(renderer)  # type: ignore[attr-defined]  # gives axes their shapes
    return figure.get_tightbbox(renderer).padded(matplotlib.rcParams["savefig.pad_inches"])


def _is_in_place(figure: Figure) -> bool:
    """Ordinary axes with no layout engine are already where drawing would put them."""
    engine = figure.get_layout_engine()
    return (
        (engine is None or isinstance(engine, PlaceHolderLayoutEngine))
        and {axes.name for axes in figure.axes} == {"rectilinear"}
        and not (figure.subfigs or figure.canvas.callbacks.callbacks.get("draw_event"))
    )


class _Picture:
    """A file that makes a PNG of the pixels written to it. Pillow would spend many times as
    long, with slower compression and filters that gain nothing on a chart."""

    def __init__(self, dpi: float) -> None:
        self._density = round(dpi * INCHES_IN_A_METRE)
        self.png = b""

    def write(self, pixels: memoryview) -> None:
        height, width, _ = pixels.shape or ()
        rows = np.zeros((height, 1 + 4 * width), np.uint8)  # each starts with 0, for no filter
        rows[:, 1:] = np.asarray(pixels).reshape(height, -1)
        chunks = {
            b"IHDR": struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0),  # 8 bits each of RGBA
            b"pHYs": struct.pack(">IIB", self._density, self._density, 1),
            b"IDAT": isal_zlib.compress(rows.data),
            b"IEND": b"",
        }
        self.png = b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(f">I4s{len(data)}sI", len(data), kind, data, isal_zlib.crc32(kind + data))
            for kind, data in chunks.items()
        )

    def seek(self, *args: Any) -> None:
        """matplotlib tells a file from a name by whether it has this method."""
