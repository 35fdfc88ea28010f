"""How far one assignment has got, and the command that takes it further."""

import shlex
from collections import Counter
from dataclasses import dataclass, field

from nbgrader.api import Gradebook

from ..model.assignment import Assignment, notebooks_in, read_notebook
from ..model.course import Course
from ..model.handout import Role, Slot
from ..record.class_results import Result, Status, class_results
from ..record.register import registered


@dataclass(frozen=True)
class Progress:
    name: str
    handed_in: int
    released: str = "no"  # or "yes", or "edited" since
    results: list[Result] = field(default_factory=list)

    @property
    def counts(self) -> Counter[Status]:
        return Counter(result.status for result in self.results)

    @property
    def next_command(self) -> str:
        name, counts = shlex.quote(self.name), self.counts
        if self.released != "yes":
            return f"rsq release {name}"
        if counts[Status.NOT_GRADED]:
            return f"rsq grade {name}"
        if counts[Status.NEEDS_A_PERSON] or counts[Status.AWAITING_HAND_MARKS]:
            return f"rsq review {name}"
        if counts[Status.GRADED]:
            return f"rsq export {name} --output marks.csv"
        return f"rsq collect {name} DOWNLOAD"


def unreleased(course: Course, name: str) -> Progress:
    return Progress(name, len(course.students_who_submitted(name)))


def progress_of(gradebook: Gradebook, course: Course, name: str) -> Progress:
    assignment = registered(gradebook, course, name)
    released = "edited" if _is_edited(assignment) else "yes"
    handed_in = len(course.students_who_submitted(name))
    return Progress(name, handed_in, released, class_results(gradebook, assignment))


def _is_edited(assignment: Assignment) -> bool:
    """Say whether a question in source/ is new, or its test or its points have changed."""
    handouts = {handout.file_name: handout for handout in assignment.handouts}
    for path in notebooks_in(assignment.source):
        if path.name not in handouts:
            return True
        for cell in read_notebook(path).cells:
            if not cell.metadata.get("nbgrader", {}).get("grade"):
                continue
            now = Slot.of(cell, cell.source)
            then = handouts[path.name].named.get(now.name)
            if then is None or then.points != now.points:
                return True
            is_generated = "AUTOTEST" in now.released
            if now.role == Role.TEST and not is_generated and now.released != then.cell["source"]:
                return True
    return False
