"""What goes with a notebook when it leaves the course: rsq_helpers, and a zip to carry both."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path

import rsq_helpers

from ..support.files import Files, read_files
from ..support.imports import modules_in

# This is looked for in prose too, since a prompt may tell students what to import.
MENTION = re.compile(r"\brsq_helpers((?:\.\w+)*)(?: +import +(\([^)]*\)|.*)| +(as) )?")
COACHED = re.compile(r"\bcheck\.writing\(\s*[^,()]+,(?!\s*(coach=False\s*,?\s*)?\))")
COACH = "rsq_helpers.coach"
DATA = {"rsq_helpers/datasets.py": "rsq_helpers/data/"}  # by the module that reads it


def helper_files() -> Files:
    return read_files(Path(rsq_helpers.__path__[0]), ["__pycache__"], under="rsq_helpers/")


def uses_helpers(files: Files) -> bool:
    return any(b"rsq_helpers" in content for content in files.values())


def helpers_for(files: Files) -> Files:
    """Return the files of rsq_helpers that these notebooks and scripts need, however indirectly."""
    helpers, needed = helper_files(), {}
    wanted = [name for text in _texts(files) for name in _mentioned(text)]
    for name in wanted:  # the list grows as more imports are found
        parts = name.split(".")
        places = ("/".join(parts[: n + 1]) for n in range(len(parts)))
        for path in (p for place in places for p in (f"{place}.py", f"{place}/__init__.py")):
            if path in helpers and path not in needed:
                needed[path] = helpers[path]
                wanted += _imported_by(path, helpers[path])
        if parts[0] == "rsq_helpers" and {*parts[1:2]} & {*rsq_helpers.__all__}:
            module = getattr(rsq_helpers, parts[1]).__module__  # the package loads it on demand
            wanted.append(module)
    folders = tuple(folder for module, folder in DATA.items() if module in needed)
    return needed | {path: data for path, data in helpers.items() if path.startswith(folders)}


def _texts(files: Files) -> Iterator[str]:
    for name, content in files.items():
        if name.endswith(".ipynb"):
            with suppress(ValueError, KeyError, TypeError):
                yield from ("".join(cell["source"]) for cell in json.loads(content)["cells"])
        elif name.endswith(".py"):
            yield content.decode(errors="replace")


def _mentioned(text: str) -> Iterator[str]:
    for path, names, alias in MENTION.findall(text):
        everything = rsq_helpers.__all__ if not path and (alias or "*" in names) else []
        yield from (f"rsq_helpers{path}.{n}" for n in [*re.findall(r"\w+", names), *everything, ""])
    if COACHED.search(text):
        yield COACH


def _imported_by(path: str, code: bytes) -> Iterator[str]:
    """Yield a helper's imports, except those that load only when a notebook asks for them."""
    package = ".".join(path.split("/")[:-1])
    for name in modules_in([code.decode()]) if path != "rsq_helpers/__init__.py" else ():
        module = resolve_name(name, package) if name.strip(".") else package
        if not (module.startswith(COACH) and package.endswith(".check")):
            yield module


def zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in sorted(files.items()):
            archive.writestr(name, content)
    return packed.getvalue()


def students_zip(folder_name: str, files: Files, solutions: Files | None = None) -> bytes:
    """Zip all that a student needs, including the helpers that the solutions import."""
    helpers = helpers_for(files) | helpers_for(solutions or {})
    return zipped({f"{folder_name}/{name}": each for name, each in (files | helpers).items()})
