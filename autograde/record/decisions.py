"""How people settled holds. A decision stands until the work changes."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from nbgrader.api import Gradebook
from sqlalchemy import delete, insert, select

from ..model.holds import Action, Hold, name_id
from .basis import Basis, load_bases, load_grades, save_bases, save_grades
from .tables import decisions, gradings


@dataclass(frozen=True)
class Decision:
    hold: Hold
    action: Action  # ACCEPT or USE_ID
    content: str  # the digest of the work that it is about
    made_by: str
    made_at: datetime  # in UTC

    def __str__(self) -> str:
        outcome = "let it stand"
        if self.action == Action.USE_ID:
            outcome = f"had it marked against {name_id(self.hold.other_id or '')}"
        return f"{self.hold.reason} {self.made_by} {outcome} on {self.made_at:%Y-%m-%d}."


def standing(made: list[Decision], content: str) -> list[Decision]:
    return [decision for decision in made if decision.content == content]


def chosen_id(made: list[Decision]) -> str | None:
    """That the work is to be marked against, by the latest decision."""
    ids = [decision.hold.other_id for decision in made if decision.action == Action.USE_ID]
    return ids[-1] if ids else None


def load_decisions(gradebook: Gradebook, assignment: str) -> dict[str, list[Decision]]:
    """By student, oldest first."""
    found = defaultdict(list)
    query = decisions.select().filter_by(assignment=assignment).order_by(decisions.c.made_at)
    for row in gradebook.db.execute(query):
        hold, action = Hold.from_json(row.hold), Action(row.action)
        found[row.student].append(Decision(hold, action, row.content, row.made_by, row.made_at))
    return found


def decide(
    gradebook: Gradebook, assignment: str, student: str, hold: Hold, action: Action, by: str
) -> None:
    """After USE_ID, the work is not graded until `rsq grade` has run again."""
    theirs = {"assignment": assignment, "student": student}
    content = gradebook.db.scalar(select(gradings.c.content).filter_by(**theirs)) or ""
    gradebook.db.execute(delete(decisions).filter_by(**theirs, key=hold.key))
    gradebook.db.execute(
        insert(decisions).values(
            **theirs,
            key=hold.key,
            content=content,
            hold=hold.to_json(),
            action=action,
            made_by=by,
            made_at=datetime.now(UTC).replace(tzinfo=None),
        )
    )
    _set_scores(gradebook, assignment, student, hold, are_held=False)


def reopen(gradebook: Gradebook, assignment: str, student: str, hold: Hold) -> None:
    """Take a decision back."""
    theirs = {"assignment": assignment, "student": student}
    gradebook.db.execute(delete(decisions).filter_by(**theirs, key=hold.key))
    _set_scores(gradebook, assignment, student, hold, are_held=True)


def _set_scores(
    gradebook: Gradebook, assignment: str, student: str, hold: Hold, are_held: bool
) -> None:
    """Grading leaves a test that it holds with no score, so that nbgrader shows it as unmarked."""
    stored = select(gradings.c.holds).filter_by(assignment=assignment, student=student)
    if hold.key not in (Hold.from_json(each).key for each in gradebook.db.scalar(stored) or []):
        return
    grades = load_grades(gradebook, assignment, [student])
    bases = load_bases(gradebook, assignment, student=student)
    for key, grade in grades[student].items():
        if key in hold.tests and grade.manual is None:
            grade.auto = None if are_held else hold.tests[key]
            grade.flagged = grade.auto is None
            if basis := bases[student].get(key):
                bases[student][key] = Basis.of(grade.auto, basis.out_of, basis.work)
    save_grades(gradebook, assignment, grades)
    save_bases(gradebook, assignment, bases)
