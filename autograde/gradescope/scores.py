"""Each question's entry in results.json. Gradescope needs a score, so a held mark shows as 0."""

from collections.abc import Iterator
from typing import Any

from rsq_helpers.marking import Outcome

from ..grade.marking import Marked
from ..model.assignment import Assignment
from ..model.holds import Cause, CellKey, Hold
from ..record.trials import Trial


def unpassable(marked: Marked, trial: Trial) -> Iterator[Hold]:
    """Attempts at a test that the solutions fail as well."""
    for notebook in marked.notebooks:
        for name, verdict in notebook.verdicts.items():
            key, score = (notebook.handout.name, name), notebook.scores[name]
            is_passed = score == notebook.handout.named[name].points
            if key in trial.failed and not is_passed and verdict.outcome != Outcome.UNATTEMPTED:
                reason = "Your own solution fails this test too."
                yield Hold(Cause.TEST, reason, "Mend it and build the zip again.", {key: score})


def question_results(
    assignment: Assignment, marked: Marked, holds: list[Hold]
) -> list[dict[str, Any]]:
    """A verdict's message is left out: it may quote a hidden input or the right answer."""
    told = dict(_automatic(marked))
    for hold in holds:
        words = f"This is not a mark yet. {hold.for_the_student} Ask your instructor."
        told |= dict.fromkeys(hold.tests or assignment.tests, (0, words))
    results = []
    for key, points in assignment.points.items():
        is_test = key in assignment.tests
        otherwise = "Not attempted." if is_test else f"Marked by hand, out of {points:g}."
        score, output = told.get(key, (0, otherwise))
        results.append(
            {
                "name": "/".join(key) if len(assignment.handouts) > 1 else key[1],
                "score": score,
                "max_score": points if is_test else 0,
                "output": output,
                # Sooner, and resubmitting would find the key. A hidden one would hide the total.
                "visibility": "after_published",
            }
        )
    return results


def _automatic(marked: Marked) -> Iterator[tuple[CellKey, tuple[float, str]]]:
    for notebook in marked.notebooks:
        for name, verdict in notebook.verdicts.items():
            words = f"{verdict.outcome.capitalize()}."
            if verdict.lesson and verdict.credit < 1:
                words += f" Reread {verdict.lesson}"
            yield (notebook.handout.name, name), (notebook.scores[name] or 0, words)
