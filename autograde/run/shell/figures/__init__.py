"""Drawing is the largest cost of grading. These shortcuts give Jupyter's very pixels for less.

matplotlib still does all the drawing. They only save it from doing the same thing again.
"""

from .blank import keep_blank_figures
from .extents import join_boxes_at_once, remember_extents
from .fonts import keep_fonts_in_memory
from .layout import (
    remember_fonts,
    remember_layouts,
    remember_text_layout,
    remember_tick_labels,
    remember_ticks,
    share_markers,
)
from .picture import draw_once, skip_the_window
from .text import learn_common_labels, remember_letters, remember_text
from .ticks import copy_ticks
from .warning_lines import blame_the_caller

SHORTCUTS = (
    draw_once,
    skip_the_window,
    remember_text,
    remember_letters,
    remember_layouts,
    remember_ticks,
    remember_tick_labels,
    remember_text_layout,
    remember_fonts,
    share_markers,
    copy_ticks,
    join_boxes_at_once,
    remember_extents,
    blame_the_caller,
    keep_fonts_in_memory,
)
BEFORE_THE_FORK = (keep_blank_figures, learn_common_labels)
