"""Settling holds, by a decision or by setting or clearing hand marks, and reopening them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from ..model.holds import Action, Cause, Hold
from ..record.decisions import Decision, content_as_graded, decide, load_decisions, reopen
from ..record.hand_marks import GradeRow, MarkerChoice, store_penalties, work_as_graded
from ..record.settlements import ReplacedMark, Settlement, remove_settlement, save_settlement
from ..repair.folder import work_digest
from ..support.lists import some
from .access import Marker
from .held_work import open_holds, version_of
from .history import Step
from .markbook import Markbook, MarkChange
from .marking_session import Json, MarkingSession
from .questions import ReviewQuestion
from .refusals import BadRequest, Stale
from .remedies import FOR_SEVERAL, Held
from .scoring import own_words

DECISIONS = (Action.ACCEPT, Action.USE_ID)


@dataclass(frozen=True)
class Switch:
    """A switch moves some holds between open and settled.

    Each way returns how many students it left alone, because someone has been there since.
    """

    book: Markbook
    made: dict[str, Decision]
    changes: list[MarkChange]  # from open to settled

    def to_open(self) -> int:
        now = self._decisions()
        standing = {
            student: made
            for student, made in self.made.items()
            if version_of(made) in map(version_of, now[student])
        }
        _open(self.book, standing)
        self.book.take_back([c for c in self.changes if c.after.student in standing])
        return len(self.made) - len(standing)

    def to_settled(self) -> int:
        book, name, now = self.book, self.book.assignment.name, self._decisions()
        untouched = {
            student: made
            for student, made in self.made.items()
            if made.content == content_as_graded(book.gradebook, name, student)
            and (made.hold.key, made.content) not in ((d.hold.key, d.content) for d in now[student])
        }
        _record(book, untouched)
        book.repeat([c for c in self.changes if c.after.student in untouched])
        return len(self.made) - len(untouched)

    def _decisions(self) -> dict[str, list[Decision]]:
        """Return the decisions by student, with those stored for work that awaits grading."""
        found = load_decisions(self.book.gradebook, self.book.assignment.name)
        for result in self.book.results(reread_work=False):
            found[result.student] += result.decisions
        return found

    def step(self, what: str, undo: Callable[[], int], redo: Callable[[], int]) -> Step:
        regrade = tuple(s for s, made in self.made.items() if made.action == Action.USE_ID)
        return Step(what, undo, redo, len(self.made), students=list(self.made), regrade=regrade)


def settle(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    """Settle one hold of each student in `seen`: all of them, or none."""
    book, action = session.book, Action(sent["action"])
    with book.writing():
        held = dict(_as_seen(book, sent["seen"]))
        holds = {student: each.hold for student, each in held.items()}
        if not holds or any(action not in hold.remedies for hold in holds.values()):
            raise BadRequest("That does not settle this hold.")
        changes = [] if action in DECISIONS else _mark(book, holds, action, marker.name)
        made = {s: _made(book, s, hold, action, marker.name, changes) for s, hold in holds.items()}
        _record(book, made)
    labels = {each.label(action) for each in held.values()}
    what = f"“{labels.pop() if len(labels) == 1 else FOR_SEVERAL[action]}”"
    what = f"{'the choice of an id' if action == Action.USE_ID else what} for {some(list(holds))}"
    switch = Switch(book, made, changes)
    session.remember(marker, switch.step(what, switch.to_open, switch.to_settled))
    return {"said": f"Settled: {what}."}


def reopen_hold(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    """Take back anyone's settlement, however long ago it was made."""
    book, student = session.book, sent["student"]
    with book.writing():
        theirs = (r.decisions for r in book.results(reread_work=False) if r.student == student)
        made = next((d for d in next(theirs, []) if version_of(d) == sent["version"]), None)
        if made is None:
            raise Stale("Someone changed this decision while you had it open.")
        _open(book, {student: made})
        changes = _unmark(book, student, made, marker.name) if isinstance(made, Settlement) else []
    switch = Switch(book, {student: made}, [change.reversed() for change in changes])
    what = f"reopening the hold of {student}"
    session.remember(marker, switch.step(what, switch.to_settled, switch.to_open))
    return {"said": f"Reopened the hold of {student}."}


def _as_seen(book: Markbook, seen: dict[str, str]) -> Iterator[tuple[str, Held]]:
    course, name = book.assignment.course, book.assignment.name
    holds = open_holds(book, [r for r in book.results(reread_work=False) if r.student in seen])
    work = work_as_graded(book.gradebook, name)
    for student, version in seen.items():
        if (student, version) not in holds:
            raise Stale(f"The hold of {student} was settled, or changed, while you had it open.")
        if work.get(student) not in (None, work_digest(course, course.submitted(student, name))):
            raise Stale(f"The files of {student} have changed. Run: rsq grade {name}")
        yield student, holds[student, version]


def _made(
    book: Markbook, student: str, hold: Hold, action: Action, by: str, changes: list[MarkChange]
) -> Decision:
    content = content_as_graded(book.gradebook, book.assignment.name, student)
    now = datetime.now(UTC).replace(tzinfo=None)
    if action in DECISIONS:
        return Decision(hold, action, content, by, now)
    made = Settlement(hold, action, content, by, now)
    for question, old, new in changes:
        if new.student == student:
            made.given[question.key] = None if new.manual is None else new.manual + (new.extra or 0)
            if old.manual is not None:
                replaced = ReplacedMark(old.manual, old.comment, old.ticks, old.earlier)
                made.replaced[question.key] = replaced
    return made


def _record(book: Markbook, made: dict[str, Decision]) -> None:
    name = book.assignment.name
    for student, each in made.items():
        if isinstance(each, Settlement):
            save_settlement(book.gradebook, name, student, each)
        else:
            decide(book.gradebook, name, student, each.hold, each.action, each.made_by)
    store_penalties(book.gradebook, book.assignment, made)


def _open(book: Markbook, made: dict[str, Decision]) -> None:
    for student, each in made.items():
        remove = remove_settlement if isinstance(each, Settlement) else reopen
        remove(book.gradebook, book.assignment.name, student, each.hold)
    store_penalties(book.gradebook, book.assignment, made)


def _mark(book: Markbook, holds: dict[str, Hold], action: Action, by: str) -> list[MarkChange]:
    changes = []
    for question in book.questions.values():
        held = [s for s, hold in holds.items() if not hold.tests or question.key in hold.tests]
        rows = [r for r in book.rows(question, held).values() if r.manual is None or r.again]
        marks = {r.student: _remedy(question, r, holds[r.student], action) for r in rows}
        changes += book.give(question, marks, by)
    return changes


def _unmark(book: Markbook, student: str, made: Settlement, by: str) -> list[MarkChange]:
    """Clear a settlement's marks, and put back any that it replaced. A marker's comment stays."""
    changes = []
    for question in (each for each in book.questions.values() if each.key in made.given):
        row = book.rows(question, [student])[student]
        if replaced := made.replaced.get(question.key):
            change = MarkChange(question, row, replace(row, **vars(replaced), flagged=True))
            book.repeat([change])
            changes.append(change)
        else:
            changes += book.give(question, {student: MarkerChoice(note=own_words(row.mark))}, by)
    return changes


def _remedy(question: ReviewQuestion, row: GradeRow, hold: Hold, action: Action) -> MarkerChoice:
    if action == Action.USE_TESTS:
        return MarkerChoice()
    if action == Action.KEEP_HAND_MARKS or (row.again and hold.cause == Cause.UNGRADABLE):
        # A test's hand mark needs a reason now that the test has a mark of its own.
        reason = "A marker kept the mark that was given by hand." if question.is_test else ""
        return replace(row.mark, again=False, note=row.mark.note or reason)
    points = question.out_of if action == Action.GIVE_FULL else 0
    reason = hold.for_the_student if hold.cause == Cause.UNGRADABLE else "A marker gave this mark."
    return MarkerChoice(points=points, note=row.mark.note or reason)
