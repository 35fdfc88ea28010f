"""Brightspace: `<user>-<assignment> - [<id> - ]<name> - <time>/<file>`, and the grades' export."""

import re
from collections.abc import Sequence, Set

from ...model.assignment import Assignment
from ..archive import DownloadedFile
from ..table import Record, Table, read_number
from .base import Column, Label, Lms, Person, Sender

ENTRY = re.compile(
    r"(?P<start>(?P<user>\d+)-\d+ - (?:(?P<key>[^/\s]*\d[^/\s]*|[a-z._@]+) - )?"
    r"(?P<name>[^/]+?) ?- "
    r"(?P<day>(?:(?! - )[^/])*?\d{4}(?:(?! - )[^/])*?)\s(?P<hour>\d\d?)[:_h]?(?P<minute>\d\d)"
    r"(?P<half>\s?[AaPp]\.?[Mm]\.?)?(?:/| - ))(?P<file>.+)"
)
MARKS = re.compile(r"(.+) Points Grade(?: *<.*?MaxPoints: *(\d+(?:[.,]\d+)?).*>)?", re.IGNORECASE)
DEMO_STUDENT = re.compile(r"\bzz ?(demo|student)\b", re.IGNORECASE)


class Brightspace(Lms):
    name = "Brightspace"
    headings = (
        *("OrgDefinedId", "Username", "Last Name", "First Name", "Email"),
        "End-of-Line Indicator",
    )
    separators = ",\t"
    import_at = "Grades, Import"
    assigned_for_good = True
    keys_are_usernames = False

    def labels(
        self, entries: list[DownloadedFile], assignment: Assignment, people: Sequence[Person]
    ) -> list[Label]:
        labels = [Label(entry) for entry in entries if entry.name == "index.html"]
        for entry in entries:
            if found := ENTRY.fullmatch(entry.name):
                user, name, key = found["user"], found["name"], found["key"]
                is_test = bool(DEMO_STUDENT.search(name))
                sender = Sender(user, name, (key,) if key else (), key or f"{name}_{user}", is_test)
                time = f"{found['day']} {found['hour']}:{found['minute']}{found['half'] or ''}"
                time = " ".join(time.split())
                label = Label(entry, sender, found["file"], time, time, reply_to=found["start"])
                labels.append(label)
        return labels

    def owns(self, headings: Set[str]) -> bool:
        return "endoflineindicator" in headings and bool({"username", "orgdefinedid"} & headings)

    def person(self, row: Record) -> Person | None:
        username, number = (row.first_of(h).removeprefix("#") for h in ("username", "orgdefinedid"))
        if not (username or number):
            return None
        first, last = row.first_of("firstname"), row.first_of("lastname")
        is_test = bool(DEMO_STUDENT.search(f"{first} {last}"))
        email = row.first_of("email")
        return Person(username or number, first, last, email, number, is_test=is_test)

    def columns(self, table: Table) -> list[Column]:
        return [
            Column(index, found[1], read_number(found[2] or ""))
            for index, heading in enumerate(table.header)
            if (found := MARKS.fullmatch(heading))
        ]
