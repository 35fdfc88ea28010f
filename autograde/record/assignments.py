"""Reading an assignment back from the gradebook, which has its hidden tests."""

from nbgrader import api
from nbgrader.api import Gradebook
from sqlalchemy import select

from ..model.assignment import Assignment
from ..model.course import Course
from ..repair.folder import work_digest
from .gradebook import open_gradebook
from .register import not_released, registered
from .students import Enrolment, enrolments
from .tables import gradings


def load_assignment(course: Course, name: str) -> Assignment:
    """Load the assignment as rsq or nbgrader last released it."""
    course.require_source(name)
    if not course.has_gradebook:
        raise not_released(name)
    with open_gradebook(course, to_read=True) as gradebook:
        return registered(gradebook, course, name)


def released_names(gradebook: Gradebook) -> list[str]:
    query = select(api.Assignment.name).where(api.Assignment.notebooks.any())
    return sorted(gradebook.db.scalars(query))


def known_students(course: Course) -> list[Enrolment]:
    """List the course's students, without making a gradebook if it has none."""
    if not course.has_gradebook:
        return students_in(None, course)
    with open_gradebook(course, to_read=True) as gradebook:
        return students_in(gradebook, course)


def students_in(gradebook: Gradebook | None, course: Course) -> list[Enrolment]:
    """List the students in the gradebook, and those who so far have only a folder in submitted/."""
    found = {s: Enrolment(s) for n in course.assignments for s in course.students_who_submitted(n)}
    found |= {each.id: each for each in enrolments(gradebook)} if gradebook else {}
    return list(found.values())


def ids_used(course: Course, name: str) -> dict[str, str | None]:
    """Return the id that each submission was done with, or None for one that is not yet graded."""
    found: dict[str, str | None] = dict.fromkeys(course.students_who_submitted(name))
    if found and course.has_gradebook:
        with open_gradebook(course, to_read=True) as gradebook:
            query = select(*gradings.c["student", "work", "id_used"]).filter_by(assignment=name)
            for student, work, used in gradebook.db.execute(query):
                folder = course.submitted(student, name)
                if student in found and work == work_digest(course, folder):
                    found[student] = used
    return found
