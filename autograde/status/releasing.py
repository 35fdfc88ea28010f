"""Trying each release without making it, so that status says what `rsq release` would."""

from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from ..authoring.publish import release
from ..grade.runners import RunOptions
from ..grade.trial import trial_version
from ..model.assignment import Assignment
from ..model.course import Course
from ..support.errors import CannotRun
from ..support.files import digest, read_files, write_atomically


def release_faults(course: Course, names: list[str], jobs: int) -> list[str]:
    """A release that would go through is not tried again until something changes."""
    signs = {name: _sign_of_passing(course, name) for name in names}
    names = [name for name in names if not signs[name].exists()]
    if names[1:]:  # nbgrader's steps change the process's folder, so threads would not do
        with ProcessPoolExecutor(min(jobs, len(names))) as pool:
            faults = list(pool.map(_refusal, [course.root] * len(names), names))
    else:
        faults = [_refusal(course.root, name) for name in names]
    for name, fault in zip(names, faults, strict=True):
        if not fault:
            with suppress(OSError):  # the course may be read-only
                write_atomically(signs[name], b"")
    return [line for fault in faults for line in fault.splitlines()]


def _refusal(root: Path, name: str) -> str:
    try:
        release(Course(root), name, RunOptions(), publish=False)
    except CannotRun as error:
        return f"rsq release {name} would stop with this. {error}"
    return ""


def _sign_of_passing(course: Course, name: str) -> Path:
    settings = ascii([course.config, trial_version(Assignment(course, name, []), RunOptions())])
    files = read_files(course.source(name), ["__pycache__", ".*"]) | {"/": settings.encode()}
    return course.root / ".rsq" / "would-release" / digest(files)[:32]
