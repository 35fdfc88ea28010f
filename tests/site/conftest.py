"""This repository's site, built once. Each file of tests has one browser profile for it."""

import shutil
from pathlib import Path

import pytest

from tests.courses import REPO, rsq, save
from tests.site.browser import PYODIDE, browser_for, hosted
from tests.site.published import PRIVATE, WITHHELD


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for part in ("course", "source", "release"):
        shutil.copytree(REPO / part, root / part)
    shutil.copy(REPO / "nbgrader_config.py", root)
    shutil.rmtree(root / "release" / WITHHELD)
    for name in ("submitted/ada/ps1_lines/work.txt", "feedback/ada/page.html", "course/marks.csv"):
        save(root / name, PRIVATE)
    return root


@pytest.fixture(scope="session")
def site(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "my courses" / "stats"
    options = ["--pyodide", Path(PYODIDE).resolve()] if PYODIDE else []
    save(course / "said.txt", rsq(course, "site", folder, "--manual", REPO / "docs", *options))
    return folder


@pytest.fixture(scope="session")
def host(site):
    with hosted(site.parents[1]) as server:
        server.site = f"{server.address}/my%20courses/stats"
        yield server


@pytest.fixture(scope="module")
def browser(host):
    with browser_for(host.address) as opened:
        yield opened


@pytest.fixture
def page(browser):
    with browser.new_page() as opened:
        yield opened
