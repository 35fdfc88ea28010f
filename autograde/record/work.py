"""What grading and marking left behind, read for a whole class at once."""

from collections import defaultdict

from nbgrader.api import Comment, Gradebook

from ..judge.findings import finding_on
from ..judge.keyed import KeyJudge
from ..model.assignment import Assignment
from ..model.graded import finding_of, graded_path, id_used, read_cells
from ..model.handout import Cell, Handout, name_of
from .result import Result
from .rows import rows_of


class GradedWork:
    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self._assignment = assignment
        self._comments: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
        query = rows_of(Comment, assignment.name, Comment.manual_comment)
        for student, notebook, cell, text in gradebook.db.execute(
            query.where(Comment.manual_comment != "")
        ):
            self._comments[student][notebook, cell] = text.strip()

    def comment(self, result: Result, notebook: str, cell: str) -> str:
        """Return the marker's comment, unless the answer awaits a mark and so may have changed."""
        mark = result.marks.get((notebook, cell))
        waiting = mark is not None and mark.score is None
        return "" if waiting else self._comments[result.student].get((notebook, cell), "")

    def cells(self, result: Result, handout: Handout) -> list[Cell]:
        """Return the graded notebook's cells, or none if the latest work could not be run."""
        if not result.was_run:
            return []
        cells = read_cells(graded_path(self._assignment, result.student, handout))
        self._migrate_format_1(handout, cells)
        return cells

    def _migrate_format_1(self, handout: Handout, cells: list[Cell]) -> None:
        """Fill in, in memory only, the findings that a notebook of format 1 did not keep."""
        old = [cell for cell in cells if "slips" not in cell["metadata"].get("rsq", {"slips": []})]
        for cell in old:
            key, name = self._assignment.key, name_of(cell)
            if name in key.questions and (found := finding_of(cell)):
                expected = KeyJudge(key, id_used(handout, cells) or "").expected(name)
                finding_on(found.verdict, expected, found.given).store_in(cell)
