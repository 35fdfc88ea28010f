"""Code that is run before the fork, because libraries put off work until they are first used."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Loads the fonts, the mathtext parser and the formatters, and fills their caches.
ALWAYS = r"""
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import Markdown

_, axes = plt.subplots()
axes.scatter(np.arange(3), [1, 2, 4], label="points")
axes.plot([0, 2], [1, 4], "o--", label="$R^2$")
axes.axhline(2)
axes.set(xlabel="x", ylabel="y", title="title")
axes.legend()
plt.show()
x = np.random.default_rng(0).normal(size=3)
display(x, x.mean(), np.arange(3), np.polyfit(x, x, 1), [{"a": (1, 2.5)}], Markdown("a"))
np.testing.assert_allclose(x, x)
"""

# By the module that the assignment imports.
WITH = {
    "pandas": r"""
import io, pandas

table = pandas.read_csv(io.StringIO("a,b,c\nx,1,2.5"))
for shown in (table.sort_values("b"), table.describe(), table.groupby("a").b.mean()):
    get_ipython().display_formatter.format(shown)
""",
    "sklearn": r"""
import sys
from sklearn.dummy import DummyRegressor
from sklearn.utils import check_X_y

x, y = [[1.0], [2.0]], [1.0, 3.0]
if pandas := sys.modules.get("pandas"):
    x, y = pandas.DataFrame(x, columns=["x"]), pandas.Series(y)
check_X_y(x, y)
DummyRegressor().fit(x, y).score(x, y)
""",
}


@contextmanager
def unless_it_complains() -> Iterator[None]:
    """Work that fails or warns is left for the notebook, where that will be seen."""
    with suppress(Exception), warnings.catch_warnings(action="error"):
        yield
