"""Least-squares fits and the sums of squares that describe them."""

from rsq_helpers.regression.model import Fit, fit
from rsq_helpers.regression.sums import adjusted_r_squared, correlation, r_squared, sse, ssr, sst

__all__ = ["Fit", "adjusted_r_squared", "correlation", "fit", "r_squared", "sse", "ssr", "sst"]
