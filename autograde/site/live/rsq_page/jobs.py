"""What a page can ask of Python. Requests and replies are JSON.

The worker fetches what a job's `source` imports or names, and then calls `prepare` and `finish`.
Only `finish` runs what the student typed, so only that has a time limit.
"""

import ast
import json
import os
import re
import sys
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict, replace
from html import escape
from importlib import invalidate_caches
from typing import Any

from .blank import Blank
from .lesson import MOST_PRINTED, Above, printing, run, set_up, take_figures
from .names import anchor, as_source, imports, statements

DATA = re.compile(r"```python\n(.*?)```", re.DOTALL)  # in a practice question

Reply = dict[str, Any]

_explorers: dict[int, Any] = {}  # by cell


class Job:
    source = ""
    _setup: Sequence[ast.stmt] = ()
    _code: Sequence[ast.stmt] = ()

    def _plan(self, above: Above, code: list[ast.stmt]) -> None:
        setup = above.setup_for(code)
        self.source = as_source([*setup, *code])
        self._setup, self._code = setup, code

    def prepare(self) -> None:
        set_up([each.statement for each in imports(self._code)])  # they may be slow
        self._variables = set_up(self._setup)

    def finish(self) -> str:
        return json.dumps(self._reply())

    def _reply(self) -> Reply:
        raise NotImplementedError


class Check(Job):
    """Fills an exercise's blank, and runs its cell."""

    def __init__(
        self,
        cells: list[str],
        cell: int,
        typed: str,
        is_sentence: bool = False,
        twin: dict[str, Any] | None = None,
    ) -> None:
        above, blank = Above(cells[:cell]), Blank.of(statements(cells[cell]))
        assert blank
        if twin:
            blank = replace(blank, before=[*_twin_code(**twin), *blank.before])
        self._blank, self._filling, self._mistyped = blank, [], None
        try:
            self._filling = (
                blank.with_words(typed) if is_sentence else blank.with_python(typed, above.names)
            )
            self._plan(above, [*blank.before, *self._filling, *blank.after])
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self._mistyped = error

    def _reply(self) -> Reply:
        if self._mistyped:
            return _failure(self._mistyped)
        with printing() as printed:
            try:
                with printing():  # the page shows it already
                    run(self._blank.before, self._variables)
                    take_figures(0)
                reply = _response(run([*self._filling, *self._blank.after], self._variables))
                reply["figures"] = [b64encode(png).decode() for png in take_figures()]
            except BaseException as error:  # even exit()
                reply = _failure(error)
        return reply | {"printed": printed.getvalue()}


class Ask(Job):
    """Makes a practice question."""

    def __init__(self, kind: str, version: int) -> None:
        self._kind, self._version = kind, version

    def _reply(self) -> Reply:
        from markdown_it import MarkdownIt

        from rsq_helpers.practice import question

        twin, render = question(self._kind, self._version), MarkdownIt().render
        return {"prompt": render(twin.prompt), "working": render(twin.worked_answer())}


class Open(Job):
    """Runs an explorer's cell."""

    def __init__(self, cells: list[str], cell: int, is_narrow: bool) -> None:
        self._cell, self._is_narrow = cell, is_narrow
        self._plan(Above(cells[:cell]), statements(cells[cell]))

    def _reply(self) -> Reply:
        from rsq_helpers.explorers.canvas import is_narrow

        is_narrow.set(self._is_narrow)
        with printing():
            _explorers[self._cell] = run(self._code, self._variables)
        return _state(_explorers[self._cell])


class Update(Job):
    """Sets an open explorer's controls, and may press one of its buttons."""

    def __init__(self, cell: int, values: dict[str, Any], pressed: int | None = None) -> None:
        self._explorer, self._change = _explorers[cell], (values, pressed)

    def _reply(self) -> Reply:
        self._explorer.update(*self._change)
        return _state(self._explorer)


def enter(folder: str) -> None:
    """Moves to the lesson's folder, whose own copy of the helpers comes first if it has one."""
    os.chdir(folder)
    del sys.modules["rsq_helpers"], sys.modules["rsq_helpers.statements"]
    invalidate_caches()


def job_for(request: str) -> Job:
    arguments = json.loads(request)
    jobs: dict[str, Any] = {"check": Check, "ask": Ask, "open": Open, "update": Update}
    job: Job = jobs[arguments.pop("job")](**arguments)
    return job


def _twin_code(name: str, kind: str, version: int) -> list[ast.stmt]:
    """Makes the question, and sets the data that it gives."""
    from rsq_helpers.practice import question

    making = f"import numpy as np, rsq_helpers.practice\n{name} = rsq_helpers.practice.question"
    data = DATA.findall(question(kind, version).prompt)
    return statements("\n".join([f"{making}({kind!r}, {version})", *data]))


def _response(result: Any) -> Reply:
    """Describes a verdict, or the coach's review, which never calls a sentence right."""
    reply = {"html": result._repr_html_()}
    if not hasattr(result, "outcome"):
        return reply | {"isSolved": not result.faults and not result.unread}
    if result.lesson:
        notebook, heading = result.lesson.split(": ", 1)
        reply["reread"] = {"heading": heading, "address": f"{notebook}.html#{anchor(heading)}"}
    return reply | {"isSolved": result.outcome == "correct"}


def _failure(error: BaseException) -> Reply:
    said = escape(f"{type(error).__name__}: {error}"[:MOST_PRINTED])
    return {"html": f'<div class="failure"><b>Python could not work that out.</b> {said}</div>'}


def _state(explorer: Any) -> Reply:
    return {
        "controls": {
            name: {"kind": type(control).__name__, **asdict(control)}
            for name, control in explorer.controls.items()
        },
        "buttons": [button.label for button in explorer.buttons],
        "subject": explorer.subject,
        "png": b64encode(explorer.view.png).decode(),
        "reading": explorer.view.reading,
    }
