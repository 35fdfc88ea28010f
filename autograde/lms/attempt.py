"""The files that a student handed in at one time, read within the course's limits."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from ..model.assignment import Assignment
from ..repair.parse import looks_like_notebook
from ..support.files import TIMESTAMP, Files, digest
from ..support.imports import code_in
from ..support.limits import MB, how_to_raise
from ..support.mentions import is_named_in
from .archive import DownloadedFile, Unusable, inner_entries
from .download import is_junk, unwrapped
from .names import portable_name
from .systems.base import Label

MOST_NESTED_ZIPS = 3


@dataclass(frozen=True)
class SubmittedAttempt:
    files: Files
    time: str = ""
    serial: int = 0
    late: bool = False
    reply_to: str = ""
    notes: tuple[str, ...] = ()
    renamed: tuple[str, ...] = ()  # renamed files that the code uses by their old names
    listed_time: str = ""  # from the roster, where the download has no time

    @cached_property
    def key(self) -> str:
        """A digest that is the same in every download that holds this attempt."""
        return digest({**self.files, "/": f"{self.time} {self.serial}".encode()})[:16]


def has_notebook(files: Files) -> bool:
    """Say whether the files include a notebook, or an unopened zip that may hold one."""
    return any(looks_like_notebook(n, c) or _is_zip(n) for n, c in files.items())


def read_attempt(labels: list[Label], assignment: Assignment) -> SubmittedAttempt:
    reader = _Reader(assignment)
    reader.add([replace(label.entry, name=label.file) for label in labels])
    main = max(labels, key=lambda label: (bool(label.reply_to), ".ipynb" in label.file))
    return SubmittedAttempt(
        reader.files,
        max(label.time for label in labels),
        max(label.serial for label in labels),
        any(label.late for label in labels),
        main.reply_to,
        (*reader.notes, *(f"{old} is filed as {new}." for old, new in reader.renamed.items())),
        tuple(old for old, new in reader.renamed.items() if _is_used(old, new, reader.files)),
    )


def merged(attempts: list[SubmittedAttempt]) -> SubmittedAttempt:
    """Put attempts of unknown order side by side in one. Grading refuses it if they differ."""
    files = {
        f"version {number}/{name}": content
        for number, attempt in enumerate(attempts, 1)
        for name, content in attempt.files.items()
    }
    note = f"The order of {len(attempts)} attempts is unknown, so they are filed side by side."
    return replace(attempts[-1], files=files, notes=(note,))


class _Reader:
    def __init__(self, assignment: Assignment) -> None:
        self.files: Files = {}
        self.notes: list[str] = []
        self.renamed: dict[str, str] = {}  # new names by old, where some system forbids the old
        self._assignment = assignment
        self._bytes = self._count = 0
        self._names: set[str] = set()
        self._folders: set[str] = set()

    def add(self, entries: list[DownloadedFile], depth: int = 0) -> None:
        self._reserve(entries)
        for entry in sorted(entries, key=lambda entry: _is_zip(entry.name)):
            # A student's own timestamp.txt would set the time that lateness is counted from.
            if entry.name.casefold() != TIMESTAMP and not self._unpack(entry, depth):
                self.files[self._free_name(entry.name)] = entry.read()

    def _reserve(self, entries: list[DownloadedFile]) -> None:
        limits = self._assignment.course.limits
        size, count = self._bytes + sum(e.size for e in entries), self._count + len(entries)
        if size > limits.submission_mb * MB:
            raise Unusable(f"it is over {limits.submission_mb} MB", how_to_raise("submission_mb"))
        if count > limits.submission_files:
            raise Unusable(
                f"it has over {limits.submission_files} files", how_to_raise("submission_files")
            )
        self._bytes, self._count = size, count

    def _unpack(self, entry: DownloadedFile, depth: int) -> bool:
        """Unpack a zip of work, and say whether it was one. A zip of data stays as it is."""
        if not _is_zip(entry.name) or entry.name in self._assignment.files:
            return False
        try:
            if depth == MOST_NESTED_ZIPS:
                raise Unusable(f"zips are nested over {MOST_NESTED_ZIPS} deep")
            inside = [each for each in inner_entries(entry) if not is_junk(each.name)]
            if not any(".ipynb" in each.name.lower() or _is_zip(each.name) for each in inside):
                return False
            while deeper := unwrapped(inside):
                inside = deeper
            folder = PurePosixPath(entry.name).parent
            self.add([replace(each, name=str(folder / each.name)) for each in inside], depth + 1)
        except Unusable as cause:
            self.notes.append(f"{entry.name} was not unpacked: {cause}")
            return False
        return True

    def _free_name(self, name: str) -> str:
        """Return a form of the name that no file system takes for another file's or a folder's."""
        is_ours = name in self._assignment.files  # the notebooks use it by this name
        *folders, file = (part if is_ours else portable_name(part) for part in name.split("/"))
        path = ""
        for folder in folders:
            path += folder
            while path.casefold() in self._names or path.casefold() == TIMESTAMP:
                path += "_"
            self._folders.add(path.casefold())
            path += "/"
        free, number = path + file, 1
        while free.casefold() in self._names or free.casefold() in self._folders:
            number += 1
            free = f"{path}({number}) {file}"
        self._names.add(free.casefold())
        if free != name:
            self.renamed[name] = free
        return free


def _is_used(old: str, new: str, files: Files) -> bool:
    """Say whether any code mentions or imports the part of a file's name that was changed."""
    code = "\n".join(text for each in files.items() for text in code_in(*each))
    return any(p in code or is_named_in(code, p) for p in set(old.split("/")) - set(new.split("/")))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
