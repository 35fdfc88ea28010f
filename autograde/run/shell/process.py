"""What a notebook finds in its process: as in a kernel, and the same on every run."""

import builtins
import getpass
import multiprocessing
import os
import random
import secrets
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from IPython.core.error import StdinNotImplementedError

from ..job import SEED

MOST_PROCESSORS = 4  # a pool has a process for each, which on a large machine is over the limit
BASH = None if sys.platform == "win32" else "bash"

_entropy = random.Random(SEED)


def prepare_interpreter() -> None:
    """Does the part that is the same for every notebook, before any library is imported."""
    sys.argv = ["ipykernel_launcher.py", "-f", "kernel.json"]
    processors = min(os.cpu_count() or 1, MOST_PROCESSORS)
    for name in {"cpu_count", "process_cpu_count"} & vars(os).keys():
        setattr(os, name, lambda: processors)
    if sys.platform != "win32":
        # Any other kind of process cannot see the functions that a notebook defines.
        multiprocessing.set_start_method("fork", force=True)
        multiprocessing.set_start_method = partial(multiprocessing.set_start_method, force=True)
    vars(secrets)["randbits"] = _entropy.getrandbits  # NumPy takes its seeds from there


def prepare_process(root: Path, seed: int) -> None:
    os.chdir(root / "work")
    sys.dont_write_bytecode = True  # a module rewritten within the second would keep its old code
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE"), str(root / "home")))
    tempfile.tempdir = str(root / "tmp")
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), tempfile.tempdir))
    if "matplotlib" in sys.modules:  # it has read its caches, which a subprocess could not
        for name in ("MPLCONFIGDIR", "XDG_CACHE_HOME"):
            os.environ.pop(name, None)
        if os.access("matplotlibrc", os.R_OK):
            sys.modules["matplotlib"].rc_file("matplotlibrc", use_default_template=False)
    random.seed(seed)
    if seed != SEED:
        _entropy.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed()
    if sys.platform != "win32":
        os.register_at_fork(after_in_parent=_entropy.random, after_in_child=_seed_child)


def _seed_child() -> None:
    """The parent moves on after each fork, so no two children start alike."""
    _entropy.seed(_entropy.getrandbits(128))
    random.seed(_entropy.getrandbits(128))


def take_the_keyboard_away() -> None:
    """Make `input()` fail, as a kernel does before every cell."""
    builtins.input = getpass.getpass = _no_keyboard


def _no_keyboard(*args: Any, **kwargs: Any) -> NoReturn:
    raise StdinNotImplementedError("input() waits for typing, and nobody types during grading")


def has_children() -> bool:
    if sys.platform == "linux":
        with suppress(ChildProcessError):
            return os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None
    return False
