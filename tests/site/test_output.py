"""The limits on what a cell sends to the page."""

import pytest

from autograde.site.browser import output
from autograde.site.browser.output import CUT, MOST_CHARACTERS, MOST_DISPLAYS, MOST_LINES, Limiter


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(output, "time", stopped := Clock())
    return stopped


@pytest.fixture
def sent():
    return []


@pytest.fixture
def limiter(clock, sent):
    return Limiter(sent.append)


@pytest.mark.parametrize(("text", "kept"), [("ab\n", 3 * MOST_LINES), ("x" * 999, MOST_CHARACTERS)])
def test_endless_text_is_cut_once_and_arrives_in_few_messages(limiter, sent, text, kept):
    write = limiter.writing(sent.append)
    for _ in range(20_000):
        write(text)
    assert "".join(sent) == (text * 20_000)[:kept] + CUT
    assert len(sent) < 250
    limiter.start_cell()
    write("next")
    assert sent[-1] == "next"


def test_text_and_figures_keep_their_order(limiter, sent):
    out, error = limiter.writing(sent.append), limiter.writing(lambda t: sent.append(t.upper()))
    for _ in range(1000):
        out("a")
    error("b")
    limiter.displaying(sent.append)("c")
    assert "".join(sent) == "a" * 1000 + "Bc"


def test_endless_figures_are_cut_but_an_animation_is_only_slowed(limiter, sent, clock):
    show, clear = limiter.displaying(sent.append), limiter.clearing(lambda: None)
    for _ in range(1000):
        show("figure")
    assert sent == ["figure"] * MOST_DISPLAYS + [CUT]
    for _ in range(1000):
        clear()
        show("frame")
    assert sent.count("frame") == 1000
    assert clock.now > 30
