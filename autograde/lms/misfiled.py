"""Taking work away from the wrong name, once a roster or --assign has given the right one."""

import shutil
from collections import defaultdict

from nbgrader.api import Gradebook

from ..model.assignment import Assignment
from ..record.receipts import Receipt
from ..record.students import forget_submission, marked_by_hand
from ..support.errors import CannotRun
from .filing import set_aside
from .owners import Owners


def take_back_misfiled(
    gradebook: Gradebook,
    assignment: Assignment,
    lms: str,
    owners: Owners,
    receipts: dict[str, Receipt],
) -> list[str]:
    """The download then brings the work back under its new name. Returns notes. Automatic marks
    can be made again, but a person's cannot, so those stay put."""
    holders = defaultdict(list)
    for student, receipt in receipts.items():
        if receipt.lms == lms:
            holders[receipt.sender].append(student)
    wrong = [
        (sender, old, students[0])
        for sender, students in owners.students.items()
        for old in holders[sender.id]
        if old not in students
    ]
    by_hand = marked_by_hand(gradebook, assignment.name) if wrong else set()
    for sender, old, new in wrong:
        if old in by_hand and receipts[old].matched:
            raise CannotRun(
                f"The work of sender {sender.id} is marked by hand as {old}'s, not {new}'s. Note "
                f"and clear those marks and comments (rsq review {assignment.name}), then "
                "collect again."
            )
    notes = []
    for sender, old, new in wrong:
        if old in by_hand:
            owners.students[sender] = [old]
            notes.append(f"{old}: Already marked by hand, so not renamed to {new}.")
        else:
            _forget(gradebook, assignment, old, is_real=receipts.pop(old).matched)
            notes.append(f"{new}: Was filed as {old}, under whose attempts that copy is kept.")
    return notes


def _forget(gradebook: Gradebook, assignment: Assignment, student: str, is_real: bool) -> None:
    course, name = assignment.course, assignment.name
    if course.submitted(student, name).is_dir():
        set_aside(assignment, student)
    for made in (course.autograded(student, name), course.feedback(student, name)):
        shutil.rmtree(made, ignore_errors=True)
    forget_submission(gradebook, name, student, is_real)
