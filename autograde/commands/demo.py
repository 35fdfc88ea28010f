import csv
import shlex
import sys
import tempfile
from argparse import Namespace
from collections import defaultdict
from contextlib import chdir
from pathlib import Path

from ..model.course import Course
from ..record.assignments import load_assignment
from ..record.class_results import class_results
from ..record.gradebook import open_gradebook
from ..run.refusal import NoSandbox
from ..simulate.handing_in import deserved_file
from .cli import build_parser, run_command
from .init import create_course

NAME = "ps2_r_squared"
STUDENTS = 30


def main(arguments: Namespace) -> int:
    folder = (arguments.folder or Path(tempfile.mkdtemp(prefix="rsq-demo-"))).resolve()
    create_course(folder)
    print(f"A scratch course is in {folder}.")

    def rsq(command: str) -> None:
        print(f"\n$ rsq {command}", flush=True)
        run_command(build_parser().parse_args(command.split()), arguments.started)

    with chdir(folder):
        rsq(f"release {NAME} --zip {NAME}.zip")
        rsq(f"simulate {NAME} --students {STUDENTS} --troubled")
        try:
            rsq(f"grade {NAME}")
        except NoSandbox:  # rsq wrote these notebooks itself, so they can be trusted
            rsq(f"grade {NAME} --no-sandbox")
        rsq(f"feedback {NAME}")
        rsq(f"report {NAME}")
        rsq(f"export {NAME} --output marks.csv")
    course = Course(folder)
    _print_marks(course)
    feedback = course.feedback("sim0001", NAME) / f"{NAME}.html"
    print(
        "\nOpen these:"
        f"\n  The class report       {(folder / 'reports' / f'{NAME}.html').as_uri()}"
        f"\n  A student's feedback   {feedback.as_uri()}"
        f"\n  The marks              {folder / 'marks.csv'}"
        "\nMark the written answers with:"
        f"\n  {shlex.join([sys.argv[0], 'review', NAME, '--course', str(folder)])}"
    )
    return 0


def _print_marks(course: Course) -> None:
    deserved: dict[str, list[str]] = defaultdict(list)
    troubles = {}
    for row in csv.DictReader(deserved_file(course, NAME).read_text("utf-8").splitlines()):
        deserved[row["student"]].append(row["deserved"])
        troubles[row["student"]] = row["trouble"]
    assignment = load_assignment(course, NAME)
    with open_gradebook(course) as gradebook:
        results = class_results(gradebook, assignment)
    print(f"\n{'Simulated':10}{'Automatic':>10}{'Deserved':>10}  {'Status':21}Trouble")
    for result in results:
        marks = ["-", "-"]
        if result.marks:
            marks = [f"{result.subtotal:g}", f"{sum(map(float, deserved[result.student])):g}"]
        line = f"{result.student:10}{marks[0]:>10}{marks[1]:>10}  {result.status:21}"
        print(f"{line}{troubles[result.student]}".rstrip())
