"""Finding files that hold solutions, a key or students' marks, whatever they are called."""

import gzip
import html
import io
import json
import logging
import re
import tarfile
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from ..model.assignment import Assignment, read_notebook
from ..model.handout import Handout
from ..model.solutions import SOLUTION_MARK, Delimiters
from ..support.errors import CannotRun
from ..support.files import Files
from ..support.limits import MB

LARGEST_READ = 20 * MB  # of one file; beyond that it is data
SHORTEST_SECRET = 24  # letters and digits; anyone might write something shorter
MOST_OF = 0.6
PICTURE = re.compile(
    r"""!\[[^\]]*\]\(<?([^)>"]+?)>?(?: +"[^"]*")?\)|<img[^>]*\ssrc=["']?([^"'>]+)"""
)
KEY = re.compile(r"\bfrom autograde\b|\bimport autograde\b")
TABLE_OF_MARKS = re.compile(
    r"CREATE TABLE submitted_assignment|student,status,score,max_score|duedate,timestamp,student_id"
    r'|name="generator" content="rsq"|SIS Login ID|Last modified \(grade\)|OrgDefinedId|Total Pts:'
    r"|Submission ID,Submission Time|student,trouble,notebook|^student,other\b"
)


@dataclass(frozen=True)
class Leak:
    name: str
    what: str  # that it holds


def find_leaks(assignment: Assignment, files: Files, students: Collection[str]) -> list[Leak]:
    """Among the files of a release. `students` has the ids and addresses in the gradebook."""
    secrets = _Secrets(assignment, students)
    given = "\n".join(slot.released for h in assignment.handouts for slot in h.slots)
    questions = {handout.file_name for handout in _with_questions(assignment)}
    pictures = secrets.pictures - _pictures_in(given)
    leaks = []
    for name, content in sorted(files.items()):
        if name in pictures and not is_named_in(given, name):
            leaks.append(Leak(name, "a picture from a model answer"))
        elif name not in questions:
            # What the notebooks use may share a routine with one solution, or list the class.
            is_needed = name.endswith(".ipynb") or is_named_in(given, name)
            found = (secrets.held_by(text, is_needed) for text in _texts(content))
            if what := next(filter(None, found), None):
                leaks.append(Leak(name, what))
    return leaks


def _with_questions(assignment: Assignment) -> list[Handout]:
    """nbgrader takes the solutions out of these. Any other notebook goes out as it is."""
    return [h for h in assignment.handouts if any(s.is_answer or s.points for s in h.slots)]


def is_named_in(text: str, name: str) -> bool:
    path = PurePosixPath(name)
    imported = rf"(?m)(^|;)[ \t]*(import|from)\b[\w ,.(]*\b{re.escape(path.stem)}\b"
    named = rf"(?<![\w.-]){re.escape(path.name)}(?![\w~])"
    return bool(re.search(named, text) or (path.suffix == ".py" and re.search(imported, text)))


class _Secrets:
    """Of every assignment in the course: next week's are as secret as this week's."""

    def __init__(self, assignment: Assignment, students: Collection[str]) -> None:
        course = assignment.course
        self._delimiters = Delimiters(course.config)
        self._students = {each.lower() for each in students if len(each) > 3 and not each.isdigit()}
        self._answers: list[list[list[str]]] = []  # by notebook, then by cell: its secret lines
        self.pictures: set[str] = set()
        given = _squashed(
            " ".join(s.released for h in _with_questions(assignment) for s in h.slots)
        )
        for name in course.assignments:
            for path in sorted(course.source(name).glob("*.ipynb")):
                with suppress(CannotRun):  # another assignment's may be unfinished
                    self._learn(path, given if name == assignment.name else "")
        scripts = sorted(assignment.source.parent.glob("*.py"))
        self._scripts = [self._lines(path.read_text("utf-8", "replace"), given) for path in scripts]

    def _learn(self, path: Path, given: str) -> None:
        answers = []
        for cell in read_notebook(path).cells:
            flags = cell.metadata.get("nbgrader", {})
            if flags.get("solution") or flags.get("task"):
                self.pictures |= _pictures_in(cell.source)
            if flags.get("solution") or (given and (flags.get("grade") or flags.get("task"))):
                answers.append(self._lines(cell.source, given))
        self._answers.append([lines for lines in answers if lines])

    def _lines(self, source: str, given: str) -> list[str]:
        lines = map(_squashed, self._delimiters.removed_from(source).splitlines())
        return [line for line in lines if line not in given and not line.startswith("import")]

    def held_by(self, text: str, is_needed: bool) -> str | None:
        if KEY.search(text):
            return "a key"
        if TABLE_OF_MARKS.search(text) or (not is_needed and self._lists_the_class(text)):
            return "students' names or marks"
        delimiters = self._delimiters
        if SOLUTION_MARK in text or any(
            re.search(rf"{re.escape(begin)}(?s:.*){re.escape(end)}", text)
            for begin, end in (delimiters.solution, delimiters.tests, delimiters.scheme)
            if begin in text
        ):
            return "solutions or hidden tests"
        squashed = _squashed(text)
        if any(_has_most_of(squashed, lines) for lines in self._scripts):
            return "part of a key"
        for answers in self._answers:
            whole = [line for lines in answers for line in lines]
            parts = [whole] if is_needed else [whole, *answers]
            if any(_has_most_of(squashed, lines) for lines in parts):
                return "solutions or hidden tests"
        return None

    def _lists_the_class(self, text: str) -> bool:
        named = self._students & set(re.findall(r"[\w.@+-]+", text.lower()))
        return len(named) >= max(2, len(self._students) / 4)


def _has_most_of(text: str, lines: list[str]) -> bool:
    found = sum(len(line) for line in lines if line in text)
    return found >= max(SHORTEST_SECRET, MOST_OF * sum(map(len, lines)))


def _squashed(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _pictures_in(text: str) -> set[str]:
    addresses = [linked or tagged for linked, tagged in PICTURE.findall(text)]
    return {PurePosixPath(each).as_posix() for each in [*addresses, *map(unquote, addresses)]}


def _texts(content: bytes, depth: int = 3) -> Iterator[str]:
    """What a person could read in a file: as it is, without its markup, and unpacked."""
    text = content[:LARGEST_READ].decode(errors="ignore").replace("\0", "")
    yield text
    with suppress(Exception):  # a damaged file can fail in any way, and shows nothing more
        if text.lstrip().startswith("<"):
            yield html.unescape(re.sub(r"<[^<>]*>", "", text))
        elif text.lstrip().startswith("{"):
            yield "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
        elif text.startswith("%PDF"):
            from pypdf import PdfReader  # slow to import, and seldom needed

            logging.getLogger("pypdf").disabled = True
            yield "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
        elif depth:
            for member in _members(content):
                yield from _texts(member, depth - 1)


def _members(content: bytes) -> Iterator[bytes]:
    """Of an archive. Workbooks and word processors' files are archives too."""
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield from (archive.open(name).read(LARGEST_READ) for name in archive.namelist())
    elif content.startswith(b"\x1f\x8b"):
        yield gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST_READ)
    else:
        with tarfile.open(fileobj=io.BytesIO(content)) as tar:
            yield from (file.read(LARGEST_READ) for each in tar if (file := tar.extractfile(each)))
