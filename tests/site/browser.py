"""A web host on loopback, and a Chromium that can reach nothing else."""

import gzip
import os
import shutil
import socket
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
PYODIDE = os.environ.get("RSQ_PYODIDE")
needs_pyodide = pytest.mark.skipif(not PYODIDE, reason="RSQ_PYODIDE names no Pyodide folder")
QUIET = ["background-networking", "component-update", "sync", "quic", "gpu"]
PATIENCE = 150_000  # milliseconds, for a busy machine
COMPRESSED = (".css", ".html", ".js", ".json", ".mjs", ".svg", ".wasm")

compress = cache(partial(gzip.compress, compresslevel=5))


class Host(SimpleHTTPRequestHandler):
    """Lets a browser keep each file for ten minutes, as GitHub Pages does."""

    protocol_version = "HTTP/1.1"  # or Chromium ignores the ETag

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            return super().do_GET()
        version = f'"{path.stat().st_mtime_ns}"'
        unchanged = self.headers["If-None-Match"] == version
        body = b"" if unchanged else path.read_bytes()
        self.send_response(304 if unchanged else 200)
        if body and self.server.compresses and path.suffix in COMPRESSED:
            body = compress(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("ETag", version)
        self.end_headers()
        self.server.sent.append((urlsplit(self.path).path, len(body)))
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, compresses=False):
    """The server has an `address`, and lists the path and size of each file `sent`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder)) as server:
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.sent, server.compresses = [], compresses
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def browser_for(*addresses, **options):
    """A new profile. Requests for any other host go to a closed port, and fail the test."""
    expect.set_options(timeout=PATIENCE)
    hosts, asked = {urlsplit(address).netloc for address in addresses}, []
    with (
        sync_playwright() as playwright,
        TemporaryDirectory() as profile,
        socket.socket() as closed,
    ):
        closed.bind(("127.0.0.1", 0))
        proxy = [f"--proxy-server=127.0.0.1:{closed.getsockname()[1]}"]
        proxy += [f"--proxy-bypass-list=<-loopback>;{';'.join(hosts)}"]
        browser = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=CHROMIUM,
            args=[*proxy, *(f"--disable-{feature}" for feature in QUIET)],
            **options,
        )
        browser.set_default_timeout(PATIENCE)
        browser.on("request", lambda request: asked.append(urlsplit(request.url)))
        try:
            yield browser
        finally:
            browser.close()
    assert {url.netloc for url in asked if url.scheme in ("http", "https")} <= hosts


PANEL = "jupyterapp.shell.currentWidget"


def wait_for_notebook(page):
    page.wait_for_function(f"window.jupyterapp && {PANEL}?.context?.isReady")


def notebook_in(page):
    return page.evaluate(f"{PANEL}.context.model.toJSON()")


def press(page, label):
    page.locator(".jp-NotebookPanel-toolbar").get_by_text(label, exact=True).click()


def wait_for_kernel(page):
    page.wait_for_function(f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel")
    # With no graphics card, drawing the spinner takes a quarter of the time.
    page.add_style_tag(content="*, ::before, ::after { animation: none !important }")


def run_all(page):
    """Presses the button, and returns the notebook when no cell is left waiting."""
    wait_for_kernel(page)
    press(page, "Run all")
    running = f"{PANEL}.content.widgets.some(cell => cell.model.executionState === 'running')"
    page.wait_for_function(running)
    page.wait_for_function(f"!{running}", polling=200)
    return notebook_in(page)


def type_into(page, name, source):
    """Replaces the text of the cell with this nbgrader id."""
    cells = notebook_in(page)["cells"]
    names = [cell["metadata"].get("nbgrader", {}).get("grade_id") for cell in cells]
    cell = f"{PANEL}.content.widgets[{names.index(name)}]"
    page.evaluate(f"source => {cell}.model.sharedModel.setSource(source)", source)


def wait_until_saved(page):
    page.wait_for_function(f"!{PANEL}.context.model.dirty")
