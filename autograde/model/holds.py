"""A mark is final only when the student's own answer earned or lost it. Anything else that could
decide it is held for a person."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from ..support.files import digest

CellKey = tuple[str, str]  # notebook and cell


class Cause(StrEnum):
    """Its values are stored."""

    UNGRADABLE = "ungradable"  # nothing could be run
    MACHINE = "machine"  # the place where it ran may have stopped a right answer
    TEST = "test"  # the test may be at fault, or gave no mark
    CHANGED = "changed"  # a test was marked by hand, and the work has changed since
    FILE = "file"  # the instructor's file replaced one that the student had edited
    ID = "id"  # that own numbers came from
    NAME = "name"  # that the work is filed under
    LATENESS = "lateness"


class Action(StrEnum):
    """A way to settle a hold. The first two are decisions; the others set or clear hand marks."""

    ACCEPT = "accept"
    USE_ID = "use-id"
    GIVE_FULL = "give-full"
    GIVE_ZERO = "give-zero"  # to every question that has no hand mark
    USE_TESTS = "use-tests"
    KEEP_HAND_MARKS = "keep-hand-marks"


class Remedy(NamedTuple):
    action: Action
    label: str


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
    other_id: str | None = None  # that the work could be marked against

    def __str__(self) -> str:
        names = ", ".join(cell for _, cell in self.tests)
        return f"{f'On {names}: ' if names else ''}{self.reason} {self.next_step}"

    @property
    def key(self) -> str:
        """Names it in a stored decision, so the wording of a reason is no part of it."""
        return digest({self.cause: ascii([sorted(self.tests), self.other_id]).encode()})[:32]

    @property
    def for_the_student(self) -> str:
        return FOR_THE_STUDENT[self.cause]

    @property
    def remedies(self) -> list[Remedy]:
        return list(self._remedies())

    def _remedies(self) -> Iterator[Remedy]:
        if self.cause == Cause.UNGRADABLE:
            yield Remedy(Action.GIVE_ZERO, "Give 0 to whatever is unmarked")
        elif self.cause == Cause.CHANGED:
            yield Remedy(Action.USE_TESTS, "Use the tests' new marks")
            yield Remedy(Action.KEEP_HAND_MARKS, "Keep the hand marks")
        elif self.cause == Cause.LATENESS:
            yield Remedy(Action.ACCEPT, "Count it as on time")
        elif None in self.tests.values():
            yield Remedy(Action.GIVE_ZERO, "Give 0")
        else:
            yield Remedy(Action.ACCEPT, "Let the automatic marks stand")
        if self.tests and self.cause != Cause.CHANGED:
            yield Remedy(Action.GIVE_FULL, "Give full marks")
        if self.other_id is not None:
            yield Remedy(Action.USE_ID, f"Mark it against {name_id(self.other_id)}")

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
