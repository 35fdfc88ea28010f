"""The first question of ps2 in a real JupyterLab, by a student who changes their id."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.assignments.sources import key_of
from tests.courses import REPO, load, named, save
from tests.jupyterlab import CHROMIUM, PATIENCE, jupyterlab

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

NAME = "ps2_r_squared"
CELLS = ["student_id", "own_numbers", "show_parcels", "answer_parcels", "mass_ssr", "mass_r2"]


@pytest.mark.slow
def test_a_change_of_id_names_the_typed_answer_even_after_a_restart(tmp_path):
    shutil.copy(REPO / "release" / NAME / "own_numbers.py", tmp_path)
    notebook = load(REPO / "release" / NAME / f"{NAME}.ipynb")
    summary = named(notebook, "summary") | {"source": "check.summary('mass_ssr', 'mass_r2')"}
    units = named(notebook, "show_units")
    notebook["cells"] = [*(named(notebook, name) for name in CELLS), summary, units]
    save(tmp_path / "work.ipynb", notebook)
    total, left = key_of(NAME).numbers_for("ada").parcels

    expect.set_options(timeout=1000 * PATIENCE)
    with jupyterlab(tmp_path, "work.ipynb") as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1300, "height": 2200})
        page.goto(url)
        cells = page.locator(".jp-Notebook .jp-CodeCell")
        outputs = (cells.nth(at).locator(".jp-OutputArea") for at in (2, 4, 6, 7))
        numbers, check, last, options = outputs

        def type_into(at, text):
            cells.nth(at).locator(".cm-content").fill(text)

        def run(command):
            expect(page.get_by_text("| Idle")).to_be_visible()
            page.get_by_role("menuitem", name="Run", exact=True).click()
            page.locator(".lm-Menu").get_by_text(command, exact=True).click()

        run("Run All Cells")
        expect(last).to_contain_text("Type your student id")
        expect(numbers).to_contain_text("Type your student id")
        expect(numbers).not_to_contain_text("mass_sst")
        expect(options).to_contain_text("Type your student id")
        expect(options).not_to_contain_text("kg")

        type_into(0, "student_id = 'ada'")
        type_into(3, f"mass_ssr = {total - left}\nmass_r2 = 1 - mass_sse / mass_sst")
        run("Run All Cells")
        expect(numbers).to_contain_text(f"mass_sst = {total}")
        expect(last).to_contain_text("Every question has an answer")
        expect(options).to_contain_text("kg")

        type_into(0, "student_id = 'bo'")
        run("Restart Kernel and Run All Cells…")
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(check).to_contain_text("when your student id was 'ada'")
        expect(last).to_contain_text("so do again: mass_ssr, mass_r2.")
