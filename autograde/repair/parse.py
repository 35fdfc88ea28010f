"""Reading a student's notebook file into cells of a known shape."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import nbformat
from nbgrader.utils import compute_checksum

from ..model.witness import Error, SavedRun, error_warned_of, python_of
from ..support.errors import NeedsAPerson
from ..support.limits import Limits, how_to_raise

ASK_AGAIN = "Ask the student for the .ipynb file again."


@dataclass(frozen=True, eq=False)
class FoundCell:
    """All that is kept of a student's cell. Its outputs, tags and widget state are dropped."""

    source: str
    cell_type: str
    position: int  # in the student's notebook
    cell_id: str = ""
    nbgrader: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)
    saved_run: SavedRun | None = None
    python: str = ""  # the version that its notebook records

    @cached_property
    def name(self) -> str:
        return _text(self.nbgrader.get("grade_id"))

    @property
    def is_as_released(self) -> bool:
        """Say whether the cell still has its own checksum, which may be an earlier release's."""
        cell = {"source": self.source, "cell_type": self.cell_type}
        node = nbformat.from_dict({**cell, "metadata": {"nbgrader": self.nbgrader}})
        try:
            return bool(compute_checksum(node) == self.nbgrader["checksum"])
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
            return False


def looks_like_notebook(name: str, content: bytes) -> bool:
    if name.lower().endswith((".ipynb", ".ipynb.txt", ".ipynb.json")):
        return True
    return b"{" in content[:16] and b'"nbformat"' in content and b'"cell_type"' in content


def parse_file(name: str, content: bytes, limits: Limits) -> list[FoundCell]:
    if not content.strip():
        raise NeedsAPerson(f"{name} is empty, as after a failed save. {ASK_AGAIN}")
    if content[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        raise NeedsAPerson(f"{name} is a web page (HTML), not a notebook. {ASK_AGAIN}")
    try:
        notebook = json.loads(content)
        too_deep = _deeper_than(notebook, limits.json_depth)
    except RecursionError:
        too_deep = True
    except ValueError as error:
        raise NeedsAPerson(
            f"{name} is cut short or damaged: it is not valid JSON ({error}). {ASK_AGAIN}"
        ) from None
    if too_deep:
        raise NeedsAPerson(
            f"{name} is nested over {limits.json_depth} levels deep. {how_to_raise('json_depth')}"
        )
    return parse_notebook(name, notebook, limits)


def parse_notebook(name: str, notebook: Any, limits: Limits) -> list[FoundCell]:
    if "worksheets" in _mapping(notebook):
        try:
            notebook = nbformat.reads(json.dumps(notebook), as_version=4)
        except Exception:
            raise NeedsAPerson(
                f"{name} is a damaged notebook of an old format. {ASK_AGAIN}"
            ) from None
    cells = _mapping(notebook).get("cells")
    if not isinstance(cells, list):
        raise NeedsAPerson(f"{name} has no cells, so it is not a notebook. {ASK_AGAIN}")
    if len(cells) > limits.cells:
        raise NeedsAPerson(f"{name} has over {limits.cells} cells. {how_to_raise('cells')}")
    if not all(isinstance(_mapping(cell).get("source"), str | list) for cell in cells):
        raise NeedsAPerson(f"{name} is damaged: a cell has lost its text. {ASK_AGAIN}")
    python = python_of(_mapping(notebook.get("metadata")))
    return [_parse_cell(cell, at, python) for at, cell in enumerate(cells)]


def _parse_cell(cell: dict[str, Any], position: int, python: str) -> FoundCell:
    metadata = _mapping(cell.get("metadata"))
    return FoundCell(
        source=_text(cell["source"]).replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff"),
        cell_type=_text(cell.get("cell_type")),
        position=position,
        cell_id=_text(cell.get("id") or metadata.get("id")),  # Colab keeps it there
        nbgrader=_mapping(metadata.get("nbgrader")),
        attachments={
            name: {kind: _text(data) for kind, data in _mapping(bundle).items()}
            for name, bundle in _mapping(cell.get("attachments")).items()
        },
        saved_run=_saved_run(cell),
        python=python,
    )


def _saved_run(cell: dict[str, Any]) -> SavedRun | None:
    """Colab may keep no count, but notes the run in the cell's metadata."""
    count, outputs = cell.get("execution_count"), cell.get("outputs")
    outputs = list(map(_mapping, outputs)) if isinstance(outputs, list) else []
    if not (count or outputs or "executionInfo" in _mapping(cell.get("metadata"))):
        return None
    raised = (Error(_text(o["ename"]), _text(o.get("evalue"))) for o in outputs if "ename" in o)
    shown = (_mapping(output.get("data")).get("text/plain") for output in outputs[-1:])
    warnings = "".join(_text(o.get("text")) for o in outputs if o.get("name") == "stderr")
    error = next(raised, None) or error_warned_of(warnings)
    return SavedRun(
        count if isinstance(count, int) else 0, error, "".join(map(_text, shown))[:1000]
    )


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    if isinstance(value, list):
        value = "".join([line for line in value if isinstance(line, str)])
    text = value if isinstance(value, str) else ""
    return text.encode(errors="replace").decode()  # JSON can spell half a character


def _deeper_than(value: Any, limit: int) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(int(limit)):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (dict, list)
        ]
        if not level:
            return False
    return True
