"""When the interrupt that ends a slow cell may arrive."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from signal import SIG_IGN, SIGINT, default_int_handler, signal
from typing import Any


def allow() -> None:
    signal(SIGINT, default_int_handler)


def ignore() -> None:
    signal(SIGINT, SIG_IGN)


@contextmanager
def held_back() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # which alone is interrupted
        yield
        return
    held: list[Any] = []
    handler = signal(SIGINT, lambda *arguments: held.append(arguments))
    try:
        yield
    finally:
        signal(SIGINT, handler)
    if held and callable(handler):
        handler(*held[0])
