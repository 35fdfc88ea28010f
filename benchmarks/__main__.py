"""Reproduces the figures in docs/performance.md. It needs Linux, and an otherwise idle machine."""

import argparse

from . import commands, grading, numerics
from .classes import ASSERT_STYLE, SHIPPED

PARTS = ["grading", "commands", "numerics"]
ASSIGNMENTS = [*SHIPPED, *ASSERT_STYLE]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--assignments", nargs="+", choices=ASSIGNMENTS, default=ASSIGNMENTS)
parser.add_argument("--students", type=int, default=300, help="in each class for `grading`")
parser.add_argument("--stock-students", type=int, default=20, help="of those, graded by stock too")
parser.add_argument("--sizes", nargs="+", type=int, default=[30, 300, 3000], help="for `commands`")
arguments = parser.parse_args()

if "grading" in arguments.only:
    grading.main(arguments.assignments, arguments.students, arguments.stock_students)
if "commands" in arguments.only:
    commands.main(arguments.sizes)
if "numerics" in arguments.only:
    numerics.main()
