"""The explorers in a real JupyterLab, driven with the keyboard as a student would."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.jupyterlab import jupyterlab
from tests.site.browser import browser_for, needs_chromium

pytestmark = needs_chromium


@pytest.fixture
def notebook_url(tmp_path):
    """A JupyterLab of its own, on loopback, serving a notebook with two explorers."""
    calls = ["from rsq_helpers import explorers\nexplorers.move_a_line()", "explorers.calculator()"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(call) for call in calls])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "explore.ipynb")
    with jupyterlab(tmp_path, "explore.ipynb") as address:
        yield address


def run_all_cells(page):
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()


@pytest.mark.slow
def test_explorers_follow_their_controls_and_leave_a_still_picture(notebook_url):
    with browser_for(notebook_url, viewport={"width": 1300, "height": 1700}) as browser:
        page = browser.new_page()
        page.goto(notebook_url)
        run_all_cells(page)
        line, calculator = (page.locator(".jp-OutputArea").nth(index) for index in range(2))

        # The line 5 + 0.1x, and then 5 + 0.15x, against the scores 4, 3, 7, 6, 7, 6, 9, 9.
        expect(line.get_by_role("status")).to_contain_text("SSE = 32.84")
        first_picture = line.locator("img:visible").get_attribute("src")
        line.get_by_role("slider").nth(1).press("ArrowRight")
        expect(line.get_by_role("status")).to_contain_text("SSE = 27.29")
        expect(line.locator("img:visible")).not_to_have_attribute("src", first_picture)

        expect(calculator.get_by_role("status")).to_contain_text("R² = 0.9308")
        calculator.get_by_role("textbox").fill("Zeit;Weg\n1;0,5\n\n2;1,5\n3;1\n")
        calculator.get_by_role("button", name="Calculate").click()
        expect(calculator.get_by_role("status")).to_contain_text("R² = 0.2500")

        # Saved, and opened again once its kernel has gone.
        with page.expect_response(lambda response: "/checkpoints" in response.url):
            page.keyboard.press("Control+s")
        page.get_by_role("menuitem", name="Kernel", exact=True).click()
        with page.expect_response(lambda response: response.request.method == "DELETE"):
            page.get_by_text("Shut Down Kernel", exact=True).click()
        page.goto(notebook_url)
        dead = line.get_by_text("model not found")
        expect(dead).to_be_attached()
        expect(dead).to_be_hidden()
        expect(line.locator("img:visible")).to_have_count(1)
        expect(line.get_by_text("Run this cell to use the controls.")).to_be_visible()
