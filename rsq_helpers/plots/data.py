"""Pictures of data: scatter plots, fitted lines, residuals, groups and histograms."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rsq_helpers.plots.alt_text import describe
from rsq_helpers.plots.style import (
    DASHES,
    INK,
    MARKERS,
    OTHER_COLOURS,
    SSE_COLOUR,
    SSR_COLOUR,
    SST_COLOUR,
    Labels,
    decimal,
    labelled,
    legend,
    panels,
)
from rsq_helpers.regression import Fit, fit

_CROWD = 150  # beyond this many points, dots are drawn small and see-through


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, among: int = 0, **style: Any) -> None:
    """Draw points. If they are only some of those in the plot, `among` is the number in all."""
    size, alpha = (14, 0.6) if max(among, np.size(x)) > _CROWD else (26, 1)
    style.setdefault("color", INK)
    ax.scatter(x, y, s=size, alpha=alpha, linewidths=0, zorder=3, **style)
    if np.all(np.asarray(x) % 1 == 0):
        ax.locator_params("x", integer=True)  # there is no day 1.5


def _draw_fit(ax: Axes, model: Fit, **style: Any) -> None:
    if model.x.ndim > 1:
        raise ValueError("Only a fit with one predictor can be drawn. Try plots.residuals instead.")
    reach = model.x if model.has_intercept else np.append(model.x, 0)
    x = np.linspace(reach.min(), reach.max(), 100)
    ax.plot(x, model.predict(x), linewidth=2, zorder=4 if model.n > _CROWD else 2, **style)


def _additions(ax: Axes) -> int:
    """Count the named things on the axes, so that the next can look different."""
    return len(ax.get_legend_handles_labels()[1])


def scatter(
    x: ArrayLike, y: ArrayLike, labels: Labels, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw the points alone."""
    ax = labelled(ax, *labels, title)
    dots(ax, x, y)
    subject = f"Scatter plot of {labels[1]} against {labels[0]}, {np.size(x)} points"
    describe(ax, f"{subject}: {title}." if title else f"{subject}.")
    return ax


def fitted_line(model: Fit, labels: Labels, *, title: str = "", ax: Axes | None = None) -> Axes:
    """Draw the points, and the line or curve that was fitted to them."""
    ax = ax or panels(1)[0]
    _draw_fit(ax, model, color=SSR_COLOUR, label="least squares")
    scatter(model.x, model.y, labels, title=title, ax=ax)
    shape = "is a curve" if model.degree > 1 else f"has slope {decimal(model.slope, 3)}"
    describe(ax, f"The least-squares fit {shape}.")
    return ax


def add_curve(ax: Axes, x: ArrayLike, y: ArrayLike, name: str) -> None:
    """Join up more values, as a named line in a pattern of its own."""
    turn = _additions(ax) % len(DASHES)
    ax.plot(x, y, color=OTHER_COLOURS[turn], linestyle=DASHES[turn], linewidth=2, label=name)
    legend(ax)
    first, last = np.ravel(y)[[0, -1]]
    describe(ax, f"A line marked '{name}' runs from {decimal(first)} to {decimal(last)}.")


def add_mean(ax: Axes, y: ArrayLike) -> None:
    """Draw the flat line that SST is measured from."""
    mean = np.ravel(y).mean()
    ax.axhline(mean, color=SST_COLOUR, linestyle="--", label="mean")
    legend(ax)
    describe(ax, f"A dashed line marks the mean, {decimal(mean)}.")


def add_points(ax: Axes, x: ArrayLike, y: ArrayLike, name: str) -> None:
    """Draw more points, or pick out some that are already there."""
    size, edge = (55, INK) if np.size(x) < 10 else (16, "none")
    ax.scatter(x, y, size, OTHER_COLOURS[0], marker="D", edgecolors=edge, zorder=3, label=name)
    legend(ax)
    describe(ax, f"Diamonds mark {name}.")


def residuals(model: Fit, labels: Labels, *, title: str = "", ax: Axes | None = None) -> Axes:
    """Draw a fit's residuals against its predictor, or its fitted values if it has several."""
    x = model.x if model.x.ndim == 1 else model.fitted
    ax = scatter(x, model.residuals, labels, title=title, ax=ax)
    ax.axhline(0, color=SSR_COLOUR, linewidth=2)
    ax.vlines(x, 0, model.residuals, color=SSE_COLOUR, linewidth=0.5 if model.n > _CROWD else 1.5)
    low, high = decimal(model.residuals.min()), decimal(model.residuals.max())
    describe(ax, f"The residuals run from {low} to {high}.")
    return ax


def groups(
    x: ArrayLike,
    y: ArrayLike,
    group: ArrayLike,
    labels: Labels,
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw each group of points with a marker and a least-squares line of its own."""
    x, y, group = np.ravel(x), np.ravel(y), np.ravel(group)
    ax = labelled(ax, *labels, title)
    describe(ax, f"Scatter plot of {labels[1]} against {labels[0]}, with a line for each group.")
    for index, name in enumerate(np.unique(group)):
        turn, model = index % len(MARKERS), fit(x[group == name], y[group == name])
        colour = OTHER_COLOURS[turn]
        dots(ax, model.x, model.y, len(x), color=colour, marker=MARKERS[turn], label=str(name))
        _draw_fit(ax, model, color=colour)
        describe(ax, f"{name}: slope {decimal(model.slope, 3)}.")
    legend(ax)
    return ax


def histogram(
    values: ArrayLike,
    labels: Labels,
    *,
    bins: int | Sequence[float] = 30,
    marks: Mapping[str, float] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw how a number varies over many samples, with a named vertical line at each mark."""
    values = np.ravel(values)
    ax = labelled(ax, *labels, title)
    ax.hist(values, bins=bins, color="#bbbbbb")
    places = 2 if np.ptp(values) > 0.1 else 4
    low, high = decimal(values.min(), places), decimal(values.max(), places)
    describe(ax, f"Histogram of {labels[0]}: {len(values)} values, from {low} to {high}.")
    for index, (name, value) in enumerate((marks or {}).items()):
        ax.axvline(value, color=INK, linestyle=DASHES[index % len(DASHES)], label=name)
        describe(ax, f"A line at {decimal(value, places)} is marked '{name}'.")
        legend(ax)
    return ax
