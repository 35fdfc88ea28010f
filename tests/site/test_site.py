"""This repository's site, built once, then read and run in Chromium.

RSQ_PYODIDE names a Pyodide folder. With RSQ_EVERY_LESSON=1 all lessons run, and not only lesson 3.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from autograde.site.live.rsq_page.names import anchor
from rsq_helpers.practice import places
from rsq_helpers.slips import SLIPS
from tests.assignments.sources import attempts_of, points_of
from tests.courses import REPO, hand_in, load, named, rsq, save, stored
from tests.site.browser import (
    PANEL,
    needs_chromium,
    needs_pyodide,
    notebook_in,
    press,
    run_all,
    type_into,
    wait_for_kernel,
    wait_for_notebook,
    wait_until_saved,
)
from tests.site.published import PRIVATE, RELEASED, WITHHELD

LESSONS = sorted(path.stem for path in REPO.glob("course/*.ipynb"))
PS2 = "ps2_r_squared"


def pages_of(site):
    return [*site.glob("*.html"), *(p for p in site.glob("*/*.html") if p.parent.name != "lite")]


def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_the_command_names_what_it_left_out_and_finds_no_fault_in_a_page(course, site):
    said, _, faults = (course / "said.txt").read_text("utf-8").partition("Faults in the pages")
    assert "marks.csv" in said
    assert not faults


def test_nothing_private_is_on_the_site(site):
    files = {str(p.relative_to(site)): p.read_bytes() for p in site.rglob("*") if p.is_file()}
    for path in [*site.rglob("*.zip"), *site.glob("lite/python/*/*.whl")]:
        with zipfile.ZipFile(path) as archive:
            files |= {f"{path.name}/{name}": archive.read(name) for name in archive.namelist()}
    assert not [n for n in files if re.search(rf"_key\.py|_attempts|gradebook|{WITHHELD}", n)]
    assert not [name for name, content in files.items() if PRIVATE.encode() in content]
    for name, content in files.items():
        if name.endswith(".ipynb") and (stem := Path(name).stem) in RELEASED:
            assert content == (REPO / "release" / stem / f"{stem}.ipynb").read_bytes()
    assert sorted(path.stem for path in site.glob("assignments/*.html")) == RELEASED[:-1]


def test_every_link_leads_somewhere_and_nothing_loads_from_another_host(site):
    for path in pages_of(site):
        for tag in parsed(path).select("[href], [src]"):
            target = urlsplit(tag.get("href") or tag.get("src") or "")
            if target.scheme or target.netloc:
                assert tag.name == "a" or target.scheme == "data", (path.name, tag)
            elif target.path:
                assert not target.path.startswith("/")
                assert (path.parent / unquote(target.path)).is_file(), (path.name, tag)


def test_each_section_that_a_response_links_to_has_that_address(site):
    pages = {lesson: (site / f"{lesson}.html").read_text("utf-8") for lesson in LESSONS}
    named = [place for name, place in vars(places).items() if name.isupper()]
    for place in [*named, *(slip.lesson for slip in SLIPS.values())]:
        lesson, heading = place.split(": ", 1)
        assert f'<section id="{anchor(heading)}">' in pages[lesson], place


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_keeps_its_figures_formulas_and_folds(site, lesson):
    source = REPO / "course" / f"{lesson}.ipynb"
    cells, article = load(source)["cells"], parsed(site / f"{lesson}.html").article
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    figures = [o["metadata"]["image/png"] for o in outputs if "image/png" in o.get("data", {})]
    assert [img["alt"] for img in article.select(".cell_output img")] == [f["alt"] for f in figures]
    prose = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    assert len(article.select("details:not([open], .hide, .working)")) == prose.count("<details>")
    assert len(article.select(".formula:has(math)")) == prose.count("$$") // 2
    assert not re.findall(r"\\[a-z]+", " ".join(formula.text for formula in article("math")))
    assert article.select_one("a.button")["href"].endswith(f"?path={lesson}.ipynb")
    assert (site / "lite/files" / source.name).read_bytes() == source.read_bytes()


@needs_chromium
def test_reading_works_by_keyboard_on_a_phone_and_loads_no_python(host, page):
    host.sent.clear()
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{host.site}/03_definition.html")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    hint = page.locator("details:not(.hide)").first
    hint.locator("summary").press("Enter")
    expect(hint.locator("p").first).to_be_visible()
    page.locator(".next-page").press("Enter")
    page.wait_for_url("**/04_proof.html")
    page.get_by_role("button", name="Toggle site navigation").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("Anscombe\n")
    expect(page.locator("#search-results a[href^='09_']").first).to_be_visible()
    assert not [path for path, _ in host.sent if "/lite/" in path]


@needs_chromium
@pytest.mark.skipif(not all(map(shutil.which, ["wget", "unzip"])), reason="needs wget and unzip")
@pytest.mark.parametrize(
    ("name", "needed"), [(f"assignments/{PS2}", "own_numbers.py"), ("index", "gentoo_penguins.csv")]
)
def test_the_colab_line_fills_an_empty_folder(host, page, tmp_path, name, needed):
    page.goto(f"{host.site}/{name}.html")
    line = page.locator("#colab").inner_text()
    assert host.site in line
    subprocess.run(line.removeprefix("!"), shell=True, cwd=tmp_path, env={}, check=True)
    where = "import rsq_helpers.check as c; print(c.__file__)"
    found = subprocess.check_output([sys.executable, "-c", where], cwd=tmp_path, text=True)
    assert found.startswith(str(tmp_path))
    assert (tmp_path / needed).is_file()


@needs_chromium
@pytest.mark.slow
@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_no_serious_fault_on_any_page(site, host, page, theme, width):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": width, "height": 740})
    faults = {}
    for path in pages_of(site):
        page.goto(f"{host.site}/{path.relative_to(site)}")
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        for fault in Axe().run(page).response["violations"]:
            if fault["impact"] in ("serious", "critical"):
                faults[path.name, fault["id"]] = fault["nodes"][0]["html"]
    assert not faults


def code_of(notebook):
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def errors(notebook):
    return [output for cell in code_of(notebook) for output in cell["outputs"] if "ename" in output]


def results(notebook):
    """The text of each code cell's outputs, which for a figure is its description."""
    return [
        "".join(
            "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
            + output.get("evalue", "")
            for output in cell["outputs"]
        )
        for cell in code_of(notebook)
    ]


def open_lesson(host, page, lesson):
    page.goto(f"{host.site}/{lesson}.html")
    page.get_by_role("link", name="Run this lesson").click()
    wait_for_notebook(page)
    page.evaluate(f"{PANEL}.content.widgets.forEach(cell => cell.model.clearExecution?.())")


@needs_chromium
@needs_pyodide
@pytest.mark.slow
def test_lesson_3_gives_the_committed_numbers_and_its_explorer_responds(host, page):
    open_lesson(host, page, "03_definition")
    assert results(run_all(page)) == results(load(REPO / "course/03_definition.ipynb"))
    page.get_by_role("button", name="Check my guess").click()
    expect(page.get_by_role("button", name="Next plot")).to_be_visible()
    expect(page.locator(".rsq-spare")).to_be_hidden()


@needs_chromium
@needs_pyodide
@pytest.mark.slow
def test_a_cell_that_lacks_own_numbers_says_to_press_run_all(host, page):
    page.goto(f"{host.site}/lite/notebooks/index.html?path=assignments/ps1_lines/ps1_lines.ipynb")
    wait_for_kernel(page)
    sources = ["".join(cell["source"]) for cell in notebook_in(page)["cells"]]
    cell = next(at for at, source in enumerate(sources) if " = my." in source)
    page.evaluate(f"{PANEL}.content.activeCellIndex = {cell}")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    expect(page.get_by_role("alert").get_by_role("button", name="Run all")).to_be_visible()
    page.wait_for_function(f"{PANEL}.content.activeCell.model.executionCount")
    assert "Press Run all" in json.dumps(notebook_in(page)["cells"][cell]["outputs"])


@needs_chromium
@needs_pyodide
@pytest.mark.skipif(not os.environ.get("RSQ_EVERY_LESSON"), reason="RSQ_EVERY_LESSON is not set")
@pytest.mark.parametrize("lesson", [name for name in LESSONS if name != "03_definition"])
def test_every_other_lesson_gives_the_committed_numbers(host, page, lesson):
    open_lesson(host, page, lesson)
    committed = load(REPO / "course" / f"{lesson}.ipynb")
    found = run_all(page) if code_of(committed) else committed
    assert not errors(found)
    pairs = zip(code_of(committed), results(found), results(committed), strict=True)
    # The Pyodide that can be assembled for tests has no statsmodels.
    assert not [
        pair
        for cell, *pair in pairs
        if pair[0] != pair[1] and not re.search(r"\bsm\b", cell["source"])
    ]


@needs_chromium
@needs_pyodide
@pytest.mark.slow
def test_an_assignment_done_over_two_visits_and_a_correction_earns_full_marks(
    course, site, host, page, tmp_path
):
    def visit(address):
        page.goto(f"{address}/assignments/{PS2}.html")
        page.get_by_role("link", name="Open the assignment").click()
        wait_for_notebook(page)

    answers = [(name, right.source) for name, (right, *_) in attempts_of(PS2, "grace").items()]
    visit(host.site)
    for name, source in answers[:5]:
        type_into(page, name, source)
    wait_until_saved(page)

    site.with_name("other").symlink_to(site)
    visit(f"{host.address}/my%20courses/other")
    assert "grace" not in json.dumps(notebook_in(page))

    published = site / "lite/files/assignments" / PS2 / f"{PS2}.ipynb"
    first, corrected = published.read_bytes(), load(published)
    corrected["cells"][0]["source"] += "\n\nRound to two places."
    save(published, corrected)
    visit(host.site)
    save(published, first)
    expect(page.get_by_text("Round to two places.").first).to_be_visible()
    expect(page.get_by_role("alert").filter(has_text="corrected")).to_be_visible()
    earlier = page.evaluate(
        "jupyterapp.serviceManager.contents.get('earlier copies', {content: true})"
    )
    assert named(earlier["content"][0]["content"], "student_id")["source"] == 'student_id = "grace"'

    for name, source in answers[5:]:
        type_into(page, name, source)
    assert not errors(run_all(page))
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == f"{PS2}.ipynb"
    hand_in(course, "grace", download.value.path().read_bytes(), PS2)
    page.close()

    rsq(course, "release", PS2)  # which enters it in this copy's gradebook
    rsq(course, "grade", PS2)
    marks = stored(course)["grace"]
    assert {name: marks[name] for name in points_of(PS2)} == points_of(PS2)
