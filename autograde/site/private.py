"""The checks that keep solutions and students' work off the site, wherever they lie."""

from pathlib import Path

from nbformat import NotebookNode
from nbgrader import utils

from ..authoring.delimiter_checks import Markers
from ..authoring.leaks import LeakCheck
from ..authoring.packing import helper_files
from ..model.assignment import Assignment
from ..model.course import Course
from ..model.handout import Handout
from ..support.files import Files


def private_place(course: Course, path: Path) -> Path | None:
    """Returns the private folder or file that `path` leads into."""
    public = {course.root.resolve(), course.release(".").resolve()}
    places = {place.resolve() for place in course.private_paths} - public
    return next(filter(path.resolve().is_relative_to, places), None)


def first_private_cell(course: Course, notebook: NotebookNode) -> int | None:
    markers = Markers(course.config)
    for number, cell in enumerate(notebook.cells, start=1):
        # A release records the checksum of each answer while it is still blank.
        filled = utils.is_solution(cell) and (
            cell.metadata.nbgrader.get("checksum") != utils.compute_checksum(cell)
        )
        if filled or markers.is_opened_in(cell.source):
            return number
    return None


def strays_among(
    course: Course, name: str, folder: Path, files: Files, notebooks: dict[str, NotebookNode]
) -> list[str]:
    """Lists the files that `rsq release` would leave out, but nbgrader does not. If a notebook
    needs one of them, nothing is published."""
    handouts = [Handout.of(file[: -len(".ipynb")], book, book) for file, book in notebooks.items()]
    ours = helper_files()
    others = {file: content for file, content in files.items() if content != ours.get(file)}
    check = LeakCheck(Assignment(course, name, handouts), others)
    return [leak.name for leak in check.left_out("The site was not written")]
