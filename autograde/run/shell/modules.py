"""Modules beside the notebook come after the standard library and before installed packages."""

import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from typing import Any

# The shell and the checks are running on these, so nothing takes their place.
IN_USE = {"IPython", "comm", "matplotlib", "matplotlib_inline", "numpy", "rsq_helpers", "traitlets"}


class LocalModules:
    def __init__(self) -> None:
        self._loaded_ahead: set[str] = set()
        self._installed = {name: find_spec(name) for name in IN_USE - sys.modules.keys()}
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *args: Any) -> ModuleSpec | None:
        """What is in use is the installed package in every shell, loaded ahead or not."""
        return self._installed.get(name)

    def enable(self) -> None:
        """Start watching imports. Call this once everything has been loaded ahead."""
        names = {name for name in sys.modules if "." not in name}
        self._loaded_ahead = names - sys.stdlib_module_names - IN_USE - {"__main__"}
        installed = (at for at, path in enumerate(sys.path) if path.endswith("-packages"))
        if "" not in sys.path:
            sys.path.insert(next(installed, len(sys.path)), "")

    def refresh(self) -> None:
        """Look at the folder again before a cell, since the last one may have written a module."""
        with suppress(OSError):
            # Python lists a folder again when its time changes, and cells can outrun that clock.
            sys.path_importer_cache.pop(os.getcwd(), None)  # noqa: PTH109
            for entry in os.listdir():  # noqa: PTH208
                name = entry.removesuffix(".py")
                if name in self._loaded_ahead and (
                    name != entry or os.access(f"{entry}/__init__.py", os.F_OK)
                ):
                    self._forget(name)

    def _forget(self, package: str) -> None:
        """Forget a package that a kernel would not have loaded. What imported it keeps its copy."""
        self._loaded_ahead.remove(package)
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            del sys.modules[name]
