"""Recognising which LMS made a download, and sorting its entries into attempts."""

import fnmatch
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..model.assignment import Assignment
from ..repair.folder import CLUTTER
from ..support.limits import MB
from .archive import DownloadedFile, inner_entries
from .systems import KNOWN, PLAIN
from .systems.base import Label, Lms, Person, Sender

JUNK = [*CLUTTER, ".ipynb_checkpoints", "__pycache__", "Thumbs.db", "desktop.ini"]
IS_JUNK = re.compile("|".join(map(fnmatch.translate, JUNK))).match
LARGEST_WRAPPED = 1024 * MB  # a zip inside the download that is the download is read into memory


@dataclass(frozen=True)
class Download:
    lms: Lms
    attempts: dict[Sender, list[list[Label]]]
    strays: list[str]  # entries that name no one


def is_junk(path: str) -> bool:
    return any(map(IS_JUNK, path.split("/")))


def recognise(
    entries: list[DownloadedFile], assignment: Assignment, people: Sequence[Person]
) -> Download:
    entries = [entry for entry in entries if not is_junk(entry.name)]
    lms, entries, labels = _from_an_lms(entries, assignment, people) or _plain(entries, assignment)
    senders: dict[str, Sender] = {}  # a name may change between two attempts
    attempts: dict[Sender, dict[str, list[Label]]] = defaultdict(lambda: defaultdict(list))
    for label in labels:
        if label.sender and not is_junk(label.file):
            attempts[senders.setdefault(label.sender.id, label.sender)][label.attempt].append(label)
    named = {label.entry.name for label in labels}
    return Download(
        lms,
        {sender: list(theirs.values()) for sender, theirs in attempts.items()},
        [entry.name for entry in entries if entry.name not in named],
    )


Recognised = tuple[Lms, list[DownloadedFile], list[Label]]


def _from_an_lms(
    entries: list[DownloadedFile], assignment: Assignment, people: Sequence[Person], zips: int = 1
) -> Recognised | None:
    """Recognise an LMS's download, even inside a folder or zip that was wrapped round it."""
    for lms in KNOWN:
        labels = lms.labels(entries, assignment, people)
        if any(label.sender for label in labels) and 2 * len(labels) >= len(entries):
            return lms, entries, labels
    if inside := unwrapped(entries):
        return _from_an_lms(inside, assignment, people, zips)
    match entries:
        case [only] if zips and only.name.endswith(".zip") and only.size <= LARGEST_WRAPPED:
            inside = [entry for entry in inner_entries(only) if not is_junk(entry.name)]
            return _from_an_lms(inside, assignment, people, zips - 1)
    return None


def _plain(entries: list[DownloadedFile], assignment: Assignment) -> Recognised:
    while inside := unwrapped(entries):
        labels = PLAIN.labels(inside, assignment, [])
        named = {label.sender for label in labels if label.sender and label.sender.username}
        own_work = {assignment.name, *(handout.file_name for handout in assignment.handouts)}
        if not named or (len(named) < 2 and own_work & {e.name.split("/")[0] for e in inside}):
            break  # it is one student's folder
        entries = inside
    return PLAIN, entries, PLAIN.labels(entries, assignment, [])


def unwrapped(entries: list[DownloadedFile]) -> list[DownloadedFile]:
    """Return the entries relative to the one folder that holds them all, or else nothing."""
    top = f"{entries[0].name.partition('/')[0]}/" if entries else ""
    if not all(entry.name.startswith(top) for entry in entries):
        return []
    return [replace(entry, name=entry.name.removeprefix(top)) for entry in entries]
