"""Doing what the page and formgrader do, without a browser."""

import asyncio
import json
import sqlite3
import threading
from concurrent.futures import Future
from contextlib import closing, contextmanager
from itertools import zip_longest

from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from autograde.record.gradebook import open_gradebook
from autograde.review.actions import act
from autograde.review.address import PublicAddress
from autograde.review.marking_session import MarkingSession
from autograde.review.web import serve
from tests.courses import filled_in, hand_in, make_course, rsq_here, text, written

MEANING, Q0 = "hw/meaning", "hw/q0"
GAP = "the gap in the wire leaves the circuit open and no current can reach the bulb"
CIRCUIT = {
    "question": "Why is the bulb dark?",
    "model_answer": "A gap in the wire leaves the circuit open.",
    "answers": [
        {"text": text, "mark": 2}
        for text in (
            GAP,
            "its battery has gone flat",
            "a gap in the wire leaves the circuit open and no current flows",
            "its battery has gone flat by now",
            "the wire has a gap and the circuit is open and no current can reach the bulb",
            "maybe its battery has gone flat",
            GAP.replace("and", "and so"),
            "its old battery has gone flat",
            "Quartz, I expect",
        )
    ],
}
HOSTILE = (
    "<script>window.hacked = 1</script><img src=x onerror='window.hacked = 1'>"
    "<svg onload='window.hacked = 1'></svg><a href='javascript:window.hacked = 1'>link</a>"
    "<style>body { display: none }</style><b id='note'>bold</b>"
)


class Marker:
    """One open page."""

    def __init__(self, session, name, link=None):
        self.session, self.name, self.link = session, name, link

    @classmethod
    @contextmanager
    def at(cls, folder, assignment, name="Ann", sandbox=True):
        course = Course(folder)
        with open_gradebook(course) as gradebook:
            session = MarkingSession(
                gradebook, load_assignment(course, assignment), folder, sandbox
            )
            with closing(session):
                yield cls(session, name)

    def ask(self, action, /, **sent):
        marker = {"page": self.name, "name": self.name, "names": True}
        answer = act(self.session, action, sent | {"marker": marker}, self.link)
        return json.loads(json.dumps(answer))

    def visit(self, to, student=None, question=MEANING):
        return self.ask("visit", question=question, to=to, student=student)

    def shown(self, student, question=MEANING):
        return self.visit("here", student, question)["stop"]

    def mark(self, view, **mark):
        """Mark the answers that a visit showed."""
        seen = [member | {"rubric": view["rubric"]} for member in view["stop"]["members"]]
        return self.save(*seen, question=view["progress"]["id"], **mark)

    def groups(self, question=MEANING):
        stops = self.ask("list", question=question)["stops"]
        return sorted(sorted(member["student"] for member in stop["members"]) for stop in stops)

    def look(self, student, question=MEANING):
        return self.ask("student", student=student)["marks"][question]

    def save(self, *seen, question=MEANING, **mark):
        if mark.keys() & {"items", "points"}:
            mark = {"items": [], "points": None} | mark
        rubric = seen[0]["rubric"]["version"]
        return self.ask(
            "save-marks", question=question, rubric=rubric, seen=versions(seen), mark=mark
        )

    def give(self, student, question=MEANING, **mark):
        return self.save(self.look(student, question), question=question, **mark)

    def set_rubric(self, *items):
        version = self.ask("rubric", question=MEANING)["version"]
        items = [
            {"id": name, "points": points, "text": text} | dict.fromkeys(kinds, True)
            for name, points, text, *kinds in items
        ]
        return self.ask("save-rubric", question=MEANING, rubric=version, items=items)

    def holds(self):
        """In groups with the same reason."""
        return self.ask("class")["holds"]

    def settle(self, action, *holds):
        return self.ask("settle", action=action, seen=versions(holds))

    def undo(self):
        return self.ask("undo")["said"]

    def status(self, student):
        found = next(s for s in self.ask("class")["students"] if s["student"] == student)
        return found["status"], found["score"]


def versions(seen):
    return {each["student"]: each["version"] for each in seen}


def class_that_wrote(root, questions):
    """A graded course that asks q0, q1 and so on. Student n wrote each question's nth answer."""
    cells = []
    for number, each in enumerate(questions):
        points = max(1, *(answer["mark"] for answer in each["answers"]))
        cells += [text(each["question"]), written(f"q{number}", each["model_answer"], points)]
    make_course(root, cells)
    for student, answers in enumerate(zip_longest(*(each["answers"] for each in questions))):
        texts = {f"q{number}": answer["text"] for number, answer in enumerate(answers) if answer}
        hand_in(root, f"{student:04}", filled_in(root, texts))
    rsq_here(root, "grade", "hw", "--no-sandbox")  # there is no code to run
    return root


def invite(course, name, url, *sections):
    """Returns the link."""
    limits = [word for section in sections for word in ("--section", section)]
    said = rsq_here(course, "markers", "--invite", name, "--url", url, *limits)
    return said.splitlines()[0].split()[-1]


def everything_stored(course):
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        return sorted(database.iterdump())


def in_nbgrader(course, student, cell="meaning"):
    """The hand mark, whether it awaits review, and the comment, as formgrader reads them."""
    with open_gradebook(Course(course)) as gradebook:
        grade = gradebook.find_grade(cell, "hw", "hw", student)
        comments = gradebook.find_submission_notebook("hw", "hw", student).comments
        comment = next((each.manual_comment for each in comments if each.name == cell), None)
        return grade.manual_score, grade.needs_manual_grade, comment


def in_formgrader(course, student, score=None, comment=None):
    with open_gradebook(Course(course)) as gradebook:
        if score is not None:
            grade = gradebook.find_grade("meaning", "hw", "hw", student)
            grade.manual_score, grade.needs_manual_grade = score, False
        if comment is not None:
            gradebook.find_comment("meaning", "hw", "hw", student).manual_comment = comment
        gradebook.db.commit()


@contextmanager
def serving(course, url=None):
    """The real server in a thread of this process, which saves importing nbgrader each time."""
    ready = Future()

    async def run():
        with Marker.at(course, "hw") as marker:
            server, address, *_ = serve(marker.session, 0, url and PublicAddress.of(url))
            ready.set_result((address, asyncio.get_running_loop(), stop := asyncio.Event()))
            await stop.wait()
            server.stop()
            await server.close_all_connections()

    thread = threading.Thread(target=asyncio.run, args=[run()])
    thread.start()
    address, loop, stop = ready.result(timeout=60)
    try:
        yield address
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
