"""From what a marker chose to the score and comment that nbgrader stores."""

from dataclasses import replace
from datetime import UTC, datetime

from ..model.holds import FOR_THE_STUDENT, Cause
from ..record.basis import EarlierMark
from ..record.hand_marks import GradeRow, MarkerChoice, Ticks
from .answers import Answer
from .questions import ReviewQuestion
from .refusals import BadRequest
from .rubric import Rubric

LONGEST_NOTE = 10_000
NO_RESPONSE = MarkerChoice(points=0.0, note="No response.")
# Comments that rsq wrote, which a marker's own mark makes untrue.
REASONS_FOR_ZERO = (NO_RESPONSE.note, FOR_THE_STUDENT[Cause.UNGRADABLE])


def own_words(mark: MarkerChoice) -> str:
    return "" if mark.note in REASONS_FOR_ZERO else mark.note


def is_blank(row: GradeRow, answer: Answer | None) -> bool:
    """Say whether the answer is blank. Both graders give 0 for a notebook that is missing."""
    return answer.is_blank if answer else row.auto == 0


def counted_score(row: GradeRow, answer: Answer | None) -> float | None:
    """Return a written answer's score, or None until it has a mark that counts."""
    if row.manual is not None:
        return None if row.again else row.manual
    return row.auto if is_blank(row, answer) else None


def marked(
    row: GradeRow, mark: MarkerChoice, question: ReviewQuestion, rubric: Rubric, by: str
) -> GradeRow:
    """Return the row as it will be with this mark, or refuse a mark that makes no sense."""
    # Formgrader's marks may be out of range, but one from before a cut in points cannot be kept.
    is_unchanged = mark.points == row.manual and mark.again == row.again
    if not is_unchanged and not 0 <= (mark.points or 0) <= rubric.out_of:
        raise BadRequest(f"Give from 0 to {rubric.out_of:g} points.")
    if len(mark.note) > LONGEST_NOTE:
        raise BadRequest(f"Shorten the comment to {LONGEST_NOTE:,} characters.")
    if mark.items != row.mark.items and sum(i.alternative for i in rubric.ticked(mark.items)) > 1:
        raise BadRequest("Tick only one of the rubric's alternatives.")
    ticks = _ticks(mark, rubric)
    if question.is_test and ticks.score is None:
        ticks = Ticks()  # a reason goes with its override
    elif question.is_test and not ticks.comment and row.auto is not None and not row.is_ungradable:
        raise BadRequest("Give a reason for changing an automatic mark. The student will read it.")
    ticks = replace(ticks, by=by, at=datetime.now(UTC).isoformat())
    if row.manual is not None and mark == replace(row.mark, note=mark.note):
        ticks = replace(ticks, by=row.marker, comment_by=by)
    flagged = row.auto is None if ticks.score is None else mark.again
    if mark.again != row.again:
        row = replace(row, earlier=EarlierMark(ticks.score, rubric.out_of) if mark.again else None)
    return replace(row, manual=ticks.score, comment=ticks.comment, flagged=flagged, ticks=ticks)


def under_rubric(row: GradeRow, rubric: Rubric) -> GradeRow:
    """Rescore a row by the rubric, but keep a score or comment that was set in formgrader."""
    new = _ticks(MarkerChoice(row.ticks.items, row.ticks.points, row.ticks.note), rubric)
    if row.score_is_ours and not (row.again and new.score is None):
        flagged = row.auto is None if new.score is None else row.again
        ticks = replace(row.ticks, score=new.score)
        row = replace(row, manual=new.score, flagged=flagged, ticks=ticks)
    if row.comment_is_ours:
        row = replace(row, comment=new.comment, ticks=replace(row.ticks, comment=new.comment))
    return row


def _ticks(mark: MarkerChoice, rubric: Rubric) -> Ticks:
    score = rubric.score(mark.items) if mark.points is None else mark.points
    explained = "" if mark == NO_RESPONSE else rubric.explain(mark.items, score)
    comment = "\n\n".join(filter(None, [explained, mark.note.strip()]))
    return Ticks(mark.items, mark.points, mark.note, score, comment or None)
