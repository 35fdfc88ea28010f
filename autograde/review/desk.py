"""The marker's desk: every read and change of hand marks, each in one short transaction.

Nothing is locked while a marker thinks. Each mark goes to the page with a version, and a change
is accepted only if that version, and the rubric's, are still the current ones.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from nbgrader import api
from nbgrader.api import Gradebook
from sqlalchemy import select, update

from ..assignment import Assignment
from ..files import digest
from ..record.tables import settings
from .answers import Answer, Answers
from .entries import Entry, Mark, read_entries
from .errors import Refused, Stale
from .marks import marked, prepare_ungraded, under_new_rubric, write_entries
from .questions import Markable, markable_questions
from .rubric import Rubric, load_rubric, store_rubric

NO_RESPONSE = Mark(points=0.0, note="No response.")


class Desk:
    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self.gradebook, self.assignment = gradebook, assignment
        self.questions = {question.id: question for question in markable_questions(assignment)}
        self.by_hand = [question for question in self.questions.values() if not question.is_test]
        self.answers = Answers(assignment, self.by_hand)
        self._released = self._checksums()

    def rubric(self, question: Markable) -> Rubric:
        name, start = self.assignment.name, question.starting_rubric
        return load_rubric(self.gradebook, name, question.id, start)

    def entries(self, question: Markable, only: Collection[str] | None = None) -> dict[str, Entry]:
        found = read_entries(self.gradebook, self.assignment.name, question, only)
        return {s: entry for s, entry in found.items() if not entry.is_empty or self.is_graded(s)}

    def is_graded(self, student: str) -> bool:
        """Rows alone do not show it: an extension gives them to someone with no work."""
        return self.assignment.course.autograded(student, self.assignment.name).is_dir()

    def version(self, question: Markable, entry: Entry) -> str:
        answer = None if question.is_test else self.answers.of(entry.student, question)
        return version_of(entry, answer)

    def pile(self, question: Markable) -> list[tuple[Entry, Answer | None]]:
        """The class's graded answers. Blank ones that the grader left open get their zero here."""
        pile = [
            (entry, self.answers.of(entry.student, question))
            for entry in self.entries(question).values()
            if not entry.problem and not entry.is_being_graded
        ]
        blank = {
            entry.student: (version_of(entry, answer), NO_RESPONSE)
            for entry, answer in pile
            if answer and answer.is_blank and entry.flagged and entry.mark == Mark()
        }
        if not blank:
            return pile
        with suppress(Stale):
            self.save(question, self.rubric(question).version, blank)
        return self.pile(question)

    def save(
        self, question: Markable, rubric_version: str, changes: Mapping[str, tuple[str, Mark]]
    ) -> dict[str, tuple[Entry, str]]:
        """Give each student a mark in place of the version seen: all of them, or none.

        Returns the new entries and their versions.
        """
        with self._writing(question, rubric_version) as rubric:
            entries = self.entries(question, changes)
            for student, (seen, _) in changes.items():
                self._require_current(question, entries.get(student), seen)
            if ungraded := [entry.student for entry in entries.values() if entry.problem]:
                for student in ungraded:
                    prepare_ungraded(self.gradebook, self.assignment, student)
                entries = self.entries(question, changes)
            new = [marked(entries[s], mark, question, rubric) for s, (_, mark) in changes.items()]
            write_entries(self.gradebook, self.assignment, question, new)
            if any(entry.ticks.items for entry in new):  # later edits of the key must not move them
                store_rubric(self.gradebook, self.assignment.name, question.id, rubric)
            saved = self.entries(question, changes)
            return {s: (entry, self.version(question, entry)) for s, entry in saved.items()}

    def change_rubric(
        self, question: Markable, rubric_version: str, items: list[dict[str, Any]]
    ) -> tuple[int, int]:
        """Returns how many answers changed, and how many kept something from formgrader."""
        with self._writing(question, rubric_version) as old:
            rubric = old.with_items(items)
            touched = {item.id for item in set(old.items) ^ set(rubric.items)}
            entries = [e for e in self.entries(question).values() if e.ticks.items]
            changed = [new for e in entries if (new := under_new_rubric(e, rubric)) != e]
            write_entries(self.gradebook, self.assignment, question, changed)
            store_rubric(self.gradebook, self.assignment.name, question.id, rubric)
        theirs = [e for e in entries if not (e.score_is_ours and e.comment_is_ours)]
        return len(changed), sum(not touched.isdisjoint(e.ticks.items) for e in theirs)

    def _require_current(self, question: Markable, entry: Entry | None, seen: str) -> None:
        if entry is None:
            raise Refused("That student has no graded submission.")
        if entry.is_being_graded:
            raise Stale("This submission is being graded. Mark it when rsq grade has finished.")
        if self.version(question, entry) != seen:
            raise Stale("This answer was marked elsewhere, or graded again, since you opened it.")

    @contextmanager
    def _writing(self, question: Markable, rubric_version: str) -> Iterator[Rubric]:
        db = self.gradebook.db
        try:
            # Writing first takes the database's lock, so nothing changes between check and write.
            db.execute(update(settings).filter_by(scope="", name="format").values(name="format"))
            if self._checksums() != self._released:
                raise Refused("The assignment was released again. Stop rsq review and start it.")
            rubric = self.rubric(question)
            if rubric.version != rubric_version:
                raise Stale("The rubric was changed elsewhere since you opened it.")
            yield rubric
            db.commit()
        finally:
            db.rollback()

    def _checksums(self) -> set[str]:
        query = select(api.SourceCell.checksum).join(api.Notebook).join(api.Assignment)
        return set(
            self.gradebook.db.scalars(query.where(api.Assignment.name == self.assignment.name))
        )


def version_of(entry: Entry, answer: Answer | None) -> str:
    return digest({"": ascii((entry.state, answer)).encode()})[:16]
