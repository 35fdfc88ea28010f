"""What `nbgrader autograde` takes for a class, from a sample of its students."""

import random
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import stats

from .classes import copy_with, students_of
from .measure import measure


@dataclass(frozen=True)
class Stock:
    course: Path  # where it graded the sample
    start_up: float  # seconds, which a class pays once
    each: float  # seconds for a student
    margin: float  # of `each`, at 95% confidence
    typical: float  # the median, which leaves out the kernels that are slow to shut down
    processor_share: float  # its processor time for each second on the clock

    def seconds(self, students: int) -> float:
        return self.start_up + students * self.each


def sample_stock(simulated: Path, assignment: str, size: int) -> Stock:
    """A notebook's time goes with its size, since pictures decide both. So the class is put in
    order of size and cut into equal parts, and one student is drawn from each."""
    first, *others, last = students_of(simulated)
    notebook = f"{assignment}/{assignment}.ipynb"
    others.sort(key=lambda student: (simulated / "submitted" / student / notebook).stat().st_size)
    draw, parts = random.Random(0), np.array_split(others, min(size, len(others)))
    sample = [draw.choice(part.tolist()) for part in parts]
    # The first student's time includes loading, and the last one's leaving, so they are extra.
    course = copy_with(simulated, "stock", [first, *sample, last])
    run = measure(course, "nbgrader", "autograde", assignment)
    starts: dict[str, float] = {}
    for when, line in run.lines:
        if student := re.search(r"submitted/(sim\d+)", line):
            starts.setdefault(student[1], when)
    took = {student: starts[following] - starts[student] for student, following in pairwise(starts)}
    times = np.array([took[student] for student in sample])
    # Neighbouring parts are alike, so their differences show the spread within one.
    error = np.sqrt(np.mean(np.diff(times) ** 2) / 2 / len(times))
    margin = stats.t.ppf(0.975, len(times) - 1) * error
    start_up = run.seconds - len(starts) * times.mean()
    return Stock(
        course,
        start_up,
        times.mean(),
        margin,
        float(np.median(times)),
        run.processor_seconds / run.seconds,
    )
