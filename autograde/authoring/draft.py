"""Running nbgrader's release steps without touching the course."""

import copy
import logging
import os
import traceback
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.converters.base import NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ComputeChecksums, SaveCells

from ..grade.course_steps import step_class
from ..model.assignment import Assignment, notebooks_in, read_notebook
from ..model.course import Course
from ..model.handout import Handout, name_of
from ..model.solutions import drop_traces_of_solutions
from ..support.errors import CannotRun
from ..support.files import Files, read_files
from .metadata import metadata_faults
from .summary_cell import fill_in_summaries


@dataclass(frozen=True)
class Draft:
    assignment: Assignment
    files: Files  # what students get
    mode: int


class _Generate(GenerateAssignment):
    """This converter keeps the cause of a failure, which nbgrader only logs."""

    failure: str | None = None

    def init_notebooks(self) -> None:
        """List the notebooks, as nbgrader would take a `[` or `?` in their path for a pattern."""
        folder = self._format_source(self.coursedir.assignment_id, self.coursedir.student_id)
        self.assignments = {
            folder: [f"{folder}{os.sep}{path.name}" for path in notebooks_in(Path(folder))]
        }

    def init_assignment(self, assignment_id: str, student_id: str) -> None:
        """Copy nothing, as nbgrader fails to ignore files when the path has a `[` or `?`."""

    def convert_single_notebook(self, notebook_filename: str) -> None:
        try:
            super().convert_single_notebook(notebook_filename)
        except Exception as error:
            self.failure = f"{Path(notebook_filename).name}{_cell_at_fault(error)}: {error}"
            raise


def draft_release(course: Course, name: str) -> Draft:
    source = course.require_source(name)
    if "+" in name:
        raise CannotRun(
            f"nbgrader forbids the character + in an assignment's name. Rename {source}."
        )
    if not notebooks_in(source):
        raise CannotRun(f"{source} has no notebook. Add one, then release again.")
    if faults := metadata_faults(source):
        raise CannotRun("\n  ".join(["Nothing was released:", *faults]))
    complete: dict[str, NotebookNode] = {}

    def keep(notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        """Take SaveCells' place, where the solutions have gone but the hidden tests have not."""
        complete[resources["nbgrader"]["notebook"]] = copy.deepcopy(notebook)
        return notebook, resources

    with TemporaryDirectory(dir=course.work_folder) as folder:
        layout = CourseDirectory(
            config=course.config,
            root=str(course.root),
            assignment_id=name,
            release_directory=str(Path(folder).relative_to(course.root)),
        )
        generate = _Generate(coursedir=layout, config=course.config, no_database=True)
        generate.log = logging.Logger(__name__, logging.CRITICAL)
        steps = list(map(step_class, generate.preprocessors))
        steps.insert(steps.index(ComputeChecksums) if ComputeChecksums in steps else 0, _summarise)
        generate.preprocessors = [keep if _saves_cells(step) else step for step in steps]
        generate.preprocessors.append(_last_look)
        try:
            generate.start()
        except NbGraderException as error:
            raise CannotRun(f"Nothing was released. Fix {generate.failure or error}") from None
        output = Path(layout.format_path(layout.release_directory, ".", name))
        handouts = [
            Handout.of(notebook, complete[notebook], read_notebook(output / f"{notebook}.ipynb"))
            for notebook in sorted(complete)
        ]
        files = read_files(output)
    assignment = Assignment(course, name, handouts)
    return Draft(assignment, assignment.files | files, int(str(generate.permissions), 8))


def _saves_cells(step: Any) -> bool:
    return isinstance(step, type) and issubclass(step, SaveCells)


def _summarise(notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
    fill_in_summaries(notebook)
    return notebook, resources


def _last_look(notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
    drop_traces_of_solutions(notebook)
    return notebook, resources


def _cell_at_fault(error: Exception) -> str:
    """Find the failing cell in the traceback, because nbgrader's steps do not name it."""
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_code.co_name == "preprocess_cell":
            cell, index = frame.f_locals.get("cell"), frame.f_locals.get("cell_index")
            name = name_of(cell) if cell else ""
            return f", cell {name or (index + 1 if isinstance(index, int) else '?')}"
    return ""
