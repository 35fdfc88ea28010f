"""Every command on one assignment, at several class sizes."""

import shutil
import signal
import subprocess
import time
import zipfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.courses import SCRIPTS

from .classes import make_class
from .measure import measure, print_header, print_row

NAME = "ps2_r_squared"
LATE = "sim0001"
STOCK_PAGES = 20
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


def main(sizes: list[int]) -> None:
    table: dict[str, list[str]] = defaultdict(list)
    for students in sizes:
        with TemporaryDirectory() as folder:
            for title, figure in time_commands(Path(folder), students).items():
                table[title].append(figure)
    print_header(f"`{NAME}`", *(f"{students:,} students" for students in sizes))
    for title, figures in table.items():
        print_row(title, *figures)


def time_commands(root: Path, students: int) -> dict[str, str]:
    make_class(root / "simulated", NAME, students)
    write_canvas_download(root, sorted((root / "simulated/submitted").iterdir()))
    course, figures = root / "course", {}

    def rsq(title: str, *arguments: object, folder: Path = course) -> None:
        figures[title] = f"{measure(folder, 'rsq', *arguments).seconds:.2f} s"

    rsq("`rsq --help`", "--help", folder=root)
    rsq("`rsq init`", "init", course, folder=root)
    rsq("`rsq release`", "release", NAME)
    rsq("`rsq collect`", "collect", NAME, root / "download.zip", "--roster", root / "roster.csv")
    grading = measure(course, "rsq", "grade", NAME)
    figures["`rsq grade`"] = f"{grading.seconds:.1f} s"
    figures["its own memory, without the workers"] = f"{grading.parent_mb:.0f} MB"
    figures["its own processor time"] = f"{grading.parent_seconds:.1f} s"
    rsq("again, with nothing changed", "grade", NAME)
    (course / "submitted" / LATE / NAME / "note.txt").write_text("Sorry that this is late.")
    rsq("one late submission", "grade", NAME)
    rsq("the same with `--student`", "grade", NAME, "--student", LATE, "--force")
    stock = measure(course, "nbgrader", "autograde", NAME, "--student", LATE, "--force")
    figures["the same by stock nbgrader"] = f"{stock.seconds:.2f} s"
    rsq("`rsq report`", "report", NAME)
    rsq("`rsq export`", "export", NAME, "--output", root / "upload.csv")
    rsq("`rsq feedback`", "feedback", NAME)
    figures["stock feedback, for each further page"] = f"{time_stock_feedback(course):.2f} s"
    return figures | time_review(course)


def write_canvas_download(root: Path, students: list[Path]) -> None:
    rows = [f"Student,ID,SIS Login ID,Section,{NAME} (1)", "    Points Possible,,,,37"]
    with zipfile.ZipFile(root / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, folder in enumerate(students, 1000):
            rows.append(f'"Simulated, {folder.name}",{number},{folder.name},A,')
            entry = f"simulated{folder.name}_{number}_{number}_{NAME}.ipynb"
            archive.write(folder / NAME / f"{NAME}.ipynb", entry)
    (root / "roster.csv").write_text("\n".join(rows))


def time_stock_feedback(course: Path) -> float:
    def pages(pattern: str) -> float:
        command = ("generate_feedback", NAME, "--force", "--student", pattern)
        return measure(course, "nbgrader", *command).seconds

    return (pages("sim00[12]?") - pages(LATE)) / (STOCK_PAGES - 1)


def time_review(course: Path) -> dict[str, str]:
    if not shutil.which("chromium"):
        return {}
    start = time.perf_counter()
    command = [str(SCRIPTS / "rsq"), "review", NAME]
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
                    page.keyboard.press(key)
                    page.wait_for_timeout(150)
                waits = page.evaluate("waits")
        finally:
            server.send_signal(signal.SIGINT)
    return {
        "`rsq review`, to the first answer in a new browser": f"{opened:.1f} s",
        "the next answer: median, worst": f"{median(waits):.0f}, {max(waits):.0f} ms",
    }
