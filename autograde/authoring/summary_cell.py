"""The cell that tells a student what is still to do: `check.summary("sst", "r2")`."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from nbformat import NotebookNode
from nbgrader import utils

from rsq_helpers.statements import names_set_by, statements_of

from ..model.handout import CHECK, name_of
from ..model.questions import HEADING

SUMMARY = re.compile(r"^check\.summary\(([\s\w\"',]*)\)", re.MULTILINE)


def checked_names(sources: Iterable[str]) -> list[str]:
    """List the questions that these cells check, in order."""
    return list(dict.fromkeys(name for source in sources for name in CHECK.findall(source)))


def summarised_names(source: str) -> list[str]:
    listed = re.findall(r"(?m)^check\.summary\(([\s\w\"',]*)", source)
    return re.findall(r"[\"'](\w+)[\"']", "".join(listed))


def with_names(source: str, names: Sequence[str], unseen: Sequence[str] = ()) -> str:
    """Fill in a bare `check.summary()`, and tell any summary which questions it cannot see."""

    def filled(call: re.Match[str]) -> str:
        listed = summarised_names(call[0])
        if listed and not unseen:
            return call[0]
        lines = [f'"{name}"' for name in listed or names]
        lines += [f"unseen={json.dumps(list(unseen), ensure_ascii=False)}"] if unseen else []
        return "check.summary(\n" + "".join(f"    {line},\n" for line in lines) + ")"

    return SUMMARY.sub(filled, source)


def fill_in_summaries(notebook: NotebookNode) -> None:
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if any("rsq_helpers" in cell.source for cell in code):
        names = checked_names(cell.source for cell in code)
        unseen = list(dict.fromkeys(_unseen(notebook, names)))
        for cell in code:
            cell.source = with_names(cell.source, names, unseen)


def _unseen(notebook: NotebookNode, checked: list[str]) -> Iterator[str]:
    """Yield the questions that have no check, by their heading if their id is a made-up one."""
    heading = ""
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "markdown" and not utils.is_solution(cell):
            heading = [heading, *HEADING.findall(cell.source)][-1].strip("# ")
        if utils.is_grade(cell) or utils.is_task(cell):
            name, is_code = name_of(cell), cell.cell_type == "code"
            sets = names_set_by(statements_of(cell.source) if utils.is_solution(cell) else [])
            if not (is_code and (CHECK.search(cell.source) or {name, *sets} & set(checked))):
                yield (heading or f"cell {number}") if name.startswith("cell-") else name
