"""What the page can ask of the server. Each action takes and returns JSON."""

from collections.abc import Callable

from .by_question import Json, answer_view, entry_view, progress, question_view
from .by_student import class_view, needing_a_person, student_view
from .desk import Desk
from .entries import Mark


def overview(desk: Desk, _: Json) -> Json:
    return {
        "assignment": desk.assignment.name,
        "questions": [progress(desk, question) for question in desk.by_hand],
        "need_a_person": len(needing_a_person(desk)),
    }


def save_marks(desk: Desk, sent: Json) -> Json:
    question = desk.questions[sent["question"]]
    changes = {each["student"]: (each["version"], _mark(each["mark"])) for each in sent["marks"]}
    saved = desk.save(question, sent["rubric"], changes)
    return {s: entry_view(entry, version) for s, (entry, version) in saved.items()}


def save_rubric(desk: Desk, sent: Json) -> Json:
    question = desk.questions[sent["question"]]
    changed, kept = desk.change_rubric(question, sent["rubric"], sent["items"])
    return {"changed": changed, "kept": kept, "version": desk.rubric(question).version}


def _mark(sent: Json) -> Mark:
    points = None if sent["points"] is None else float(sent["points"])
    note = sent["note"].encode(errors="replace").decode()  # a browser can send half a character
    return Mark(tuple(map(str, sent["items"])), points, note, bool(sent["again"]))


ACTIONS: dict[str, Callable[[Desk, Json], Json]] = {
    "overview": overview,
    "question": lambda desk, sent: question_view(desk, desk.questions[sent["question"]]),
    "answer": lambda desk, sent: answer_view(
        desk, desk.questions[sent["question"]], sent["students"]
    ),
    "class": lambda desk, _: class_view(desk),
    "student": lambda desk, sent: student_view(desk, sent["student"]),
    "save-marks": save_marks,
    "save-rubric": save_rubric,
}
