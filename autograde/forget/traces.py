"""Finding a student's folders, and the other files of the course that name them."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from nbgrader.api import Gradebook

from ..lms.listed import listings
from ..lms.names import folder_name, spellings, squash
from ..lms.owners import Spelling
from ..model.course import Course
from ..record.assignments import released_names
from ..record.forgetting import assignments_of
from ..record.outputs import ABOUT_STUDENTS, written_by
from ..record.receipts import load_receipts
from ..record.students import Enrolment, enrolments
from ..support.errors import CannotRun
from ..support.files import walk
from ..support.limits import MB
from ..support.texts import texts_in

SOMEONE = "a former student"
SHORTEST_NAME = 4  # a shorter one, such as bo, is in any file by chance
LARGEST_SEARCHED = 200 * MB
NOT_SEARCHED = [".git", ".rsq", ".venv", "__pycache__"]


@dataclass(frozen=True)
class Traces:
    course: Course
    student: str
    names: set[str]  # the names, emails and numbers that are theirs alone
    assignments: list[str]  # those for which the gradebook has something of theirs
    rosters: list[str]
    folders: list[Path]

    @classmethod
    def of(cls, gradebook: Gradebook, course: Course, typed: str) -> "Traces":
        known = {each.id: each for each in enrolments(gradebook)}
        with_folders = {student for student, _ in _students_folders(course)}
        student = Spelling([*known, *with_folders]).known(typed)
        listed, assignments = listings(gradebook, student), assignments_of(gradebook, student)
        if not (student in known or student in with_folders or listed or assignments):
            raise CannotRun(f"There is no student '{typed}'. Give their id, as rsq export has it.")
        person = known.pop(student, Enrolment(student))
        names = _names(person)
        for _, each in listed:
            names |= _names(Enrolment(each.username, each.first_name, each.last_name, each.email))
            names.add(each.number)
        filed_as, full_name = {student}, spellings(f"{person.first_name} {person.last_name}")
        for name in released_names(gradebook):
            receipt = load_receipts(gradebook, name).get(student)
            if receipt and squash(receipt.name) in full_name:
                # Work that was collected with no roster had this name, and a copy stays there.
                filed_as.add(folder_name(f"{receipt.name}_{receipt.sender}"))
                names.add(receipt.name)
        filed_as -= known.keys()
        names -= {name for other in known.values() for name in _names(other)}
        folders = [folder for owner, folder in _students_folders(course) if owner in filed_as]
        rosters = [roster.file for roster, _ in listed]
        return cls(
            course,
            student,
            {name for name in (*names, student) if name.strip()},
            assignments,
            rosters,
            folders,
        )

    def reword(self, text: str) -> str:
        return self._pattern(0).sub(SOMEONE, text)

    def files(self) -> tuple[list[Path], list[Path]]:
        """List the files outside their folders that name them: those that rsq wrote and can write
        again, and the others."""
        ours: list[Path] = []
        others: list[Path] = []
        for _, entry in walk(self.course.root, NOT_SEARCHED):
            path = Path(entry)
            is_theirs = not set(self.folders).isdisjoint(path.parents)
            if entry.is_file(follow_symlinks=False) and not is_theirs and self.is_in(path):
                (ours if self._is_output(_read(path)) else others).append(path)
        return sorted(ours), sorted(others)

    def is_in(self, path: Path) -> bool:
        content = _read(path)
        name = self._pattern(0 if self._is_output(content) else SHORTEST_NAME)
        words = {max(each.lower().split(), key=len) for each in self.names}  # far quicker to find
        texts = map(str.lower, chain([path.name], texts_in(content)))
        return any(any(word in text for word in words) and name.search(text) for text in texts)

    def _is_output(self, content: bytes) -> bool:
        return bool(written_by(self.course, content) & ABOUT_STUDENTS)

    def _pattern(self, shortest: int) -> re.Pattern[str]:
        names = sorted((n for n in self.names if len(n) >= shortest), key=len, reverse=True)
        either = "|".join(r"[\W_]{1,4}".join(map(re.escape, name.split())) for name in names)
        return re.compile(rf"(?<![^\W_])(?:{either or '(?!)'})(?![^\W_])", re.IGNORECASE)


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST_SEARCHED)


def _names(person: Enrolment) -> set[str]:
    first, last = person.first_name, person.last_name
    full = {f"{first} {last}", f"{last} {first}"} if first and last else set()
    number = person.lms_user_id if len(person.lms_user_id) > SHORTEST_NAME else ""
    return {person.id, person.email, number, *full}


def _students_folders(course: Course) -> Iterator[tuple[str, Path]]:
    """Yield each folder of work or feedback with its student, whatever the course's layout."""
    for place in (course.submitted, course.autograded, course.feedback):
        template = str(place("\0", "\1"))
        top = template[: template.rindex("\0") + 1]
        is_by_student = "\1" not in top  # so that all their assignments go at once
        template = top + template[len(top) :].partition(os.sep)[0] if is_by_student else template
        pattern = re.escape(template).replace("\0", "(.+)").replace("\1", ".+")
        for path in glob.glob(glob.escape(template).replace("\0", "*").replace("\1", "*")):  # noqa: PTH207
            if (found := re.fullmatch(pattern, path)) and Path(path).is_dir():
                yield found[1], Path(path)
