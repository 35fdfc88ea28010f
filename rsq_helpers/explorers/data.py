"""Change how data are made and watch R²."""

import numpy as np

from rsq_helpers.explorers.canvas import (
    Canvas,
    draw_line,
    draw_points,
    draw_shares,
    headline,
    set_up_shares,
)
from rsq_helpers.explorers.controls import Button, Slider
from rsq_helpers.explorers.explorer import Explorer, View
from rsq_helpers.plots.style import decimal, labelled
from rsq_helpers.regression import fit

MOST_POINTS = 200


def change_the_data() -> Explorer:
    """Set the noise, slope, sample size and range of simulated data, and watch R²."""
    rng = np.random.default_rng(1)
    # The sliders reshape the same random draws, so that only what was changed moves.
    places, errors = np.empty((2, MOST_POINTS))

    def resample() -> None:
        places[:] = rng.uniform(-0.5, 0.5, MOST_POINTS)
        errors[:] = rng.normal(size=MOST_POINTS).clip(-3, 3)  # keeps every point in the frame

    resample()
    canvas = Canvas([3.4, 1])
    plot, shares = canvas.axes
    labelled(plot, "x", "y").set(xlim=(-5.3, 5.3), ylim=(-23, 23))
    set_up_shares(shares)
    canvas.freeze()

    def draw(noise: float, slope: float, n: float, x_range: float) -> View:
        x = x_range * places[: round(n)]
        y = round(slope, 1) * x + round(noise, 1) * errors[: round(n)]
        draw_points(plot, x, y)
        if not y.any():
            headline(shares, "R² is undefined")
            reading = "With no slope and no noise every y is the same: SST = 0 and R² is undefined."
            return View(canvas.snapshot(), reading)
        model = fit(x, y)
        draw_line(plot, model)
        headline(plot, f"{model.n} simulated points, fitted slope {decimal(model.slope)}")
        draw_shares(shares, model.r_squared)
        signal = (slope * x_range) ** 2 / 12  # the variance of slope·x, for x spread evenly
        reading = (
            f"R² = {model.r_squared:.2f} in this sample, with SSR = {model.ssr:.1f} and "
            f"SSE = {model.sse:.1f}. A very large sample made the same way would give about "
            f"{signal / (signal + noise**2):.2f}."
        )
        return View(canvas.snapshot(), reading)

    return Explorer(
        "Simulated points with their least-squares line, and SST as a bar split into SSR and SSE.",
        draw,
        {
            "noise": Slider("Noise (SD)", 3, 0, 4, 0.1),
            "slope": Slider("True slope", 1.5, -2, 2, 0.1),
            "n": Slider("Points (n)", 40, 3, MOST_POINTS, 1, places=0),
            "x_range": Slider("Range of x", 10, 0.5, 10, 0.5),
        },
        [Button("New sample", resample)],
    )
