"""The one rule for `--output` and `--zip`: replace only an earlier output of the same command."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from ..model.course import Course
from ..support.errors import CannotRun
from ..support.files import write_atomically

# How these begin tells who wrote them, with no need of a receipt.
KNOWN_BY_SIGHT = {
    "export": re.compile(rb"student,status,score,max_score,last_name,"),
    "report": re.compile(rb'(?s).*name="generator" content="rsq".*: class report</title>'),
    "similar": re.compile(rb'(?s)student,other,|.*content="rsq".*: similar submissions</title>'),
}


class Output:
    """Make it before changing anything, so that a command that it refuses has changed nothing."""

    def __init__(self, course: Course, command: str, path: Path) -> None:
        self.path, self._course, self._command = path, course, command
        place = path.resolve()
        self._place = hashlib.sha256(os.fsencode(place)).hexdigest()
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
        for digest in (hashlib.sha256(content).hexdigest(), self._place):
            for receipt in self._receipts(digest):
                with suppress(OSError):
                    write_atomically(receipt, b"")
                    break

    def _is_earlier_output(self) -> bool:
        if not self.path.is_file():
            return False
        with self.path.open("rb") as file:
            start, known = file.read(2000), KNOWN_BY_SIGHT.get(self._command)
            file.seek(0)
            if not start or self._has_receipt(hashlib.file_digest(file, "sha256").hexdigest()):
                return True
        # With a receipt for the place and none for the content, somebody has edited the file.
        looks_right = known and known.match(start.removeprefix(b"\xef\xbb\xbf"))
        return bool(looks_right) and not self._has_receipt(self._place)

    def _has_receipt(self, digest: str) -> bool:
        return any(map(Path.exists, self._receipts(digest)))

    def _receipts(self, digest: str) -> list[Path]:
        """Empty files that say what was written: the course's, or else the user's own."""
        folders = (self._course.root / ".rsq", Path(jupyter_data_dir(), "rsq"))
        return [folder / "written" / f"{self._command}-{digest[:32]}" for folder in folders]
