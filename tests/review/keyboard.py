"""Working the page in a browser, as a marker does."""

import pytest
from playwright.sync_api import expect


def settled(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def press(page, *keys):
    """Each once the page is ready for it."""
    for key in keys:
        settled(page)
        page.keyboard.press(key)
    settled(page)


def type_on(page, text):
    """At a quick typist's speed, without looking at the screen. A line break is Enter."""
    page.keyboard.type(text, delay=60)
    settled(page)


def carry_on(page):
    page.wait_for_timeout(550)  # an Esc that comes at once is ignored
    press(page, "Escape")
    expect(page.locator("#refusal")).to_be_hidden()


def go_to(page, student):
    """With names shown, from the first answer."""
    press(page, *["ArrowLeft"] * 5)
    for _ in range(5):
        if student in page.locator("#whose").inner_text():
            return
        press(page, "ArrowRight")
    pytest.fail(f"{student} never came up")
