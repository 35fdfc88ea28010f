"""Practice questions whose answers are numbers. Each docstring is its line in the list of kinds."""

import math

import numpy as np
from numpy.typing import ArrayLike

from rsq_helpers import regression
from rsq_helpers.personal import Draw
from rsq_helpers.practice import calculations
from rsq_helpers.practice.twin import Twin

_A_FIT = "A least-squares fit with an intercept has"


def show(values: ArrayLike) -> str:
    """Write numbers for a sentence or for code, free of rounding noise."""
    return ", ".join(f"{round(value, 9):z.6g}" for value in np.ravel(values))


def as_code(**columns: ArrayLike) -> str:
    """Write data as code that a student can copy into a cell."""
    lines = [f"{name} = np.array([{show(values)}])" for name, values in columns.items()]
    return "\n".join(["", "", "```python", *lines, "```"])


def five_points(draw: Draw) -> regression.Fit:
    """Draw a loose trend for hand work, with a whole mean and fitted values to one place."""
    x = np.arange(1, 6)
    while True:
        slope = draw.one_of([-3, -2, 2, 3])
        y = 12 + slope * (x - 3) + [draw.integer(-3, 3) for _ in x]
        if (
            y.sum() % 5 == 0
            and np.ptp(y)
            and 0.3 < (model := regression.fit(x, y)).r_squared < 0.95
        ):
            return model


def _two_sums(draw: Draw) -> tuple[int, int]:
    """Draw SST and SSE, in a ratio of two decimal places."""
    twentieth = draw.integer(2, 15)
    return 20 * twentieth, draw.integer(1, 16) * twentieth


def _deviations(model: regression.Fit) -> tuple[str, float, float]:
    u, v = model.x - model.x.mean(), model.y - model.y.mean()
    working = (
        f"The means are {show(model.x.mean())} and {show(model.y.mean())}. The deviations of x are "
        f"{show(u)}, and those of y are {show(v)}. So Sxy = {show(u @ v)} and Sxx = {show(u @ u)}."
    )
    return working, u @ v, u @ u


def _scoring(y: np.ndarray, y_hat: np.ndarray) -> str:
    sst, sse = regression.sst(y), regression.sse(y, y_hat)
    return (
        f"The mean of y is {show(y.mean())}, and the squared deviations are "
        f"{show((y - y.mean()) ** 2)}, so SST is {show(sst)}. Observed minus fitted gives "
        f"{show(y - y_hat)}, whose squares add up to an SSE of {show(sse)}. "
        f"So R² is 1 − {show(sse)}/{show(sst)} ≈ {show(1 - sse / sst)}."
    )


def line(draw: Draw) -> Twin:
    """The least-squares line from data"""
    model = five_points(draw)
    working, sxy, sxx = _deviations(model)
    a, b = show(model.intercept), show(model.slope)
    return Twin(
        "Find the least-squares line. Give `[intercept, slope]`, to one decimal place."
        + as_code(x=model.x, y=model.y),
        calculations.line(model.x, model.y),
        f"{working} The slope is {show(sxy)}/{show(sxx)} = {b}, and the intercept is "
        f"{show(model.y.mean())} − ({b}) × {show(model.x.mean())} = {a}.",
        f"answer = [{a}, {b}]",
    )


def residual(draw: Draw) -> Twin:
    """A residual from a line and a point"""
    a, b, x = draw.integer(2, 20), draw.integer(5, 35) / 10, draw.integer(2, 9)
    fitted = a + b * x
    y = round(fitted) + draw.one_of([-4, -3, -2, 2, 3, 4])
    return Twin(
        f"A fitted line is ŷ = {a} + {b}x. Find the residual of the point ({x}, {y}), "
        "to one decimal place.",
        calculations.residual(a, b, x, y),
        f"The fitted value is {a} + {b} × {x} = {show(fitted)}. The residual is observed minus "
        f"fitted: {y} − {show(fitted)} = {show(y - fitted)}.",
        f"answer = {show(y - fitted)}",
    )


def correlation(draw: Draw) -> Twin:
    """r from data"""
    model = five_points(draw)
    working, sxy, sxx = _deviations(model)
    r = show(regression.correlation(model.x, model.y))
    return Twin(
        "Find the correlation r, to three decimal places." + as_code(x=model.x, y=model.y),
        calculations.correlation(model.x, model.y),
        f"{working} The squared deviations of y add up to {show(model.sst)}, so r is "
        f"{show(sxy)}/√({show(sxx)} × {show(model.sst)}) ≈ {r}.",
        f"answer = {r}",
    )


def slope_from_r(draw: Draw) -> Twin:
    """The slope from r and two standard deviations"""
    r = draw.one_of([-1, 1]) * draw.integer(3, 9) / 10
    s_x, s_y = draw.one_of([2, 4, 5]), 2 * draw.integer(3, 12)
    slope = show(r * s_y / s_x)
    return Twin(
        f"The correlation is {r}. The standard deviation of x is {s_x}, and that of y is {s_y}. "
        "Find the least-squares slope, to two decimal places.",
        calculations.slope_from_r(r, s_x, s_y),
        f"The slope is r times the spread of y over the spread of x: {r} × {s_y}/{s_x} = {slope}.",
        f"answer = {slope}",
    )


def r_from_r_squared(draw: Draw) -> Twin:
    """r from R² and the slope"""
    r2, slope = draw.integer(15, 90) / 100, draw.one_of([-1, -1, 1]) * draw.integer(2, 40)
    r = show(math.copysign(math.sqrt(r2), slope))
    return Twin(
        f"{_A_FIT} one predictor, a slope of {slope} and R² = {r2}. Find r, to two decimal places.",
        calculations.r_from_r_squared(r2, slope),
        f"The size of r is √{r2} ≈ {show(math.sqrt(r2))}. It has the slope's sign, so r is {r}.",
        f"answer = {r}",
    )


def ssr_from_sums(draw: Draw) -> Twin:
    """SSR from SST and SSE"""
    sst, sse = _two_sums(draw)
    return Twin(
        f"{_A_FIT} SST = {sst} and SSE = {sse}. Find SSR.",
        calculations.ssr_from_sums(sst, sse),
        f"SSR and SSE add up to SST, so SSR is {sst} − {sse} = {sst - sse}.",
        f"answer = {sst - sse}",
    )


def r_squared_from_sums(draw: Draw) -> Twin:
    """R² from SST and SSE"""
    sst, sse = _two_sums(draw)
    r2 = show(1 - sse / sst)
    return Twin(
        f"{_A_FIT} SST = {sst} and SSE = {sse}. Find R², as a proportion to two decimal places.",
        calculations.r_squared_from_sums(sst, sse),
        f"The residual share is {sse}/{sst} = {show(sse / sst)}, so R² is 1 − {sse}/{sst} = {r2}.",
        f"answer = {r2}",
    )


def residual_share(draw: Draw) -> Twin:
    """The residual share from SSR and SST"""
    sst, sse = _two_sums(draw)
    return Twin(
        f"{_A_FIT} SSR = {sst - sse} and SST = {sst}. What proportion of the variation is left "
        "in the residuals? Give two decimal places.",
        calculations.residual_share(sst - sse, sst),
        f"SSE is {sst} − {sst - sse} = {sse}, so the share is {sse}/{sst} = {show(sse / sst)}.",
        f"answer = {show(sse / sst)}",
    )


def r_squared_from_fitted(draw: Draw) -> Twin:
    """R² from observed and fitted values"""
    model = five_points(draw)
    fitted = model.fitted.round(1)
    return Twin(
        f"{_A_FIT} these observed and fitted values. Find R², to three decimal places."
        + as_code(y=model.y, y_hat=fitted),
        calculations.r_squared_from_fitted(model.y, fitted),
        _scoring(model.y, fitted),
        f"answer = {show(model.r_squared)}",
    )


def residual_size(draw: Draw) -> Twin:
    """The residual size from R², SST and n"""
    (sst, sse), n = _two_sums(draw), draw.integer(5, 20)
    r2, size = show(1 - sse / sst), show(math.sqrt(sse / n))
    return Twin(
        f"{_A_FIT} n = {n}, SST = {sst} min² and R² = {r2}. Find its residual size in minutes, "
        "to two decimal places.",
        calculations.size_from_r_squared(1 - sse / sst, sst, n, decimals=2),
        f"SSE is (1 − {r2}) × {sst} = {sse} min², so the size is √({sse}/{n}) ≈ {size} minutes.",
        f"answer = {size}",
    )


def new_units(draw: Draw) -> Twin:
    """SSE and R² after a change of units"""
    sst, sse = _two_sums(draw)
    old, new, factor = draw.one_of([("cm", "mm", 10), ("weeks", "days", 7), ("hours", "min", 60)])
    r2 = show(1 - sse / sst)
    return Twin(
        f"{_A_FIT} SST = {sst} and SSE = {sse}, with its outcome in {old}. It is fitted again "
        f"with the outcome in {new}. Give the new `[SSE, R²]`, with R² to two decimal places.",
        calculations.new_units(sst, sse, factor),
        f"Every gap is multiplied by {factor}, so SSE becomes {factor}² × {sse} = "
        f"{factor**2 * sse}. SST grows in step, so R² is still 1 − {sse}/{sst} = {r2}.",
        f"answer = [{factor**2 * sse}, {r2}]",
    )


def held_out(draw: Draw) -> Twin:
    """R² on held-out data"""
    y = five_points(draw).y
    predicted = y + draw.integer(1, 5) + [draw.integer(-1, 1) for _ in y]
    return Twin(
        "A model made these predictions for new cases. Find its held-out R² against the test mean, "
        "to two decimal places." + as_code(y=y, predicted=predicted),
        calculations.held_out(y, predicted),
        _scoring(y, predicted),
        f"answer = {show(regression.r_squared(y, predicted))}",
    )


def adjusted(draw: Draw) -> Twin:
    """Adjusted R²"""
    r2, n, p = draw.integer(30, 90) / 100, draw.integer(12, 30), draw.integer(2, 7)
    right = show(regression.adjusted_r_squared(r2, n, p))
    return Twin(
        f"{_A_FIT} {p} predictors, {n} observations and R² = {r2}. Find its adjusted R², "
        "to three decimal places.",
        calculations.adjusted(r2, n, p),
        f"Scale the residual share up by (n − 1)/(n − p − 1): "
        f"1 − (1 − {r2}) × {n - 1}/{n - p - 1} ≈ {right}.",
        f"answer = {right}",
    )


def confounding(draw: Draw) -> Twin:
    """R² with two groups pooled, and within one"""
    x = np.arange(1, 7) + np.repeat([0, draw.integer(1, 4)], 3)
    low = draw.integer(2, 9)
    y = np.tile([low, low + draw.integer(1, 3), low], 2) + np.repeat([0, draw.integer(5, 12)], 3)
    pooled = regression.fit(x, y)
    return Twin(
        "The first three points are one group, and the last three another. Give R² for all six "
        "and R² for the first group alone, as a list, to two decimal places. You may use `fit`, "
        "after `from rsq_helpers import fit`." + as_code(x=x, y=y),
        calculations.pooled_and_within(x, y),
        f"Pooled, SSR is {show(pooled.ssr)} and SST is {show(pooled.sst)}, so R² is "
        f"{show(pooled.r_squared)}. Within a group y rises and falls by the same amount, so the "
        "line is flat and R² is 0. The whole trend comes from the gap between the groups.",
        f"answer = [{show(pooled.r_squared)}, 0]",
    )
