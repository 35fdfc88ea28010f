"""The page in real Chromium."""

import signal
import subprocess

import pytest
from playwright.sync_api import expect

from tests.courses import (
    RIGHT,
    SCRIPTS,
    exported,
    filled_in,
    hand_in,
    make_course,
    rsq,
    rsq_here,
    stored,
    written,
)
from tests.pages.classes import read, words
from tests.review.keyboard import carry_on, go_to, press, settled, type_on
from tests.review.marker import everything_stored, in_formgrader, in_nbgrader, serving

pytestmark = pytest.mark.slow


def test_a_simulated_class_is_marked_by_keyboard(tmp_path, visit):
    name, course = "ps2_r_squared", tmp_path / "course"
    rsq_here(tmp_path, "init", course)
    rsq_here(course, "release", name)
    rsq_here(course, "simulate", name, "--students", 3)
    rsq_here(course, "grade", name)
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
            expect(page.get_by_text("graded: 3")).to_be_visible()
            page.reload()
            page.get_by_role("button", name="critique").click()
            expect(page.locator("#left")).to_have_text("3 of 3 answers marked")
            press(page, "ArrowRight")
            expect(page.locator(".item[aria-pressed=true] kbd")).to_have_text(["1", "2"])
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)

    by_hand, rows = stored(course, "manual_score"), exported(course, name)
    assert len(rows) == 3
    for student, tests in automatic.items():
        given = {"why_positive": 2, "equal_r2": 0, "critique": 2}
        given = {cell: points for cell, points in given.items() if tests[cell] is None}
        assert {c: p for c, p in by_hand[student].items() if p is not None} == given
        total = sum(filter(None, tests.values())) + sum(given.values())
        assert (rows[student]["status"], float(rows[student]["score"])) == ("graded", total)


def test_a_group_takes_one_mark_and_undo_says_what_it_took_back(course, page):
    expect(page.locator("#whose")).to_have_text("2 answers with the same words")
    expect(page.locator("#prompt math")).to_be_visible()
    page.get_by_label("Your name").fill("Kim")
    press(page, "Enter", "1", "3")
    assert in_nbgrader(course, "ada") == (0, False, "- Not correct.")
    press(page, "1", "c")
    page.keyboard.type("Fine: 10 out of 10")  # none of these is a command here
    press(page, "Enter")
    expect(page.locator("#given-by")).to_contain_text("Given by Kim")
    press(page, "c", "x", "Escape", "p", "0", "Escape", "Enter")  # Esc cancels
    expect(page.locator("#left")).to_have_text("3 of 6 answers marked")
    for student in ("ada", "bob"):
        assert in_nbgrader(course, student) == (2, False, "- Correct. (+2)\n\nFine: 10 out of 10")
    assert exported(course, status=3)["bob"]["score"] == "7"

    press(page, "q", "u")
    expect(page.locator("#notice")).to_have_text("Undid your comment for 2 answers on meaning.")
    expect(page.locator("#whose")).to_contain_text("2 answers")
    assert in_nbgrader(course, "bob") == (2, False, "- Correct. (+2)")
    press(page, "u", "u", "Control+z")
    assert in_nbgrader(course, "bob") == (None, True, None)


def test_names_are_hidden_until_asked_for_and_a_group_can_be_split(course, page):
    assert "ada" not in page.locator("body").inner_text()
    page.get_by_role("button", name="one by one").click()
    press(page, "n", "p", *"1,5", "Enter")
    assert [in_nbgrader(course, student)[0] for student in ("ada", "bob")] == [1.5, None]
    go_to(page, "cat")
    press(page, "s")
    assert in_nbgrader(course, "cat")[0] == 1.5


def test_a_rubric_edit_moves_ticked_marks_but_not_full_marks(course, page):
    press(page, "2", "n")
    go_to(page, "cat")
    press(page, "f", "r")
    page.get_by_label("Wording").nth(1).fill("<b>Half</b> there")
    page.get_by_label("Item's points").nth(1).fill("0.5")
    page.get_by_label("Item's points").nth(0).fill("1.5")
    expect(page.locator("#rubric")).to_contain_text("add up to 1.5, but the question is out of 2")
    press(page, "Enter")
    expect(page.locator("#mismatch")).to_contain_text("add up to 1.5")
    expect(page.locator("#items")).to_contain_text("<b>Half</b> there")
    assert in_nbgrader(course, "ada") == (0.5, False, "- <b>Half</b> there (+0.5)")
    go_to(page, "dan")
    press(page, "f")
    assert in_nbgrader(course, "dan") == in_nbgrader(course, "cat") == (2, False, "- Correct.")
    press(page, "u", "u")
    expect(page.locator("#mismatch")).to_be_empty()
    assert in_nbgrader(course, "ada") == (1, False, "- Partly correct. (+1)")


def clash(course, colleague):
    colleague.give("ada", points=1, note="Mine.")


def regrade(course, _):
    hand_in(course, "ada", filled_in(course, RIGHT | {"meaning": "It is the slope."}))
    rsq(course, "grade", "hw", status=3)


def rubric_edit(_, colleague):
    colleague.set_rubric(("3", 0, "Off the point"), ("1", 2, "Spot on"))


@pytest.mark.parametrize(
    ("trouble", "now"), [(clash, "Mine."), (regrade, "the slope"), (rubric_edit, "Spot on")]
)
def test_typing_on_through_a_refusal_changes_nothing(course, page, sit_down, trouble, now):
    trouble(course, sit_down(course, "Bea"))
    before = everything_stored(course)
    type_on(page, "cHalf of this is fine\n\nf\n1 2 s0u\n")
    assert everything_stored(course) == before
    expect(page.locator("#refusal")).to_contain_text("Not saved.")
    expect(page.locator("#marking")).to_contain_text(now)
    expect(page.locator("#note")).to_have_value("Half of this is fine")
    carry_on(page)
    assert everything_stored(course) == before
    press(page, "Enter")
    assert in_nbgrader(course, "ada")[2] == "Half of this is fine"
    expect(page.locator("#saving")).to_have_text("Saved")


def test_keys_that_follow_a_refused_one_are_dropped(course, page, sit_down):
    clash(course, sit_down(course, "Bea"))
    before = everything_stored(course)
    page.keyboard.type("12\nf\n")
    type_on(page, "12\nf\n")
    assert everything_stored(course) == before
    expect(page.locator("#refusal")).to_contain_text("Bea changed this mark")
    expect(page.locator("#points")).to_have_value("1")


def test_no_key_marks_an_answer_that_is_not_yet_shown(course, page):
    held = []
    page.route("**/api/visit", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/visit"):
        page.keyboard.type("f\nf\nf")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator("#refusal")).to_contain_text("before the page was ready")
    settled(page)
    assert {s for s, marks in stored(course, "manual_score").items() if marks["meaning"]} == {
        "ada",
        "bob",
    }


def test_a_rubric_that_changed_between_two_answers_is_pointed_out(course, page, sit_down):
    rubric_edit(course, sit_down(course, "Bea"))
    before = everything_stored(course)
    press(page, "Enter", "1")
    expect(page.locator("#refusal")).to_contain_text("changed the rubric")
    assert everything_stored(course) == before


def test_the_rubric_dialog_keeps_both_markers_edits(course, page, sit_down):
    press(page, "r")
    page.get_by_label("Wording").nth(1).fill("Half there")
    colleague = sit_down(course, "Bea")
    colleague.set_rubric(("1", 2, "Spot on"), ("2", 0.5, "Partly correct."), ("new", -1, "A cause"))
    before = everything_stored(course)
    type_on(page, "\n\n\n")
    expect(page.locator("#rubric #refusal")).to_contain_text("changed the rubric")
    assert everything_stored(course) == before
    carry_on(page)
    press(page, "Enter")
    items = colleague.look("ada")["rubric"]["items"]
    assert [(i["points"], i["text"]) for i in items] == [
        (2, "Spot on"),
        (0.5, "Half there"),
        (-1, "A cause"),
    ]


def test_the_notebook_keeps_a_refused_comment_and_shows_the_new_mark(course, page, sit_down):
    press(page, "o")
    form = page.get_by_role("form", name="meaning")
    form.get_by_label("Comment").focus()
    clash(course, sit_down(course, "Bea"))
    before = everything_stored(course)
    type_on(page, "Half\n")
    press(page, "Enter")
    assert everything_stored(course) == before
    expect(form.get_by_label("Points")).to_have_value("1")
    expect(form).to_contain_text("The saved comment is “Mine.”")
    carry_on(page)
    press(page, "Enter", "Escape")
    assert in_nbgrader(course, "ada") == (1, False, "Half")
    expect(page.locator("#note")).to_have_value("Half")


def test_two_pages_open_different_answers(page, visit):
    other = visit(page.url)
    assert other.locator("#answer").inner_text() != page.locator("#answer").inner_text()
    expect(other.locator("#others")).to_contain_text("Also marking")


def test_the_list_marks_several_a_key_takes_a_suggestion_and_slips_come_last(circuit, visit):
    def marks():
        return [each["q0"] for _, each in sorted(stored(circuit, "manual_score").items())]

    with serving(circuit) as address:
        page = visit(address)
        press(page, "l")
        dialog = page.locator("#list")
        dialog.get_by_label("Select all shown").check()
        for query, button in (('"battery has" -old', "Zero"), ("gap -so", "Full marks")):
            dialog.get_by_role("searchbox").fill(query)  # which deselects what it hides
            dialog.get_by_label("Select all shown").check()
            dialog.get_by_role("button", name=button).click()
            dialog.get_by_role("button", name="to 3 answers").click()
            settled(page)
        assert marks() == [2, 0, 2, 0, 2, 0, None, None, None]
        dialog.get_by_role("searchbox").fill("old")
        dialog.locator("li button").click()
        expect(page.locator("#suggestion")).to_contain_text("Suggested: 0 / 2")
        assert marks()[7] is None
        press(page, "a", "Enter", "a", "2", "Enter", "2", "Enter")
        assert marks() == [2, 0, 2, 0, 2, 0, 1, 0, 1]
        expect(page.locator("#pairs mark")).to_have_text(["so"])
        page.locator("#pairs div:has(> p > mark) button").click()
        press(page, "f", "Enter")
        expect(page.get_by_text("Every answer is marked")).to_be_visible()
        expect(page.locator("#pairs")).to_have_count(0)


def test_a_mark_from_formgrader_takes_its_answer_out_of_the_group(course, page):
    in_formgrader(course, "bob", 0.5, "Spelling.")
    page.reload()
    expect(page.locator("#left")).to_have_text("2 of 6 answers marked")
    press(page, "f", "n")
    assert [in_nbgrader(course, student)[0] for student in ("ada", "bob")] == [2, 0.5]
    go_to(page, "bob")
    expect(page.locator("#cautions")).to_contain_text("formgrader")
    expect(page.locator("#note")).to_have_value("Spelling.")


@pytest.fixture
def changed_answer(course):
    in_formgrader(course, "cat", 1)
    hand_in(course, "cat", filled_in(course, RIGHT | {"meaning": "It is the slope."}))
    rsq_here(course, "grade", "hw", status=3)


def test_a_changed_answer_must_be_confirmed(course, changed_answer, page):
    expect(page.locator("#left")).to_have_text("1 of 6 answers marked")
    press(page, "n")
    go_to(page, "cat")
    expect(page.locator("#cautions")).to_contain_text("changed since it was given 1")
    press(page, "k")
    assert in_nbgrader(course, "cat")[:2] == (1, False)
    press(page, "u")
    assert in_nbgrader(course, "cat")[:2] == (1, True)


def test_a_test_is_overridden_in_the_whole_notebook_and_undone_from_outside(course, page):
    press(page, "f", "n")
    go_to(page, "cat")
    press(page, "o")
    form = page.get_by_role("form", name="test_sse")
    form.get_by_label("Points").fill("1")
    press(page, "Enter")
    expect(page.locator("#refusal")).to_contain_text("Give a reason")
    carry_on(page)
    form.get_by_label("Reason").fill("Copied from the lesson.")
    press(page, "Enter")
    form.get_by_label("Points").fill("0")
    press(page, "Escape", "Escape")  # the first cancels the 0
    assert in_nbgrader(course, "cat", "test_sse")[0] == 1
    press(page, "u")
    expect(page.locator("#notice")).to_contain_text("for cat on test_sse")
    assert (in_nbgrader(course, "cat", "test_sse")[0], in_nbgrader(course, "ada")[0]) == (None, 2)


def test_a_hold_is_settled_with_a_key_or_from_its_notebook(page):
    press(page, "q", "1")  # no hold has been chosen
    expect(page.locator("#holds")).to_contain_text("found hw.pdf")
    press(page, "ArrowDown", "1")
    expect(page.locator("#holds")).to_be_empty()
    press(page, "u")
    page.get_by_role("button", name="fay").click()
    page.get_by_label("Points for test_sse").fill("2.5")
    page.locator("#notebook").get_by_role("button", name="Give 0").click()
    expect(page.locator("#notebook .caution")).to_have_count(0)
    press(page, "Escape")
    expect(page.locator("#holds")).to_be_empty()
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
    page.set_viewport_size({"width": 320, "height": 568})
    page.get_by_role("button", name="Full marks").click()
    page.get_by_role("button", name="Next unmarked").click()
    expect(page.locator("#saving")).to_have_text("Saved")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    boxes = [part.bounding_box() for part in page.locator("footer > :is(button, #left)").all()]
    edges = [0, *(x for box in boxes for x in (box["x"], box["x"] + box["width"])), 320]
    assert edges == sorted(edges)
    assert in_nbgrader(course, "ada")[0] == 2


def test_a_mark_that_cannot_be_saved_is_taken_back_in_plain_sight(course, visit):
    with serving(course) as address:
        page = visit(address)
    press(page, "1")
    expect(page.locator("#refusal")).to_contain_text("Not saved. rsq review does not answer")
    expect(page.locator("#state")).to_have_text("Unmarked")


def test_no_comment_is_lost_to_the_list_or_to_the_same_mark(course, page, sit_down):
    sit_down(course, "Bea").give("cat", points=1, note="Mind the “not”.")
    press(page, "l")
    dialog = page.locator("#list")
    dialog.get_by_role("searchbox").fill('"is not the"')
    expect(dialog.locator("li")).to_contain_text("marked by Bea: Mind the “not”.")
    dialog.get_by_label("Select all shown").check()
    dialog.get_by_role("button", name="Zero").click()
    dialog.get_by_label("Comment", exact=True).fill("Reversed.")
    dialog.get_by_role("button", name="to 1 answer").click()
    press(page, "Escape", "f", "n")
    go_to(page, "cat")
    press(page, "s")
    kept = "- Correct. (+2)\n\nMind the “not”.\nReversed."
    assert in_nbgrader(course, "cat") == (2, False, kept)


def test_a_rubric_item_with_no_points_is_refused(course, page):
    press(page, "1", "r")
    before = everything_stored(course)
    page.get_by_label("Item's points").first.fill("")
    press(page, "Enter")
    expect(page.locator("#refusal")).to_contain_text("Give “Correct.” its points")
    assert everything_stored(course) == before


def test_the_list_finds_words_as_they_are_read_and_takes_code_with_no_output(tmp_path, visit):
    answers = {
        "ann": ("It **doesn\u2019t** show a _cause_.", "f = lambda x: x**2"),
        "bob": ("It doesn't show [a cause](https://example.org).", "print(2)"),
        "cy": ("It shows a cause.", "x2 = 1"),
    }
    make_course(tmp_path, [written("why", "No."), written("code", "f = 1", kind="code")])
    for student, (why, code) in answers.items():
        hand_in(tmp_path, student, filled_in(tmp_path, {"why": why, "code": code}))
    rsq_here(tmp_path, "grade", "hw")
    with serving(tmp_path) as address:
        page = visit(address)
        press(page, "l")
        search, rows = page.locator("#list").get_by_role("searchbox"), page.locator("#list li")
        for query, found in [
            ('"doesn\'t show a cause"', 2),
            ("“doesn\u2019t show”", 2),
            ("-doesn't", 1),
        ]:
            search.fill(query)
            expect(rows).to_have_count(found)
        press(page, "Escape", "q", "l")
        expect(rows.locator("input:disabled")).to_have_count(1)
        search.fill("x**2")
        page.get_by_label("Select all shown").check()
        page.locator("#list").get_by_role("button", name="Zero").click()
        page.get_by_role("button", name="to 1 answer").click()
        settled(page)
    by_hand = stored(tmp_path, "manual_score")
    assert [by_hand[student]["code"] for student in answers] == [0, None, None]


def test_a_reference_from_feedback_opens_its_answer(course, page):
    rsq_here(course, "feedback", "hw", status=3)
    quoted = words(read(course / "feedback/dan/hw/hw.html"), "#q-test_sse + .reference")
    press(page, "n")
    page.get_by_placeholder("Reference").fill(f"Please look again at {quoted.lower()}. Thanks")
    press(page, "Enter")
    expect(page.locator("#notebook h2").first).to_have_text("dan")
    expect(page.locator(".sought")).to_have_attribute("aria-label", "test_sse")
    expect(page.locator(".sought")).to_be_in_viewport()
