import re
import shlex
from argparse import Namespace

from ..authoring import starter
from ..keys import key_path
from ..model.course import Course
from ..support.errors import CannotRun
from ..support.files import write_atomically


def main(arguments: Namespace) -> int:
    course, name = Course(arguments.course), arguments.assignment
    if not re.fullmatch(r"\w[\w .-]*(?<![ .])", name):
        raise CannotRun(f"{name!r} cannot name an assignment. Use letters, digits, _ and -.")
    source = course.source(name)
    if not (source.parent.is_dir() or any(course.root.glob("nbgrader_config.*"))):
        raise CannotRun(
            f"{course.root} is not a course. Name one with --course, or make one with: rsq init DIR"
        )
    for path in (source, key_path(source)):
        if path.is_file() or (path.is_dir() and any(path.iterdir())):
            raise CannotRun(f"{path} is there already, so nothing was made. Choose another name.")
    steps = course.config.GenerateAssignment.get("preprocessors", ())
    notebook = starter.starter_notebook(name, "autograde.stock.ClearSolutions" in str(steps))
    path = source / f"{name}.ipynb"
    write_atomically(path, notebook)
    print(f"Made {path.relative_to(course.root)}, with a question of each common kind to edit.")
    print("Each is a solution and a check. Your solution is the key, and students never get it.")
    print(f"Then: {shlex.join(['rsq', 'release', name, '--zip', f'{name}.zip'])}")
    return 0
