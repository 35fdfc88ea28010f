"""Each question's entry in results.json. Gradescope needs a score, so a held mark shows as 0."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rsq_helpers.marking import Outcome

from ..grade.marking import JudgedWork
from ..model.assignment import Assignment
from ..model.holds import CellKey, Hold
from ..record.class_holds import nobody_passes
from ..record.trials import Trial


def unpassable(assignment: Assignment, marked: JudgedWork, trial: Trial) -> Iterator[Hold]:
    """Hold each test that nobody passes, taking this one submission for the whole class."""
    for notebook in marked.notebooks:
        for name, verdict in notebook.verdicts.items():
            if verdict.outcome != Outcome.UNATTEMPTED:
                test, attempt = (notebook.handout.name, name), {"": notebook.scores[name]}
                for _, hold in nobody_passes(assignment, trial, test, attempt):
                    yield replace(hold, next_step="Fix it and build the zip again.")


def question_results(
    assignment: Assignment, marked: JudgedWork, holds: list[Hold]
) -> list[dict[str, Any]]:
    """Build each question's entry, without the verdict's message, which may quote the answer."""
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


def _automatic(marked: JudgedWork) -> Iterator[tuple[CellKey, tuple[float, str]]]:
    for notebook in marked.notebooks:
        for name, verdict in notebook.verdicts.items():
            words = f"{verdict.outcome.capitalize()}."
            if verdict.lesson and verdict.credit < 1:
                words += f" Reread {verdict.lesson}"
            yield (notebook.handout.name, name), (notebook.scores[name] or 0, words)
