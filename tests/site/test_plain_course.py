"""The site of an nbgrader course that knows nothing of rsq."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from tests.courses import HOMEWORK, code, nbgrader, notebook, rsq, save, text

DOT = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="


@pytest.mark.slow
def test_a_plain_course_gets_a_site(tmp_path):
    save(tmp_path / "nbgrader_config.py", "c.CourseDirectory.course_id = 'Physics <1>'")
    save(tmp_path / "source/hw 1/part a.ipynb", notebook([*HOMEWORK, code("import torch")]))
    save(tmp_path / "source/hw 1/part b.ipynb", notebook(HOMEWORK))
    nbgrader(tmp_path, "generate_assignment", "hw 1")
    pasted = text("No title. ![a dot](attachment:a.gif)") | {
        "attachments": {"a.gif": {"image/gif": DOT}}
    }
    save(tmp_path / "course/week [1] é.ipynb", notebook([pasted]))
    in_r = {"kernelspec": {"name": "ir", "display_name": "R", "language": "R"}}
    save(tmp_path / "course/r.ipynb", notebook([text("# In R"), code("1")]) | {"metadata": in_r})

    said = rsq(tmp_path, "site", "site")
    assert "torch, in assignments/hw 1/part a.ipynb" in said
    assert "download these to run them:\n  r.ipynb" in said
    assert "Faults" not in said

    def page(name):
        return BeautifulSoup((tmp_path / "site" / name).read_bytes(), "html.parser").article

    assert page("index.html").h1.text.startswith("Physics <1>")
    assert [a.text for a in page("index.html").select(".card a")] == ["In R", "week [1] é", "hw 1"]
    assert page("week [1] é.html").select_one("img[alt='a dot']")
    assert not page("r.html").select(".button")
    assert [a["href"].split("=")[1] for a in page("assignments/hw 1.html").select(".button")] == [
        "assignments/hw%201/part%20a.ipynb",
        "assignments/hw%201/part%20b.ipynb",
    ]
    settings = json.loads((tmp_path / "site/lite/jupyter-lite.json").read_bytes())
    (kernel,) = settings["jupyter-config-data"]["litePluginSettings"].values()
    assert kernel["loadPyodideOptions"]["indexURL"].startswith("https://cdn.jsdelivr.net/pyodide/")
    python = json.loads((tmp_path / "site/lite/python/packages.json").read_bytes())
    assert "matplotlib" not in python["packages"]
    assert "Upload" in page("help/students.html").text
    for name in ("index.html", "help/students.html", "assignments/hw 1.html"):
        whole = BeautifulSoup((tmp_path / "site" / name).read_bytes(), "html.parser")
        assert whole.title.text.endswith("Physics <1>")
        assert not re.search("R²|squared|rsq|student id", whole.text)
