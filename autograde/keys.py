"""The private half of each question, which an instructor writes in `source/<assignment>_key.py`."""

import ast
import inspect
import runpy
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, overload

from rsq_helpers.marking import (
    Answer,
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

from .support.errors import CannotRun

__all__ = [
    "Answer",
    "Choice",
    "Choices",
    "Example",
    "Function",
    "Key",
    "Number",
    "Plot",
    "Proof",
    "Slip",
]

OWN_NUMBERS = "own_numbers.py"
Solve = Callable[..., Expected]
RubricItem = Sequence[Any]  # its points, its wording and any of ITEM_KINDS
ITEM_KINDS = ("private", "alternative")


@dataclass(frozen=True)
class KeyedQuestion:
    points: float | None  # None where only the cell states them
    lesson: str
    solve: Solve

    @cached_property
    def parameters(self) -> list[str]:
        """List what the function takes: `my` for own numbers, and any earlier questions."""
        return list(inspect.signature(self.solve).parameters)

    @cached_property
    def same_for_all(self) -> Expected | None:
        return None if self.parameters else self.solve()


@dataclass(frozen=True)
class Written:
    points: float | None
    lesson: str
    rubric: Sequence[RubricItem]
    coach: Callable[[Personal], dict[str, Any]] | None  # arguments for review_interpretation


@dataclass
class Key:
    questions: dict[str, KeyedQuestion] = field(default_factory=dict)
    written_questions: dict[str, Written] = field(default_factory=dict)
    own_numbers: ModuleType | None = None

    @overload
    def question(self, points: Solve, /) -> Solve: ...
    @overload
    def question(
        self, points: float | None = None, lesson: str = ""
    ) -> Callable[[Solve], Solve]: ...
    def question(self, points: Any = None, lesson: str = "") -> Any:
        """Register a function that is named after its question and returns the expected answer.

        The test cell says what it is worth. `points`, if given, must agree.
        """
        if callable(points):  # a bare @key.question
            return self.question()(points)

        def register(solve: Solve) -> Solve:
            name, question = solve.__name__, KeyedQuestion(points, lesson, solve)
            if name in self.questions:
                raise ValueError(f"There are two questions named {name}.")
            if unknown := set(question.parameters) - {"my", *self.questions}:
                raise ValueError(
                    f"{name} takes {min(unknown)}, which is no earlier question in the key."
                )
            self.questions[name] = question
            return solve

        return register

    def written(
        self,
        name: str,
        points: float | None = None,
        rubric: Sequence[RubricItem] = (),
        lesson: str = "",
        coach: Callable[[Personal], dict[str, Any]] | None = None,
    ) -> None:
        """Give the mark scheme of an answer that a person marks."""
        if unknown := [kind for item in rubric for kind in item[2:] if kind not in ITEM_KINDS]:
            kinds = " or ".join(map(repr, ITEM_KINDS))
            raise ValueError(f"An item of {name}'s rubric can be {kinds}, but not {unknown[0]!r}.")
        self.written_questions[name] = Written(points, lesson, rubric, coach)

    def numbers_for(self, student_id: str) -> Personal:
        return Personal(student_id, self.own_numbers or ModuleType(OWN_NUMBERS))


def key_path(source: Path) -> Path:
    """Return the key's path. It is beside the assignment's folder, so nbgrader never copies it."""
    return source.with_name(f"{source.name}_key.py")


def key_files(source: Path) -> list[Path]:
    """List the key, if there is one, and then every helper beside it that it imports."""
    found = [key_path(source)] if key_path(source).is_file() else []
    for script in found:  # the list grows, as helpers may import helpers
        for place in _imports_of(script, source.parent):
            candidates = (place.with_suffix(".py"), place / "__init__.py")
            found += [path for path in candidates if path.is_file() and path not in found]
    return [path for path in found if not path.is_relative_to(source)]  # those are handed out


def _imports_of(script: Path, root: Path) -> Iterator[Path]:
    """Yield the place of each module that the script may import, and of the packages above it."""
    with suppress(SyntaxError, ValueError, IndexError):  # loading it will say so
        for node in ast.walk(ast.parse(script.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                level, module = getattr(node, "level", 0), getattr(node, "module", None)
                start = script.parents[level - 1] if level else root
                for alias in node.names:
                    parts = (f"{module}.{alias.name}" if module else alias.name).split(".")
                    yield from (start.joinpath(*parts[: n + 1]) for n in range(len(parts)))


def load_key(source: Path) -> Key:
    """Load the key of the assignment in this folder, or an empty key if it has no key file."""
    path = key_path(source)
    key = getattr(load_script(path), "key", None) if path.is_file() else Key()
    if not isinstance(key, Key):
        raise CannotRun(f"{key_path(source)} defines no key. Start it with: key = Key()")
    if (source / OWN_NUMBERS).is_file():
        key.own_numbers = load_script(source / OWN_NUMBERS)
    return key


def load_script(path: Path) -> ModuleType:
    """Run one of the instructor's files, leaving no bytecode beside it."""
    module = ModuleType(path.stem)
    try:
        with _importing_from(path.parent.resolve()):
            vars(module).update(runpy.run_path(str(path)))
    except Exception as error:
        raise CannotRun(f"Fix {path}, which fails: {type(error).__name__}: {error}") from error
    return module


_loading = threading.RLock()


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Allow imports from the folder, then forget them, as another course may use the same names."""
    with _loading:
        known, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
        sys.path.append(str(folder))
        sys.dont_write_bytecode = True
        try:
            yield
        finally:
            for name in set(sys.modules) - known:
                top = folder / name.partition(".")[0]
                if top.is_dir() or top.with_suffix(".py").is_file():
                    origin = getattr(sys.modules[name], "__file__", None) or top
                    if Path(origin).is_relative_to(folder):
                        del sys.modules[name]
            sys.path.remove(str(folder))
            sys.path_importer_cache.pop(str(folder), None)
            sys.dont_write_bytecode = wrote_bytecode
