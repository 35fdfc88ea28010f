"""JupyterLite: the notebooks, running in the browser."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from ..authoring.packing import helper_files
from ..support.errors import CannotRun
from ..support.files import Files, write_files
from .contents import Contents, Published
from .pyodide import Pyodide, python_files
from .tools import run_tool

FOLDER = "lite"
PYODIDE_FOLDER = f"{FOLDER}/pyodide"
KERNEL = "@jupyterlite/pyodide-kernel-extension"
# Named, because any others that are installed (nbgrader's, for one) expect a server.
EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager")
# The kernel would install each of these on every visit, unless it is told that it has them.
NOT_TO_INSTALL = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel"]
DISABLED = [
    "@jupyter-notebook/notebook-extension:tab-icon",  # it fetches a missing icon for every cell
    "@jupyter-notebook/notebook-extension:checkpoints",  # it reads as the time of the last save
    # The site's own extension takes the place of these two.
    "@jupyterlite/services-extension:default-drive",
    "@jupyterlab/notebook-extension:cell-executor",
]
NEVER = 10**15  # milliseconds


def address_of(path: str) -> str:
    """Returns the address that opens a notebook, from the top of the site."""
    return f"{FOLDER}/notebooks/index.html?path={quote(path)}"


def build_lite(contents: Contents, pyodide: Pyodide, work: Path, site: Path) -> None:
    kernel = {
        "disablePyPIFallback": bool(pyodide.files),
        "loadPyodideOptions": {"indexURL": pyodide.address, "packages": NOT_TO_INSTALL},
        "pyodideUrl": "./python/kernel.js",
    }
    in_browser = {
        "appUrl": "./tree",
        "disabledExtensions": DISABLED,
        "exposeAppInBrowser": True,  # for the tests and the benchmark
        "faviconUrl": "./tree/favicon.ico",
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        "rsqNotPython": contents.not_python,
        "settingsOverrides": _settings(),
        "showLoadingIndicator": True,
    }
    build = {
        "apps": ["notebooks", "tree", "edit"],
        "contents": ["files"],
        "federated_extensions": [*map(_installed, EXTENSIONS), str(work / "extension")],
        "ignore_contents": [],  # or a folder called lib or build would be dropped
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(site / FOLDER),
    }
    configuration = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": in_browser},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }
    write_files(work, {name: json.dumps(values).encode() for name, values in configuration.items()})
    for prefix, folder in contents.folders.items():
        write_files(work / "files" / prefix, served_files(folder))
    shutil.copytree(Path(__file__).with_name("extension"), work / "extension")
    run_tool("JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], work)
    write_files(site / FOLDER / "python", python_files(contents, pyodide, Path(_installed(KERNEL))))


def served_files(folder: Published) -> Files:
    """rsq_helpers comes as a wheel, which loads faster. A copy that differs from it stays beside
    the notebooks and is imported first, as it is on the instructor's computer."""
    copy = {name: text for name, text in folder.files.items() if name.startswith("rsq_helpers/")}
    spare = copy if copy == helper_files() else {}
    return {name: text for name, text in folder.files.items() if name not in spare}


def _settings() -> dict[str, Any]:
    buttons = [  # these two go first, because a phone hides the end of the toolbar
        {"name": "run-all", "command": "notebook:run-all-cells", "label": "Run all", "rank": 1},
        {"name": "download", "command": "rsq-site:download", "rank": 2},
        {"name": "upload", "command": "rsq-site:upload", "rank": 42},
        {"name": "course", "command": "rsq-site:course", "rank": 43},
    ]
    # The extension saves, and keeps whatever a save replaces, so Jupyter has nothing to ask.
    saving = {"autosave": False, "lastModifiedCheckMargin": NEVER}
    return {
        "@jupyterlab/docmanager-extension:plugin": saving,
        "@jupyterlab/notebook-extension:panel": {"toolbar": buttons},
    }


def _installed(extension: str) -> str:
    for folder in jupyter_path("labextensions", extension):
        if Path(folder, "package.json").is_file():
            return folder
    raise CannotRun(f"Jupyter has no {extension}. In rsq's folder, run: pip install '.[site]'")
