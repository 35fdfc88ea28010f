"""Following work whose folder in submitted/ has been given another name."""

import shutil
from collections import defaultdict

from nbgrader.api import Gradebook, SubmittedAssignment
from sqlalchemy import delete, select, update

from ..model.assignment import Assignment
from ..repair.folder import work_digest
from .basis import load_grades
from .hand_marks import work_as_graded
from .lms_files import reassign, save_assigned
from .receipts import RECEIPTS, load_receipts
from .students import Enrolment, enrol, enrolments, remove_submission, retire_name
from .tables import gradings, tables_by_student


def find_renames(gradebook: Gradebook, assignment: Assignment) -> dict[str, str]:
    """Return the new names by the old, where one folder has gone and one just like it has come.

    The new folder is only a copy if it was collected for its student, or if a roster has both
    students.
    """
    course, name = assignment.course, assignment.name
    graded = work_as_graded(gradebook, name)
    handed_in = set(course.students_who_submitted(name))
    excluded = course.layout.student_id_exclude.split(",")
    gone = [student for student in graded.keys() - handed_in - set(excluded) if graded[student]]
    if not gone:
        return {}
    receipts = load_receipts(gradebook, name)
    come = handed_in - graded.keys() - receipts.keys()
    for student, theirs in load_grades(gradebook, name, come).items():
        if any(grade.manual is not None for grade in theirs.values()):
            come.remove(student)
    with_work: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for student in gone:
        with_work[graded[student]][0].append(student)
    for student in come:
        with_work[work_digest(course, course.submitted(student, name))][1].append(student)
    listed = {each.id for each in enrolments(gradebook) if any(each[1:])}
    listed -= {student for student, receipt in receipts.items() if not receipt.matched}
    pairs = ((old[0], new[0]) for old, new in with_work.values() if len(old) == len(new) == 1)
    return {old: new for old, new in pairs if not {old, new} <= listed}


def rename(gradebook: Gradebook, assignment: Assignment, old: str, new: str) -> None:
    """Move all that belongs to a submission from the student `old` to the student `new`."""
    db, course, name = gradebook.db, assignment.course, assignment.name
    known = {each.id: each for each in enrolments(gradebook)}
    details = known[new] if new in known and any(known[new][1:]) else known.get(old, Enrolment(new))
    enrol(gradebook, [details._replace(id=new)])
    extension = remove_submission(gradebook, name, new)
    theirs = db.query(SubmittedAssignment).filter_by(student_id=old)
    for submission in theirs.filter_by(assignment_id=gradebook.find_assignment(name).id):
        submission.student_id, submission.extension = new, extension or submission.extension
    db.flush()
    for table in tables_by_student(gradebook):
        mine = table.c.assignment == name, table.c.student == old
        if db.execute(select(table).where(*mine)).first():
            db.execute(delete(table).filter_by(assignment=name, student=new))
            db.execute(update(table).where(*mine).values(student=new))
    # Whether its id is the student's own depends on the name, so it is graded again.
    db.execute(update(gradings).filter_by(assignment=name, student=new).values(rules=""))
    reassign(gradebook, old, new, name)
    if (receipt := RECEIPTS.get(gradebook, name, new)) and not receipt.group:
        save_assigned(gradebook, name, receipt.lms, receipt.sender, [new], lasts=False)
    retire_name(gradebook, assignment, old, [new])
    shutil.rmtree(course.feedback(old, name), ignore_errors=True)
    before, after = course.autograded(old, name), course.autograded(new, name)
    if before.is_dir() and not after.exists():
        after.parent.mkdir(parents=True, exist_ok=True)
        before.rename(after)
