"""Comments that are typed without pressing C first, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.courses import stored
from tests.review.keyboard import press, settled
from tests.review.marker import everything_stored, in_nbgrader

# Between them, they start with every key that does something.
SENTENCES = [
    "Use the sample",
    "Fine",
    "A fair answer",
    "Also say why",
    "So far so good",
    "Keep to the data",
    "Please explain",
    "Correct, but vague",
    "Look at the residuals",
    "Right idea",
    "OK as far as it goes",
    "No units",
    "Quite so",
    "0 marks for this",
    "2 of 3 parts are right",
    "1.5 is too large",
    "score is too low",
    "false",
    "usual slip",
    "right sign",
    "poor fit",
    "SUCH A LOSS",
    "a correct start",
    "ask",
    "all fine",
]


def marks(course):
    return {student: each["meaning"] for student, each in stored(course, "manual_score").items()}


@pytest.mark.slow
def test_ordinary_sentences_change_no_mark_and_land_in_the_comment(course, page, marker):
    press(page, "0", "Enter", "f", "Enter")
    before, whose = marks(course), page.locator("#whose").inner_text()
    rubric = marker.ask("rubric", question="hw/meaning")
    assert {0, 2} <= set(before.values())
    for number, sentence in enumerate(SENTENCES):
        # Some before the server can answer, and some after it has.
        page.keyboard.type(sentence[:4], delay=number % 2 * 120)
        page.keyboard.type(sentence[4:])
        settled(page)
        expect(page.locator("#note")).to_have_value(sentence)
        expect(page.locator("#note")).to_be_focused()
        assert (sentence, marks(course)) == (sentence, before)
        assert page.locator("#whose").inner_text() == whose
        expect(page.locator("dialog[open], #refusal:visible")).to_have_count(0)
        press(page, "Escape")
    assert marker.ask("rubric", question="hw/meaning") == rubric
    press(page, "u")
    expect(page.locator("#notice")).to_contain_text("from no mark to 2 of 2")


def test_enter_saves_the_words_below_the_comment_and_keeps_the_mark(course, page):
    press(page, "2", "c", *"half", "Enter", "2", "2")
    page.keyboard.type("Say why\n")
    settled(page)
    assert in_nbgrader(course, "ada") == (1, False, "- Partly correct. (+1)\n\nhalf\nSay why")


@pytest.mark.parametrize("keys", ["fcgood\n", "1cGood\n"])
def test_a_mark_and_a_comment_in_one_breath_are_meant(course, page, keys):
    page.keyboard.type(keys, delay=30)
    settled(page)
    assert in_nbgrader(course, "ada") == (2, False, f"- Correct. (+2)\n\n{keys[2:-1]}")


def test_typing_on_the_class_tab_settles_and_reopens_nothing(course, page, marker):
    press(page, "q", "ArrowDown")
    page.keyboard.type("1 more", delay=120)
    expect(page.locator("#notice")).to_contain_text("until you pause")
    settled(page)
    assert marker.status("fay") == ("needs a person", None)
    page.get_by_role("button", name="Give 0").click()
    settled(page)
    before = everything_stored(course)
    page.keyboard.type("Unfair", delay=120)
    settled(page)
    assert marker.status("fay") == ("graded", 0)
    assert everything_stored(course) == before
