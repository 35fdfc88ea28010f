"""What goes on the site and where it goes, decided without building one."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from nbformat import from_dict
from nbgrader.utils import compute_checksum

from autograde.model.course import Course
from autograde.record.due_dates import save_opening_time
from autograde.record.gradebook import open_gradebook
from autograde.site.contents import read_contents
from autograde.site.folder import replace_site, require_ours
from autograde.site.pyodide import RUNTIME, from_folder, makers_release
from autograde.support.errors import CannotRun
from autograde.support.imports import imported_by
from tests.courses import answer, code, graded, notebook, save, text


def blank(name="total"):
    cell = answer(name, "# YOUR CODE HERE")
    cell["metadata"]["nbgrader"]["checksum"] = compute_checksum(from_dict(cell))
    return cell


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "stats"
    save(root / "source/hw/hw.ipynb", notebook([answer("total", "total = 40")]))
    save(root / "source/exam/exam.ipynb", notebook([answer("total", "total = 41")]))
    save(root / "release/hw/hw.ipynb", notebook([blank()]))
    return root


def test_only_released_assignments_and_the_files_that_notebooks_use_are_taken(root):
    save(root / "course/week10.ipynb", notebook([code("import tools\nopen('my data.csv')")]))
    save(root / "course/week2.ipynb", notebook([text("![](pictures/a%20plot.png)")]))
    save(root / "course/tools.py", "SCALE = 'scale.txt'")
    used = ["my data.csv", "pictures/a plot.png", "scale.txt"]
    stray = ["course/marks.csv", "course/old/answers.ipynb", "release/hw/hw_key.py"]
    for name in [*(f"course/{name}" for name in used), *stray, "course/.ipynb_checkpoints/a.ipynb"]:
        save(root / name, "1")
    for step in ("source", "release"):
        save(root / step / "hw/part1.csv", "1")
    contents = read_contents(Course(root))
    assert list(contents.lessons.notebooks) == ["week2.ipynb", "week10.ipynb"]
    assert set(contents.lessons.files) == {*contents.lessons.notebooks, "tools.py", *used}
    assert {n: set(a.files) for n, a in contents.assignments.items()} == {
        "hw": {"hw.ipynb", "part1.csv"}
    }
    left_out = [path for folder in contents.folders.values() for path in folder.left_out]
    assert left_out == [root / name for name in stray]


@pytest.mark.parametrize("place", ["course/lesson.ipynb", "release/hw/hw.ipynb"])
@pytest.mark.parametrize(
    "cell",
    [
        blank() | {"source": "total = 40"},
        answer("total", "total = 40"),
        code("### BEGIN SOLUTION\ntotal = 40\n### END SOLUTION"),
        graded("test", "### BEGIN HIDDEN TESTS\nassert total == 40\n### END HIDDEN TESTS"),
        text("=== BEGIN MARK SCHEME ===\n40\n=== END MARK SCHEME ==="),
    ],
)
def test_a_solution_or_someones_work_stops_the_site(root, place, cell):
    save(root / place, notebook([text("# Sums"), cell]))
    with pytest.raises(CannotRun, match=f"Cell 2 of .*{place}"):
        read_contents(Course(root))


def test_a_key_that_nbgrader_released_is_left_out_unless_a_notebook_needs_it(root):
    for name in ("source/hw_key.py", "source/hw/notes.py", "release/hw/notes.py"):
        save(root / name, "@key.question\ndef slope(my):\n    return Number(2 * my.rise)")
    assert set(read_contents(Course(root)).assignments["hw"].files) == {"hw.ipynb"}
    save(root / "release/hw/hw.ipynb", notebook([code("import notes"), blank()]))
    with pytest.raises(CannotRun, match=r"notes\.py, which holds text of the key"):
        read_contents(Course(root))


@pytest.mark.parametrize("private", ["source/hw_key.py", "gradebook.db", "submitted/ada/hw/a.csv"])
def test_a_link_to_a_private_file_stops_the_site(root, private):
    save(root / "course/lesson.ipynb", notebook([code("open('data.csv')")]))
    (root / "course/data.csv").symlink_to(save(root / private, "secret"))
    with pytest.raises(CannotRun, match="private"):
        read_contents(Course(root))


@pytest.mark.parametrize("content", ["", "[]", "{}", '{"nbformat": 4}', b"\xe9"])
def test_a_damaged_lesson_is_named(root, content):
    save(root / "course/lesson.ipynb", content)
    with pytest.raises(CannotRun, match=r"lesson\.ipynb is not"):
        read_contents(Course(root))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_by_notepad_read_the_same(root, encoding):
    save(root / "course/README.md", "# Données\r\n\r\nWelcome.".encode(encoding))
    lesson = json.dumps(notebook([text("# R²")]), ensure_ascii=False)
    save(root / "course/lesson.ipynb", lesson.encode(encoding))
    contents = read_contents(Course(root))
    assert contents.welcome == "# Données\n\nWelcome."
    assert contents.lessons.files["lesson.ipynb"] == lesson.encode()


def test_a_folder_that_is_no_course_is_refused(tmp_path):
    with pytest.raises(CannotRun, match="no lessons"):
        read_contents(Course(tmp_path))


@pytest.mark.parametrize("name", [".", "notes", "notes/a.txt", "source/site", "release/site"])
def test_a_folder_that_rsq_did_not_make_is_refused(root, name):
    save(root / "notes/a.txt", "mine")
    with pytest.raises(CannotRun, match="Choose"):
        require_ours(root / name, Course(root))


def test_a_new_site_replaces_only_the_last_one(root, tmp_path):
    page, site = save(tmp_path / "page", "text"), root / "site"
    replace_site(site, {"index.html": page, "withdrawn/hw/hw.html": page})
    save(site / "CNAME", "mine")
    save(site / ".git/HEAD", "mine")
    require_ours(site, Course(root))
    replace_site(site, {"index.html": page})
    assert {path.name for path in site.iterdir()} == {".git", ".rsq-site", "CNAME", "index.html"}


def test_imports_are_found_in_cells_that_do_not_parse():
    cell = (
        "%time\nimport a.b as c, d\n  from e.f import g\nfrom . import h\nx = \nimport duties rose"
    )
    assert imported_by([cell]) == {"a", "d", "e"}


def test_the_imports_that_pyodide_lacks_are_named(root):
    cell = "import os, torch, tools, ipywidgets, sklearn.linear_model\nfrom PIL import Image"
    save(root / "course/lesson.ipynb", notebook([code(cell)]))
    save(root / "course/tools.py", "import scipy\nimport tkinter\nimport seaborn")
    contents, pyodide = read_contents(Course(root)), makers_release()
    lacking = {"torch": ["lesson.ipynb"], "seaborn": ["tools.py"], "tkinter": ["tools.py"]}
    assert pyodide.lacks(contents) == lacking
    assert pyodide.to_preload(contents) == ["ipython", "micropip", "scipy"]


@pytest.mark.parametrize(
    ("python", "message"),
    [(None, "no readable"), ("3.12.7", "has Python 3.12.7"), ("3.14.0", "lacks IPython")],
)
def test_an_unusable_pyodide_is_refused(tmp_path, python, message):
    if python:
        for name in RUNTIME:
            save(tmp_path / name, "")
        listed = {"name": "ipython", "file_name": "absent.whl", "imports": ["IPython"]}
        lock = {"info": {"python": python}, "packages": {"ipython": listed}}
        save(tmp_path / "pyodide-lock.json", lock)
    with pytest.raises(CannotRun, match=message):
        from_folder(tmp_path)


def test_a_package_that_most_notebooks_import_is_loaded_with_python(root):
    for name, source in enumerate(["import pandas, sympy", "import pandas"]):
        save(root / f"course/{name}.ipynb", notebook([code(source)]))
    assert makers_release().to_preload(read_contents(Course(root))) == [
        "ipython",
        "micropip",
        "pandas",
    ]


@pytest.mark.parametrize(("minutes", "published"), [(-1, ["hw"]), (1, [])])
def test_an_assignment_is_left_out_until_it_opens(root, minutes, published):
    course, now = Course(root), datetime.now(UTC).replace(tzinfo=None)
    with open_gradebook(course) as gradebook:
        gradebook.add_assignment("hw")
        gradebook.add_notebook("hw", "hw")
        save_opening_time(gradebook, "hw", now + timedelta(minutes=minutes))
        gradebook.db.commit()
    assert list(read_contents(course).assignments) == published
