"""The private half of each question, which an instructor writes in `source/<assignment>_key.py`."""

import inspect
import runpy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from rsq_helpers.marking import (
    Choice,
    Choices,
    Example,
    Expected,
    Function,
    Number,
    Plot,
    Proof,
    Slip,
)
from rsq_helpers.personal import Personal

from .errors import CannotRun

__all__ = ["Choice", "Choices", "Example", "Function", "Key", "Number", "Plot", "Proof", "Slip"]

OWN_NUMBERS = "own_numbers.py"
Solve = Callable[..., Expected]


@dataclass(frozen=True)
class Question:
    points: float
    lesson: str
    solve: Solve

    @cached_property
    def parameters(self) -> list[str]:
        """`my` for the student's own numbers, and the earlier questions that this one builds on."""
        return list(inspect.signature(self.solve).parameters)

    @cached_property
    def same_for_all(self) -> Expected | None:
        return None if self.parameters else self.solve()


@dataclass(frozen=True)
class Written:
    points: float
    lesson: str
    rubric: Sequence[tuple[float, str]]  # the points and wording of each item
    coach: Callable[[Personal], dict[str, Any]] | None  # arguments for review_interpretation


@dataclass
class Key:
    questions: dict[str, Question] = field(default_factory=dict)
    written_questions: dict[str, Written] = field(default_factory=dict)
    own_numbers: ModuleType | None = None

    def question(self, points: float, lesson: str = "") -> Callable[[Solve], Solve]:
        """Register a function that is named after its question and returns the expected answer."""

        def register(solve: Solve) -> Solve:
            name, question = solve.__name__, Question(points, lesson, solve)
            if name in self.questions:
                raise ValueError(f"There are two questions named {name}.")
            if unknown := set(question.parameters) - {"my", *self.questions}:
                raise ValueError(f"{name} takes {min(unknown)}, which is no earlier question.")
            self.questions[name] = question
            return solve

        return register

    def written(
        self,
        name: str,
        points: float,
        rubric: Sequence[tuple[float, str]],
        lesson: str = "",
        coach: Callable[[Personal], dict[str, Any]] | None = None,
    ) -> None:
        """Give the mark scheme of an answer that a person marks."""
        self.written_questions[name] = Written(points, lesson, rubric, coach)

    def numbers_for(self, student_id: str) -> Personal:
        return Personal(student_id, self.own_numbers or ModuleType(OWN_NUMBERS))


def key_path(source: Path) -> Path:
    """Beside the assignment's folder, where nbgrader never copies it from."""
    return source.with_name(f"{source.name}_key.py")


def load_key(source: Path) -> Key:
    """The key of the assignment in this folder: an empty one, if all its tests are plain."""
    if not key_path(source).is_file():
        return Key()
    key = getattr(load_script(key_path(source)), "key", None)
    if not isinstance(key, Key):
        raise CannotRun(f"{key_path(source)} defines no key. Start it with: key = Key()")
    if (source / OWN_NUMBERS).is_file():
        key.own_numbers = load_script(source / OWN_NUMBERS)
    return key


def load_script(path: Path) -> ModuleType:
    """Run one of the instructor's files, leaving no bytecode beside it."""
    module = ModuleType(path.stem)
    try:
        vars(module).update(runpy.run_path(str(path)))
    except Exception as error:
        raise CannotRun(f"Mend {path}, which fails: {type(error).__name__}: {error}") from error
    return module
