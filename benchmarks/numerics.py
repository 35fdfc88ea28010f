"""What students wait for: `fit`, `import rsq_helpers`, the explorers and the self-checks."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

import ipywidgets as widgets
import numpy as np
import statsmodels.api as sm

from rsq_helpers import explorers, fit


def milliseconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - start)


def compare_fits(n: int, repeats: int) -> None:
    rng = np.random.default_rng(0)
    x = rng.normal(size=n)
    y = 1 + 2 * x + rng.normal(size=n)
    design = sm.add_constant(x)  # outside the timing, which favours statsmodels

    def ours() -> list[float]:
        model = fit(x, y)
        return [*model.coefficients, model.r_squared]

    def theirs() -> list[float]:
        model = sm.OLS(y, design).fit()
        return [*model.params, model.rsquared]

    if not all(map(math.isclose, ours(), theirs())):
        raise SystemExit(f"The fits disagree: {ours()} and {theirs()}")
    # Taking turns gives both the same share of any other load on the machine.
    turns = [(milliseconds(ours), milliseconds(theirs)) for _ in range(repeats)]
    mine, other = map(median, zip(*turns, strict=True))
    print(f"  n = {n:>9,}: fit {mine:.3f} ms, statsmodels {other:.3f} ms, {other / mine:.1f}x")


def time_import() -> None:
    script = (
        "import numpy, time; start = time.perf_counter(); import rsq_helpers; "
        "print(1000 * (time.perf_counter() - start))"
    )
    runs = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(7)]
    print(f"import rsq_helpers, after NumPy: {median(runs):.0f} ms")


def time_explorer(name: str) -> None:
    """Change each control in turn, as a message from the browser would."""
    explorer = getattr(explorers, name)().widget
    times = []
    for control in explorer.controls.values():
        if isinstance(control, widgets.FloatSlider):
            values = list(np.linspace(control.min, control.max, 20))
        elif isinstance(control, widgets.Textarea):
            rows = [f"{x}\t{y}" for x, y in zip(range(100), cycle([3, 1, 4]))]
            values = ["\n".join(rows[first:]) for first in range(20)]
        else:
            continue
        times += [milliseconds(partial(setattr, control, "value", value)) for value in values]
    print(f"  {name:<16} median {median(times):.0f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    print("A line's coefficients and R² (medians):")
    compare_fits(100, repeats=2000)
    compare_fits(10**6, repeats=15)
    time_import()
    print("From a changed control to the new picture, in the kernel:")
    for name in explorers.__all__:
        time_explorer(name)
    print("Self-checks:", flush=True)
    here, env = Path(__file__).parent, os.environ | {"MPLBACKEND": "agg"}
    for folder in sorted(here.parent.glob("source/ps*/")):
        command = [sys.executable, "-B", "-W", "ignore", str(here / "self_checks.py")]
        subprocess.run(command, cwd=folder, env=env, check=True)
