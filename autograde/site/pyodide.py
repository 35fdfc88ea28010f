"""The Python that runs in the browser: Pyodide's packages, and those that the site adds."""

import json
import sys
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from ..authoring.packing import helper_files, zipped
from ..support.errors import CannotRun
from ..support.files import Files, read_files
from ..support.imports import imported_by
from .contents import Contents, Published, code_of

RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
MAKERS_HOST = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
KERNEL_NEEDS = {"IPython", "micropip"}
KERNEL_WHEELS = ("ipykernel", "piplite", "pyodide_kernel")
HELPERS_NEED = {"matplotlib", "numpy"}
IMPORTED_AHEAD = ("numpy", "matplotlib.pyplot")  # while the notebook is being drawn
# Of the standard library, Pyodide leaves out what needs a screen, a terminal or an installer.
STANDARD = sys.stdlib_module_names - {"curses", "ensurepip", "idlelib", "tkinter", "turtle", "venv"}
BUILT_IN = {"comm", "ipywidgets", "js", "piplite", "pyodide", "rsq_helpers"}


@dataclass(frozen=True)
class Pyodide:
    packages: dict[str, str]  # by the name that imports each
    files: dict[str, Path]  # empty when browsers get it from its makers

    @property
    def address(self) -> str:
        """Says where browsers find Pyodide, starting from JupyterLite's folder."""
        return "pyodide/" if self.files else MAKERS_HOST

    def lacks(self, contents: Contents) -> dict[str, list[str]]:
        """Maps each module that the browser cannot import to the files that import it."""
        found: dict[str, list[str]] = {}
        for prefix, folder in contents.folders.items():
            beside = {name.split("/")[0].removesuffix(".py") for name in folder.files}
            known = {*self.packages, *BUILT_IN, *STANDARD, *beside}
            code = {name: code_of(notebook) for name, notebook in folder.notebooks.items()}
            for name, sources in (code | _modules(folder)).items():
                for module in sorted(imported_by(sources) - known):
                    found.setdefault(module, []).append(prefix + name)
        return found

    def to_preload(self, contents: Contents) -> list[str]:
        """Lists the packages that most notebooks import, and those that any module imports.

        The kernel fetches what a cell imports, but not what a module imports in its turn.
        """
        folders = contents.folders.values()
        notebooks = [code_of(book) for folder in folders for book in folder.notebooks.values()]
        uses = Counter(module for code in notebooks for module in imported_by(code))
        modules = KERNEL_NEEDS | {name for name in uses if 2 * uses[name] > len(notebooks)}
        for folder in folders:
            modules |= imported_by(source for (source,) in _modules(folder).values())
        if contents.uses_helpers:
            modules |= HELPERS_NEED
        return sorted({self.packages[name] for name in modules if name in self.packages})


def makers_release() -> Pyodide:
    lines = Path(__file__).with_name("pyodide_packages.txt").read_text().splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return Pyodide({module: row[0] for row in rows for module in row[1:] or row}, {})


def from_folder(folder: Path) -> Pyodide:
    advice = f"Unpack pyodide-{PYODIDE_VERSION}.tar.bz2 from Pyodide's releases, and name that."
    try:
        lock = json.loads((folder / "pyodide-lock.json").read_bytes())
        python, listed = lock["info"]["python"], lock["packages"].values()
    except (OSError, ValueError, KeyError):
        raise CannotRun(f"{folder} has no readable pyodide-lock.json. {advice}") from None
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise CannotRun(f"{folder} has Python {python}, not {PYODIDE_PYTHON_VERSION}. {advice}")
    held = {path.name for path in folder.iterdir()}
    present = [package for package in listed if package["file_name"] in held]
    packages = {module: package["name"] for package in present for module in package["imports"]}
    if missing := sorted({*RUNTIME} - held | KERNEL_NEEDS - {*packages}):
        raise CannotRun(f"{folder} lacks {', '.join(missing)}. {advice}")
    names = [*RUNTIME, *(package["file_name"] for package in present)]
    return Pyodide(packages, {name: folder / name for name in names})


def python_files(contents: Contents, pyodide: Pyodide, kernel: Path) -> Files:
    """Returns the scripts that start Python, and the packages that they install for a notebook."""
    packages = pyodide.to_preload(contents)
    wheels = browser_wheel() | installed_wheel("comm") | installed_wheel("ipywidgets")
    if contents.uses_helpers:
        wheels |= wheel("rsq_helpers", helper_files())
    for name in KERNEL_WHEELS:
        (path,) = kernel.glob(f"static/pypi/{name}-*.whl")
        wheels[path.name] = path.read_bytes()
    ahead = [module for module in IMPORTED_AHEAD if module.partition(".")[0] in packages]
    if any("matplotlibrc" in folder.files for folder in contents.folders.values()):
        ahead = []  # matplotlib would not find that file yet
    scripts = read_files(Path(__file__).with_name("python"), [])
    return scripts | installation(pyodide, packages, wheels, ahead)


def installation(pyodide: Pyodide, packages: list[str], wheels: Files, ahead: list[str]) -> Files:
    """Makes a folder for `load.js`. A browser keeps what it installs until the edition changes."""
    lock = pyodide.files["pyodide-lock.json"].read_bytes() if pyodide.files else b""
    parts = [lock, *map(str.encode, packages), *map(_unzipped, wheels.values())]
    edition = sha256(b"\0".join(parts)).hexdigest()[:16]
    listing = {"edition": edition, "packages": packages, "wheels": list(wheels), "ahead": ahead}
    files = {f"{edition}/{name}": content for name, content in wheels.items()}
    return files | {"packages.json": json.dumps(listing).encode()}


def _unzipped(packed: bytes) -> bytes:
    """Returns a zip's names and contents, without the time at which it was packed."""
    with ZipFile(BytesIO(packed)) as archive:
        return b"\0".join(name.encode() + archive.read(name) for name in archive.namelist())


def browser_wheel() -> Files:
    ours = read_files(Path(__file__).with_name("browser"), ["__pycache__"], "rsq_browser/")
    return wheel("rsq_browser", ours)


def installed_wheel(name: str, project: str = "") -> Files:
    """Packs the installed copy, so that the widgets' two halves match and no index is asked."""
    package = distribution(project or name)
    files = read_files(Path(str(package.locate_file(name))), ["__pycache__", "tests"], f"{name}/")
    return wheel(name, files, package.version)


def wheel(name: str, files: Files, version: str = "0") -> Files:
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode()
    packed = zipped(files | {f"{name}-{version}.dist-info/METADATA": about})
    return {f"{name}-{version}-py3-none-any.whl": packed}


def _modules(folder: Published) -> dict[str, list[str]]:
    return {
        name: [content.decode(errors="replace")]
        for name, content in folder.files.items()
        if name.endswith(".py") and not name.startswith("rsq_helpers/")
    }
