"""What `rsq grade` says when it has finished."""

from collections import Counter
from statistics import mean

from ..assignment import Assignment
from ..printing import section
from ..record.results import Status
from ..record.writer import Change
from .whole_class import Grading

MOST_LISTED = 15  # of repairs and flags; the report and the export have them all


def summarise(assignment: Assignment, grading: Grading, seconds: float) -> list[str]:
    results, name = grading.results, assignment.name
    count = len(grading.graded)
    lines = [f"{name}: graded {count} submission{'s' * (count != 1)} in {seconds:.1f} s."]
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
    fresh = [result for result in results if result.student in now]
    lines += section("Marks that changed", [_describe(change) for change in grading.changes])
    doubts = [f"{r.student}: {doubt}" for r in fresh for doubt in r.doubts]
    lines += section("Marks to check", grading.doubts + doubts)
    repairs = [f"{r.student}: {' '.join(r.repairs)}" for r in fresh if r.repairs]
    lines += section("Repaired", _first_few(repairs))
    flags = [f"{r.student}: {' '.join(r.flags)}" for r in fresh if r.flags]
    lines += section("Ids to check", _first_few(flags))
    problems = [f"{r.student}: {r.problem}" for r in results if r.problem]
    lines += section("Needs a person, and has no mark", problems)

    lines.append("")
    if problems:
        folder = assignment.course.submitted("ID", name)
        lines.append(f"Mend those in {folder}, then run: rsq grade {name}")
    if statuses[Status.AWAITING_HAND_MARKS]:
        lines.append(f"Mark the written answers with: rsq review {name}")
    lines.append(f"Write the marks to a file with: rsq export {name} --output marks.csv")
    return lines


def _describe(change: Change) -> str:
    before = "new" if change.before is None else f"{change.before:g}"
    return f"{change.student}: {change.cell} {before} -> {change.after:g}"


def _first_few(items: list[str]) -> list[str]:
    more = len(items) - MOST_LISTED
    return items[:MOST_LISTED] + [f"and {more} more, listed by rsq report"] * (more > 0)
