"""A student at work in Chromium, in the ways that could lose an answer or misread a file."""

import base64
import json
import re
import sqlite3
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.courses import code, notebook, rsq_here, save, text
from tests.site.browser import (
    PANEL,
    PATIENCE,
    PYODIDE,
    hosted,
    needs_chromium,
    needs_pyodide,
    notebook_in,
    press,
    wait_for_kernel,
    wait_until_saved,
)

pytestmark = [needs_chromium, needs_pyodide, pytest.mark.slow]

KEYSTROKE = 70  # milliseconds, as for a quick typist
FILES = {
    "rates.json": b'{"rate": 2.0, "id": 9007199254740993,\r\n "gap": NaN}',
    "towns.csv": "Orléans;Besançon\r\n".encode("latin-1"),
    "marked.txt": b"\xef\xbb\xbfwith a mark",
    "my data/5% #1.geojson": b"not JSON",
    "empty.csv": b"",
    "bytes.bin": bytes(range(256)),
}
NOTEBOOKS = ("tabs", "slow", "loops", "files", "moved", "frozen", "full", "replaced", "http", "old")


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for name in NOTEBOOKS:
        cells = [
            text(f"# {name}\n<!-- {' '.join(FILES)} given.db notes.txt -->"),
            code("given = 1"),
        ]
        save(root / f"course/{name}.ipynb", notebook([*cells, code(""), code("")]))
    for name, content in FILES.items():
        save(root / "course" / name, content)
    save(root / "course/notes.txt", "My notes")
    with sqlite3.connect(root / "course/given.db") as database:
        database.execute("create table t as select 5 as a")
    rsq_here(root, "site", "site", "--pyodide", Path(PYODIDE).resolve())
    with hosted(root / "site") as server:
        yield server


@pytest.fixture
def visit(host, browser):
    def opened(name, page=None, wait=True):
        page = page or browser.new_page()
        page.goto(f"{host.address}/lite/notebooks/index.html?path={name}.ipynb")
        if wait:
            wait_for_kernel(page)
        return page

    yield opened
    for page in browser.pages[1:]:
        page.close()


def type_in(page, cell, words, delay=KEYSTROKE):
    page.locator(".jp-Cell").nth(cell).locator(".cm-content").click()
    page.keyboard.type(words, delay=delay)


def answers(content):
    return ["".join(cell["source"]) for cell in content["cells"][2:4]]


def stored(page, path):
    get = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"
    return page.evaluate(get, path)["content"]


def earlier_answers(page, name):
    copies = stored(page, "earlier copies")
    return [answers(each["content"]) for each in copies if each["name"].endswith(f"{name}.ipynb")]


def notice(page, words):
    return page.locator(".rsq-notices > div").filter(has_text=words)


def work_here(page):
    page.get_by_role("button", name="Work here").click()
    expect(page.locator("dialog.rsq-elsewhere")).to_have_count(0)
    wait_for_kernel(page)


def printed_by(page, source):
    run = f"""async code => {{
        const said = [], run = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
        run.onIOPub = ({{content}}) => said.push(content.text ?? content.evalue ?? "");
        await Promise.race([run.done, new Promise(late => setTimeout(late, {PATIENCE}))]);
        return said.join("").trim();
    }}"""
    return page.evaluate(run, source)


def test_two_tabs_take_turns_and_both_answers_are_kept(visit):
    first = visit("tabs")
    second = visit("tabs", wait=False)
    expect(second.get_by_text("open in another tab")).to_be_visible()
    type_in(first, 2, "one = 1")
    work_here(second)
    type_in(second, 3, "two = 2")
    first.bring_to_front()
    first.keyboard.type("dd and a sentence\n", delay=KEYSTROKE)
    expect(first.get_by_text("open in another tab")).to_be_visible()
    work_here(first)
    assert answers(notebook_in(first)) == ["one = 1", "two = 2"]
    type_in(first, 2, "1")
    wait_until_saved(first)
    assert answers(stored(first, "tabs.ipynb")) == ["one = 11", "two = 2"]


def test_a_frozen_tab_loses_its_turn_but_not_its_last_words(visit, browser):
    first, second = visit("frozen"), visit("frozen", wait=False)
    expect(second.get_by_text("open in another tab")).to_be_visible()
    debugger = browser.new_cdp_session(first)
    debugger.send("Debugger.enable")
    edit = f"{PANEL}.content.widgets[2].model.sharedModel.setSource('unsaved')"
    paused = []
    debugger.on("Debugger.paused", lambda event: paused.append(event))
    first.evaluate(f"setTimeout(() => {{ {edit}; debugger; }}, 100)")
    while not paused:
        second.wait_for_timeout(50)
    work_here(second)
    type_in(second, 3, "newer")
    wait_until_saved(second)
    debugger.send("Debugger.resume")
    expect(first.get_by_text("open in another tab")).to_be_visible()
    expect(notice(first, "earlier copies")).to_be_attached()
    versions = [answers(stored(second, "frozen.ipynb")), *earlier_answers(second, "frozen")]
    assert versions == [["", "newer"], ["unsaved", ""]]


def test_without_locks_what_a_tab_overwrites_is_kept(visit, browser):
    tabs = [browser.new_page(), browser.new_page()]
    for tab in tabs:
        tab.add_init_script("delete Navigator.prototype.locks")  # as on a host without https
        visit("http", tab)
    for tab, words in zip(tabs, ["one", "two"], strict=True):
        edit = f"{PANEL}.content.widgets[2].model.sharedModel.setSource({words!r})"
        tab.evaluate(edit)
        wait_until_saved(tab)
    expect(notice(tabs[1], "earlier copies")).to_be_visible()
    assert answers(stored(tabs[1], "http.ipynb")) == ["two", ""]
    assert ["one", ""] in earlier_answers(tabs[1], "http")


def test_a_renamed_notebook_is_still_saved_and_still_has_one_owner(visit):
    page = visit("old")
    page.evaluate(f"{PANEL}.context.rename('new.ipynb')")
    type_in(page, 2, "renamed")
    wait_until_saved(page)
    assert answers(stored(page, "new.ipynb")) == ["renamed", ""]
    expect(visit("new", wait=False).get_by_text("open in another tab")).to_be_visible()


def test_a_text_file_is_saved_as_it_is_edited(host, browser):
    with browser.new_page() as page:
        page.goto(f"{host.address}/lite/edit/index.html?path=notes.txt")
        page.get_by_text("My notes").click()
        page.keyboard.press("End")
        page.keyboard.type(" é", delay=KEYSTROKE)
        wait_until_saved(page)
        assert base64.b64decode(stored(page, "notes.txt")).decode() == "My notes é"


def test_a_slow_computer_keeps_every_key_and_shows_no_dialog(visit, browser):
    page = browser.new_page()
    browser.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 8})
    visit("slow", page)
    press(page, "Run all")
    sentence = "# The line explains most of the variation in sales"
    for cell in (2, 3):
        type_in(page, cell, sentence[:20])
        for key in ("Control+s", "Control+s", "Control+s"):  # saves that overlap
            page.keyboard.press(key)
        page.keyboard.type(sentence[20:], delay=KEYSTROKE)
    wait_until_saved(page)
    assert not page.locator(".jp-Dialog, dialog.rsq-elsewhere").count()
    assert not notice(page, "earlier copies").count()
    assert answers(stored(page, "slow.ipynb")) == [sentence, sentence]


def test_stop_ends_a_loop_that_prints_and_one_that_is_silent(visit):
    page = visit("loops")
    loops = ["while True: print(7)", "while True: pass"]
    for cell, loop in enumerate(loops, start=2):
        type_in(page, cell, loop)
        page.keyboard.press("Control+Enter")
        page.wait_for_function(f"{PANEL}.sessionContext.session.kernel.status === 'busy'")
        assert loop in answers(stored(page, "loops.ipynb"))
        if "print" in loop:
            expect(page.get_by_text("The rest of this cell's output is left out")).to_be_visible()
        page.locator("[data-command='notebook:interrupt-kernel']").first.click()
        expect(notice(page, "Python was restarted")).to_be_visible()
        page.wait_for_function(f"{PANEL}.sessionContext.isReady")
        assert printed_by(page, "print(6 * 7)") == "42"
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    assert answers(stored(page, "loops.ipynb")) == loops

    page.locator(".jp-Cell").nth(3).locator(".cm-content").fill("given")
    page.keyboard.press("Control+Enter")
    expect(notice(page, "The cell that sets given has not run")).to_be_visible()


def test_python_reads_files_byte_for_byte_and_what_it_writes_is_there_next_time(visit, host):
    page = visit("files")
    for name, content in FILES.items():
        assert printed_by(page, f"print(open({name!r}, 'rb').read())") == repr(content)
    writing = """
import os, sqlite3, tempfile
for name in ("new.db", "given.db"):
    database = sqlite3.connect(name)
    database.execute("create table if not exists t(a)")
    database.execute("insert into t values (7)")
    database.commit()
    print(sqlite3.connect(name).execute("select a from t").fetchall())
open("draft", "w").write("[1.0]")
os.replace("draft", "rates.json")
left_open = open("log.txt", "wb", buffering=0)
left_open.write(b"\\xe9")
print(open("log.txt", "rb").read(), os.path.getsize("log.txt"))
with tempfile.TemporaryFile(dir=".") as scratch:
    scratch.write(b"gone")
open("mine.py", "w").write("x = 3")
import mine
print(mine.x, [name for name in os.listdir() if name.startswith(("tmp", "draft", "__"))])
"""
    assert printed_by(page, writing) == "[(7,)]\n[(5,), (7,)]\nb'\\xe9' 1\n3 []"

    host.sent.clear()
    visit("files", page)
    reading = """
import sys
compiled = []
sys.addaudithook(lambda event, given: event == "compile" and compiled.append(str(given[1])))
import sqlite3
print(sqlite3.connect("new.db").execute("select a from t").fetchall())
print(open("rates.json").read(), open("log.txt", "rb").read())
print([name for name in compiled if "sqlite3" in name])
"""
    assert printed_by(page, reading) == "[(7,)]\n[1.0] b'\\xe9'\n[]"
    assert not [path for path, _ in host.sent if path.endswith((".whl", ".zip"))]


def test_a_download_carries_on_elsewhere_and_what_it_replaces_is_kept(visit, browser, tmp_path):
    page = browser.new_page()
    # Chromium would promise, once a site has been used enough.
    page.add_init_script("for (const f of ['persist', 'persisted']) navigator.storage[f] = () => 0")
    visit("moved", page)
    type_in(page, 2, "at_home = 1")
    with page.expect_download() as download:
        notice(page, "has not promised").get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "moved.ipynb"
    copy = json.loads(download.value.path().read_bytes())
    assert answers(copy) == ["at_home = 1", ""]
    copy["cells"][2]["source"] = "at_school = 2"

    def upload(name, content):
        with page.expect_file_chooser() as chooser:
            press(page, "Upload")
        chooser.value.set_files(save(tmp_path / name, content))

    upload("notes.pdf", b"%PDF")
    expect(notice(page, "notes.pdf is not a notebook")).to_be_visible()
    upload("other.ipynb", notebook([text("Another"), code("notebook")]))
    expect(notice(page, "does not look like a copy")).to_be_visible()
    upload("moved (1).ipynb", copy)
    expect(notice(page, re.compile(r"now working on moved \(1\)"))).to_be_visible()
    assert (
        answers(notebook_in(page)) == answers(stored(page, "moved.ipynb")) == ["at_school = 2", ""]
    )
    assert earlier_answers(page, "moved") == [["at_home = 1", ""]]


def test_a_notebook_is_kept_whenever_the_file_browser_replaces_it(visit, host, browser):
    page = visit("replaced")
    type_in(page, 2, "typed")
    wait_until_saved(page)
    page.goto(f"{host.address}/lite/tree/index.html")
    page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
    page.evaluate(
        """async versions => {
            const files = jupyterapp.serviceManager.contents;
            const upload = (to, text) => files.save(to, {format: "base64", content: btoa(text)});
            await upload("replaced.ipynb", versions[0]);
            await upload("second.ipynb", versions[1]);
            await files.rename("second.ipynb", "replaced.ipynb");
        }""",
        [json.dumps(notebook([text("#"), code(""), code(each)])) for each in ("first", "second")],
    )
    visit("replaced", page)
    assert "second" in json.dumps(notebook_in(page))
    read = """async () => {
        const files = jupyterapp.serviceManager.contents;
        const {content} = await files.get("earlier copies", {content: true});
        const asJson = {content: true, format: "json"};
        return Promise.all(content.map(({path}) => files.get(path, asJson)));
    }"""
    kept = [
        answers(each["content"])[0] for each in page.evaluate(read) if "replaced" in each["name"]
    ]
    assert kept[:2] == ["typed", "first"]


def test_when_the_browser_can_store_nothing_the_student_is_told_and_can_download(visit):
    page = visit("full")
    page.evaluate(
        """() => {
            const full = new DOMException("", "QuotaExceededError");
            IDBObjectStore.prototype.put = () => { throw full };
        }"""
    )
    type_in(page, 2, "a long answer, typed while saves fail")
    with page.expect_download() as download:
        notice(page, "not being saved").get_by_role("button", name="Download").click()
    downloaded = json.loads(download.value.path().read_bytes())
    assert answers(downloaded)[0] == "a long answer, typed while saves fail"
