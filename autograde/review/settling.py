"""Settling holds: by a decision, or by setting or clearing hand marks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..model.holds import Action, Cause, Hold
from ..pages.wording import counted
from ..record.decisions import Decision, decide, load_decisions, reopen
from ..record.hand_marks import ChosenMark, MarkRow, store_penalties, work_as_graded
from ..record.results import Result
from ..repair.folder import work_digest
from ..support.files import digest
from ..support.lists import some
from .markable import Markable
from .markbook import Markbook, MarkChange
from .marking_session import Json, Marker, MarkingSession, Step
from .refusals import BadRequest, Stale

DECISIONS = (Action.ACCEPT, Action.USE_ID)


def holds_view(book: Markbook, results: list[Result]) -> list[list[Json]]:
    """Those with the same reason are together, as they can be settled at once."""
    work, alike = work_as_graded(book.gradebook, book.assignment.name), defaultdict(list)
    for result in results:
        for hold in result.holds:
            remedies = [
                {
                    "action": action,
                    "label": label + _also_keeps(book, result, hold),
                    "label_for_all": "Mark each against the id named"
                    if action == Action.USE_ID
                    else label,
                }
                for action, label in hold.remedies
            ]
            actions = tuple(remedy["action"] for remedy in remedies)
            alike[hold.reason, tuple(hold.tests), actions].append(
                {
                    "student": result.student,
                    "reason": hold.reason,
                    "words": str(hold),
                    "version": _version(result, hold, work),
                    "remedies": remedies,
                }
            )
    return list(alike.values())


def decisions_view(results: list[Result]) -> list[Json]:
    return [
        {"student": result.student, "words": str(made), "version": made.made_at.isoformat()}
        for result in results
        for made in result.decisions
    ]


def settle(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    """One hold of each student in `seen`: all of them, or none."""
    book, action = session.book, Action(sent["action"])
    changes: list[MarkChange] = []
    decided: dict[str, Decision] = {}
    with book.writing():
        holds = dict(_current_holds(book, sent["seen"]))
        if not holds or any(action not in dict(hold.remedies) for hold in holds.values()):
            raise BadRequest("That does not settle this hold.")
        if action in DECISIONS:
            decided = _decide(book, holds, action, marker.name)
        else:
            changes = _mark(book, holds, action, marker.name)

    def revert() -> int:
        return _reopen(book, decided) + book.take_back(changes)

    labels = {dict(hold.remedies)[action] for hold in holds.values()}
    what = f"“{labels.pop()}”" if len(labels) == 1 else "the choice of an id"
    what += f" for {some(list(holds))}"
    regrade = tuple(holds) if action == Action.USE_ID else ()
    session.remember(marker, Step(what, revert, len(decided) + len(changes), regrade=regrade))
    return {"said": f"Settled: {what}."}


def reopen_hold(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    """Take back anyone's decision, however long ago it was made."""
    book, student = session.book, sent["student"]
    with book.writing():
        theirs = load_decisions(book.gradebook, book.assignment.name)[student]
        made = next((d for d in theirs if d.made_at.isoformat() == sent["version"]), None)
        if made is None:
            raise Stale("Someone changed this decision while you had it open.")
        _reopen(book, {student: made})
        work = work_as_graded(book.gradebook, book.assignment.name).get(student)
    regrade = (student,) if made.action == Action.USE_ID else ()
    revert = partial(_decide_again, book, student, made, work)
    session.remember(marker, Step(f"reopening the hold of {student}", revert, regrade=regrade))
    return {"said": f"Reopened the hold of {student}."}


def _version(result: Result, hold: Hold, work: dict[str, str]) -> str:
    marks = [result.marks.get(test) for test in hold.tests]
    return digest({"": ascii([hold, marks, work.get(result.student)]).encode()})[:16]


def _current_holds(book: Markbook, seen: dict[str, str]) -> Iterator[tuple[str, Hold]]:
    course, name = book.assignment.course, book.assignment.name
    results = {result.student: result for result in book.results(reread_work=False)}
    work = work_as_graded(book.gradebook, name)
    for student, version in seen.items():
        result = results[student]
        hold = next((h for h in result.holds if _version(result, h, work) == version), None)
        if hold is None:
            raise Stale(f"The hold of {student} was settled, or changed, while you had it open.")
        if work.get(student) not in (None, work_digest(course, course.submitted(student, name))):
            raise Stale(f"The files of {student} have changed. Run: rsq grade {name}")
        yield student, hold


def _decide(book: Markbook, holds: dict[str, Hold], action: Action, by: str) -> dict[str, Decision]:
    for student, hold in holds.items():
        decide(book.gradebook, book.assignment.name, student, hold, action, by)
    store_penalties(book.gradebook, book.assignment, holds)
    made = load_decisions(book.gradebook, book.assignment.name)
    return {s: next(d for d in made[s] if d.hold.key == hold.key) for s, hold in holds.items()}


def _decide_again(book: Markbook, student: str, made: Decision, work: str | None) -> int:
    name = book.assignment.name
    since = any(d.hold.key == made.hold.key for d in load_decisions(book.gradebook, name)[student])
    if since or work_as_graded(book.gradebook, name).get(student) != work:
        return 1
    _decide(book, {student: made.hold}, made.action, made.made_by)
    return 0


def _reopen(book: Markbook, decided: dict[str, Decision]) -> int:
    """Returns how many were left, because someone has decided again since."""
    now = load_decisions(book.gradebook, book.assignment.name)
    standing = {student: made for student, made in decided.items() if made in now[student]}
    for student, made in standing.items():
        reopen(book.gradebook, book.assignment.name, student, made.hold)
    store_penalties(book.gradebook, book.assignment, standing)
    return len(decided) - len(standing)


def _mark(book: Markbook, holds: dict[str, Hold], action: Action, by: str) -> list[MarkChange]:
    changes = []
    for question in book.questions.values():
        held = [s for s, hold in holds.items() if not hold.tests or question.key in hold.tests]
        rows = [r for r in book.rows(question, held).values() if r.manual is None or r.again]
        marks = {r.student: _remedy(question, r, holds[r.student], action) for r in rows}
        changes += book.give(question, marks, by)
    return changes


def _remedy(question: Markable, row: MarkRow, hold: Hold, action: Action) -> ChosenMark:
    if action == Action.USE_TESTS:
        return ChosenMark()
    if action == Action.KEEP_HAND_MARKS or (row.again and hold.cause == Cause.UNGRADABLE):
        # A test's hand mark needs a reason now that the test has a mark of its own.
        reason = "A marker kept the mark that was given by hand." if question.is_test else ""
        return replace(row.mark, again=False, note=row.mark.note or reason)
    points = question.out_of if action == Action.GIVE_FULL else 0
    reason = hold.for_the_student if hold.cause == Cause.UNGRADABLE else "A marker gave this mark."
    return ChosenMark(points=points, note=row.mark.note or reason)


def _also_keeps(book: Markbook, result: Result, hold: Hold) -> str:
    """Work that cannot be graded may have replaced work that was marked by hand."""
    if hold.cause != Cause.UNGRADABLE:
        return ""
    rows = (book.rows(q, [result.student]).get(result.student) for q in book.questions.values())
    earlier = sum(bool(row and row.again) for row in rows)
    return f", and keep {counted(earlier, 'earlier hand mark')}" if earlier else ""
