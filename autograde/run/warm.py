"""Doing once, in the fork server, what every notebook would otherwise do for itself."""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

from traitlets.config import Config

from .figures import draw_figures_quickly
from .shell import Shell

# Loads the fonts, the mathtext parser and the image encoder, and fills their caches.
REHEARSAL = r"""
import matplotlib.pyplot as plt
import numpy as np

_, axes = plt.subplots()
axes.scatter(np.arange(3), [1, 2, 4], label="points")
axes.plot([0, 2], [1, 4], "o--", label="$R^2$")
axes.axhline(2)
axes.set(xlabel="x", ylabel="y", title="title")
axes.legend()
plt.show()
np.random.default_rng(0).normal(size=3).mean()
"""


def warm_shell(home: Path) -> Shell:
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"display_page": True})
    shell = Shell.instance(config=config, ipython_dir=str(home))
    for module in ("rsq_helpers.check", "numpy.testing"):
        import_module(module)
    shell.run_cell("1 / 0")
    shell.run_cell(REHEARSAL).raise_error()
    draw_figures_quickly(shell)  # after the first figure, which sets up the usual way
    shell.reset(new_session=False)
    shell.user_ns.update(vars(ModuleType("__main__")))  # resetting drops `__spec__` and the like
    shell.execution_count = 1
    return shell


def warm_imports(statements: list[str]) -> None:
    for statement in statements:
        with suppress(Exception):  # it fails again in the notebook, where that is reported
            exec(statement, {})
    sys.path.append("")  # last, so that a submission's files shadow nothing
