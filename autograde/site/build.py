"""The whole site, made in a temporary folder so that a failure leaves the last one standing."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from ..support.files import walk, write_files
from .contents import Contents
from .folder import replace_site
from .lite import FOLDER, PYODIDE_FOLDER, build_lite
from .live.python import page_pythons
from .pages import build_pages
from .pyodide import Pyodide


def build_site(
    contents: Contents, pyodide: Pyodide, manual: Path | None, folder: Path
) -> list[str]:
    """Writes the site, and returns the faults in its pages."""
    with TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        work, site = Path(scratch), Path(scratch, "site")
        lite = pool.submit(build_lite, contents, pyodide, work / "lite", site)
        faults = build_pages(contents, pyodide, manual, work / "pages", site)
        lite.result()
        if contents.uses_helpers:
            write_files(site / FOLDER / "python", page_pythons(pyodide))
        (site / ".nojekyll").touch()  # or GitHub Pages hides folders such as _static
        files = {name: Path(entry) for name, entry in walk(site, [".buildinfo*", "objects.inv"])}
        files |= {f"{PYODIDE_FOLDER}/{name}": path for name, path in pyodide.files.items()}
        replace_site(folder, files)
    return faults
