"""What is known to be secret reaches no student, whatever it is called. All else does."""

import gzip
import io
import json
import shutil
import zipfile

import openpyxl
import pytest
from matplotlib.figure import Figure
from nbformat import from_dict
from traitlets.config import Config

from autograde.authoring.class_tables import lists_the_class
from autograde.authoring.delimiter_checks import Markers
from autograde.model.course import Course
from autograde.record.gradebook import open_gradebook
from autograde.record.students import Enrolment
from tests.courses import (
    HOMEWORK,
    RIGHT,
    answer,
    code,
    filled_in,
    graded,
    hand_in,
    load,
    make_course,
    notebook,
    rsq_here,
    save,
    stored,
    text,
    written,
)

SOLUTION = HOMEWORK[6]["source"]
PROSE = HOMEWORK[-1]["source"]
PICTURE = {"image/png": "iVBORw0KGgo="}
CELLS = [
    *HOMEWORK,
    text("Starting from one answer, go on."),
    text("Use `helper.py` and data.csv. ![](attachment:given.png) ![](prompt.png)")
    | {"attachments": {"given.png": PICTURE}},
    written("sketch", "![](attachment:key.png) and ![curve](my%20curve.png)")
    | {"attachments": {"key.png": PICTURE}},
    graded(
        "test_again",
        "### BEGIN HIDDEN TESTS\nimport model\nassert sse(y, y) == model.sse(y, y)\n"
        "### END HIDDEN TESTS",
    ),
]


def zipped(content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inner", content)
    return packed.getvalue()


def as_pdf(words):
    figure = Figure()
    figure.text(0, 0.5, words, size=6)
    figure.savefig(printed := io.BytesIO(), format="pdf")
    return printed.getvalue()


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


KEY_HELPER = "def spread(values):\n    return max(values) - min(values)\n"
LEAKS = {
    "hw.ipynb.orig": json.dumps(notebook(CELLS), indent=1),
    "hw.ipynb~": json.dumps(notebook(CELLS)),
    "exported.py": f"# In[1]:\n{SOLUTION}\n",
    "page.html": "<pre>" + "".join(f"<span>{w}</span> " for w in SOLUTION.split()) + "</pre>",
    "notes.txt": PROSE.encode("utf-16"),
    "printed.pdf": as_pdf(PROSE),
    "old/backup.zip": zipped(SOLUTION),
    "backup.gz": gzip.compress(SOLUTION.encode()),
    "tests.txt": "assert sse(y,y) == model.sse(y,y)",
    "k.bak": f"import math\n{KEY_HELPER}",
    "reference.py": "SLOPE = 2",
    "marks.xlsx": as_workbook([["id", "mark"], [20270001, 7], [20270002, 5]]),
    "my curve.png": b"\x89PNG",
    "model.py": SOLUTION,
    "answer.py": SOLUTION,
}
SHIPPED = {
    "data.csv": "day,visits\n" + "".join(f"{20270001 + n},3\n" for n in range(30)),
    "helper.py": "def mean(v): ...",
    "prompt.png": b"\x89PNG",
    "game.txt": "Lakers v Celtics\nTotal Pts: 211",
    "how_to_mark.txt": "### BEGIN SOLUTION\nx = 1\n### END SOLUTION",
    "last_week.py": "slope = covariance(x, y) / variance(x)",
    "plots.py": "def describe(values):\n    return f'{len(values)} values in all'",
    "worked.py": SOLUTION,
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    source = notebook(CELLS)
    source["metadata"]["widgets"] = {"shown": SOLUTION}
    save(root / "source/hw/hw.ipynb", source)
    save(root / "source/last/last.ipynb", notebook([answer("a", SHIPPED["last_week.py"])]))
    save(root / "source/plots.py", SHIPPED["plots.py"])
    save(root / "source/tools.py", KEY_HELPER)
    key = "import tools, hw.reference\nfrom autograde.keys import Key\nkey = Key()"
    save(root / "source/hw_key.py", key)
    save(root / "nbgrader_config.py", 'c.Rsq.publish = ["hw/worked.py"]')
    for name, content in (LEAKS | SHIPPED).items():
        save(root / "source/hw" / name, content)
    with open_gradebook(Course(root)) as gradebook:
        gradebook.add_student("20270001"), gradebook.add_student("20270002")
    shutil.copy(root / "gradebook.db", root / "source/hw/spare")
    return root, rsq_here(root, "release", "hw", "--zip", "hw.zip")


def test_only_what_belongs_is_shipped_and_all_is_listed(course):
    root, printed = course
    names = zipfile.ZipFile(root / "hw.zip").namelist()
    assert set(names) == {f"hw/{name}" for name in ["hw.ipynb", *SHIPPED]}
    assert "It holds:\n  data.csv, game.txt, helper.py, how_to_mark.txt, hw.ipynb," in printed
    for name in [*LEAKS, "spare"]:
        assert f"  {name}, which holds " in printed


def test_a_model_answer_leaves_no_picture_or_widget_behind(course):
    released = load(course[0] / "release/hw/hw.ipynb")
    assert [name for c in released["cells"] for name in c.get("attachments", ())] == ["given.png"]
    assert "widgets" not in released["metadata"]


def test_grading_has_what_hidden_tests_need_and_no_stray_copy(course):
    root, _ = course
    hand_in(root, "ada", filled_in(root, RIGHT))
    hand_in(root, "spy", filled_in(root, RIGHT | {"sse": "from exported import sse"}))
    rsq_here(root, "grade", "hw", status=3)
    assert stored(root)["ada"]["test_again"] == 1 and not stored(root)["spy"]["test_sse"]
    assert not (root / "autograded/ada/hw/hw.ipynb.orig").exists()


@pytest.mark.parametrize(
    "name, content",
    [
        ("inner.py", f"def load(): ...\n\n{SOLUTION}"),
        ("solved.ipynb", notebook([code(c["source"].replace("HIDDEN", "")) for c in HOMEWORK])),
        ("hw.ipynb", notebook([*HOMEWORK, code(f"# scratch\n{SOLUTION}")])),
    ],
)
def test_a_leak_that_students_need_is_refused_even_with_force(tmp_path, name, content):
    save(tmp_path / "source/hw/hw.ipynb", notebook([*HOMEWORK, code("import helper")]))
    save(tmp_path / "source/hw/helper.py", "import inner")
    save(tmp_path / "source/hw" / name, content)
    printed = rsq_here(tmp_path, "release", "hw", "--force", status=1)
    assert f"{name}, which holds the solution of" in printed
    assert f'c.Rsq.publish = ["hw/{name}"]' in printed and not (tmp_path / "release").exists()


def test_later_code_may_build_on_a_solution_of_one_line(tmp_path):
    line = "counts = sorted(set(y + y_hat))"
    cells = [
        *HOMEWORK,
        answer("one", line),
        answer("two", f"{line}\n### BEGIN SOLUTION\nn = 8\n### END SOLUTION"),
        code(f"all_{line}[:3]"),
        answer("unsolved", "# YOUR CODE HERE\nraise NotImplementedError()"),
        text("List strawberry, blueberry and raspberry."),
        written("fruit", "1. strawberry\n2. blueberry\n3. raspberry"),
    ]
    make_course(tmp_path, cells)
    save(tmp_path / "source/hw/hw.ipynb", notebook([*cells, code(f"# {line}")]))
    assert "the solution of one in cell 17" in rsq_here(tmp_path, "release", "hw", status=1)


def test_a_module_of_the_hidden_tests_and_a_slipped_marker_are_objected_to(tmp_path):
    hidden = "assert sst\n### BEGIN HIDDEN TESTS\nimport checks\n### END HIDDEN TESTS"
    slipped = "### BEGIN HIDDEN TEST\nassert sst == 40\n### END HIDDEN TEST"
    cells = [*HOMEWORK, graded("one", hidden), graded("two", slipped)]
    save(tmp_path / "source/hw/hw.ipynb", notebook(cells))
    save(tmp_path / "source/hw/checks.py", "SST = 40")
    printed = rsq_here(tmp_path, "release", "hw", status=1)
    assert "Only hidden tests import checks.py" in printed
    assert "'### BEGIN HIDDEN TEST' does not open or close anything (hw.ipynb, cell 12)" in printed
    rsq_here(tmp_path, "release", "hw", "--force")
    assert [path.name for path in (tmp_path / "release/hw").iterdir()] == ["hw.ipynb"]


def test_rsqs_own_table_is_known_by_its_receipt_and_the_setting_changes_no_mark(tmp_path):
    make_course(tmp_path, HOMEWORK[:8])
    hand_in(tmp_path, "7", filled_in(tmp_path, RIGHT))
    rsq_here(tmp_path, "grade", "hw")
    rsq_here(tmp_path, "export", "--output", "term.csv")
    shutil.copy(tmp_path / "term.csv", tmp_path / "source/hw")
    save(tmp_path / "nbgrader_config.py", 'c.Rsq.publish = "hw/other.py"')
    assert "term.csv, which holds a table of your students" in rsq_here(tmp_path, "release", "hw")
    assert "nothing has changed" in rsq_here(tmp_path, "grade", "hw")


@pytest.mark.parametrize(
    "line, is_slip",
    [
        *((f"### {words}", True) for words in ("begin solution", "BEGIN SOLUTON", "BEGIN HIDDEN")),
        *(
            (line, True)
            for line in ("# BEGIN_HIDDEN_TESTS", "### END SOLUTION", "// BEGIN  SOLUTION")
        ),
        *((line, False) for line in ("# hidden tests", "## Solution", "# 2nd solution")),
        *((line, False) for line in ("Begin solutions with a plot.", "begin_solution = solve(x)")),
    ],
)
def test_which_lines_are_nearly_markers(line, is_slip):
    source = from_dict(notebook([code(f"{line}\nx = 1")]))
    assert bool(list(Markers(Config()).objections("hw.ipynb", source))) == is_slip


@pytest.mark.parametrize(
    "content, is_theirs",
    [
        ("who;mark\nANN;7\nmary;5", True),
        ('"Lee, Ann",7\n"Ray, Mary",5', True),
        ('{"al@x.edu": 7, "mr@x.edu": 5, "jk@x.edu": 6}', True),
        ("name,births\nAnn,5\nMary,9\nJohn,7\n" + "Other,1\n" * 20, False),
        ("Thanks to Ann Lee and Mary Ray.", False),
        ("row,x\n1,5\n2,7\n3,9", False),
    ],
)
def test_which_tables_are_of_the_class(content, is_theirs):
    students = [
        Enrolment("ann", "Ann", "Lee", "al@x.edu", "1"),
        Enrolment("mary", "Mary", "Ray", "mr@x.edu", "2"),
        Enrolment("john", "John", "Kim", "jk@x.edu", "3"),
    ]
    assert lists_the_class(content, students) == is_theirs
