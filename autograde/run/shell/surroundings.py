"""What a notebook finds in its process: as in a kernel, and the same on every run."""

import builtins
import getpass
import multiprocessing
import os
import random
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

MOST_PROCESSORS = 4  # a pool has a process for each, which on a large machine is over the limit
BASH = None if sys.platform == "win32" else "bash"


def prepare_interpreter() -> None:
    """The part that is the same for every notebook."""
    sys.argv = ["ipykernel_launcher.py", "-f", "kernel.json"]
    sys.dont_write_bytecode = True  # a module rewritten within the second would keep its old code
    builtins.input = getpass.getpass = _no_keyboard
    processors = min(os.cpu_count() or 1, MOST_PROCESSORS)
    for name in {"cpu_count", "process_cpu_count"} & vars(os).keys():
        setattr(os, name, lambda: processors)
    if sys.platform != "win32":
        # Any other kind of process cannot see the functions that a notebook defines.
        multiprocessing.set_start_method("fork", force=True)
        multiprocessing.set_start_method = partial(multiprocessing.set_start_method, force=True)
    for name, module in sys.modules.items():  # %autoreload would try to read the grader's files
        if name.partition(".")[0] in ("autograde", "__mp_main__"):
            vars(module).pop("__file__", None)
    np.random.seed(0)
    vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits  # for default_rng()


def prepare_process(root: Path) -> None:
    os.chdir(root / "work")
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE"), str(root / "home")))
    tempfile.tempdir = str(root / "tmp")
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), tempfile.tempdir))
    if "matplotlib" in sys.modules:  # it has read its caches, which a subprocess could not
        for name in ("MPLCONFIGDIR", "XDG_CACHE_HOME"):
            os.environ.pop(name, None)
        if os.access("matplotlibrc", os.R_OK):
            sys.modules["matplotlib"].rc_file("matplotlibrc", use_default_template=False)
    random.seed(0)  # a fork seeds it afresh


def has_children() -> bool:
    if sys.platform == "linux":
        with suppress(ChildProcessError):
            return os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None
    return False


def _no_keyboard(*args: Any, **kwargs: Any) -> NoReturn:
    raise EOFError("input() waits for typing, and nobody types while a notebook is graded")
