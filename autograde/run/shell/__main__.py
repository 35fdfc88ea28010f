"""A shell in a process of its own, for `fresh`.

Its standard input brings the setup, then the scratch folder and the seed, then cells. An empty line
there interrupts the cell, and its end ends the process. Its standard output is the channel.
"""

import gc
import json
import os
import queue
import signal
import sys
import tempfile
import threading
from pathlib import Path
from typing import BinaryIO

from ...support.limits import Limits
from . import warm


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    gc.disable()
    setup = json.loads(requests.readline())
    shell = warm.new_shell(Path(tempfile.gettempdir(), "rsq-ipython"))
    if setup["shortcuts"]:
        warm.load(shell, setup["imports"])
        if "matplotlib.pyplot" in sys.modules:
            warm.draw_quickly(shell)
    warm.finish(shell, setup)
    if request := requests.readline():
        cells: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=[requests, cells], daemon=True).start()
        root, seed = json.loads(request)
        shell.serve(iter(cells.get, b""), replies, Path(root), seed, Limits(**setup["limits"]))


def _listen(requests: BinaryIO, cells: queue.SimpleQueue[bytes]) -> None:
    try:
        for line in requests:
            if line.strip():
                cells.put(line)
            elif sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:
                os.killpg(0, signal.SIGINT)
            del line
    finally:  # the grader has gone
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)


if __name__ == "__main__":
    main()
