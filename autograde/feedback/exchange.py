"""What `nbgrader release_feedback` needs beside the pages, to return them through the exchange."""

from contextlib import suppress
from pathlib import Path

from ..model.assignment import Assignment
from ..model.handout import Handout
from ..repair.parse import parse_file
from ..repair.submission import recognise
from ..support.errors import NeedsAPerson
from ..support.files import TIMESTAMP, Files

SECRET = "submission_secret.txt"
CARRIED = (TIMESTAMP, SECRET)
LONGEST_CARRIED = 4096  # bytes


def for_the_exchange(assignment: Assignment, student: str, pages: Files) -> Files:
    """Return the files that nbgrader's exchange needs beside a student's pages.

    Students fetch feedback by the name that they handed in, so a renamed notebook's page is copied
    under that name.
    """
    folder = assignment.course.submitted(student, assignment.name)
    if not folder.is_dir():
        folder = assignment.course.autograded(student, assignment.name)
    files = {
        path.name: path.read_bytes()
        for path in (folder / name for name in CARRIED)
        if _is_plain_file(path) and path.stat().st_size <= LONGEST_CARRIED
    }
    if SECRET not in files:
        return files
    notebooks = {path.stem: path for path in folder.glob("*.ipynb") if _is_plain_file(path)}
    missing = [handout for handout in assignment.handouts if handout.name not in notebooks]
    for stem, path in notebooks.items():
        if missing and f"{stem}.html" not in pages:
            files[f"{stem}.html"] = pages[f"{_meant(assignment, missing, path).name}.html"]
    return files


def _meant(assignment: Assignment, missing: list[Handout], path: Path) -> Handout:
    if len(missing) > 1:
        with suppress(NeedsAPerson):
            cells = parse_file(path.name, path.read_bytes(), assignment.course.limits)
            return recognise(missing, path.name, cells).handout
    return missing[0]


def _is_plain_file(path: Path) -> bool:
    """Refuse a link, because a student's link could lead to the key."""
    return path.is_file() and not path.is_symlink()
