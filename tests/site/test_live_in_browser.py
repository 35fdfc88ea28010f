"""The lessons' pages, worked in Chromium as a student would. The tests share one profile."""

import re
import statistics

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from autograde.site.live.python import MEGABYTES
from rsq_helpers import practice
from rsq_helpers.explorers import line, outlier
from tests.course.lessons import LESSONS, predictions
from tests.site.answers import attempts
from tests.site.browser import browser_for, compress, needs_chromium, needs_pyodide

pytestmark = [needs_chromium, pytest.mark.slow]

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
LINES, CHECKING = "01_lines_and_least_squares", "07_check_your_understanding"
COUNT_REQUESTS = """
window.requests = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  requests.push(message.request);
  post.call(this, message);
};"""


@pytest.fixture(scope="module")
def browser(host):
    with browser_for(host.address, has_touch=True, reduced_motion="reduce") as opened:
        yield opened


@pytest.fixture
def page(browser, host):
    """With no progress, and whatever Python earlier tests left."""
    with browser.new_page() as opened:
        errors = []
        opened.on("pageerror", lambda error: errors.append(error))
        opened.goto(f"{host.site}/index.html")
        opened.evaluate("localStorage.clear()")
        opened.set_viewport_size(PHONE)
        yield opened
        assert not errors


def answer(form, typed):
    form.get_by_role("textbox").fill(typed)
    form.get_by_role("button", name="Check").click()
    return form.locator(".said, .response > .failure")


def words(html):
    return BeautifulSoup(html, "html.parser").text


def opened(page, index=0):
    explorer = page.locator("div.explorer").nth(index)
    # It may be opening by itself, or be open already.
    explorer.locator(".opening button").evaluate("each => each.checkVisibility() && each.click()")
    expect(explorer.locator(".reading")).to_be_visible()
    return explorer


def r_squared(x, y):
    return statistics.correlation(list(map(float, x)), list(map(float, y))) ** 2


def test_a_result_stays_folded_until_a_guess_or_a_skip(host, page):
    page.goto(f"{host.site}/{LINES}.html")
    said = page.get_by_text("The answer is")
    boxes = page.locator(".prediction")
    expect(said.filter(visible=True)).to_have_count(0)
    boxes.first.get_by_role("button", name="A large positive number").tap()
    expect(said.filter(visible=True)).to_have_count(1)
    boxes.nth(1).get_by_role("button", name="Skip").press("Enter")
    page.reload()
    expect(said.filter(visible=True)).to_have_count(2)
    expect(boxes.first.get_by_role("button", pressed=True)).to_contain_text("A large positive")
    page.emulate_media(media="print")
    expect(said.filter(visible=True)).to_have_count(3)
    expect(page.locator("form.exercise").first).to_be_hidden()


def test_a_search_shows_what_it_found_in_a_folded_result(host, page):
    page.goto(f"{host.site}/search.html?q=histograms")
    page.locator(f"#search-results a[href^='{LINES}']").first.click()
    expect(page.locator(".result .highlighted").first).to_be_visible()


def test_a_browser_without_scripts_shows_everything(host, page):
    switch = page.context.new_cdp_session(page)
    switch.send("Emulation.setScriptExecutionDisabled", {"value": True})
    page.goto(f"{host.site}/{LINES}.html")
    expect(page.get_by_text("The answer is").filter(visible=True)).to_have_count(3)
    expect(page.get_by_text('"line_by_hand"').first).to_be_visible()
    expect(page.locator("article button").filter(visible=True)).to_have_count(0)


def test_each_card_says_what_its_lesson_is_about(page):
    about = [notebook.metadata.description for notebook in LESSONS.values()]
    expect(page.locator(".card.lesson .about")).to_have_text(about)


@needs_pyodide
def test_python_waits_to_be_asked_is_the_size_it_said_and_then_starts_by_itself(site, host, page):
    def megabytes():
        paths = {site.parents[1] / path[1:].replace("%20", " ") for path, _ in host.sent}
        sent = (p.read_bytes() for p in paths if "lite" in p.parts and p.is_file())
        return sum(len(content if content[:2] == b"PK" else compress(content)) for content in sent)

    page.evaluate("caches.keys().then(names => Promise.all(names.map(n => caches.delete(n))))")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.sent.clear()
    page.goto(f"{host.site}/{LINES}.html")
    form, explorer = page.locator("form.exercise").first, page.locator("div.explorer")
    expect(form).to_contain_text(f"about {MEGABYTES['marking']} MB")
    expect(explorer).to_contain_text(f"about {MEGABYTES['drawing']} MB")
    assert not megabytes() and not page.workers
    expect(answer(form, "[9.3, -1.1]")).to_contain_text("Correct")
    assert megabytes() / 1e6 == pytest.approx(MEGABYTES["marking"], rel=0.15)
    explorer.get_by_role("button", name="Use the controls").tap()
    expect(explorer.get_by_role("img")).to_be_visible()
    assert megabytes() / 1e6 == pytest.approx(MEGABYTES["drawing"], rel=0.15)
    page.reload()
    expect(explorer.get_by_role("slider", name="Slope")).to_be_visible()
    expect(page.get_by_text("downloads Python")).to_have_count(0)


@needs_pyodide
def test_the_short_course_can_be_worked_on_its_pages_and_is_remembered(host, page):
    """Lessons 0 to 7, at each width in turn."""
    solved = 0
    for number, lesson in enumerate(list(LESSONS)[:8]):
        page.set_viewport_size(size := DESKTOP if number % 2 else PHONE)
        page.goto(f"{host.site}/{lesson}.html")
        for box, asked in zip(page.locator(".prediction").all(), predictions(lesson), strict=True):
            box.get_by_role("button", name=f"{asked.letter}.").first.click()
        expect(page.locator(".result[hidden]")).to_have_count(0)
        for cell, typed, response, is_right in attempts(lesson):
            form = page.locator(f"form[data-cell='{cell}']")
            expect(answer(form, typed)).to_have_text(words(response))
            solved += is_right
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    page.goto(f"{host.site}/index.html")
    expect(page.locator("[data-progress]")).to_contain_text(f"You have solved {solved} of")
    expect(page.locator(".marks .solved")).to_have_count(solved)
    page.get_by_role("link", name="Carry on: 7.").click()  # its practice question is left
    expect(page.locator("#exercise-causal_claim textarea")).to_have_value("D")
    page.go_back()
    page.get_by_role("button", name="Clear my progress").click()
    page.reload()
    expect(page.get_by_role("link", name="Start the course")).to_be_visible()
    expect(page.locator(".marks .solved")).to_have_count(0)


@needs_pyodide
def test_the_later_lessons_exercises_respond_as_in_the_notebook(site, host, page):
    """One worker serves them all, since the pages' own part is tested above."""
    ask = """async ([text, request]) => {
      const { Python } = await import("./_static/live/python.js");
      const lesson = JSON.parse(text);
      window.python ??= new Python("marking", lesson);
      return python.ask({ job: "check", cells: lesson.cells, ...request });
    }"""
    for lesson in list(LESSONS)[8:]:
        html = (site / f"{lesson}.html").read_bytes()
        data = BeautifulSoup(html, "html.parser").select_one("[data-lesson]")
        for cell, typed, response, is_right in attempts(lesson):
            reply = page.evaluate(ask, [data.string, {"cell": cell, "typed": typed}])
            assert (reply["html"], reply.get("isSolved")) == (response, is_right)


@needs_pyodide
def test_practice_has_fresh_numbers_and_an_endless_answer_is_stopped(host, page):
    page.clock.install()
    page.goto(f"{host.site}/{CHECKING}.html")
    form, prompt = page.locator("form[data-twin]"), page.locator("[data-question]")
    page.get_by_label("Kind of question").select_option("ssr_from_sums")
    expect(prompt).to_contain_text(practice.question("ssr_from_sums", 2).prompt)
    page.get_by_role("button", name="New numbers").click()
    expect(prompt).to_contain_text(asked := practice.question("ssr_from_sums", 3).prompt)
    sst, sse = map(int, re.findall(r"= (\d+)", asked))
    expect(answer(form, f"{sst} + {sse}")).to_contain_text("Wrong")
    form.get_by_text("Worked answer").click()
    expect(form.locator(".working")).to_contain_text(str(sst - sse))

    response = answer(form, "9 ** 9 ** 9 ** 9")
    while not response.count():
        page.clock.fast_forward(11_000)
    expect(response).to_contain_text("so it was stopped")
    form.get_by_role("textbox").fill(f"{sst} − {sse}")
    page.keyboard.press("Enter")
    expect(response).to_contain_text("Correct")
    page.clock.resume()


@needs_pyodide
def test_a_line_follows_keys_touch_and_a_drag_without_queueing(host, page):
    def sse(a, b):
        return sum((y - a - b * x) ** 2 for x, y in zip(line.HOURS, line.SCORES, strict=True))

    page.add_init_script(COUNT_REQUESTS)
    page.goto(f"{host.site}/{LINES}.html")
    explorer = opened(page)
    intercept, picture = explorer.get_by_label("Intercept"), explorer.locator("img")
    before = picture.get_attribute("src")
    intercept.press("ArrowLeft")
    expect(explorer).to_contain_text(f"SSE = {sse(4.9, 0.1):.2f}")
    assert picture.get_attribute("src") != before
    explorer.get_by_label("Slope").tap()  # its middle
    expect(explorer).to_contain_text(f"SSE = {sse(4.9, 0.5):.2f}")
    intercept.hover()
    page.mouse.down()
    page.mouse.move(0, intercept.bounding_box()["y"] + 9, steps=5)
    page.mouse.up()
    expect(explorer).to_contain_text(f"SSE = {sse(0, 0.5):.2f}")
    expect(explorer).to_have_attribute("aria-busy", "false")
    intercept.evaluate("""slider => {
      requests.length = 0;
      for (let step = 1; step <= 50; step++) {
        slider.value = step / 10;
        slider.dispatchEvent(new Event("input"));
      }
    }""")
    expect(explorer).to_contain_text(f"SSE = {sse(5, 0.5):.2f}")
    assert page.evaluate("requests.map(each => each.values.intercept)") == [0.1, 5]
    explorer.get_by_label("Show the least-squares line").check()
    slope, start = statistics.linear_regression(line.HOURS.tolist(), line.SCORES.tolist())
    expect(explorer).to_contain_text(f"has SSE = {sse(start, slope):.2f}")
    found = Axe().run(page, context="article").response["violations"]
    assert not [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")]


@needs_pyodide
def test_the_other_explorers_agree_with_independent_sums(host, page):
    page.set_viewport_size(DESKTOP)
    page.goto(f"{host.site}/09_what_r_squared_hides.html")
    data, point = opened(page), opened(page, 1)
    point.get_by_label("Its y").fill("19")
    expect(point).to_contain_text(f"R² = {r_squared([*outlier.X, 15], [*outlier.Y, 19]):.2f} and")
    for label, value in {"Noise": "2", "True slope": "2", "Range of x": "6"}.items():
        data.get_by_label(label).fill(value)
    expect(data).to_contain_text("would give about 0.75")  # variances of 12 and 4
    r2, ssr, sse = map(float, re.findall(r"= (\d+\.\d+)", before := data.inner_text()))
    assert r2 == pytest.approx(ssr / (ssr + sse), abs=0.006)
    data.get_by_role("button", name="New sample").click()
    expect(data).not_to_have_text(before, use_inner_text=True)

    page.goto(f"{host.site}/03_definition.html")
    game = opened(page)
    game.get_by_label("Your guess").fill("0.9")
    game.get_by_role("button", name="Check my guess").click()
    expect(game.get_by_label("Your guess")).to_be_disabled()
    r2, guess, miss, _ = map(float, re.findall(r"\d\.\d\d", game.locator(".reading").inner_text()))
    assert (guess, miss) == (0.9, pytest.approx(abs(0.9 - r2)))
    game.get_by_role("button", name="Next plot").click()
    expect(game).to_contain_text("Plot 2")

    page.goto(f"{host.site}/index.html")
    page.locator("article").get_by_role("link", name="R² calculator").click()
    calculator, (x, y) = opened(page), ([1, 2, 4, 7, 9], [3.5, 2.5, 8, 9, 20])
    rows = "".join(f"{a}\t{b}\r\n".replace(".", ",") for a, b in zip(x, y, strict=True))
    calculator.get_by_label("x and y").fill(f"Größe\t<b>y</b>\r\n{rows}")
    calculator.get_by_role("button", name="Calculate").click()
    expect(calculator).to_contain_text(f"R² = {r_squared(x, y):.4f}")
    expect(calculator).to_contain_text(f"SST = {4 * statistics.variance(y):g},")
    calculator.get_by_label("x and y").fill("1 2\n2 <i>4</i>\n3 5")
    calculator.get_by_role("button", name="Calculate").click()
    expect(calculator).to_contain_text("<i>4</i>")
    expect(calculator.locator("img")).to_be_hidden()
