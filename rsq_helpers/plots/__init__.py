"""The course's figures. Each takes arrays, labels its axes and writes its own alt text."""

from rsq_helpers.plots.alt_text import describe
from rsq_helpers.plots.style import SSE_COLOUR, SSR_COLOUR, SST_COLOUR, panels
from rsq_helpers.plots.sums import shares, squares, three_squares, triangle

__all__ = [
    "SSE_COLOUR",
    "SSR_COLOUR",
    "SST_COLOUR",
    "describe",
    "panels",
    "shares",
    "squares",
    "three_squares",
    "triangle",
]
