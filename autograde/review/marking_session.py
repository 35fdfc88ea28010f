"""What one server remembers: each question's queue, and each marker's changes, for undo."""

import getpass
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from nbgrader.api import Gradebook

from ..model.assignment import Assignment
from ..support.files import digest
from .markable import Markable
from .markbook import Markbook
from .queue import AnswerQueue
from .regrading import Regrader
from .rubric import one_line

Json = dict[str, Any]
MOST_STEPS = 1_000
LONGEST_NAME = 64


class Marker(NamedTuple):
    """A person, at one open page."""

    page: str
    name: str
    sees_names: bool = False

    @classmethod
    def of(cls, sent: Json) -> "Marker":
        name = one_line(sent["name"])[:LONGEST_NAME]
        return cls(str(sent["page"]), name or login_name(), bool(sent["names"]))

    def calls(self, student: str) -> str:
        return student if self.sees_names else f"Student {alias(student)}"


class Step(NamedTuple):
    """A change that can be undone."""

    what: str
    # Called within `Markbook.writing`. Returns how many of its parts others have changed since.
    revert: Callable[[], int | None]
    parts: int = 1
    question: Markable | None = None
    students: list[str] | None = None  # whose marks it changed, if not everyone's
    regrade: tuple[str, ...] = ()  # whom to grade again once it is undone


class MarkingSession:
    def __init__(self, gradebook: Gradebook, assignment: Assignment, course_folder: Path) -> None:
        self.book = Markbook(gradebook, assignment)
        self.regrader = Regrader(course_folder, assignment.name)
        self.steps: dict[str, deque[Step]] = defaultdict(lambda: deque(maxlen=MOST_STEPS))
        self._queues: dict[str, AnswerQueue] = {}

    def queue(self, question: str) -> AnswerQueue:
        if question not in self._queues:
            self._queues[question] = AnswerQueue(self.book, self.book.questions[question])
        return self._queues[question]

    def catch_up(self, step: Step) -> None:
        """After the step has been made or undone."""
        if step.question and not step.question.is_test:
            self.queue(step.question.id).refresh(step.students)
        for student in step.regrade:
            self.regrader.start(student)

    def remember(self, marker: Marker, step: Step) -> None:
        self.steps[marker.page].append(step)
        self.catch_up(step)

    def close(self) -> None:
        self.regrader.close()


def alias(student: str) -> str:
    """Stands in for a name, and is the same on every visit."""
    return digest({student: b""})[:5].upper()


def login_name() -> str:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return "A marker"
