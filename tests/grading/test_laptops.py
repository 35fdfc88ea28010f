"""The routine as it goes on macOS and Windows: in fresh processes, with no sandbox.

These run on every system. On Linux, RSQ_NO_FORK chooses the others' way.
"""

import csv
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing, suppress
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
import pytest

from autograde.run.fresh import FreshRunner
from autograde.run.job import Code, Job, Setup
from autograde.run.refusal import NoSandbox
from tests.courses import RIGHT, SCRIPTS, filled_in, hand_in, make_course, rsq, save, stored
from tests.troubled import automatic_marks, troubled_class

ROSTER = (
    "Student,ID,SIS Login ID,Section,week1 (1)\n    Points Possible,,,,10\n"
    '"Łęk, Zoé",11,zlek,A,\n"Lee, Sam",12,slee,A,\nŁucja,13,łucja,A,\n'
)


def on_a_laptop(course, *arguments, status=0):
    return rsq(course, *arguments, status=status, RSQ_NO_FORK="1", PYTHONIOENCODING="ascii")


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def review_page(course, assignment):
    command = [SCRIPTS / "rsq", "review", assignment]
    with psutil.Popen(command, cwd=course, stdout=subprocess.PIPE, text=True) as server:
        try:
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            return browser.open(server.stdout.readline().split()[-1]).read().decode()
        finally:
            for process in (*server.children(), server):  # rsq.exe only launches Python
                with suppress(psutil.NoSuchProcess):
                    process.kill()


@pytest.mark.slow
def test_the_whole_routine(tmp_path):
    course = tmp_path / "Statistik für Anfänger"

    def run(command, status=0):
        return on_a_laptop(course, *command.split(), status=status)

    on_a_laptop(tmp_path, "init", course)
    for shipped in course.glob("source/ps*/"):  # status would try each, a process at a time
        shutil.rmtree(shipped)
    run("new week1")
    run("release week1 --zip week1.zip")
    run("simulate week1 --students 2")
    with zipfile.ZipFile(course / "download.zip", "w") as download:
        for number, name in ((1, "łękzoé"), (2, "leesam")):
            work = course / f"submitted/sim000{number}/week1/week1.ipynb"
            download.write(work, f"{name}_1{number}_10{number}_week1.ipynb")
    run("grade week1 --no-sandbox")
    marks = stored(course)
    deserved = [row for row in rows_of(course / "simulated/week1.csv") if row["deserved"]]
    assert any(float(row["deserved"]) for row in deserved)
    for row in deserved:
        assert marks[row["student"]][row["question"]] == float(row["deserved"])

    assert "graded 2" in run("grade week1 --no-sandbox --force")  # over the read-only files
    assert stored(course) == marks
    assert "docker run" in run("status")
    for command in ("feedback week1", "report week1", "similar week1"):
        run(command)
    assert "sim0001" in (course / "feedback/sim0001/week1/week1.html").read_text("utf-8")
    assert "<title>" in review_page(course, "week1")
    run("export --output term.csv")
    assert [row["student"] for row in rows_of(course / "term.csv")] == ["sim0001", "sim0002"]
    run("deadline week1 --due 2027-01-31T23:59 --timezone Europe/Warsaw")
    run("gradescope week1 --output autograder.zip")
    assert b"\r" not in zipfile.ZipFile(course / "autograder.zip").read("run_autograder")

    save(course / "roster.csv", ROSTER)
    assert r"Missing (1): \u0142ucja" in run("collect week1 download.zip --roster roster.csv")
    assert (course / "submitted/zlek/week1/week1.ipynb").is_file()


def test_the_troubled_class_gets_its_fair_marks(tmp_path):
    fair = troubled_class(tmp_path)
    on_a_laptop(tmp_path, "grade", "hw", "--no-sandbox", "--jobs", 2, status=3)
    assert automatic_marks(tmp_path) == fair


def test_a_process_that_cannot_be_measured_costs_nothing(monkeypatch):
    def refuse(process):
        raise OSError("[WinError 87] Invalid parameter")

    monkeypatch.setattr(psutil.Process, "memory_full_info", refuse)
    wait = (
        "import subprocess as s, sys\ns.call([sys.executable, '-c', 'import time; time.sleep(.5)'])"
    )
    with closing(FreshRunner(Setup(), 1)) as runner:
        ((result,),) = runner.run(Job([[Code(wait)]], {})).outputs[0]
    assert result["data"]["text/plain"] == "0"


def test_nothing_is_graded_until_the_instructor_chooses(tmp_path):
    course = make_course(tmp_path)
    hand_in(course, "ada", filled_in(course, RIGHT))
    printed = on_a_laptop(course, "grade", "hw", status=1)
    assert "--no-sandbox" in printed and ":/course" in printed and " rsq grade hw\n" in printed
    assert stored(course) == {}


@pytest.mark.parametrize(
    "system, commands",
    [
        ("darwin", ["docker run --rm -v '{course}:/course' rsq grade hw --student ada"]),
        (
            "win32",
            [
                'docker run --rm -v "{course}:/course" rsq grade hw --student ada',
                'wsl --cd "{course}" --exec bash -lc "rsq grade hw --student ada"',
            ],
        ),
    ],
)
def test_the_refusal_gives_commands_for_the_course(tmp_path, monkeypatch, system, commands):
    course = tmp_path / "my course"
    monkeypatch.setattr(
        sys, "argv", ["rsq", "grade", "hw", f"--course={course}", "--student", "ada"]
    )
    monkeypatch.setattr(sys, "platform", system)
    lines = str(NoSandbox("this is not Linux")).splitlines()
    assert [line[2:] for line in lines if line.startswith("  ")] == [
        command.format(course=course) for command in commands
    ]
