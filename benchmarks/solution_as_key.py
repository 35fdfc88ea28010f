"""The processor time of grading when the solution is the key, and with a key file.

Run it as `python -m benchmarks.solution_as_key [STUDENTS]`.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.courses import REPO, answer, filled_in, graded, hand_in, notebook, read_only, save

from .measure import measure, print_header, print_row

TRIPS = """\
import numpy as np
import pandas as pd

def trips_of(seed):
    rng = np.random.default_rng(seed)
    stops = rng.choice(list("abcdef"), 2000)
    return pd.DataFrame({"stop": stops, "minutes": rng.gamma(4, 5, 2000)})
"""
SOLUTIONS = {
    "mean": "trips.minutes.mean()",
    "means": "trips.groupby('stop').minutes.mean()",
    "long": "trips[trips.minutes > 30]",
    "busiest": "trips.stop.value_counts().idxmax()",
}
OWN = "import own_numbers\nfrom rsq_helpers.personal import Personal\n"


def grading_seconds(root: Path, students: int, has_key: bool, has_own_numbers: bool) -> float:
    seed = "my.seed" if has_own_numbers else "1"
    cells = [read_only("imports", "from rsq_helpers import check\nfrom given import trips_of")]
    save(root / "source/hw/given.py", TRIPS)
    if has_own_numbers:
        save(root / "source/hw/own_numbers.py", "def seed(draw):\n    return draw.integer(0, 9999)")
        cells.append(answer("student_id", "student_id = 'instructor'  ### SOLUTION"))
        cells.append(read_only("own_numbers", f"{OWN}my = Personal(student_id, own_numbers)"))
    cells.append(read_only("data", f"trips = trips_of({seed})"))
    key = "from hw.given import trips_of\nfrom autograde.keys import Answer, Key\nkey = Key()\n"
    for name, code in SOLUTIONS.items():
        cells.append(answer(f"answer_{name}", f"{name} = {code}  ### SOLUTION"))
        cells.append(graded(name, f"check.answer('{name}')"))
        key += f"@key.question\ndef {name}({'my' * has_own_numbers}):\n"
        key += f"    trips = trips_of({seed})\n    return Answer({code})\n"
    if has_key:
        save(root / "source/hw_key.py", key)
    save(root / "nbgrader_config.py", (REPO / "nbgrader_config.py").read_bytes())
    save(root / "source/hw/hw.ipynb", notebook(cells))
    measure(root, "rsq", "release", "hw")
    for student in (f"s{number}" for number in range(students)):
        answers = {f"answer_{name}": f"{name} = {code}" for name, code in SOLUTIONS.items()}
        answers |= {"student_id": f"student_id = {student!r}"} if has_own_numbers else {}
        hand_in(root, student, filled_in(root, answers))
    return measure(root, "rsq", "grade", "hw").processor_seconds


def main() -> None:
    students = int(sys.argv[1]) if sys.argv[1:] else 300
    print_header("Own numbers", "With a key file (s)", "With the solution (s)", "Ratio")
    for has_own_numbers in (False, True):
        with TemporaryDirectory() as one, TemporaryDirectory() as other:
            keyed = grading_seconds(Path(one), students, True, has_own_numbers)
            solved = grading_seconds(Path(other), students, False, has_own_numbers)
        own = "yes" if has_own_numbers else "no"
        print_row(own, f"{keyed:.1f}", f"{solved:.1f}", f"{solved / keyed:.2f}")


if __name__ == "__main__":
    main()
