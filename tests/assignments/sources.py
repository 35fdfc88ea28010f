"""The assignments in source/, so that each test runs on every one of them."""

import json
from functools import cache

import pytest

from autograde.keys import load_key, load_script
from tests.courses import REPO, load

SOURCE = REPO / "source"
ASSIGNMENTS = sorted(path.parent.name for path in SOURCE.glob("ps*/*.ipynb"))

each_assignment = pytest.mark.parametrize("name", ASSIGNMENTS)


@cache
def key_of(name):
    return load_key(SOURCE / name)


def attempts_of(name, student):
    script = load_script(SOURCE / f"{name}_attempts.py")
    return script.attempts(key_of(name).numbers_for(student))


def cells_of(name):
    """The source notebook's cells, by their nbgrader id."""
    cells = load(SOURCE / name / f"{name}.ipynb")["cells"]
    return {cell["metadata"]["nbgrader"]["grade_id"]: cell for cell in cells}


def points_of(name):
    """What each keyed question is worth."""
    cells = cells_of(name)
    return {each: cells[each]["metadata"]["nbgrader"]["points"] for each in key_of(name).questions}


@cache
def places_in_lessons():
    """Every heading, written as a key refers to it."""
    return {
        f"{path.stem}: {line.lstrip('#').strip()}"
        for path in REPO.glob("course/*.ipynb")
        for cell in json.loads(path.read_bytes())["cells"]
        for line in "".join(cell["source"]).splitlines()
        if cell["cell_type"] == "markdown" and line.startswith("#")
    }
