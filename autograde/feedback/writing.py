"""Writing the class's feedback, and taking away pages that are no longer true."""

import glob
import os
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from tqdm import tqdm

from ..model.assignment import Assignment
from ..record.class_results import Result, Status, class_results
from ..record.gradebook import open_gradebook
from ..record.mark_details import MarkDetails
from ..record.receipts import load_receipts, partners
from ..record.who_marked import given_marks
from ..record.work import GradedWork
from ..support.errors import CannotRun
from ..support.files import Files, write_atomically
from .exchange import CARRIED, for_the_exchange
from .page import Pages

HAVE_A_PAGE = (Status.GRADED, Status.AWAITING_HAND_MARKS, Status.NEEDS_A_PERSON)
OURS = b'<meta name="generator" content="rsq">'


@dataclass(frozen=True)
class Feedback:
    results: list[Result]  # of the whole class
    students: list[str]  # those who have pages
    without_work: list[str]  # students whose graded notebook was lost after it earned marks
    group_page: Callable[[str], Files]  # makes the pages that a student's group may share


def write_feedback(assignment: Assignment, model_answers: bool = False) -> Feedback:
    """Write every student's pages. If it raises an error, it has changed nothing."""
    course, name = assignment.course, assignment.name
    with open_gradebook(course, to_read=True) as gradebook:
        results = class_results(gradebook, assignment)
        work, details = GradedWork(gradebook, assignment), MarkDetails(gradebook, name)
        given = given_marks(gradebook, assignment)
        groups = partners(load_receipts(gradebook, name))
    due = {result.student: result for result in results if result.status in HAVE_A_PAGE}
    if not due:
        raise CannotRun(f"No work on {name} is graded as it stands. Run: rsq grade {name}")
    notebooks = [
        Pages(assignment, h, work, details, given, model_answers) for h in assignment.handouts
    ]

    folders = {student: course.feedback(student, name) for student in due}
    stale = _feedback_folders(assignment) - set(folders.values())
    for folder in (*folders.values(), *stale):
        _require_writable(folder)

    without_work = set()
    # No page is replaced until all are made, and a large class's would not fit in memory.
    with TemporaryFile() as drafts:
        for result in tqdm(due.values(), unit=" students", disable=None, leave=False):
            files = {}
            for pages in notebooks:
                cells = work.cells(result, pages.handout)
                if not cells and pages.earned_automatic_marks(result):
                    without_work.add(result.student)
                files[pages.file_name] = pages.own(result, cells)
            pickle.dump(files | for_the_exchange(assignment, result.student, files), drafts)
        drafts.seek(0)
        for folder in folders.values():
            _replace_pages(assignment, folder, pickle.load(drafts))
            course.share_with_group(folder)
    for folder in stale:
        _replace_pages(assignment, folder, {})

    def group_page(student: str) -> Files:
        result, members = due[student], due.keys() & {student, *groups.get(student, ())}
        holds = [hold for member in sorted(members) for hold in due[member].holds]
        return {
            p.file_name: p.for_group(result, work.cells(result, p.handout), holds)
            for p in notebooks
        }

    return Feedback(results, list(due), sorted(without_work), group_page)


def _feedback_folders(assignment: Assignment) -> set[Path]:
    template = str(assignment.course.feedback("\0", assignment.name))
    found = map(Path, glob.glob(glob.escape(template).replace("\0", "*")))  # noqa: PTH207
    return set(filter(Path.is_dir, found))


def _require_writable(folder: Path) -> None:
    nearest = next(filter(os.path.exists, (folder, *folder.parents)))
    if not nearest.is_dir():
        raise CannotRun(f"{nearest} is a file, where feedback needs a folder. Move it away.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise CannotRun(f"{nearest} is read-only for you. Ask its owner, or work in a copy.")


def _replace_pages(assignment: Assignment, folder: Path, files: Files) -> None:
    """Replace rsq's own files in the folder, and leave others, such as a marker's scan."""
    names = {*CARRIED, *(f"{handout.name}.html" for handout in assignment.handouts)}

    def is_ours(path: Path) -> bool:
        return path.name in names or (path.suffix == ".html" and OURS in path.read_bytes()[:200])

    for path in list(folder.glob("*")):
        if path.name not in files and is_ours(path):
            path.unlink()
    for name, content in files.items():
        if not (folder / name).exists() or is_ours(folder / name):
            write_atomically(folder / name, content)
