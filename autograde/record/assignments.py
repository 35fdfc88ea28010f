"""Reading an assignment back from the gradebook, which has its hidden tests."""

from nbgrader import api
from nbgrader.api import Gradebook
from sqlalchemy import select

from ..model.assignment import Assignment
from ..model.course import Course
from .gradebook import open_gradebook
from .register import not_released, registered


def load_assignment(course: Course, name: str) -> Assignment:
    """As last released, by rsq or nbgrader."""
    course.require_source(name)
    if not course.has_gradebook:
        raise not_released(name)
    with open_gradebook(course, to_read=True) as gradebook:
        return registered(gradebook, course, name)


def released_names(gradebook: Gradebook) -> list[str]:
    query = select(api.Assignment.name).where(api.Assignment.notebooks.any())
    return sorted(gradebook.db.scalars(query))


def known_students(course: Course) -> list[str]:
    """Their ids and email addresses. A course with no gradebook is not given one."""
    if not course.has_gradebook:
        return []
    with open_gradebook(course, to_read=True) as gradebook:
        rows = gradebook.db.execute(select(api.Student.id, api.Student.email))
        return [name for row in rows for name in row if name]
