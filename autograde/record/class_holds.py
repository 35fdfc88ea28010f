"""The holds that only a look at the whole class can find."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ..judge.ids import Claim, IdEvidence, id_holds
from ..model.assignment import Assignment
from ..model.holds import Cause, CellKey, Hold, name_id
from .receipts import Receipt, partners
from .result import Result
from .trials import Trial

# With no working solution, it takes this many failed attempts to put a test in doubt.
FEWEST_TO_DOUBT = 3


def class_holds(
    assignment: Assignment,
    results: list[Result],
    rows: dict[str, Any],
    trial: Trial,
    receipts: dict[str, Receipt],
) -> Iterator[tuple[str, Hold]]:
    """Yield each hold with its student. `rows` has what grading stored for each student."""
    yield from _unpassable(assignment, [r for r in results if r.was_run], rows, trial)
    yield from _same_but_for_case(results)
    yield from _renamed_files(assignment, results, receipts)
    claims = list(_claims(results, rows, receipts))
    held = dict(id_holds(claims, trial.student_id, trial.right))
    yield from held.items()
    for result, claim in zip(results, claims, strict=True):
        if result.id_used is not None and result.student not in held and not claim.is_own:
            result.notes.append(f"The work was done with {name_id(result.id_used)}.")


def _unpassable(
    assignment: Assignment, results: list[Result], rows: dict[str, Any], trial: Trial
) -> Iterator[tuple[str, Hold]]:
    for key in [*trial.failed, *trial.untried]:
        marks = {r.student: r.marks[key] for r in results if key in r.marks and r.student in rows}
        attempts = {
            student: None if mark.by_hand else mark.score
            for student, mark in marks.items()
            if list(key) not in rows[student].blank
        }
        if attempts:
            yield from nobody_passes(assignment, trial, key, attempts)


def nobody_passes(
    assignment: Assignment, trial: Trial, test: CellKey, attempts: dict[str, float | None]
) -> Iterator[tuple[str, Hold]]:
    """Hold each automatic score, unless somebody has shown that the test can be passed."""
    is_doubted = test in trial.failed or (
        test in trial.untried and len(attempts) >= FEWEST_TO_DOUBT
    )
    if is_doubted and assignment.points[test] not in attempts.values():
        reason = "Nobody passes this test, not even your own solution."
        next_step = f"Fix it and run rsq release {assignment.name}, or settle it in rsq review."
        for student, score in attempts.items():
            if score is not None:
                yield student, Hold(Cause.TEST, reason, next_step, {test: score})


def _same_but_for_case(results: list[Result]) -> Iterator[tuple[str, Hold]]:
    spellings = defaultdict(list)
    for result in results:
        spellings[result.student.casefold()].append(result.student)
    for students in spellings.values():
        reason = f"The ids {' and '.join(students)} differ only in letter case."
        next_step = "If they are one student, keep one folder in submitted/, under the right id."
        for student in students if students[1:] else ():
            yield student, Hold(Cause.NAME, reason, next_step)


def _renamed_files(
    assignment: Assignment, results: list[Result], receipts: dict[str, Receipt]
) -> Iterator[tuple[str, Hold]]:
    """Hold the marks that a student may have lost because collecting renamed one of their files."""
    for result in results:
        if (receipt := receipts.get(result.student)) and receipt.renamed:
            scores = {k: result.marks[k].score for k in assignment.tests if k in result.marks}
            if lost := {k: score for k, score in scores.items() if score != assignment.points[k]}:
                reason = f"The work uses {', '.join(receipt.renamed)}, which had to be renamed."
                next_step = "Fix the name in submitted/ and grade again, or use rsq review."
                yield result.student, Hold(Cause.MACHINE, reason, next_step, lost)


def _claims(
    results: list[Result], rows: dict[str, Any], receipts: dict[str, Receipt]
) -> Iterator[Claim]:
    groups = partners(receipts)
    for result in results:
        student, row = result.student, rows.get(result.student)
        # An id that a person has chosen needs no second look.
        stored = row.id_evidence if row and row.id_chosen is None else None
        evidence = None if stored is None else IdEvidence(**stored)
        yield Claim(student, result.other_names, groups.get(student, ()), result.id_used, evidence)
