"""The `rsq` command line. Only the chosen command is imported, so that `--help` answers at once."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from ..run.environment import CAN_FORK
from ..run.forking.client import ForkServer
from ..support.errors import CannotRun
from .quick_start import import_quickly

# Each takes about 100 MB, and a shared server should not be filled unasked.
MOST_JOBS_BY_DEFAULT = 32
RUN_NOTEBOOKS = ("release", "simulate", "grade", "status", "demo")
MAKE_A_COURSE = ("demo", "init")
ENCODING_HELP = "of a table that is neither UTF-8 nor UTF-16, such as windows-1250"


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def output_file(text: str) -> Path:
    if Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is a folder; add the file's name")
    return Path(text)


class Once(argparse.Action):
    """Stores an option's value. argparse would keep the last of several, and drop the others."""

    def __call__(self, parser: Any, namespace: Any, value: Any, option: str | None = None) -> None:
        if self.nargs == 0:
            value = self.const
        given = vars(namespace).setdefault("given", {})
        if given.setdefault(self.dest, value) != value:
            parser.error(f"{option} is given twice, or with its opposite. Keep only one.")
        setattr(namespace, self.dest, value)


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_JOBS_BY_DEFAULT)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rsq",
        description="Release, grade and return Jupyter assignments in an nbgrader course.",
        epilog="Exit status: 0 done; 1 could not run; 2 wrong usage; "
        "3 done, but some submissions need a person.",
    )
    parser.set_defaults(jobs=default_jobs())
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(
        name: str, does: str, takes_assignment: bool = True, nargs: Any = None
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        added.register("action", None, Once)
        if takes_assignment:
            # A shell's completion may offer the assignment's folder.
            added.add_argument(
                "assignment", metavar="ASSIGNMENT", nargs=nargs, type=lambda t: Path(t).name
            )
        if name not in MAKE_A_COURSE:
            added.add_argument(
                "--course", metavar="DIR", type=Path, default=Path(), help="default: this folder"
            )
        return added

    add = command("demo", "try everything on a simulated class", False).add_argument
    add("folder", metavar="DIR", type=Path, nargs="?", help="default: a new temporary folder")

    add = command("init", "make a course with the lessons and assignments", False).add_argument
    add("folder", metavar="DIR", type=Path)
    add("--bare", action="store_true", help="with neither, for a course in another subject")

    command("status", "show where every assignment stands", False)

    command("new", "start an assignment, with a question of each common kind")

    add = command("release", "check an assignment and write the students' copy").add_argument
    add("--zip", metavar="FILE", type=output_file, help="also write a zip of all that they need")
    add("--force", action="store_true", help="release although a check objects; never with a leak")

    add = command("simulate", "hand in a simulated class, to try an assignment out").add_argument
    add("--students", metavar="N", type=positive, default=30, help="default: 30")
    add("--seed", metavar="S", type=int, default=0, help="default: 0")
    add("--troubled", action="store_true", help="damage some notebooks as real students do")

    add = command("grade", "grade what is new or changed").add_argument
    add("--student", metavar="ID", action="append", default=[], help="only these; repeatable")
    add("--jobs", metavar="N", type=positive, default=default_jobs(), help="default: %(default)s")
    add("--force", action="store_true", help="grade unchanged work again")
    add("--no-sandbox", action="store_true", help="trust students' code, as nbgrader does")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster")

    add = command("collect", "file an LMS download under submitted/").add_argument
    add("download", metavar="DOWNLOAD", type=Path, help="the LMS's zip, or a folder")
    add("--roster", metavar="FILE", type=Path, help="the LMS's gradebook export")
    add("--encoding", metavar="NAME", help=ENCODING_HELP)
    add(
        "--assign",
        metavar="SENDER=USERNAME",
        action="append",
        default=[],
        help="say whose a file is; remembered",
    )

    does = "set or show the due date, late penalty and extensions"
    add = command("deadline", does, nargs="?").add_argument
    add("--due", metavar="TIME", help="such as '2027-01-31 23:59'")
    add("--opens", metavar="TIME", help="rsq site leaves it out until then; 'none' removes that")
    add("--timezone", metavar="ZONE", help="the one that your LMS shows, such as Europe/Paris")
    add("--grace", metavar="LENGTH", help="lateness that costs nothing, such as 15m")
    add("--per-day", metavar="PERCENT", help="of the mark, lost for each day begun")
    add("--cap", metavar="PERCENT", help="the most that is lost; default: 100")
    add(
        "--student",
        metavar="ID",
        action="append",
        help="apply --due, or the next four options, to this student; repeatable",
    )
    add("--extend", metavar="LENGTH", help="such as 2d, or 0; with no ASSIGNMENT, for the term")
    add("--handed-in", metavar="TIME", help="where the download gave no time")
    add("--waive", nargs=0, const=True, help="take no penalty")
    add("--no-waive", nargs=0, const=False, dest="waive", help="take it again")
    add(
        "--table",
        metavar="FILE",
        type=Path,
        help="with the columns student and any of handed_in, extend, due and waive",
    )
    add("--encoding", metavar="NAME", help=ENCODING_HELP)

    add = command("review", "mark written answers in the browser").add_argument
    add("--port", metavar="P", type=int, default=0, help="default: any free port")
    add("--url", help="the https address at which a proxy or tunnel publishes the page")
    add("--no-sandbox", action="store_true", help="trust students' code when grading it again")

    markers = command("markers", "list, give or withdraw markers' links to rsq review", False)
    add = markers.add_mutually_exclusive_group().add_argument
    add("--invite", metavar="NAME", help="print a link for them, in place of any earlier one")
    add("--withdraw", metavar="NAME", help="make their link stop working")
    add = markers.add_argument
    add("--url", help="for --invite: the one that rsq review is given")
    add("--section", action="append", default=[], help="limit the link to it; repeatable")
    add("--roster", metavar="FILE", type=Path, help="with a column headed Section; remembered")
    add("--encoding", metavar="NAME", help=ENCODING_HELP)

    add = command("feedback", "write a page of feedback for each student").add_argument
    add(
        "--zip", metavar="FILE", type=output_file, help="also write the zip that the LMS takes back"
    )
    add("--model-answers", action="store_true", help="show the right answers too")

    add = command("report", "write one page on how the class did").add_argument
    add("--output", metavar="FILE", type=output_file, help="default: reports/ASSIGNMENT.html")

    export = command("export", "write the marks as a CSV, or as the LMS's upload", nargs="?")
    add = export.add_argument
    add("--output", metavar="FILE", type=output_file, required=True)
    add("--column", metavar="TITLE", help="the LMS's column for this assignment; remembered")
    add("--out-of", metavar="POINTS", type=float, help="its points, if the roster has none")
    add("--encoding", metavar="NAME", help=ENCODING_HELP)
    add = export.add_mutually_exclusive_group().add_argument
    add("--roster", metavar="FILE", type=Path, help="the LMS's gradebook export, to fill in")
    add("--plain", action="store_true", help="the plain CSV, even if a roster is remembered")

    add = command("gradescope", "build the autograder zip for Gradescope").add_argument
    add("--output", metavar="FILE", type=output_file, required=True)

    add = command("similar", "list the pairs of submissions that are too alike").add_argument
    add(
        "--output",
        metavar="FILE",
        type=output_file,
        help="a .html page or a .csv table; default: reports/ASSIGNMENT-similar.html",
    )

    add = command("forget", "remove all that the course holds about a student", False).add_argument
    add("student", metavar="STUDENT")
    add("--yes", action="store_true", help="do it; without this, only list what would go")

    add = command("site", "write the course as a website", False).add_argument
    add("folder", metavar="DIR", type=Path)
    add("--pyodide", metavar="FOLDER", type=Path, help="serve this Pyodide from the site itself")
    add("--manual", metavar="FOLDER", type=Path, help="also publish the Markdown pages in it")

    return parser


def main(argv: Sequence[str] | None = None, started: ForkServer | None = None) -> int:
    """Run one command. A caller that runs many can lend them one fork server, as `started`."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe cannot take every name
        sys.stdout.reconfigure(errors="backslashreplace")
    if not sys.warnoptions:  # libraries' warnings are for programmers
        warnings.simplefilter("ignore")
    warnings.filterwarnings("ignore", module="<unknown>")  # what `ast.parse` says of a notebook
    arguments = build_parser().parse_args(argv)
    try:
        return run_command(arguments, started)
    except CannotRun as error:
        print(f"rsq: {error}", file=sys.stderr)
    except BrokenPipeError:  # as in `rsq grade | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        print("\nrsq: Stopped. Run the same command to carry on.", file=sys.stderr)
        return 130
    except Exception as error:
        if not isinstance(error, OSError) and "sqlalchemy" not in type(error).__module__:
            raise
        cause = getattr(error, "orig", error)
        print(f"rsq: {cause}. Fix that, then run the same command again.", file=sys.stderr)
    return 1


def run_command(arguments: argparse.Namespace, started: ForkServer | None = None) -> int:
    with ExitStack() as stack:
        if not started and arguments.command in RUN_NOTEBOOKS and CAN_FORK:
            started = stack.enter_context(closing(ForkServer()))  # it warms up during the import
        arguments.started = started
        return int(import_quickly(f"{__package__}.{arguments.command}").main(arguments))
