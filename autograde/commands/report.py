from argparse import Namespace

from ..model.course import Course
from ..record.assignments import load_assignment
from ..record.outputs import Output
from ..report.page import write_report
from ..support.errors import CannotRun
from .held import exit_status, held_section
from .printing import show


def main(arguments: Namespace) -> int:
    course, name = Course(arguments.course), arguments.assignment
    course.require_source(name)
    path = arguments.output or course.root / "reports" / f"{name}.html"
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        raise CannotRun(f"The report is a web page. Give --output a file such as {name}.html.")
    with course.lock(name):
        results = write_report(load_assignment(course, name), Output(course, "report", path))
    print(f"Wrote {path}. It names students, so it is for the teaching team only.")
    show(held_section(results))
    return exit_status(results)
