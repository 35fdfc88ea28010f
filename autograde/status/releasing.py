"""Trying each release without making it, so that status says what `rsq release` would."""

from contextlib import suppress
from pathlib import Path

from ..authoring.publish import release
from ..grade.runners import RunOptions
from ..grade.trial import trial_version
from ..model.assignment import Assignment
from ..model.course import Course
from ..support.errors import CannotRun
from ..support.files import digest, read_files, write_atomically


def release_faults(course: Course, name: str, options: RunOptions) -> list[str]:
    """A release that would go through is not tried again until something changes."""
    sign = _sign_of_passing(course, name)
    if not sign.exists():
        try:
            release(course, name, options, publish=False)
        except CannotRun as error:
            return f"rsq release {name} would stop with this. {error}".splitlines()
        with suppress(OSError):  # the course may be read-only
            write_atomically(sign, b"")
    return []


def _sign_of_passing(course: Course, name: str) -> Path:
    settings = ascii([course.config, trial_version(Assignment(course, name, []), RunOptions())])
    files = read_files(course.source(name), ["__pycache__", ".*"]) | {"/": settings.encode()}
    return course.root / ".rsq" / "would-release" / digest(files)[:32]
