"""Running nbgrader's release steps without touching the course."""

import copy
import logging
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.converters.base import NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveCells

from ..assignment import Assignment, read_notebook
from ..course import Course
from ..errors import CannotRun
from ..files import Files, read_files
from ..grade.course_steps import step_class
from ..handout import Handout


@dataclass(frozen=True)
class Draft:
    assignment: Assignment
    files: Files  # what students get
    mode: int


class _Generate(GenerateAssignment):
    """Keeps the cause of a failure, which nbgrader only logs."""

    failure: str | None = None

    def convert_single_notebook(self, notebook_filename: str) -> None:
        try:
            super().convert_single_notebook(notebook_filename)
        except Exception as error:
            self.failure = f"{notebook_filename}: {type(error).__name__}: {error}"
            raise


def draft_release(course: Course, name: str) -> Draft:
    source = course.require_source(name)
    if not any(source.glob("*.ipynb")):
        raise CannotRun(f"{source} has no notebook. Add one, then release again.")
    complete: dict[str, NotebookNode] = {}

    def keep(notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        """In place of SaveCells: the solutions have gone, and the hidden tests are still there."""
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
        steps = map(step_class, generate.preprocessors)
        generate.preprocessors = [keep if step is SaveCells else step for step in steps]
        try:
            generate.start()
        except NbGraderException as error:
            raise CannotRun(f"Nothing was released. Mend {generate.failure or error}") from None
        output = Path(layout.format_path(layout.release_directory, ".", name))
        handouts = [
            Handout.of(notebook, complete[notebook], read_notebook(output / f"{notebook}.ipynb"))
            for notebook in sorted(complete)
        ]
        files = read_files(output)
    return Draft(Assignment(course, name, handouts), files, int(str(generate.permissions), 8))
