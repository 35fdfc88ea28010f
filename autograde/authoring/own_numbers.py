"""Work that is handed in was done on the numbers released then, so those must not change."""

import inspect
from typing import Any

import numpy as np

from rsq_helpers.personal import Options, Personal

from ..keys import OWN_NUMBERS, load_script
from ..model.assignment import Assignment
from ..support.errors import CannotRun

STUDENTS_TRIED = 50


def check_own_numbers(assignment: Assignment) -> None:
    course, new = assignment.course, assignment.key.own_numbers
    released = course.release(assignment.name) / OWN_NUMBERS
    if not (new and released.is_file()) or released.read_bytes() == assignment.files[OWN_NUMBERS]:
        return
    old = load_script(released)
    names = [name for name, value in vars(old).items() if name in vars(new) and _draws(name, value)]
    for student in course.students_who_submitted(assignment.name)[:STUDENTS_TRIED]:
        before, now = Personal(student, old), Personal(student, new)
        for name in names:
            if _numbers_in(getattr(before, name)) != _numbers_in(getattr(now, name)):
                raise CannotRun(
                    f"{OWN_NUMBERS} now gives {student} another '{name}' than they worked with. "
                    "Undo that change or, to start afresh, move the submissions out of the course."
                )


def _draws(name: str, value: Any) -> bool:
    public = inspect.isfunction(value) and not name.startswith("_")
    return public and list(inspect.signature(value).parameters) == ["draw"]


def _numbers_in(value: Any) -> Any:
    """The numbers in `value`, and how many options. Their wording may be corrected."""
    if isinstance(value, Options):
        return len(value)
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, list | tuple):
        return [_numbers_in(item) for item in value]
    if isinstance(value, dict) or hasattr(value, "__dict__"):
        return _numbers_in(list((value if isinstance(value, dict) else vars(value)).values()))
    return None if isinstance(value, str) else value
