"""Judging a question that has a key, by what its check observed."""

import pickle
from base64 import b64encode
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, takewhile
from typing import Any

import numpy as np

from rsq_helpers.marking import Answer, Expected, Function, Number, Outcome, Verdict
from rsq_helpers.marking.data import Table, plain
from rsq_helpers.marking.differences import FORMS, in_form
from rsq_helpers.marking.expected import SEVERAL_SLIPS
from rsq_helpers.marking.table_matching import laid_out_like
from rsq_helpers.marking.verdict import Unmarkable
from rsq_helpers.marking.wire import unpacked

from ..keys import Key
from ..model.graded import first_error, observation
from ..model.handout import CHECK, Cell, Handout, Role, Slot
from ..support.broken_lines import without_broken_lines
from .follow_through import EarlierAnswer, is_followed_through


def code_for(key: Key, handout: Handout, cell: Cell) -> str:
    """Write the code that the grader runs in place of a cell's source."""
    slot, source = handout.slot_of(cell), str(cell["source"])
    if slot is None or not (key.questions or handout.solved):
        return source
    if slot.role == Role.ANSWER and _only_keyed_tests_follow(key, handout, slot):
        return without_broken_lines(source)
    is_judged = slot.name in handout.solved or slot.name in key.questions
    if is_judged and "import check" not in source:  # the student may have reused the name
        source = f"from rsq_helpers import check\n{source}"
    return _with_hidden_inputs(key, slot.name, source) if slot.role == Role.TEST else source


def _only_keyed_tests_follow(key: Key, handout: Handout, answer: Slot) -> bool:
    """Say whether every test up to the next answer is keyed.

    A plain test must see what it would see under stock nbgrader.
    """
    later = handout.slots[handout.slots.index(answer) + 1 :]
    tests = [s for s in takewhile(lambda slot: not slot.is_answer, later) if s.role == Role.TEST]
    return bool(tests) and all(t.name in key.questions or t.name in handout.solved for t in tests)


def _with_hidden_inputs(key: Key, name: str, source: str) -> str:
    """A function's check is given the key's inputs. The right results stay with the judge."""
    expected = key.questions[name].same_for_all if name in key.questions else None
    if not isinstance(expected, Function):
        return source
    give = "__import__('rsq_helpers.check').check.calls.unpickle_inputs"
    return f"{give}({name!r}, {_pickled(expected)!r})\n{source}"


@lru_cache
def _pickled(function: Function) -> str:
    return b64encode(pickle.dumps(function.arguments, protocol=5)).decode()


class KeyJudge:
    """Marks one student's answers in order, so that later ones can follow through."""

    def __init__(self, key: Key, student_id: str, code: str = "") -> None:
        """`code` is the student's own, which shows the numbers that they typed."""
        self._key, self._code = key, code
        self._my = key.numbers_for(student_id)
        self._expected: dict[str, Expected] = {}
        self._marked: dict[str, tuple[Any, Verdict]] = {}

    def expected(self, name: str) -> Expected:
        if name not in self._expected:
            question = self._key.questions[name]
            self._expected[name] = question.same_for_all or question.solve(
                **{parameter: self._right(parameter) for parameter in question.parameters}
            )
        return self._expected[name]

    def given(self, name: str) -> Any:
        """Return the answer that was marked, if its check saw one."""
        return self._marked[name][0] if name in self._marked else None

    def mark(self, name: str, cell: Cell, variable: str | None = None) -> Verdict:
        seen = observation(cell, variable or name)
        if seen is None:
            error = first_error(cell) or {"ename": "no result", "evalue": ""}
            reason = f"{error['ename']}: {error['evalue']}".strip(": ")
            return Verdict(Outcome.NOT_RUN, f"The check did not finish ({reason[:200]}).")
        if "value" not in seen:
            blank = seen.get("outcome") == Outcome.UNATTEMPTED
            outcome = Outcome.UNATTEMPTED if blank else Outcome.WRONG
            return Verdict(outcome, "" if blank else str(seen.get("message", ""))[:400])
        try:
            value = unpacked(seen["value"])
        except Unmarkable as problem:
            return problem.verdict
        return self.mark_value(name, value)

    def mark_value(self, name: str, value: Any) -> Verdict:
        verdict = self.expected(name).mark(value)
        if verdict.outcome in (Outcome.WRONG, Outcome.PARTLY_CORRECT):
            verdict = self._follow_through(name, value) or verdict
        self._marked[name] = value, verdict
        return verdict

    def _right(self, name: str) -> Any:
        if name == "my":
            return self._my
        earlier = self.expected(name)
        if isinstance(earlier, Answer) and isinstance(earlier.data, Table):
            return earlier.right.copy()  # the key's own Series or DataFrame
        if (number := _as_number(earlier)) is None:
            raise TypeError(
                f"Only numbers and tables can be followed through, and {name} is neither."
            )
        return np.array(number.right, dtype=float)[()]

    def _earlier(self, name: str) -> EarlierAnswer:
        right, number = self._right(name), _as_number(self.expected(name))
        try:
            value, verdict = self._marked[name]
            if number is None:
                own = (
                    None
                    if verdict.credit >= 1 and not verdict.follow_through
                    else _table_like(right, value)
                )
                return EarlierAnswer(name, right, own, is_explained=True)
            own = number.read(value)[()]
        except (KeyError, Unmarkable):
            return EarlierAnswer(name, right, None, is_explained=False)
        is_explained = bool(verdict.credit or verdict.slip or verdict.message == SEVERAL_SLIPS)
        return EarlierAnswer(name, right, own, is_explained)

    def _follow_through(self, name: str, value: Any) -> Verdict | None:
        """Give full marks if `value` is right for some of the student's own earlier answers."""
        question = self._key.questions[name]
        right = {parameter: self._right(parameter) for parameter in question.parameters}
        earlier = [self._earlier(each) for each in question.parameters if each != "my"]
        own = [e for e in earlier if e.own is not None and not np.array_equal(e.own, e.right)]
        for carried in (some for n in range(len(own)) for some in combinations(own, n + 1)):
            try:
                with np.errstate(all="ignore"):
                    expected = question.solve(**right | {each.name: each.own for each in carried})
                    verdict = expected.mark(value)
            except (ArithmeticError, LookupError, TypeError, ValueError):  # it has no result there
                continue
            numbers = [each for each in carried if _as_number(self.expected(each.name))]
            if verdict.outcome == Outcome.CORRECT and is_followed_through(
                earlier, numbers, _as_number(expected), self._code
            ):
                names = " and ".join(each.name for each in carried)
                message = f"This follows from your own {names}, so it keeps its marks."
                return replace(verdict, message=message, follow_through=True)
        return None


def _as_number(expected: Expected) -> Number | None:
    if isinstance(expected, Answer) and isinstance(expected.data, float | list):
        with suppress(TypeError):  # it holds more than numbers
            return Number(expected.data, 9 if expected.decimals is None else expected.decimals)
    return expected if isinstance(expected, Number) else None


def _table_like(right: Any, value: Any) -> Any:
    """Lay out the student's table as the key's is. A far smaller one would leave no work."""
    import pandas as pd

    table = laid_out_like(plain(right), in_form(value, FORMS[Table]))
    if len(table) < len(right) / 2:
        return None
    levels = [pd.Index(values, name=name) for name, values in table.index]
    index = pd.MultiIndex.from_arrays(levels) if levels[1:] else levels[0]
    frame = pd.DataFrame(dict(enumerate(values for _, values in table.columns))).set_axis(index)
    return frame[0].rename(right.name) if table.is_series else frame.set_axis(right.columns, axis=1)


def uses_check(slot: Slot) -> bool:
    return bool(CHECK.search(slot.cell["source"]))
