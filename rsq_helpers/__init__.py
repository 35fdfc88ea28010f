"""The mathematics of the R-squared course: fits, sums of squares and R² itself.

Plots, data sets and explorers are imported by name, as in `from rsq_helpers import plots`,
so that this import needs only NumPy.
"""

from rsq_helpers.regression import (
    Fit,
    adjusted_r_squared,
    correlation,
    fit,
    r_squared,
    sse,
    ssr,
    sst,
)

__all__ = ["Fit", "adjusted_r_squared", "correlation", "fit", "r_squared", "sse", "ssr", "sst"]
