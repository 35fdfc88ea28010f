"""The site's folder. rsq replaces only what it wrote there, so a .git or a CNAME stays."""

import shutil
from contextlib import suppress
from pathlib import Path

from ..model.course import Course
from ..support.errors import CannotRun
from ..support.files import walk, write_atomically
from .contents import LESSONS
from .private import private_place

MANIFEST = ".rsq-site"


def require_ours(folder: Path, course: Course) -> None:
    published = [(course.root / LESSONS).resolve(), course.release(".").resolve()]
    inside = filter(folder.resolve().is_relative_to, published)
    if place := next(inside, private_place(course, folder)):
        raise CannotRun(f"The site cannot go inside {place}. Choose another folder.")
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free and not (folder / MANIFEST).is_file():
        raise CannotRun(f"rsq site did not make {folder}. Choose a new or empty folder.")


def replace_site(folder: Path, files: dict[str, Path]) -> None:
    manifest = folder / MANIFEST
    before = set(manifest.read_text(encoding="utf-8").splitlines()) if manifest.exists() else set()
    # Listed first, so that the next run can clear up after one that is stopped.
    write_atomically(manifest, "\n".join(sorted(before | {*files})).encode())
    for name, entry in list(walk(folder, [".git"])):
        if name in before:
            Path(entry).unlink()
            with suppress(OSError):  # the folder holds something else
                for parent in Path(name).parents[:-1]:
                    (folder / parent).rmdir()
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
    write_atomically(manifest, "\n".join(sorted(files)).encode())
