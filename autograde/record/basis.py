"""What each mark was given for. A mark counts while that is still so, whichever tool wrote last.

Grading notes a `Basis` for each question. A hand mark is for that basis, whether it was given in
rsq or in formgrader. If the basis then changes, the mark goes back for review, and an
`EarlierMark` keeps what it was for.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from nbgrader.api import Grade, Gradebook, SubmittedAssignment
from sqlalchemy import bindparam, select, update

from ..model.assignment import Assignment
from ..model.holds import CellKey
from ..model.marked_work import is_same_work
from .rows import rows_of, update_rows
from .store import Store
from .tables import earlier_marks, gradings


class Basis(NamedTuple):
    """One student's answer to one question, as it was last graded. It is stored in this order."""

    credit: float | None  # the automatic mark, as a share of the points
    out_of: float
    work: str = ""  # the digest of the answer; empty if it is not known

    @classmethod
    def of(cls, score: float | None, out_of: float, work: str = "") -> "Basis":
        return cls(score / out_of if out_of and score is not None else None, out_of, work)

    @property
    def score(self) -> float | None:
        return None if self.credit is None else round(self.credit * self.out_of, 9)


Bases = dict[CellKey, Basis]


@dataclass(frozen=True)
class EarlierMark:
    """A hand mark that awaits review, or is set aside while its question is dropped."""

    score: float | None
    out_of: float
    work: str = ""
    extra: float | None = None  # credit that is set aside

    def fits(self, basis: Basis) -> bool:
        return self.out_of == basis.out_of and is_same_work(self.work, basis.work)


EARLIER_MARKS = Store(earlier_marks, EarlierMark)


@dataclass(slots=True)
class StoredGrade:
    """A row of nbgrader's table of grades."""

    id: str
    auto: float | None
    manual: float | None
    extra: float | None
    flagged: bool  # needs_manual_grade
    earlier: EarlierMark | None

    def given_for(self, basis: Basis) -> EarlierMark:
        """Return the work and points that the hand mark was given for.

        Stock nbgrader flags every hand mark that it meets, so a flag without an earlier mark says
        nothing about the work.
        """
        if not (self.flagged and self.earlier):
            return EarlierMark(self.manual, basis.out_of, basis.work)
        if self.earlier.score == self.manual:
            return self.earlier
        return EarlierMark(self.manual, basis.out_of)

    def review(self, before: Basis, now: Basis) -> None:
        """Flag a hand mark unless it was given for `now`."""
        if self.manual is None:
            self.flagged = self.auto is None
        elif not (now.out_of or self.manual):
            self.flagged = False
        else:
            given = self.given_for(before)
            self.flagged = not given.fits(now)
            self.earlier = given if self.flagged else None

    def change_points(self, basis: Basis, points: float) -> None:
        """Flag a hand mark for new points. At 0 points, set it and any extra credit aside."""
        if not basis.out_of and self.earlier and not self.manual:
            self.manual, self.extra = self.earlier.score, self.extra or self.earlier.extra
            self.flagged = self.manual is not None or self.auto is None
        if self.manual is not None or self.extra:
            self.earlier = replace(self.given_for(basis), extra=self.extra)
        else:
            self.earlier = None
        if self.manual is not None:
            self.manual, self.flagged = (self.manual, True) if points else (0, False)
        if not points:
            self.extra = None

    def agrees_with(self, basis: Basis, points: float) -> bool:
        """Say whether the grade is as grading would leave it, for this basis and these points."""
        if basis.out_of != points:
            return False
        is_flagged = self.flagged and self.manual is not None and (points or self.manual)
        if is_flagged and (self.earlier is None or self.given_for(basis).fits(basis)):
            return False
        if not points:
            return True
        if self.auto is None or basis.credit is None:
            return self.auto is basis.credit
        return math.isclose(self.auto, basis.credit * points, abs_tol=1e-8)


Grades = dict[CellKey, StoredGrade]


def has_marks(grades: Grades) -> bool:
    return any(grade.auto is not None or grade.manual is not None for grade in grades.values())


def load_grades(
    gradebook: Gradebook, assignment: str, only: Collection[str] | None = None
) -> dict[str, Grades]:
    """Return the grades by student."""
    earlier = EARLIER_MARKS.under(gradebook, assignment)
    columns = (Grade.auto_score, Grade.manual_score, Grade.extra_credit, Grade.needs_manual_grade)
    query = rows_of(Grade, assignment, Grade.id, *columns)
    if only is not None:
        query = query.where(SubmittedAssignment.student_id.in_(only))
    found: dict[str, Grades] = defaultdict(dict)
    keys: dict[CellKey, CellKey] = {}  # one copy of each, for a large class
    for student, notebook, cell, row, auto, manual, extra, flagged in gradebook.db.execute(query):
        key = keys.setdefault((notebook, cell), (notebook, cell))
        before = earlier.get((student, notebook, cell))
        found[student][key] = StoredGrade(row, auto, manual, extra, flagged, before)
    return found


def save_grades(gradebook: Gradebook, assignment: str, grades: Mapping[str, Grades]) -> None:
    each = {(s, *key): grade for s, theirs in grades.items() for key, grade in theirs.items()}
    values = [
        {
            "row": grade.id,
            "auto_score": grade.auto,
            "manual_score": grade.manual,
            "extra_credit": grade.extra,
            "needs_manual_grade": grade.flagged,
        }
        for grade in each.values()
    ]
    update_rows(gradebook, Grade, values)
    stored = EARLIER_MARKS.under(gradebook, assignment)
    changed = {(assignment, *k): g.earlier for k, g in each.items() if g.earlier != stored.get(k)}
    EARLIER_MARKS.put(gradebook, changed)


def bases_from_json(stored: list[list[Any]]) -> Bases:
    return {(notebook, cell): Basis(*basis) for notebook, cell, *basis in stored}


def bases_to_json(bases: Bases) -> list[list[Any]]:
    return [[*key, *basis] for key, basis in bases.items()]


def load_bases(gradebook: Gradebook, assignment: str, **equal: str) -> dict[str, Bases]:
    query = select(gradings.c.student, gradings.c.bases).filter_by(assignment=assignment, **equal)
    return {student: bases_from_json(stored) for student, stored in gradebook.db.execute(query)}


def save_bases(gradebook: Gradebook, assignment: str, bases: Mapping[str, Bases]) -> None:
    change = update(gradings).filter_by(assignment=assignment, student=bindparam("whose"))
    if rows := [{"whose": s, "bases": bases_to_json(theirs)} for s, theirs in bases.items()]:
        gradebook.db.execute(change, rows)


def adopt(grades: Grades, points: Mapping[CellKey, float], work: Mapping[CellKey, str]) -> Bases:
    """Make bases for marks that have none. A mark that awaits review goes on doing so."""
    bases = {}
    for key in grades.keys() & points.keys():
        grade = grades[key]
        bases[key] = Basis.of(grade.auto, points[key], work.get(key, ""))
        if grade.manual is not None and grade.flagged and not grade.earlier:
            grade.earlier = EarlierMark(grade.manual, points[key])
    return bases


def follow_points(gradebook: Gradebook, assignment: Assignment) -> None:
    """Bring the marks into line with the questions' points.

    Work that has left submitted/ cannot be graded again, so its automatic marks keep their share of
    the points.
    """
    name, points = assignment.name, assignment.points
    handed_in = set(assignment.course.students_who_submitted(name))
    bases = {
        student: theirs
        for student, theirs in load_bases(gradebook, name).items()
        if student not in handed_in or {key: b.out_of for key, b in theirs.items()} != points
    }
    if not bases:
        return
    grades = load_grades(gradebook, name, bases)
    for student, theirs in bases.items():
        before = {key: theirs.get(key, Basis(None, out_of)) for key, out_of in points.items()}
        bases[student] = now = {key: before[key]._replace(out_of=points[key]) for key in points}
        for key, grade in grades[student].items():
            if before[key].out_of != points[key]:
                grade.change_points(before[key], points[key])
            if student not in handed_in:
                grade.auto = now[key].score if points[key] else grade.auto and 0
                if grade.flagged or grade.manual is None:
                    grade.review(now[key], now[key])
    save_grades(gradebook, name, grades)
    save_bases(gradebook, name, bases)
