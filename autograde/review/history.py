"""What one page has changed, so that it can be undone, or taken back if it was only typing."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from .questions import ReviewQuestion

MOST_STEPS = 1_000


class Step(NamedTuple):
    """A step is one change that can be undone.

    `undo` and `redo` are called within `Markbook.writing`. They return how many of its parts they
    left alone because others have changed those since.
    """

    what: str
    undo: Callable[[], int | None]
    redo: Callable[[], int | None]
    parts: int = 1
    question: ReviewQuestion | None = None
    students: list[str] | None = None  # whose marks it changed, if not everyone's
    regrade: tuple[str, ...] = ()  # whom to grade again, whichever way it goes


class History:
    def __init__(self) -> None:
        self.steps: deque[Step] = deque(maxlen=MOST_STEPS)
        # These are the steps of the latest run of keys, each with whether it was undone.
        self.in_this_run: deque[tuple[Step, bool]] = deque(maxlen=MOST_STEPS)
        self._run: object = None

    def follow(self, run: object) -> None:
        if run != self._run:
            self._run = run
            self.in_this_run.clear()
