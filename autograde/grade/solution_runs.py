"""Running the solutions to find the right answers to the questions that `check.answer` asks."""

import json
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from rsq_helpers.marking import Expected
from rsq_helpers.personal import Personal

from ..judge.right_answers import NoAnswer, Solved, solved_in
from ..keys import Key, KeyedQuestion
from ..model.assignment import Assignment
from ..model.handout import Cell, Handout, name_of
from ..model.solutions import solved_notebook
from ..run.job import Job, JobResult, Run
from ..support.errors import NeedsAPerson, UnreadableNotebook
from .course_steps import before_running
from .execute import execute

Answers = dict[tuple[str, str], Solved]  # by notebook and test
IDS_REMEMBERED = 4  # an answer may be a large table


class Solutions:
    """They are run when a right answer is first needed: once, or once for each student's id."""

    def __init__(self, assignment: Assignment, run: Run) -> None:
        self.assignment, self.run = assignment, run
        self._for_all = threading.Lock()
        self._remembered = lru_cache(IDS_REMEMBERED)(self.work_out)

    def key_for(self, handout: Handout) -> Key:
        """Add to the assignment's key a question for each of this notebook's that it lacks."""
        key = self.assignment.key
        answers = lru_cache(IDS_REMEMBERED)(self.answers)  # other threads cannot crowd these out
        questions = {
            name: KeyedQuestion(None, "", self._solve(answers, (handout.name, name)))
            for name in handout.solved
            if name not in key.questions
        }
        return replace(key, questions=key.questions | questions) if questions else key

    def _solve(
        self, answers: Callable[[str | None], Answers], test: tuple[str, str]
    ) -> Callable[..., Expected]:
        def for_one(my: Personal) -> Expected:
            return answers(my.student_id)[test].expected

        return for_one if self.has_own_numbers else lambda: answers(None)[test].expected

    @cached_property
    def has_own_numbers(self) -> bool:
        slots = (slot for h in self.assignment.handouts if h.solved for slot in h.slots)
        return any("Personal(" in s.cell["source"] and s.cell["cell_type"] == "code" for s in slots)

    def answers(self, student_id: str | None) -> Answers:
        if self.has_own_numbers:
            return self._remembered(student_id)
        with self._for_all:
            return self._remembered(None)

    def work_out(self, student_id: str | None, otherwise: bool = False) -> Answers:
        """`otherwise`, whatever must not matter is changed: the seed, and the id as typed."""
        assignment = self.assignment
        files = {n: data for n, data in assignment.files.items() if n not in assignment.fixed_files}
        try:
            notebooks = [(h, self._cells(h, text, otherwise)) for h, text in self._notebooks]
            run = partial(_with_another_seed, self.run) if otherwise else self.run
            execute(assignment, notebooks, files, run, student_id)
        except (NeedsAPerson, UnreadableNotebook) as problem:
            failure = Solved(NoAnswer(f"The solutions could not be run. {problem}"))
            return {(h.name, name): failure for h in assignment.handouts for name in h.solved}
        return {(h.name, n): each for h, cells in notebooks for n, each in solved_in(h, cells)}

    @cached_property
    def _notebooks(self) -> list[tuple[Handout, bytes]]:
        """List the solved notebooks and all before them, which may write files that they need."""
        handouts = self.assignment.handouts
        last = max((at for at, handout in enumerate(handouts) if handout.solved), default=-1)
        return [(each, solved_notebook(self.assignment, each)) for each in handouts[: last + 1]]

    def _cells(self, handout: Handout, notebook: bytes, otherwise: bool) -> list[Cell]:
        cells: list[Cell] = json.loads(notebook)["cells"]
        for cell in cells if otherwise and self.has_own_numbers else ():
            if name_of(cell) == "student_id" and cell["cell_type"] == "code":
                cell["source"] += "\nstudent_id = 'somebody else'"
        return before_running(self.assignment, ".", handout, cells)


def _with_another_seed(run: Run, job: Job) -> JobResult:
    return run(replace(job, seed=job.seed + 1))


_latest: Solutions | None = None
_choosing = threading.Lock()


def solutions_of(assignment: Assignment, run: Run) -> Solutions:
    """Share one set of solution runs among a whole class, so that each is worked out once."""
    global _latest
    with _choosing:
        if _latest is None or _latest.assignment is not assignment or _latest.run != run:
            _latest = Solutions(assignment, run)
        return _latest
