"""Two small graded classes, one with a key and one with plain tests, and ways to read pages."""

import shutil
from datetime import datetime

from bs4 import BeautifulSoup

from autograde.feedback.writing import write_feedback
from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from autograde.record.gradebook import open_gradebook
from autograde.record.hand_marks import TICKS, Ticks
from autograde.record.outputs import Output
from autograde.report.page import write_report
from tests.courses import (
    HOMEWORK,
    REPO,
    RIGHT,
    answer,
    code,
    filled_in,
    graded,
    hand_in,
    notebook,
    read_only,
    rsq_here,
    save,
    task,
    text,
    written,
)

ELSEWHERE = "/elsewhere"  # on the server that the browser tests start
MARKUP = (
    "<script>document.title='ran'</script>"
    f"<img src='{ELSEWHERE}/a' onerror=\"document.title='ran'\">"
    f"<style>@import '{ELSEWHERE}/b'; main {{display: none}}</style>"
    f"<iframe src='{ELSEWHERE}/c'></iframe><meta http-equiv=refresh content='0;{ELSEWHERE}/d'>"
    "<svg onload=\"document.title='ran'\"></svg></div></section></main>"
)
SVG = (
    "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
    f"<script>top.document.title='ran'</script><image href='{ELSEWHERE}/e'/></svg>"
)

CHECK = "from rsq_helpers import check\n"
KEYED = [
    text("# Shares\n\nAn introduction."),
    answer("student_id", 'student_id = "instructor"  ### SOLUTION'),
    text("## 1. Two sums\n\nFind SSR, then $R^2$."),
    read_only(
        "numbers",
        "import own_numbers\nfrom rsq_helpers.personal import Personal\n"
        "my = Personal(student_id, own_numbers)\nsst, sse = my.sums\nprint('SST is', sst)",
    ),
    answer("sums", "ssr = sst - sse  ### SOLUTION\nr2 = ssr / sst  ### SOLUTION"),
    graded("ssr", CHECK + 'check.number("ssr")'),
    graded("r2", CHECK + 'check.number("r2")', 2),
    text("## 2. Units"),
    answer("pick", 'units = [my.units.letter_of(u) for u in ("kg²", "none")]  ### SOLUTION'),
    graded("units", CHECK + 'check.choice("units", my.units, my.units)', 2),
    text("## 3. A function"),
    answer("define", "def total(y):\n    ### BEGIN SOLUTION\n    return y.sum()\n### END SOLUTION"),
    graded("total", CHECK + 'check.function("total", [(([1, 2],), 3)])'),
    text("## 4. In words"),
    written("why", 'why = r"""\nThe model words.\n"""  ### SOLUTION', 2, "code"),
]
OWN_NUMBERS = """
def sums(draw):
    return draw.integer(500, 900), draw.integer(50, 90)

def units(draw):
    return draw.options("kg²", "none", "litres", "grams")
"""
KEY = """
from autograde.keys import *
key = Key()

@key.question(1, lesson="03_definition: Sums")
def ssr(my):
    return Number(my.sums[0] - my.sums[1], 0, [Slip(sum(my.sums), "Which is whole?", name="added")])

@key.question(2, lesson="03_definition: Ratio")
def r2(my, ssr):
    slip = Slip(my.sums[1] / my.sums[0], "Which share?", 0.5, "residual share", "06_x: Mistake 1")
    return Number(ssr / my.sums[0], 3, [slip])

@key.question(2, lesson="03_definition: Units")
def units(my):
    first = Slip("litres", "Of what?", name="took the predictor's unit", lesson="01_x: Lines")
    second = Slip("kg²", "Cancel them.", name="gave a ratio a unit")
    return Choices([Choice(my.units, "kg²", [first]), Choice(my.units, "none", [second])])

@key.question(1)
def total():
    return Function(sum, [([271828, 3],), ([5, 6],)])

key.written("why", 2, [(2, "The private rubric")], "06_x: Causes", coach=lambda my: {})
"""


def picks(*units):
    return f"units = ' '.join(map(my.units.letter_of, {units!r}))"


def prose(words):
    return f'why = r"""\n{words}\n"""'


ALL_RIGHT = {
    "sums": "ssr = sst - sse\nr2 = ssr / sst",
    "pick": picks("kg²", "none"),
    "define": "def total(y):\n    return sum(y)",
    "why": prose("It is $\\frac{SSR}{SST}$ of the variation in these towns."),
}
KEYED_ANSWERS = {
    "ada": {},
    "bea": {
        "sums": "ssr = sst + sse\nr2 = ssr / sst",
        "pick": picks("litres", "kg²"),
        "define": "def total(y):\n    raise ValueError(y.tolist())",
        "why": prose("Rain causes 70% of the variation in yield."),
    },
    "cy": {
        "sums": "ssr = 3 * (sst - sse)\nr2 = sse / sst",
        "pick": picks("grams", "none"),
        "why": prose("Rain causes 60% of the variation in yield."),
    },
    "dee": {"sums": "ssr = 3 * (sst - sse)\nr2 = 42", "pick": picks("grams", "none")},
    "eve": {"sums": "ssr = sst + sse\nr2 = 42.0", "why": prose(MARKUP)},
}


def keyed_class(root):
    """Everyone awaits a hand mark but `blank`; `broken` needs a person."""
    shutil.copy(REPO / "nbgrader_config.py", root)
    save(root / "source/hw/hw.ipynb", notebook(KEYED))
    save(root / "source/hw/own_numbers.py", OWN_NUMBERS)
    save(root / "source/hw_key.py", KEY)
    rsq_here(root, "release", "hw")
    for student, answers in KEYED_ANSWERS.items():
        own = {**ALL_RIGHT, **answers, "student_id": f"student_id = {student!r}"}
        hand_in(root, student, filled_in(root, own))
    hand_in(root, "blank", filled_in(root, {"student_id": "student_id = 'ada'"}))
    hand_in(root, "broken", "{")
    hand_in(root, "broken", "2027-01-01 09:00:00 UTC", name="timestamp.txt")
    rsq_here(root, "grade", "hw", status=3)
    return root


HIDING = """assert sse([1], [1]) == 0
### BEGIN HIDDEN TESTS
print("hidden printout")
assert sse([314159], [0]) == -1 + 314159**2 + 1, "hidden message"
### END HIDDEN TESTS"""
SCHEME = "Draw it.\n\n=== BEGIN MARK SCHEME ===\nhidden scheme\n=== END MARK SCHEME ==="
SECOND = [
    text("# Drawing\n\n![The plan](plan.svg)"),
    answer("again", HOMEWORK[6]["source"]),
    graded("test_again", HIDING),
    task("draw", SCHEME, 4),
    code(""),
]
LATE_COSTS_ONE = """
from nbgrader.plugins import LateSubmissionPlugin
class One(LateSubmissionPlugin):
    def late_submission_penalty(self, student_id, score, seconds):
        return 1
c.AssignLatePenalties.plugin_class = One
"""
SHOWING_OFF = f"""from IPython.display import HTML, SVG, Javascript, Markdown, display
display(HTML({"<table><tr><td>my table</td></tr></table>" + MARKUP!r}), Markdown({MARKUP!r}))
display(SVG({SVG!r}), Javascript("document.title='ran'"))
print({MARKUP!r})
raise ValueError({MARKUP!r})"""


def plain_class(root):
    """Two notebooks worth 7 and 5. `ada` is late, and `half` hands in only the first."""
    save(root / "nbgrader_config.py", f"c = get_config()\n{LATE_COSTS_ONE}")
    save(root / "source/hw/hw.ipynb", notebook(HOMEWORK))
    save(root / "source/hw/two.ipynb", notebook(SECOND))
    save(root / "source/hw/plan.svg", SVG)
    rsq_here(root, "release", "hw")
    wrong = f"def sse(a, b):  # {MARKUP}\n    return 0"
    for student, sse, last in [
        ("ada", RIGHT["sse"], "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"),
        ("mal", wrong, SHOWING_OFF),
        ("half", wrong, None),
    ]:
        meaning = f"{MARKUP}\n\n![x]({ELSEWHERE}/f)" if student == "mal" else r"It is $\frac12$."
        hand_in(root, student, filled_in(root, {**RIGHT, "sse": sse, "meaning": meaning}))
        if last:
            second = filled_in(root, {"again": sse}, name="two")
            second["cells"][-1]["source"] = last
            hand_in(root, student, second, name="two.ipynb")
    hand_in(root, "ada", "2027-01-02 19:30:00 UTC", name="timestamp.txt")
    hand_in(root, "ada", "s3cret", name="submission_secret.txt")
    with open_gradebook(Course(root)) as gradebook:
        gradebook.update_or_create_assignment("hw", duedate=datetime(2027, 1, 1, 17))
        gradebook.update_or_create_student("mal", first_name=MARKUP[:120], last_name="<b>Ory")
        gradebook.update_or_create_student("absent", first_name=MARKUP[:120], email="<i>@x")
    rsq_here(root, "grade", "hw")
    return root


def mark_by_hand(root, student, cell, score, comment=None, notebook="hw", reason=None):
    with open_gradebook(Course(root)) as gradebook:
        grade = gradebook.find_grade(cell, notebook, "hw", student)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            gradebook.find_comment(cell, notebook, "hw", student).manual_comment = comment
        if reason:
            TICKS.put(gradebook, {("hw", student, notebook, cell): Ticks(comment=reason)})
        gradebook.db.commit()


def feedback(root, **options):
    """Writes the pages, and returns a function that reads one."""
    write_feedback(load_assignment(Course(root), "hw"), **options)
    return lambda student, name="hw": read(root / f"feedback/{student}/hw/{name}.html")


def report(root):
    write_report(
        load_assignment(Course(root), "hw"), Output(Course(root), "report", root / "report.html")
    )
    return read(root / "report.html")


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def words(page, selector="main"):
    """What the first match says, with its spaces evened out."""
    return rows(page, selector)[0]


def rows(page, selector):
    return [" ".join(found.get_text(" ").split()) for found in page.select(selector)]
