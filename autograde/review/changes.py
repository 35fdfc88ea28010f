"""Saving marks and rubrics, and undoing any change."""

from collections import Counter
from dataclasses import replace
from functools import partial

from ..pages.wording import counted
from ..record.hand_marks import MarkerChoice
from .access import Marker
from .by_question import progress, row_view, rubric_view
from .history import Step
from .markbook import Markbook, MarkChange, describe
from .marking_session import Json, MarkingSession
from .refusals import Forbidden, Stale
from .rubric import whole_characters
from .scoring import own_words


def save_marks(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    """Save a mark for all the students or for none. Each keeps whatever `mark` leaves out."""
    book, question = session.book, session.book.questions[sent["question"]]
    with book.writing():
        rows = book.require_current(question, sent["rubric"], sent["seen"])
        marks = {student: _altered(row.mark, sent["mark"]) for student, row in rows.items()}
        marks = {student: mark for student, mark in marks.items() if mark != rows[student].mark}
        changes = book.give(question, marks, marker.name)
        # Read under the lock: a version must never stand for a mark that the page has not shown.
        saved = {s: row_view(book, question, row) for s, row in book.rows(question, rows).items()}
    if changes:
        ways = partial(book.take_back, changes), partial(book.repeat, changes)
        step = Step(_described(marker, changes), *ways, len(changes), question, list(marks))
        session.remember(marker, step)
    left = None if question.is_test else progress(session.queue(question.id))
    return {"rows": saved, "progress": left}


def rubric_and_use(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    book, question = _for_rubrics(session, marker), session.book.questions[sent["question"]]
    used = Counter(item for row in book.rows(question).values() for item in row.mark.items)
    return rubric_view(book.rubric(question)) | {"used": used}


def save_rubric(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    book, question = _for_rubrics(session, marker), session.book.questions[sent["question"]]
    with book.writing():
        book.require_current(question, sent["rubric"], {})
        change = book.set_rubric(question, book.rubric(question).with_items(sent["items"]))
        now = book.rows(question)
    if change.before != change.after:
        what = f"your edit of the rubric of {question.title}"
        ways = partial(book.take_back_rubric, change), partial(book.repeat_rubric, change)
        session.remember(marker, Step(what, *ways, 1, question))
    touched = change.touched
    reached = [row for row in change.rows.values() if touched.intersection(row.ticks.items)]
    return {
        "changed": sum(row.manual != now[s].manual for s, row in change.rows.items()),
        "typed": sum(row.is_ours and row.ticks.points is not None for row in reached),
        "from_formgrader": sum(not row.is_ours for row in reached),
    }


def undo(session: MarkingSession, marker: Marker, _: Json) -> Json:
    """Undo the marker's own last change. One that can no longer be undone is forgotten."""
    history = session.histories[marker.page]
    steps = history.steps
    if not steps:
        return {"said": "There is nothing to undo."}
    step = steps[-1]
    allowed = session.sections.students_for(marker, "")
    try:
        if allowed is not None and not allowed.issuperset(step.students or ()):
            raise Stale("That student is no longer in your sections.")
        with session.book.writing():
            left = step.undo()
            if left == step.parts:
                raise Stale("Someone has changed it since, or the work has changed.")
    except Stale as error:
        steps.pop()
        raise Stale(f"Undo left {step.what}. {error}") from None
    history.in_this_run.append((steps.pop(), True))
    session.catch_up(step)
    kept = f" {left} of its {step.parts} parts had changed since, and stay." if left else ""
    return {
        "said": f"Undid {step.what}.{kept}",
        "question": step.question and step.question.id,
        "student": next(filter(session.book.has, step.students or ()), None),
    }


def take_back_run(session: MarkingSession, marker: Marker, _: Json) -> Json:
    """Reverse all that the latest run of keys did, its undoing included."""
    history = session.histories[marker.page]
    while history.in_this_run:
        step, was_undone = history.in_this_run.pop()
        with session.book.writing():
            left = step.redo() if was_undone else step.undo()
        if was_undone:
            history.steps.append(step)
        elif step in history.steps:
            history.steps.remove(step)
        session.catch_up(step)
        if left:
            raise Stale(f"Someone has been there since {step.what}.")
    return {}


def _for_rubrics(session: MarkingSession, marker: Marker) -> Markbook:
    """Return the whole class's book, since a rubric edit reaches every section."""
    if marker.limited_to:
        raise Forbidden("The rubric is for every section, so ask the instructor to edit it.")
    return session.whole_book


def _altered(mark: MarkerChoice, sent: Json) -> MarkerChoice:
    """Apply what the page sent: a `note` replaces the comment, and words to `add` go below it.

    A comment alone does not confirm a mark that earlier work was given.
    """
    if "items" in sent:
        points = None if sent["points"] is None else float(sent["points"])
        mark = MarkerChoice(tuple(sorted(map(str, sent["items"]))), points, own_words(mark))
    if "note" in sent:
        mark = replace(mark, note=whole_characters(sent["note"]))
    added = whole_characters(sent.get("add", "")).strip()
    if added and f"\n{added}\n" not in f"\n{mark.note.strip()}\n":
        mark = replace(mark, note=f"{mark.note.strip()}\n{added}".strip())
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
