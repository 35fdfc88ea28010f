"""Which tests may have come out otherwise, had one cell not stopped.

The names that it did not get to set are spoilt, and so is whatever is made from them. A statement
that fails without reading a spoilt name would have failed anyway.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from rsq_helpers.statements import Statement, statements_of

from ..model.handout import Cell, Handout
from ..model.witness import Error

MISSING_NAME = re.compile(r"name '(\w+)' is not defined")
SETS_ANY_NAME = re.compile(r"import +\*|^\s*%(run|pylab)\b|\bexec\(", re.MULTILINE)
FILE_NAME = re.compile(r"[\w-]+\.\w+")
ONLY_SHOW = {"print", "display"}


def tests_reached(
    handout: Handout,
    cells: list[Cell],
    errors: Mapping[int, Error],
    start: int,
    own: Collection[int],
) -> Iterator[str]:
    """`errors` are by the cell's position. `own` has those that the student saw too."""
    names, is_answer_cut = _Names(), False
    for at, cell in enumerate(cells):
        if cell["cell_type"] != "code":
            continue
        slot, error = handout.slot_of(cell), errors.get(at)
        is_test, is_answer = handout.is_test(cell), bool(slot and slot.is_answer)
        statements = statements_of(cell["source"])
        if is_test:  # a check names its answer in quotation marks
            statements = [replace(each, reads=each.reads | each.quotes) for each in statements]
        # A test may look at what an answer drew or wrote, and name nothing of it.
        is_blind = is_test and is_answer_cut and not names.lead_to_an_answer(statements)
        done = [each for each in statements if not error or each.last_line < error.line]
        is_reached = is_blind
        for statement in done:
            is_reached |= names.run(statement, is_answer)
        if error:
            left = statements[len(done) :]
            failing = left[:1] if error.line else left
            # A test meets again, inside a function, the error that stopped the student's own call.
            # Every bare `assert` fails in the same words, so those show nothing.
            is_same = is_test and str(error) == str(errors[start]) != "AssertionError"
            follows = at > start and at not in own
            follows = follows and (is_same or names.explain(error, failing, is_blind))
            if is_reached := at == start or follows:
                names.lose(left, is_answer, cell["source"])
        if is_answer:
            is_answer_cut = bool(error) and is_reached
        if slot and is_test and is_reached:
            yield slot.name


class _Names:
    def __init__(self) -> None:
        self._spoilt: set[str] = set()
        self._imported: set[str] = set()
        self._answers: set[str] = set()
        self._read_later: dict[str, set[str]] = {}  # by the name of a function, or of its holder
        self._changed_later: dict[str, set[tuple[str, str]]] = {}  # likewise
        self._may_lack_any = False
        self._unwritten: set[str] = set()  # files that were named in cells that stopped

    def run(self, statement: Statement, is_answer: bool) -> bool:
        """Returns whether it read a spoilt name."""
        used = self._used_by(statement)
        self._imported = (self._imported - statement.sets) | statement.imports
        self._answers |= statement.sets - statement.imports if is_answer else set()
        self._define(statement, used)
        if used & self._spoilt:
            self._spoilt |= self._changed_by(statement, is_answer)
            return True
        self._spoilt -= statement.sets if statement.always_sets else set()
        return False

    def lose(self, statements: list[Statement], is_answer: bool, source: str) -> None:
        for statement in statements:
            # To import a module once more would have changed nothing.
            repeated = statement.imports & self._imported
            self._imported |= statement.imports
            self._define(statement, self._used_by(statement))
            self._spoilt |= self._changed_by(statement, is_answer) - repeated
        self._may_lack_any |= bool(SETS_ANY_NAME.search(source))
        self._unwritten.update(FILE_NAME.findall(source))

    def explain(self, error: Error, failing: list[Statement], is_blind: bool) -> bool:
        if error.name == "NameError" and (missing := MISSING_NAME.search(error.message)):
            return missing[1] in self._spoilt or self._may_lack_any
        if error.is_of_syntax:
            return False
        is_spoilt = any(self._used_by(statement) & self._spoilt for statement in failing)
        missed = FILE_NAME.findall(error.message) if error.name == "FileNotFoundError" else ()
        return is_spoilt or is_blind or not self._unwritten.isdisjoint(missed)

    def lead_to_an_answer(self, statements: list[Statement]) -> bool:
        return any(self._used_by(statement) & self._answers for statement in statements)

    def _define(self, statement: Statement, used: set[str]) -> None:
        """Note what each name that the statement sets will read and change when it is called."""
        changes = statement.changes_later | self._changes_in(used)
        for name in statement.sets:
            self._read_later[name] = statement.reads_later | (used - statement.reads)
            self._changed_later[name] = changes

    def _changes_in(self, called: set[str]) -> set[tuple[str, str]]:
        return {change for name in called for change in self._changed_later.get(name, ())}

    def _used_by(self, statement: Statement) -> set[str]:
        used, new = set(), set(statement.reads)
        if not statement.always_sets or statement.reads:  # a lambda may be called at once
            new |= statement.reads_later
        while new:
            used |= new
            new = {later for name in new for later in self._read_later.get(name, ())} - used
        return used

    def _changed_by(self, statement: Statement, is_answer: bool) -> set[str]:
        """Find the names that a statement may change.

        Outside an answer, a library's function is taken only to show what it is given.
        """
        changed = set(statement.sets)
        inside = ((owner, {name}) for owner, name in self._changes_in(self._used_by(statement)))
        for owner, given in [*statement.changes, *inside]:
            if owner not in ONLY_SHOW and (is_answer or owner not in self._imported):
                changed |= given - self._imported
        return changed - {"_"}
