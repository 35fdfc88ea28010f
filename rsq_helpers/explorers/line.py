"""Fit a line by hand and watch its squares."""

import numpy as np

from rsq_helpers.explorers.canvas import Canvas, draw_bar, draw_points, headline
from rsq_helpers.explorers.controls import Checkbox, Slider
from rsq_helpers.explorers.explorer import Explorer, View
from rsq_helpers.plots.style import INK, SSE_COLOUR, SSR_COLOUR, labelled
from rsq_helpers.plots.sums import Square, shading
from rsq_helpers.regression import fit, sse

# Invented so that the sliders can land exactly on the least-squares line.
HOURS = np.linspace(1, 8, 8)
SCORES = np.array([4, 3, 7, 6, 7, 6, 9, 9])
TALLEST_BAR = 70


def move_a_line() -> Explorer:
    """Set a line's intercept and slope, and watch the squared residuals and SSE."""
    best = fit(HOURS, SCORES)
    ends = np.array([0, 9])
    canvas = Canvas([2.6, 1])
    plot, bars = canvas.axes
    labelled(plot, "Study time (hours)", "Quiz score (points)").set(xlim=ends, ylim=(0, 12))
    labelled(bars, "", "Sum of squares (points²)").set(xlim=(-0.5, 1.5), ylim=(0, TALLEST_BAR))
    bars.set_xticks([0, 1], ["your line\n(SSE)", "the mean\n(SST)"])
    draw_bar(bars, "SST", 1, 0, best.sst)
    canvas.freeze()

    def draw(intercept: float, slope: float, show_best: bool) -> View:
        fitted = intercept + slope * HOURS
        error = sse(SCORES, fitted)
        for x, y, y_hat in zip(HOURS, SCORES.tolist(), fitted, strict=True):
            plot.add_artist(Square(plot, x, (y, y_hat), linewidth=0.8, **shading("SSE")))
        plot.vlines(HOURS, SCORES, fitted, color=SSE_COLOUR, linewidth=2.2)
        plot.plot(ends, intercept + slope * ends, color=SSR_COLOUR, linewidth=2)
        draw_points(plot, HOURS, SCORES)
        headline(plot, f"Your line: ŷ = {_equation(intercept, slope)}")
        draw_bar(bars, "SSE", 0, 0, error)
        arrow = " ↑" if error > TALLEST_BAR else ""
        headline(bars, f"SSE = {error:.2f}{arrow}")

        reading = f"Your line has SSE = {error:.2f} points². The mean alone leaves {best.sst:.2f}. "
        if np.isclose(error, best.sse):
            reading += "You have found the least-squares line: no line has a smaller SSE."
        elif show_best:
            reading += (
                f"The dashed least-squares line, ŷ = {_equation(best.intercept, best.slope)}, "
                f"has SSE = {best.sse:.2f}."
            )
        else:
            reading += "Another line has a smaller SSE than yours. Can you find it?"
        if show_best:
            plot.plot(ends, best.predict(ends), "--", color=INK)
            bars.plot([-0.45, 0.45], [best.sse] * 2, "--", color=INK)
        return View(canvas.snapshot(), reading)

    return Explorer(
        "Eight invented quiz scores against study time, with a line and a square on each residual.",
        draw,
        {
            "intercept": Slider("Intercept", 5, 0, 10, 0.1),
            "slope": Slider("Slope", 0.1, -0.5, 1.5, 0.05, places=2),
            "show_best": Checkbox("Show the least-squares line"),
        },
    )


def _equation(intercept: float, slope: float) -> str:
    return (
        f"{round(intercept, 3):g} {'−' if round(slope, 2) < 0 else '+'} {abs(round(slope, 2)):g}x"
    )
