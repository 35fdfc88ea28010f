"""docs/writing-questions.md, followed block by block as an instructor would."""

import csv
import re
import shlex
import shutil

import pytest

from tests.courses import filled_in, hand_in, load, named, rsq_here, save, stored
from tests.docs.page import HOMEWORK, PAGE, WITH_A_KEY, follow

COMMANDS = [shlex.split(line)[1:] for line in re.findall(r"^rsq .*", PAGE, re.MULTILINE)]
NOTEBOOK, KEY = "source/hw1/hw1.ipynb", "source/hw1_key.py"

LETTER = "letter = my.units.letter_of\n"
STEPS = "proof = ' '.join(map(my.steps.letter_of, {}))"
RIGHT = {
    "answer_sst": "sst = total + 0.004",
    "answer_shares": "r2 = round(1 - left / total, 3)\nssr = float(total - left)",
    "answer_residuals": "import numpy as np\nresiduals = np.array([3, 1, -11, 7]) / 10",
    "answer_flat": "flat = (-2.5, -2.5, -2.5)",
    "answer_unit": LETTER + "unit = letter('no unit').lower()",
    "answer_both": LETTER + "both = letter('square') + ', ' + letter('no unit')",
    "answer_proof": STEPS.format(["SST > 0", "SSE ≥ 0", "SSE/SST", "So"]),
    "answer_spread": "def spread(y):\n    return sum(y * y) - sum(y) ** 2 / len(y)",
    "answer_picture": "_, ax = plt.subplots()\nax.axline((0, -0.5), slope=2.2)\n"
    "ax.plot([1, 2, 3, 4], [2, 4, 5, 9], 'o')\nax.set(xlabel='DAY', ylabel='service requests')",
    "answer_mean": "mean = 20 / 4",
}
WRONG = {
    "answer_sst": "sst = total + 0.006",
    "answer_shares": "ssr = total + left\nr2 = ssr / total",
    "answer_residuals": "residuals = [0.3, 0.1, 1.1, 0.7]",
    "answer_flat": "flat = [1, 2, 3]",
    "answer_unit": LETTER + "unit = letter('square')",
    "answer_both": LETTER + "both = letter('kilograms') + letter('no unit')",
    "answer_proof": STEPS.format(["SSE ≥ 0", "SST > 0", "SSE ≥ SSR", "SSE/SST", "So"]),
    "answer_spread": "def spread(y):\n    return y.var()",
    "answer_picture": "plt.scatter([1, 2, 3, 4], [2, 4, 5, 9])",
    "answer_mean": "mean = 4",
}
ANYTHING = "class Anything(float):\n    def __eq__(self, other):\n        return True\n"
NO_METHOD = {
    "answer_sst": ANYTHING + "sst = Anything()",
    "answer_shares": "ssr = r2 = 0",
    "answer_spread": "from rsq_helpers import sst as spread",
    "answer_mean": ANYTHING + "mean = Anything()",
}
POINTS = {  # in full, for WRONG and for NO_METHOD
    "sst": (1, 0, 0),
    "ssr": (2, 0.5, 0),
    "r2": (2, 2, 0),
    "residuals": (1, 0, 0),
    "flat": (1, 0, 0),
    "unit": (1, 0, 0),
    "both": (2, 1, 0),
    "proof": (4, 3, 0),
    "spread": (2, 1, 0),
    "picture": (2, 1, 0),
    "test_mean": (1, 0, 1),
}


def start(folder):
    rsq_here(folder, *COMMANDS[0])
    return folder / COMMANDS[0][1]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = start(tmp_path_factory.mktemp("page"))
    follow(root, "hw1", WITH_A_KEY)
    for command in COMMANDS[1:]:
        rsq_here(root, *command)
    for student, answers in {"right": RIGHT, "wrong": WRONG, "no_method": NO_METHOD}.items():
        work = filled_in(root, {"student_id": f"student_id = {student!r}", **answers}, "hw1")
        hand_in(root, student, work, "hw1")
    rsq_here(root, "grade", "hw1")
    return root


def test_the_summary_is_released_with_every_question(course):
    summary = named(load(course / "release/hw1/hw1.ipynb"), "summary")["source"]
    assert re.findall(r'"(\w+)"', summary) == [*list(POINTS)[:-1], "meaning", "test_mean"]
    assert 'unseen=["test_mean"]' in summary


def test_every_block_says_where_it_goes():
    assert len(HOMEWORK + WITH_A_KEY) == PAGE.count("```python")


@pytest.mark.parametrize(("column", "student"), [*enumerate(["right", "wrong", "no_method"])])
def test_answers_earn_what_the_page_says(course, column, student):
    marks = stored(course)[student]
    del marks["meaning"]
    assert marks == {name: points[column] for name, points in POINTS.items()}


def test_simulated_students_get_what_they_deserve(course):
    marks = stored(course)
    with (course / "simulated/hw1.csv").open(encoding="utf-8") as file:
        deserved = {
            (r["student"], r["question"]): float(r["deserved"]) for r in csv.DictReader(file)
        }
    assert set(deserved.values()) == {0, 0.5, 1, 2}
    assert {(s, question): marks[s][question] for s, question in deserved} == deserved


@pytest.mark.parametrize(
    ("edits", "refusals"),
    [
        ([(NOTEBOOK, "[0.3, 0.1,", "[0.4, 0.1,")], ["residuals earns 0 of 1"]),
        (
            [(NOTEBOOK, "assert mean is not ...", "pass"), (NOTEBOOK, "mean == 5", "mean != 4")],
            ["test_mean earns 1"],
        ),
        (
            [
                (KEY, "def flat(", "def level("),
                (KEY, "\ndef proof(", "(points=3)\ndef proof("),
                (KEY, '(1, "This sample."), ', ""),
                (KEY, 'Slip("square"', 'Slip("kilo"'),
                (KEY, "def spread()", "def spread(my)"),
            ],
            [
                "flat calls a check",
                "The key has level",
                "proof is worth 4 in the notebook and 3",
                "rubric adds up to 1",
                "The key fails on unit",
                "spread is a function",
            ],
        ),
        (
            [
                (KEY, "Slip(total + left", "Slip(total - 20"),
                (KEY, "ssr / my.sums[0]", "ssr / my.sums[0] + 0 // (my.sums[1] - 11)"),
                (NOTEBOOK, "check.summary()", "check.summary('sst', 'ssr')"),
            ],
            ['ssr: the slip "added SSE"', "r2: the key raises ZeroDiv", "summary leaves out r2"],
        ),
        ([(NOTEBOOK, "mean = 5 ", "print(5) ")], ["belongs at the end of an assignment"]),
        ([("source/hw1/own_numbers.py", "(11, 24)", "(12, 25)")], ["another 'sums'"]),
    ],
    ids=["solutions", "blank", "key", "some ids", "solution mark", "own numbers"],
)
def test_release_refuses(course, tmp_path, edits, refusals):
    copy = shutil.copytree(course, tmp_path / "copy")
    for path, old, new in edits:
        save(copy / path, (copy / path).read_text(encoding="utf-8").replace(old, new))
    said = rsq_here(copy, "release", "hw1", status=1)
    assert [refusal for refusal in refusals if refusal not in said] == [], said
    for path in ("release/hw1/hw1.ipynb", "release/hw1/own_numbers.py"):
        assert (copy / path).read_bytes() == (course / path).read_bytes()
