"""Nothing that holds solutions, a key or marks reaches students, whatever it is called."""

import gzip
import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
from matplotlib.figure import Figure

from tests.courses import (
    HOMEWORK,
    RIGHT,
    answer,
    code,
    filled_in,
    graded,
    hand_in,
    load,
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


LEAKS = {
    "hw.ipynb.orig": json.dumps(notebook(CELLS), indent=1),
    "hw.ipynb~": json.dumps(notebook(CELLS)),
    "exported.py": f"# In[1]:\n{SOLUTION}\n",
    "page.html": "<pre>" + "".join(f"<span>{w}</span> " for w in SOLUTION.split()) + "</pre>",
    "notes.txt": PROSE.encode("utf-16"),
    "printed.pdf": as_pdf(PROSE),
    "old/backup.zip": zipped(SOLUTION),
    "backup.gz": gzip.compress(SOLUTION.encode()),
    "draft.txt": "### BEGIN SOLUTION\nx = 1\n### END SOLUTION",
    "next_week.txt": "slope = covariance(x, y) / variance(x)",
    "k.bak": "from autograde.keys import Key",
    "last_term.csv": "student,status,score,max_score,last_name\nada,graded,7,7,Lee",
    "my curve.png": b"\x89PNG",
    "model.py": SOLUTION,
    "answer.py": SOLUTION,
}
SHIPPED = {"data.csv": "3,5,7,9,11", "helper.py": "def mean(v): ...", "prompt.png": b"\x89PNG"}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    source = notebook(CELLS)
    source["metadata"]["widgets"] = {"shown": SOLUTION}
    save(root / "source/hw/hw.ipynb", source)
    save(root / "source/next/next.ipynb", notebook([answer("a", LEAKS["next_week.txt"])]))
    for name, content in (LEAKS | SHIPPED).items():
        save(root / "source/hw" / name, content)
    with closing(sqlite3.connect(root / "source/hw/spare")) as database:
        database.execute("CREATE TABLE submitted_assignment (id)")
    return root, rsq_here(root, "release", "hw", "--zip", "hw.zip")


def test_only_what_belongs_is_shipped_and_all_is_listed(course):
    root, printed = course
    names = zipfile.ZipFile(root / "hw.zip").namelist()
    assert set(names) == {f"hw/{name}" for name in ["hw.ipynb", *SHIPPED]}
    assert "It holds:\n  data.csv, helper.py, hw.ipynb, prompt.png\n" in printed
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
        ("helper.py", LEAKS["draft.txt"]),
        ("solved.ipynb", notebook([code(c["source"].replace("HIDDEN", "")) for c in HOMEWORK])),
    ],
)
def test_a_leak_that_students_need_is_refused_even_with_force(tmp_path, name, content):
    save(tmp_path / "source/hw/hw.ipynb", notebook([*HOMEWORK, code("import helper")]))
    save(tmp_path / "source/hw" / name, content)
    printed = rsq_here(tmp_path, "release", "hw", "--force", status=1)
    assert f"{name}, which holds solutions" in printed and not (tmp_path / "release").exists()
