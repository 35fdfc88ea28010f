"""Move one point and watch it make or break R²."""

from typing import Any

import numpy as np

from rsq_helpers.explorers.canvas import (
    Canvas,
    draw_line,
    draw_points,
    draw_shares,
    set_up_shares,
)
from rsq_helpers.explorers.controls import Slider
from rsq_helpers.explorers.explorer import Explorer, View
from rsq_helpers.plots.style import INK, OTHER_COLOURS, SSR_COLOUR, decimal, labelled
from rsq_helpers.regression import fit

# Invented, with a middling R² that one more point can push either way.
X = np.array([1, 1.5, 2.5, 3, 3.5, 4, 5, 5.5, 6.5, 7])
Y = np.array([4.5, 6.5, 4, 7.5, 5.5, 8, 6, 9.5, 7.5, 9.5])
MOVABLE: dict[str, Any] = {
    "marker": "D",
    "markersize": 8,
    "color": OTHER_COLOURS[0],
    "markeredgecolor": INK,
}


def move_an_outlier() -> Explorer:
    """Place one extra point anywhere, and compare the line and R² with and without it."""
    without = fit(X, Y)
    ends = np.array([-0.5, 20.5])
    canvas = Canvas([3.4, 1])
    plot, shares = canvas.axes
    labelled(plot, "x", "y").set(xlim=ends, ylim=(-1, 21))
    handles = [
        *plot.plot([], [], linestyle="", label="your point", **MOVABLE),
        *plot.plot([], [], color=SSR_COLOUR, linewidth=2, label="line with it"),
        *plot.plot(ends, without.predict(ends), "--", color="grey", label="line without it"),
    ]
    plot.legend(
        handles=handles, ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False
    )
    set_up_shares(shares)
    canvas.freeze()

    def draw(x: float, y: float) -> View:
        model = fit([*X, x], [*Y, y])
        draw_line(plot, model)
        draw_points(plot, X, Y)
        plot.plot(x, y, zorder=4, **MOVABLE)
        draw_shares(shares, model.r_squared)
        reading = (
            f"With your point at ({x:g}, {y:g}), R² = {model.r_squared:.2f} and the slope is "
            f"{decimal(model.slope)}. The other ten points alone give {without.r_squared:.2f} "
            f"and a slope of {decimal(without.slope)}."
        )
        return View(canvas.snapshot(), reading)

    return Explorer(
        "Ten invented points and one that moves, with the least-squares line with and without it.",
        draw,
        {"x": Slider("Its x", 15, 0, 20, 0.5), "y": Slider("Its y", 5, 0, 20, 0.5)},
    )
