"""One question's answers, in the order in which they are marked.

Answers with the same words, numbers and pictures form a group. A stop is those of a group who also
have the same mark so far, so that marking them together replaces no mark unseen.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ..model.questions import holds_prose, written_text
from ..record.hand_marks import GradeRow, MarkerChoice
from ..record.who_marked import RSQ
from .answers import Answer, model_cells
from .comparison import AnswerLikeness, MarkedText
from .markbook import Markbook
from .questions import ReviewQuestion
from .refusals import BadRequest
from .same_words import wording
from .scoring import NO_RESPONSE, counted_score, is_blank

Stop = list[str]  # its students
# The 2 of R^2 is nobody's own number, and nor is a bare 0 or 1.
QUOTES_A_NUMBER = re.compile(r"(?<![\w^{*])([2-9]|[01]([.,]?\d|\s*%))|\.\d")


class Arrangement(NamedTuple):
    groups: list[list[str]]
    students: list[str]  # in the groups' order
    group_of: dict[str, list[str]]
    text_of: dict[str, int]  # each student's place among the texts, unless they wrote nothing
    likeness: AnswerLikeness


class AnswerQueue:
    """A queue remembers the class's marks, so that a step need only read the next stop's."""

    def __init__(self, book: Markbook, question: ReviewQuestion) -> None:
        self.book, self.question = book, question
        self.rows: dict[str, GradeRow] = {}
        self.answers: dict[str, Answer | None] = {}
        self.apart: set[str] = set()  # whom the marker took out of their groups
        self.scores: dict[str, float] = {}  # of those whose marks count
        self._to_learn_from: dict[str, Hashable] = {}  # each marked answer's score and items
        self._numbers: dict[str, str] = {}
        self.refresh()

    def refresh(self, only: Collection[str] | None = None) -> None:
        """Reread the marks, and give 0 to any blank answer that the grader left unmarked."""
        rows = self.book.rows(self.question, only)
        rows = {s: r for s, r in rows.items() if not r.is_ungradable and not r.is_being_graded}
        answers = {student: self.book.answers.of(student, self.question) for student in rows}
        gone = self.rows.keys() - rows if only is None else (self.rows.keys() & only) - rows.keys()
        if gone or any(self.answers.get(s, ...) != answer for s, answer in answers.items()):
            vars(self).pop("arrangement", None)
        for student in gone:
            del self.rows[student], self.answers[student]
            self._forget_mark(student)
        self.answers |= answers
        self._remember(rows)
        untouched = [s for s, row in rows.items() if row.flagged and row.mark == MarkerChoice()]
        if blank := [s for s in untouched if (answer := answers[s]) and answer.is_blank]:
            self._give_zero(blank)

    def is_blank(self, student: str) -> bool:
        return is_blank(self.rows[student], self.answers[student])

    @property
    def left(self) -> int:
        return len(self.rows) - len(self.scores)

    def stops(self) -> list[Stop]:
        return [stop for group in self.arrangement.groups for stop in self._parted(group)]

    def stop_of(self, student: str) -> Stop | None:
        """Return the student's stop, as the gradebook has it now."""
        self.refresh(self._group_of(student) or [student])
        return next((s for s in self._parted(self._group_of(student)) if student in s), None)

    def beside(self, student: str | None, by: int) -> Stop | None:
        """Return the stop after or before the student's, or with no student the first or last."""
        stops = self.stops()
        outside = -1 if by > 0 else len(stops)
        at = next((at for at, stop in enumerate(stops) if student in stop), outside) + by
        return self.stop_of(stops[at][0]) if 0 <= at < len(stops) else None

    def next_unmarked(self, after: str | None, taken: Collection[str]) -> Stop | None:
        """Return the next unmarked stop, avoiding the `taken` answers that others have open.

        On meeting one, it goes half-way round the rest, so each marker has a run of alike answers.
        """
        for is_fresh in (False, True):
            students = self.arrangement.students
            at = students.index(after) + 1 if after in self.rows else 0
            waiting = [s for s in students[at:] + students[:at] if s not in self.scores]
            busy, own = self._with_their_stops(taken), self._with_their_stops([after or ""])
            waiting.sort(key=own.__contains__)  # the marker's own stop comes last
            if free := [student for student in waiting if student not in busy]:
                others = sum(student not in own for student in free)
                first = free[0 if free[0] == waiting[0] else others // 2]
                if (stop := self.stop_of(first)) and first not in self.scores:
                    return stop
            if not is_fresh:
                self.refresh()
        return None

    def suggestion(self, student: str) -> str | None:
        """Return the student whose mark this answer is likely to get too."""
        source = self._likely_source(student)
        if source and self.book.rows(self.question, [source]).get(source) != self.rows[source]:
            self.refresh()  # someone else has changed marks
            return self._likely_source(student) if student in self.rows else None
        return source

    def disagreements(self) -> list[tuple[str, str]]:
        """List the pairs of students whose answers are nearly the same but whose marks differ."""
        text_of = self.arrangement.text_of
        marked = {MarkedText(text_of[s], n): s for s, n in self.scores.items() if s in text_of}
        pairs = self.arrangement.likeness.disagreements(list(marked))
        return [(marked[one], marked[other]) for one, other in pairs]

    def numbers_differ(self, one: str, other: str) -> bool:
        return self._own_numbers(one) != self._own_numbers(other)

    def coach_arguments(self, answer: Answer) -> dict[str, Any] | None:
        written = self.question.written
        if written is None or written.coach is None:
            return None
        return written.coach(self.book.assignment.key.numbers_for(answer.id_used))

    @cached_property
    def arrangement(self) -> Arrangement:
        alike: dict[Hashable, dict[str, Answer]] = defaultdict(dict)
        for student, answer in sorted(self.answers.items()):
            if answer and not answer.is_blank:
                alike[wording(answer.words) if answer.is_prose else answer.words][student] = answer
        # Sorted by their words, so that the order gives no name away.
        texts = sorted((min(a.words for a in each.values()), list(each)) for each in alike.values())
        model = "\n".join(map(written_text, model_cells(self.book.assignment, self.question)))
        language = None if holds_prose(self.question.parts.slot) else self.question.handout.language
        likeness = AnswerLikeness([text for text, _ in texts], model, language)
        text_of = {student: at for at, (_, students) in enumerate(texts) for student in students}
        groups = [group for at in likeness.order() for group in self._by_setting(texts[at][1])]
        others = [student for student in self.rows if student not in text_of]
        groups += [[student] for student in others if not self.is_blank(student)]
        groups += filter(None, [[student for student in others if self.is_blank(student)]])
        group_of = {student: group for group in groups for student in group}
        return Arrangement(groups, list(group_of), group_of, text_of, likeness)

    def _by_setting(self, students: list[str]) -> list[list[str]]:
        """Divide students with the same words by their pictures and (slow to draw) own numbers."""
        groups = defaultdict(list)
        for student in students:
            numbers = self._own_numbers(student) if students[1:] else None
            answer = self.answers[student]
            groups[numbers, answer and answer.extras].append(student)
        return sorted(groups.values(), key=len, reverse=True)

    def _own_numbers(self, student: str) -> Hashable:
        answer = self.answers[student]
        assert answer
        if answer.id_used not in self._numbers:
            try:
                self._numbers[answer.id_used] = repr(self.coach_arguments(answer))
            except Exception:  # a fault in the key, which the hints report
                return student
        return answer.given, self._numbers[answer.id_used]

    def _parted(self, group: list[str]) -> list[Stop]:
        if len(group) == 1:
            return [group]
        stops: dict[Hashable, Stop] = defaultdict(list)
        for student in group:
            row = self.rows[student]
            stops[student if student in self.apart else (row.mark, row.extra)].append(student)
        return list(stops.values())

    def _group_of(self, student: str) -> list[str]:
        return self.arrangement.group_of.get(student, [])

    def _with_their_stops(self, students: Collection[str]) -> set[str]:
        stops = (stop for s in students for stop in self._parted(self._group_of(s)) if s in stop)
        return set().union(*stops)

    def _likely_source(self, student: str) -> str | None:
        answer = self.answers[student]
        if student in self.scores or not answer or not answer.is_only_prose:
            return None
        text_of, likeness = self.arrangement.text_of, self.arrangement.likeness
        marked = {MarkedText(text_of[s], mark): s for s, mark in self._to_learn_from.items()}
        found = likeness.suggest(text_of[student], list(marked))
        if found is None:
            return None
        # A number that is right for one student is wrong for the next.
        if QUOTES_A_NUMBER.search(answer.words) and self.numbers_differ(student, marked[found]):
            return None
        return marked[found]

    def _remember(self, rows: dict[str, GradeRow]) -> None:
        self.rows |= rows
        items = {item.id for item in self.book.rubric(self.question).items}
        for student, row in rows.items():
            self._forget_mark(student)
            answer = self.answers[student]
            if (score := counted_score(row, answer)) is not None:
                self.scores[student] = score
                if answer and answer.is_only_prose:
                    self._to_learn_from[student] = score, frozenset(row.mark.items) & items

    def _forget_mark(self, student: str) -> None:
        self.scores.pop(student, None)
        self._to_learn_from.pop(student, None)

    def _give_zero(self, students: list[str]) -> None:
        book, question = self.book, self.question
        seen = {student: book.version(question, self.rows[student]) for student in students}
        with suppress(BadRequest), book.writing():
            book.require_current(question, book.rubric(question).version, seen)
            book.give(question, dict.fromkeys(students, NO_RESPONSE), RSQ)
        self._remember(book.rows(question, students))
