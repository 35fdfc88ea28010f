"""What happens to real students' notebooks. None of it changes the mark that the work deserves,
apart from the kinds in `UNGRADABLE`, which leave nothing to mark. `BORROWED_ID` is held too."""

import json
from collections.abc import Callable
from typing import Any

from ..model.handout import Cell
from ..support.files import Files

Notebook = dict[str, Any]
Trouble = Callable[[str, Notebook], Files]  # from a notebook and its file name to what is handed in


def _saved(name: str, notebook: Notebook) -> Files:
    return {name: json.dumps(notebook, indent=1).encode()}


def _last_test(notebook: Notebook) -> tuple[int, Cell]:
    def is_test(cell: Cell) -> bool:
        flags = cell["metadata"].get("nbgrader", {})
        return bool(flags.get("grade") and not flags.get("solution"))

    return max(enumerate(notebook["cells"]), key=lambda pair: (is_test(pair[1]), pair[0]))


def _with_code(source: str) -> Trouble:
    def add(name: str, notebook: Notebook) -> Files:
        cell = {"cell_type": "code", "id": "mine", "metadata": {}, "source": source}
        notebook["cells"].insert(1, {**cell, "outputs": [], "execution_count": None})
        return _saved(name, notebook)

    return add


def _copy_a_test(name: str, notebook: Notebook) -> Files:
    at, test = _last_test(notebook)
    notebook["cells"].insert(at, {**test, "id": "copy"})
    return _saved(name, notebook)


def _delete_a_test(name: str, notebook: Notebook) -> Files:
    del notebook["cells"][_last_test(notebook)[0]]
    return _saved(name, notebook)


def _move_a_test(name: str, notebook: Notebook) -> Files:
    notebook["cells"].insert(0, notebook["cells"].pop(_last_test(notebook)[0]))
    return _saved(name, notebook)


def _disable_a_test(name: str, notebook: Notebook) -> Files:
    _, test = _last_test(notebook)
    test["source"], test["metadata"]["tags"] = "pass", ["skip-execution"]
    return _saved(name, notebook)


def _strip_metadata(name: str, notebook: Notebook) -> Files:
    for cell in notebook["cells"]:
        cell["metadata"] = {}
        del cell["id"]
    return _saved(name, {**notebook, "metadata": {"colab": {}}, "nbformat_minor": 0})


def _save_on_windows(name: str, notebook: Notebook) -> Files:
    return {f"{name}.txt": json.dumps(notebook, indent=1).replace("\n", "\r\n").encode("utf-8-sig")}


TROUBLES: dict[str, Trouble] = {
    "copied a test": _copy_a_test,
    "upload cut short": lambda name, notebook: {name: _saved(name, notebook)[name][:900]},
    "renamed the file": lambda name, notebook: _saved(f"Copy of {name}", notebook),
    "ended Python": _with_code("import os\nos._exit(1)"),
    "metadata stripped": _strip_metadata,
    "deleted a test": _delete_a_test,
    "asked for input": _with_code("name = input('Your name: ')"),
    "moved a test": _move_a_test,
    "saved on Windows": _save_on_windows,
    "flooded the output": _with_code("for _ in range(50_000):\n    print('checking ' * 50)"),
    "disabled a test": _disable_a_test,
    "saved a web page": lambda name, _: {name: b"<!DOCTYPE html><title>JupyterLab</title>"},
    "asked for too much memory": _with_code("big = bytearray(10**12)"),
    "endless loop": _with_code("while True:\n    pass"),
}
BORROWED_ID = "used a friend's id"  # and so worked on the friend's numbers
UNGRADABLE = ("upload cut short", "saved a web page")
