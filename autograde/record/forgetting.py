"""Removing a student from the gradebook, and their name from what it says of their classmates."""

from collections.abc import Callable
from dataclasses import replace

from nbgrader import api
from nbgrader.api import Gradebook, SubmittedAssignment
from sqlalchemy import delete, select, update

from ..model.holds import Hold
from .lms_files import reassign
from .receipts import RECEIPTS, load_receipts, partners
from .students import remove_submission
from .tables import decisions, gradings, tables_by_student

Reword = Callable[[str], str]


def assignments_of(gradebook: Gradebook, student: str) -> list[str]:
    """List the assignments for which anything is stored about the student."""
    submitted = select(api.Assignment.name).join(SubmittedAssignment).filter_by(student_id=student)
    ours = (
        select(table.c.assignment).filter_by(student=student)
        for table in tables_by_student(gradebook)
    )
    return sorted({name for q in (submitted, *ours) for name in gradebook.db.scalars(q) if name})


def remove_student(gradebook: Gradebook, student: str, reword: Reword) -> None:
    """Delete the student's rows. `reword` takes their names out of a sentence about a classmate."""
    db = gradebook.db
    for name in db.scalars(select(api.Assignment.name)).all():
        remove_submission(gradebook, name, student)
        _unname_partners_receipts(gradebook, name, student, reword)
    for table in tables_by_student(gradebook):
        db.execute(delete(table).filter_by(student=student))
    db.execute(delete(api.Student).filter_by(id=student))
    reassign(gradebook, student, None)
    for row in db.execute(decisions.select()).all():
        hold = row.hold | {"reason": reword(row.hold["reason"])}
        if hold != row.hold:
            same = {"assignment": row.assignment, "student": row.student, "key": row.key}
            db.execute(update(decisions).filter_by(**same).values(hold=hold))
    for row in db.execute(select(*gradings.c["assignment", "student", "notes"])).all():
        if (notes := list(map(reword, row.notes))) != row.notes:
            same = {"assignment": row.assignment, "student": row.student}
            db.execute(update(gradings).filter_by(**same).values(notes=notes))


def _unname_partners_receipts(
    gradebook: Gradebook, assignment: str, student: str, reword: Reword
) -> None:
    """Clear the student's name from partners' receipts for an entry that the student sent."""
    receipts = load_receipts(gradebook, assignment)
    for partner in partners(receipts).get(student, ()):
        if reword(receipts[partner].name) != receipts[partner].name:
            unnamed = replace(receipts[partner], name="", reply_to="")
            RECEIPTS.put(gradebook, {(assignment, partner): unnamed})


def keep_hold(gradebook: Gradebook, assignment: str, student: str, hold: Hold) -> None:
    """Store a hold that was worked out from a classmate's work, so that it outlasts that work."""
    theirs = {"assignment": assignment, "student": student}
    if (stored := gradebook.db.scalar(select(gradings.c.holds).filter_by(**theirs))) is not None:
        holds = [*stored, hold.to_json()]
        gradebook.db.execute(update(gradings).filter_by(**theirs).values(holds=holds))


def erase_free_pages(gradebook: Gradebook) -> None:
    """Rewrite the file, since SQLite keeps deleted rows in it until it needs the room."""
    if gradebook.engine.dialect.name == "sqlite":
        with gradebook.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as database:
            database.exec_driver_sql("VACUUM")
            database.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
