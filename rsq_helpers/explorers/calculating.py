"""The line, r, R² and the sums of squares for the reader's own data."""

from textwrap import shorten

import numpy as np

from rsq_helpers.explorers.canvas import Canvas, draw_line, draw_points
from rsq_helpers.explorers.controls import Button, Menu, TextBox
from rsq_helpers.explorers.explorer import Explorer, View
from rsq_helpers.explorers.paste import Points, read_points
from rsq_helpers.plots.style import SSE_COLOUR, SSR_COLOUR, labelled
from rsq_helpers.regression import Fit, correlation, fit
from rsq_helpers.small_tables import four_places

EXAMPLE = "Day, Requests\n1, 2\n2, 4\n3, 5\n4, 9\n"


def calculator(text: str = EXAMPLE) -> Explorer:
    """Type or paste x and y, and get the line, r, R², the sums of squares and two plots."""
    box = TextBox("x and y", text, "One point on each line: x, then y")
    # To a dropdown, None means that nothing is selected, and it shows blank.
    marks = {"work it out": "", "point (1.5)": ".", "comma (1,5)": ","}
    return Explorer(
        "The points with their least-squares line, and the residuals against x.",
        _calculate,
        {"text": box, "decimal_mark": Menu("Decimal mark", "", marks)},
        [Button("Calculate")],
    )


def _calculate(text: str, decimal_mark: str) -> View:
    try:
        points = read_points(text, decimal_mark or None)
        model = fit(points.x, points.y)
    except ValueError as problem:
        return View(b"", str(problem))
    shown = model.table().rows
    line = f"ŷ = {shown['intercept']} + {shown['slope']}x".replace("+ -", "− ").replace(
        "= -", "= −"
    )
    r = four_places(correlation(points.x, points.y)).replace("-", "−")
    reading = (
        f"Read {model.n} points, the first at x = {points.x[0]:.15g}, y = {points.y[0]:.15g}. "
        f"The line is {line}, with r = {r} and R² = {shown['R²']}. "
        f"SST = {shown['SST']}, SSR = {shown['SSR']} and SSE = {shown['SSE']}."
    )
    return View(_plots(points, model, f"R² = {shown['R²']}"), reading)


def _plots(points: Points, model: Fit, title: str) -> bytes:
    # A dollar sign would start matplotlib's mathematics.
    x_label, y_label = (shorten(name, 40).replace("$", r"\$") for name in points.names)
    canvas = Canvas([1, 1])
    plot, residuals = canvas.axes
    labelled(plot, x_label, y_label, title)
    draw_points(plot, model.x, model.y)
    draw_line(plot, model)
    labelled(residuals, x_label, "Residual (units of y)", "What the line leaves")
    # Magnified to fill the axes, the rounding noise of an exact fit would look like a pattern.
    gaps = np.where(abs(model.residuals) > 1e-12 * np.ptp(model.y), model.residuals, 0)
    residuals.axhline(0, color=SSR_COLOUR, linewidth=2)
    residuals.plot(np.repeat(model.x, 3), np.outer(gaps, [0, 1, np.nan]).ravel(), color=SSE_COLOUR)
    draw_points(residuals, model.x, gaps)
    for ax in canvas.axes:
        ax.ticklabel_format(axis="y", scilimits=(-2, 4))  # long labels would leave the picture
    canvas.freeze()
    return canvas.snapshot()
