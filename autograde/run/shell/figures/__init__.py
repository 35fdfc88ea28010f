"""Drawing is the largest cost of grading. These shortcuts give Jupyter's very pixels for less.

matplotlib still does all the drawing. They only save it from doing the same thing again.
"""

from typing import Any

import matplotlib
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure

from .blank import keep_blank_figures
from .extents import measure_quickly
from .fonts import keep_fonts_in_memory
from .layout import remember_layouts
from .picture import lay_out_open_figures, png
from .text import learn_common_labels, remember_text
from .ticks import copy_ticks
from .warning_lines import blame_the_caller

UNTRIED = (3, 12)  # they use private parts of matplotlib, so later versions go without


def draw_figures_quickly(shell: InteractiveShell) -> None:
    if matplotlib.__version_info__ < UNTRIED:
        formatters: Any = shell.display_formatter
        formatters.formatters["image/png"].for_type(Figure, png)
        shell.events.callbacks["post_execute"].insert(0, lay_out_open_figures)
        remember_text()
        remember_layouts()  # second, so that its quicker memory of text is asked first
        copy_ticks()
        measure_quickly()
        blame_the_caller()
    if (3, 11) <= matplotlib.__version_info__ < UNTRIED:  # earlier ones open fonts in another way
        keep_fonts_in_memory()


def start_the_first_figure() -> None:
    """Worth its time only in a process that many shells are forked from."""
    if matplotlib.__version_info__ < UNTRIED:
        keep_blank_figures()
        learn_common_labels()
