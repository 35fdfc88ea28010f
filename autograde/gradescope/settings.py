"""The autograder's nbgrader_config.py. The course's own may hold passwords, so it is not copied."""

import ast
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..grade.course_steps import OURS_TO_DO, step_class
from ..model.assignment import Assignment
from ..model.course import CONFIG_FILE, Course
from ..support.errors import CannotRun
from ..support.files import Files
from ..support.limits import Limits

DEFAULT_SECONDS, DEFAULT_MB = 600, 768  # Gradescope stops a container that goes over either
OWN_SECONDS, OWN_MB = 120, 448  # kept for the grader and the libraries that it loads
RUNS = 2  # of each notebook: the solutions, then the student's
STEP_LISTS = ("sanitize_preprocessors", "autograde_preprocessors")
WITH_DELIMITERS = ("ClearSolutions", "ClearHiddenTests", "ClearMarkScheme")


def container_limits(assignment: Assignment) -> Limits:
    """Return limits that fit Gradescope's defaults, but keep any that the course has set."""
    course = assignment.course
    fitting = {
        "notebook_seconds": (DEFAULT_SECONDS - OWN_SECONDS) // (RUNS * len(assignment.handouts)),
        "memory_mb": DEFAULT_MB - OWN_MB,
    }
    chosen = course.config.Rsq
    return replace(course.limits, **{k: v for k, v in fitting.items() if k not in chosen})


def seconds_for_one_run(assignment: Assignment) -> float:
    return len(assignment.handouts) * container_limits(assignment).notebook_seconds


def container_needs(assignment: Assignment) -> tuple[float, float]:
    """Return the seconds and megabytes that the container may use."""
    seconds = OWN_SECONDS + RUNS * seconds_for_one_run(assignment)
    return seconds, OWN_MB + container_limits(assignment).memory_mb


def config_files(assignment: Assignment) -> Files:
    """Return nbgrader_config.py and the modules of any preprocessors that the course has added."""
    course, limits = assignment.course, vars(container_limits(assignment)).copy()
    settings: dict[str, Any] = {
        "CourseDirectory.ignore": list(course.layout.ignore),
        "Autograde.exclude_overwriting": {assignment.name: assignment.students_own_files},
        "Execute.timeout": limits.pop("cell_seconds") or -1,
        "Rsq.read_only": [str(folder) for folder in course.read_only_folders],
        **{f"Rsq.{name}": value for name, value in limits.items()},
    }
    for section in WITH_DELIMITERS:
        settings |= {k: v for k, v in _section(course, section).items() if "_delimeter" in k}
    files: Files = {}
    for name in STEP_LISTS:
        steps = list(map(step_class, getattr(course.autograde, name)))
        settings[f"Autograde.{name}"] = [f"{step.__module__}.{step.__name__}" for step in steps]
        for step in steps:
            if not step.__module__.startswith((*OURS_TO_DO, "nbconvert.")):
                files |= _module_of(course, step)
                settings |= _section(course, step.__name__)
    lines = ["c = get_config()", *(f"c.{k} = {_literal(k, v)}" for k, v in settings.items())]
    return files | {CONFIG_FILE: "".join(f"{line}\n" for line in lines).encode()}


def _section(course: Course, name: str) -> dict[str, Any]:
    return {f"{name}.{key}": value for key, value in course.config.get(name, {}).items()}


def _module_of(course: Course, step: type) -> Files:
    module = sys.modules.get(step.__module__)
    if getattr(module, step.__name__, None) is not step or not module or not module.__file__:
        raise CannotRun(
            f"The preprocessor {step.__name__} is defined in {CONFIG_FILE}, which the zip leaves "
            "out. Move it to a module beside that file."
        )
    path = Path(module.__file__)
    name = step.__module__.replace(".", "/") + (
        "/__init__.py" if path.stem == "__init__" else ".py"
    )
    return {name: path.read_bytes()}


def _literal(name: str, value: Any) -> str:
    try:
        ast.literal_eval(repr(value))
    except (SyntaxError, ValueError):
        raise CannotRun(f"c.{name} cannot go into the zip. Set it to a plain value.") from None
    return repr(value)
