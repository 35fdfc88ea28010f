"""What the instructor's own solutions last showed about an assignment."""

from dataclasses import dataclass, field

from nbgrader.api import Gradebook

from ..judge.fit import Clues
from ..model.holds import CellKey
from .tables import get_setting, set_setting


@dataclass(frozen=True)
class Trial:
    """Its fields are stored by name."""

    version: str = ""  # of the assignment, its solutions and the environment
    failed: list[CellKey] = field(default_factory=list)  # by a solution that ran to its end
    untried: list[CellKey] = field(default_factory=list)  # its solution is blank, or stops
    notes: list[str] = field(default_factory=list)
    student_id: str | None = None  # that the solutions are done with
    right: dict[str, Clues] = field(default_factory=dict)  # for that id, and a blank one
    needs_plain_shell: bool = False  # the fast one failed, or gave the solutions other results


def load_trial(gradebook: Gradebook, assignment: str) -> Trial:
    stored = get_setting(gradebook, assignment, "trial") or {}
    stored.pop("harmless", None)  # which format 2 has
    keys = {name: list(map(tuple, stored.get(name, ()))) for name in ("failed", "untried")}
    return Trial(**stored | keys)


def save_trial(gradebook: Gradebook, assignment: str, trial: Trial) -> None:
    """The caller commits."""
    set_setting(gradebook, assignment, "trial", vars(trial))
