"""The wait from pressing "Run this lesson" to the lesson's first figure, on two visits.

    python -m benchmarks.website PYODIDE_FOLDER [--against OTHER_CLONE]

The hosts are on loopback and compress text, so the seconds leave out the network. For a site made
without --pyodide, a second host stands in for that of Pyodide's makers.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from tests.courses import REPO
from tests.site.browser import (
    COMPRESSED,
    PANEL,
    browser_for,
    compress,
    hosted,
    press,
    wait_for_kernel,
)

from .measure import print_header, print_row

LESSON = "03_definition"
CELLS = f"{PANEL}.content.widgets.map(cell => cell.model)"
HAS_FIGURE = "cell => cell.outputs?.toJSON().some(output => output.data?.['image/png'])"


class Cost(NamedTuple):
    megabytes: float
    seconds: float
    processor_seconds: float


def processor_seconds() -> float:
    """Of the browser's processes."""
    total = 0.0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(child.cpu_times()[:4]) if "chrom" in child.name() else 0
    return total


def build(clone: Path, site: Path, pyodide: Path, stand_in: str | None) -> None:
    rsq = [sys.executable, "-m", "autograde"] if clone == REPO else [f"{clone}/.venv/bin/rsq"]
    options = [] if stand_in else ["--pyodide", str(pyodide)]
    command = [*rsq, "site", str(site), *options]
    subprocess.run(command, cwd=clone, check=True, capture_output=True)
    if stand_in:
        path = site / "lite/jupyter-lite.json"
        settings = json.loads(path.read_bytes())
        (kernel,) = settings["jupyter-config-data"]["litePluginSettings"].values()
        kernel.setdefault("pyodideUrl", f"{stand_in}/pyodide.mjs")
        kernel["loadPyodideOptions"]["indexURL"] = f"{stand_in}/"
        path.write_text(json.dumps(settings), encoding="utf-8")
    for path in [*site.rglob("*"), *pyodide.iterdir()]:  # beforehand, as a real host would
        if path.suffix in COMPRESSED:
            compress(path.read_bytes())


def visit(page: Any, host: Any, makers: Any) -> Cost:
    page.goto(f"{host.address}/{LESSON}.html")
    host.sent.clear()
    makers.sent.clear()
    start, used = time.perf_counter(), processor_seconds()
    page.get_by_role("link", name="Run this lesson").click()
    wait_for_kernel(page)
    page.evaluate(f"{CELLS}.forEach(cell => cell.clearExecution?.())")
    press(page, "Run all")
    page.wait_for_function(f"{CELLS}.some({HAS_FIGURE})", polling=100)
    seconds, used = time.perf_counter() - start, processor_seconds() - used
    page.wait_for_function(f"{CELLS}.every(cell => cell.executionState !== 'running')", polling=200)
    return Cost(sum(size for _, size in host.sent + makers.sent) / 1e6, seconds, used)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path)
    parser.add_argument("--against", type=Path, help="a clone of another release, with its .venv")
    parser.add_argument("--rounds", type=int, default=3, help="each with a new browser profile")
    arguments = parser.parse_args()
    pyodide = arguments.pyodide.resolve()
    clones = {"This": REPO} | ({"Other": arguments.against.resolve()} if arguments.against else {})
    print_header("Pyodide from", "Visit", "Release", "Sent", "Time", "Processor time")
    with hosted(pyodide, compresses=True) as makers:
        for source, stand_in in (("The site", None), ("Another host", makers.address)):
            costs: dict[tuple[str, str], list[Cost]] = defaultdict(list)
            with TemporaryDirectory() as sites:
                for name, clone in clones.items():
                    build(clone, Path(sites, name), pyodide, stand_in)
                for name in [*clones] * arguments.rounds:
                    with (
                        hosted(Path(sites, name), compresses=True) as host,
                        browser_for(host.address, makers.address) as browser,
                    ):
                        for which in ("First", "Second"):
                            with browser.new_page() as page:
                                costs[which, name].append(visit(page, host, makers))
            for names, each in sorted(costs.items()):
                sent, seconds, used = map(median, zip(*each, strict=True))
                print_row(source, *names, f"{sent:.1f} MB", f"{seconds:.1f} s", f"{used:.1f} s")


if __name__ == "__main__":
    main()
