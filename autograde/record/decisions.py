"""How people settled holds. A decision stands until the work changes."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from nbgrader.api import Gradebook
from sqlalchemy import delete, insert, select

from ..model.holds import Action, Cause, Hold, name_id
from .basis import Basis, load_bases, load_grades, save_bases, save_grades
from .tables import decisions, gradings

OUTCOMES = {
    Action.ACCEPT: "let it stand",
    Action.USE_ID: "had it marked against {}",
    Action.GIVE_FULL: "gave full marks",
    Action.GIVE_ZERO: "gave 0 to what was unmarked",
    Action.USE_TESTS: "used the tests' new marks",
    Action.KEEP_HAND_MARKS: "kept the hand marks",
    Action.MARK_BY_HAND: "marked it by hand",
}


@dataclass(frozen=True)
class Decision:
    hold: Hold
    action: Action  # ACCEPT or USE_ID, unless it is a settlements.Settlement
    content: str  # the digest of the work that it is about
    made_by: str
    made_at: datetime | None  # in UTC

    def __str__(self) -> str:
        outcome = OUTCOMES[self.action].format(name_id(self.hold.other_id or ""))
        if self.hold.cause == Cause.LATENESS:
            outcome = "counted it as on time"
        when = f" on {self.made_at:%Y-%m-%d}" if self.made_at else ""
        return f"{self.hold.matter} {self.made_by or 'A marker'} {outcome}{when}."


def standing(made: list[Decision], content: str) -> list[Decision]:
    return [decision for decision in made if decision.content == content]


def chosen_id(made: list[Decision]) -> str | None:
    """Return the id that a person last chose to have the work marked against, if any."""
    ids = [decision.hold.other_id for decision in made if decision.action == Action.USE_ID]
    return ids[-1] if ids else None


def load_decisions(gradebook: Gradebook, assignment: str) -> dict[str, list[Decision]]:
    """Return each student's decisions, oldest first."""
    found = defaultdict(list)
    query = decisions.select().filter_by(assignment=assignment).order_by(decisions.c.made_at)
    for row in gradebook.db.execute(query):
        hold, action = Hold.from_json(row.hold), Action(row.action)
        found[row.student].append(Decision(hold, action, row.content, row.made_by, row.made_at))
    return found


def content_as_graded(gradebook: Gradebook, assignment: str, student: str) -> str:
    query = select(gradings.c.content).filter_by(assignment=assignment, student=student)
    return gradebook.db.scalar(query) or ""


def decide(
    gradebook: Gradebook, assignment: str, student: str, hold: Hold, action: Action, by: str
) -> None:
    """Settle a hold. After USE_ID, the work has no marks until `rsq grade` has run again."""
    theirs = {"assignment": assignment, "student": student}
    gradebook.db.execute(delete(decisions).filter_by(**theirs, key=hold.key))
    gradebook.db.execute(
        insert(decisions).values(
            **theirs,
            key=hold.key,
            content=content_as_graded(gradebook, assignment, student),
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
    """Clear or restore the scores of a hold's tests. nbgrader shows a cleared one as unmarked."""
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
