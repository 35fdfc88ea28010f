"""The course's figures. Each labels its axes, writes its own alt text and can draw on an `ax`."""

from rsq_helpers.plots.alt_text import describe
from rsq_helpers.plots.data import (
    add_curve,
    add_mean,
    add_points,
    fitted_line,
    groups,
    histogram,
    residuals,
    scatter,
)
from rsq_helpers.plots.style import SSE_COLOUR, SSR_COLOUR, SST_COLOUR, panels
from rsq_helpers.plots.sums import shares, squares, three_gaps, three_squares, triangle

__all__ = [
    "SSE_COLOUR",
    "SSR_COLOUR",
    "SST_COLOUR",
    "add_curve",
    "add_mean",
    "add_points",
    "describe",
    "fitted_line",
    "groups",
    "histogram",
    "panels",
    "residuals",
    "scatter",
    "shares",
    "squares",
    "three_gaps",
    "three_squares",
    "triangle",
]
