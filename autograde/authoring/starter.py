"""The small working assignment that `rsq new` makes for an instructor to edit."""

import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}

SET_UP = """\
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

sys.path += [str(each / ASSIGNMENT) for each in Path.cwd().glob("*.zip")]  # for Colab
from rsq_helpers import check

days = ["Mon", "Tue", "Wed", "Thu"]
times = np.array([31, 24, 38, 22])"""
MEAN = "mean = times.mean()  ### SOLUTION"
SLOW = "slow = {day: time for day, time in zip(days, times) if time > mean}  ### SOLUTION"
SPREAD = "return np.sum((y - y.mean()) ** 2)"
TRY_SPREAD = """\
### BEGIN HIDDEN TESTS
check.hidden_inputs("spread", [np.array([3, 8, 1]), np.array([0.5, 2, 2, 7])])
### END HIDDEN TESTS
check.answer("spread", examples=[(np.array([1, 2, 3]), 2)])"""
MEANING = "Every time is the same: no square is negative, so each gap must be 0."


def starter_notebook(title: str, short_marks: bool) -> bytes:
    """Return the notebook, which uses `### SOLUTION` only if `short_marks` is set.

    Otherwise it uses nbgrader's own delimiters, for a course that does not know the short ones.
    """
    cells = [
        _prompt(
            "assignment",
            f"# {title}\n\nRun each cell in turn, and put your answers in place of each `...`. The "
            "check under an answer looks only at its form, not at whether it is right.\n\n"
            "Here are four journey times, in minutes.",
        ),
        _given("set_up", SET_UP.replace("ASSIGNMENT", repr(title))),
        _prompt("mean", "Set `mean` to the mean time, to one decimal place."),
        _answer("answer_mean", MEAN),
        _test("mean", 1, 'check.answer("mean", decimals=1)'),
        _prompt(
            "slow", "Set `slow` to a dict from each day that took longer than that to its time."
        ),
        _answer("answer_slow", SLOW),
        _test("slow", 1, 'check.answer("slow")'),
        _prompt("spread", "Complete `spread`, to add up the squared gaps from an array's mean."),
        _answer("answer_spread", f"def spread(y):\n{_hidden('    ', SPREAD)}"),
        _test("spread", 2, TRY_SPREAD),
        _prompt(
            "unit",
            "What is the unit of `spread(times)`? Set `unit` to a letter.\n\n"
            "**A.** minutes\n\n**B.** no unit\n\n**C.** square minutes",
        ),
        _answer("answer_unit", 'unit = "C"  ### SOLUTION'),
        _test("unit", 1, 'check.answer("unit", options="ABC")'),
        _prompt("picture", "Draw a bar for each day's time, and set `picture` to the plot."),
        _answer("answer_picture", "picture = plt.bar(days, times)  ### SOLUTION"),
        _test("picture", 2, 'check.answer("picture")'),
        _prompt("meaning", "What would a spread of 0 tell you about the times, and why?"),
        _cell("meaning", f'meaning = r"""\n{MEANING}\n"""  ### SOLUTION', solution=True, points=2),
        _given("check_meaning", 'check.writing("meaning")'),
        _prompt("handing_in", "## Before you hand in\n\nRestart the kernel, run all, and save."),
        _given("summary", "check.summary()"),
    ]
    if not short_marks:
        for cell in cells:
            cell.source = re.sub(r"(?ms)^(\w+) = (.*?)  ### SOLUTION", _in_long_form, cell.source)
    return (
        f"{nbformat.writes(new_notebook(cells=cells, metadata={'kernelspec': KERNEL}))}\n".encode()
    )


def _hidden(indent: str, code: str) -> str:
    return "\n".join(indent + line for line in ("### BEGIN SOLUTION", code, "### END SOLUTION"))


def _in_long_form(line: re.Match[str]) -> str:
    return f"# Set {line[1]} here.\n" + _hidden("", f"{line[1]} = {line[2]}")


def _prompt(about: str, text: str) -> NotebookNode:
    cell = _given(f"about_{about}", text)
    return new_markdown_cell(text, id=cell.id, metadata=cell.metadata)


def _given(name: str, code: str) -> NotebookNode:
    return _cell(name, code, solution=False)


def _answer(name: str, code: str) -> NotebookNode:
    return _cell(name, code, solution=True)


def _test(name: str, points: int, call: str) -> NotebookNode:
    return _cell(name, call, solution=False, points=points)


def _cell(name: str, code: str, solution: bool, points: int | None = None) -> NotebookNode:
    flags = {"grade": bool(points), "solution": solution, "locked": not solution, "task": False}
    worth = {"points": points} if points else {}
    nbgrader = {**flags, **worth, "grade_id": name, "schema_version": 3}
    return new_code_cell(code, id=name, metadata={"nbgrader": nbgrader})
