import re
import subprocess
import sys

import pytest

from autograde.commands.cli import build_parser
from tests.courses import REPO, RIGHT, filled_in, hand_in, make_course, rsq, save


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / "a course"
    rsq(folder.parent, "init", folder)
    return folder


def test_help_imports_nothing_heavy():
    code = "import sys, autograde.commands.cli as c; c.build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nbgrader", "numpy", "IPython", "sqlalchemy"} & set(loaded)


def test_commands_import_nothing_that_only_linux_has():
    names = [path.stem for path in (REPO / "autograde/commands").glob("[a-z]*.py")]
    code = "".join(f"import autograde.commands.{name}\n" for name in names)
    output = subprocess.check_output(
        [sys.executable, "-c", code + "import sys; print(*sys.modules)"]
    )
    linux_only = {b"pyseccomp", b"autograde.run.sandbox", b"autograde.run.shell"}
    assert not linux_only & set(output.split())


def test_the_manual_has_every_command_and_option():
    manual = (REPO / "docs/commands.md").read_text()
    commands = build_parser()._subparsers._group_actions[0].choices
    for name, parser in commands.items():
        assert f"`rsq {name}" in manual
        for option in set(re.findall(r"--[a-z-]+", parser.format_usage())):
            assert option in manual, (name, option)


def test_links_in_the_manual_lead_somewhere():
    for page in [REPO / "README.md", *(REPO / "docs").glob("*.md")]:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), (page.name, link)


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        (["grade"], 2, "ASSIGNMENT"),
        (["grade", "ps1_lines", "--jobs", "0"], 2, "above 0"),
        (["grade", "ps2"], 1, "It has: concepts_after, concepts_before, ps1_lines"),
        (["grade", "source/ps1_lines/"], 1, "rsq release ps1_lines"),
        (["release", "ps1_line"], 1, "Did you mean ps1_lines?"),
        (["release", "ps1_lines", "--course", "absent"], 1, "rsq init absent"),
        (["export", "ps1_lines", "--output", "source"], 2, "is a folder"),
        (["init", "."], 1, "Choose a new folder"),
    ],
)
def test_a_mistake_gets_its_next_step(course, arguments, status, message):
    assert message in rsq(course, *arguments, status=status)


@pytest.mark.parametrize(
    "line, message", [("c.Rsq.memory = 1", "memory_mb"), ("c.Rsq.cells = ", "SyntaxError")]
)
def test_a_faulty_setting_is_named(tmp_path, line, message):
    rsq(tmp_path, "init", ".")
    save(tmp_path / "nbgrader_config.py", (REPO / "nbgrader_config.py").read_text() + line)
    assert message in rsq(tmp_path, "release", "ps1_lines", status=1)


def test_the_demo_prints_deserved_marks_and_what_to_open(tmp_path):
    printed = rsq(tmp_path, "demo", "my demo")
    rows = re.findall(r"^sim\d+ +([\d.]+) +([\d.]+) ", printed, re.MULTILINE)
    assert len(rows) == 29 and all(given == deserved for given, deserved in rows)
    for page in ("reports/ps2_r_squared.html", "feedback/sim0001/ps2_r_squared/ps2_r_squared.html"):
        assert (tmp_path / "my demo" / page).exists()
        assert (tmp_path / "my demo" / page).as_uri() in printed


def test_warnings_about_a_notebooks_syntax_stay_in_the_notebook(tmp_path):
    course = make_course(tmp_path)
    work = {"sst": "sst = missing + len('\\d')", "sse": RIGHT["sse"] + "\nlabel = '$\\sigma$'"}
    for student in ("ada", "bo"):
        hand_in(course, student, filled_in(course, work))
    shown = {"PYTHONWARNINGS": "always:invalid escape"}  # as it is from Python 3.12
    for command in ("grade", "similar", "feedback"):
        assert "escape" not in rsq(course, command, "hw", **shown)
