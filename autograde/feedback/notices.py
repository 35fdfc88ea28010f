"""What a page says of the submission as a whole, in words that name and accuse nobody."""

import re
from collections.abc import Iterable

from ..model.assignment import Assignment
from ..model.handout import Handout
from ..model.holds import Cause, Hold
from ..pages.wording import duration

LOOK_FOR_A_LOOP = "Look for a loop that never ends, or for a much slower method than is needed."


def notes_on(assignment: Assignment, handout: Handout, notes: Iterable[str]) -> list[str]:
    """Leave out the notes about another notebook, which is the last one that a note names."""
    names = "|".join(re.escape(each.file_name) for each in assignment.handouts)
    named = re.compile(rf"(?<!\S)({names})(?=[.,:]?(?: |$))")
    own = (note for note in notes if named.findall(note)[-1:] in ([], [handout.file_name]))
    return [note.removeprefix(f"{handout.file_name}: ") for note in own]


def holds_on(assignment: Assignment, handout: Handout, holds: Iterable[Hold]) -> list[str]:
    """Say what has to be checked, and where if that is in another notebook."""
    said = []
    for hold in holds:
        notebooks = dict.fromkeys(f"{notebook}.ipynb" for notebook, _ in hold.tests)
        said.append(hold.for_the_student)
        if notebooks and handout.file_name not in notebooks:
            said[-1] += f" That is in {' and '.join(notebooks)}."
        if hold.cause == Cause.UNGRADABLE and "notebook_seconds" in hold.reason:
            limit = duration(assignment.course.limits.notebook_seconds)
            said[-1] += f" It was still running after {limit}, the limit for a notebook."
    return list(dict.fromkeys(said))


def time_out(assignment: Assignment) -> str:
    seconds = assignment.course.limits.cell_seconds
    when = f"after {duration(seconds)}, the limit for one cell" if seconds else "at the time limit"
    return f"Your code was still running {when}, so it was stopped. {LOOK_FOR_A_LOOP}"
