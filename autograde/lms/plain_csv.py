"""The tables of marks that belong to no LMS, with a row for each student."""

from ..model.assignment import Assignment
from ..record.result import Result
from .table import as_number, as_text, write_rows

COLUMNS = (
    *("student", "status", "score", "max_score", "last_name", "first_name", "email"),
    *("marks_so_far", "handed_in_utc", "hours_late", "penalty", "notes"),
)


def plain_csv(assignment: Assignment, results: list[Result]) -> bytes:
    points, most = assignment.points, sum(assignment.points.values())
    qualify = len(assignment.handouts) > 1 or any(cell in COLUMNS for _, cell in points)
    questions = [f"{notebook}/{cell}" if qualify else cell for notebook, cell in points]
    rows = [[*COLUMNS, *map(as_text, questions)]]
    for result in results:
        marks = [result.marks.get(question) for question in points]
        rows.append(
            [
                as_text(result.student),
                result.status,
                as_number(result.score),
                as_number(most),
                *map(as_text, (result.last_name, result.first_name, result.email)),
                as_number(result.subtotal if result.marks else None),
                f"{result.timestamp:%Y-%m-%d %H:%M:%S}" if result.timestamp else "",
                as_number(result.seconds_late / 3600, 4) if result.timestamp else "",
                as_number(result.penalty if result.marks else None),
                as_text(" ".join(result.remarks)),
                *(as_number(mark and mark.score) for mark in marks),
            ]
        )
    return write_rows(rows).encode()


def term_csv(
    term: dict[str, list[Result]], points: dict[str, float], sections: dict[str, str]
) -> bytes:
    """Make the term's table. `term` and `points` are by assignment, and `sections` by student."""
    scores = [{result.student: result.score for result in results} for results in term.values()]
    people = {result.student: result for results in term.values() for result in results}
    details = ["last_name", "first_name", "section", *(f"{name}_max_score" for name in term)]
    rows = [
        [
            as_text(student),
            *(as_number(column.get(student)) for column in scores),
            *map(as_text, (person.last_name, person.first_name, sections.get(student, ""))),
            *(as_number(points[name]) for name in term),
        ]
        for student, person in sorted(people.items())
    ]
    return write_rows([["student", *map(as_text, [*term, *details])], *rows]).encode()
