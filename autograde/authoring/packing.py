"""What goes with a notebook when it leaves the course: rsq_helpers, and a zip to carry both."""

import io
import zipfile
from pathlib import Path

import rsq_helpers

from ..support.files import Files, read_files


def helper_files() -> Files:
    return read_files(Path(rsq_helpers.__path__[0]), ["__pycache__"], under="rsq_helpers/")


def uses_helpers(files: Files) -> bool:
    return any(b"rsq_helpers" in content for content in files.values())


def zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in sorted(files.items()):
            archive.writestr(name, content)
    return packed.getvalue()


def students_zip(folder_name: str, files: Files) -> bytes:
    """One file with all that a student needs."""
    helpers = helper_files() if uses_helpers(files) else {}
    return zipped({f"{folder_name}/{name}": each for name, each in (files | helpers).items()})
