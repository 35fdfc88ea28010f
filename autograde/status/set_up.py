"""All that would stop a command, found at once. Each fault comes with its cure."""

from collections.abc import Iterator
from importlib.util import find_spec

from ..authoring.metadata import metadata_faults
from ..grade.runners import RunOptions, open_runner
from ..model.assignment import Assignment, notebooks_in, read_notebook
from ..model.course import Course
from ..model.handout import language_of
from ..run.job import Code, Job
from ..support.errors import CannotRun
from ..support.imports import imported_by


def machine_faults(course: Course, name: str, options: RunOptions) -> Iterator[str]:
    """Runs one empty cell, as grading the assignment `name` would."""
    try:
        with open_runner(Assignment(course, name, []), options) as runner:
            runner.run(Job([[Code("pass")]], {}, plain=True))
    except CannotRun as fault:
        yield str(fault)


def assignment_faults(course: Course, name: str) -> Iterator[str]:
    source = course.source(name)
    own = {path.stem for path in source.rglob("*")} | {"google"}  # Colab's module is imitated
    missing: set[str] = set()
    try:
        yield from (f"{name}: {fault}" for fault in metadata_faults(source))
    except CannotRun as fault:
        yield str(fault)
        return
    for notebook in map(read_notebook, notebooks_in(source)):
        if language_of(notebook.metadata) == "python":
            code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
            # An indented import may be a try at something optional.
            missing |= {m for m in imported_by(code, nested=False) - own if not _is_installed(m)}
    if missing:
        yield f"{name} imports {', '.join(sorted(missing))}. Install that where rsq runs."


def _is_installed(module: str) -> bool:
    return module == "__main__" or find_spec(module) is not None
