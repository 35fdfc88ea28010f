"""What grading and marking left behind, read for a whole class at once."""

import json
from collections import defaultdict

from nbgrader.api import Comment, Gradebook

from ..assignment import Assignment
from ..handout import Cell, Handout
from ..record.results import Result
from ..record.rows import rows_of
from ..record.tables import gradings


class GradedWork:
    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self._assignment = assignment
        self._comments: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
        query = rows_of(Comment, assignment.name, Comment.manual_comment)
        for student, notebook, cell, text in gradebook.db.execute(
            query.where(Comment.manual_comment != "")
        ):
            self._comments[student][notebook, cell] = text.strip()
        rows = gradebook.db.execute(gradings.select().filter_by(assignment=assignment.name))
        self._never_run = {row.student for row in rows if row.problem}

    def comment(self, result: Result, notebook: str, cell: str) -> str:
        """None is given while the answer awaits a mark: it may be about an earlier version."""
        mark = result.marks.get((notebook, cell))
        waiting = mark is not None and mark.score is None
        return "" if waiting else self._comments[result.student].get((notebook, cell), "")

    def cells(self, result: Result, handout: Handout) -> list[Cell]:
        """Of the graded notebook, hidden tests included. Empty if there is no readable one."""
        if result.student in self._never_run:  # any copy is of an earlier submission
            return []
        folder = self._assignment.course.autograded(result.student, self._assignment.name)
        try:
            cells = json.loads((folder / handout.file_name).read_bytes())["cells"]
            return [{**cell, "source": "".join(cell["source"])} for cell in cells]
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return []
