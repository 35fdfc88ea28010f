import json
import os
import signal
import sqlite3
import subprocess
import sys
from argparse import Namespace
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from autograde.commands import review
from autograde.review.web import serve
from autograde.support.errors import CannotRun
from tests.courses import SCRIPTS, save
from tests.review.marker import MEANING, in_nbgrader, serving, versions


@pytest.fixture
def address(course):
    with serving(course) as address:
        yield urlsplit(address)


def request(address, path, body=None, **headers):
    connection = HTTPConnection(address.hostname, address.port)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


def sent(**body):
    return json.dumps(body | {"marker": {"page": "1", "name": "Ann", "names": False}})


def token_of(address):
    return address.query.removeprefix("token=")


def test_nothing_is_served_without_the_token(address):
    assert address.hostname == "127.0.0.1"
    status, _, headers = request(address, f"/?{address.query}")
    assert status == 200 and "script-src 'self';" in headers["Content-Security-Policy"]
    for path in ("/", "/?token=", "/?token=wrong", "/?token=%C3%A9", "/wrong/app.js", "/app.js"):
        status, body, _ = request(address, path)
        assert status == 403 and token_of(address) not in body
    for path in ("/api/class", "/wrong/api/class"):
        assert request(address, path, "{}")[0] == 403


def test_a_mark_is_refused_from_another_host_or_origin(course, address, marker):
    seen = marker.look("ada")
    mark = {"items": [], "points": 2}
    body = sent(
        question=MEANING, rubric=seen["rubric"]["version"], seen=versions([seen]), mark=mark
    )
    path = f"/{token_of(address)}/api/save-marks"
    for headers in (
        {"Host": f"elsewhere.example:{address.port}"},
        {"Host": "localhost.example", "Origin": "http://localhost.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert request(address, path, body, **headers)[0] == 403
    assert in_nbgrader(course, "ada")[0] is None
    assert request(address, path, body, Origin=f"http://{address.netloc}")[0] == 200
    assert in_nbgrader(course, "ada")[0] == 2
    assert request(address, path, body)[0] == 409


def test_bad_requests_are_turned_down_and_the_server_goes_on(address):
    start = f"/{token_of(address)}"
    for action, body in [
        ("question", "not JSON"),
        ("question", "[]"),
        ("question", sent(question="none")),
        ("student", sent(student="../source")),
        ("save-marks", sent(question=MEANING, rubric="", seen=[])),
        ("unknown", sent()),
    ]:
        assert request(address, f"{start}/api/{action}", body)[0] in (400, 409)
    for name in ("web.py", "..", "../web.py"):
        assert request(address, f"{start}/{name}")[0] in (403, 404)
    assert request(address, f"{start}/api/overview", sent())[0] == 200


def test_a_busy_port_is_named(address, marker):
    with pytest.raises(CannotRun, match=f"port {address.port}"):
        serve(marker.session, address.port)


def test_an_ungraded_assignment_says_what_to_run(course):
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        database.executescript("delete from grade; delete from comment; delete from rsq_grading")
    with pytest.raises(CannotRun, match="Run: rsq grade hw"):
        review.main(Namespace(course=course, assignment="hw", port=0, url=None, no_sandbox=False))


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_terminal_opens_a_browser_with_an_address_that_works_once(course, tmp_path):
    opened = tmp_path / "opened"
    os.mkfifo(opened)
    browser = save(tmp_path / "browser", f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o700)
    ours, terminal = os.openpty()
    command, env = [SCRIPTS / "rsq", "review", "hw"], os.environ | {"BROWSER": str(browser)}
    with subprocess.Popen(command, cwd=course, env=env, stdin=terminal, stdout=terminal) as server:
        os.close(terminal)
        try:
            printed = urlsplit(os.read(ours, 1000).decode().split()[3])
            invitation = urlsplit(opened.read_text().strip())
            assert token_of(printed) not in invitation.geturl()
            assert request(invitation, invitation.path)[2]["Location"] == f"/?{printed.query}"
            assert request(invitation, invitation.path)[0] == 403
        finally:
            server.send_signal(signal.SIGINT)
    os.close(ours)
    assert server.returncode == 0
