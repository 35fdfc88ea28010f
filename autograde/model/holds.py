"""Holds, which are marks that wait for a person.

A mark is final only when the student's own answer earned or lost it.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ..support.files import digest

CellKey = tuple[str, str]  # notebook and cell


class Cause(StrEnum):
    """A cause says why a mark is held. The gradebook stores these values."""

    UNGRADABLE = "ungradable"  # nothing could be run
    MACHINE = "machine"  # the place where it ran may have stopped a right answer
    TEST = "test"  # the test may be at fault, or gave no mark
    CHANGED = "changed"  # a test was marked by hand, and the work has changed since
    FILE = "file"  # the instructor's file replaced one that the student had edited
    ID = "id"  # the id that the own numbers came from is in doubt
    NAME = "name"  # the username that the work is filed under is in doubt
    LATENESS = "lateness"


class Action(StrEnum):
    """An action settles a hold. The first two are decisions; the others set or clear hand marks."""

    ACCEPT = "accept"
    USE_ID = "use-id"
    GIVE_FULL = "give-full"
    GIVE_ZERO = "give-zero"  # to every question that has no hand mark
    USE_TESTS = "use-tests"
    KEEP_HAND_MARKS = "keep-hand-marks"
    MARK_BY_HAND = "mark-by-hand"  # with marks that were typed, in rsq review or in formgrader


# What a student is told: their page must not name a classmate, or accuse them.
FOR_THE_STUDENT = {
    Cause.UNGRADABLE: "What you handed in could not be marked automatically.",
    Cause.MACHINE: "Some of your code could not run on the grading machine as it may on yours.",
    Cause.TEST: "One of the automatic marks has to be checked.",
    Cause.CHANGED: "Your work changed after part of it was marked by hand.",
    Cause.FILE: "You edited a file that came with the assignment.",
    Cause.ID: "The student id that your work was done with has to be checked.",
    Cause.NAME: "The username that your work is filed under has to be checked.",
    Cause.LATENESS: "Your work may have been late, and its time has to be checked.",
}


@dataclass(frozen=True)
class Hold:
    cause: Cause
    reason: str
    next_step: str
    # The tests that wait, with the score that each gave. With none, it is about the whole work.
    tests: dict[CellKey, float | None] = field(default_factory=dict)
    other_id: str | None = None  # another id that the work could be marked against

    def __str__(self) -> str:
        return f"{self.matter} {self.next_step}"

    @property
    def matter(self) -> str:
        names = ", ".join(cell for _, cell in self.tests)
        return f"On {names}: {self.reason}" if names else self.reason

    @property
    def key(self) -> str:
        """This digest names the hold in a stored decision, so it omits the reason's wording."""
        return digest({self.cause: ascii([sorted(self.tests), self.other_id]).encode()})[:32]

    @property
    def for_the_student(self) -> str:
        return FOR_THE_STUDENT[self.cause]

    @property
    def remedies(self) -> list[Action]:
        if self.cause == Cause.CHANGED:
            return [Action.USE_TESTS, Action.KEEP_HAND_MARKS]
        has_no_mark = self.cause == Cause.UNGRADABLE or None in self.tests.values()
        return [
            Action.GIVE_ZERO if has_no_mark else Action.ACCEPT,
            *([Action.GIVE_FULL] if self.tests else []),
            *([] if self.other_id is None else [Action.USE_ID]),
        ]

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "tests": [[*key, score] for key, score in self.tests.items()]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Hold":
        tests = {(notebook, cell): score for notebook, cell, score in stored["tests"]}
        return cls(**{**stored, "cause": Cause(stored["cause"]), "tests": tests})


def ungradable(reason: str) -> Hold:
    return Hold(Cause.UNGRADABLE, reason, "Then grade again, or mark it by hand in rsq review.")


def name_id(student_id: str) -> str:
    return f"the id '{student_id}'" if student_id else "a blank id"
