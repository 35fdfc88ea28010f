from argparse import Namespace
from collections import Counter

from ..feedback.writing import Feedback, write_feedback
from ..lms.feedback_zip import write_feedback_zip
from ..model.assignment import Assignment
from ..model.course import Course
from ..pages.wording import counted
from ..record.assignments import load_assignment
from ..record.class_results import Status
from ..record.outputs import Output
from ..support.lists import some
from .held import exit_status, held_section
from .printing import show


def main(arguments: Namespace) -> int:
    course, name = Course(arguments.course), arguments.assignment
    course.require_source(name)
    output = arguments.zip and Output(course, "feedback", arguments.zip)
    with course.lock(name):
        assignment = load_assignment(course, name)
        feedback = write_feedback(assignment, arguments.model_answers)
        print(_summary(assignment, feedback))
        if output:
            show(write_feedback_zip(assignment, feedback.students, output, feedback.group_page))
    show(held_section(feedback.results))
    return 3 if feedback.without_work else exit_status(feedback.results)


def _summary(assignment: Assignment, feedback: Feedback) -> str:
    name, counts = assignment.name, Counter(result.status for result in feedback.results)
    effects = {
        Status.GRADED: "the page gives the total",
        Status.AWAITING_HAND_MARKS: f"the page gives no total. Mark with: rsq review {name}",
        Status.NEEDS_A_PERSON: "the page gives no total",
        Status.NOT_GRADED: f"no page. Run: rsq grade {name}",
        Status.NOT_HANDED_IN: "no page",
    }
    students, folder = counted(len(feedback.students), "student"), assignment.course.feedback
    lines = [f"{name}: wrote feedback for {students} in {folder('ID', name)}."]
    lines += [
        f"{counts[status]:6} {status}: {effects[status]}" for status in effects if counts[status]
    ]
    if lost := feedback.without_work:
        lines.append(
            f"The graded notebook is missing or damaged for {some(lost)}, so only marks are "
            f"shown. Run: rsq grade {name} --force"
        )
    return "\n".join(lines)
