"""Reading what a student handed in."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..model.course import Course
from ..support.errors import NeedsAPerson
from ..support.files import TIMESTAMP, Files, digest, walk
from ..support.limits import MB, how_to_raise

# Students get rsq_helpers beside their notebook; grading uses its own copy.
CLUTTER = ["rsq_helpers", "__MACOSX", "._*", ".DS_Store", ".git", ".venv"]


@dataclass(frozen=True)
class HandedIn:
    files: Files
    notes: list[str]


def read_folder(course: Course, folder: Path) -> HandedIn:
    limits = course.limits
    files: Files = {}
    notes: list[str] = []
    size = 0
    if folder.is_symlink():
        raise NeedsAPerson("The submission is a link, which is not followed. Copy the files in.")
    for name, entry in walk(folder, [*course.layout.ignore, *CLUTTER]):
        if len(files) + len(notes) >= limits.submission_files:
            raise NeedsAPerson(
                f"The submission has over {limits.submission_files} files. "
                f"Remove those that are not needed. {how_to_raise('submission_files')}"
            )
        if not entry.is_file(follow_symlinks=False):
            notes.append(f"Left out {name}, which is a link or a special file.")
            continue
        size += entry.stat().st_size
        if size > limits.submission_mb * MB:
            raise NeedsAPerson(
                f"With {name}, the submission is over {limits.submission_mb} MB. "
                f"Remove what is not needed. {how_to_raise('submission_mb')}"
            )
        files[name] = Path(entry).read_bytes()
    return HandedIn(files, sorted(notes))


def outline_digest(course: Course, folder: Path) -> str:
    """Make a digest from names and sizes alone, for a submission that is too large to read."""
    entries = islice(walk(folder, [*CLUTTER, TIMESTAMP]), 10 * course.limits.submission_files)
    return digest({name: b"%d" % e.stat(follow_symlinks=False).st_size for name, e in entries})


def work_digest(course: Course, folder: Path) -> str:
    """Make a digest that changes when the submission does. It is empty if that cannot be read."""
    try:
        return digest(read_folder(course, folder).files)
    except (NeedsAPerson, OSError):
        return ""
