"""The folder that a job runs in."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..support.errors import CannotRun
from ..support.files import TIMESTAMP, Files, walk, write_files
from ..support.limits import MB

MOST_FILES_KEPT = 200
PROGRAMS = (b"#!", b"\x7fELF")


class Scratch:
    def __init__(self, root: Path, files: Files) -> None:
        self.root = root
        self.work = root / "work"
        self._given = files
        self.reset()

    def reset(self) -> None:
        """Put back the files that were given, and nothing else. Nothing may be running."""
        for path in list(self.root.iterdir()):
            if sys.platform == "win32":  # which will not remove a read-only file
                for _, entry in walk(path):
                    Path(entry).chmod(0o700)
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        for name in ("work", "home", "tmp"):
            (self.root / name).mkdir()
        write_files(self.work, self._given)
        for name, content in self._given.items():
            if content.startswith(PROGRAMS):  # modes do not travel with the files
                (self.work / name).chmod(0o700)

    def size(self) -> int:
        """Add up the bytes that are in the folder now, which running code may be changing."""
        total = 0
        with suppress(OSError):
            for _, entry in walk(self.root):
                total += max(entry.stat(follow_symlinks=False).st_size, 4096)
        return total

    def new_files(self, most_bytes: float) -> Files:
        """Collect the files that the notebooks made, such as a figure that an answer links to."""
        made: Files = {}
        with suppress(OSError):
            if self.work.is_symlink():
                return made
            for name, entry in walk(self.work, [".*", "__pycache__", "*.ipynb", TIMESTAMP]):
                is_new = name not in self._given and entry.is_file(follow_symlinks=False)
                if is_new and len(made) < MOST_FILES_KEPT and entry.stat().st_size <= most_bytes:
                    made[name] = Path(entry).read_bytes()
                    most_bytes -= len(made[name])
        return made


@contextmanager
def scratch_folder(files: Files, parent: Path | None = None) -> Iterator[Scratch]:
    with TemporaryDirectory(prefix="rsq-", dir=parent, ignore_cleanup_errors=True) as root:
        yield Scratch(Path(root).resolve(), files)
        if shutil.disk_usage(root).free < MB:  # cells may have failed through no fault of theirs
            raise CannotRun(f"The disk that holds {root} is full. Free some space and run again.")
