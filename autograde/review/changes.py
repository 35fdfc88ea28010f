"""Saving marks and rubrics, and undoing any change."""

from dataclasses import replace
from functools import partial

from ..model.holds import FOR_THE_STUDENT, Cause
from ..pages.wording import counted
from ..record.hand_marks import ChosenMark
from .by_question import progress, row_view
from .markbook import MarkChange, describe
from .marking_session import Json, Marker, MarkingSession, Step
from .refusals import Stale
from .rubric import whole_characters
from .scoring import NO_RESPONSE

# Comments that rsq wrote, which a marker's own mark makes untrue.
REASONS_FOR_ZERO = (NO_RESPONSE.note, FOR_THE_STUDENT[Cause.UNGRADABLE])


def save_marks(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    """For all the students or for none. What `mark` leaves out stays as each of them has it."""
    book, question = session.book, session.book.questions[sent["question"]]
    with book.writing():
        rows = book.require_current(question, sent["rubric"], sent["seen"])
        marks = {student: _altered(row.mark, sent["mark"]) for student, row in rows.items()}
        marks = {student: mark for student, mark in marks.items() if mark != rows[student].mark}
        changes = book.give(question, marks, marker.name)
        # Read under the lock: a version must never stand for a mark that the page has not shown.
        saved = {s: row_view(book, question, row) for s, row in book.rows(question, rows).items()}
    if changes:
        revert = partial(book.take_back, changes)
        step = Step(_described(marker, changes), revert, len(changes), question, list(marks))
        session.remember(marker, step)
    left = None if question.is_test else progress(session.queue(question.id))
    return {"rows": saved, "progress": left}


def save_rubric(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    book, question = session.book, session.book.questions[sent["question"]]
    with book.writing():
        book.require_current(question, sent["rubric"], {})
        change = book.set_rubric(question, book.rubric(question).with_items(sent["items"]))
        now = book.rows(question)
    if change.before != change.after:
        what = f"your edit of the rubric of {question.title}"
        session.remember(marker, Step(what, partial(book.take_back_rubric, change), 1, question))
    touched = change.touched
    reached = [row for row in change.rows.values() if touched.intersection(row.ticks.items)]
    return {
        "changed": sum(row.manual != now[s].manual for s, row in change.rows.items()),
        "typed": sum(row.is_ours and row.ticks.points is not None for row in reached),
        "from_formgrader": sum(not row.is_ours for row in reached),
    }


def undo(session: MarkingSession, marker: Marker, _: Json) -> Json:
    """The marker's own last change. One that can no longer be undone is forgotten."""
    steps = session.steps[marker.page]
    if not steps:
        return {"said": "There is nothing to undo."}
    step = steps[-1]
    try:
        with session.book.writing():
            left = step.revert()
            if left == step.parts:
                raise Stale("Someone has changed it since, or the work has changed.")
    except Stale as error:
        steps.pop()
        raise Stale(f"Undo left {step.what}. {error}") from None
    steps.pop()
    session.catch_up(step)
    kept = f" {left} of its {step.parts} parts had changed since, and stay." if left else ""
    return {
        "said": f"Undid {step.what}.{kept}",
        "question": step.question and step.question.id,
        "student": step.students[0] if step.students else None,
    }


def _altered(mark: ChosenMark, sent: Json) -> ChosenMark:
    """A comment alone does not confirm a mark that earlier work was given."""
    if "items" in sent:
        points = None if sent["points"] is None else float(sent["points"])
        note = "" if mark.note in REASONS_FOR_ZERO else mark.note
        mark = ChosenMark(tuple(sorted(map(str, sent["items"]))), points, note)
    if "note" in sent:
        mark = replace(mark, note=whole_characters(sent["note"]))
    return mark


def _described(marker: Marker, changes: list[MarkChange]) -> str:
    question, before, after = changes[0]
    whom = counted(len(changes), "answer") if changes[1:] else marker.calls(after.student)
    where = f"for {whom} on {question.title}"
    if all(replace(c.before.mark, note=after.mark.note) == c.after.mark for c in changes):
        return f"your comment {where}"
    was = {describe(question, change.before) for change in changes}
    start = f"from {describe(question, before)} " if len(was) == 1 else ""
    return f"your change {start}to {describe(question, after)} {where}"
