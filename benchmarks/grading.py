"""`rsq grade` beside `nbgrader autograde`, on the same class and with the same marks."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.courses import stored

from .classes import make_class
from .measure import measure, print_header, print_row

BARE_SAMPLE = 40


def main(assignments: list[str], students: int, stock_students: int) -> None:
    print_header(
        "Assignment", "Stock", "rsq", "Ratio", "rsq, one core", "Ratio", "Bare cells", "Peak memory"
    )
    for assignment in assignments:
        with TemporaryDirectory() as folder:
            compare(Path(folder), assignment, students, min(stock_students, students))


def compare(root: Path, assignment: str, students: int, stock_students: int) -> None:
    ours = root / "rsq"
    make_class(ours, assignment, students)
    alone, stock = (shutil.copytree(ours, root / name) for name in ("one core", "stock"))
    for folder in sorted((stock / "submitted").iterdir())[stock_students:]:
        shutil.rmtree(folder)

    whole = measure(ours, "rsq", "grade", assignment)
    one_core = measure(alone, "rsq", "grade", assignment, one_core=True).seconds / students
    sample = measure(stock, "nbgrader", "autograde", assignment).seconds
    # With nothing left to grade, a second run is stock's start-up, which a class pays only once.
    start_up = measure(stock, "nbgrader", "autograde", assignment).seconds
    theirs = (sample - start_up) / stock_students + start_up / students
    marks = stored(ours)
    if marks != stored(alone) or any(marks[s] != cells for s, cells in stored(stock).items()):
        raise SystemExit(f"The graders disagree on {assignment}.")

    graded = sorted((ours / "autograded").glob("*/*"))[:BARE_SAMPLE]
    bare = float(subprocess.check_output([sys.executable, "-m", "benchmarks.bare", *graded]))
    each = whole.seconds / students
    print_row(
        f"`{assignment}`",
        f"{theirs * 1000:,.0f} ms",
        f"{each * 1000:.0f} ms",
        f"{theirs / each:.0f}x",
        f"{one_core * 1000:.0f} ms",
        f"{theirs / one_core:.0f}x",
        f"{bare * 1000:.0f} ms",
        f"{whole.peak_mb:.0f} MB",
    )
