"""Reading and writing folders of files."""

import hashlib
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fnmatch import translate
from pathlib import Path

Files = dict[str, bytes]  # by path within a folder, written with forward slashes
TIMESTAMP = "timestamp.txt"  # nbgrader's note of when a submission came in


def walk(folder: Path, ignore: Sequence[str] = ()) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Yield everything under `folder` but its folders, by relative path. Links are not followed."""
    pending = [("", str(folder))]
    is_ignored = re.compile("|".join(map(translate, ignore)) or "(?!)").match
    while pending:
        prefix, path = pending.pop()
        with os.scandir(path) as entries:
            for entry in entries:
                if is_ignored(entry.name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    pending.append((f"{prefix}{entry.name}/", entry.path))
                else:
                    yield prefix + entry.name, entry


def read_files(folder: Path, ignore: Sequence[str] = (), under: str = "") -> Files:
    """Read a trusted folder's files, giving each name the prefix `under`."""
    return {under + name: Path(entry).read_bytes() for name, entry in walk(folder, ignore)}


def write_atomically(path: Path, content: bytes | Path, mode: int | None = None) -> None:
    """Write a file so that, whatever happens, it holds its old content or all of the new.

    If `content` is a path, the two files share their bytes where the disk allows.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".rsq-{os.getpid()}-{digest({path.name: b''})[:16]}.tmp")
    try:
        draft.unlink(missing_ok=True)  # one left by a crash may be shared with another file
        if isinstance(content, Path):
            _link_or_copy(content, draft)
        else:
            draft.write_bytes(content)
        if mode is not None:
            draft.chmod(mode)
        _unlock(path)
        draft.replace(path)
    except BaseException:
        remove_file(draft)
        raise


def _link_or_copy(original: Path, twin: Path) -> None:
    try:
        twin.hardlink_to(original)
    except OSError:
        shutil.copyfile(original, twin)


def remove_file(path: Path) -> None:
    _unlock(path)
    path.unlink(missing_ok=True)


def _unlock(path: Path) -> None:
    """Make a file writable on Windows, which will not replace or remove a read-only one."""
    if sys.platform == "win32":
        with suppress(FileNotFoundError):
            path.chmod(stat.S_IWRITE | stat.S_IREAD)


def replace_folder(
    folder: Path, files: Mapping[str, bytes | Path], mode: int | None = None
) -> None:
    """Make `folder` hold exactly these files, replacing each one atomically."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, entry in list(walk(folder)):
        if name not in files:
            remove_file(Path(entry))
    for name, content in files.items():
        write_atomically(folder / name, content, mode)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def digest(files: Mapping[str, bytes]) -> str:
    """Return a hash that changes whenever a name or any content does."""
    whole = hashlib.sha256()
    for name in sorted(files):
        whole.update(f"{name!a} {len(files[name])}\n".encode())
        whole.update(files[name])
    return whole.hexdigest()
