"""A stand-in for `google.colab`, so that mounting Drive or uploading a file costs nothing."""

import ast
import linecache
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from ...support.files import TIMESTAMP
from .own_paths import OwnPaths

# What makes no difference to a mark, by module.
HARMLESS = {
    "auth": "authenticate_user",
    "data_table": "enable_dataframe_formatter disable_dataframe_formatter",
    "drive": "flush_and_unmount",
    "files": "download view",
    "output": "clear enable_custom_widget_manager disable_custom_widget_manager no_vertical_scroll",
    "patches": "cv2_imshow",
}


class Colab:
    """An importer, which comes after every other. Code that asks whether it is in Colab, with
    `try` or by looking in `sys.modules`, learns that it is not."""

    def __init__(self, paths: OwnPaths) -> None:
        self._paths = paths
        self._made: list[str] = []
        sys.meta_path.append(self)

    def end_cell(self) -> None:
        while self._made:
            sys.modules.pop(self._made.pop(), None)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name.split(".")[:2] in (["google"], ["google", "colab"]) and _is_taken_for_granted():
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name, members = module.__name__, vars(module)
        self._made.append(name)
        if name == "google.colab":
            for part in HARMLESS:
                members[part] = ModuleType(f"{name}.{part}")
                self.exec_module(members[part])
        elif name != "google":
            part = name.removeprefix("google.colab.")
            members |= dict.fromkeys(HARMLESS.get(part, "").split(), _do_nothing)
            if part == "drive":
                members["mount"] = self._mount
            if part == "files":
                members["upload"] = self._upload

    def _mount(self, *args: Any, **kwargs: Any) -> None:
        self._paths.drive_is_mounted = True

    def _upload(self, *args: Any, **kwargs: Any) -> dict[str, bytes]:
        """Whatever the student chose is among the files beside the notebook."""
        files = [path for path in self._paths.given_files() if path.suffix != ".ipynb"]
        files = [path for path in files if path.name != TIMESTAMP]
        files.sort(key=lambda path: path.suffix == ".py")  # the first is most often meant for data
        if len(files) != 1:
            self._paths.note("Nobody could choose the files for Colab's files.upload().")
        return {path.name: path.read_bytes() for path in files}


def _do_nothing(*args: Any, **kwargs: Any) -> None:
    pass


def _is_taken_for_granted() -> bool:
    """Whether the line now running imports google.colab, with nothing to catch a failure."""
    frame = sys._getframe(2)
    while frame.f_back and "importlib" in frame.f_code.co_filename:
        frame = frame.f_back
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:
        return False
    return any(
        node.lineno == frame.f_lineno and "colab" in ast.unparse(node)
        for node in _unguarded_imports(tree)
    )


def _unguarded_imports(node: ast.AST) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    guarded = node.body if isinstance(node, ast.Try) and node.handlers else []
    for child in ast.iter_child_nodes(node):
        if child not in guarded:
            yield from _unguarded_imports(child)
