"""How a shell's Python is started."""

import os
import sys
from pathlib import Path

# macOS has `fork`, but its system libraries are not safe across one. RSQ_NO_FORK is for trying
# the other systems' way on Linux.
CAN_FORK = sys.platform == "linux" and not os.environ.get("RSQ_NO_FORK")

# All that a sandboxed shell gets of the instructor's environment: where Python and its caches are.
INHERITED = (
    "HOME",
    "LD_LIBRARY_PATH",
    "MPLCONFIGDIR",
    "OPENBLAS_CORETYPE",
    "PYTHONPATH",
    "TMPDIR",
    "TZ",
    "XDG_CACHE_HOME",
)
FIXED = {
    "USER": "student",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PIP_NO_INDEX": "1",  # a `%pip install` cell ends at once, instead of retrying the network
    "PYTHONBREAKPOINT": "0",
    "JOBLIB_MULTIPROCESSING": "0",  # scikit-learn's n_jobs: its workers need named semaphores
    "MALLOC_ARENA_MAX": "2",  # or each thread reserves 64 MB of the memory limit
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # large arrays get their memory 2 MB at a time
    "MKL_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
PROGRAMS = str(Path(sys.executable).parent)


def command(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", f"{__package__}.{module}"]


def for_a_fork_server() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    path = f"{PROGRAMS}:/usr/local/bin:/usr/bin:/bin"
    return inherited | FIXED | {"PATH": path, "LANG": "C.UTF-8"}


def for_a_fresh_process() -> dict[str, str]:
    """Make a fresh process's variables. It shares matplotlib's cache, which is slow to build."""
    usual = {"MPLCONFIGDIR": str(Path.home() / ".matplotlib")}
    path = os.pathsep.join([PROGRAMS, os.environ.get("PATH", os.defpath)])
    return usual | dict(os.environ) | FIXED | {"PATH": path}
