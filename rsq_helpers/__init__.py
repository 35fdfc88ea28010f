"""The mathematics of the R-squared course: fits, sums of squares and R² itself.

Plots, data sets and explorers are imported by name, as in `from rsq_helpers import plots`.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

# First, and in old syntax: the modules below would fail on an old Python with no explanation.
if sys.version_info < (3, 11):  # noqa: UP036
    raise ImportError(
        f"This course needs Python 3.11 or newer, but this is Python {sys.version.split()[0]}. "
        "Choose a newer kernel, or install a newer Python from python.org and Jupyter with it."
    )

if TYPE_CHECKING:
    from rsq_helpers.coach import review_interpretation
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

__all__ = [
    "Fit",
    "adjusted_r_squared",
    "correlation",
    "fit",
    "r_squared",
    "review_interpretation",
    "sse",
    "ssr",
    "sst",
]


def __getattr__(name: str) -> object:
    """Load each name when it is asked for, since a notebook in another subject gets none."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "coach" if name == "review_interpretation" else "regression"
    return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
