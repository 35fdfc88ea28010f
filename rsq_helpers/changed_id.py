"""Noticing answers that were written for another id's numbers, even before a restart.

Whatever a student typed in for their old numbers is a literal in their code. So each statement that
uses one is remembered, by a digest, with the id under which it first ran.
"""

import ast
import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import grader, notebook
from .statements import Statement, statements_of

if TYPE_CHECKING:
    from .personal import Personal

# nbgrader, rsq and git all leave this folder out, so the file is never released or handed in.
FILE = Path(".ipynb_checkpoints", "rsq-answers.json")

_NOT_TYPED = {"my", "student_id"}


def current() -> "Personal | None":
    """Return the notebook's own numbers, if it has any."""
    from .personal import Personal  # which imports this module

    my = notebook.variables().get("my")
    return my if isinstance(my, Personal) else None


def _student_id() -> str | None:
    return my.student_id if (my := current()) else None


class _History:
    def __init__(self, shell: Any) -> None:
        self.digests: dict[str, str] = {}  # of the code behind each variable that uses a literal
        self.cell = ""
        shell.events.register("pre_run_cell", self._before_cell)

    def _before_cell(self, cell: Any) -> None:
        self.cell = notebook.shell().transform_cell(cell.raw_cell)
        above: dict[str, str] = {}  # the code in this cell that set each name
        for each in statements_of(self.cell):
            names = each.sets - each.imports | each.fills
            self.note([each], names, above)
            above |= dict.fromkeys(names, ast.dump(each.node) if each.node else "")

    def note(self, statements: list[Statement], names: set[str], above: dict[str, str]) -> None:
        """Record a digest of the code that sets these names.

        Code with a literal of its own needs an edit in its cell. The rest follows its inputs.
        """
        trees = [each.node for each in statements if each.node]
        nodes = [node for tree in trees for node in ast.walk(tree)]
        used = {name for each in statements for name in each.uses}
        has_literal = any(isinstance(n, ast.Constant) and n.value not in (..., None) for n in nodes)
        used &= names | above.keys() if has_literal else used
        inputs = sorted(used & self.digests.keys() - _NOT_TYPED)
        parts = [*map(ast.dump, trees), *(self.digests[name] for name in inputs)]
        parts += [above[name] for name in sorted(used & above.keys())]
        for name in names:
            self.digests.pop(name, None)
        if names and (has_literal or inputs):
            digest = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
            self.digests |= dict.fromkeys(names, digest)
            if not _ids_of(digest):
                _approve(digest)


watch = cache(_History)  # one for each shell


def answered_by_this_cell(name: str) -> None:
    """Record that the running cell gives an answer that is no variable, such as a figure."""
    if history := _history():
        history.digests.pop(name, None)
        history.note(statements_of(history.cell), {name}, {})


def earlier_id(name: str) -> str | None:
    """Return the other id that this answer was written for, or None if it suits this one."""
    history = _history()
    ids = _ids_of(history.digests[name]) if history and name in history.digests else []
    return ids[0] if ids and _student_id() not in ids else None


def keep(name: str, student_id: str | None) -> None:
    """Approve an answer for one id: the one named, or else the first that this ran under."""
    if not (history := _history()):
        return
    if student_id is None and not _ids_of(_keep_of(name)):
        _approve(_keep_of(name))
    ids = _ids_of(_keep_of(name)) if student_id is None else [student_id]
    if name in history.digests and _student_id() in ids:
        _approve(history.digests[name])


def how_to_keep(name: str) -> str:
    student_id = _student_id()
    is_spent = _ids_of(_keep_of(name)) not in ([], [student_id])
    return f'check.keep("{name}", {student_id!r})' if is_spent else f'check.keep("{name}")'


def _keep_of(name: str) -> str:
    return f"keep {name}"


def _history() -> _History | None:
    is_watched = not grader.mode() and current()
    return watch(shell) if is_watched and (shell := notebook.shell()) else None


def _path() -> Path | None:
    """Find the record's place, which is beside own_numbers.py or the zip that holds it."""
    if own_numbers := getattr(getattr(current(), "_own_numbers", None), "__file__", None):
        return next((each / FILE for each in Path(own_numbers).parents if each.is_dir()), None)
    return None


def _ids_of(digest: str) -> list[str]:
    return _read(_path()).get(digest, []) if current() else []


@cache
def _read(path: Path | None) -> dict[str, list[str]]:
    with suppress(OSError, ValueError, TypeError, AttributeError):  # none yet, or damaged
        if path:
            return {digest: list(ids) for digest, ids in json.loads(path.read_bytes()).items()}
    return {}


def _approve(digest: str) -> None:
    if (my := current()) is None or my.student_id in _ids_of(digest):
        return
    records = _read(path := _path())
    records.setdefault(digest, []).append(my.student_id)
    if path:
        with suppress(OSError):  # in a read-only folder, it is remembered until a restart
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(records), encoding="utf-8")
