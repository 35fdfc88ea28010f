"""How one simulated student fills in the notebooks."""

import copy
import random
import re
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from rsq_helpers.marking import Choice, Choices, Expected, Number, Proof
from rsq_helpers.personal import Personal

from ..judge.keyed import KeyJudge
from ..keys import load_script
from ..model.assignment import Assignment
from ..model.handout import Cell, Handout, Role
from ..model.solutions import solution_cells
from .attempts import Attempts

ID_CELL = "student_id"
TYPED_IN = re.compile(r"""^(\w+) = (["'][A-Za-z ,]*["']|[-\d.,\[\] ]+)$""", re.MULTILINE)

Deserved = dict[tuple[str, str], float | None]  # by notebook and test; None if it cannot be known


class Simulator:
    """Fills in notebooks with the attempts in `source/<assignment>_attempts.py`.

    Without that file, its students copy the solutions, and some stop early.
    """

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        path = assignment.source.with_name(f"{assignment.name}_attempts.py")
        self._attempts: Callable[[Personal], Attempts] | None = (
            load_script(path).attempts if path.is_file() else None
        )

    def attempts_for(self, student: str) -> Attempts | None:
        return self._attempts(self.assignment.key.numbers_for(student)) if self._attempts else None

    def work(self, student: str, chance: random.Random) -> tuple[list[list[Cell]], Deserved]:
        """Return the cells of each notebook, and the marks that they deserve."""
        attempts, skill = self.attempts_for(student), chance.betavariate(5, 2)
        notebooks = []
        deserved: Deserved = {}
        for handout in self.assignment.handouts:
            if attempts is None:
                answers, marks = self._copy_solutions(handout, student, skill, chance)
            else:
                answers, marks = _choose(handout, attempts, skill, chance)
            if ID_CELL in handout.named and ID_CELL not in (attempts or ()):
                answers[ID_CELL] = f"{ID_CELL} = {student!r}"
            notebooks.append(fill_in(handout, answers))
            deserved |= {(handout.name, test): mark for test, mark in marks.items()}
        return notebooks, deserved

    @cached_property
    def _solutions(self) -> dict[tuple[str, str], str]:
        return {
            (handout.name, name): cell["source"]
            for handout in self.assignment.handouts
            for name, cell in solution_cells(self.assignment, handout).items()
        }

    def _copy_solutions(
        self, handout: Handout, student: str, skill: float, chance: random.Random
    ) -> tuple[dict[str, str], dict[str, float | None]]:
        names = [slot.name for slot in handout.slots if slot.is_answer]
        done = names if chance.random() < skill else names[: chance.randint(0, len(names))]
        answers = {name: self._solutions[handout.name, name] for name in done}
        answers = {name: self._retyped(source, student) for name, source in answers.items()}
        marks: dict[str, float | None] = {}
        all_right = True
        for slot in handout.slots:
            all_right &= not slot.is_answer or slot.name in answers
            is_python = slot.cell["cell_type"] == "code" and handout.language == "python"
            if slot.name in answers and is_python:
                answers[slot.name] += f"\n# by {student}"
            if slot.role == Role.TEST:  # only running it would tell what a half-done notebook earns
                marks[slot.name] = slot.points if all_right else None if answers else 0
        return answers, marks

    def _retyped(self, solution: str, student: str) -> str:
        """Replace the letters and numbers that the instructor typed with this student's own."""
        key = self.assignment.key

        def retype(line: re.Match[str]) -> str:
            if line[1] not in key.questions or not key.questions[line[1]].parameters:
                return line[0]
            right = _typed_answer(KeyJudge(key, student).expected(line[1]))
            return line[0] if right is None else f"{line[1]} = {right!r}"

        return TYPED_IN.sub(retype, solution)


def _typed_answer(expected: Expected) -> object:
    match expected:
        case Number():
            return np.round(np.asarray(expected.right), expected.decimals + 2).tolist()
        case Choice():
            return expected.options.letter_of(expected.right)
        case Choices():
            return [_typed_answer(part) for part in expected.parts]
        case Proof():
            return list(expected.rests_on())
    return None


def _choose(
    handout: Handout, attempts: Attempts, skill: float, chance: random.Random
) -> tuple[dict[str, str], dict[str, float | None]]:
    points = {slot.name: slot.points for slot in handout.slots if slot.role == Role.TEST}
    marks: dict[str, float | None] = dict.fromkeys(points, 0)
    answers = {}
    for name in (slot.name for slot in handout.slots if slot.name in attempts):
        right = [a for a in attempts[name] if all(points[t] == got for t, got in a.earns.items())]
        wrong = [a for a in attempts[name] if a not in right]
        is_a_question = len(attempts[name]) > 1  # rather than, say, the cell for the student's id
        if is_a_question and chance.random() < (1 - skill) / 4:
            continue
        attempt = chance.choice((right if chance.random() < skill else wrong) or attempts[name])
        answers[name] = attempt.source
        marks |= attempt.earns
    return answers, marks


def fill_in(handout: Handout, answers: Mapping[str, str]) -> list[Cell]:
    """Return the released notebook's cells, with these answers typed in."""
    cells = copy.deepcopy([slot.cell for slot in handout.slots])
    for number, (slot, cell) in enumerate(zip(handout.slots, cells, strict=True)):
        cell["source"] = answers.get(slot.name, slot.released)
        cell.setdefault("id", f"cell-{number}")
    return cells
