"""The questions that a marker can give a mark for."""

import re
from dataclasses import dataclass

from ..keys import Written
from ..model.assignment import Assignment
from ..model.handout import Handout, Role
from ..model.holds import CellKey
from ..model.questions import Question, questions_of
from ..pages.headings import MADE_UP_ID, question_names
from .rubric import Rubric


@dataclass(frozen=True)
class ReviewQuestion:
    handout: Handout
    parts: Question
    written: Written | None  # what the key says of it
    title: str

    @property
    def key(self) -> CellKey:
        return self.handout.name, self.parts.slot.name

    @property
    def id(self) -> str:
        return "/".join(self.key)

    @property
    def out_of(self) -> float:
        return self.parts.slot.points or 0

    @property
    def is_test(self) -> bool:
        """A hand mark on a test is an override: it has a reason, and no rubric."""
        return self.parts.slot.role == Role.TEST

    @property
    def starting_rubric(self) -> Rubric:
        return Rubric(self.out_of) if self.is_test else Rubric.starting(self.out_of, self.written)


def review_questions(assignment: Assignment) -> list[ReviewQuestion]:
    questions = []
    for handout in assignment.handouts:
        prefix = f"{handout.name}/" if len(assignment.handouts) > 1 else ""
        headings = question_names(handout)
        for parts in questions_of(handout):
            name = parts.slot.name
            title = re.sub(r"[`*$]", "", headings[name]) if MADE_UP_ID.fullmatch(name) else name
            written = assignment.key.written_questions.get(name)
            questions.append(ReviewQuestion(handout, parts, written, prefix + title))
    return questions
