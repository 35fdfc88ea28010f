"""What went wrong across the class, counted from the graded notebooks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rsq_helpers import review_interpretation
from rsq_helpers.marking import Number, Outcome, Verdict

from ..assignment import Assignment
from ..handout import Cell, Role
from ..judge.notebook import verdict_of
from ..judge.questions import Marker
from ..pages.answers import wrong_options
from ..pages.graded import GradedWork
from ..pages.questions import Question, name_of, questions_of, written_text
from ..record.results import Result
from ..record.writer import CellKey
from .statistics import score_on

LONGEST_CODE = 400  # characters; longer answers are seldom the same by chance


@dataclass
class Tally:
    """One slip, wherever it was made."""

    students: set[str] = field(default_factory=set)
    questions: Counter[CellKey] = field(default_factory=Counter)
    lessons: Counter[str] = field(default_factory=Counter)


class Likeness(NamedTuple):
    """Something that wrong answers can have in common."""

    kind: str  # value, ratio, option, code or message
    text: str


class Mistakes:
    def __init__(self, assignment: Assignment, work: GradedWork, marked: list[Result]) -> None:
        self._key = assignment.key
        self.slips: dict[str, Tally] = defaultdict(Tally)
        self.blanks: Counter[CellKey] = Counter()
        self.comments: dict[CellKey, Counter[str]] = defaultdict(Counter)  # where marks were lost
        self.coached: dict[CellKey, Counter[str]] = defaultdict(Counter)
        self._unexplained: dict[CellKey, list[list[list[Likeness]]]] = defaultdict(list)
        for handout in assignment.handouts:
            questions = questions_of(handout)
            for result in marked:
                named = {name_of(cell): cell for cell in work.cells(result, handout)}
                for question in questions:
                    key = (handout.name, question.slot.name)
                    self._count(result, key, question, named, work.comment(result, *key))

    def unexplained(self, fewest: int) -> list[tuple[CellKey, Likeness, int]]:
        """Commonest first. Each answer counts under the most exact likeness that it shares."""
        found = []
        for key, answers in self._unexplained.items():
            while any(answers):
                counts = Counter(each for answer in answers if answer for each in answer[0])
                shared = {each: count for each, count in counts.items() if count >= fewest}
                found += [(key, each, count) for each, count in shared.items()]
                answers = [a[1:] for a in answers if a and shared.keys().isdisjoint(a[0])]
        return sorted(found, key=lambda each: -each[2])

    def _count(
        self, result: Result, key: CellKey, question: Question, named: dict[str, Cell], comment: str
    ) -> None:
        slot, score = question.slot, score_on(result, key)
        lost_marks = score is not None and score < (slot.points or 0)
        if lost_marks:
            lines = (line.strip(" -*•") for line in comment.splitlines())
            self.comments[key].update(list(dict.fromkeys(filter(None, lines))))
        if slot.name not in named:
            self.blanks[key] += score == 0 and not named  # the notebook was not handed in
            return
        answers = [(each, named[each.name]) for each in question.answers if each.name in named]
        verdict = verdict_of(named[slot.name]) if slot.role == Role.TEST else None
        untouched = bool(answers) and all(c["source"] == s.cell["source"] for s, c in answers)
        if verdict.outcome == Outcome.UNATTEMPTED if verdict else untouched:
            self.blanks[key] += score == 0 and lost_marks
        elif slot.role == Role.WRITTEN:
            self.coached[key].update(self._faults(result, slot.name, named[slot.name]))
        elif lost_marks and verdict and verdict.slip:
            tally = self.slips[verdict.slip]
            tally.students.add(result.student)
            tally.questions[key] += 1
            tally.lessons.update([verdict.lesson] if verdict.lesson else [])
        elif lost_marks and slot.role == Role.TEST:
            code = "\n".join(cell["source"].strip() for _, cell in answers)
            likenesses = self._likenesses(result, named[slot.name], verdict, code)
            self._unexplained[key].append(list(likenesses))

    def _faults(self, result: Result, name: str, cell: Cell) -> list[str]:
        written = self._key.written_questions.get(name)
        if not (written and written.coach) or self._numbers_unknown(result):
            return []
        about = written.coach(self._key.numbers_for(result.id_used or ""))
        return review_interpretation(written_text(cell), **about).faults

    def _likenesses(
        self, result: Result, test: Cell, verdict: Verdict | None, code: str
    ) -> Iterator[list[Likeness]]:
        """From the most exact to the loosest."""
        name, given = name_of(test), test["metadata"].get("rsq", {}).get("given")
        is_known = name in self._key.questions and not self._numbers_unknown(result)
        if given is not None and is_known:
            expected = Marker(self._key, result.id_used or "").expected(name)
            if isinstance(given, float) and isinstance(expected, Number):
                yield [Likeness("value", f"{given:z.4g}")]
                # With their own numbers, the same mistake gives each student another value.
                if np.ndim(expected.right) == 0 and (right := float(np.asarray(expected.right))):
                    yield [Likeness("ratio", f"{float(f'{given / right:.3g}'):zg}")]
                return
            if options := wrong_options(expected, str(given)):
                yield [Likeness("option", option) for option in dict.fromkeys(options)]
                return
        if given is None and 0 < len(code) <= LONGEST_CODE:
            yield [Likeness("code", code)]
        if verdict and verdict.message:
            yield [Likeness("message", verdict.message)]

    def _numbers_unknown(self, result: Result) -> bool:
        """Stock nbgrader keeps no record of the id that the work was done with."""
        return result.id_used is None and self._key.own_numbers is not None
