"""Reading and changing an assignment's hand marks, and taking a change back.

Nothing is locked while a marker thinks. Each mark goes to the page with a version, and a change
is accepted only if that version, and the rubric's, are still the current ones.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from nbgrader.api import Gradebook

from ..model.assignment import Assignment
from ..model.holds import Cause
from ..pages.wording import counted, shortened
from ..record import hand_marks
from ..record.class_results import Result, class_results
from ..record.hand_marks import GradeRow, MarkerChoice
from ..record.rubrics import load_items, store_items
from ..record.transactions import transaction
from ..support.files import digest
from .answers import Answers
from .questions import ReviewQuestion, review_questions
from .refusals import BadRequest, Stale
from .rubric import Rubric
from .scoring import marked, under_rubric


class MarkChange(NamedTuple):
    question: ReviewQuestion
    before: GradeRow
    after: GradeRow

    def reversed(self) -> "MarkChange":
        return MarkChange(self.question, self.after, self.before)


class RubricChange(NamedTuple):
    question: ReviewQuestion
    before: Rubric
    after: Rubric
    rows: dict[str, GradeRow]  # as they were before the edit

    @property
    def touched(self) -> set[str]:
        """Return the ids of the items that were added, removed or edited."""
        return {item.id for item in set(self.before.items) ^ set(self.after.items)}


class Markbook:
    """The methods that change something are called within `writing`."""

    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self.gradebook, self.assignment = gradebook, assignment
        self.questions = {question.id: question for question in review_questions(assignment)}
        self.by_hand = [question for question in self.questions.values() if not question.is_test]
        self.answers = Answers(assignment, self.by_hand)
        self._released = hand_marks.released_checksums(gradebook, assignment.name)
        self.students: frozenset[str] | None = None  # None is the whole class
        self.ids_in_doubt: set[str] = set()  # the students, as of the last call of `results`

    def within(self, students: frozenset[str] | None) -> "Markbook":
        narrowed = copy(self)
        narrowed.students = students
        return narrowed

    def has(self, student: str) -> bool:
        return self.students is None or student in self.students

    def results(self, reread_work: bool) -> list[Result]:
        # A fresh copy reads the key again, which may have been fixed and used for grading since.
        results = class_results(self.gradebook, replace(self.assignment), reread_work)
        self.ids_in_doubt.clear()
        self.ids_in_doubt.update(r.student for r in results if r.is_held_for(Cause.ID))
        return [result for result in results if self.has(result.student)]

    def rubric(self, question: ReviewQuestion) -> Rubric:
        items = load_items(self.gradebook, self.assignment.name, question.id)
        return question.starting_rubric if items is None else Rubric(question.out_of, items)

    def rows(
        self, question: ReviewQuestion, only: Collection[str] | None = None
    ) -> dict[str, GradeRow]:
        """Return the rows of the students who have work. An extension alone makes rows too."""
        course, name = self.assignment.course, self.assignment.name
        found = hand_marks.read_rows(self.gradebook, self.assignment, question.key, only)
        return {
            student: row
            for student, row in found.items()
            if self.has(student) and (not row.is_empty or course.autograded(student, name).is_dir())
        }

    def version(self, question: ReviewQuestion, row: GradeRow) -> str:
        """Digest the work and the mark, which a marker must have seen before replacing it."""
        parts = [
            (row.work, row.auto, row.is_ungradable, self.answers.of(row.student, question)),
            (row.manual, row.comment, row.mark),
        ]
        return "-".join(digest({"": ascii(part).encode()})[:12] for part in parts)

    @contextmanager
    def writing(self) -> Iterator[None]:
        name = self.assignment.name
        with transaction(self.gradebook, exclusive=True):
            if hand_marks.released_checksums(self.gradebook, name) != self._released:
                raise BadRequest("The assignment was released again. Stop rsq review and start it.")
            yield

    def require_current(
        self, question: ReviewQuestion, rubric_version: str, seen: Mapping[str, str]
    ) -> dict[str, GradeRow]:
        """Return the rows of the students in `seen`, or refuse if any has changed since."""
        if self.rubric(question).version != rubric_version:
            raise Stale("Someone changed the rubric while you had it open.")
        rows = self.rows(question, seen)
        for student, version in seen.items():
            if student not in rows:
                raise BadRequest("That student has no graded submission.")
            if rows[student].is_being_graded:
                raise Stale("This submission is being graded. Mark it when rsq grade has finished.")
            now = self.version(question, rows[student])
            if now.partition("-")[0] != version.partition("-")[0]:
                raise Stale("The work changed, and was graded again, while you had it open.")
            if now != version:
                raise Stale(_changed_by_another(question, rows[student]))
        return rows

    def give(
        self, question: ReviewQuestion, marks: Mapping[str, MarkerChoice], by: str
    ) -> list[MarkChange]:
        rubric, rows = self.rubric(question), self.rows(question, marks)
        if ungradable := [row.student for row in rows.values() if row.is_ungradable]:
            for student in ungradable:
                hand_marks.add_rows_for_ungradable(self.gradebook, self.assignment, student)
            rows = self.rows(question, marks)
        new = [marked(rows[s], mark, question, rubric, by) for s, mark in marks.items()]
        self._write(question, new)
        if any(row.ticks.items for row in new):  # later edits of the key must not move them
            store_items(self.gradebook, self.assignment.name, question.id, rubric.items)
        return [MarkChange(question, rows[row.student], row) for row in new]

    def take_back(self, changes: Collection[MarkChange]) -> int:
        """Reverse the changes, and return how many stay as their mark or work has changed."""
        left = len(changes)
        for question in {change.question.id: change.question for change in changes}.values():
            theirs = {c.after.student: c for c in changes if c.question is question}
            rubric, rows = self.rubric(question), self.rows(question, theirs)
            old = [c.before for s, c in theirs.items() if s in rows and _stands(rows[s], c.after)]
            # Another marker may have edited the rubric meanwhile.
            self._write(question, [under_rubric(r, rubric) if r.ticks.items else r for r in old])
            left -= len(old)
        return left

    def repeat(self, changes: Collection[MarkChange]) -> int:
        return self.take_back([change.reversed() for change in changes])

    def set_rubric(self, question: ReviewQuestion, rubric: Rubric) -> RubricChange:
        change = RubricChange(question, self.rubric(question), rubric, self.rows(question))
        rows = [r for r in change.rows.values() if r.ticks.items or r.ticks.score is not None]
        self._write(question, [new for r in rows if (new := under_rubric(r, rubric)) != r])
        store_items(self.gradebook, self.assignment.name, question.id, rubric.items)
        return change

    def take_back_rubric(self, change: RubricChange) -> None:
        if self.rubric(change.question) != change.after:
            raise Stale("Someone has changed the rubric since.")
        touched, then = change.touched, {s: row.ticks.at for s, row in change.rows.items()}
        since = [r for s, r in self.rows(change.question).items() if r.ticks.at != then.get(s)]
        if using := [row for row in since if touched.intersection(row.ticks.items)]:
            raise Stale(
                f"{using[0].ticks.by} has since marked with the items that you edited "
                f"({counted(len(using), 'answer')}). Edit the rubric instead."
            )
        self.set_rubric(change.question, change.before)

    def repeat_rubric(self, change: RubricChange) -> None:
        if self.rubric(change.question) != change.before:
            raise Stale("Someone has changed the rubric since.")
        self.set_rubric(change.question, change.after)

    def _write(self, question: ReviewQuestion, rows: list[GradeRow]) -> None:
        hand_marks.write_rows(self.gradebook, self.assignment, question.key, rows)


def describe(question: ReviewQuestion, row: GradeRow) -> str:
    if row.manual is not None:
        return f"{row.manual:g} of {question.out_of:g}"
    return f"the test's {row.auto:g}" if question.is_test and row.auto is not None else "no mark"


def _changed_by_another(question: ReviewQuestion, row: GradeRow) -> str:
    who = (row.is_ours and (row.ticks.comment_by or row.ticks.by)) or "Someone"
    comment = f", with the comment: “{shortened(row.mark.note, 200)}”" if row.mark.note else "."
    now = describe(question, row)
    return f"{who} changed this mark while you had it open. It now has {now}{comment}"


def _stands(now: GradeRow, given: GradeRow) -> bool:
    """Say whether this is still the mark that was given, on the same work."""
    states = [(r.mark, r.ticks.at, r.work, r.auto, r.is_being_graded) for r in (now, given)]
    return states[0] == states[1]
