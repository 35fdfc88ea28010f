"""The right answers, for an instructor who chooses to show them."""

from collections.abc import Collection

from markupsafe import Markup

from ..judge.keyed import KeyJudge
from ..model.assignment import Assignment
from ..model.graded import finding_of
from ..model.handout import Cell, Handout, name_of
from ..model.questions import Question, questions_of
from ..model.solutions import solution_cells
from ..pages import render
from ..pages.setting import Setting
from .right_answers import right_answer
from .sections import answer_html


class ModelAnswers:
    """This renders the model answers to one notebook."""

    def __init__(self, assignment: Assignment, handout: Handout) -> None:
        self._key = assignment.key
        self._questions = questions_of(handout)
        setting = Setting.of_solutions(assignment, handout)
        self._solutions = {
            name: answer_html(handout.named[name], {**cell, "outputs": []}, setting)
            for name, cell in solution_cells(assignment, handout).items()
        }

    def for_student(
        self, key_judge: KeyJudge, already_right: Collection[str], cells: list[Cell]
    ) -> dict[str, Markup]:
        """Return the answers by question. A solution that tests share goes with the last one."""
        found: dict[str, Markup] = {}
        shown: set[str] = set()
        stored = {name_of(cell): each.right for cell in cells if (each := finding_of(cell))}
        for question in reversed(self._questions):
            name = question.slot.name
            right = right_answer(key_judge.expected(name)) if name in self._key.questions else ""
            if not right:
                value = render.code(stored[name]) if stored.get(name) else Markup()
                found[name] = value + self._solution(question, shown)
            elif name not in already_right:
                found[name] = render.prose(right)
        return found

    def _solution(self, question: Question, shown: set[str]) -> Markup:
        names = [slot.name for slot in question.answers if slot.name not in shown]
        shown.update(names)
        html = Markup().join(self._solutions.get(name, "") for name in names)
        if html and question.slot.is_answer and any("my." in s.released for s in question.givens):
            html += Markup('<p class="muted">Its numbers may differ from your own.</p>')
        return html
