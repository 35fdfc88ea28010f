"""The two Pythons of a lesson's page. One marks, and one also has matplotlib, to draw.

They are apart so that an exercise never waits for matplotlib, and so that stopping an endless
answer leaves the explorers as they were.
"""

from pathlib import Path

from ...authoring.packing import helper_files
from ...support.files import Files, read_files
from ..contents import Contents, Published
from ..lite import served_files
from ..pyodide import Pyodide, browser_wheel, installation, installed_wheel, wheel
from ..templating import fill

PACKAGES = {"marking": ["numpy"], "drawing": ["matplotlib", "numpy"]}
AHEAD = {"marking": ["rsq_helpers.practice"], "drawing": ["rsq_helpers.explorers"]}
# With Pyodide itself, from a host that compresses. The tests compare these with what is sent.
MEGABYTES = {"marking": 10, "drawing": 20}


def lesson_data(cells: list[str], contents: Contents, pyodide: Pyodide) -> str:
    """Returns an HTML element with what a page's scripts need to know."""
    files = [name for name in served_files(contents.lessons) if not name.endswith(".ipynb")]
    lesson = {"cells": cells, "files": files, "runtime": pyodide.address, "megabytes": MEGABYTES}
    return fill("live.html", lesson=lesson)


def needs_ipywidgets(lessons: Published) -> bool:
    """Says whether the lessons have their own copy of the explorers, which no page can show."""
    folder = "rsq_helpers/explorers"
    return f"{folder}/explorer.py" in lessons.files and f"{folder}/controls.py" not in lessons.files


def page_pythons(pyodide: Pyodide) -> Files:
    ours = read_files(Path(__file__).with_name("rsq_page"), ["__pycache__"], "rsq_page/")
    shared = browser_wheel() | wheel("rsq_page", ours) | wheel("rsq_helpers", helper_files())
    markdown = installed_wheel("markdown_it", "markdown-it-py") | installed_wheel("mdurl")
    wheels = {"marking": shared | markdown, "drawing": shared}
    return {
        f"{role}/{name}": content
        for role, packages in PACKAGES.items()
        for name, content in installation(pyodide, packages, wheels[role], AHEAD[role]).items()
    }
