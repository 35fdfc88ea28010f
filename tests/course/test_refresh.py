"""The refresh command, and that nbval really guards what it saves."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.course.lessons import LESSONS, ROOT, each_lesson
from tools.refresh_notebooks import remove_noise


def refresh(*paths):
    command = [sys.executable, ROOT / "tools" / "refresh_notebooks.py", *paths]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_refresh_saves_outputs_and_a_second_changes_nothing(tmp_path):
    path = tmp_path / "a lesson.ipynb"
    (tmp_path / "beside.txt").write_text("42")
    sources = ["print(open('beside.txt').read())", "import ipywidgets; ipywidgets.IntSlider()"]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    notebook.metadata.kernelspec = {"name": "someone-elses", "display_name": "Mine"}
    notebook.cells[0].metadata.update(tags=["kept"], scrolled=True)
    nbformat.write(notebook, path)

    assert refresh(path, path).stdout == "a lesson.ipynb: updated\na lesson.ipynb: unchanged\n"
    saved = nbformat.read(path, as_version=4)
    assert [cell.id for cell in saved.cells] == [cell.id for cell in notebook.cells]
    assert saved.cells[0].outputs[0].text == "42\n"
    assert saved.cells[0].metadata == {"tags": ["kept"]}
    assert saved.metadata.kernelspec.name == "python3"
    assert saved.metadata.language_info == {"name": "python"}


def test_a_notebook_that_fails_is_left_as_it_was(tmp_path):
    path = tmp_path / "broken.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    result = refresh(tmp_path / "absent.ipynb", path)
    assert result.returncode == 1
    assert "absent.ipynb: left as it was" in result.stderr
    assert "ZeroDivisionError" in result.stderr
    assert path.read_bytes() == before


@each_lesson
def test_a_lesson_is_committed_without_noise(lesson):
    cleaned = nbformat.from_dict(LESSONS[lesson])
    remove_noise(cleaned)
    assert cleaned == LESSONS[lesson]


@pytest.mark.parametrize("broken", [False, True])
def test_nbval_fails_exactly_when_a_formula_is_broken(tmp_path, broken):
    shutil.copytree(ROOT / "rsq_helpers", tmp_path / "rsq_helpers")
    shutil.copy(ROOT / "course" / "14_summary.ipynb", tmp_path)
    if broken:
        with (tmp_path / "rsq_helpers/regression/__init__.py").open("a") as package:
            package.write("Fit.r_squared = property(lambda self: self.sse / self.sst)\n")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "14_summary.ipynb"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == broken
    assert ("R² = 70/98 = 0.29" in result.stdout) == broken
