"""The small working assignment that `rsq new` makes for an instructor to edit."""

import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}

OWN_NUMBERS = '''\
"""Makes each student's own numbers. Students get this file, so it must not point to an answer."""


def times(draw):
    return draw.shuffled(range(12, 40))[:4]


def units(draw):
    return draw.options("minutes", "no unit", "square minutes")
'''

KEY = '''\
"""The mark scheme. Students never get this file.

Each function is named after a student's variable, which is also the id of its test cell.
"""

import numpy as np

from autograde.keys import Choice, Function, Key, Number, Plot, Slip

key = Key()


@key.question
def mean(my):
    total = Slip(sum(my.times), "That is the total. What is left to do?", 0.5, "gave the total")
    return Number(np.mean(my.times), decimals=2, slips=[total])


@key.question
def gaps(my, mean):  # a student's own wrong mean is followed through
    return Number(np.array(my.times) - mean, decimals=2)


@key.question
def unit(my):
    return Choice(my.units, "square", [Slip("no unit", "Would it change if you used seconds?")])


@key.question
def spread():
    averaged = Slip(np.var, "Is that a mean or a sum?", 0.5, "averaged the squares")
    inputs = [([3, 8, 1],), ([0.5, 2, 2, 7],)]
    return Function(lambda y: len(y) * np.var(y), inputs, [averaged])


@key.question
def picture(my):
    return Plot(([1, 2, 3, 4], my.times), xlabel=["day"], ylabel=["time", "journey", "minute"])


key.written(
    "meaning",
    rubric=[(1, "Says that every time is the same."), (1, "Says that no square is negative.")],
)
'''

MY = """\
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

sys.path += [str(each / ASSIGNMENT) for each in Path.cwd().glob("*.zip")]  # for Colab
try:
    import own_numbers
    from rsq_helpers.personal import Personal
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"{missing}. This notebook needs own_numbers.py and the rsq_helpers folder beside it. "
        "Unzip the whole download, and open the notebook from inside it. In Colab, upload the zip "
        "under Files, and run this cell again."
    ) from None

my = Personal(student_id, own_numbers)
my"""


def starter_notebook(title: str, short_marks: bool) -> bytes:
    """Without `short_marks`, for a course that does not know `### SOLUTION`, it uses nbgrader's."""
    cells = [
        _prompt(
            "assignment",
            f"# {title}\n\nType your student id between the quotation marks, and run each cell in "
            "turn. Put your answers in place of each `...`. The check under an answer looks only "
            "at its form, not at whether it is right.",
        ),
        _answer("student_id", 'student_id = "instructor"  ### SOLUTION'),
        _given("own_numbers", MY.replace("ASSIGNMENT", repr(title))),
        _prompt(
            "times",
            "## Journeys\n\nHere are your journey times on days 1 to 4, in minutes. To two decimal "
            "places, set `mean` to their mean, and `gaps` to a list of each time minus the mean.",
        ),
        _given("given_times", 'times = np.array(my.times)\nprint("times =", times)'),
        _answer(
            "answer_times", "mean = times.mean()  ### SOLUTION\ngaps = times - mean  ### SOLUTION"
        ),
        _test("mean", 1, 'check.number("mean", at_least=0)'),
        _test("gaps", 1, 'check.numbers("gaps", 4)'),
        _prompt("unit", "What is the unit of the sum of the squared gaps? Set `unit` to a letter."),
        _given("given_units", "my.units"),
        _answer("answer_unit", 'unit = my.units.letter_of("square")  ### SOLUTION'),
        _test("unit", 1, 'check.choice("unit", my.units)'),
        _prompt("spread", "Complete `spread`, to return that sum for any NumPy array `y`."),
        _answer("answer_spread", f"def spread(y):\n{_hidden('    ', SPREAD)}"),
        _test("spread", 2, 'check.function("spread", examples=[(([1, 2, 3],), 2)])'),
        _prompt("picture", "Plot the times as points, with the day across. Label both axes."),
        _given("watch_picture", _checking('check.watch_figures("picture")')),
        _answer("answer_picture", f"{_hidden('', PICTURE)}\nplt.show()"),
        _test("picture", 2, 'check.plot("picture")'),
        _prompt("meaning", "What would a sum of 0 tell you about the times, and why?"),
        _cell("meaning", f'meaning = r"""\n{MEANING}\n"""  ### SOLUTION', solution=True, points=2),
        _given("check_meaning", _checking('check.writing("meaning")')),
        _prompt("handing_in", "## Before you hand in\n\nRestart the kernel, run all, and save."),
        _given("summary", _checking("check.summary()")),
    ]
    if not short_marks:
        for cell in cells:
            cell.source = re.sub(r"(?ms)^(\w+) = (.*?)  ### SOLUTION", _in_long_form, cell.source)
    return (
        f"{nbformat.writes(new_notebook(cells=cells, metadata={'kernelspec': KERNEL}))}\n".encode()
    )


SPREAD = "return np.sum((y - y.mean()) ** 2)"
PICTURE = 'plt.scatter([1, 2, 3, 4], times)\nplt.xlabel("Day")\nplt.ylabel("Time (minutes)")'
MEANING = "Every time is the same: no square is negative, so each gap must be 0."


def _hidden(indent: str, code: str) -> str:
    return "\n".join(indent + line for line in ("### BEGIN SOLUTION", code, "### END SOLUTION"))


def _in_long_form(line: re.Match[str]) -> str:
    """nbgrader's stub raises an error, so the id is set first: own numbers need it to exist."""
    start = 'student_id = ""' if line[1] == "student_id" else f"# Set {line[1]} here."
    return f"{start}\n" + _hidden("", f"{line[1]} = {line[2]}")


def _checking(call: str) -> str:
    return f"from rsq_helpers import check\n\n{call}"


def _prompt(about: str, text: str) -> NotebookNode:
    cell = _given(f"about_{about}", text)
    return new_markdown_cell(text, id=cell.id, metadata=cell.metadata)


def _given(name: str, code: str) -> NotebookNode:
    return _cell(name, code, solution=False)


def _answer(name: str, code: str) -> NotebookNode:
    return _cell(name, code, solution=True)


def _test(name: str, points: int, call: str) -> NotebookNode:
    return _cell(name, _checking(call), solution=False, points=points)


def _cell(name: str, code: str, solution: bool, points: int | None = None) -> NotebookNode:
    flags = {"grade": bool(points), "solution": solution, "locked": not solution, "task": False}
    worth = {"points": points} if points else {}
    nbgrader = {**flags, **worth, "grade_id": name, "schema_version": 3}
    return new_code_cell(code, id=name, metadata={"nbgrader": nbgrader})
