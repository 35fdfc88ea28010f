"""An nbgrader course: its configuration, its folders and its gradebook."""

import difflib
import glob
import os
import re
import stat
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import fields
from datetime import datetime
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute
from traitlets.config import Config

from ..support.config import CONFIG_FILE, load_config
from ..support.errors import CannotRun
from ..support.limits import Limits

NOT_LIMITS = ("publish", "read_only", "shortcuts")  # the other settings under c.Rsq


class Course:
    def __init__(self, folder: Path, config: Config | None = None) -> None:
        if not folder.is_dir():
            raise CannotRun(f"There is no folder {folder}. Make a course with: rsq init {folder}")
        self.config = load_config(folder) if config is None else config
        with chdir(folder):  # a relative root starts from here
            self.layout = CourseDirectory(config=self.config)
            self.root = Path(self.layout.root)
        if self.layout.groupshared:  # whatever rsq makes, the other instructors can replace
            os.umask(os.umask(0) & ~stat.S_IRWXG)

    def source(self, assignment: str) -> Path:
        return self._path(self.layout.source_directory, ".", assignment)

    def release(self, assignment: str) -> Path:
        return self._path(self.layout.release_directory, ".", assignment)

    def submitted(self, student: str, assignment: str) -> Path:
        return self._path(self.layout.submitted_directory, student, assignment)

    def autograded(self, student: str, assignment: str) -> Path:
        return self._path(self.layout.autograded_directory, student, assignment)

    def feedback(self, student: str, assignment: str) -> Path:
        return self._path(self.layout.feedback_directory, student, assignment)

    def _path(self, step: str, student: str, assignment: str) -> Path:
        return Path(self.layout.format_path(step, student, assignment))

    @property
    def assignments(self) -> list[str]:
        return _names_matching(self.source("\0"))

    @property
    def released(self) -> list[str]:
        return _names_matching(self.release("\0"))

    def require_source(self, assignment: str) -> Path:
        known = self.assignments
        if assignment not in known:
            closest = difflib.get_close_matches(assignment, known, n=1)
            advice = f"Did you mean {closest[0]}?" if closest else f"It has: {', '.join(known)}."
            if not known:
                advice = "Run rsq in a course folder, or name one with --course."
            raise CannotRun(f"{self.source('.')} has no assignment '{assignment}'. {advice}")
        return self.source(assignment)

    def students_who_submitted(self, assignment: str) -> list[str]:
        excluded = self.layout.student_id_exclude.split(",")
        found = _names_matching(self.submitted("\0", assignment))
        return [student for student in found if student not in excluded]

    def time_handed_in(self, student: str, assignment: str) -> datetime | None:
        """Return the time in timestamp.txt, or None if it is missing or holds no time."""
        folder = self.submitted(student, assignment)
        with suppress(AttributeError, OverflowError, ValueError):  # how nbgrader's reader fails
            found: datetime | None = self.layout.get_existing_timestamp(str(folder))
            return found
        return None

    def share_with_group(self, path: Path) -> None:
        """In a `groupshared` course, let the other instructors change a file or a folder."""
        if self.layout.groupshared:
            above = [folder for folder in path.parents if self.root in folder.parents]
            for each in {path, *above, *path.glob("**/")}:
                with suppress(PermissionError):  # another instructor made it, and has shared it
                    each.chmod(each.stat().st_mode | (0o2770 if each.is_dir() else 0o660))

    @property
    def has_gradebook(self) -> bool:
        return self.gradebook_file is None or self.gradebook_file.exists()

    @property
    def gradebook_file(self) -> Path | None:
        """Return the path of the SQLite gradebook, or None if a database server holds it.

        The address is not parsed as a URL, because the course's own path is not escaped in it.
        """
        address = self.layout.db_url
        if not address.startswith("sqlite:///"):
            return None
        path = address.removeprefix("sqlite:///").removeprefix(f"{self.root}/")
        return self.root / path.partition("?")[0]

    @cached_property
    def autograde(self) -> Autograde:
        """Make nbgrader's own grader, to read the settings that the course gives it."""
        return Autograde(coursedir=self.layout, config=self.config)

    @cached_property
    def limits(self) -> Limits:
        chosen = {name: value for name, value in self.config.Rsq.items() if name not in NOT_LIMITS}
        known = [field.name for field in fields(Limits) if field.name != "cell_seconds"]
        for name, value in chosen.items():
            if name not in known:
                settings = ", ".join([*NOT_LIMITS, *known])
                raise CannotRun(f"c.Rsq.{name} is no setting. Use {settings}.")
            if not isinstance(value, int | float) or value <= 0:
                raise CannotRun(f"Set c.Rsq.{name} in {CONFIG_FILE} to a number above 0.")
        timeout = Execute(config=self.config).timeout
        return Limits(**chosen, cell_seconds=timeout if timeout and timeout > 0 else None)

    @property
    def shortcuts(self) -> bool:
        chosen = self.config.Rsq.get("shortcuts", True)
        if not isinstance(chosen, bool):
            raise CannotRun(f"Set c.Rsq.shortcuts in {CONFIG_FILE} to True or False.")
        return chosen

    @property
    def read_only_folders(self) -> list[Path]:
        """List the folders that the course opens to students' code, such as shared data."""
        return [self.root / path.expanduser() for path in self._paths_in("read_only")]

    def published_files(self, assignment: str) -> set[str]:
        """Name the assignment's files that students are meant to have, whatever they hold."""
        paths = (path for path in self._paths_in("publish") if path.is_relative_to(assignment))
        return {path.relative_to(assignment).as_posix() for path in paths}

    def _paths_in(self, setting: str) -> list[Path]:
        chosen = self.config.Rsq.get(setting, [])
        return list(map(Path, [chosen] if isinstance(chosen, str | Path) else chosen))

    @property
    def own_folders(self) -> list[Path]:
        """List the folders in which nbgrader keeps assignments and work."""
        steps = ("source", "solution", "release", "submitted", "autograded", "feedback")
        folders = (self._path(getattr(self.layout, f"{s}_directory"), ".", ".") for s in steps)
        return [folder for folder in folders if folder != self.root]

    @property
    def private_paths(self) -> list[Path]:
        """List the paths that students' code must never read, wherever the course keeps them."""
        exchange = self.config.Exchange.get("root", "/usr/local/share/nbgrader/exchange")
        return [
            self.root,
            self.root / exchange,
            self.gradebook_file or self.root,
            *self.own_folders,
        ]

    @property
    def work_folder(self) -> Path:
        """This folder holds locks, drafts and receipts for output. No mark depends on it."""
        folder = self.root / ".rsq"
        folder.mkdir(exist_ok=True)
        self.share_with_group(folder)
        return folder

    @contextmanager
    def lock(self, assignment: str) -> Iterator[None]:
        """Keep other rsq commands from changing this assignment meanwhile."""
        if not os.access(self.root, os.W_OK):  # then no command can change anything
            yield
            return
        try:
            path = self.work_folder / f"{assignment}.lock"
            held = FileLock(path, mode=0o664).acquire(timeout=0)
        except Timeout:
            raise CannotRun(
                f"Another rsq command is working on {assignment}. Try again when it has finished."
            ) from None
        with held:
            yield


def _names_matching(template: Path) -> list[str]:
    """List the names that make `template` an existing folder in place of its null character."""
    before, after = str(template).split("\0")
    pattern = re.compile(f"{re.escape(before)}(.+){re.escape(after)}")
    paths = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}{os.sep}")  # noqa: PTH207
    names = (found[1] for path in paths if (found := pattern.fullmatch(path[:-1])))
    return sorted(name for name in names if name != "__pycache__")
