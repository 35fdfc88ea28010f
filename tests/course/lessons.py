"""The committed lessons, read once for all the tests about them."""

import re
from contextlib import chdir
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).resolve().parents[2]
LESSONS = {
    path.stem: nbformat.read(path, as_version=4) for path in sorted(ROOT.glob("course/*.ipynb"))
}
CODE_BLOCK = re.compile(r"```\w*\n(.*?)```", re.DOTALL)
OPTION = re.compile(r"^(?:> )?- \*\*([A-D])\.\*\* (.*)$", re.MULTILINE)
BLANK = re.compile(r"^(answer|sentence) = \.\.\.$", re.MULTILINE)

each_lesson = pytest.mark.parametrize("lesson", LESSONS)


def cells(lesson, kind):
    return [cell for cell in LESSONS[lesson].cells if cell.cell_type == kind]


def prose(lesson):
    return "\n\n".join(cell.source for cell in cells(lesson, "markdown"))


def headings(lesson):
    return re.findall(r"^#+ (.+)$", prose(lesson), re.MULTILINE)


def outputs(lesson):
    return [output for cell in cells(lesson, "code") for output in cell.outputs]


def printed(lesson):
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs(lesson))


def section(lesson, heading):
    return prose(lesson).split(f"# {heading}\n")[1].split("\n#")[0]


def table_in(lesson, heading):
    """The rows of a section's table, by their first cells."""
    lines = [line for line in section(lesson, heading).splitlines() if line.startswith("| ")]
    return {first: rest for first, *rest in (line.strip("| ").split(" | ") for line in lines[1:])}


def run_up_to(lesson, text):
    """The variables after a lesson's imports and its cells as far as the first that has `text`."""
    variables = {}
    for cell in cells(lesson, "code"):
        exec(cell.source, variables)
        if text in cell.source:
            return variables
    raise LookupError(text)


@dataclass(frozen=True)
class Exercise:
    lesson: str
    code: str  # the cell with the blank
    folded: str  # the hint and answer below it

    def run(self, filling):
        """Run the cell with its blank filled in, and return its last value and its variables."""
        imports = cells(self.lesson, "code")[0].source
        *body, last = BLANK.sub(lambda _: filling, self.code).splitlines()
        variables = {}
        with chdir(ROOT / "course"):
            exec("\n".join([imports, *body]), variables)
        return eval(last, variables), variables

    def solve(self):
        return self.run(CODE_BLOCK.search(self.folded)[1])


@dataclass(frozen=True)
class Question:
    """A question with lettered options, and the words that give its answer."""

    stem: str
    options: dict[str, str]
    letter: str
    explanation: str


def _question(text, letter, explanation):
    return Question(OPTION.sub("", text), dict(OPTION.findall(text)), letter, explanation)


def tags(cell):
    return cell.metadata.get("tags", [])


def predictions(lesson):
    every = LESSONS[lesson].cells
    return [
        _question(
            box.source, re.match(r"\*\*The answer is (\w)\.\*\* ", said.source)[1], said.source
        )
        for box, said in zip(every, every[2:], strict=False)
        if "predict" in tags(box)
    ]


def warm_up(lesson):
    every = LESSONS[lesson].cells
    for asked, folded in zip(every, every[2:], strict=False):
        if asked.source.startswith("## Warm-up"):
            letters = re.search(r'answer = "(.*)"', folded.source)[1].split()
            texts = re.split(r"\*\*\d\.\*\*", asked.source)[1:]
            return [_question(*each, folded.source) for each in zip(texts, letters, strict=True)]
    return []


def exercises(lesson):
    every = LESSONS[lesson].cells
    return [
        Exercise(lesson, cell.source, below.source)
        for cell, below in pairwise(every)
        if cell.cell_type == "code" and BLANK.search(cell.source) and "question." not in cell.source
    ]
