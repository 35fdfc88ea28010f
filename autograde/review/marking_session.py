"""What one server remembers: each question's queue, and each marker's changes."""

from collections import defaultdict
from copy import copy
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook

from ..model.assignment import Assignment
from .access import Marker, Sections
from .history import History, Step
from .markbook import Markbook
from .queue import AnswerQueue
from .regrading import Regrader

Json = dict[str, Any]


class MarkingSession:
    def __init__(
        self,
        gradebook: Gradebook,
        assignment: Assignment,
        course_folder: Path,
        sandbox: bool = True,
    ) -> None:
        self.book = self.whole_book = Markbook(gradebook, assignment)
        self.sections = Sections(gradebook)
        self.regrader = Regrader(course_folder, assignment.name, sandbox)
        self.histories: dict[str, History] = defaultdict(History)  # by page
        self._queues: dict[str, dict[frozenset[str] | None, AnswerQueue]] = defaultdict(dict)

    def within(self, students: frozenset[str] | None) -> "MarkingSession":
        """Return the same session, with a book and queues that have only these students."""
        narrowed = copy(self)
        narrowed.book = self.whole_book.within(students)
        return narrowed

    def queue(self, question: str) -> AnswerQueue:
        asked = self.book.questions[question]
        queues = self._queues[question]
        if self.book.students not in queues:
            queues[self.book.students] = AnswerQueue(self.book, asked)
        return queues[self.book.students]

    def catch_up(self, step: Step) -> None:
        """Refresh the queues, and start any regrading, after a step is made or undone."""
        for queue in self._queues[step.question.id].values() if step.question else ():
            queue.refresh(step.students)
        for student in step.regrade:
            self.regrader.start(student)

    def remember(self, marker: Marker, step: Step) -> None:
        history = self.histories[marker.page]
        history.steps.append(step)
        history.in_this_run.append((step, False))
        self.catch_up(step)

    def close(self) -> None:
        self.regrader.close()
