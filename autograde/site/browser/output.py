"""Limits on a cell's output, so that a loop that never ends cannot freeze the page."""

import time
from collections.abc import Callable
from typing import Any

MOST_CHARACTERS = 200_000
MOST_LINES = 5_000
MOST_DISPLAYS = 300
BURST = 200  # messages that go to the page without delay
PAUSE = 0.03  # seconds between later ones
CUT = "\n[The rest of this cell's output is left out. If the cell does not end, press Stop ■.]\n"

Send = Callable[..., object]


class Limiter:
    """Text that comes too fast is sent in batches, and any other output waits for its turn."""

    def __init__(self, warn: Send) -> None:
        self._warn = warn
        self._batch: list[str] = []
        self._write: Send = warn
        self.start_cell()

    def start_cell(self) -> None:
        self._allowance, self._counted = float(BURST), time.monotonic()
        self._forget_output()

    def _forget_output(self) -> None:
        self._characters = self._lines = self._displays = 0
        self._is_cut = False

    def writing(self, write: Send) -> Callable[[str], int]:
        def limited(text: str) -> int:
            if not isinstance(text, str):
                raise TypeError(f"write() argument must be str, not {type(text).__name__}")
            if self._is_cut:
                return len(text)
            if write != self._write:
                self.flush()
                self._write = write
            room = text[: MOST_CHARACTERS - self._characters]
            *lines, last = room.split("\n", MOST_LINES - self._lines)
            self._lines += len(lines)
            self._characters += len(room)
            self._batch.append("\n".join([*lines, last if self._lines < MOST_LINES else ""]))
            if self._batch[-1] != text:
                self._cut()
            elif self._wait() <= 0:
                self.flush()
            return len(text)

        return limited

    def displaying(self, publish: Send) -> Send:
        def limited(*arguments: Any, **options: Any) -> None:
            self._displays += not options.get("update")
            if self._displays > MOST_DISPLAYS:
                self._cut()
            if not self._is_cut:
                self.flush()
                self._take_turn()
                publish(*arguments, **options)

        return limited

    def clearing(self, clear: Send) -> Send:
        def limited(*arguments: Any, **options: Any) -> None:
            self.flush()
            self._take_turn()
            self._forget_output()
            clear(*arguments, **options)

        return limited

    def after_text(self, act: Callable[..., Any]) -> Callable[..., Any]:
        def flushed(*arguments: Any) -> Any:
            self.flush()
            return act(*arguments)

        return flushed

    def flush(self) -> None:
        text, self._batch = "".join(self._batch), []
        if text:
            self._take_turn()
            self._write(text)

    def _cut(self) -> None:
        if not self._is_cut:
            self.flush()
            self._warn(CUT)
        self._is_cut = True

    def _wait(self) -> float:
        """Returns the seconds until another message may go."""
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted) / PAUSE)
        self._counted = now
        return (1 - self._allowance) * PAUSE

    def _take_turn(self) -> None:
        if (wait := self._wait()) > 0:
            time.sleep(wait)
        self._allowance -= 1
