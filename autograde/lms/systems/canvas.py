"""Canvas: `<name>[_LATE]_<user id>_<file id>_<file>`, and the gradebook's export."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cache

from ...model.assignment import Assignment
from ...support.imports import code_in
from ...support.limits import MB
from ...support.mentions import is_named_in
from ..archive import DownloadedFile, Unusable
from ..names import spellings, split_name, squash
from ..table import Record, Table, plain_heading, read_number
from .base import Column, Label, Lms, Person, Sender

FILE = r"(?:(?P<serial>[1-9]\d{0,19})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
USER = r"(?P<late>_LATE|_late)?_(?P<user>[1-9]\d*)_"
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<user>[^_/]+)_{FILE}")
NAMED = re.compile(rf"(?P<name>[^/]*?){USER}{FILE}")
NUMBERED_GROUP = re.compile(rf"(?P<name>[^/]*?_(?P<number>\d+)){USER}{FILE}")
REPEAT = re.compile(r"-(?:\d{1,2}|[0-9a-f]{8}-[0-9a-f-]{27})(?=\.\w+$)")  # added to a used name
LARGEST_CODE = 50 * MB
ANONYMOUS_SENDER = "anon"
TEST_STUDENT = ("studenttest", "teststudent")
MARKS = re.compile(r"(.+) \((\d+)\)")


class Canvas(Lms):
    name = "Canvas"
    headings = (
        *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
        *("Integration ID", "Root Account", "Section"),
    )
    separators = ",;"
    import_at = "Grades, Import"
    while_anonymous = (
        "graded anonymously, when Canvas imports no marks. Post the assignment's grades there, "
        "and export again with a fresh --roster"
    )
    on_penalties = (
        "rsq took a late penalty, and Canvas takes its own from any mark that is entered. Switch "
        "off its Late Policies, or set these students' status there to None"
    )
    roster_has_senders_id = True

    def labels(
        self, entries: list[DownloadedFile], assignment: Assignment, people: Sequence[Person]
    ) -> list[Label]:
        by_user, by_id = defaultdict(list), {person.lms_id: person for person in people}
        for entry in entries:
            if found := ANONYMOUS.fullmatch(entry.name) or _likelier_reading(entry.name, by_id):
                user, name = found["user"], found["name"] or ANONYMOUS_SENDER
                sender = Sender(user, name, (), f"{name}_{user}", name in TEST_STUDENT)
                label = Label(
                    entry,
                    sender,
                    found["file"] or found["typed"],
                    serial=int(found["serial"] or 0),
                    late=bool(found["late"]),
                    reply_to=_reply_to(found) if found["serial"] else "",
                )
                by_user[user].append(label)
        known = {*assignment.files, *(handout.file_name for handout in assignment.handouts)}
        return [label for theirs in by_user.values() for label in _undo_repeats(theirs, known)]

    def owns(self, headings: Set[str]) -> bool:
        return {"id", "section"} <= headings and bool({"student", "lastname"} & headings)

    def person(self, row: Record) -> Person | None:
        if not (user := row["id"]):
            return None
        if not user.isdecimal():
            raise ValueError(f"its ID, '{user}', is not a whole number")
        name = row.first_of("student") or f"{row.first_of('lastname')}, {row.first_of('firstname')}"
        login, number = row.first_of("sisloginid"), row.first_of("sisuserid")
        return Person(
            login or number or f"{squash(name)}_{user}",
            *split_name(name),
            email=login if "@" in login else "",
            number=number,
            lms_id=user,
            is_test=squash(name) in TEST_STUDENT and not number,
        )

    def obstacle(self, row: Record, cell: str, mark: float) -> str:
        if cell.upper() == "N/A":
            return f"N/A in Canvas, so not assigned to them, or {self.while_anonymous}"
        return ""

    def is_anonymous(self, sender: str) -> bool:
        return sender == ANONYMOUS_SENDER

    def is_group(self, sender: Sender, person: Person) -> bool:
        return sender.name != ANONYMOUS_SENDER and not _has_name(sender.name, person)

    def columns(self, table: Table) -> list[Column]:
        points = next(iter(self.preamble(table)), [""] * len(table.header))
        return [
            Column(index, found[1], read_number(points[index]), found[2])
            for index, heading in enumerate(table.header)
            if (found := MARKS.fullmatch(heading))
        ]

    def preamble(self, table: Table) -> list[list[str]]:
        for record, row in zip(table.records(), table.rows, strict=True):
            if not record["id"] and "pointspossible" in (plain := list(map(plain_heading, row))):
                at = plain.index("pointspossible")
                return [[*row[:at], "    Points Possible", *row[at + 1 :]]]
        return []


def _likelier_reading(name: str, people: dict[str, Person]) -> re.Match[str] | None:
    """Parse an entry's name in the way that best fits the roster.

    In `team_1_41_9001_hw.ipynb`, the user is either 41 of team_1, or 1 with the file 9001_hw.ipynb.
    """
    one, group = NAMED.fullmatch(name), NUMBERED_GROUP.fullmatch(name)
    if not (one and group and group["number"] == one["user"]):
        return one
    if one["user"] in people and _has_name(one["name"], people[one["user"]]):
        return one
    if (one["user"] in people) != (group["user"] in people):
        return one if one["user"] in people else group
    # Groups are numbered from 1, and Canvas has more files than users.
    is_file_id = not group["serial"] or len(group["serial"]) >= len(group["user"])
    return group if len(group["number"]) <= 3 and is_file_id else one


def _has_name(sender: str, person: Person) -> bool:
    name = squash(sender)
    return not person.name or any(name in each or each in name for each in spellings(person.name))


def _reply_to(found: re.Match[str]) -> str:
    """Return how a feedback file's name must start for Canvas to find its student.

    Canvas takes the first two numbers between underscores for the user and the file, so a number in
    a group's name is joined to its letters.
    """
    name, start = found["name"], found.string[: found.start("file")]
    if any(field.isdecimal() for field in name.split("_")):
        return f"group{squash(name)}{start.removeprefix(name)}"
    return start


def _undo_repeats(labels: list[Label], known: set[str]) -> Iterator[Label]:
    """Take off the number that Canvas adds to a file's name when it is uploaded again.

    Canvas calls a second hw.ipynb hw-1.ipynb, but part-1.py may be a name that the student chose.
    The assignment's files and the student's own code tell which. Where a folder holds two versions
    of a file, the older is an attempt of its own.
    """
    notebooks = {label.file for label in labels if label.file.endswith(".ipynb")}
    code = cache(lambda: _code_in(labels))

    def is_repeat(name: str, first: str) -> bool:
        if first == name or name in known:
            return False
        if name in notebooks:
            return first in known or first in notebooks
        return (first in known or is_named_in(code(), first)) and not is_named_in(code(), name)

    taken = set()
    for label in sorted(labels, key=lambda label: -label.serial):
        first = REPEAT.sub("", label.file)
        file = first if is_repeat(label.file, first) else label.file
        yield replace(label, file=file, attempt=str(label.serial) if file in taken else "")
        taken.add(file)


def _code_in(labels: list[Label]) -> str:
    texts = []
    for label in labels:
        if label.file.endswith((".ipynb", ".py")) and label.entry.size <= LARGEST_CODE:
            with suppress(Unusable):  # collecting reports it
                texts += code_in(label.file, label.entry.read())
    return "\n".join(texts)
