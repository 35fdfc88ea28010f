"""The page in real Chromium."""

import shutil
import signal
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.courses import RIGHT, SCRIPTS, filled_in, hand_in, rsq, stored
from tests.review.marker import exported, in_formgrader, in_nbgrader, serving

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Opens a tab. No script may fail in it, and it may fetch only from the page's server."""
    context, faults = browser.new_context(), []

    def visit(address):
        page, own = context.new_page(), (address.partition("?")[0], "data:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(address)
        expect(page.locator("#answer .prose")).to_be_visible()
        return page

    yield visit
    context.close()
    assert faults == []


@pytest.fixture
def page(course, visit):
    with serving(course) as address:
        yield visit(address)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#saving")).not_to_have_text("Saving…")


def go_to(page, student):
    """With names shown, from the first answer."""
    press(page, *["ArrowLeft"] * 5)
    for _ in range(5):
        if student in page.locator("#whose").inner_text():
            return
        press(page, "ArrowRight")
    pytest.fail(f"{student} never came up")


def test_a_simulated_class_is_marked_by_keyboard(tmp_path, visit):
    name, course = "ps2_r_squared", tmp_path / "course"
    rsq(tmp_path, "init", course)
    rsq(course, "release", name)
    rsq(course, "simulate", name, "--students", 6)
    rsq(course, "grade", name)
    automatic = stored(course)
    command = [SCRIPTS / "rsq", "review", name]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=course, text=True, **pipes) as server:
        try:
            page = visit(server.stdout.readline().split()[-1])
            for keys in ("f", "0", "12"):
                expect(page.locator("#work")).to_be_visible()
                while page.locator("#work").is_visible():
                    press(page, *keys, "Enter")
                expect(page.get_by_text("Every answer is marked")).to_be_visible()
                press(page, "Enter")
            expect(page.get_by_text("graded: 6")).to_be_visible()
            page.reload()
            page.get_by_role("button", name="critique").click()
            expect(page.locator("#left")).to_have_text("6 of 6 answers marked")
            press(page, "ArrowRight")
            expect(page.locator(".item[aria-pressed=true] kbd")).to_have_text(["1", "2"])
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)

    by_hand, rows = stored(course, "manual_score"), exported(course, name)
    assert len(rows) == 6
    for student, tests in automatic.items():
        given = {"why_positive": 2, "equal_r2": 0, "critique": 2}
        given = {cell: points for cell, points in given.items() if tests[cell] is None}
        assert {c: p for c, p in by_hand[student].items() if p is not None} == given
        total = sum(filter(None, tests.values())) + sum(given.values())
        assert (rows[student]["status"], float(rows[student]["score"])) == ("graded", total)


def test_a_group_shows_its_differences_and_takes_one_mark(course, page):
    expect(page.locator("#whose")).to_have_text("2 answers, marked together")
    expect(page.locator("#variants :is(ins, del)", has_text="acounts")).to_be_visible()
    expect(page.locator("#prompt math")).to_be_visible()
    press(page, "2", "1", "c")  # full marks replaces half marks
    page.keyboard.type("Fine: 10 out of 10")  # none of these is a command here
    press(page, "Enter", "Enter")
    expect(page.locator("#left")).to_have_text("3 of 6 answers marked")
    for student in ("ada", "bob"):
        assert in_nbgrader(course, student) == (2, False, "- Correct. (+2)\n\nFine: 10 out of 10")
    assert exported(course, status=3)["bob"]["score"] == "7"

    press(page, "u")
    assert in_nbgrader(course, "bob") == (2, False, "- Correct. (+2)")
    press(page, "u", "Control+z")
    assert in_nbgrader(course, "bob") == (None, True, None)


def test_names_are_hidden_until_asked_for_and_a_group_can_be_split(course, page):
    assert "ada" not in page.locator("body").inner_text()
    page.get_by_role("button", name="Mark apart").click()
    press(page, "n")
    go_to(page, "ada")
    press(page, "p", *"1,5", "Enter")
    assert [in_nbgrader(course, student)[0] for student in ("ada", "bob")] == [1.5, None]
    go_to(page, "cat")
    press(page, "s")
    assert in_nbgrader(course, "cat")[0] == 1.5


def test_editing_the_rubric_changes_marks_and_can_be_undone(course, page):
    press(page, "2", "r")
    page.get_by_label("Wording").nth(1).fill("<b>Half</b> there")
    page.get_by_label("Item's points").nth(1).fill("0.5")
    press(page, "Enter")
    expect(page.locator("#rubric")).to_be_hidden()
    expect(page.locator(".item[aria-pressed=true]")).to_contain_text("<b>Half</b> there")
    assert in_nbgrader(course, "ada") == (0.5, False, "- <b>Half</b> there (+0.5)")
    press(page, "u")
    expect(page.locator("#points")).to_have_value("1")
    assert in_nbgrader(course, "ada") == (1, False, "- Partly correct. (+1)")


def test_two_tabs_do_not_overwrite_each_other(course, page, visit):
    other = visit(page.url)
    press(page, "1")
    press(other, "0")
    expect(other.locator("#notice")).to_contain_text("Not saved")
    expect(other.locator("#points")).to_have_value("2")
    assert in_nbgrader(course, "ada")[0] == 2
    press(other, "0")
    assert in_nbgrader(course, "ada")[0] == 0


def test_a_mark_from_formgrader_takes_its_answer_out_of_the_group(course, page):
    in_formgrader(course, "bob", 0.5, "Spelling.")
    page.reload()
    expect(page.locator("#left")).to_have_text("2 of 6 answers marked")
    press(page, "f", "n")
    assert [in_nbgrader(course, student)[0] for student in ("ada", "bob")] == [2, 0.5]
    go_to(page, "bob")
    expect(page.locator("#cautions")).to_contain_text("formgrader")
    expect(page.locator("#note")).to_have_value("Spelling.")


def test_a_changed_answer_must_be_confirmed(course, page):
    in_formgrader(course, "cat", 1)
    hand_in(course, "cat", filled_in(course, RIGHT | {"meaning": "It is the slope."}))
    rsq(course, "grade", "hw", status=3)
    page.reload()
    expect(page.locator("#left")).to_have_text("1 of 6 answers marked")
    press(page, "n")
    go_to(page, "cat")
    expect(page.locator("#cautions")).to_contain_text("changed since it was given 1")
    press(page, "k")
    assert in_nbgrader(course, "cat")[:2] == (1, False)
    press(page, "u")
    assert in_nbgrader(course, "cat")[:2] == (1, True)


def test_a_test_is_overridden_in_the_whole_notebook(course, page):
    press(page, "n")
    go_to(page, "cat")
    press(page, "o")
    form = page.get_by_role("form", name="test_sse")
    form.get_by_label("Points").fill("1")
    press(page, "Enter")
    expect(form.get_by_role("alert")).to_contain_text("Give a reason")
    form.get_by_label("Reason").fill("Copied from the lesson.")
    press(page, "Escape")  # leaving saves it
    expect(page.locator("#saving")).to_have_text("Saved")
    assert in_nbgrader(course, "cat", "test_sse")[0] == 1


def test_a_submission_that_needs_a_person_is_marked_from_the_class_list(page):
    press(page, "q")
    expect(page.locator("#troubled")).to_contain_text("found hw.pdf")
    page.get_by_role("button", name="fay").click()
    page.get_by_label("Points for test_sse").fill("2.5")
    page.get_by_role("button", name="Give 0 to the unmarked").click()
    press(page, "Escape")
    expect(page.locator("#troubled")).to_be_hidden()
    page.get_by_role("searchbox").fill("fay")
    expect(page.locator("#class td").last).to_have_text("2.5")


def test_markup_in_names_answers_and_outputs_stays_inert(page):
    press(page, "n")
    go_to(page, "<img src=x")
    expect(page.locator("#answer")).to_contain_text("Unsure.")
    press(page, "o")
    expect(page.locator("#notebook .outputs")).to_contain_text("<script>")
    press(page, "Escape", "q")
    expect(page.locator("#class")).to_contain_text("<img src=x onerror=alert(1)>")
    live = "body :is(script, style, svg, [onerror], [onload], [src=x], [href^=javascript], b#note)"
    expect(page.locator(live)).to_have_count(0)
    assert page.evaluate("window.hacked") is None


def test_it_fits_a_phone(course, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_role("button", name="Full marks").click()
    page.get_by_role("button", name="Next unmarked").click()
    expect(page.locator("#saving")).to_have_text("Saved")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert in_nbgrader(course, "ada")[0] == 2


def test_a_mark_that_cannot_be_saved_is_taken_back_in_plain_sight(course, visit):
    with serving(course) as address:
        page = visit(address)
    press(page, "1")
    expect(page.locator("#notice")).to_contain_text("Not saved. rsq review does not answer")
    expect(page.locator("#state")).to_have_text("Unmarked")
