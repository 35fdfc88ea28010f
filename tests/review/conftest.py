import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.courses import HOMEWORK, RIGHT, filled_in, hand_in, make_course, rsq_here, save
from tests.review.keyboard import settled
from tests.review.marker import CIRCUIT, HOSTILE, Marker, class_that_wrote, serving

MEANINGS = {
    "ada": "It is the share of the variation that the line accounts for.",
    "bob": "it is  the share of the variation that the line accounts for",
    "cat": "It is not the share of the variation that the line accounts for.",
    "dan": "It is $1 - \\frac{SSE}{SST}$, so 96% of the points are on the line.",
    "eve": "YOUR ANSWER HERE",
    "<img src=x onerror=alert(1)>": f"Unsure. {HOSTILE}",
}
HALF_OFF = """
from nbgrader.plugins import BasePlugin
class Half(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return score / 2
c.AssignLatePenalties.plugin_class = Half
"""


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory):
    """A plain course. Everyone's tests earn 5 of 5, but fay handed in a PDF, a day late."""
    root = make_course(tmp_path_factory.mktemp("review"), HOMEWORK, HALF_OFF)
    shows_markup = (
        f"sst = 40\nfrom IPython.display import HTML, display\nprint({HOSTILE!r})\n"
        f"display(HTML({HOSTILE!r}))"
    )
    for student, meaning in MEANINGS.items():
        code = {"sst": shows_markup} if "<" in student else {}
        hand_in(root, student, filled_in(root, RIGHT | code | {"meaning": meaning}))
    hand_in(root, "fay", "%PDF", name="hw.pdf")
    for student in ("dan", "fay"):
        save(root / "submitted" / student / "hw/timestamp.txt", "2030-01-02 12:00:00 UTC")
    rsq_here(root, "grade", "hw", status=3)
    return root


@pytest.fixture
def course(graded_once, tmp_path):
    return shutil.copytree(graded_once, tmp_path / "course")


@pytest.fixture
def sectioned(course):
    """ada, cat and fay are in Lab A, and bob and dan in Lab B. The others are in neither."""
    rows = ["username,Section", "ada,Lab A", "bob,Lab B", "cat,Lab A", "dan,Lab B", "fay,Lab A"]
    roster = save(course / "roster.csv", "\n".join(rows))
    rsq_here(course, "markers", "--roster", roster)
    return course


@pytest.fixture(scope="session")
def circuit_once(tmp_path_factory):
    return class_that_wrote(tmp_path_factory.mktemp("circuit"), [CIRCUIT])


@pytest.fixture
def circuit(circuit_once, tmp_path):
    return shutil.copytree(circuit_once, tmp_path / "circuit")


@pytest.fixture
def sit_down():
    with ExitStack() as stack:
        yield lambda course, *who, **how: stack.enter_context(Marker.at(course, "hw", *who, **how))


@pytest.fixture
def marker(course, sit_down):
    return sit_down(course)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a tab. No script may fail in it, and it may fetch only from the page's server."""
    context, faults = browser.new_context(ignore_https_errors=True), []

    def visit(address):
        page, own = context.new_page(), (address.partition("?")[0], "data:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(address)
        expect(page.locator("#answer .prose")).to_be_visible()
        settled(page)
        return page

    yield visit
    context.close()
    assert faults == []


@pytest.fixture
def page(course, visit):
    with serving(course) as address:
        yield visit(address)
