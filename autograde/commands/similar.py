from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from ..model.course import Course
from ..pages.document import similar_page_path
from ..pages.wording import counted
from ..record.assignments import load_assignment
from ..record.outputs import Output
from ..similar.page import page, table
from ..similar.pairs import ClassComparison, compare
from ..similar.passages import SMALLEST_CLASS
from ..support.errors import CannotRun
from .printing import section, show

MOST_PRINTED = 10
FORMS = {".html": page, ".htm": page, ".csv": table}


def main(arguments: Namespace) -> int:
    course, name = Course(arguments.course), arguments.assignment
    assignment = load_assignment(course, name)
    path = arguments.output or similar_page_path(assignment)
    if not (form := FORMS.get(path.suffix.lower())):
        raise CannotRun("Give --output a file that ends .html for a page, or .csv for a table.")
    if not course.students_who_submitted(name):
        raise CannotRun(f"Nothing is handed in for {name}. Run: rsq collect {name} DOWNLOAD")
    output = Output(course, "similar", path)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        comparison = compare(assignment, partial(pool.map, chunksize=50))
    output.write(form(assignment, comparison))
    show(
        [
            *_summary(name, comparison),
            "",
            f"Wrote {path}. It names students, so it is for the teaching team only.",
        ]
    )
    return 0


def _summary(name: str, comparison: ClassComparison) -> list[str]:
    works, pairs = comparison.works, comparison.pairs
    found = counted(len(pairs), "pair") if pairs else "no pair"
    lines = [
        f"{name}: {found} worth a look, among {counted(comparison.submissions, 'submission')}."
    ]
    if pairs and comparison.submissions < SMALLEST_CLASS:
        lines.append("So few cannot show which answers are common, so read the pairs with care.")
    first = [f"{works[p.one].student} and {works[p.other].student}" for p in pairs[:MOST_PRINTED]]
    unread = [f"{student}: {why}" for student, why in comparison.unread.items()]
    return [*lines, *section("Most alike", first), *section("Not compared", unread)]
