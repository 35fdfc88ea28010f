"""Canvas: `<name>[_LATE]_<user id>_<file id>_<file>`, and the gradebook's export."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import replace

from ...assignment import Assignment
from ..archive import Entry
from ..names import split_name, squash
from ..table import Record, Table, plain_heading, read_number
from .base import Column, Label, Lms, Person, Sender

ENTRY = re.compile(
    r"(?P<start>(?:(?P<hidden>LATE_)?anon_(?P<code>[^_/]+)"
    r"|(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d*))_)"
    r"(?:(?P<serial>[1-9]\d{0,19})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
REPEAT = re.compile(r"-(?:\d{1,2}|[0-9a-f]{8}-[0-9a-f-]{27})(?=\.\w+$)")  # added to a used name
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
    roster_has_senders_id = True

    def labels(self, entries: list[Entry], assignment: Assignment) -> list[Label]:
        by_user = defaultdict(list)
        for entry in entries:
            if found := ENTRY.fullmatch(entry.name):
                user, name = found["user"] or found["code"], found["name"] or "anon"
                sender = Sender(user, name, (), f"{name}_{user}", name in TEST_STUDENT)
                label = Label(
                    entry,
                    sender,
                    found["file"] or found["typed"],
                    serial=int(found["serial"] or 0),
                    late=bool(found["late"] or found["hidden"]),
                    reply_to=f"{found['start']}{found['serial']}_" if found["serial"] else "",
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


def _undo_repeats(labels: list[Label], known: set[str]) -> Iterator[Label]:
    """Canvas calls a second hw.ipynb hw-1.ipynb. Give such files their names back, and where a
    folder holds both, make the older one an attempt of its own."""
    notebooks = {label.file for label in labels if label.file.endswith(".ipynb")}
    taken = set()
    for label in sorted(labels, key=lambda label: -label.serial):
        first = REPEAT.sub("", label.file)
        is_repeat = first in known or first in notebooks or first.endswith(".py")
        file = first if is_repeat and label.file not in known else label.file
        yield replace(label, file=file, attempt=str(label.serial) if file in taken else "")
        taken.add(file)
