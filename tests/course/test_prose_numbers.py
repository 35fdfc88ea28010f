"""Every number in a lesson's prose is one that its code holds or prints, or follows by true sums.

nbval ties the saved outputs to the code, and this ties the words to the saved outputs.
"""

import re
from numbers import Real

import numpy as np
import pytest

from tests.course.lessons import (
    CODE_BLOCK,
    cells,
    each_lesson,
    exercises,
    predictions,
    printed,
    prose,
    warm_up,
)
from tests.course.prose import faults, numbers, plain

# Details of a story, or of the world, that nothing is computed from.
STORY = {
    "01_lines_and_least_squares": [3.1],  # miles in 5 km
    "02_correlation": [83, 84, 10.5, -0.9],  # two calculators, a point to try, an option
    "05_worked_examples": [25],  # flats
    "06_interpreting": [40, 0.62, 0.99, 0.8],  # bus fares, and two instruments
    "07_check_your_understanding": [35],  # a wrong option
    "08_when_conditions_fail": [0.41],  # a friend's model
    # 21 days less one; rival models; a study of heights; the runners' slope
    "10_more_predictors": [20, 0.47, 0.71, 0.63, 0.35, 60, 0.05, 0.0003, 0.2, -0.25],
    "14_summary": [0.85, 0.95, 0.05],  # a report; two customs
    "12_more_than_luck": [0.05, 10_000, 0.002, -0.25],  # a custom; a survey; the runners' slope
    # The last row; two results that test_own_data.py checks; bad cells; an exercise; a custom
    "13_your_own_data": [125, -6787.3, 0.7027, -999, 4500, 0.9, 0.95],
}


def computed_in(lesson):
    texts = [*(cell.source for cell in cells(lesson, "code")), printed(lesson)]
    values = [float(n.removesuffix("%")) for n in numbers(plain("\n".join(texts)))]
    for exercise in exercises(lesson):
        for value in exercise.solve()[1].values():
            if isinstance(value, Real | list | np.ndarray):
                values += np.ravel(value).tolist()
    return values


@each_lesson
def test_every_number_in_the_prose_is_computed(lesson):
    links_and_timings = r"^# \d+|\[[^\]]*\]\(.*?\)|[Aa]bout \d+ minutes\.|(?<=\? \| )\d+"
    text = prose(lesson)
    for question in predictions(lesson):  # only the right option has to be true
        right = question.options[question.letter]
        box = "\n".join(f"> - **{a}.** {option}" for a, option in question.options.items())
        text = text.replace(box, right)
    text = re.sub(r"(?s)## Warm-up.*?</details>", "", text)
    text = re.sub(links_and_timings, "", text)
    text = CODE_BLOCK.sub(lambda block: block[1] if "sentence" in block[1] else "", text)
    assert faults(text, [*computed_in(lesson), *STORY.get(lesson, [])]) == []


@each_lesson
def test_a_warm_ups_right_options_follow_from_its_questions(lesson):
    questions = warm_up(lesson)
    given = [float(n) for each in questions for n in numbers(plain(each.stem))]
    for each in questions:
        assert faults(f"{each.explanation}\n\n{each.options[each.letter]}", given) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R² is 0.93, or 93.1%, and SST is 1,260.", []),
        ("R² is 0.94.", ["0.94"]),
        ("That is 39%.", ["39%"]),
        ("The score is −0.93.", ["-0.93"]),
        ("So SSR is 26 − 1.8 = 24.2, and 24.2 is most of it.", []),
        ("So SSR is 26 − 1.8 = 25.2.", ["26 - 1.8 = 25.2", "25.2"]),
        (r"$\frac{1.8}{26} \approx 0.07$", []),
        ("True, but about other data: 50 − 20 = 30.", ["50", "20", "30"]),
    ],
)
def test_the_check_itself(text, expected):
    assert faults(text, [0.9308, 26, 1.8, 1260]) == expected
