"""Paths from the student's own computer, or from Colab, lead into the scratch folder.

A path that exists here is left alone. One that does not is read from the given file that its end
names, and is written under `elsewhere/`. What still cannot be found is reported as an obstacle.
"""

import os
import pkgutil
import re
import sys
from collections import defaultdict
from itertools import takewhile
from pathlib import Path
from typing import Any

from ..machine import ROOTS
from .file_calls import Redirected, Use, access, mkdir, scandir

Parts = tuple[str, ...]

PERSONAL = re.compile(rf"/(?:{ROOTS})(?:/|$)|[A-Za-z]:(?:/|$)|//|~/|(?:\./)?g?drive/My ?Drive")
IN_COMMAND = re.compile(
    rf"""(?<=["'])/(?:{ROOTS})(?:/[^"']*)?(?=["'])|(?<![^\s=<>])/(?:{ROOTS})\b(?:/(?:\\ |[^\s;|&<>)])*)?"""  # noqa: E501
)
COPY_NUMBER = re.compile(r" ?\(\d+\)(?=\.\w+$)")  # a second download is "points (1).csv"
PASSING_ON = {
    "_modified_open",
    "exists",
    "is_dir",
    "is_file",
    "isdir",
    "isfile",
    "samefile",
    "stat",
}
MOST_OBSTACLES = 3  # reported for a cell


class OwnPaths:
    def __init__(self, root: Path, read_only: list[str]) -> None:
        self._read_only = read_only
        self.drive_is_mounted = False
        self._root, self._work = _slashes(str(root)), _slashes(str(root / "work"))
        self._elsewhere = f"{self._root}/elsewhere"
        self._places: dict[Parts, str] = {
            ("content",): self._work,  # where Colab runs a notebook
            ("content", "drive"): f"{self._elsewhere}/drive",
            ("content", "gdrive"): f"{self._elsewhere}/drive",
            ("tmp",): f"{self._root}/tmp",
            _parts(f"{self._root}/home"): f"{self._root}/home",
        }
        self._given: dict[str, list[Parts]] = defaultdict(list)  # by the last part, in lower case
        self._index(())
        self.start_cell("")
        Redirected.find = self.find
        sys.path_hooks.insert(0, self._importer)

    def given_files(self) -> list[Path]:
        paths = (Path(self._work, *parts) for each in self._given.values() for parts in each)
        return sorted(path for path in paths if path.is_file())

    def start_cell(self, test: str) -> None:
        self._test = test
        self._notes: dict[str, bool] = {}  # with whether each counts even if the cell succeeds

    def note(self, obstacle: str, is_certain: bool = True) -> None:
        self._notes[obstacle] = is_certain or self._notes.get(obstacle, False)

    def obstacles(self, error: BaseException | None) -> list[str]:
        failed = isinstance(error, OSError)
        return [note for note, certain in self._notes.items() if certain or failed][:MOST_OBSTACLES]

    def in_command(self, command: str) -> str:
        def replace(match: re.Match[str]) -> str:
            path = match[0].replace("\\ ", " ")
            found = self.find(path, Use.MAKE if _is_target(command, match) else Use.READ)
            if found == path:
                found = self.find(path, Use.MAKE)
            if found == path:
                return match[0]
            is_quoted = command[: match.start()].endswith(("'", '"'))
            return found if is_quoted else found.replace(" ", "\\ ")

        return IN_COMMAND.sub(replace, command)

    def find(self, path: Any, use: Use) -> Any:
        """The path to use in its place, which is most often itself."""
        text = os.fspath(path) if isinstance(path, str | os.PathLike) else None
        if not isinstance(text, str) or not text or "\0" in text:
            return path
        in_tmp = text.rstrip("/") == "/tmp" or (use == Use.MAKE and _folder(text) == "/tmp")
        if not in_tmp and access(text, os.F_OK):
            return path
        text = self._as_written(text)
        if not _parts(text) or re.search(r"(?:^|/)\.\w", text.removeprefix(self._root)):
            return path  # libraries look for their settings in hidden files
        if text.startswith(f"{self._root}/") and not text.startswith(f"{self._root}/home/"):
            return path
        if text.startswith(f"{self._root}/") or (
            PERSONAL.match(text) and (in_tmp or not _has_a_folder_here(text))
        ):
            return self._find_personal(text, use) or path
        return self._find_other(text, use) or path

    def _find_personal(self, text: str, use: Use) -> str | None:
        parts, missing = _parts(text), f"{text} is not on the grading machine."
        known = max((n for n in range(len(parts) + 1) if parts[:n] in self._places), default=0)
        place = "/".join([self._places.get(parts[:known], self._elsewhere), *parts[known:]])
        place = place if known else f"{self._elsewhere}/{'/'.join(parts).replace(':', '')}"
        if use == Use.MAKE:
            self._notes.pop(missing, None)
            _make_folder(_folder(place))
            return place
        asker = _asker() if use in (Use.LOOK, Use.LIST) else ""
        asks_for_colab = parts in (("content",), ("content", "drive")) and use == Use.LOOK
        if asks_for_colab and asker == "notebook" and not self.drive_is_mounted:
            return None
        if access(place, os.F_OK) and not (use == Use.ENTER and place.startswith(self._elsewhere)):
            return place
        if use == Use.CHANGE or asker == "housekeeping":
            return None
        if self._is_in_the_test(parts):
            return None
        found = self._best_match(parts) or self._in_shared_data(parts)
        if not found and access(beside := f"{self._work}/{parts[-1]}", os.F_OK):
            found = beside
        if not found and use != Use.READ and (use != Use.LOOK or "." not in parts[-1]):
            believed = use != Use.LOOK or asker != "notebook" or self.drive_is_mounted
            found = self._work if believed else None  # their folder is the notebook's
        if found and use in (Use.READ, Use.ENTER):
            self._places[parts] = found
        if not found:
            self.note(missing, is_certain=asker != "library")
        return found

    def _find_other(self, text: str, use: Use) -> str | None:
        """A relative path, most often. The notebook may be asking before it makes the file."""
        parts = _parts(text)
        if use == Use.MAKE and access(_folder(text), os.F_OK):
            return None
        if access(text, os.F_OK):
            return text  # it had Windows' backslashes
        if use not in (Use.MAKE, Use.CHANGE) and (shared := self._in_shared_data(parts)):
            return shared
        if use == Use.CHANGE or self._is_in_the_test(parts):
            if text.startswith("../") and use != Use.CHANGE:
                self.note(f"{text} is not on the grading machine.", is_certain=False)
            return None
        asker = _asker() if use in (Use.LOOK, Use.LIST) else ""
        is_outside = bool(re.match(r"/|\.\./", text))
        if not is_outside and (use == Use.MAKE or asker == "pandas"):
            _make_folder(_folder(text) if use == Use.MAKE else text)  # it exists on theirs
            return text
        found = self._places.get(parts) if use != Use.MAKE else None
        if found or asker == "housekeeping":
            return found
        found = self._best_match(parts) if use != Use.MAKE else None
        if found and use == Use.LOOK and (asker == "notebook" or "." not in parts[-1]):
            self.note(f"{text} is not on the grading machine.")
            return None
        if found and use == Use.READ:
            self._places[parts] = found
        if not found and (is_outside or not access(_folder(text), os.F_OK)):
            # Libraries try the system's files, and do without.
            is_used = use != Use.LOOK and _asker() == "notebook"
            self.note(f"{text} is not on the grading machine.", is_used)
        return found

    def _best_match(self, parts: Parts) -> str | None:
        """The one given file or folder that shares most of the end of this path."""
        wanted = [part.lower() for part in reversed(parts)]
        named = self._given.get(wanted[0]) or self._given.get(COPY_NUMBER.sub("", wanted[0]), [])

        def fit(given: Parts) -> tuple[int, bool]:
            folders = [part.lower() for part in reversed(given[:-1])]
            shared = len([*takewhile(bool, map(str.__eq__, folders, wanted[1:]))])
            return shared, shared == len(folders)

        best = [given for given in named if fit(given) == max(map(fit, named))]
        found = "/".join([self._work, *best[0]]) if len(best) == 1 else None
        return found if found and access(found, os.F_OK) else None

    def _in_shared_data(self, parts: Parts) -> str | None:
        """A folder that the course has opened is found by its name, as in ../../../data/a.csv."""
        for folder in self._read_only:
            if (name := Path(folder).name) in parts:
                found = "/".join([folder, *parts[parts.index(name) + 1 :]])
                if access(found, os.F_OK):
                    return found
        return None

    def _is_in_the_test(self, parts: Parts) -> bool:
        """A path that the instructor wrote means what it says."""
        quoted = " ".join(re.findall(r"""["'][^"'\n]*["']""", self._test))
        return all(part in quoted for part in parts)

    def _as_written(self, text: str) -> str:
        """Without the folder that a library put before a Windows path, taking it for relative."""
        text = _slashes(text).removeprefix(f"{self._work}/")
        return text[drive.start() + 1 :] if (drive := re.search(r"/[A-Za-z]:/", text)) else text

    def _index(self, folder: Parts) -> None:
        with scandir("/".join([self._work, *folder])) as entries:
            for entry in entries:
                self._given[entry.name.lower()].append((*folder, entry.name))
                if entry.is_dir(follow_symlinks=False):
                    self._index((*folder, entry.name))

    def _importer(self, entry: str) -> Any:
        """For a folder of the student's that they have put on `sys.path`."""
        if not access(entry, os.F_OK) and (found := self._best_match(_parts(entry) or ("",))):
            return pkgutil.get_importer(found)
        raise ImportError


def _asker() -> str:
    """Who wants to know: the notebook itself, code that copies and removes, or another library."""
    frame: Any = sys._getframe(1)
    wants_a_folder = False
    while frame.f_back and (
        frame.f_globals.get("__package__") == __package__ or frame.f_code.co_name in PASSING_ON
    ):
        wants_a_folder = frame.f_code.co_name == "isdir"
        frame = frame.f_back
    module = frame.f_globals.get("__name__")
    if module == "shutil" and "unpack" not in frame.f_code.co_name:
        is_copying = wants_a_folder and frame.f_code.co_name in ("copy", "copy2", "move")
        return "library" if is_copying else "housekeeping"
    if frame.f_code.co_name == "check_parent_directory":
        return "pandas"  # about to write there
    if module == "os" and frame.f_code.co_name == "makedirs":
        return "housekeeping"
    return "notebook" if module == "__main__" else "library"


def _has_a_folder_here(text: str) -> bool:
    """Then it is a place on the grading machine, such as a course's shared data."""
    folder = _folder(text)
    return len(_parts(folder)) > 1 and not text.startswith("/content") and access(folder, os.F_OK)


def _is_target(command: str, path: re.Match[str]) -> bool:
    """Whether a command writes there, as far as its words show."""
    before, after = command[: path.start()].rstrip("\"' "), command[path.end() :].strip("\"' ")
    return before.endswith((">", " -o", " -O", " -d")) or (
        not after and before.startswith(("cp ", "mv ", "mkdir", "rm", "touch"))
    )


def _make_folder(folder: str) -> None:
    if not access(folder, os.F_OK):
        _make_folder(_folder(folder))
        mkdir(folder)


def _slashes(text: str) -> str:
    return text.replace("\\", "/")


def _parts(text: str) -> Parts:
    return tuple(part for part in _slashes(text).split("/") if part not in ("", ".", ".."))


def _folder(text: str) -> str:
    folder, slash, _ = text.rstrip("/").rpartition("/")
    return folder or slash or "."
