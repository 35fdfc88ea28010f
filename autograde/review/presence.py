"""Which answer each marker has open, so that two markers get different ones.

It is a file in the course, which every server on that course shares. No mark depends on it.
"""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from filelock import FileLock

from ..model.assignment import Assignment

KEPT_SECONDS = 150  # an open page renews its place, though only once a minute in the background


class OpenAnswer(NamedTuple):
    name: str  # the marker's
    question: str | None
    student: str | None
    time: float


@contextmanager
def places(assignment: Assignment) -> Iterator[dict[str, OpenAnswer]]:
    """Yield each page's open answer under a lock, and save any changes afterwards."""
    course = assignment.course
    path = course.work_folder / f"{assignment.name}.markers.json"
    with FileLock(f"{path}.lock", mode=0o664):
        try:
            stored = {
                page: OpenAnswer(*each) for page, each in json.loads(path.read_bytes()).items()
            }
        except (FileNotFoundError, ValueError):  # it is new, or a server stopped while writing
            stored = {}
        found = {p: place for p, place in stored.items() if time.time() - place.time < KEPT_SECONDS}
        yield found
        path.write_text(json.dumps(found))
        course.share_with_group(path)
