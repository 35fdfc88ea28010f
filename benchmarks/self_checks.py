"""Times each self-check in the solved assignment in this folder, as a student would run it."""

import io
import json
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

from IPython.core.interactiveshell import InteractiveShell

if __name__ == "__main__":
    (path,) = Path().glob("*.ipynb")
    shell, times = InteractiveShell.instance(), []
    sys.path.append("")
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            source, start = "".join(cell["source"]), time.perf_counter()
            with redirect_stdout(io.StringIO()):
                shell.run_cell(source).raise_error()
            if "check." in source:
                times.append(1000 * (time.perf_counter() - start))
    print(f"  {path.stem:<16} median {median(times):.1f} ms, slowest {max(times):.0f} ms")
