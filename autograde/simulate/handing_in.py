"""Handing in a simulated class."""

import csv
import io
import json
import random
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path

from tqdm import tqdm

from ..grade.execute import run_once
from ..grade.in_parallel import in_parallel
from ..grade.runners import RunOptions, open_runner, with_sandbox_if_any
from ..keys import Key
from ..model.assignment import Assignment
from ..model.course import Course
from ..run.job import Run
from ..support.errors import CannotRun
from ..support.files import Files, replace_folder, write_atomically
from .student import ID_CELL, Deserved, Simulator
from .trouble import BORROWED_ID, TROUBLES, UNGRADABLE

TROUBLED_ONE_IN = 4
SIGN = "SIMULATED.txt"


@dataclass(frozen=True)
class Simulated:
    student: str
    deserved: Deserved
    trouble: str


def deserved_file(course: Course, assignment: str) -> Path:
    return course.root / "simulated" / f"{assignment}.csv"


def simulate(
    assignment: Assignment, count: int, seed: int, troubled: bool, options: RunOptions
) -> list[Simulated]:
    course, name = assignment.course, assignment.name
    students = [f"sim{number:04}" for number in range(1, count + 1)]
    for folder in (course.submitted(student, name) for student in students):
        if folder.exists() and not (folder / SIGN).exists():
            raise CannotRun(f"{folder} is not simulated work. Simulate in a copy of the course.")
    troubles = dict(zip(students[1::TROUBLED_ONE_IN] if troubled else [], cycle(TROUBLES)))
    if (
        troubled
        and count > TROUBLED_ONE_IN
        and any(ID_CELL in h.named for h in assignment.handouts)
    ):
        troubles[students[TROUBLED_ONE_IN]] = BORROWED_ID
    simulator = Simulator(assignment)

    def hand_in(student: str, run: Run) -> Simulated:
        trouble = troubles.get(student, "")
        typed_id = students[0] if trouble == BORROWED_ID else student
        files, deserved = _work(simulator, typed_id, random.Random(f"{seed} {student}"), run)
        if trouble in TROUBLES:
            first = assignment.handouts[0].file_name
            notebook = json.loads(files.pop(first))
            files |= TROUBLES[trouble](first, notebook)
        files[SIGN] = b"rsq simulate wrote this submission.\n"
        replace_folder(course.submitted(student, name), files)
        return Simulated(student, deserved, trouble)

    def hand_in_all(options: RunOptions) -> list[Simulated]:
        with open_runner(assignment, options) as runner:
            done = in_parallel(lambda student: hand_in(student, runner.run), students, runner)
            shown = tqdm(done, total=count, unit=" students", disable=None, leave=False)
            by_student = {each.student: each for each in shown}
        return [by_student[student] for student in students]

    simulated = with_sandbox_if_any(hand_in_all, replace(options, grading=False))
    _write_deserved(deserved_file(course, name), simulated)
    return simulated


def _work(
    simulator: Simulator, student: str, chance: random.Random, run: Run
) -> tuple[Files, Deserved]:
    """Fill in the notebooks and run them, as a student does before saving."""
    assignment = simulator.assignment
    cells, deserved = simulator.work(student, chance)
    notebooks = list(zip(assignment.handouts, cells, strict=True))
    run_once(notebooks, {}, run, Key())
    return {handout.file_name: handout.to_file(cells) for handout, cells in notebooks}, deserved


def _write_deserved(path: Path, simulated: list[Simulated]) -> None:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["student", "trouble", "notebook", "question", "deserved"])
    for each in simulated:
        for cell, mark in each.deserved.items():
            deserved = "needs a person" if each.trouble in UNGRADABLE else mark
            writer.writerow([each.student, each.trouble, *cell, deserved])
    write_atomically(path, text.getvalue().encode())
