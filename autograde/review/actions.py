"""What the page can ask of the server. Each action takes and returns JSON."""

import time
from collections.abc import Callable

from ..record.hand_marks import forget_reads
from ..record.links import Link
from ..record.who_marked import login_name
from .access import Marker
from .by_question import list_view, progress, question_view, summary_view, visit
from .by_student import class_view, find_reference, student_view
from .changes import rubric_and_use, save_marks, save_rubric, take_back_run, undo
from .marking_session import Json, MarkingSession
from .presence import OpenAnswer, places
from .refusals import Forbidden
from .settling import reopen_hold, settle


def act(session: MarkingSession, action: str, sent: Json, link: Link | None = None) -> Json:
    """Carry out an action, in a session that has only the students whom the marker may see."""
    try:
        marker = Marker.of(sent["marker"], link)
        session = session.within(session.sections.students_for(marker, sent.get("section", "")))
        named = filter(None, [sent.get("student"), *sent.get("seen", ())])
        if not all(map(session.book.has, named)):
            raise Forbidden("That student is not in the section that you are marking.")
        session.histories[marker.page].follow(sent["marker"].get("run"))
        return ACTIONS[action](session, marker, sent)
    finally:
        forget_reads(session.book.gradebook)


def overview(session: MarkingSession, marker: Marker, _: Json) -> Json:
    queues = [session.queue(question.id) for question in session.book.by_hand]
    for queue in queues:
        queue.refresh()
    return {
        "assignment": session.book.assignment.name,
        "name": marker.name if marker.link else login_name(),
        "has_link": bool(marker.link),
        "is_limited": bool(marker.limited_to),
        "sections": session.sections.open_to(marker),
        "questions": list(map(progress, queues)),
        "held": sum(bool(result.holds) for result in session.book.results(reread_work=False)),
    }


def stay(session: MarkingSession, marker: Marker, sent: Json) -> Json:
    """Keep the page's place, and learn what the others on its question have done."""
    question = sent["question"]
    with places(session.book.assignment) as markers:
        markers.pop(marker.page, None)
        others = list(markers.values())
        markers[marker.page] = OpenAnswer(marker.name, question, sent["student"], time.time())
    if question and any(place.question == question for place in others):
        session.queue(question).refresh()
    return {
        "others": sorted({place.name for place in others}),
        "progress": question and progress(session.queue(question)),
    }


def leave(session: MarkingSession, marker: Marker, _: Json) -> Json:
    with places(session.book.assignment) as markers:
        markers.pop(marker.page, None)
    return {}


ACTIONS: dict[str, Callable[[MarkingSession, Marker, Json], Json]] = {
    "overview": overview,
    "stay": stay,
    "leave": leave,
    "question": question_view,
    "visit": visit,
    "list": list_view,
    "summary": summary_view,
    "rubric": rubric_and_use,
    "class": class_view,
    "student": student_view,
    "reference": find_reference,
    "save-marks": save_marks,
    "save-rubric": save_rubric,
    "settle": settle,
    "reopen": reopen_hold,
    "undo": undo,
    "take-back": take_back_run,
}
