"""What the instructor's own solutions last showed about an assignment."""

from dataclasses import dataclass, field
from typing import Any

from nbgrader.api import Gradebook

from ..judge.fit import Clues
from ..model.holds import CellKey
from .store import Store
from .tables import trials


@dataclass(frozen=True)
class Trial:
    """How the solutions fared when they were last run. Its fields are stored by name."""

    version: str = ""  # a digest of the assignment, its solutions and the environment
    failed: list[CellKey] = field(default_factory=list)  # tests that a finished solution fails
    untried: list[CellKey] = field(default_factory=list)  # their solutions are blank, or stop
    notes: list[str] = field(default_factory=list)
    student_id: str | None = None  # the id that the solutions are done with
    right: dict[str, Clues] = field(default_factory=dict)  # the answers for that id and a blank one
    needs_plain_shell: bool = False  # the fast one failed, or gave the solutions other results


def _from_stored(**stored: Any) -> Trial:
    keys: dict[str, Any] = {
        name: list(map(tuple, stored.get(name, ()))) for name in ("failed", "untried")
    }
    return Trial(**stored | keys)


TRIALS = Store(trials, _from_stored)


def load_trial(gradebook: Gradebook, assignment: str) -> Trial:
    return TRIALS.get(gradebook, assignment) or Trial()


def save_trial(gradebook: Gradebook, assignment: str, trial: Trial) -> None:
    TRIALS.put(gradebook, {(assignment,): trial})
