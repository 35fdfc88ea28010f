"""The rows that nbgrader expects for each submission, read and written in bulk."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from nbgrader import api
from nbgrader.api import Comment, Grade, Gradebook, SubmittedAssignment, SubmittedNotebook
from sqlalchemy import Select, bindparam, insert, select, update


def rows_of(kind: type[Grade | Comment], assignment: str, *columns: Any) -> Select[Any]:
    """Select the student, notebook and cell of each grade or comment, and then `columns`."""
    return (
        select(
            SubmittedAssignment.student_id.label("student"),
            api.Notebook.name.label("notebook"),
            api.BaseCell.name.label("cell"),
            *columns,
        )
        .select_from(kind)
        .join(SubmittedNotebook, kind.notebook_id == SubmittedNotebook.id)
        .join(SubmittedAssignment, SubmittedNotebook.assignment_id == SubmittedAssignment.id)
        .join(api.Assignment, SubmittedAssignment.assignment_id == api.Assignment.id)
        .join(api.Notebook, SubmittedNotebook.notebook_id == api.Notebook.id)
        .join(api.BaseCell, kind.cell_id == api.BaseCell.id)
        .where(api.Assignment.name == assignment)
        # Implied already, but they let SQLite reach a few students' rows without a scan.
        .where(api.Notebook.assignment_id == api.Assignment.id)
        .where(api.BaseCell.notebook_id == api.Notebook.id)
    )


def update_rows(gradebook: Gradebook, kind: Any, values: list[dict[str, Any]]) -> None:
    """Update many rows. Each of `values` has the id under "row", and the columns to change."""
    if values:
        gradebook.db.execute(update(kind.__table__).filter_by(id=bindparam("row")), values)


def add_submissions(gradebook: Gradebook, assignment: str, students: Collection[str]) -> None:
    """Do what `Gradebook.add_submission` does, for each student who has no submission yet."""
    db, found = gradebook.db, gradebook.find_assignment(assignment)
    known = set(db.scalars(select(api.Student.id).where(api.Student.id.in_(students))))
    submitted = select(SubmittedAssignment.student_id).filter_by(assignment_id=found.id)
    done = set(db.scalars(submitted.where(SubmittedAssignment.student_id.in_(students))))
    layout = [
        (
            notebook.id,
            [cell.id for cell in notebook._base_cells if not isinstance(cell, api.SolutionCell)],
            [cell.id for cell in notebook._base_cells if not isinstance(cell, api.GradeCell)],
        )
        for notebook in found.notebooks
    ]
    new: dict[Any, list[dict[str, str]]] = defaultdict(list)

    def add(kind: Any, **values: str) -> str:
        new[kind].append({"id": api.new_uuid(), **values})
        return new[kind][-1]["id"]

    for student in students:
        if student not in known:
            add(api.Student, id=student)
        if student in done:
            continue
        submission = add(SubmittedAssignment, assignment_id=found.id, student_id=student)
        for notebook_id, graded, commented in layout:
            notebook = add(SubmittedNotebook, assignment_id=submission, notebook_id=notebook_id)
            for kind, cells in ((Grade, graded), (Comment, commented)):
                for cell in cells:
                    add(kind, notebook_id=notebook, cell_id=cell)
    for table in (api.Student, SubmittedAssignment, SubmittedNotebook, Grade, Comment):
        if new[table]:
            db.execute(insert(table.__table__), new[table])
