"""Building the zip: rsq's code, and a course with one assignment and no students."""

import io
import re
import sys
import zipfile
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from traitlets.config import Config

import rsq_helpers

from ..keys import key_files
from ..model.assignment import Assignment
from ..model.course import Course
from ..record.gradebook import open_gradebook
from ..record.register import register
from ..record.transactions import transaction
from ..support.files import Files, read_files, write_files
from ..support.imports import code_in, imported_by
from .settings import config_files

HERE = Path(__file__).parent
SCRIPTS = ("setup.sh", "run_autograder")
LEFT_OUT = ["__pycache__", ".*"]
NOT_PINNED = ("rsq", "jupyter")  # the first is in the zip, and nobody opens a notebook there


def build_zip(assignment: Assignment) -> bytes:
    course = _course_files(assignment)
    files = {name: (HERE / name).read_bytes() for name in SCRIPTS}
    files |= {f"course/{name}": content for name, content in course.items()}
    for package in (HERE.parent, Path(rsq_helpers.__path__[0])):
        # The template has every key.
        files |= read_files(package, [*LEFT_OUT, "template"], under=f"packages/{package.name}/")
    files["python-version"] = f"{sys.version_info.major}.{sys.version_info.minor}".encode()
    files["requirements.txt"] = "".join(f"{line}\n" for line in _requirements(course)).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            info = zipfile.ZipInfo(name)
            info.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _course_files(assignment: Assignment) -> Files:
    course, name = assignment.course, assignment.name
    own = assignment.files | assignment.solutions
    files = {f"source/{name}/{path}": content for path, content in own.items()}
    files |= read_files(course.release(name), LEFT_OUT, under=f"release/{name}/")
    for path in key_files(assignment.source):
        files[f"source/{path.relative_to(assignment.source.parent).as_posix()}"] = path.read_bytes()
    files |= config_files(assignment)
    with TemporaryDirectory() as folder:
        write_files(Path(folder), files)
        with open_gradebook(Course(Path(folder), Config())) as gradebook, transaction(gradebook):
            register(gradebook, assignment)
        return files | {"gradebook.db": Path(folder, "gradebook.db").read_bytes()}


def _requirements(course: Files) -> list[str]:
    """List rsq's dependencies and the assignment's imports, in the versions installed here."""
    required = (line for line in metadata.requires("rsq") or [] if "extra ==" not in line)
    names = {re.split(r"[^\w.-]", line)[0] for line in required}
    providers = metadata.packages_distributions()
    for path, content in course.items():
        if not path.startswith("release/"):
            names.update(*(providers.get(m, []) for m in imported_by(code_in(path, content))))
    installed = {each.name.lower(): each.version for each in metadata.distributions()}
    wanted = sorted({name.lower() for name in names} - set(NOT_PINNED))
    return [f"{name}=={installed[name]}" if name in installed else name for name in wanted]
