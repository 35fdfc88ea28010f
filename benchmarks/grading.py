"""`rsq grade` beside `nbgrader autograde`, on the same class and with the same marks."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tests.courses import stored

from .classes import HEAVY, copy_with, students_of
from .measure import Measured, measure
from .stock import Stock, sample_stock

Row = dict[str, str]  # figures, by their headings

ON_LAPTOPS = ("ps2_r_squared", "ps3_proof")
LAPTOP_STUDENTS = 30
SMALL_CLASS = 20
BARE_SAMPLE = 20
LATE_TRIES = 3


def compare(
    simulated: Path, name: str, course: Path, run: Measured, sample: int
) -> Iterator[tuple[str, Row]]:
    """Rows, each with its table's title. In `run`, rsq graded the same class in `course`."""
    students = students_of(simulated)

    def grade_afresh(copy: str) -> float:
        if name in HEAVY:  # for want of time
            return run.seconds
        return measure(copy_with(simulated, copy, students), "rsq", "grade", name).seconds

    before = grade_afresh("before")  # and after, since a machine's speed drifts
    count, stock = len(students), sample_stock(simulated, name, sample)
    marks, seconds = stored(course), (before + grade_afresh("after")) / 2
    _require_same(marks, stock.course)
    row = {
        "Stock": f"{_ms(stock.seconds(count) / count)} ± {stock.margin / stock.each:.0%}",
        "rsq": _ms(seconds / count),
        "Ratio": _ratio(stock, count, seconds),
        "At stock's median": f"{stock.typical * count / seconds:.1f}x",
        "Peak memory": f"{run.peak_mb:.0f} MB",
    }
    yield "Grading", row
    yield "A small class", _small_class(simulated, name, stock)
    if name in HEAVY:
        alone = copy_with(simulated, "one core", students)
        one_core = measure(alone, "rsq", "grade", name, one_core=True).seconds
        _require_same(marks, alone)
        graded = sorted((course / "autograded").glob("*/*"))[:BARE_SAMPLE]
        bare = float(subprocess.check_output([sys.executable, "-m", "benchmarks.bare", *graded]))
        row = {
            "Bare cells": _ms(bare),
            "rsq": _ms(seconds / count),
            "rsq, one core": _ms(one_core / count),
        }
        yield "Heavy notebooks", row | _one_late(course, stock, name)
    if name in ON_LAPTOPS:
        few = students[:LAPTOP_STUDENTS]
        laptop = copy_with(simulated, "laptop", few)
        fresh = measure(laptop, "rsq", "grade", name, "--no-sandbox", RSQ_NO_FORK="1").seconds
        _require_same(marks, laptop)
        row = {"rsq": _ms(fresh / len(few)), "Ratio": _ratio(stock, len(few), fresh)}
        yield "Fresh processes", {"Students": str(len(few))} | row


def _small_class(simulated: Path, name: str, stock: Stock) -> Row:
    """Here starting up weighs most. Each figure is the median of a few runs."""
    few = students_of(simulated)[:SMALL_CLASS]
    copies = [copy_with(simulated, f"small {n}", few) for n in range(LATE_TRIES)]
    runs = [measure(copy, "rsq", "grade", name) for copy in copies]
    seconds, theirs = median(run.seconds for run in runs), stock.seconds(len(few))
    used = median(run.processor_seconds for run in runs)
    return {
        "Students": str(len(few)),
        "rsq": f"{seconds:.1f} s",
        "Ratio": f"{theirs / seconds:.1f}x",
        "rsq's processor time": f"{used:.1f} s",
        "Its ratio": f"{theirs * stock.processor_share / used:.1f}x",
    }


def _one_late(course: Path, stock: Stock, name: str) -> Row:
    """The two take turns, with a student whose work has changed since the class was graded."""
    ours, theirs = [], []
    for student in students_of(stock.course)[:LATE_TRIES]:
        (course / "submitted" / student / name / "note.txt").write_text("Sorry, here it is again.")
        ours.append(measure(course, "rsq", "grade", name).seconds)
        again = ("autograde", name, "--student", student, "--force")
        theirs.append(measure(stock.course, "nbgrader", *again).seconds)
    return {
        "One late: stock": f"{median(theirs):.1f} s",
        "One late: rsq": f"{median(ours):.1f} s",
        "Of stock's time": f"{median(ours) / median(theirs):.2f}",
    }


def _require_same(marks: dict[str, dict[str, float]], course: Path) -> None:
    theirs = stored(course)
    if sorted(theirs) != students_of(course) or any(marks[s] != theirs[s] for s in theirs):
        raise SystemExit(f"The marks in {course} differ.")


def _ratio(stock: Stock, students: int, seconds: float) -> str:
    return f"{stock.seconds(students) / seconds:.1f}x ± {students * stock.margin / seconds:.1f}"


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"
