"""What the page shows while one question is marked across the class."""

import time
from collections import Counter
from dataclasses import asdict

from markupsafe import Markup

from rsq_helpers.coach import review_interpretation

from ..model.graded import answer_cells
from ..model.handout import Cell
from ..pages import render
from ..pages.setting import Setting
from ..pages.wording import COACHS_FAULTS
from ..record.hand_marks import GradeRow
from .access import Marker, alias
from .answers import model_cells, prose_of
from .markbook import Markbook
from .marking_session import Json, MarkingSession
from .presence import OpenAnswer, places
from .questions import ReviewQuestion
from .queue import AnswerQueue, Stop
from .refusals import Stale
from .rubric import Rubric
from .same_words import differences
from .scoring import counted_score, is_blank

MOST_PAIRS = 50


def question_view(session: MarkingSession, _: Marker, sent: Json) -> Json:
    queue = session.queue(sent["question"])
    assignment, question = session.book.assignment, queue.question
    queue.refresh()
    if assignment.key.own_numbers:
        session.book.results(reread_work=False)  # this finds whose ids are in doubt
    setting = Setting.of(assignment, question.handout)
    prompts = [
        render.prose(slot.released, slot.cell.get("attachments"), setting)
        for slot in question.parts.prompts
    ]
    model = model_cells(assignment, question)
    return {
        "prompt": Markup().join(prompts),
        "model": _rendered(question, model, Setting.of_solutions(assignment, question.handout)),
        "has_own_numbers": _has_own_numbers(queue),
    }


def visit(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    """Go `to` the student's own stop, the one before or after it, or the next unmarked one."""
    queue, student, to = session.queue(sent["question"]), sent.get("student"), sent["to"]
    if to == "apart":
        queue.apart.update(queue.stop_of(sent["student"]) or ())
    _ = queue.arrangement  # the first time takes seconds, which other servers must not wait for
    with places(session.book.assignment) as markers:
        markers.pop(marker.page, None)
        others = {p.student: p.name for p in markers.values() if p.question == queue.question.id}
        taken = {student: name for student, name in others.items() if student in queue.rows}
        if to == "unmarked":
            stop = queue.next_unmarked(student, taken)
        elif to in ("following", "previous"):
            stop = queue.beside(student, 1 if to == "following" else -1)
            stop = stop or (queue.stop_of(student) if student else None)
        elif not (stop := queue.stop_of(sent["student"])):
            raise Stale("That answer is being graded again, or can no longer be graded.")
        here = stop[0] if stop else None
        markers[marker.page] = OpenAnswer(marker.name, queue.question.id, here, time.time())
    view = _state(queue) | {"taken": [{"student": s, "name": name} for s, name in taken.items()]}
    return view | {"stop": _stop_view(queue, stop) if stop else None}


def list_view(session: MarkingSession, _: Marker, sent: Json) -> Json:
    queue = session.queue(sent["question"])
    queue.refresh()
    stops = []
    for stop in queue.stops():
        answer = queue.answers[stop[0]]
        # The list shows only words, so other answers must be opened to be marked.
        is_whole = queue.is_blank(stop[0]) or bool(answer and not answer.extras)
        words = answer.words if answer and not answer.is_blank else ""
        given = answer.numbers if answer and _has_own_numbers(queue) else ""
        shown = {"words": words, "given": given, "is_code": bool(answer and not answer.is_prose)}
        stops.append(shown | {"members": _members(queue, stop), "is_whole": is_whole})
    return _state(queue) | {"stops": stops}


def summary_view(session: MarkingSession, _: Marker, sent: Json) -> Json:
    """Show how the marks are spread, and where nearly the same answers got different ones."""
    queue = session.queue(sent["question"])
    queue.refresh()
    scores = Counter(queue.scores.values())
    pairs = queue.disagreements()
    return {
        "scores": sorted(scores.items(), reverse=True),
        "pairs": [
            [_compared(queue, one, other), _compared(queue, other, one)]
            for one, other in pairs[:MOST_PAIRS]
        ],
        "more_pairs": len(pairs[MOST_PAIRS:]),
    }


def progress(queue: AnswerQueue) -> Json:
    question = queue.question
    return {
        "id": question.id,
        "title": question.title,
        "total": len(queue.rows),
        "left": queue.left,
    }


def rubric_view(rubric: Rubric) -> Json:
    return {**asdict(rubric), "version": rubric.version}


def row_view(book: Markbook, question: ReviewQuestion, row: GradeRow) -> Json:
    answer = book.answers.of(row.student, question)
    return {
        "student": row.student,
        "alias": alias(row.student),
        "version": book.version(question, row),
        "mark": vars(row.mark),
        "manual": row.manual,
        "score": counted_score(row, answer),
        "blank": is_blank(row, answer),
        "auto": None if row.is_ungradable else row.auto,
        "extra": row.extra,
        "by": row.marker,
        "at": row.ticks.at,
        "from_formgrader": not row.is_ours,
        "is_id_in_doubt": row.student in book.ids_in_doubt,
    }


def _has_own_numbers(queue: AnswerQueue) -> bool:
    return bool(queue.book.assignment.key.own_numbers and queue.question.parts.givens)


def _state(queue: AnswerQueue) -> Json:
    return {"rubric": rubric_view(queue.book.rubric(queue.question)), "progress": progress(queue)}


def _members(queue: AnswerQueue, stop: Stop) -> list[Json]:
    return [row_view(queue.book, queue.question, queue.rows[student]) for student in stop]


def _stop_view(queue: AnswerQueue, stop: Stop) -> Json:
    student, members = stop[0], _members(queue, stop)  # read the versions before the work
    hints, source = _hints(queue, student), queue.suggestion(student)
    return _work(queue, student) | {
        "members": members,
        "hints": hints,
        "suggestion": source and _compared(queue, source, student) | _work(queue, source),
    }


def _work(queue: AnswerQueue, student: str) -> Json:
    question = queue.question
    cells = queue.book.answers.cells(student, question.handout.name)
    setting = Setting.of(queue.book.assignment, question.handout, student, cells)
    given = (render.outputs(cell, setting) for cell in question.parts.given_cells(cells))
    return {
        "given": Markup().join(given),
        "answer": _rendered(question, answer_cells(question.parts, cells), setting),
        "has_notebook": bool(cells),
    }


def _compared(queue: AnswerQueue, student: str, other: str) -> Json:
    """Show the student's mark and words, with what sets them apart from the other student's."""
    own, theirs = queue.answers[student], queue.answers[other]
    assert own and theirs
    return row_view(queue.book, queue.question, queue.rows[student]) | {
        "words": list(differences(own.words, theirs.words)),
        "numbers_differ": queue.numbers_differ(student, other),
        "extras_differ": own.extras != theirs.extras,
    }


def _hints(queue: AnswerQueue, student: str) -> list[Json]:
    answer = queue.answers[student]
    if answer is None or answer.is_blank:
        return []
    try:
        if (arguments := queue.coach_arguments(answer)) is None:
            return []
        review = review_interpretation(answer.words, **arguments)
    except Exception as error:  # marking can go on without hints
        return [{"advice": f"Not read: fix this question's coach= in the key ({error!r})."}]
    if review.unread:
        return [{"advice": review.unread}]
    return [
        vars(each) | {"title": COACHS_FAULTS.get(each.fault), "advice": each.advice}
        for each in review.findings
    ]


def _rendered(question: ReviewQuestion, cells: list[Cell], setting: Setting) -> Markup:
    return Markup().join(
        render.cell(cell, setting)
        if (text := prose_of(question.parts.slot, cell)) is None
        else render.prose(text, cell.get("attachments"), setting)
        for cell in cells
    )
