"""A right and a wrong answer to each exercise, as typed on a page, with the notebook's response."""

import re
from typing import NamedTuple

from tests.course.lessons import BLANK, CODE_BLOCK, LESSONS, exercises


class Attempt(NamedTuple):
    cell: int
    typed: str
    response: str  # the notebook's, as HTML
    is_right: bool


def attempts(lesson):
    """The right answer is the lesson's folded one. Letters and sentences lose their quotes."""
    cells = LESSONS[lesson].cells
    for exercise in exercises(lesson):
        at = next(at for at, cell in enumerate(cells) if cell.source == exercise.code)
        name = BLANK.search(exercise.code)[1]
        solved, variables = exercise.solve()
        right = variables[name]
        if name == "sentence":
            wrong = "It's the model that causes 99% of it (for everyone)."
        elif isinstance(right, str):
            wrong = re.sub("[A-Z]", lambda letter: "a" if letter[0] == "B" else "b", right)
        else:
            right = CODE_BLOCK.search(exercise.folded)[1]
            wrong = f"{right}\nanswer = np.add(answer, 0.5 + np.arange(np.size(answer))).squeeze()"
        is_text = isinstance(variables[name], str)
        missed, _ = exercise.run(f"{name} = {wrong!r}" if is_text else wrong)
        assert missed._repr_html_() != solved._repr_html_()
        yield Attempt(at, wrong, missed._repr_html_(), False)
        yield Attempt(at, right, solved._repr_html_(), True)
