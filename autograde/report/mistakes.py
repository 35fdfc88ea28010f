"""What went wrong across the class, counted from the graded notebooks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rsq_helpers import review_interpretation

from ..model.assignment import Assignment
from ..model.graded import Finding, finding_of, id_used, is_unanswered
from ..model.handout import Cell, Role, name_of
from ..model.holds import CellKey
from ..model.questions import Question, questions_of, written_text
from ..record.class_results import Mark, Result
from ..record.work import GradedWork
from .statistics import score_on

LONGEST_CODE = 400  # characters; longer answers are seldom the same by chance
RUBRIC_HEADING = re.compile(r"\*\*You (\w+):\*\*")


@dataclass
class Tally:
    """A tally counts one slip across all the questions where it was made."""

    students: set[str] = field(default_factory=set)
    questions: Counter[CellKey] = field(default_factory=Counter)
    lessons: Counter[str] = field(default_factory=Counter)


class Trait(NamedTuple):
    """A trait is something that wrong answers can have in common."""

    kind: str  # value, ratio, option, code or message
    text: str


class _Copy(NamedTuple):
    result: Result
    cells: dict[str, Cell]  # by name
    id_used: str


class Mistakes:
    def __init__(self, assignment: Assignment, work: GradedWork, marked: list[Result]) -> None:
        self._key = assignment.key
        self.slips: dict[str, Tally] = defaultdict(Tally)
        self.blanks: Counter[CellKey] = Counter()
        self.comments: dict[CellKey, Counter[str]] = defaultdict(Counter)
        self.coached: dict[CellKey, Counter[str]] = defaultdict(Counter)
        self._unexplained: dict[CellKey, list[list[list[Trait]]]] = defaultdict(list)
        for handout in assignment.handouts:
            questions = [question for question in questions_of(handout) if question.slot.points]
            for result in marked:
                cells = work.cells(result, handout)
                copy = _Copy(
                    result, {name_of(cell): cell for cell in cells}, id_used(handout, cells) or ""
                )
                for question in questions:
                    key = (handout.name, question.slot.name)
                    self._count(copy, key, question)
                    self.comments[key].update(_points_made(work.comment(result, *key)))

    def unexplained(self, fewest: int) -> list[tuple[CellKey, Trait, int]]:
        """List the traits that wrong answers share, the commonest first.

        Each answer counts under the most exact trait that at least `fewest` of them have.
        """
        found = []
        for key, answers in self._unexplained.items():
            while any(answers):
                counts = Counter(each for answer in answers if answer for each in answer[0])
                shared = {each: count for each, count in counts.items() if count >= fewest}
                found += [(key, each, count) for each, count in shared.items()]
                answers = [a[1:] for a in answers if a and shared.keys().isdisjoint(a[0])]
        return sorted(found, key=lambda each: -each[2])

    def _count(self, copy: _Copy, key: CellKey, question: Question) -> None:
        slot, score, cells = question.slot, score_on(copy.result, key), copy.cells
        if slot.name not in cells:  # as when the notebook was not handed in
            self.blanks[key] += copy.result.marks.get(key) == Mark(0, by_hand=False)
            return
        cell = cells[slot.name]
        if is_unanswered(question, list(cells.values())):
            self.blanks[key] += score == 0
        elif (written := self._key.written_questions.get(slot.name)) and written.coach:
            about = written.coach(self._key.numbers_for(copy.id_used))
            self.coached[key].update(review_interpretation(written_text(cell), **about).faults)
        elif slot.role == Role.TEST and score is not None and score < (slot.points or 0):
            found = finding_of(cell)
            slips = found.slips if found else []
            for slip in slips:
                tally = self.slips[slip.slip]
                tally.students.add(copy.result.student)
                tally.questions[key] += 1
                keyed = self._key.questions.get(slot.name)
                place = slip.lesson or (keyed.lesson if keyed else "")
                tally.lessons.update([place] if place else [])
            if not slips:
                answers = question.answer_cells(list(cells.values()))
                code = "\n".join(answer["source"].strip() for answer in answers)
                self._unexplained[key].append(list(_traits(found, code)))


def _points_made(comment: str) -> list[str]:
    """List a comment's distinct lines, labelling each rubric item as earned, lost or missed."""
    points, under = [], ""
    for line in (line.strip(" -") for line in comment.splitlines()):
        if heading := RUBRIC_HEADING.fullmatch(line):
            under = f"*{heading[1]}:* "
        elif line:
            points.append(under + line)
        else:
            under = ""
    return list(dict.fromkeys(points))


def _traits(found: Finding | None, code: str) -> Iterator[list[Trait]]:
    """Yield a wrong answer's traits, from the most exact to the loosest."""
    if found and isinstance(found.given, float):
        yield [Trait("value", f"{found.given:z.6g}")]
        # With their own numbers, the same mistake gives each student another value.
        if found.ratio is not None and (ratio := float(f"{found.ratio:.3g}")) != 1:
            yield [Trait("ratio", f"{ratio:zg}")]
        return
    if found and found.wrong_options:
        yield [Trait("option", option) for option in dict.fromkeys(found.wrong_options)]
        return
    if (found is None or found.given is None) and 0 < len(code) <= LONGEST_CODE:
        yield [Trait("code", code)]
    if found and found.verdict.message:
        yield [Trait("message", found.verdict.message)]
