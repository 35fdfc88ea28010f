"""Finds the cells of a lesson that can work on its page, by what their last lines call."""

import ast
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from .rsq_page.blank import Blank
from .rsq_page.names import imports, needed, statements

CHECK = "rsq_helpers.practice.check"
COACH = ("rsq_helpers.review_interpretation", "rsq_helpers.coach.review_interpretation")
QUESTION = "rsq_helpers.practice.question"
EXPLORERS = "rsq_helpers.explorers."


@dataclass(frozen=True)
class Exercise:
    id: str  # under which a browser remembers it, so it does not depend on the cell's place
    given: str  # the code above the blank
    is_sentence: bool = False
    twin: dict[str, Any] = field(default_factory=dict)  # a practice question's name, kind, version


@dataclass(frozen=True)
class Question:
    """Stands for the cell that makes a practice question."""

    name: str


@dataclass(frozen=True)
class Explorer:
    name: str


Part = Exercise | Question | Explorer


def parts_of(cells: list[str]) -> dict[int, Part]:
    """Maps the index of each cell that can work on the page to what it is."""
    parts: dict[int, Part] = {}
    paths: dict[str, str] = {}
    twins: dict[str, tuple[int, dict[str, Any]]] = {}
    for at, cell in enumerate(cells):
        code = statements(cell)
        paths |= {each.name: each.path for each in imports(code)}
        match code:
            case [*_, ast.Assign([ast.Name(name)], ast.Call() as call), ast.Expr(ast.Name())]:
                if _path(call, paths) == QUESTION:
                    with suppress(ValueError, TypeError):  # its arguments are worked out
                        twins[name] = at, _twin(name, call)
            case [*_, ast.Expr(ast.Call() as call)]:
                path, blank = _path(call, paths), Blank.of(code)
                owner, _, method = path.rpartition(".")
                if not blank and path.startswith(EXPLORERS):
                    parts[at] = Explorer(method)
                if not blank or blank.name not in needed(blank.after):
                    continue
                given = "\n".join(cell.splitlines()[: code[len(blank.before)].lineno - 1]).strip()
                if path == CHECK or path in COACH:
                    parts[at] = Exercise(_id(call), given, path in COACH)
                elif method == "check" and owner in twins:
                    asked_at, twin = twins.pop(owner)
                    parts[asked_at] = Question(owner)
                    parts[at] = Exercise(f"practice-{twin['kind']}", given, twin=twin)
    return _with_distinct_ids(parts)


def fingerprint(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def _path(call: ast.Call, paths: dict[str, str]) -> str:
    first, dot, rest = ast.unparse(call.func).partition(".")
    return paths.get(first, first) + dot + rest


def _twin(name: str, call: ast.Call) -> dict[str, Any]:
    def bound(kind: str, version: int = 1) -> dict[str, Any]:
        return {"name": name, "kind": kind, "version": int(version)}

    keywords = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
    return bound(*map(ast.literal_eval, call.args), **keywords)


def _id(call: ast.Call) -> str:
    match call.args:
        case [ast.Constant(str(name)), *_]:
            return name
    return fingerprint(ast.unparse(call))


def _with_distinct_ids(parts: dict[int, Part]) -> dict[int, Part]:
    seen: list[str] = []
    for at, part in parts.items():
        if isinstance(part, Exercise):
            if repeats := seen.count(part.id):
                parts[at] = replace(part, id=f"{part.id}-{repeats + 1}")
            seen.append(part.id)
    return parts
