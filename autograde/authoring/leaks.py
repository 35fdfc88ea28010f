"""Keeping an assignment's secrets, and tables of its class, out of all that students get."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import unquote

from nbgrader import utils

from ..keys import OWN_NUMBERS, key_files
from ..model.assignment import Assignment
from ..model.solutions import Delimiters
from ..record.assignments import known_students
from ..record.outputs import ABOUT_STUDENTS, written_by
from ..support.errors import CannotRun
from ..support.files import Files
from ..support.imports import import_statements
from ..support.mentions import files_used
from ..support.texts import text_of_cell, texts_in
from .class_tables import lists_the_class
from .delimiter_checks import Markers
from .secrets import Secret, found_in, secrets_of, source_notebooks

PICTURE = re.compile(
    r"""!\[[^\]]*\]\(<?([^)>"]+?)>?(?: +"[^"]*")?\)|<img[^>]*\ssrc=["']?([^"'>]+)"""
)
OF_THE_CLASS = "a table of your students"


@dataclass(frozen=True)
class Leak:
    name: str
    what: str  # the secret that the file holds


class LeakCheck:
    """This check finds the files that hold a known secret. It does not guess from their names."""

    def __init__(self, assignment: Assignment, files: Files) -> None:
        """`files` is what students would get. The lessons count as an assignment with no source."""
        self._assignment, self._course, self._files = assignment, assignment.course, files
        self._sources = source_notebooks(self._course, assignment.name)
        self._cells = [cell for notebook in self._sources.values() for cell in notebook.cells]
        if self._sources:
            self._secrets = secrets_of(self._course, assignment.name)
        else:  # a lesson may work through one question, but not give an assignment away
            every = (secrets_of(self._course, name) for name in self._course.assignments)
            self._secrets = [secret for secrets in every for secret in secrets if secret.is_large]
        self._students = known_students(self._course)
        self._published = self._course.published_files(assignment.name)
        self._notebooks = {handout.file_name for handout in assignment.handouts}
        self._given = "\n".join(slot.released for h in assignment.handouts for slot in h.slots)
        self._needed = self._notebooks | files_used(self._given, files)

    def left_out(self, refusal: str) -> list[Leak]:
        """List the files that hold a secret. If students cannot do without one, raise an error
        that starts with `refusal`."""
        names = sorted(self._files.keys() - self._published)
        leaks = [Leak(name, what) for name in names if (what := self._held_by(name))]
        for leak in leaks:
            if leak.name in self._needed:
                raise CannotRun(
                    f"{refusal}: students would get {self._assignment.name}/{leak.name}, which "
                    f"holds {leak.what}. Take that out of it. {self._to_publish(leak.name)}"
                )
        return leaks

    def objections(self) -> Iterator[str]:
        markers = Markers(self._course.config)
        for name, notebook in self._sources.items():
            yield from markers.objections(name, notebook)
        for name in sorted(self._of_hidden_tests - self._published):
            if not self._secret_in(name):
                yield (
                    f"Only hidden tests import {name}. With --force it is kept from students, "
                    f"but their code can import it while it is graded. {self._to_publish(name)}"
                )

    @cached_property
    def used_in_grading(self) -> set[str]:
        slots = (slot for handout in self._assignment.handouts for slot in handout.slots)
        code = "\n".join(slot.cell["source"] for slot in slots if slot.cell["cell_type"] == "code")
        return files_used(code, self._files) | self._of_the_key

    def _to_publish(self, name: str) -> str:
        setting = f'c.Rsq.publish = ["{self._assignment.name}/{name}"]'
        return f"If students are meant to have it, set {setting} in nbgrader_config.py."

    def _held_by(self, name: str) -> str | None:
        if what := self._secret_in(name):
            return what
        if name in self._of_the_key:
            return "code that the key imports"
        if name in self._of_hidden_tests:
            return "code that only hidden tests import"
        return "a picture from a model answer" if name in self._pictures else None

    def _secret_in(self, name: str) -> str | None:
        content = self._files[name]
        if name not in self._notebooks:
            if written_by(self._course, content) & ABOUT_STUDENTS:
                return OF_THE_CLASS
            found = (self._in_text(text, self._secrets) for text in texts_in(content))
            return next(filter(None, found), None)
        # Lines that lie apart in a notebook's prompts and tests do not add up to one solution.
        cells = json.loads(content)["cells"]
        for number, cell in enumerate(cells, 1):
            text = text_of_cell(cell)
            secrets = (
                each for each in found_in(text, self._secrets) if not each.may_be_used_in(cell)
            )
            if what := self._in_text(text, secrets):
                return f"{what} in cell {number}"
        whole = "\n".join(map(text_of_cell, cells))
        return self._in_text(whole, (s for s in self._secrets if s.is_large and len(s.lines) > 1))

    def _in_text(self, text: str, secrets: Iterable[Secret]) -> str | None:
        if secret := next(found_in(text, secrets), None):
            return secret.what
        return OF_THE_CLASS if lists_the_class(text, self._students) else None

    @cached_property
    def _of_the_key(self) -> set[str]:
        texts = [path.read_text("utf-8", "replace") for path in key_files(self._assignment.source)]
        return self._only_imported_by(texts) - {OWN_NUMBERS}

    @cached_property
    def _of_hidden_tests(self) -> set[str]:
        return self._only_imported_by([cell.source for cell in self._cells])

    def _only_imported_by(self, sources: list[str]) -> set[str]:
        """Return the modules that the sources import and that no solution needs."""
        modules = {name: code for name, code in self._files.items() if name.endswith(".py")}
        delimiters = Delimiters(self._course.config)
        solved = "\n".join(delimiters.solution_in(cell.source) for cell in self._cells)
        imported = files_used("\n".join(import_statements("\n".join(sources))), modules)
        return imported - files_used(solved, modules) - self._needed

    @cached_property
    def _pictures(self) -> set[str]:
        """Return the pictures that only a model answer or a mark scheme shows."""
        answers = [c.source for c in self._cells if utils.is_solution(c) or utils.is_task(c)]
        return _pictures_in("\n".join(answers)) - _pictures_in(self._given) - self._needed


def _pictures_in(text: str) -> set[str]:
    addresses = [linked or tagged for linked, tagged in PICTURE.findall(text)]
    return {PurePosixPath(each).as_posix() for each in [*addresses, *map(unquote, addresses)]}
