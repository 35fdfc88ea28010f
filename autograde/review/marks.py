"""Writing hand marks into nbgrader's own fields. Callers hold the write lock, and commit."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from nbgrader import api
from nbgrader.api import Comment, Grade, Gradebook, SubmittedAssignment
from sqlalchemy import bindparam, delete, insert, update

from ..assignment import Assignment
from ..record import results
from ..record.penalties import Penalties
from ..record.rows import add_submissions, rows_of
from ..record.tables import OVERRIDES, get_setting, set_setting, settings
from .entries import TICKS, Entry, Mark, Ticks
from .errors import Refused
from .questions import Markable
from .rubric import Rubric

LONGEST_NOTE = 10_000


def marked(entry: Entry, mark: Mark, question: Markable, rubric: Rubric) -> Entry:
    """The entry once it has this mark."""
    # Formgrader's marks may be out of range, but one from before a cut in points cannot be kept.
    is_unchanged = mark.points == entry.manual and mark.again == entry.again
    if not is_unchanged and not 0 <= (mark.points or 0) <= rubric.out_of:
        raise Refused(f"Give from 0 to {rubric.out_of:g} points.")
    if len(mark.note) > LONGEST_NOTE:
        raise Refused(f"Shorten the comment to {LONGEST_NOTE:,} characters.")
    ticks = _ticks(mark.items, mark.points, mark.note, rubric)
    if question.is_test and ticks.score is None:
        ticks = Ticks()  # a reason goes with its override
    elif question.is_test and not ticks.comment and entry.auto is not None and not entry.problem:
        raise Refused("Give a reason for changing an automatic mark. The student will read it.")
    flagged = entry.auto is None if ticks.score is None else mark.again
    return replace(entry, manual=ticks.score, comment=ticks.comment, flagged=flagged, ticks=ticks)


def under_new_rubric(entry: Entry, rubric: Rubric) -> Entry:
    """A score or comment that was changed in formgrader stays as it is."""
    old = entry.ticks
    new = _ticks(old.items, old.points, old.note, rubric)
    if entry.score_is_ours and not (entry.again and new.score is None):
        flagged = entry.auto is None if new.score is None else entry.again
        ticks = replace(entry.ticks, score=new.score)
        entry = replace(entry, manual=new.score, flagged=flagged, ticks=ticks)
    if entry.comment_is_ours:
        entry = replace(entry, comment=new.comment, ticks=replace(entry.ticks, comment=new.comment))
    return entry


def write_entries(
    gradebook: Gradebook, assignment: Assignment, question: Markable, entries: Sequence[Entry]
) -> None:
    if not entries:
        return
    grades = [
        {"row": e.grade_id, "manual_score": e.manual, "needs_manual_grade": e.flagged}
        for e in entries
    ]
    _update(gradebook, Grade, grades)
    if question.is_test:
        for entry in entries:
            _write_reason(gradebook, assignment.name, question, entry)
    else:
        comments = [{"row": e.comment_id, "manual_comment": e.comment} for e in entries]
        _update(gradebook, Comment, comments)
        ticks = [
            {"scope": assignment.name, "name": TICKS + e.grade_id, "value": vars(e.ticks)}
            for e in entries
        ]
        same = delete(settings).filter_by(scope=bindparam("scope"), name=bindparam("name"))
        gradebook.db.execute(same, ticks)
        gradebook.db.execute(insert(settings), ticks)
    _store_penalties(gradebook, assignment, [entry.student for entry in entries])


def prepare_ungraded(gradebook: Gradebook, assignment: Assignment, student: str) -> None:
    """Give a submission that could not be graded its rows, and its time: it may be late."""
    add_submissions(gradebook, assignment.name, [student])
    course = assignment.course
    with suppress(Exception):  # an unreadable time is one of the reasons to need a person
        time = course.layout.get_existing_timestamp(str(course.submitted(student, assignment.name)))
        gradebook.find_submission(assignment.name, student).timestamp = time
    gradebook.db.flush()


def _ticks(items: tuple[str, ...], points: float | None, note: str, rubric: Rubric) -> Ticks:
    score = rubric.score(items) if points is None else points
    return Ticks(items, points, note, score, rubric.comment(items, note, points is None))


def _update(gradebook: Gradebook, kind: type[Grade | Comment], rows: list[dict[str, Any]]) -> None:
    gradebook.db.execute(update(kind.__table__).filter_by(id=bindparam("row")), rows)


def _write_reason(gradebook: Gradebook, assignment: str, question: Markable, entry: Entry) -> None:
    name = OVERRIDES + entry.student
    reasons = (get_setting(gradebook, assignment, name) or {}) | {question.id: entry.comment}
    set_setting(gradebook, assignment, name, {cell: why for cell, why in reasons.items() if why})


def _store_penalties(
    gradebook: Gradebook, assignment: Assignment, students: Collection[str]
) -> None:
    """A penalty depends on the final mark, so it moves with each hand mark."""
    row = gradebook.find_assignment(assignment.name)
    if row.duedate is None:
        return
    penalties = Penalties(gradebook, assignment)
    theirs = SubmittedAssignment.student_id.in_(students)
    times = gradebook.db.query(SubmittedAssignment.student_id, SubmittedAssignment.timestamp)
    late = {
        student: results.Result(student, seconds_late=seconds)
        for student, time in times.filter_by(assignment_id=row.id).filter(theirs)
        if (seconds := penalties.seconds_late(student, time))
    }
    if late:
        scores = rows_of(Grade, assignment.name, Grade.score, Grade.needs_manual_grade)
        # Naming the cells lets SQLite use its index of grades.
        cells = api.BaseCell.name.in_({cell for _, cell in assignment.points})
        scores = scores.where(SubmittedAssignment.student_id.in_(late), cells)
        for student, notebook, cell, score, flagged in gradebook.db.execute(scores):
            late[student].marks[notebook, cell] = results.Mark(None if flagged else score, False)
        penalties.store(list(late.values()))
