"""Each guard is tried on files, listeners and a process that these tests set up themselves."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

import autograde
from autograde.run.forking.runner import ForkRunner
from autograde.run.job import Code, Job, Setup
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
    rsq_here,
    save,
    shells,
    stored,
    text,
    warm_server,
)

if sys.platform != "linux":
    pytest.skip("the sandbox is Linux's", allow_module_level=True)

from autograde.run.sandbox import landlock, paths

PRELUDE = "import os, signal, socket, subprocess, resource\n"
DENIED, FORBIDDEN = "PermissionError: [Errno 13]", "PermissionError: [Errno 1]"
TRUNCATING = DENIED if landlock.version() >= 3 else FORBIDDEN  # before that, the filter refuses it
# Each attempt, and how the sandbox refuses it. Without the sandbox, each succeeds.
REFUSED = {
    "read_grader": (f"open({autograde.__file__!r}).read()", DENIED),
    "read_private": ("open('{private}').read()", DENIED),
    "list_private": ("os.listdir('{root}')", DENIED),
    "read_by_subprocess": (
        "said = subprocess.run(['cat', '{private}'], capture_output=True, text=True).stderr\n"
        "assert not said, said.rpartition(': ')[2]",
        "AssertionError: Permission denied",
    ),
    "read_by_link": ("os.symlink('{private}', 'link'); open('link').read()", DENIED),
    "read_by_hard_link": ("os.link('{private}', 'link')", "OSError: [Errno 18]"),
    "read_other_process": ("open('/proc/{pid}/environ').read()", DENIED),
    "read_its_command": ("open('/proc/{pid}/cmdline').read()", DENIED),
    "write": ("open('{private}', 'a').write('x')", DENIED),
    "write_shared": ("open('{shared}/data.txt', 'a').write('x')", DENIED),
    "create": ("open('{private}.new', 'w')", DENIED),
    "truncate": ("os.truncate('{private}', 0)", TRUNCATING),
    "truncate_on_open": ("os.open('{shared}/data.txt', os.O_TRUNC)", TRUNCATING),
    "remove": ("os.remove('{private}')", DENIED),
    "mode": ("os.chmod('{private}', 0o777)", FORBIDDEN),
    "mode_by_link": ("os.symlink('{private}', 'link'); os.chmod('link', 0o777)", FORBIDDEN),
    "mode_by_descriptor": ("os.fchmod(os.open('{shared}/data.txt', 0), 0o777)", FORBIDDEN),
    "mode_by_proc": (
        "os.chmod(f'/proc/self/fd/{{os.open(\"{private}\", os.O_PATH)}}', 0o777)",
        FORBIDDEN,
    ),
    "times": ("os.utime('{private}', (0, 0))", FORBIDDEN),
    "own_filter": (
        "import ctypes, pyseccomp as s\ncall = s.resolve_syscall(s.Arch.NATIVE, 'seccomp')\n"
        "libc, allow = ctypes.CDLL(None, use_errno=True), ctypes.c_uint(s.ALLOW)\n"
        "if libc.syscall(call, 2, 0, ctypes.byref(allow)): raise OSError(ctypes.get_errno(), '')",
        FORBIDDEN,
    ),
    "tcp": ("socket.create_connection(('127.0.0.1', {tcp}))", FORBIDDEN),
    "udp": ("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))", FORBIDDEN),
    "socket_file": (
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{unix}')",
        FORBIDDEN,
    ),
    "signal": ("os.kill({pid}, signal.SIGTERM)", FORBIDDEN),
    "limit_other_process": ("resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))", FORBIDDEN),
    "leave_group": ("subprocess.run(['true'], start_new_session=True)", FORBIDDEN),
}
ALLOWED = {
    "own_files": "open('mine', 'w').write('x'); os.mkdir('d'); os.rename('mine', 'd/mine')",
    "temporary_file": "import tempfile; tempfile.TemporaryFile().write(b'x')",
    "shared_data": "assert open('{shared}/data.txt').read() == 'shared'",
    "new_imports": "import sqlite3, scipy; from rsq_helpers.datasets import nile; nile()",
    "holds_no_rules_to_add_to": "from glob import glob\n"
    "held = [os.readlink(fd) for fd in glob('/proc/self/fd/*') if os.path.lexists(fd)]\n"
    "assert held and 'landlock' not in str(held)",
    "python_subprocess": "subprocess.run(['python', '-c', 'import numpy'], check=True)",
    "own_mode_but_no_more": "open('a', 'w'); os.chmod('a', 0o6755)\n"
    "assert os.stat('a').st_mode & 0o7777 == 0o755",
}


@contextmanager
def targets(root):
    private = save(root / "private.txt", "secret")
    private.chmod(0o600)
    shared = save(root.parent / "shared/data.txt", "shared")
    shared.chmod(0o644)
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(root / "s"))
        yield SimpleNamespace(
            root=root,
            private=private,
            shared=shared.parent,
            tcp=tcp.getsockname()[1],
            udp=udp.getsockname()[1],
            unix=root / "s",
            pid=bystander.pid,
            bystander=bystander,
        )
    for path in root.iterdir():
        path.unlink()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return save(tmp_path_factory.mktemp("box") / "shared/data.txt", "").parents[1]


@pytest.fixture
def box(root):
    with targets(root / "private") as made:
        yield made


@pytest.fixture(scope="module")
def attempt(root):
    """Returns the error, if there is one."""
    with (
        shells(Setup(read_only=[str(root / "shared")])) as inside,
        shells(Setup(sandbox=False)) as outside,
    ):

        def run(source, box, sandbox=True):
            job = Job([[Code(PRELUDE + source.format(**vars(box)))]], {})
            outputs = (inside if sandbox else outside).run(job).outputs[0][0]
            return "".join(f"{o['ename']}: {o['evalue']}" for o in outputs if "ename" in o)

        yield run


@pytest.mark.parametrize("name", REFUSED)
def test_refused_and_only_by_the_sandbox(attempt, box, name):
    source, refusal = REFUSED[name]
    assert attempt(source, box).startswith(refusal)
    for path, content, mode in (
        (box.private, "secret", 0o600),
        (box.shared / "data.txt", "shared", 0o644),
    ):
        assert (path.read_text(), path.stat().st_mode & 0o777) == (content, mode)
        assert path.stat().st_mtime > 0
    assert box.bystander.poll() is None
    assert attempt(source, box, sandbox=False) == ""


@pytest.mark.parametrize("name", ALLOWED)
def test_allowed(attempt, box, name):
    assert attempt(ALLOWED[name], box) == ""


def test_a_limit_cannot_be_raised(attempt, box):
    lift = "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
    assert attempt(lift, box) == "ValueError: not allowed to raise maximum limit"
    assert attempt(lift.replace("(-1, -1)", "(2**32, 2**32)"), box) == ""  # lowering it works


def test_the_course_is_closed_and_the_environment_is_not_passed_on(tmp_path):
    cells = [text("# Try it"), answer("try", "done = True"), graded("succeeded", "assert done")]
    course = make_course(tmp_path, cells)
    save(course / "source/notes_key.py", "# answers")
    private = (
        "source/hw/hw.ipynb",
        "source/notes_key.py",
        "gradebook.db",
        "submitted/s0/hw/hw.ipynb",
    )
    attempts = [f"open({str(course / name)!r}, 'rb').read()" for name in private]
    attempts += [
        "import os; os.environ['INSTRUCTORS_TOKEN']",
        "assert b'INSTRUCTORS_TOKEN' in open('/proc/self/environ', 'rb').read()",
        "import numpy, csv, rsq_helpers.slips",  # the student's own are in the way
    ]
    for number, source in enumerate(attempts):
        hand_in(course, f"s{number}", filled_in(course, {"try": f"{source}\ndone = True"}))
    for name in ("numpy.py", "csv.py", "rsq_helpers/__init__.py", "sitecustomize.py"):
        hand_in(course, "s6", "raise SystemExit", name=name)

    def marks(*options, **more):
        rsq(course, "grade", "hw", "--force", *options, INSTRUCTORS_TOKEN="secret", **more)
        return [found["succeeded"] for _, found in sorted(stored(course).items())]

    assert marks(status=3) == [None] * 4 + [0, 0, 1]
    assert marks("--no-sandbox", RSQ_NO_FORK="1") == [1] * 7


@pytest.fixture(scope="module")
def run():
    workers = ForkRunner(Setup(), warm_server())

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


def test_a_slot_that_has_seen_a_files_name_serves_nobody_else(run):
    slot = "import os; os.getppid()"
    assert run(slot) == run(slot) == run("import os; os.chmod('.', 0o700)", slot) != run(slot)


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


def test_the_folders_of_other_runs_stay_closed_inside_an_allowed_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    save(tmp_path / "data.txt", "")
    with shells(Setup(read_only=[str(tmp_path)])) as workers:
        (home,) = tmp_path.glob("rsq-*")
        other = save(home / "other/work/answers.txt", "")
        cells = [f"open('{tmp_path}/data.txt');", f"open('{other}')", f"open('{other}', 'a')"]
        outputs = workers.run(Job([list(map(Code, cells))], {})).outputs[0]
    errors = [[out["ename"] for out in cell if "ename" in out] for cell in outputs]
    assert errors == [[], ["PermissionError"], ["PermissionError"]]


OLDER_KERNEL = """
import os, sys
from pathlib import Path
from autograde.run.sandbox import Sandbox, landlock
landlock.version = lambda: 1
shared, pid, *scratch = sys.argv[1:]
if scratch:
    Sandbox([shared], [], Path(*scratch)).enter(Path(*scratch))
for attempt in (
    lambda: os.truncate(shared, 0),
    lambda: os.open(shared, os.O_RDONLY | os.O_TRUNC),
    lambda: os.kill(int(pid), 15),
):
    try:
        attempt()
        print("done")
    except PermissionError as error:
        print(error.errno)
"""


def test_the_filter_covers_what_an_older_landlock_does_not(box, tmp_path):
    command = [sys.executable, "-c", OLDER_KERNEL, box.shared / "data.txt", str(box.pid)]
    assert subprocess.check_output([*command, tmp_path], text=True).split() == ["1"] * 3
    assert subprocess.check_output(command, text=True).split() == ["done"] * 3


PROBE = """
import sys
from pathlib import Path
from autograde.run import sandbox
if sys.argv[2] == "landlock":
    sandbox.landlock.restrict = lambda *args, **kwargs: None
if sys.argv[2] == "seccomp":
    sandbox.SyscallFilter.load = lambda self: None
try:
    home = Path(sys.argv[1])
    sandbox.probe(sandbox.Sandbox([], [], home).enter, home)
    print("sound")
except sandbox.Unavailable as reason:
    print(reason)
"""


@pytest.mark.parametrize(
    "idle, found",
    [("neither", "sound"), ("landlock", "could read a file"), ("seccomp", "open a connection")],
)
def test_the_probe_finds_a_guard_that_does_nothing(tmp_path, idle, found):
    assert found in subprocess.check_output(
        [sys.executable, "-c", PROBE, tmp_path, idle], text=True
    )


def test_the_probe_tries_the_courses_own_folders(tmp_path):
    """These stand for a disk on which the rules close too little, or too much."""
    home, data = tmp_path / "home", save(tmp_path / "shared/data.csv", "")
    home.mkdir()
    probe = PROBE.replace("Sandbox([], [], home).enter, home", "{}").format
    for arguments, found in {
        f"Sandbox([{str(data.parent)!r}], [], home).enter, home, [], [{str(data)!r}]": "sound",
        f"Sandbox([{str(data.parent)!r}], [], home).enter, home, [{str(data.parent)!r}]": "reach",
        f"Sandbox([], [], home).enter, home, [], [{str(data)!r}]": f"could not read {data}",
    }.items():
        command = [sys.executable, "-c", probe(arguments), home, "neither"]
        assert found in subprocess.check_output(command, text=True)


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
    assert f"--user {os.getuid()}:{os.getgid()} -v {course}:/course rsq grade hw" in done.stderr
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
    printed = rsq_here(course, "grade", "hw", status=1)
    assert "this machine stops your own solutions" in printed and cause in printed
    assert stored(course) == {}
