"""Where a plain test failed, as far as the student could have found out by running it."""

import ast
import re
from contextlib import suppress
from itertools import compress, takewhile
from typing import NamedTuple

from ..judge.keyed import uses_check
from ..model.graded import first_error
from ..model.handout import Cell, Handout, Role, Slot
from ..model.solutions import Delimiters
from ..pages.render import TERMINAL_COLOUR

LONGEST_MESSAGE = 1_000  # characters; NumPy's say where two arrays differ
# The first frame is the test's own, as Python writes it or as IPython does.
FRAME = re.compile(r'^ *File ".*", line (\d+), in <module>\n(.*)|^-*> *(\d+) (.*)', re.MULTILINE)
WORD = re.compile(r"\w+")
ASSIGNED = re.compile(
    r"^\s*([\w, ()]+?)(?:\[.*\]|\.\w+)? *(?:[-+*/]?=(?!=)|<-|\.(?:append|extend|update|add)\()"
    r"|\b(?:def|class) +(\w+)|^\s*for +([\w, ()]+?) +in\b",
    re.MULTILINE,
)


class Failure(NamedTuple):
    words: str
    statement: str = ""  # the one that failed
    error: str = ""


class PlainTest:
    """A plain test is a test cell that uses its own assertions rather than `check`."""

    def __init__(self, source: str, is_given: list[bool], secret_names: set[str]) -> None:
        """`secret_names` were given their values by hidden lines of earlier cells."""
        self._source, self._lines, self._is_given = source, source.split("\n"), is_given
        self._first_hidden = len(list(takewhile(bool, self._is_given)))
        opening = "\n".join(self._lines[: self._first_hidden])
        self._uses_secrets = bool((set(WORD.findall(opening)) - _assigned(opening)) & secret_names)
        self._has_visible_check = bool(re.search(r"assert|check|test|expect", _code(opening)))
        self.is_open = all(self._is_given) and not self._uses_secrets  # it has nothing to give away

    def failure(self, cell: Cell) -> Failure | None:
        error = first_error(cell)
        if error is None:
            return None
        at, kind = self._failed_line("\n".join(error["traceback"])), error["ename"][:60]
        said = TERMINAL_COLOUR.sub("", f"{kind}: {error['evalue'].strip()}").strip(": ")
        if len(said) > LONGEST_MESSAGE:
            said = f"{said[:LONGEST_MESSAGE]}…"
        if at is None:
            return Failure("The test failed.", error=said if self.is_open else kind)
        statement, block = self._statements_at(at)
        if not all(self._is_given[line] for line in statement):
            passed = (
                "The checks that you could see passed, but a" if self._passed_open_part(at) else "A"
            )
            return Failure(f"{passed} hidden check failed ({kind}).")
        is_safe = block.stop <= self._first_hidden and not self._uses_secrets
        indent = len(self._lines[statement[0]]) - len(self._lines[statement[0]].lstrip())
        text = "\n".join(self._lines[line].removeprefix(" " * indent) for line in statement)
        return Failure("This line of the test failed:", text, said if is_safe else kind)

    def _passed_open_part(self, at: int) -> bool:
        later = compress(self._lines[at:], self._is_given[at:])
        return self._has_visible_check and not _code("\n".join(later)).strip()

    def _failed_line(self, traceback: str) -> int | None:
        """Find the line of the test that failed. IPython does not count blank lines at the top."""
        if frame := FRAME.search(TERMINAL_COLOUR.sub("", traceback)):
            number, text = int(frame[1] or frame[3]) - 1, (frame[2] or frame[4] or "").strip()
            blank = len(list(takewhile(lambda line: not line.strip(), self._lines)))
            for at in (number + blank, number):
                if text and at < len(self._lines) and self._lines[at].strip().startswith(text):
                    return at
        return None

    def _statements_at(self, at: int) -> tuple[range, range]:
        """Return the lines of the innermost statement at this line, and of the outermost."""
        around = []
        with suppress(SyntaxError, ValueError):  # it has a magic
            statements = (n for n in ast.walk(ast.parse(self._source)) if isinstance(n, ast.stmt))
            spans = (range(each.lineno - 1, each.end_lineno or 0) for each in statements)
            around = [span for span in spans if at in span]
        if around:
            return around[-1], around[0]
        return range(at, at + 1), range(at + 1 if self._lines[at][0] != " " else len(self._lines))


def plain_tests(handout: Handout, delimiters: Delimiters) -> dict[str, PlainTest]:
    tests = {}
    secret_names: set[str] = set()
    for slot in (slot for slot in handout.slots if slot.cell["cell_type"] == "code"):
        is_given = _given_lines(slot, delimiters)
        if slot.role == Role.TEST and not uses_check(slot):
            tests[slot.name] = PlainTest(slot.cell["source"], is_given, secret_names)
        lines = zip(slot.cell["source"].split("\n"), is_given, strict=True)
        hidden = "\n".join(line for line, given in lines if not given)
        secret_names = secret_names | _assigned(hidden)
    return tests


def _given_lines(slot: Slot, delimiters: Delimiters) -> list[bool]:
    """Say of each line whether students were given it. A hidden line may repeat a given one."""
    released = {line.strip() for line in slot.released.split("\n")} | {""}
    begin, end = delimiters.tests
    found, is_hidden = [], False
    for line in slot.cell["source"].split("\n"):
        is_hidden |= begin in line
        found.append(not is_hidden and line.strip() in released)
        is_hidden &= end not in line
    return found


def _assigned(code: str) -> set[str]:
    return {name for found in ASSIGNED.findall(code) for name in WORD.findall(" ".join(found))}


def _code(source: str) -> str:
    return re.sub(r"#.*", "", source)
