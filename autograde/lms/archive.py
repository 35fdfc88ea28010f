"""The files in a download, whether it is a zip or a folder. Nothing in it is trusted."""

import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from ..support.errors import CannotRun
from ..support.files import walk

GB = 2**30
MOST_ENTRIES = 300_000
MOST_BYTES = 20 * GB
MOST_DEPTH = 40
IN_PARTS = "Download the class in parts, and collect each."
UTF8_NAME, ENCRYPTED = 0x800, 0x1
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class Unusable(Exception):
    """An archive, or one of its entries, cannot be read. The message gives the next step."""

    def __init__(self, cause: str, advice: str = "Get a sound copy, and collect that.") -> None:
        super().__init__(f"{cause}. {advice}")


@dataclass(frozen=True)
class DownloadedFile:
    name: str  # a relative path with forward slashes
    size: int
    read: Callable[[], bytes]

    def read_text(self) -> str:
        return unicodedata.normalize("NFC", self.read().decode("utf-8-sig", errors="replace"))


@contextmanager
def open_download(path: Path) -> Iterator[list[DownloadedFile]]:
    if not path.exists():
        raise CannotRun(f"There is no {path}. Give the LMS's zip, or a folder.")
    try:
        if path.is_dir():
            yield _within_limits(_folder_entries(path))
        elif ".ipynb" in path.name.lower() and path.suffix.lower() != ".zip":
            yield [DownloadedFile(_safe(path.name), path.stat().st_size, path.read_bytes)]
        else:
            with path.open("rb") as file:
                yield zip_entries(file)
    except Unusable as cause:
        raise CannotRun(f"Nothing was collected from {path}: {cause}") from None


def zip_entries(file: BinaryIO) -> list[DownloadedFile]:
    try:
        archive = zipfile.ZipFile(file)
    except DAMAGE:
        raise Unusable("it is not a zip, or it is cut short") from None
    infos = (info for info in archive.infolist() if not info.filename.endswith(("/", "\\")))
    return _within_limits(_zip_entry(archive, info) for info in infos)


def inner_entries(entry: DownloadedFile) -> list[DownloadedFile]:
    return zip_entries(BytesIO(entry.read()))


def _within_limits(found: Iterator[DownloadedFile]) -> list[DownloadedFile]:
    entries = list(islice(found, MOST_ENTRIES + 1))
    if len(entries) > MOST_ENTRIES:
        raise Unusable(f"it has over {MOST_ENTRIES:,} files", IN_PARTS)
    if sum(entry.size for entry in entries) > MOST_BYTES:
        raise Unusable(f"it unpacks to over {MOST_BYTES // GB} GB", IN_PARTS)
    return sorted(entries, key=lambda entry: entry.name)


def _folder_entries(folder: Path) -> Iterator[DownloadedFile]:
    for name, found in walk(folder, [".git", ".venv"]):
        if not found.is_file(follow_symlinks=False):
            raise Unusable(
                f"{name!r} is a link or a special file", "Put the file itself in its place."
            )
        yield DownloadedFile(_safe(name), found.stat().st_size, Path(found).read_bytes)


def _zip_entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> DownloadedFile:
    name = info.orig_filename
    if not info.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8, but omits the flag
            name = name.encode("cp437").decode()
    if stat.S_ISLNK(info.external_attr >> 16):
        raise Unusable(f"{name!r} is a link")
    if info.flag_bits & ENCRYPTED:
        raise Unusable(f"{name!r} needs a password")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python unpacks the other methods without a bound on memory.
        raise Unusable(f"{name!r} is compressed by an unusual method")

    def read() -> bytes:
        try:
            with archive.open(info) as file:
                return file.read(info.file_size + 1)  # the stated size may be a lie
        except DAMAGE:
            raise Unusable(f"{name!r} is damaged") from None

    return DownloadedFile(_safe(name), info.file_size, read)


def _safe(name: str) -> str:
    path = unicodedata.normalize("NFC", name).replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if not parts or ".." in parts or re.match(r"/|[A-Za-z]:/", path):
        raise Unusable(f"{name!r} points outside its folder")
    if len(parts) > MOST_DEPTH:
        raise Unusable(f"it has folders over {MOST_DEPTH} deep")
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "_", "/".join(parts))
