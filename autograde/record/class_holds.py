"""The holds that only a look at the whole class can find."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ..judge.ids import Claim, IdEvidence, id_holds
from ..model.assignment import Assignment
from ..model.holds import Cause, CellKey, Hold, name_id
from .receipts import Receipt, partners, renamed_holds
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
    """By student. `rows` is what grading stored of each."""
    yield from _unpassable(assignment, [r for r in results if r.was_run], rows, trial)
    yield from _same_but_for_case(results)
    yield from renamed_holds(assignment, results, receipts)
    claims = list(_claims(results, rows, receipts))
    held = dict(id_holds(claims, trial.student_id, trial.right))
    yield from held.items()
    for result, claim in zip(results, claims, strict=True):
        if result.id_used is not None and result.student not in held and not claim.is_own:
            result.notes.append(f"The work was done with {name_id(result.id_used)}.")


def _unpassable(
    assignment: Assignment, results: list[Result], rows: dict[str, Any], trial: Trial
) -> Iterator[tuple[str, Hold]]:
    """One pass, by the solutions or by any student, shows that a test can be passed."""
    for key in [*trial.failed, *trial.untried]:
        scores = {r.student: r.marks[key] for r in results if key in r.marks and r.student in rows}
        automatic = {s: mark.score for s, mark in scores.items() if not mark.by_hand}
        if key not in assignment.points or assignment.points[key] in automatic.values():
            continue
        attempts = [s for s in scores if list(key) not in rows[s].blank]
        if key in trial.failed or len(attempts) >= FEWEST_TO_DOUBT:
            for student in attempts:
                if automatic.get(student) is not None:
                    yield student, _nobody_passes(assignment, key, automatic[student])


def _nobody_passes(assignment: Assignment, key: CellKey, score: float | None) -> Hold:
    return Hold(
        Cause.TEST,
        "Nobody passes this test, not even your own solution.",
        f"Mend it and run rsq release {assignment.name}, or settle it in rsq review.",
        {key: score},
    )


def _same_but_for_case(results: list[Result]) -> Iterator[tuple[str, Hold]]:
    spellings = defaultdict(list)
    for result in results:
        spellings[result.student.casefold()].append(result.student)
    for students in spellings.values():
        reason = f"The ids {' and '.join(students)} differ only in letter case."
        next_step = "If they are one student, keep one folder in submitted/, under the right id."
        for student in students if students[1:] else ():
            yield student, Hold(Cause.NAME, reason, next_step)


def _claims(
    results: list[Result], rows: dict[str, Any], receipts: dict[str, Receipt]
) -> Iterator[Claim]:
    groups = partners(receipts)
    for result in results:
        student, row = result.student, rows.get(result.student)
        names = [result.email, result.lms_id, f"{result.first_name} {result.last_name}"]
        # An id that a person has chosen needs no second look.
        stored = row.id_evidence if row and row.id_chosen is None else None
        evidence = None if stored is None else IdEvidence(**stored)
        yield Claim(student, names, groups.get(student, ()), result.id_used, evidence)
