"""What `rsq grade` says when it has finished."""

from collections import Counter
from statistics import mean

from ..assignment import Assignment
from ..record.results import Status
from ..record.writer import Change
from .whole_class import Grading

MOST_LISTED = 15  # of repairs and flags; the report and the export have them all


def summarise(assignment: Assignment, grading: Grading, seconds: float) -> str:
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
    lines += _section("Marks that changed", [_describe(change) for change in grading.changes])
    doubts = [f"{r.student}: {doubt}" for r in fresh for doubt in r.doubts]
    lines += _section("Marks to check", grading.doubts + doubts)
    repairs = [f"{r.student}: {' '.join(r.repairs)}" for r in fresh if r.repairs]
    lines += _section("Repaired", repairs, MOST_LISTED)
    flags = [f"{r.student}: {' '.join(r.flags)}" for r in fresh if r.flags]
    lines += _section("Ids to check", flags, MOST_LISTED)
    problems = [f"{r.student}: {r.problem}" for r in results if r.problem]
    lines += _section("Needs a person, and has no mark", problems)

    lines.append("")
    if problems:
        folder = assignment.course.submitted("ID", name)
        lines.append(f"Mend those in {folder}, then run: rsq grade {name}")
    if statuses[Status.AWAITING_HAND_MARKS]:
        lines.append(f"Mark the written answers with: rsq review {name}")
    lines.append(f"Write the marks to a file with: rsq export {name} --output marks.csv")
    # Students chose some of this text, and a terminal would obey control characters in it.
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def _describe(change: Change) -> str:
    before = "new" if change.before is None else f"{change.before:g}"
    return f"{change.student}: {change.cell} {before} -> {change.after:g}"


def _section(title: str, items: list[str], most: int | None = None) -> list[str]:
    shown = items[:most]
    if len(items) > len(shown):
        shown.append(f"and {len(items) - len(shown)} more, listed by rsq report")
    return ["", f"{title}:", *(f"  {item}" for item in shown)] if items else []
