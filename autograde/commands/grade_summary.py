"""What `rsq grade` says when it has finished."""

from collections import Counter
from statistics import mean

from ..grade.class_grading import Grading
from ..model.assignment import Assignment
from ..pages.wording import counted
from ..record.class_results import Status
from ..record.writer import Change
from .held import held_section
from .printing import section

MOST_LISTED = 15  # notes are cut at this many; the report and the export have them all


def summarise(assignment: Assignment, grading: Grading, seconds: float) -> list[str]:
    results, name = grading.results, assignment.name
    count = len(grading.graded)
    lines = [f"{name}: graded {counted(count, 'submission')} in {seconds:.1f} s."]
    if not count:
        lines = [f"{name}: nothing has changed since it was last graded."]
    statuses = Counter(result.status for result in results)
    lines += [f"{statuses[status]:6} {status}" for status in Status if statuses[status]]
    if marks := [result.subtotal for result in results if result.marks]:
        lines.append(
            f"Marks so far, out of {sum(assignment.points.values()):g}: "
            f"mean {mean(marks):.1f}, lowest {min(marks):g}, highest {max(marks):g}."
        )

    now = set(grading.graded)
    notes = [f"{r.student}: {' '.join(r.notes)}" for r in results if r.notes and r.student in now]
    if notes[MOST_LISTED:]:
        notes[MOST_LISTED:] = [f"and {len(notes) - MOST_LISTED} more, listed by rsq report"]
    lines += section("Marks that changed", [_describe(change) for change in grading.changes])
    lines += section("Notes", grading.notes + notes)
    lines += [*held_section(results), ""]
    if statuses[Status.NEEDS_A_PERSON]:
        lines.append(f"Settle what is held with: rsq review {name}")
    if statuses[Status.AWAITING_HAND_MARKS]:
        lines.append(f"Mark the written answers with: rsq review {name}")
    lines.append(f"Write the marks to a file with: rsq export {name} --output marks.csv")
    return lines


def _describe(change: Change) -> str:
    before = "new" if change.before is None else f"{change.before:g}"
    return f"{change.student}: {change.cell} {before} -> {change.after:g}"
