"""The one rule for `--output` and `--zip`: replace only an earlier output of the same command."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from ..model.course import Course
from ..support.errors import CannotRun
from ..support.files import write_atomically

ABOUT_STUDENTS = {"export", "feedback", "report", "similar"}
COMMANDS = {*ABOUT_STUDENTS, "release", "gradescope"}


class Output:
    """A file that a command may write. Make it first, so that a refusal changes nothing."""

    def __init__(self, course: Course, command: str, path: Path) -> None:
        self.path, self._course, self._command = path, course, command
        place = path.resolve()
        for folder in course.own_folders:
            if place.is_relative_to(folder.resolve()):
                raise CannotRun(f"{path} is inside {folder}. Name a file outside it.")
        if course.gradebook_file and place == course.gradebook_file.resolve():
            raise CannotRun(f"{path} is the gradebook, and is left as it is. Name another file.")
        if not os.access(next(filter(Path.exists, place.parents)), os.W_OK):
            raise CannotRun(f"{path} is in a folder that is read-only for you. Name another file.")
        if path.exists() and not self._is_earlier_output():
            raise CannotRun(
                f"{path} is not something that rsq {command} wrote, or it has been changed since, "
                "so it is left as it is. Name another file, or delete that one."
            )

    def write(self, content: bytes) -> None:
        write_atomically(self.path.resolve(), content)
        for folder in _receipt_folders(self._course):
            with suppress(OSError):
                write_atomically(folder / f"{self._command}-{_digest(content)}", b"")
                break

    def _is_earlier_output(self) -> bool:
        """Say whether this command wrote the file, or it is empty, as one from mktemp is."""
        if not self.path.is_file():
            return False
        content = self.path.read_bytes()
        return not content or self._command in written_by(self._course, content)


def written_by(course: Course, content: bytes) -> set[str]:
    """Name the commands that have written a file with exactly this content."""
    digest, folders = _digest(content), _receipt_folders(course)
    return {each for each in COMMANDS for f in folders if (f / f"{each}-{digest}").exists()}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _receipt_folders(course: Course) -> list[Path]:
    """List where the empty files that record outputs are kept: in the course, or by the user."""
    return [course.root / ".rsq/written", Path(jupyter_data_dir(), "rsq/written")]
