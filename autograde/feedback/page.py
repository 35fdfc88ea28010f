"""One student's page for one notebook."""

from collections import defaultdict
from dataclasses import replace

from ..judge.asserts import judge_assert
from ..judge.keyed import KeyJudge
from ..model.assignment import Assignment
from ..model.graded import finding_of, first_error, id_used, is_unanswered
from ..model.handout import Cell, Handout, Role, name_of
from ..model.holds import CellKey, Hold
from ..model.questions import Question, questions_of, title_of
from ..model.solutions import Delimiters
from ..pages import render
from ..pages.document import fill
from ..pages.headings import cell_names, with_headings
from ..pages.references import reference
from ..pages.setting import Setting
from ..record.mark_details import MarkDetails
from ..record.result import Mark, Result
from ..record.who_marked import GivenMark, login_name
from ..record.work import GradedWork
from .failures import plain_tests
from .late_work import lateness
from .model_answers import ModelAnswers
from .notices import holds_on, notes_on, time_out
from .remarks import Remark
from .sections import Layout

TIMED_OUT = "CellTimeoutError"  # from either grader


class Pages:
    """This writes any student's page for one notebook, and works out what they share only once."""

    def __init__(
        self,
        assignment: Assignment,
        handout: Handout,
        work: GradedWork,
        details: MarkDetails,
        given: dict[CellKey, dict[str, GivenMark]],
        model_answers: bool,
    ) -> None:
        self.handout, self.file_name = handout, f"{handout.name}.html"
        self._assignment, self._work, self._details = assignment, work, details
        self._given, self._instructor = given, login_name()
        key, setting = assignment.key, Setting.of(assignment, handout)
        self._layout = Layout(handout, setting, has_key=bool(key.questions))
        self._models = ModelAnswers(assignment, handout) if model_answers else None
        self._questions = questions_of(handout)
        self._title = render.line(title_of(handout), setting)
        self._tests = plain_tests(handout, Delimiters(assignment.course.config))
        self._places = {n: q.lesson for n, q in (key.questions | key.written_questions).items()}
        self._labels = {
            name: render.line(label, setting) for name, label in cell_names(handout, key).items()
        }
        self._with_headings = with_headings(assignment)

    def own(self, result: Result, cells: list[Cell]) -> bytes:
        return self._page(result, cells, self._remarks(result, cells), is_for_group=False)

    def for_group(self, result: Result, cells: list[Cell], holds: list[Hold]) -> bytes:
        """Write a page with only what the tests said, as members' hand marks may differ.

        The `holds` are those of all the members.
        """
        result = replace(result, holds=holds)
        remarks = {name: each.for_group() for name, each in self._remarks(result, cells).items()}
        return self._page(result, cells, remarks, is_for_group=True)

    def earned_automatic_marks(self, result: Result) -> bool:
        marks = (mark for (name, _), mark in result.marks.items() if name == self.handout.name)
        return any(mark.score and not mark.by_hand for mark in marks)

    def _page(
        self, result: Result, cells: list[Cell], remarks: dict[str, Remark], is_for_group: bool
    ) -> bytes:
        assignment, handout, student = self._assignment, self.handout, result.student
        repairs = notes_on(assignment, handout, self._details.repairs.get(student, []))
        right = {name for name, remark in remarks.items() if remark.is_right}
        setting = Setting.of(assignment, handout, student, cells)
        models = {}
        if self._models and cells:
            key_judge = KeyJudge(assignment.key, id_used(handout, cells) or "")
            models = self._models.for_student(key_judge, right, cells)
        to_reread = defaultdict(list)
        for remark in remarks.values():
            for lesson in remark.lessons:
                to_reread[lesson].append(remark)
        held = {test for hold in result.holds for test in hold.tests}
        unmarked = {key for key, mark in result.marks.items() if mark.score is None}
        # formgrader also takes comments on answers that tests mark.
        commented = [s.name for s in handout.slots if s.role == Role.ANSWER and not is_for_group]
        return fill(
            "feedback/page.html",
            assignment=assignment.name,
            title=self._title,
            file_name=handout.file_name,
            is_one_of_several=len(assignment.handouts) > 1,
            is_for_group=is_for_group,
            result=result,
            holds=holds_on(assignment, handout, result.holds),
            out_of=sum(assignment.points.values()),
            to_mark=[assignment.points[key] for key in unmarked - held],
            undecided=sum(assignment.points[key] for key in unmarked),
            extra_credit=sum(self._details.extra_credit[student].values()),
            lateness=lateness(assignment.course, result, self._details),
            repairs=[self._with_headings(note) for note in repairs],
            remarks=remarks,
            to_reread=sorted(to_reread.items()),
            sections=self._layout.sections(cells, setting, right, bool(repairs)) if remarks else [],
            comments={name: self._work.comment(result, handout.name, name) for name in commented},
            shows_work=bool(cells),
            is_handed_in=self._is_handed_in(result, cells),
            models=models,
        )

    def _is_handed_in(self, result: Result, cells: list[Cell]) -> bool:
        if cells or not result.was_run or self.earned_automatic_marks(result):
            return True
        folder = self._assignment.course.submitted(result.student, self._assignment.name)
        return (folder / self.handout.file_name).exists()

    def _remarks(self, result: Result, cells: list[Cell]) -> dict[str, Remark]:
        if not result.marks:
            return {}
        named, is_handed_in = {name_of(c): c for c in cells}, self._is_handed_in(result, cells)
        remarks = {}
        for question in self._questions:
            name = question.slot.name
            remark = remarks[name] = self._remark(result, question)
            remark.is_handed_in, remark.is_blank = is_handed_in, is_unanswered(question, cells)
            if remark.is_test and name in named:
                self._add_finding(remark, named[name], question.answer_cells(cells))
        return remarks

    def _remark(self, result: Result, question: Question) -> Remark:
        slot, key = question.slot, (self.handout.name, question.slot.name)
        mark = result.marks.get(key, Mark(None, by_hand=False))
        remark = Remark(
            slot.name,
            self._labels[slot.name],
            slot.points or 0,
            mark,
            extra_credit=self._details.extra_credit[result.student].get(key, 0),
            is_test=slot.role == Role.TEST,
            is_held=any(key in hold.tests for hold in result.holds),
            comment=self._work.comment(result, *key),
            place=self._places.get(slot.name, ""),
            reference=reference(self._assignment.name, result.student, key),
        )
        given = self._given.get(key, {}).get(result.student)
        if given and given.by != self._instructor:  # a login, such as jovyan, is nobody's name
            remark.marker = given.by
        if remark.is_overridden:
            remark.comment = self._details.reason(result.student, key)
        return remark

    def _add_finding(self, remark: Remark, cell: Cell, answers: list[Cell]) -> None:
        secrets, test = self._layout.secrets, self._tests.get(remark.name)
        if finding := finding_of(cell):
            verdict, remark.slips, remark.given = finding.verdict, finding.slips, finding.given
        else:  # stock nbgrader writes none
            _, verdict = judge_assert(cell, remark.points, self.handout.language)
        remark.verdict = replace(verdict, message=secrets.message(verdict.message))
        errors = [error["ename"] for error in map(first_error, [cell, *answers]) if error]
        if not verdict.credit and (TIMED_OUT in errors or TIMED_OUT in verdict.message):
            remark.verdict = replace(verdict, message=time_out(self._assignment))
        elif test and verdict.credit < 1 and not remark.is_blank:
            remark.failure = test.failure(cell)
            printed = [out for out in cell["outputs"] if out["output_type"] == "stream"]
            if test.is_open:
                remark.printed = render.outputs(
                    secrets.without_quotations({**cell, "outputs": printed})
                )
