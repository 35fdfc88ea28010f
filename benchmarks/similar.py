"""Plants disguised copies among honest work, and counts what `rsq similar` lists.

Each class is a real course on disk. An honest student is a draw of one answer to each question,
so no two of them share a style, as classmates may. benchmarks/README.md has the figures.
"""

import argparse
import json
import os
import random
import re
import shutil
import zipfile
from base64 import b64encode
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from rapidfuzz.distance import Indel

from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from autograde.similar.pairs import compare
from autograde.similar.reading import SOLUTIONS
from tests import courses

from . import programs
from .disguises import disguised_code, disguised_prose
from .measure import measure, print_header, print_row

SHARES = {"all": 1.0, "half": 0.5, "one": 0}  # of the answers that a copier takes
DISGUISES = ("new looks", "reworked")
COPIES = [f"{share}, {disguise}" for share in SHARES for disguise in DISGUISES]
ONE_RING_IN = 12  # students; a ring is an author and one copier, or sometimes three
TWINS = 0.8  # of their words the same and in order
SHORTEST_TWIN = 20  # words


@dataclass(frozen=True)
class Asked:
    prompt: str
    solution: str
    answers: list[str]
    stub: str | None = None  # for code
    has_twins: bool = False  # the data has teams' answers, or one student's several attempts


def short_answers(file: Path, held_out: bool) -> list[Asked]:
    """The method was set on every other question, from the first."""
    has_teams = file.stem == "saf"
    rows = map(json.loads, file.read_text(encoding="utf-8").splitlines()[held_out::2])
    asked = (
        Asked(q["question"], q["model_answer"], [a["text"] for a in q["answers"]], None, has_teams)
        for q in rows
    )
    return [each for each in asked if len(each.answers) >= 80]


def refactory(file: Path, held_out: bool) -> list[Asked]:
    """The method was set on every other correct program, from the first."""
    asked = []
    with zipfile.ZipFile(file) as archive:
        for number in range(1, 6):
            folder = f"data/question_{number}/code"
            names = sorted(
                n for n in archive.namelist() if re.fullmatch(f"{folder}/correct/.+py", n)
            )
            solution = archive.read(f"{folder}/reference/reference.py").decode()
            answers = [archive.read(name).decode() for name in names[held_out::2]]
            # The handout is not in the data, but many students left its lines and comments in.
            lines = Counter(line.rstrip() for each in answers for line in set(each.splitlines()))
            given = (line for line, count in lines.most_common() if count > len(answers) / 10)
            stub = "\n".join(line for line in given if re.search(r'^def |#|"""', line))
            asked.append(Asked("Write this.", solution, answers, stub, has_twins=True))
    return asked


def simulated_programs(count: int, chance: random.Random) -> list[Asked]:
    drawn = {h: [programs.program(h, chance) for _ in range(count + 1)] for h in programs.QUESTIONS}
    return [Asked("Write this.", each[0], each[1:], heading) for heading, each in drawn.items()]


def make_course(root: Path, asked: list[Asked], language: str = "python") -> None:
    cells = []
    for number, each in enumerate(asked):
        cells.append(courses.text(f"## Question {number + 1}\n\n{each.prompt}"))
        if each.stub:
            source = f"{each.stub}\n### BEGIN SOLUTION\n{each.solution}\n### END SOLUTION"
            cells.append(courses.written(f"q{number}", source, kind="code"))
        else:
            cells.append(courses.written(f"q{number}", each.solution))
    courses.save(root / "nbgrader_config.py", "")
    kernel = {"kernelspec": courses.KERNEL | {"language": language}}
    courses.save(root / "source/hw/hw.ipynb", courses.notebook(cells) | {"metadata": kernel})
    courses.nbgrader(root, "generate_assignment", "hw")


def hand_in(root: Path, work: dict[str, list[str]], figure: str = "") -> None:
    shutil.rmtree(root / "submitted", ignore_errors=True)
    for student, answers in work.items():
        notebook = courses.filled_in(root, {f"q{n}": text for n, text in enumerate(answers)})
        if figure:
            shown = {"output_type": "display_data", "data": {"image/png": figure}, "metadata": {}}
            notebook["cells"][-1]["outputs"] = [shown]
        courses.hand_in(root, student, notebook)


def pairs_listed(root: Path, work: dict[str, list[str]]) -> set[frozenset[str]]:
    hand_in(root, work)
    found = compare(load_assignment(Course(root), "hw"))
    return {frozenset(found.works[at].student for at in (p.one, p.other)) for p in found.pairs}


def one_class(root: Path, asked: list[Asked], size: int, chance: random.Random) -> Counter[str]:
    drawn = zip(*(chance.sample(each.answers, size) for each in asked), strict=True)
    work = {f"s{number:03}": list(answers) for number, answers in enumerate(drawn)}
    unused, planted = chance.sample(list(work), size), {}
    rings = {student: student for student in [*work, SOLUTIONS]}
    for _ in range(max(1, size // ONE_RING_IN)):
        author = unused.pop()
        for _ in range(chance.choice([1, 1, 1, 3]) if size > 20 else 1):
            copier, share = unused.pop(), chance.choice(list(SHARES))
            is_reworked = chance.random() < 0.5
            rings[copier] = author
            planted[frozenset((author, copier))] = f"{share}, {DISGUISES[is_reworked]}"
            for at in chance.sample(range(len(asked)), max(1, ceil(SHARES[share] * len(asked)))):
                taken, own = work[author][at], work[copier][at]
                work[copier][at] = (
                    disguised_code(taken, is_reworked, chance)
                    if asked[at].stub
                    else disguised_prose(taken, own, is_reworked, chance)
                )
    listed = pairs_listed(root, work)
    counts = Counter(students=size)
    for pair, copy in planted.items():
        counts.update({copy: 1, f"{copy} found": pair in listed})
    work[SOLUTIONS] = [each.solution for each in asked]
    for one, other in ([rings[student] for student in pair] for pair in listed):
        if one != other:
            has_twins = asked[0].has_twins and any(map(are_twins, work[one], work[other]))
            counts["twins" if has_twins else "innocent"] += 1
    return counts


def are_twins(one: str, other: str) -> bool:
    """Whether the data has two long answers almost word for word: a team's, or a second attempt."""
    words = [re.findall(r"\w+", text.lower()) for text in (one, other)]
    return min(map(len, words)) >= SHORTEST_TWIN and Indel.normalized_similarity(*words) >= TWINS


def accuracy(kinds: dict[str, tuple[list[Asked], int]], students: int, seed: int) -> None:
    print_header("Work", "Class", "Students", *COPIES, "Innocent pairs", "Twins")
    total: Counter[str] = Counter()
    for kind, (pool, questions) in kinds.items():
        chance = random.Random(f"{seed} {kind}")
        by_size: dict[int, Counter[str]] = defaultdict(Counter)
        for _ in range(3):  # assignments
            asked = chance.sample(pool, questions)
            with TemporaryDirectory() as folder:
                make_course(Path(folder), asked)
                for size in (12, 30, 80):
                    for _ in range(max(1, students // size // 3)):
                        by_size[size] += one_class(Path(folder), asked, size, chance)
        for size, counts in by_size.items():
            _print_counts(f"{kind}, {questions} questions", size, counts)
        _print_counts(kind, "all", together := sum(by_size.values(), Counter()))
        total += together
    _print_counts("All", "", total)


def _print_counts(work: str, size: object, counts: Counter[str]) -> None:
    found = (f"{counts[f'{copy} found']} of {counts[copy]}" for copy in COPIES)
    print_row(work, size, counts["students"], *found, counts["innocent"], counts["twins"])


def ir_plag(file: Path) -> None:
    """People's own disguises of seven Java programs, each in turn among 15 honest students."""
    work: dict[str, list[str]] = defaultdict(lambda: [""] * 7)
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            if found := re.search(r"case-0(\d)/(.+)/[^/]+\.java$", name):
                text = archive.read(name).decode(errors="replace")
                work[found[2].replace("/", "-")][int(found[1]) - 1] = text
    honest = {student: work[student] for student in work if not student.startswith("plagiarized")}
    print_header("Level of disguise", "Found", "Other pairs in each class")
    with TemporaryDirectory() as folder:
        make_course(Path(folder), [Asked("Write this.", "", [], "// Yours")] * 7, "java")
        for level in range(1, 7):
            copies = [answers for student, answers in work.items() if f"-L{level}-" in student]
            listed = [pairs_listed(Path(folder), honest | {"copier": each}) for each in copies]
            hits = sum(frozenset(("original", "copier")) in each for each in listed)
            others = (sum(map(len, listed)) - hits) / len(copies)
            print_row(level, f"{hits} of {len(copies)}", f"{others:.1f}")


def speed(prose: list[Asked], sizes: list[int]) -> None:
    """Every answer differs: the prose is drawn word by word from what followed in real answers."""
    print_header("Students", "Seconds", "Processor seconds", "Peak MB")
    chance = random.Random(0)
    asked = [replace(each, answers=_more_like(each.answers, max(sizes), chance)) for each in prose]
    asked += simulated_programs(max(sizes), chance)
    with TemporaryDirectory() as folder:
        make_course(root := Path(folder), asked)
        for size in sizes:
            work = {f"s{n:04}": [each.answers[n] for each in asked] for n in range(size)}
            hand_in(root, work, figure=b64encode(chance.randbytes(30_000)).decode())
            before = sum(os.times()[2:4])  # of child processes
            measured = measure(root, "rsq", "similar", "hw")
            used = sum(os.times()[2:4]) - before
            print_row(size, f"{measured.seconds:.1f}", f"{used:.1f}", f"{measured.peak_mb:.0f}")


def _more_like(answers: list[str], count: int, chance: random.Random) -> list[str]:
    following = defaultdict(list)
    for word, after in pairwise(words := " ".join(answers).split()):
        following[word].append(after)
    made = []
    for _ in range(count):
        text = [chance.choice(words)]
        for _ in chance.choice(answers).split():
            text.append(chance.choice(following[text[-1]] or words))
        made.append(" ".join(text))
    return made


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.similar", description=__doc__)
    add = parser.add_argument
    add(
        "--answers",
        type=Path,
        default=courses.REPO.parent / "shared/data/short-answers",
        help="the folder with saf.jsonl and beetle.jsonl",
    )
    add("--refactory", type=Path, help="data.zip from githubhuyang/refactory, for real code")
    add("--ir-plag", type=Path, help="run on IR-Plag-Dataset.zip instead, for people's disguises")
    add("--students", type=int, default=720, help="for each row")
    add("--only", nargs="+", metavar="WORK", help="such as SAF or Refactory")
    add("--seed", type=int, default=0)
    add("--development", action="store_true", help="use the answers that the method was set on")
    add("--speed", metavar="STUDENTS", type=int, nargs="+", help="time classes of these sizes")
    arguments = parser.parse_args()
    if arguments.ir_plag:
        return ir_plag(arguments.ir_plag)
    if not (arguments.answers / "saf.jsonl").is_file():
        parser.error(f"{arguments.answers} has no saf.jsonl. Name its folder with --answers.")
    held_out = not arguments.development
    saf, beetle = (
        short_answers(arguments.answers / f"{n}.jsonl", held_out) for n in ("saf", "beetle")
    )
    if arguments.speed:
        return speed(saf[:4], arguments.speed)
    kinds = {"SAF": (saf, 6), "Beetle": (beetle, 10)}
    kinds["Simulated code"] = simulated_programs(2000, random.Random(held_out)), 6
    if arguments.refactory:
        kinds["Refactory"] = refactory(arguments.refactory, held_out), 5
    chosen = {kind: kinds[kind] for kind in arguments.only or kinds}
    accuracy(chosen, arguments.students, arguments.seed)


if __name__ == "__main__":
    main()
