"""A term's events in any order, played against a small model of the right marks."""

import copy
import json
import os
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as play

from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from autograde.record.class_results import class_results
from autograde.record.gradebook import open_gradebook
from tests.courses import (
    answer,
    filled_in,
    graded,
    hand_in,
    make_course,
    nbgrader,
    rsq_here,
    written,
)
from tests.review.marker import Marker, in_formgrader

RIGHT, WRONG, HELD = "x = 4", "x = 5", "import absent_package\nx = 4"
STUDENTS = ("ada", "bo")
POINTS = {"test": 2, "meaning": 4}
students, questions = st.sampled_from(STUDENTS), st.sampled_from(list(POINTS))


def cells(points):
    return [
        answer("sum", RIGHT),
        graded("test", "assert x == 4", points["test"]),
        written("meaning", "Two and two.", points["meaning"]),
    ]


def submit(root, student, code, words):
    content = json.dumps(filled_in(root, {"sum": code, "meaning": words}))
    hand_in(root, student, content)
    return {"test": code, "meaning": words, "file": content}


@dataclass
class Book:
    """What a gradebook should know, and so what a backup of it does."""

    graded: dict
    points: dict = field(default_factory=POINTS.copy)
    hand_marks: dict = field(default_factory=dict)  # the score, the answer and the points
    accepted: dict = field(default_factory=dict)  # the file whose hold was settled

    def score(self, student, work):
        """None unless it is final."""
        marks = [self._mark(student, question, work) for question in POINTS]
        return None if None in marks else sum(marks)

    def _mark(self, student, question, work):
        points, by_hand = self.points[question], self.hand_marks.get((student, question))
        if not points:
            return 0
        if by_hand:
            return by_hand[0] if by_hand[1:] == (work[question], points) else None
        if question == "meaning" or (work["test"] == HELD and not self.is_settled(student, work)):
            return None
        return points if work["test"] == RIGHT else 0

    def is_settled(self, student, work):
        return self.accepted.get(student) == work["file"]


class Term(RuleBasedStateMachine):
    def __init__(self, start, work, most_stock_runs):
        super().__init__()
        self.root = shutil.copytree(start, Path(tempfile.mkdtemp(dir=start.parent), "course"))
        self.work, self.book = dict(work), Book(dict(work))
        self.book.hand_marks = {(s, "meaning"): (3, work[s]["meaning"], 4) for s in STUDENTS}
        self.is_graded, self.stock_runs_left = True, most_stock_runs
        self.back_up()

    def results(self):
        course = Course(self.root)
        with open_gradebook(course) as gradebook:
            return {r.student: r for r in class_results(gradebook, load_assignment(course, "hw"))}

    def right_score(self, student):
        return self.book.score(student, self.work.get(student) or self.book.graded[student])

    @invariant()
    def a_final_mark_is_right_and_grading_leaves_none_out(self):
        for student, result in self.results().items():
            if self.is_graded or result.score is not None:
                assert result.score == self.right_score(student), (student, result)

    @precondition(lambda self: not self.is_graded)
    @rule()
    def grade(self):
        if not self.is_graded:
            rsq_here(self.root, "grade", "hw", "--jobs", 1, status=(0, 3))
            self.book.graded |= self.work
            self.is_graded = True
            self.a_final_mark_is_right_and_grading_leaves_none_out()

    @rule(student=students, code=st.sampled_from([RIGHT, WRONG, HELD]), words=st.sampled_from("AB"))
    def hand_in(self, student, code, words):
        self.work[student], self.is_graded = submit(self.root, student, code, words), False

    @rule(
        student=students, question=questions, share=st.sampled_from([0, 0.5, 1]), ours=st.booleans()
    )
    def mark(self, student, question, share, ours):
        self.grade()
        if points := self.book.points[question]:
            if ours or question == "test":
                with Marker.at(self.root, "hw") as marker:
                    marker.give(student, f"hw/{question}", points=share * points, note="Seen.")
            else:
                in_formgrader(self.root, student, share * points)
            given_for = self.book.graded[student][question], points
            self.book.hand_marks[student, question] = share * points, *given_for

    @precondition(lambda self: any(work["test"] == HELD for work in self.work.values()))
    @rule()
    def settle(self):
        self.grade()
        with Marker.at(self.root, "hw") as marker:
            for hold in [hold for alike in marker.holds() for hold in alike]:
                if "accept" in (remedy["action"] for remedy in hold["remedies"]):
                    marker.settle("accept", hold)
                    self.book.accepted[hold["student"]] = self.work[hold["student"]]["file"]

    @rule(question=questions, points=st.sampled_from([0, 2, 4]))
    def release_with_other_points_or_drop(self, question, points):
        self.book.points[question], self.is_graded = points, False
        make_course(self.root, cells(self.book.points))

    @rule()
    def back_up(self):
        self.backup = (self.root / "gradebook.db").read_bytes(), copy.deepcopy(self.book)

    @rule()
    def restore(self):
        (self.root / "gradebook.db").write_bytes(self.backup[0])
        self.book, self.is_graded = copy.deepcopy(self.backup[1]), False

    @rule()
    def clear_autograded(self):
        shutil.rmtree(self.root / "autograded", ignore_errors=True)
        self.is_graded = False

    @precondition(lambda self: "bo" in self.work and self.work["bo"]["test"] != HELD)
    @rule()
    def archive(self):
        self.grade()
        shutil.rmtree(self.root / "submitted/bo")
        del self.work["bo"]

    @precondition(lambda self: self.stock_runs_left)
    @rule()
    def run_stock(self):
        nbgrader(self.root, "autograde", "hw", "--force")
        self.is_graded, self.stock_runs_left = False, self.stock_runs_left - 1

    def teardown(self):
        self.grade()


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    root = make_course(tmp_path_factory.mktemp("term") / "start", cells(POINTS))
    work = {"ada": submit(root, "ada", HELD, "A"), "bo": submit(root, "bo", RIGHT, "A")}
    rsq_here(root, "grade", "hw", status=3)
    for student in STUDENTS:
        in_formgrader(root, student, 3)
    return root, work


@pytest.mark.slow
def test_a_term_in_which_everything_happens(start):
    term = Term(*start, most_stock_runs=1)
    for event, *arguments in [
        (term.settle,),
        (term.run_stock,),
        (term.mark, "bo", "test", 0.5, True),
        (term.back_up,),
        (term.release_with_other_points_or_drop, "meaning", 2),
        (term.mark, "ada", "meaning", 1, False),
        (term.hand_in, "ada", RIGHT, "B"),
        (term.grade,),
        (term.restore,),
        (term.clear_autograded,),
        (term.archive,),
        (term.release_with_other_points_or_drop, "test", 0),
        (term.grade,),
    ]:
        event(*arguments)
        term.a_final_mark_is_right_and_grading_leaves_none_out()
    assert {student: term.right_score(student) for student in STUDENTS} == {"ada": None, "bo": 3}


long_run = pytest.mark.skipif(
    not os.environ.get("RSQ_MANY_TERMS"), reason="RSQ_MANY_TERMS is not set"
)


@pytest.mark.parametrize(
    "terms, steps, stock_runs",
    [(3, 15, 0), pytest.param(12, 30, 2, marks=[pytest.mark.slow, long_run])],
)
def test_marks_stay_true(start, terms, steps, stock_runs):
    limits = settings(
        max_examples=terms,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    play(seed(1)(lambda: Term(*start, stock_runs)), settings=limits)
