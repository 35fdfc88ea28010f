"""What a notebook is given for another run, after an error that nothing caught.

Each mend answers one error, and only for the path that the error names. A path on the student's
own computer is moved into the scratch folder. Its folder is made first, and a file is put there
only if the code still fails, so code that was about to write a file never finds it there.
"""

import os
import re
from itertools import takewhile
from pathlib import Path, PurePosixPath

from ..model.witness import Error
from ..run.job import IN_SCRATCH, SCRATCH
from ..support.files import Files

COLAB = "google/colab/__init__.py"
COPY_NUMBER = re.compile(r" ?\(\d+\)(?=\.\w+$)")  # a second download is "points (1).csv"
ELSEWHERE = re.compile(r"[\\/]|[A-Za-z]:[\\/]|\.\.[\\/]")
LONGEST_PATH = 250  # bytes


class Mends:
    def __init__(self, code: str, files: Files, shared: list[Path]) -> None:
        """`code` is all but the tests. `shared` has the folders that the course has opened."""
        self.files: Files = {}  # by their paths from the notebook's folder
        self.notes: dict[str, str] = {}  # by what they are about
        self.has_stand_in = False  # a handed-out file was taken for another of the same name
        self._code, self._shared = code, shared
        self._given = {name: data for name, data in files.items() if not name.endswith(".ipynb")}
        self._moves: dict[str, str] = {}  # from the start of a path to what replaces it
        self._as_written: dict[str, str] = {}  # the paths that were moved, by their new places

    def applied_to(self, source: str, is_test: bool) -> str:
        """A path in a test means what it says, unless it leads to the course's shared data."""
        for start in sorted(self._moves, key=len, reverse=True):
            if not (is_test and SCRATCH in self._moves[start]):
                source = _spelling(start).sub(self._moves[start], source)
        return source

    def add(self, error: Error, worked: bool, where: str) -> bool:
        """Returns whether there is anything new to try. `worked` means for the student."""
        before = len(self.files), len(self._moves)
        if re.fullmatch(r"No module named 'google(\.colab)?'", error.message):
            self.files[COLAB] = Path(__file__).with_name("colab_stand_in.py").read_bytes()
            self.notes[COLAB] = f"Stood in for Google Colab in {where}."
        elif (path := _path_in(error)) and (place := self._place_of(path, worked, where)):
            self._provide(place, error, where)
        return (len(self.files), len(self._moves)) != before

    def _place_of(self, path: str, worked: bool, where: str) -> str | None:
        """Say where the code will look for this path next time, or None to leave it alone."""
        if inside := IN_SCRATCH.match(path):
            path = path[inside.end() :]
            if inside["folder"] != "work":
                return f"../{inside['folder']}/{path}"
        if ELSEWHERE.match(path):
            if self._open_shared(path, where) or (path.startswith("..") and not worked):
                return None
            return self._move(path, where)
        differs_in_case = path.lower().removeprefix("./") in map(str.lower, self._given)
        is_theirs = _spelling(_parts(path)[0]).search(re.sub(r"\.[\\/]+", " ", self._code))
        return path.removeprefix("./") if is_theirs and (worked or differs_in_case) else None

    def _open_shared(self, path: str, where: str) -> bool:
        """A folder that the course has opened is found by its name, as in ../../data/a.csv."""
        for folder in self._shared:
            start, name, rest = path.replace("\\", "/").partition(f"/{folder.name}/")
            if name and (folder / rest).exists():
                self._moves[f"{start}/{folder.name}"] = folder.as_posix()
                self.notes[start] = f"Used the course's {folder.name}/{rest} in {where}."
                return True
        return False

    def _move(self, path: str, where: str) -> str | None:
        """The code may build a path from pieces, so the longest start that it spells is moved."""
        ends = [found.start() for found in re.finditer(r"(?<=[^\\/])[\\/]", path)] or [len(path)]
        starts = (path[:end] for end in reversed(ends))
        if not (start := next((s for s in starts if _spelling(s).search(self._code)), None)):
            return None
        folders = [re.sub(r"""[:"']|^\.\.$""", "_", part) for part in _parts(start)]
        new = "work" if start == "/content" else "/".join(["elsewhere", *folders])  # as in Colab
        self._moves[start] = f"{SCRATCH}/{new}"
        place = f"../{new}{path[len(start) :]}"
        self._as_written[place] = path
        self.notes[place] = f"Stood in for the folder of {path} in {where}."
        return place

    def _provide(self, place: str, error: Error, where: str) -> None:
        there = {**self._given, **self.files}
        if ".." in _parts(place)[1:] or any(str(p) in there for p in PurePosixPath(place).parents):
            return
        folder, path = place.rpartition("/")[0], self._as_written.get(place, place)
        path = path.replace("../home", "~").removeprefix("../elsewhere")
        is_a_folder = "." not in _parts(place)[-1]
        if is_a_folder and error.name == "OSError":  # as pandas names one to write in
            folder = place
        if folder and not any(name.startswith(f"{folder}/") for name in there):
            self.files[f"{folder}/.keep"] = b""
            self.notes[place] = f"Stood in for the folder of {path} in {where}."
        elif error.name == "PermissionError" or place in there:
            return
        elif found := _best_match(place, list(self._given)):
            self.files[place], self.has_stand_in = self._given[found], True
            self._copy_folder(found.rpartition("/")[0], place.removesuffix(_parts(place)[-1]))
            self.notes[place] = f"Used {found} for {path} in {where}."
        elif is_a_folder:
            folders = {name.rpartition("/")[0] for name in self._given} - {""}
            self._copy_folder(_best_match(place, list(folders)) or "", f"{place}/")
            self.notes[place] = f"Used the assignment's files for the folder {path} in {where}."

    def _copy_folder(self, folder: str, start: str) -> None:
        """On their computer, the files that came together are likely to be together still."""
        prefix = f"{folder}/" if folder else ""
        for name, content in self._given.items():
            copy = start + name.removeprefix(prefix)
            if name.startswith(prefix) and copy not in self._given:
                self.files.setdefault(copy, content)


def _path_in(error: Error) -> str | None:
    """Python quotes the path of a file that it cannot open, and NumPy begins with it."""
    if error.name not in ("FileNotFoundError", "OSError", "PermissionError"):
        return None
    if not (found := re.fullmatch(r"""(.+) not found\.|.*?: (["'])(.+?)\2.*""", error.message)):
        return None
    path = found[1] or found[3]
    path = path.replace("\\\\", "\\") if error.message.startswith("[") else path  # it is a repr
    path = path.replace(os.sep, "/").rstrip("/")
    is_sound = _parts(path) and path.isprintable() and len(path.encode()) <= LONGEST_PATH
    return path if is_sound else None


def _best_match(path: str, names: list[str]) -> str | None:
    """Gives the one name that shares most of the end of this path."""
    last, *folders = _parts(path.lower())[::-1]

    def fit(name: str) -> tuple[int, bool]:
        theirs = _parts(name.lower())[-2::-1]
        shared = len([*takewhile(bool, map(str.__eq__, theirs, folders))])
        return shared, shared == len(theirs)

    for wanted in (last, COPY_NUMBER.sub("", last)):
        if named := [name for name in names if _parts(name.lower())[-1] == wanted]:
            best = [name for name in named if fit(name) == max(map(fit, named))]
            return None if best[1:] else best[0]
    return None


def _spelling(start: str) -> re.Pattern[str]:
    """Make a pattern that finds the start of a path in code, with either kind of slash."""
    path = r"[\\/]+".join(map(re.escape, re.split(r"[\\/]+", start)))
    return re.compile(rf"""(?<=["'\s=>]){path}(?![^\\/"'\s])""")


def _parts(path: str) -> list[str]:
    return [part for part in re.split(r"[\\/]", path) if part not in ("", ".")]
