"""What each way of settling a hold will give, in figures. None has a late penalty taken off."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..model.assignment import Assignment
from ..model.holds import Action, Cause, CellKey, Hold
from ..pages.wording import counted, number
from ..record.class_results import Result
from ..record.hand_marks import GradeRow
from .regrading import Preview

FOR_SEVERAL = {  # the labels for several holds whose figures differ
    Action.ACCEPT: "Let each stand as it is",
    Action.USE_ID: "Mark each against the id named",
    Action.GIVE_FULL: "Give each full marks",
    Action.GIVE_ZERO: "Give 0 to whatever is unmarked",
    Action.USE_TESTS: "Use each one's new marks",
    Action.KEEP_HAND_MARKS: "Keep each one's hand marks",
}


@dataclass(frozen=True)
class Held:
    """This is one hold with all its student's marks, from which its remedies are labelled."""

    assignment: Assignment
    result: Result
    hold: Hold
    rows: dict[CellKey, GradeRow]

    def label(self, action: Action, preview: Preview | None = None) -> str:
        hold, points = self.hold, self.assignment.points
        tests = list(hold.tests or self.assignment.tests)
        match action:
            case Action.ACCEPT if hold.cause == Cause.LATENESS:
                so_far = "" if all(self._counts(key) for key in points) else " so far"
                return f"Count it as on time, with {self._of(points, self._standing)}{so_far}"
            case Action.ACCEPT if not tests:
                return "Let it stand"
            case Action.ACCEPT:
                return f"Let {self._of(tests, self._standing)} stand"
            case Action.USE_ID:
                return self._against_another_id(sum(map(self._standing, tests)), preview)
            case Action.USE_TESTS:
                return f"Use the tests' new {self._of(tests, self._automatic)}"
            case Action.KEEP_HAND_MARKS:
                return f"Keep the hand marks, {self._of(tests, self._by_hand)}"
            case Action.GIVE_FULL:
                total = self._of(tests, lambda key: self._standing_or(key, points[key]))
                return f"Give {total}"
            case Action.GIVE_ZERO if hold.cause == Cause.UNGRADABLE:
                earlier = sum(row.again for row in self.rows.values())
                kept = f", with {counted(earlier, 'earlier hand mark')}" if earlier else ""
                return f"{FOR_SEVERAL[action]}: {self._of(points, self._by_hand)}{kept}"
        return f"Give {self._of(tests, lambda key: self._standing_or(key, 0))}"

    def _against_another_id(self, now: float, preview: Preview | None) -> str:
        other = self.hold.other_id
        start = f"Mark against '{other}'" if other else "Mark against a blank id"
        if preview is None:
            return f"{start}: working out the mark…"
        if isinstance(preview, str):
            return f"{start}: the mark is not known"
        by_hand = sum(row.manual is not None and not row.again for row in self.rows.values())
        again = f", and look again at {counted(by_hand, 'hand mark')}" if by_hand else ""
        return f"{start}: {number(preview)} in place of {number(now)}{again}"

    def _of(self, keys: Iterable[CellKey], score: Callable[[CellKey], float]) -> str:
        points = {key: self.assignment.points[key] for key in keys}
        earned = sum(score(key) for key in points if points[key])
        return f"{number(earned)} of {number(sum(points.values()))}"

    def _counts(self, key: CellKey) -> bool:
        return key in self.result.marks and self.result.marks[key].score is not None

    def _by_hand(self, key: CellKey) -> float:
        row = self.rows.get(key)
        return 0 if row is None or row.manual is None else row.manual + (row.extra or 0)

    def _automatic(self, key: CellKey) -> float:
        """Return a test's automatic mark, which the hold has if the test is held."""
        held = [hold.tests.get(key) for hold in self.result.holds]
        return next(filter(None, [self.rows[key].auto, *held]), 0)

    def _standing(self, key: CellKey) -> float:
        return self._standing_or(key, self._automatic(key))

    def _standing_or(self, key: CellKey, otherwise: float) -> float:
        """Return any hand mark that counts, as it stays however the hold is settled."""
        row = self.rows[key]
        is_open = row.manual is None or row.again
        return otherwise + (row.extra or 0) if is_open else self._by_hand(key)
