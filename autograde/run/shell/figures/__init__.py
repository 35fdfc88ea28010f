"""Drawing is the largest cost of grading. These shortcuts give Jupyter's very pixels for less.

matplotlib still does all the drawing. They only save it from doing the same thing again.
"""

from .blank import keep_blank_figures
from .fonts import keep_fonts_in_memory
from .layout import remember_fonts, remember_ticks
from .picture import draw_once, skip_the_window
from .text import learn_common_labels, remember_letters, remember_text
from .ticks import copy_ticks

SHORTCUTS = (
    draw_once,
    skip_the_window,
    remember_text,
    remember_letters,
    remember_ticks,
    remember_fonts,
    copy_ticks,
    keep_fonts_in_memory,
)
BEFORE_THE_FORK = (keep_blank_figures, learn_common_labels)
