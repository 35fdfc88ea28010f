"""Judging every graded cell of a notebook that has been run."""

from dataclasses import dataclass, replace
from typing import Any

from rsq_helpers.grader import OBSERVATION
from rsq_helpers.marking import Outcome, Verdict

from ..keys import Key
from ..model.graded import Finding, first_error, id_used
from ..model.handout import Cell, Handout, Role, Slot, is_added
from ..support.errors import NeedsAPerson
from .asserts import judge_assert
from .findings import finding_on
from .fit import FEWEST_CLUES, Clues, clues_in, right_clues
from .keyed import KeyJudge


@dataclass(frozen=True)
class Judged:
    handout: Handout
    cells: list[Cell]
    scores: dict[str, float | None]  # by cell; None where a person marks
    verdicts: dict[str, Verdict]  # by test
    unanswered: set[str]  # answer cells left blank
    student_id: str | None  # that the work was done with, if it has own numbers
    given: Clues
    right: Clues
    key: Key  # that it was judged by

    @property
    def total(self) -> float:
        return sum(score or 0 for score in self.scores.values())

    @property
    def has_answers(self) -> bool:
        attempted = any(each.outcome != Outcome.UNATTEMPTED for each in self.verdicts.values())
        return attempted or None in self.scores.values()

    def lost_marks(self, test: str) -> bool:
        """Say whether this is a test that an attempt did not pass."""
        verdict, points = self.verdicts.get(test), self.handout.named[test].points
        attempted = verdict is not None and verdict.outcome != Outcome.UNATTEMPTED
        return attempted and bool(points) and self.scores[test] != points


def judge(handout: Handout, cells: list[Cell], key: Key) -> Judged:
    """Each test's finding is also written into its cell."""
    placed = [(slot, cell) for cell in cells if (slot := handout.slot_of(cell))]
    student_id = id_used(handout, cells)
    if student_id is None:
        _require_no_own_numbers(placed, key)
    own = [c for s, c in placed if s.role == Role.ANSWER] + list(filter(is_added, cells))
    key_judge = KeyJudge(key, student_id or "", "\n".join(cell["source"] for cell in own))
    unanswered = {s.name for s, cell in placed if s.is_answer and s.is_blank(cell["source"])}
    scores: dict[str, float | None] = {}
    verdicts: dict[str, Verdict] = {}
    values: dict[str, Any] = {}  # given for the keyed questions
    answer: Cell | None = None  # the one that the next tests are about
    blank = False
    added = _added_code(handout, cells)
    for slot, cell in placed:
        name = slot.name
        if slot.is_answer and cell["cell_type"] == "code":
            answer, blank = cell, name in unanswered
        if blank and name in added:
            answer, blank = added[name], False
        if slot.points is None:
            continue
        if slot.role != Role.TEST or cell["cell_type"] != "code":
            scores[name] = None if slot.points and name not in unanswered else 0
            continue
        if name in key.questions:
            verdict = key_judge.mark(name, cell, handout.solved.get(name))
            verdict = replace(verdict, lesson=verdict.lesson or key.questions[name].lesson)
            values[name] = key_judge.given(name)
            score: float | None = slot.points
            if verdict.credit < 1:
                score = round(slot.points * verdict.credit, 2)
        else:
            score, verdict = judge_assert(cell, slot.points, handout.language)
            if blank and verdict.outcome == Outcome.WRONG:
                verdict = Verdict(Outcome.UNATTEMPTED)
        if score == 0 and verdict.credit < 1 and answer is not None and not blank:
            verdict = _blame_answer(verdict, answer)
        scores[name], verdicts[name] = score, verdict
        if name in key.questions:
            finding_on(verdict, key_judge.expected(name), values[name]).store_in(cell)
            shown = {"text/plain": repr(verdict), "text/html": verdict._repr_html_()}
            cell["outputs"] = [{"output_type": "display_data", "data": shown, "metadata": {}}]
        else:
            Finding(verdict).store_in(cell)
        if score is not None and not first_error(cell):
            _state_score(cell, score)
    clues = clues_in(key, key_judge, values)
    return Judged(handout, cells, scores, verdicts, unanswered, student_id, *clues, key)


def clues_for(notebooks: list[Judged], student_id: str, if_of_use: bool = False) -> Clues:
    """Work out the right answers for another id.

    Some take a run of the solutions to find, so `if_of_use` leaves those out unless this work has
    enough wrong answers for them to explain.
    """
    wrong = sum(clue != n.right.get(name) for n in notebooks for name, clue in n.given.items())
    clues: Clues = {}
    for notebook in notebooks:
        skipped = notebook.handout.solved if if_of_use and wrong < FEWEST_CLUES else ()
        clues |= right_clues(notebook.key, student_id, skipped)
    return clues


def _added_code(handout: Handout, cells: list[Cell]) -> dict[str, Cell]:
    """Find, for each test, a cell that the student added below its prompt. It may be the answer."""
    found: dict[str, Cell] = {}
    since: list[Cell] = []
    for cell in cells:
        slot = handout.slot_of(cell)
        if is_added(cell):
            since += [cell] if cell["cell_type"] == "code" and cell["source"].strip() else []
        elif cell["cell_type"] == "markdown" or (slot and slot.role == Role.TEST):
            if slot and slot.role == Role.TEST and since:
                found[slot.name] = next(filter(first_error, since), since[-1])
            since = []
    return found


def _require_no_own_numbers(placed: list[tuple[Slot, Cell]], key: Key) -> None:
    asked = (key.questions[slot.name] for slot, _ in placed if slot.name in key.questions)
    if any("my" in question.parameters for question in asked):
        error = next(filter(None, (first_error(cell) for _, cell in placed)), None)
        cause = f" ({error['ename']}: {error['evalue'][:200]})" if error else ""
        raise NeedsAPerson(
            f"The student's own numbers could not be made{cause}. "
            "Fix the cell that sets student_id; the id belongs in quotation marks."
        )


def _blame_answer(verdict: Verdict, answer: Cell) -> Verdict:
    """An answer whose cell failed was attempted, and that failure is what the student needs."""
    error = first_error(answer)
    if error is None or verdict.slip:
        return verdict
    message = f"Your cell stopped with {error['ename']}: {error['evalue']}"[:300].rstrip(": ")
    return replace(verdict, outcome=Outcome.WRONG, message=message)


def _state_score(cell: Cell, score: float) -> None:
    """Leave outputs from which nbgrader's own rule reads this score."""
    outputs = [
        {**output, "name": "stdout"} if output["output_type"] == "stream" else output
        for output in cell["outputs"]
        if OBSERVATION not in output.get("data", {})
    ]
    if score != cell["metadata"]["nbgrader"]["points"]:
        result = {"output_type": "execute_result", "execution_count": cell["execution_count"]}
        outputs = [output for output in outputs if output["output_type"] != "execute_result"]
        outputs.append({**result, "data": {"text/plain": repr(float(score))}, "metadata": {}})
    cell["outputs"] = outputs
