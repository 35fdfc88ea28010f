import re
import shlex
from argparse import Namespace

from ..authoring import starter
from ..keys import OWN_NUMBERS, key_path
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
    files = {
        source / f"{name}.ipynb": (notebook, "the questions, with your solutions"),
        source / OWN_NUMBERS: (starter.OWN_NUMBERS.encode(), "each student's own numbers"),
        key_path(source): (starter.KEY.encode(), "the right answers, which students never get"),
    }
    try:
        for path, (content, _) in files.items():
            write_atomically(path, content)
    except BaseException:
        for path in filter(lambda path: path.exists(), files):
            path.unlink()
        raise
    print(f"Made {name}, with a question of each common kind. Edit these:")
    for path, (_, holds) in files.items():
        print(f"  {path.relative_to(course.root)}: {holds}")
    print(f"Then: {shlex.join(['rsq', 'release', name, '--zip', f'{name}.zip'])}")
    return 0
