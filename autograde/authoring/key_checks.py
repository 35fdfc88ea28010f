"""Checking a key against its notebooks."""

import ast
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from rsq_helpers.marking import (
    Answer,
    Choice,
    Choices,
    Expected,
    Function,
    Number,
    Plot,
    Proof,
    Slip,
)
from rsq_helpers.marking.data import plain
from rsq_helpers.marking.verdict import Unmarkable

from ..judge.keyed import KeyJudge, uses_check
from ..judge.right_answers import WHAT_CAN_BE_MARKED
from ..keys import OWN_NUMBERS, Key, key_path
from ..model.assignment import Assignment
from ..model.handout import CHECK, Role, Slot
from ..support.errors import CannotRun
from .summary_cell import checked_names, summarised_names
from .tolerance_checks import ZERO_PASSES, right_data, zero_passes

IDS_TRIED = [f"student{number}" for number in range(1, 201)]


def check_key(assignment: Assignment) -> None:
    """Require the notebooks and the key to agree on every id, and on points that both state."""
    for handout in assignment.handouts:
        for name in handout.solved:
            if not _ends_with_its_only_check(handout.named[name]):
                raise CannotRun(
                    f"In {name} ({handout.locate(name)}), check.answer must be the last line and "
                    "the only check, since nothing after it runs at grading. Put hidden inputs "
                    "above it, and give each check a test cell of its own."
                )
    if faults := list(_disagreements(assignment)):
        where = key_path(assignment.source).name
        raise CannotRun(
            "\n  ".join([f"{assignment.name} and {where} disagree:", *faults])
            + f"\nFix them, then run: rsq release {assignment.name}"
        )


def _ends_with_its_only_check(test: Slot) -> bool:
    source = test.cell["source"]
    with suppress(SyntaxError):  # running it will say so, unless it is a magic
        if not ast.unparse(ast.parse(source).body[-1]).startswith("check.answer("):
            return False
    return len(CHECK.findall(source)) == 1


def _disagreements(assignment: Assignment) -> Iterator[str]:
    key = assignment.key
    slots = [slot for handout in assignment.handouts for slot in handout.slots]
    for handout in assignment.handouts:
        for slot in handout.slots:
            is_check = slot.role == Role.TEST and uses_check(slot)
            is_known = slot.name in key.questions or slot.name in handout.solved
            if is_check and not is_known and handout.uses_helpers:
                yield (
                    f"{slot.name} calls a check, but the key has no such question. "
                    "With check.answer it would need none."
                )
    wanted = [(name, q.points, [Role.TEST]) for name, q in key.questions.items()]
    wanted += [(n, q.points, [Role.WRITTEN, Role.TASK]) for n, q in key.written_questions.items()]
    for name, points, roles in wanted:
        found = [slot for slot in slots if slot.name == name and slot.role in roles]
        if len(found) != 1:
            yield f"The key has {name}, but {len(found)} {roles[0].name.lower()} cells do."
        elif points not in (None, found[0].points):
            yield f"{name} is worth {found[0].points:g} in the notebook and {points:g} in the key."
    worth = {slot.name: slot.points for slot in slots if slot.points}
    for name, written in key.written_questions.items():
        one_of = [item[0] for item in written.rubric if "alternative" in item[2:]]
        others = [item[0] for item in written.rubric if "alternative" not in item[2:]]
        most = max([0, *one_of]) + sum(max(points, 0) for points in others)
        if written.rubric and most < worth.get(name, 0) - 1e-9:
            yield f"{name} is worth {worth[name]:g}, but its rubric adds up to {most:g}."
    judge = KeyJudge(key, "")
    for name, question in key.questions.items():
        try:
            expected = judge.expected(name)
            if not isinstance(expected, Expected):
                yield f"The key of {name} returns a bare value. Return Answer(value)."
            elif isinstance(expected, Function) and question.parameters:
                yield f"{name} is a function, tried alike for all, so its key takes nothing."
            elif isinstance(expected, Function | Answer):
                right_data(expected)
        except Unmarkable as problem:
            yield f"The key cannot express {name}. {problem} {WHAT_CAN_BE_MARKED}"
        except Exception as error:
            yield f"The key fails on {name}: {type(error).__name__}: {error}"


def key_objections(assignment: Assignment) -> Iterator[str]:
    """Yield the faults that --force can overrule. Each names its cell and how to fix it."""
    for handout in assignment.handouts:
        sources = [slot.released for slot in handout.slots]
        for slot in handout.slots:
            if handout.solved and "check.hidden_inputs(" in slot.released:
                yield (
                    f"Students can read the hidden inputs in {slot.name or 'a cell'}. Put them "
                    "between ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS."
                )
            listed = summarised_names(slot.released)
            if listed and (missing := [n for n in checked_names(sources) if n not in listed]):
                yield (
                    f"{slot.name or 'The summary cell'} leaves out {', '.join(missing)}. "
                    "Write a bare check.summary(), and the release fills in every question."
                )
    yield from faults_across_ids(assignment.key, IDS_TRIED)


def faults_across_ids(key: Key, ids: list[str]) -> Iterator[str]:
    """Yield each fault in the key once, with how many ids meet it and the first that does."""
    met: dict[tuple[str, str], list[str]] = {}
    for student in ids:
        judge = KeyJudge(key, student)
        for name, question in key.questions.items():
            if question.parameters or student == ids[0]:
                for fault in set(_faults_in(judge, name)):
                    met.setdefault(fault, []).append(student if question.parameters else "")
        for name, written in key.written_questions.items():
            try:
                if written.coach:
                    written.coach(key.numbers_for(student))
            except Exception as error:
                met.setdefault(_raises(name, error), []).append(student)
    for (what, cure), students in met.items():
        who = f" for {len(students)} of {len(ids)} ids, such as {students[0]!r}"
        yield f"{what}{who if students[0] else ''}. {cure}"


def _raises(name: str, error: Exception) -> tuple[str, str]:
    cure = f"Fix its function in the key, or narrow the ranges in {OWN_NUMBERS}."
    return f"{name}: the key raises {type(error).__name__}", cure


def _faults_in(judge: KeyJudge, name: str) -> Iterator[tuple[str, str]]:
    narrow = f"narrow the ranges in {OWN_NUMBERS}"
    try:
        with np.errstate(all="ignore"):
            expected = judge.expected(name)
            if isinstance(expected, Number) and not np.isfinite(expected.right).all():
                yield (
                    f"{name}: the right answer is not a finite number",
                    f"Fix the key, or {narrow}.",
                )
                return
            if zero_passes(expected):
                yield f"{name}: {ZERO_PASSES[0]}", ZERO_PASSES[1]
            for part in expected.parts if isinstance(expected, Choices) else [expected]:
                for slip in getattr(part, "slips", ()):
                    if slip.credit < 1 and _passes_as_right(part, slip):
                        yield (
                            f'{name}: the slip "{slip.name or slip.say}" gives the right answer',
                            f"Remove the slip, ask for more decimal places, or {narrow}.",
                        )
    except Exception as error:
        yield _raises(name, error)


def _passes_as_right(expected: Expected, slip: Slip) -> bool:
    match expected:
        case Number(right=right, decimals=decimals):
            typed = np.round(slip.value, decimals)
            return expected.agrees(slip.value, right) or expected.agrees(typed, right)
        case Answer():
            return not expected.difference(plain(slip.value), expected.data)
        case Choice(options=options, right=words):
            return options.letter_of(slip.value) == options.letter_of(words)
        case Proof(options=options):
            return options.letter_of(slip.value) in expected.rests_on()
        case Plot():
            return expected.has_points([np.column_stack(slip.value)])
        case Function():
            return expected.agrees_with(slip.value)
    return False
