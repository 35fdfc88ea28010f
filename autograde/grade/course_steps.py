"""Preprocessors that a course has added to `nbgrader autograde`, which rsq runs as well."""

import json
from functools import cache
from typing import Any

import nbformat
from nbconvert.exporters.exporter import ResourcesDict
from nbconvert.preprocessors import ClearMetadataPreprocessor
from nbgrader.preprocessors import Execute
from traitlets.utils.importstring import import_item

from ..model.assignment import Assignment
from ..model.course import Course
from ..model.handout import Cell, Handout

OURS_TO_DO = ("nbgrader.preprocessors.", "autograde.")  # rsq's own steps stand in for these


def step_class(step: Any) -> Any:
    """Find the class of a configured step, which may be given as a dotted name."""
    return import_item(step) if isinstance(step, str) else step


def before_running(
    assignment: Assignment, student: str, handout: Handout, cells: list[Cell]
) -> list[Cell]:
    return _apply(_added_steps(assignment.course)[0], assignment, student, handout, cells)


def after_running(
    assignment: Assignment, student: str, handout: Handout, cells: list[Cell]
) -> list[Cell]:
    return _apply(_added_steps(assignment.course)[1], assignment, student, handout, cells)


@cache
def _added_steps(course: Course) -> tuple[list[Any], list[Any]]:
    before: list[Any] = []
    after: list[Any] = []
    steps = before
    settings = course.autograde
    for step in map(step_class, settings.sanitize_preprocessors + settings.autograde_preprocessors):
        if issubclass(step, Execute):
            steps = after
        elif not step.__module__.startswith(OURS_TO_DO) and step is not ClearMetadataPreprocessor:
            steps.append(step)
    return before, after


def _apply(
    steps: list[Any], assignment: Assignment, student: str, handout: Handout, cells: list[Cell]
) -> list[Cell]:
    if not steps:
        return cells
    notebook = nbformat.from_dict(json.loads(handout.to_file(cells)))
    names = {"student": student, "assignment": assignment.name, "notebook": handout.name}
    resources = ResourcesDict(nbgrader={**names, "db_url": assignment.course.layout.db_url})
    for step in steps:
        notebook, resources = step(config=assignment.course.config).preprocess(notebook, resources)
    return list(json.loads(json.dumps(notebook.cells)))
