import math
from argparse import Namespace

from ..authoring.key_checks import check_key
from ..gradescope.bundle import build_zip
from ..gradescope.settings import DEFAULT_MB, DEFAULT_SECONDS, container_needs
from ..model.course import Course
from ..record.assignments import load_assignment
from ..record.outputs import Output
from ..support.errors import CannotRun


def main(arguments: Namespace) -> int:
    assignment = load_assignment(Course(arguments.course), arguments.assignment)
    check_key(assignment)
    if any(handout.language != "python" for handout in assignment.handouts):
        raise CannotRun("The Gradescope autograder runs only Python. Use rsq collect instead.")
    Output(assignment.course, "gradescope", arguments.output).write(build_zip(assignment))
    automatic = sum(assignment.points[test] for test in assignment.tests)
    print(
        f"Wrote {arguments.output}. It holds the key, so give it only to Gradescope.\n"
        f"Set the autograder's points to {automatic:g}; the other "
        f"{sum(assignment.points.values()) - automatic:g} are marked by hand."
    )
    seconds, megabytes = container_needs(assignment)
    if seconds > DEFAULT_SECONDS or megabytes > DEFAULT_MB:
        print(
            "The limits in c.Rsq go beyond Gradescope's defaults. In the assignment's settings "
            f"there, allow {math.ceil(seconds / 60)} minutes and {megabytes:g} MB."
        )
    return 0
