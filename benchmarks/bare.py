"""The floor: graded notebooks' cells under plain `exec` in one warm process, with no isolation,
judge or gradebook. Figures are saved as Jupyter saves them. Prints seconds for each submission."""

import io
import json
import os
import sys
import time
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path
from types import ModuleType

import matplotlib.pyplot as plt


def save_figures() -> None:
    for number in plt.get_fignums():
        plt.figure(number).savefig(io.BytesIO(), format="png", bbox_inches="tight")
    plt.close("all")


def run(folder: Path) -> None:
    for path in sorted(folder.glob("*.ipynb")):
        sys.modules["__main__"] = notebook = ModuleType("__main__")
        with chdir(folder), redirect_stdout(io.StringIO()):
            for cell in json.loads(path.read_bytes())["cells"]:
                if cell["cell_type"] == "code":
                    with suppress(Exception):
                        exec("".join(cell["source"]), vars(notebook))
                    save_figures()


if __name__ == "__main__":
    os.environ["NBGRADER_EXECUTION"] = "autograde"
    plt.switch_backend("agg")
    vars(plt)["show"] = save_figures
    folders = [Path(name) for name in sys.argv[1:]]
    sys.path.append(str(folders[0]))
    sys.dont_write_bytecode = True
    run(folders[0])
    start = time.perf_counter()
    for folder in folders:
        run(folder)
    print((time.perf_counter() - start) / len(folders))
