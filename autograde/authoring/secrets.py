"""The texts that students must not get: an assignment's solutions, hidden tests and key."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from nbformat import NotebookNode
from nbgrader import utils

from ..keys import key_files
from ..model.assignment import notebooks_in, read_notebook
from ..model.course import Course
from ..model.handout import Cell, name_of
from ..model.solutions import Delimiters
from ..support.errors import CannotRun

MOST_OF = 0.8
COMMENT_OR_IMPORT = re.compile(r"(?m)(^|\s)#.*|^\s*(import|from \S+ import|library\().*")
DEFINITION = re.compile(r"(?m)^(?:def|class) .*(?:\n(?:[ \t)].*|(?=\n)))*")


def as_code(text: str) -> str:
    return "".join(text.split()).replace("'", '"')


def as_prose(text: str) -> str:
    """Keep only the letters and digits, because Markdown loses its marks when it is rendered."""
    return re.sub(r"[\W_]+", "", text)


# A secret has at least this many characters, since anyone might write something shorter.
SHORTEST: dict[Callable[[str], str], int] = {as_code: 24, as_prose: 40}


@dataclass(frozen=True)
class Secret:
    what: str
    lines: frozenset[str]
    form: Callable[[str], str] = as_code  # how the lines were normalised
    is_large: bool = False  # whether it is all of a notebook's solutions, or a whole key

    def is_in(self, text: str) -> bool:
        """Say whether a text, already put in this secret's form, has most of it word for word."""
        found = sum(len(line) for line in self.lines if line in text)
        return found >= max(SHORTEST[self.form], MOST_OF * sum(map(len, self.lines)))

    def may_be_used_in(self, cell: Cell) -> bool:
        """Say whether the cell may fairly repeat this secret.

        Later code may build on a one-line solution, as a step that another question gives or within
        a longer line.
        """
        if len(self.lines) > 1 or self.form is as_prose or cell["cell_type"] != "code":
            return False
        flags = cell["metadata"].get("nbgrader", {})
        lines = (line.lstrip("# \t") for line in "".join(cell["source"]).splitlines())
        is_a_line = self.lines <= {as_code(COMMENT_OR_IMPORT.sub("", line)) for line in lines}
        return bool(flags.get("solution") or flags.get("grade")) or not is_a_line


def found_in(text: str, secrets: Iterable[Secret]) -> Iterator[Secret]:
    forms: dict[Callable[[str], str], str] = {}
    for secret in secrets:
        if secret.form not in forms:
            forms[secret.form] = secret.form(text)
        if secret.is_in(forms[secret.form]):
            yield secret


def source_notebooks(course: Course, assignment: str) -> dict[str, NotebookNode]:
    """Return the readable source notebooks by file name. Release refuses an unreadable one."""
    found = {}
    for path in notebooks_in(course.source(assignment)):
        with suppress(CannotRun):
            found[path.name] = read_notebook(path)
    return found


def secrets_of(course: Course, assignment: str) -> list[Secret]:
    delimiters = Delimiters(course.config)
    notebooks = source_notebooks(course, assignment).values()
    secrets = [each for notebook in notebooks for each in _in_notebook(notebook, delimiters)]
    for path in key_files(course.source(assignment)):
        code = path.read_text("utf-8", "replace")
        whole, *parts = _in_code(f"text of the key ({path.name})", code)
        secrets += [replace(whole, is_large=True), *parts]
    return secrets


def _in_notebook(notebook: NotebookNode, delimiters: Delimiters) -> Iterator[Secret]:
    tests = (c.source for c in notebook.cells if utils.is_grade(c) and not utils.is_solution(c))
    visible_tests = "\n".join(map(delimiters.given_in, tests))  # which hidden ones may repeat
    solutions: set[str] = set()
    for number, cell in enumerate(notebook.cells, 1):
        name, is_answer = name_of(cell) or f"cell {number}", utils.is_solution(cell)
        text, given = delimiters.removed_from(cell.source), delimiters.given_in(cell.source)
        is_delimited = as_code(given) != as_code(cell.source)
        if is_answer:
            what, given = (
                f"the solution of {name}",
                f"{given if is_delimited else ''}\n{delimiters.stubs}",
            )
        elif is_delimited:
            what, given = f"the hidden part of {name}", f"{given}\n{visible_tests}"
        else:
            continue
        if cell.cell_type == "code":
            found = _in_code(what, text, given)
            solutions |= found[0].lines if is_answer else set()
            yield from found
        else:
            yield Secret(what, _new(re.split(r"\n|(?<=[.?!]) ", text), given, as_prose), as_prose)
        if is_delimited and _new(text.splitlines(), given, as_code):
            yield Secret(what, frozenset([as_code(cell.source)]))  # however short that part is
    yield Secret("the solutions", frozenset(solutions), is_large=True)


def _in_code(what: str, code: str, given: str = "") -> list[Secret]:
    """Return a secret for the whole of the code, and one for each function or class in it."""
    code = COMMENT_OR_IMPORT.sub("", code)
    parts = [code, *DEFINITION.findall(code)]
    return [Secret(what, _new(part.splitlines(), given, as_code)) for part in parts]


def _new(lines: list[str], given: str, form: Callable[[str], str]) -> frozenset[str]:
    known = form(given)
    return frozenset(line for line in map(form, lines) if line not in known)
