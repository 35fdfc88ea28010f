"""Judging a question that has a key, by what its check observed."""

import json
import re
from dataclasses import replace
from itertools import combinations, takewhile
from typing import Any

import numpy as np

from rsq_helpers.marking import Expected, Function, Number, Outcome, Verdict
from rsq_helpers.marking.expected import SEVERAL_SLIPS
from rsq_helpers.marking.reading import Unmarkable, as_numbers, plain

from ..keys import Key
from ..model.graded import first_error, observation
from ..model.handout import Cell, Handout, Role, Slot
from .follow_through import EarlierAnswer, is_followed_through
from .unfinished import without_broken_lines


def code_for(key: Key, handout: Handout, cell: Cell) -> str:
    """What a grader runs in place of a cell's source."""
    slot, source = handout.slot_of(cell), str(cell["source"])
    if slot is None or not key.questions:
        return source
    if slot.role == Role.ANSWER and _only_keyed_tests_follow(key, handout, slot):
        return without_broken_lines(source)
    return _with_hidden_inputs(key, slot.name, source) if slot.role == Role.TEST else source


def _only_keyed_tests_follow(key: Key, handout: Handout, answer: Slot) -> bool:
    """Up to the next answer. A plain test must see what it would see under stock nbgrader."""
    later = handout.slots[handout.slots.index(answer) + 1 :]
    tests = [s for s in takewhile(lambda slot: not slot.is_answer, later) if s.role == Role.TEST]
    return bool(tests) and all(test.name in key.questions for test in tests)


def _with_hidden_inputs(key: Key, name: str, source: str) -> str:
    """A function's check is given the key's inputs. The right results stay with the judge."""
    expected = key.questions[name].same_for_all if name in key.questions else None
    if not isinstance(expected, Function):
        return source
    inputs = json.dumps([[_exact(each) for each in arguments] for arguments in expected.inputs])
    return (
        f"__import__('rsq_helpers.check').check.use_hidden_inputs({name!r}, {inputs!r})\n{source}"
    )


def _exact(argument: Any) -> Any:
    return argument if isinstance(argument, int) else plain(argument)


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

    def mark(self, name: str, cell: Cell) -> Verdict:
        seen = observation(cell, name)
        if seen is None:
            error = first_error(cell) or {"ename": "no result", "evalue": ""}
            reason = f"{error['ename']}: {error['evalue']}".strip(": ")
            return Verdict(Outcome.NOT_RUN, f"The check did not finish ({reason[:200]}).")
        if "value" not in seen:
            blank = seen.get("outcome") == Outcome.UNATTEMPTED
            outcome = Outcome.UNATTEMPTED if blank else Outcome.WRONG
            return Verdict(outcome, "" if blank else str(seen.get("message", ""))[:400])
        return self.mark_value(name, seen["value"])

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
        if not isinstance(earlier, Number):
            raise TypeError(f"Only a Number can be followed through, and {name} is not one.")
        return np.array(earlier.right, dtype=float)[()]

    def _earlier(self, name: str) -> EarlierAnswer:
        right = self._right(name)
        try:
            value, verdict = self._marked[name]
            own = as_numbers(value, np.shape(right))[()]
        except (KeyError, Unmarkable):
            return EarlierAnswer(name, right, None, is_explained=False)
        is_explained = bool(verdict.credit or verdict.slip or verdict.message == SEVERAL_SLIPS)
        return EarlierAnswer(name, right, own, is_explained)

    def _follow_through(self, name: str, value: Any) -> Verdict | None:
        """Full marks, if `value` is right for some of the student's own earlier answers."""
        question = self._key.questions[name]
        right = {parameter: self._right(parameter) for parameter in question.parameters}
        earlier = [self._earlier(each) for each in question.parameters if each != "my"]
        own = [e for e in earlier if e.own is not None and not np.array_equal(e.own, e.right)]
        for carried in (some for n in range(len(own)) for some in combinations(own, n + 1)):
            try:
                with np.errstate(all="ignore"):
                    expected = question.solve(**right | {each.name: each.own for each in carried})
                    verdict = expected.mark(value)
            except (ArithmeticError, ValueError):  # the method has no result for such a value
                continue
            if verdict.outcome == Outcome.CORRECT and is_followed_through(
                earlier, carried, expected if isinstance(expected, Number) else None, self._code
            ):
                names = " and ".join(each.name for each in carried)
                message = f"This follows from your own {names}, so it keeps its marks."
                return replace(verdict, message=message, follow_through=True)
        return None


def uses_check(slot: Slot) -> bool:
    source = slot.cell["source"]
    return "rsq_helpers" in source and bool(re.search(r"\bcheck\.\w+\(", source))
