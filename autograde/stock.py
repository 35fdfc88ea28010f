"""Steps that nbgrader_config.py adds to stock nbgrader, so that both graders share one judge."""

import ast
import json
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors
from traitlets.config import Config

import rsq_helpers
from rsq_helpers.marking import Outcome

from .authoring.summary_cell import fill_in_summaries
from .grade.runners import RunOptions, open_runner
from .grade.solution_runs import Solutions
from .judge.keyed import code_for
from .judge.notebook import judge
from .model.assignment import Assignment
from .model.course import Course
from .model.handout import Handout
from .model.solutions import SOLUTION_MARK, drop_traces_of_solutions
from .record.assignments import load_assignment
from .repair.parse import parse_notebook
from .repair.submission import recognise
from .run.job import Job, JobResult
from .support.errors import CannotRun

Resources = dict[str, Any]
# The student's copy of the helpers may be older than the judge, or lack what a hidden test needs.
OUR_HELPERS = f"""\
__import__("sys").path.insert(0, {str(Path(rsq_helpers.__path__[0]).parent)!r})
__import__("rsq_helpers")
del __import__("sys").path[0]"""


class ClearSolutions(preprocessors.ClearSolutions):
    """This step also releases `name = value  ### SOLUTION` as `name = ...`.

    Text is released as empty quotes, and a bare `check.summary()` gets every question's name.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        nb, resources = super().preprocess(nb, resources)
        drop_traces_of_solutions(nb)
        fill_in_summaries(nb)
        return nb, resources

    def _replace_solution_region(self, cell: NotebookNode, language: str) -> bool:
        marked = cell.cell_type == "code" and SOLUTION_MARK in cell.source
        if marked:
            cell.source = _blank_values(cell.source)
        return bool(super()._replace_solution_region(cell, language)) or marked


def _blank_values(source: str) -> str:
    lines = source.split("\n")
    assignments = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Assign)]
    for node in sorted(assignments, key=lambda node: -node.lineno):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        _, mark, comment = lines[last].rpartition(SOLUTION_MARK)
        if mark:
            quotes = re.match(r'r?"""|["\']', ast.get_source_segment(source, node.value) or "")
            blank = "..." if not quotes else '""' if len(quotes[0]) == 1 else f'{quotes[0]}\n\n"""'
            indent = lines[first][: node.col_offset]
            names = ast.get_source_segment(source, node.targets[0])
            hint = f"  # {comment.strip()}" if comment.strip() else ""
            lines[first : last + 1] = [f"{indent}{names} = {blank}{hint}"]
    if SOLUTION_MARK in "\n".join(lines):
        raise ValueError(f"{SOLUTION_MARK} belongs at the end of an assignment, in:\n{source}")
    return "\n".join(lines)


class Repair(preprocessors.NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        assignment, handout = _find(self.config, resources)
        found = parse_notebook(handout.file_name, nb, assignment.course.limits)
        rebuilt = recognise([handout], handout.file_name, found)
        for note in rebuilt.notes:
            self.log.warning(note)
        return nbformat.from_dict(json.loads(handout.to_file(rebuilt.cells))), resources


class GiveHiddenInputs(preprocessors.NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        assignment, handout = _find(self.config, resources)
        resources["rsq_answers"] = {}  # as they were written, for Judge to put back
        for cell in nb.cells:
            if (slot := handout.slot_of(cell)) and cell.cell_type == "code":
                resources["rsq_answers"][slot.name] = cell.source
                cell.source = code_for(assignment.key, handout, cell)
        folder = Path(resources["metadata"]["path"])
        if handout.language == "python" and (folder / "rsq_helpers").is_dir():
            nb.cells.insert(0, nbformat.v4.new_code_cell(OUR_HELPERS))
        return nb, resources


class Judge(preprocessors.NbGraderPreprocessor):
    """This step rewrites each test's outputs so that nbgrader reads the judge's score from them."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        assignment, handout = _find(self.config, resources)
        nb.cells = [cell for cell in nb.cells if cell.source != OUR_HELPERS]
        for cell in nb.cells:
            if (slot := handout.slot_of(cell)) and slot.is_locked:
                cell.source = slot.cell["source"]
            elif slot:
                cell.source = resources.get("rsq_answers", {}).get(slot.name, cell.source)
        judged = judge(handout, nb.cells, self._solutions_of(assignment).key_for(handout))
        for name in handout.solved.keys() & judged.verdicts.keys():
            if (verdict := judged.verdicts[name]).outcome == Outcome.NOT_RUN and verdict.doubt:
                raise CannotRun(f"{name} has no right answer. {verdict.doubt}")  # nothing holds it
        return nbformat.from_dict(nb), resources

    _solutions: Solutions | None = None

    def _solutions_of(self, assignment: Assignment) -> Solutions:
        """Return the assignment's solutions, which are kept from one student to the next."""
        if self._solutions is None or self._solutions.assignment.name != assignment.name:
            self._solutions = Solutions(assignment, partial(_run_once, assignment))
        return self._solutions


def _run_once(assignment: Assignment, job: Job) -> JobResult:
    with open_runner(assignment, RunOptions(sandbox=False)) as runner:
        return runner.run(replace(job, plain=True))  # as close to a kernel as the students are


def _find(config: Config, resources: Resources) -> tuple[Assignment, Handout]:
    """Load the assignment and handout. nbgrader runs in the course, and passes `resources` on."""
    names = resources["nbgrader"]
    if "rsq" not in resources:
        resources["rsq"] = load_assignment(Course(Path.cwd(), config), names["assignment"])
    assignment: Assignment = resources["rsq"]
    return assignment, next(h for h in assignment.handouts if h.name == names["notebook"])
