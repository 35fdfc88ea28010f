"""Every command that an instructor runs on an assignment, and on a course."""

import shutil
import subprocess
import time
import zipfile
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.courses import SCRIPTS

from .classes import copy_with
from .measure import Measured, measure

# The time from each press of Enter until the next answer has been painted.
STOPWATCH = """() => {
    window.waits = [];
    let pressed = 0;
    addEventListener("keydown", (event) => { pressed = event.timeStamp; }, true);
    new MutationObserver(() => {
        const start = pressed;
        pressed = 0;
        const stop = () => waits.push(performance.now() - start);
        if (start) requestAnimationFrame(() => setTimeout(stop));
    }).observe(document.getElementById("answer"), { childList: true });
}"""


def time_a_week(
    simulated: Path, name: str, students: list[str]
) -> tuple[Path, dict[str, Measured]]:
    """From these students' work in a Canvas download, to their feedback. Returns the course too."""
    course = copy_with(simulated, f"{len(students)} students", [])
    _write_canvas_download(course, [simulated / "submitted" / each / name for each in students])

    def rsq(*arguments: str) -> Measured:
        return measure(course, "rsq", *arguments)

    timed = {
        "collect": rsq("collect", name, "download.zip", "--roster", "roster.csv"),
        "grade": measure(course, "rsq", "grade", name, memory=True),
        "grade, no change": rsq("grade", name),
    }
    (course / "submitted" / students[0] / name / "note.txt").write_text("Sorry that this is late.")
    return course, timed | {
        "grade, one late": rsq("grade", name),
        "status": rsq("status"),
        "similar": rsq("similar", name),
        "report": rsq("report", name),
        "feedback": rsq("feedback", name),
        "export": rsq("export", name, "--output", "upload.csv"),
        "export, the term": rsq("export", "--output", "term.csv"),
    }


def time_once_a_course(root: Path) -> dict[str, Measured]:
    course = root / "course"
    timed = {"--help": measure(root, "rsq", "--help"), "init": measure(root, "rsq", "init", course)}
    if find_spec("jupyterlite_core"):
        timed["site"] = measure(course, "rsq", "site", root / "site")
    timed["new"] = measure(course, "rsq", "new", "hw")
    measure(course, "rsq", "release", "hw")
    return timed | {
        "deadline": measure(course, "rsq", "deadline", "hw", "--due", "2027-01-31 23:59 UTC"),
        "gradescope": measure(course, "rsq", "gradescope", "hw", "--output", "autograder.zip"),
    }


def _write_canvas_download(course: Path, submissions: list[Path]) -> None:
    name = submissions[0].name
    rows = [f"Student,ID,SIS Login ID,Section,{name} (1)", "    Points Possible,,,,100"]
    with zipfile.ZipFile(course / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, folder in enumerate(submissions, 1000):
            student = folder.parent.name
            rows.append(f'"Simulated, {student}",{number},{student},A,')
            entry = f"simulated{student}_{number}_{number}_{name}.ipynb"
            archive.write(folder / f"{name}.ipynb", entry)
    (course / "roster.csv").write_text("\n".join(rows))


def time_review(course: Path, name: str) -> dict[str, str]:
    if not shutil.which("chromium"):
        return {}
    start = time.perf_counter()
    command = [str(SCRIPTS / "rsq"), "review", name]
    with subprocess.Popen(command, cwd=course, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()
                page.goto(address)
                page.wait_for_selector("#answer *")
                opened = time.perf_counter() - start
                page.evaluate(STOPWATCH)
                for key in ["1", "Enter"] * 8:
                    page.wait_for_selector("body[aria-busy=false]")
                    page.keyboard.press(key)
                    page.wait_for_timeout(150)
                waits = page.evaluate("waits")
        finally:
            server.terminate()
    return {
        "To the first answer, in a new browser": f"{opened:.1f} s",
        "To the next: median": f"{median(waits):.0f} ms",
        "To the next: worst": f"{max(waits):.0f} ms",
    }
