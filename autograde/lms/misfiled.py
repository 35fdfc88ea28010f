"""Taking work away from the wrong name, once a roster or --assign has given the right one."""

import shutil
from collections import defaultdict
from collections.abc import Container

from nbgrader.api import Gradebook

from ..model.assignment import Assignment
from ..record.receipts import Receipt
from ..record.students import forget_submission, marked_by_hand, retire_name
from ..support.errors import CannotRun
from .filing import set_aside
from .owners import Owners


def take_back_misfiled(
    gradebook: Gradebook,
    assignment: Assignment,
    lms: str,
    owners: Owners,
    receipts: dict[str, Receipt],
    listed: Container[str],
) -> list[str]:
    """Set aside work that is filed under the wrong student, and return notes on what was done.

    The download then files it under the right one. Work that was marked by hand stays where it
    is, since those marks cannot be made again. `listed` has the students in the roster.
    """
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
            _take_back(gradebook, assignment, old)
            if not (receipts.pop(old).matched or old in listed):  # it was only the download's name
                retire_name(gradebook, assignment, old, owners.students[sender])
            notes.append(f"{new}: Was filed as {old}, under whose attempts that copy is kept.")
    return notes


def _take_back(gradebook: Gradebook, assignment: Assignment, student: str) -> None:
    course, name = assignment.course, assignment.name
    if course.submitted(student, name).is_dir():
        set_aside(assignment, student)
    for made in (course.autograded(student, name), course.feedback(student, name)):
        shutil.rmtree(made, ignore_errors=True)
    forget_submission(gradebook, name, student)
