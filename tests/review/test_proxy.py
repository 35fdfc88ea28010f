"""Markers in real Chromium, behind real Caddy with TLS, all on this machine."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.courses import rsq_here, save
from tests.pages.classes import report, rows
from tests.review.keyboard import press, settled
from tests.review.marker import in_nbgrader, invite, serving

pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="caddy is not on PATH")

HOST = "marking.localhost"  # browsers take it for this machine; rsq does not
CADDYFILE = """{{
    admin off
    auto_https disable_redirects
    skip_install_trust
}}
{host}:{port} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy /stats/* {upstream}
}}
"""


@contextmanager
def caddy(folder, port, upstream):
    settings = save(folder / "Caddyfile", CADDYFILE.format(host=HOST, port=port, upstream=upstream))
    own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    command = ["caddy", "run", "--config", settings]
    with subprocess.Popen(command, env=os.environ | own, stderr=subprocess.PIPE, text=True) as run:
        try:
            assert any("certificate obtained successfully" in line for line in run.stderr)
            yield
        finally:
            run.terminate()


@pytest.fixture
def url(sectioned, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://{HOST}:{port}/stats/"
    with serving(sectioned, url) as address, caddy(tmp_path, port, address.split("/")[2]):
        yield url


def students(page):
    page.get_by_role("button", name="Class").click()
    settled(page)
    return page.locator("#students td:first-child").all_inner_texts()


@pytest.mark.slow
def test_each_marker_sees_their_own_section_until_their_link_is_withdrawn(sectioned, url, visit):
    links = invite(sectioned, "Kim", url, "Lab A"), invite(sectioned, "Lou", url, "Lab B")
    kim, lou = map(visit, links)
    for page, name, key in ((kim, "Kim", "f"), (lou, "Lou", "0")):
        expect(page.locator("#marker")).to_have_value(name)
        expect(page.locator("#edit-rubric")).to_be_hidden()
        press(page, "n", key, "Enter", key, "Enter")
        expect(page.locator("#left")).to_have_text("2 of 2 answers marked")
    assert (students(kim), students(lou)) == (["ada", "cat", "fay"], ["bob", "dan"])
    expect(lou.locator("#holds")).to_be_empty()
    assert [in_nbgrader(sectioned, s)[0] for s in ("ada", "bob", "cat", "dan")] == [2, 0, 2, 0]
    assert rows(report(sectioned), "#markers tbody tr") == ["meaning 2 pt Lou 2 0.00", "Kim 2 2.00"]

    rsq_here(sectioned, "markers", "--withdraw", "Lou")
    press(lou, "u")
    expect(lou.locator("#refusal")).to_contain_text("has been withdrawn")
    assert [in_nbgrader(sectioned, student)[0] for student in ("bob", "dan")] == [0, 0]
    assert lou.reload().status == 403
    assert kim.reload().status == 200

    everyone = visit(invite(sectioned, "Max", url))
    everyone.get_by_label("Section").select_option("Lab B")
    expect(everyone.locator("#left")).to_have_text("2 of 2 answers marked")
    press(everyone, "n")
    assert students(everyone) == ["bob", "dan"]
