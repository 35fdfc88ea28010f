"""What a notebook finds in its process: as in a kernel, and the same on every run."""

import asyncio
import builtins
import getpass
import os
import random
import sys
from collections.abc import Coroutine
from typing import Any, NoReturn

import numpy as np
from IPython.core.async_helpers import get_asyncio_loop

MOST_PROCESSORS = 4  # a pool has a process for each, which on a large machine is over the limit


def prepare_process() -> None:
    sys.argv = ["ipykernel_launcher.py", "-f", "kernel.json"]
    sys.dont_write_bytecode = True  # a module rewritten within the second would keep its old code
    builtins.input = getpass.getpass = _no_keyboard
    processors = min(os.cpu_count() or 1, MOST_PROCESSORS)
    os.cpu_count = lambda: processors
    asyncio._set_running_loop(get_asyncio_loop())  # so that any cell can start a task

    random.seed(0)
    np.random.seed(0)
    vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits  # for default_rng()


def await_cell(cell: Coroutine[Any, Any, Any]) -> Any:
    """The loop seems to run all the time, but turns only while a cell awaits."""
    loop = get_asyncio_loop()
    asyncio._set_running_loop(None)
    try:
        return loop.run_until_complete(cell)
    finally:
        asyncio._set_running_loop(loop)


def _no_keyboard(*args: Any, **kwargs: Any) -> NoReturn:
    raise EOFError("input() waits for typing, and nobody types while a notebook is graded")
