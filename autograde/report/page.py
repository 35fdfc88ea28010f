"""Putting the report together."""

import os
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean, median
from urllib.parse import quote

from ..model.assignment import Assignment
from ..model.holds import CellKey
from ..model.questions import title_of
from ..pages.document import fill, similar_page_path
from ..pages.headings import cell_names, with_headings
from ..pages.wording import COACHS_FAULTS
from ..record.class_results import Result, Status, class_results
from ..record.gradebook import open_gradebook
from ..record.outputs import Output
from ..record.who_marked import GivenMark, given_marks
from ..record.work import GradedWork
from ..support.errors import CannotRun
from .mistakes import Mistakes
from .statistics import (
    FEWEST_TO_CORRELATE,
    Basis,
    QuestionMarks,
    has_sound_marks,
    histogram,
    marker_means,
    marks_by_question,
)

FEWEST_ATTEMPTS = 5  # fewer attempts cannot put a key in doubt
MOST_RIGHT_IF_SUSPECT = 0.15  # a key is in doubt if no more than this share of attempts pass
FREQUENT = 0.02  # the share of the class, and at least two students, that makes a mistake frequent


def write_report(assignment: Assignment, output: Output) -> list[Result]:
    """Write the report, and return the results that it describes."""
    with open_gradebook(assignment.course, to_read=True) as gradebook:
        results, work = class_results(gradebook, assignment), GradedWork(gradebook, assignment)
        given = given_marks(gradebook, assignment)
    if all(result.status in (Status.NOT_GRADED, Status.NOT_HANDED_IN) for result in results):
        name = assignment.name
        raise CannotRun(f"No work on {name} is graded as it stands. Run: rsq grade {name}")
    output.write(_page(assignment, results, work, given, output.path))
    return results


def _page(
    assignment: Assignment,
    results: list[Result],
    work: GradedWork,
    given: dict[CellKey, dict[str, GivenMark]],
    path: Path,
) -> bytes:
    marked = list(filter(has_sound_marks, results))
    basis = Basis.of(marked, assignment.points)
    handed_in = Counter(result.status for result in results)
    del handed_in[Status.NOT_HANDED_IN]
    markers = {key: marker_means(each, marked) for key, each in given.items()}
    totals, items = basis.totals(), marks_by_question(marked, assignment.points, basis)
    mistakes = Mistakes(assignment, work, marked)
    fewest = max(2, round(FREQUENT * len(marked)))
    handouts, tests = assignment.handouts, assignment.tests
    return fill(
        "report/page.html",
        assignment=assignment.name,
        title=title_of(handouts[0]) if len(handouts) == 1 else assignment.name,
        names={h.name: cell_names(h, assignment.key) for h in handouts},
        with_headings=with_headings(assignment),
        similar_page=_link(similar_page_path(assignment), path),
        has_several_notebooks=len(handouts) > 1,
        written_at=datetime.now(UTC),
        Status=Status,
        results=results,
        statuses=Counter(result.status for result in results),
        marked=len(marked),
        handed_in=handed_in.total(),
        left_out=handed_in - Counter(result.status for result in basis.results),
        markers={key: each for key, each in markers.items() if each and assignment.points[key]},
        points=assignment.points,
        basis=basis,
        totals=totals,
        mean=fmean(totals) if totals else None,
        median=median(totals) if totals else None,
        histogram=histogram(totals, basis.out_of) if totals else None,
        items=items,
        fewest_to_correlate=FEWEST_TO_CORRELATE,
        suspects=[i for i in items if i.key in tests and _nearly_all_failed(i, mistakes)],
        mistakes=mistakes,
        slips=sorted(mistakes.slips.items(), key=lambda slip: (-len(slip[1].students), slip[0])),
        fewest=fewest,
        unexplained=mistakes.unexplained(fewest),
        written=assignment.key.written_questions,
        has_key=bool(assignment.key.questions or mistakes.slips),
        coachs_faults=COACHS_FAULTS,
    )


def _link(target: Path, page: Path) -> str:
    """Return the address by which the page links to the target, or nothing if that is missing."""
    if not target.is_file():
        return ""
    if target.resolve().drive != page.resolve().drive:
        return target.resolve().as_uri()
    return quote(Path(os.path.relpath(target.resolve(), page.resolve().parent)).as_posix())


def _nearly_all_failed(item: QuestionMarks, mistakes: Mistakes) -> bool:
    """Say whether nearly every attempt failed. Blank answers say nothing about the key."""
    attempts = len(item.scores) - mistakes.blanks[item.key]
    return attempts >= FEWEST_ATTEMPTS and item.full <= MOST_RIGHT_IF_SUSPECT * attempts
