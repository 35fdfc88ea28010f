"""The instructor's solutions, as a student who wrote them would have them."""

import re
from urllib.parse import unquote

from nbformat import NotebookNode
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions
from traitlets.config import Config

from .assignment import Assignment, read_notebook
from .handout import Cell, Handout, name_of

SOLUTION_MARK = "### SOLUTION"


class Delimiters:
    """These lines enclose what students are not given, as the course spells them."""

    def __init__(self, config: Config) -> None:
        solution, tests = ClearSolutions(config=config), ClearHiddenTests(config=config)
        scheme = ClearMarkScheme(config=config)
        self.solution = (solution.begin_solution_delimeter, solution.end_solution_delimeter)
        self.tests = (tests.begin_test_delimeter, tests.end_test_delimeter)
        self.scheme = (scheme.begin_mark_scheme_delimeter, scheme.end_mark_scheme_delimeter)
        self.stubs = "\n".join([*solution.code_stub.values(), solution.text_stub])

    def removed_from(self, source: str) -> str:
        """Remove the delimiters, and keep what they enclose."""
        marks = (*self.solution, *self.tests, *self.scheme)
        lines = (line for line in source.splitlines() if not any(mark in line for mark in marks))
        return "\n".join(line.partition(SOLUTION_MARK)[0].rstrip() for line in lines).rstrip()

    def solution_in(self, source: str) -> str:
        """Return a cell's solution, without its hidden tests and mark schemes."""
        return self.removed_from(_without(source, self.tests, self.scheme))

    def given_in(self, source: str) -> str:
        """Return what is outside all delimiters."""
        lines = _without(source, self.tests, self.scheme, self.solution).splitlines()
        return "\n".join(line for line in lines if SOLUTION_MARK not in line)


def _without(source: str, *pairs: tuple[str, str]) -> str:
    for begin, end in pairs:
        source = re.sub(rf".*{re.escape(begin)}(?s:.*?)({re.escape(end)}.*\n?|\Z)", "", source)
    return source


def drop_traces_of_solutions(released: NotebookNode) -> None:
    """Remove what nbgrader leaves behind: pictures in a model answer, and what widgets showed."""
    released.metadata.pop("widgets", None)
    for cell in released.cells:
        for name in list(cell.get("attachments", ())):
            if f"attachment:{name}" not in unquote(cell.source):
                del cell.attachments[name]


def solution_cells(assignment: Assignment, handout: Handout) -> dict[str, Cell]:
    """Read the answer cells in source/, by name."""
    path = assignment.source / handout.file_name
    delimiters = Delimiters(assignment.course.config)
    return {
        slot.name: {**cell, "source": delimiters.solution_in(cell["source"])}
        for cell in (read_notebook(path).cells if path.is_file() else [])
        if (slot := handout.slot_of(cell)) and slot.is_answer
    }


def solved_notebook(assignment: Assignment, handout: Handout) -> bytes:
    """Write the handout with the solutions typed in.

    The notebook in source/ would not do, because other cells may have been generated at release.
    """
    solutions = solution_cells(assignment, handout)
    cells = [solutions.get(name_of(slot.cell), slot.cell) for slot in handout.slots]
    unrun: Cell = {"outputs": [], "execution_count": None}  # saved ones may be long out of date
    return handout.to_file([cell | unrun if "outputs" in cell else cell for cell in cells])
