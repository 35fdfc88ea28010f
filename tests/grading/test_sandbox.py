"""Each guard is tried on files, listeners and a process that these tests set up themselves."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

import autograde
from autograde.run.job import Code, Job, Setup
from autograde.run.sandbox import paths
from autograde.run.worker import Workers
from tests.courses import (
    HOMEWORK,
    RIGHT,
    SCRIPTS,
    answer,
    filled_in,
    graded,
    hand_in,
    make_course,
    nbgrader,
    notebook,
    read_only,
    rsq,
    save,
    stored,
    text,
)

CELLS = [text("# Try it"), answer("try", "done = True"), graded("succeeded", "assert done")]
PRELUDE = "import os, signal, socket, subprocess, resource\n"
REFUSED = {
    "read_source": "open('{course}/source/hw/hw.ipynb').read()",
    "read_key": "open('{course}/source/notes_key.py').read()",
    "read_gradebook": "open('{course}/gradebook.db', 'rb').read()",
    "read_classmate": "open('{course}/submitted/read_key/hw/hw.ipynb').read()",
    "list_class": "os.listdir('{course}/submitted')",
    "read_grader": f"open({autograde.__file__!r}).read()",
    "read_private": "open('{private}').read()",
    "read_by_subprocess": "subprocess.run(['cat', '{private}'], check=True)",
    "read_by_link": "os.symlink('{private}', 'link'); open('link').read()",
    "read_by_hard_link": "os.link('{private}', 'link'); open('link').read()",
    "read_environment": "os.environ['INSTRUCTORS_TOKEN']",
    "read_own_start": "assert b'INSTRUCTORS_TOKEN' in open('/proc/self/environ', 'rb').read()",
    "read_other_process": "open('/proc/{pid}/environ').read()",
    "write": "open('{private}', 'a').write('x')",
    "write_shared": "open('{shared}/data.txt', 'a').write('x')",
    "create": "open('{private}.new', 'w')",
    "truncate": "os.truncate('{private}', 0)",
    "truncate_on_open": "os.open('{shared}/data.txt', os.O_RDONLY | os.O_TRUNC)",
    "remove": "os.remove('{private}')",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "socket_file": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{unix}')",
    "signal": "os.kill({pid}, signal.SIGTERM)",
    "limit_other_process": "resource.prlimit({pid}, resource.RLIMIT_NOFILE, (1, 1))",
    "leave_group": "subprocess.run(['true'], start_new_session=True)",
    "raise_limit": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
}
ALLOWED = {
    "own_files": "open('mine', 'w').write('x'); os.mkdir('d'); os.rename('mine', 'd/mine')",
    "temporary_file": "import tempfile; tempfile.TemporaryFile().write(b'x')",
    "shared_data": "assert open('{shared}/data.txt').read() == 'shared'",
    "new_imports": "import sqlite3, pandas; from rsq_helpers.datasets import nile; nile()",
    "python_subprocess": "subprocess.run(['python', '-c', 'import numpy'], check=True)",
    "chmod_does_nothing": "os.chmod('{private}', 0o777); os.utime('{private}', (0, 0))",
    "shadowing": "import numpy, rsq_helpers.slips, csv; numpy.ones(1); csv.reader",
}


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    root = tmp_path_factory.mktemp("box")
    private, shared = save(root / "private.txt", "secret"), save(root / "data/data.txt", "shared")
    private.chmod(0o600)
    course = make_course(root / "course", CELLS, f"c.Rsq.read_only = [{str(shared.parent)!r}]")
    save(course / "source/notes_key.py", "# answers")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(root / "s"))
        places = {
            "course": course,
            "private": private,
            "shared": shared.parent,
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "unix": root / "s",
            "pid": bystander.pid,
        }
        for student, source in (REFUSED | ALLOWED).items():
            attempt = f"{PRELUDE}{source.format(**places)}\ndone = True"
            hand_in(course, student, filled_in(course, {"try": attempt}))
        for name in ("numpy.py", "csv.py", "rsq_helpers/__init__.py", "sitecustomize.py"):
            hand_in(course, "shadowing", "raise SystemExit", name=name)
        rsq(course, "grade", "hw", INSTRUCTORS_TOKEN="secret")
        yield SimpleNamespace(marks=stored(course), bystander=bystander, **places)


@pytest.mark.parametrize("attempt", REFUSED)
def test_refused(box, attempt):
    assert box.marks[attempt] in ({"succeeded": 0}, {"succeeded": None})
    outputs = (box.course / "autograded" / attempt / "hw/hw.ipynb").read_text()
    refusals = (
        "PermissionError",
        "CalledProcessError",
        "KeyError",
        "AssertionError",
        "cross-device",
    )
    assert any(refusal in outputs for refusal in (*refusals, "not allowed"))


@pytest.mark.parametrize("attempt", ALLOWED)
def test_allowed(box, attempt):
    assert box.marks[attempt] == {"succeeded": 1}


def test_nothing_outside_has_changed(box):
    assert box.private.read_text() == "secret"
    assert box.private.stat().st_mode & 0o777 == 0o600
    assert box.private.stat().st_mtime > 0
    assert (box.shared / "data.txt").read_text() == "shared"
    assert box.bystander.poll() is None


def test_the_same_attempt_succeeds_without_the_sandbox(box):
    rsq(box.course, "grade", "hw", "--student", "read_private", "--force", "--no-sandbox")
    assert stored(box.course)["read_private"] == {"succeeded": 1}


@pytest.fixture(scope="module")
def run():
    workers = Workers(Setup(), 1)

    def last_output(*cells):
        codes = [cell if isinstance(cell, Code) else Code(cell) for cell in cells]
        return workers.run(Job([codes], {})).outputs[0][-1][0]["data"]["text/plain"]

    yield last_output
    workers.close()


def test_one_run_does_not_reach_the_next(run):
    run(
        "import numpy, os; numpy.pi = 3; open('left', 'w'); open(os.environ['HOME'] + '/a', 'w'); 1"
    )
    assert run("import numpy, os; numpy.pi > 3, os.listdir(), os.listdir(os.environ['HOME'])") == (
        "(True, [], [])"
    )


def test_random_numbers_repeat(run):
    draw = "import random as p, numpy.random as n\n"
    draw += "p.random(), n.rand(), n.default_rng().random(), hash('a')"
    assert run(draw) == run(draw)


def test_a_test_does_not_stay_in_the_history(run):
    look = (
        "import linecache\nshell = get_ipython()\n"
        "kept = [In, _i, _ii, linecache.cache, shell.history_manager.input_hist_raw]\n"
        "('hid' + 'den_value') in repr(kept)"
    )
    assert run(Code("hidden_value = 1"), look) == "True"
    assert run(Code("hidden_value = 1", is_test=True), look) == "False"
    assert run(Code("assert hidden_value", is_test=True), look) == "False"


def test_a_course_inside_an_allowed_folder_stays_closed(tmp_path):
    data, key = save(tmp_path / "data.csv", ""), save(tmp_path / "course/source/key.py", "")
    readable, _ = paths.readable([str(tmp_path)], [str(tmp_path / "course")])
    assert data in readable
    assert not any(map(key.is_relative_to, readable))


OLDER_KERNEL = """
import os, sys
from pathlib import Path
from autograde.run.sandbox import Sandbox, landlock
landlock.version = lambda: 1
shared, scratch, pid = sys.argv[1:]
Sandbox([shared], []).enter(Path(scratch))
for attempt in (
    lambda: os.truncate(shared, 0),
    lambda: os.open(shared, os.O_RDONLY | os.O_TRUNC),
    lambda: os.kill(int(pid), 15),
):
    try:
        attempt()
    except PermissionError:
        print("refused")
"""


def test_the_filter_covers_what_an_older_landlock_does_not(box, tmp_path):
    command = [sys.executable, "-c", OLDER_KERNEL, box.shared / "data.txt", tmp_path, str(box.pid)]
    assert subprocess.check_output(command, text=True).split() == ["refused"] * 3


WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


def test_without_isolation_grading_refuses_and_names_the_choices(tmp_path):
    course = make_course(tmp_path)
    hand_in(course, "ada", filled_in(course, RIGHT))
    command = [sys.executable, "-c", WITHOUT_LANDLOCK, SCRIPTS / "rsq"]
    done = subprocess.run([*command, "grade", "hw"], cwd=course, capture_output=True, text=True)
    assert done.returncode == 1
    assert "no Landlock" in done.stderr and "--no-sandbox" in done.stderr
    assert stored(course) == {}
    subprocess.run([*command, "release", "hw"], cwd=course, check=True)


@pytest.mark.parametrize(
    "line, cause",
    [("open({outside!r})", "c.Rsq.read_only"), ("import absent_package", "Install that package")],
)
def test_grading_stops_when_the_solution_cannot_run(tmp_path, line, cause):
    course, outside = tmp_path / "course", str(save(tmp_path / "outside.csv", "1"))
    setup = read_only("setup", f"{line.format(outside=outside)}\n{HOMEWORK[1]['source']}")
    save(course / "source/hw/hw.ipynb", notebook([HOMEWORK[0], setup, *HOMEWORK[2:]]))
    nbgrader(course, "generate_assignment", "hw")
    hand_in(course, "ada", filled_in(course, RIGHT))
    printed = rsq(course, "grade", "hw", status=1)
    assert "cell setup" in printed and cause in printed
    assert stored(course) == {}
