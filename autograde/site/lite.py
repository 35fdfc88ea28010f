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
from .contents import Contents
from .pyodide import Pyodide, added_wheels
from .tools import run_tool

FOLDER = "lite"
PYODIDE_FOLDER = f"{FOLDER}/pyodide"
# Named, because any others that are installed (nbgrader's, for one) expect a server.
EXTENSIONS = ("@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager")
# The kernel resolves a wheel's address from its worker, in extensions/SCOPE/NAME/static/.
FROM_WORKER = "../../../../"
AUTOSAVE_SECONDS = 2
# One fetches a missing icon for every cell. The other reads as the time of the last save.
UNWANTED = ("tab-icon", "checkpoints")


def address_of(path: str) -> str:
    """Opens a notebook, from the top of the site."""
    return f"{FOLDER}/notebooks/index.html?path={quote(path)}"


def build_lite(contents: Contents, pyodide: Pyodide, work: Path, site: Path) -> None:
    wheels = {f"wheels/{name}": wheel for name, wheel in added_wheels(contents).items()}
    preloaded = [*pyodide.to_preload(contents), *(FROM_WORKER + name for name in wheels)]
    kernel: dict[str, Any] = {"loadPyodideOptions": {"packages": preloaded}}
    if pyodide.files:
        kernel |= {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    in_browser = {
        "appUrl": "./tree",
        "disabledExtensions": [f"@jupyter-notebook/notebook-extension:{name}" for name in UNWANTED],
        "exposeAppInBrowser": True,  # for the tests and the benchmark
        "faviconUrl": "./tree/favicon.ico",
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        "rsqWheels": list(wheels),
        "settingsOverrides": _settings(),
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
    write_files(work / "files", _drive(contents))
    shutil.copytree(Path(__file__).with_name("extension"), work / "extension")
    run_tool("JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], work)
    write_files(site / FOLDER, wheels)


def _drive(contents: Contents) -> Files:
    """rsq_helpers comes as a wheel, which loads faster. A copy that differs from it stays beside
    the notebooks and is imported first, as it is on the instructor's computer."""
    files: Files = {}
    for prefix, folder in contents.folders.items():
        copy = {
            name: text for name, text in folder.files.items() if name.startswith("rsq_helpers/")
        }
        spare = copy if copy == helper_files() else {}
        files |= {prefix + name: text for name, text in folder.files.items() if name not in spare}
    return files


def _settings() -> dict[str, Any]:
    buttons = [  # these two go first, because a phone hides the end of the toolbar
        {"name": "run-all", "command": "notebook:run-all-cells", "label": "Run all", "rank": 1},
        {"name": "download", "command": "docmanager:download", "label": "Download", "rank": 2},
        {"name": "course", "command": "rsq-site:front-page", "rank": 43},
    ]
    return {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": AUTOSAVE_SECONDS},
        "@jupyterlab/notebook-extension:panel": {"toolbar": buttons},
    }


def _installed(extension: str) -> str:
    for folder in jupyter_path("labextensions", extension):
        if Path(folder, "package.json").is_file():
            return folder
    raise CannotRun(f"Jupyter has no {extension}. In rsq's folder, run: pip install '.[site]'")
