"""Reproduces the figures in docs/performance.md. It needs Linux, and an otherwise idle machine."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from . import numerics
from .classes import ASSERT_STYLE, HEAVY, SHIPPED, make_course, students_of
from .commands import time_a_week, time_once_a_course, time_review
from .grading import SMALL_CLASS, Row, compare
from .measure import Measured, measure, print_header, print_row

PARTS = ["assignments", "course", "numerics"]
ASSIGNMENTS = [*SHIPPED, *ASSERT_STYLE]
REVIEWED = "ps2_r_squared"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--assignments", nargs="+", choices=ASSIGNMENTS, default=ASSIGNMENTS)
    parser.add_argument("--students", type=int, default=300, help="default: 300")
    parser.add_argument("--stock-students", type=int, help="default: 40, or 12 if heavy")
    arguments = parser.parse_args()

    tables: dict[str, list[Row]] = defaultdict(list)
    for name in arguments.assignments if "assignments" in arguments.only else ():
        students = arguments.students
        sample = arguments.stock_students or (12 if name in HEAVY else 40)
        with TemporaryDirectory() as folder:
            for title, row in time_assignment(Path(folder, "simulated"), name, students, sample):
                tables[title].append({"Assignment": f"`{name}`"} | row)
                print(title, name, row, file=sys.stderr)  # the tables are a long time coming
    if "course" in arguments.only:
        with TemporaryDirectory() as folder:
            tables["Once for a course, in seconds"] = [seconds(time_once_a_course(Path(folder)))]
    for title, rows in tables.items():
        print(f"\n## {title}")
        print_header(*rows[0])
        for row in rows:
            print_row(*row.values())
    if "numerics" in arguments.only:
        print("\n## In a notebook\n")
        numerics.main()


def time_assignment(course: Path, name: str, count: int, sample: int) -> Iterator[tuple[str, Row]]:
    make_course(course, name)
    preparing = {
        "release": measure(course, "rsq", "release", name),
        "simulate": measure(course, "rsq", "simulate", name, "--students", count),
    }
    yield "Before hand-in, in seconds", seconds(preparing)
    gradings = {}
    for size in sorted({min(SMALL_CLASS, count), count}):
        graded, timed = time_a_week(course, name, students_of(course)[:size])
        gradings[size] = timed["grade"]
        yield "After hand-in, in seconds", {"Students": str(size)} | seconds(timed)
    yield from compare(course, name, graded, gradings[count], sample)
    if count > SMALL_CLASS:
        more = gradings[count].parent_seconds - gradings[SMALL_CLASS].parent_seconds
        yield (
            "The one writer",
            {"For a submission": f"{1000 * more / (count - SMALL_CLASS):.1f} ms"},
        )
    if name == REVIEWED:
        yield "Review", time_review(graded, name)


def seconds(timed: dict[str, Measured]) -> Row:
    return {command: f"{run.seconds:.1f}" for command, run in timed.items()}


if __name__ == "__main__":
    main()
